package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// isOff reports whether a decorator is written @name=false.
func isOff(decorator envspec.Decorator) bool {
	on, ok := decorator.Value.Bool()
	return ok && !on
}

// wordOf reads @name=word, where the word must be one of those known. It is "" for @name=false.
func wordOf(decorator envspec.Decorator, known string) (string, error) {
	word, err := textOf(decorator)
	switch {
	case isOff(decorator):
		return "", nil
	case err != nil:
		return "", message.New("It takes false or one of these: {0}.", strings.ReplaceAll(known, " ", ", "))
	case !slices.Contains(strings.Fields(known), word):
		return "", unknownWord(word, known)
	}
	return word, nil
}

func (d *declarer) role(f *fields.Field, decorator envspec.Decorator) error {
	word, err := wordOf(decorator, "own bundled signIn issued")
	if err != nil {
		return err
	}
	f.Learn(fields.AboutRole, d.source())
	f.Role = fields.Role(word)
	if f.Role != "" && !f.Declares(fields.AboutSecrecy) {
		f.Secret = true
	}
	if f.Role == fields.IssuedSecret && !f.Declares(fields.AboutRecipe) {
		f.Learn(fields.AboutRecipe, d.source())
		f.Generate = nil
	}
	return nil
}

const maxLinked = 32

func (d *declarer) link(f *fields.Field, decorator envspec.Decorator) error {
	if isOff(decorator) {
		f.Learn(fields.AboutLink, d.source())
		for _, key := range f.Links {
			other := d.schema.Listed(key)
			other.Links = slices.DeleteFunc(other.Links, func(key string) bool { return key == f.Key })
		}
		f.Links = nil
		return nil
	}
	others, err := d.keys(decorator, "@link($OTHER_KEY)")
	if err != nil {
		return err
	}
	if slices.Contains(others, f) {
		return message.New("A key cannot name itself here.")
	}
	if len(f.Links)+len(others) > maxLinked || slices.ContainsFunc(others, func(other *fields.Field) bool { return len(other.Links) >= maxLinked }) {
		return message.New("A key may have up to {0} links.", maxLinked)
	}
	for _, other := range others {
		d.linkOneWay(f, other)
		d.linkOneWay(other, f)
	}
	return nil
}

func (d *declarer) linkOneWay(from, to *fields.Field) {
	from.Learn(fields.AboutLink, d.source())
	if !slices.Contains(from.Links, to.Key) {
		from.Links = append(from.Links, to.Key)
	}
}

// keys reads @name($ONE, $TWO).
func (d *declarer) keys(decorator envspec.Decorator, form string) ([]*fields.Field, error) {
	args, named := decorator.Args()
	if len(args) == 0 || len(named) > 0 {
		return nil, errNeedsForm(form)
	}
	found := make([]*fields.Field, len(args))
	for i, arg := range args {
		var err error
		if found[i], err = d.key(arg); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (d *declarer) derived(f *fields.Field, decorator envspec.Decorator) error {
	var derivation *fields.Derivation
	if !isOff(decorator) {
		var err error
		if derivation, err = d.derivation(decorator); err != nil {
			return err
		}
		if derivation.From == f.Key {
			return message.New("A key cannot name itself here.")
		}
	}
	f.Learn(fields.AboutDerivation, d.source())
	f.Derived = derivation
	// A public key is there to be seen, and a hash may be of the first sign-in's password.
	if derivation != nil && derivation.Kind != fields.PublicKey && !f.Declares(fields.AboutSecrecy) {
		f.Secret, f.PasswordOnly = true, false
	}
	if derivation != nil && derivation.From != "" && !f.Declares(fields.AboutRole) {
		f.Learn(fields.AboutRole, d.source())
		f.Role, f.Generate = fields.DerivedSecret, nil
	}
	return nil
}

func (d *declarer) derivation(decorator envspec.Decorator) (*fields.Derivation, error) {
	const form = "@derived=jwt($SECRET)"
	args, named := decorator.Args()
	if len(args) != 1 || len(named) > 0 {
		return nil, errNeedsForm(form)
	}
	switch v, kind := args[0], fields.DerivationKind(args[0].Text); kind {
	case fields.Bcrypt, fields.Argon2, fields.Htpasswd, fields.SHA256:
		if len(v.Args) > 0 {
			return nil, message.New("A hash is made from a password that a person types, so it takes no key.")
		}
		return &fields.Derivation{Kind: kind}, nil
	case fields.SignedToken, fields.PublicKey:
		if len(v.Args) != 1 {
			return nil, errNeedsForm("@derived=" + v.Text + "($KEY)")
		}
		from, err := d.key(v.Args[0])
		if err != nil {
			return nil, err
		}
		return &fields.Derivation{Kind: kind, From: from.Key}, nil
	}
	return nil, unknownWord(args[0].Text, "jwt publicKey bcrypt argon2 htpasswd")
}

func (d *declarer) address(f *fields.Field, decorator envspec.Decorator) error {
	form := fields.AddressURL
	if on, _ := decorator.Value.Bool(); !on {
		word, err := wordOf(decorator, "url origin host hostPort")
		if err != nil {
			return err
		}
		form = fields.AddressForm(word)
	} else if f.Type == fields.Host {
		form = fields.AddressHost
	}
	f.Learn(fields.AboutAddress, d.source())
	f.Address = form
	return nil
}
