package setup

import (
	"slices"

	"configui/internal/fields"
	"configui/internal/message"
)

// Draft collects what follows from the changes that a person asks for.
type Draft struct {
	Changes []Change          // beyond those asked for
	Made    map[string]string // the values that were made up or derived, by key
	InForce []string          // the keys whose published value is replaced, though the app may be running on it
	Advice  []message.Text

	setup       *Setup
	before, now Values
	settled     map[string]bool   // the keys that no further step may change
	earlier     map[string]string // an earlier Draft's Made
	pasted      map[string]bool   // the keys that the file's own expressions build into a URL
}

// Draft starts on an edit. It uses the values that an earlier one made again, so that what a person saw is what is saved.
func (s *Setup) Draft(before Values, earlier map[string]string) *Draft {
	return &Draft{Made: map[string]string{}, setup: s, before: before, now: before, settled: map[string]bool{}, earlier: earlier}
}

// Ask takes the person's own changes. Nothing else touches their keys.
func (d *Draft) Ask(start Values, changes []Change) {
	d.before, d.now = start, start.With(changes)
	for _, c := range changes {
		d.settled[c.Key] = !c.KeepsPassword
	}
}

func (d *Draft) add(changes []Change) {
	var added []Change
	for _, c := range changes {
		if !d.settled[c.Key] {
			d.settled[c.Key], added = !c.KeepsPassword, append(added, c)
		}
	}
	d.Changes, d.now = append(d.Changes, added...), d.now.With(added)
}

// MoveTo gives the app an address.
func (d *Draft) MoveTo(url string) error {
	changes, err := d.setup.FollowAddress(d.now, url)
	if err != nil {
		return err
	}
	d.add(changes)
	if !d.setup.HasAddress() {
		d.Advice = append(d.Advice, message.New("No key of the template holds the app's address, so nothing follows it."))
	}
	d.nameStayingPort(url)
	return nil
}

func (d *Draft) nameStayingPort(url string) {
	own, key := d.setup.ownAddress(d.now)
	wanted, _ := parseGivenAddress(url)
	if port := d.setup.address.pieces[key].port; port != "" && own.port != wanted.port {
		d.Advice = append(d.Advice, message.New(
			"{0} stays {1}, because Compose publishes that port. It is part of the app's address, which is therefore {2}.", port, own.port, own.String()))
	}
}

// DropUnused comments out those of some keys that hold a placeholder of a feature that is not chosen.
func (d *Draft) DropUnused(isNew func(key string) bool) {
	var changes []Change
	for _, key := range d.setup.Schema.Unused(d.now.Text) {
		if isNew(key) {
			changes = append(changes, Change{Key: key, Unset: true, Cause: Unused})
		}
	}
	d.add(changes)
}

// CanMake reports whether a value can be made up for a key.
func (s *Setup) CanMake(key string) bool {
	f := s.Schema.Field(key)
	return f != nil && (f.Generate != nil || slices.Contains(s.derived, f.Key))
}

// Generate makes a value for a key, or for its private half. It makes a plain one where CanMake says no.
func (d *Draft) Generate(key string) (Change, error) {
	s, f := d.setup, d.setup.Schema.Field(key)
	switch {
	case f.Derived == nil || f.Derived.From == "":
		return d.makeUp(f), nil
	case f.Derived.Kind == fields.PublicKey:
		return d.makeUp(s.Schema.Field(f.Derived.From)), nil
	}
	token, ok := d.derive(f)
	if !ok {
		return Change{}, message.New("A token needs a sample to take its claims from, and {0} to sign it.", f.Derived.From)
	}
	return Change{Key: f.Key, Value: token, Cause: Made}, nil
}

func (d *Draft) makeUp(f *fields.Field) Change {
	value := d.earlier[f.Key]
	if value == "" {
		recipe := f.Recipe()
		if !f.Declares(fields.AboutRecipe) && f.Accepts == nil && d.isPasted(f.Key) {
			recipe = recipe.ForURL()
		}
		value = recipe.New()
	}
	d.Made[f.Key] = value
	return Change{Key: f.Key, Value: value, Cause: Made}
}

func (d *Draft) derive(f *fields.Field) (string, bool) {
	value := d.earlier[f.Key]
	ok, _ := fits(f.Derived.Kind, value, d.setup.Effective(d.now, f.Derived.From))
	if !ok {
		value, ok = d.setup.derivedValue(d.now, f)
	}
	if ok {
		d.Made[f.Key] = value
	}
	return value, ok
}
