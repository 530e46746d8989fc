package setup

import (
	"cmp"
	"strings"
	"time"

	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
)

// studyDerived finds the tokens that another key has signed, and the public halves of key pairs.
func (s *Setup) studyDerived() {
	tokens := 0
	for _, f := range s.Schema.Fields {
		if sample := s.sampleOf(f); tokens < mostHolders && secret.IsToken(sample) {
			tokens++
			s.findSigner(f, sample)
		}
		if f.Generate != nil && f.Generate.IsKeyPair() {
			s.findPublicKeys(f)
		}
	}
	for _, f := range s.Schema.Fields {
		if f.Derived == nil || f.Derived.From == "" {
			continue
		}
		s.derived = append(s.derived, f.Key)
		s.assign(s.Schema.Change(f.Key), fields.DerivedSecret, never, f.Source(fields.AboutDerivation))
	}
}

// sampleOf gives the value that the template or Compose publishes for a key.
func (s *Setup) sampleOf(f *fields.Field) string {
	if f.Default != "" {
		return f.Default
	}
	use, _ := s.fallbackOf(f.Key)
	return use.Fallback
}

func (s *Setup) findSigner(token *fields.Field, sample string) {
	for _, c := range s.credentials {
		if signer := s.Schema.Listed(c.key); secret.Signed(sample, s.sampleOf(signer)) {
			s.derive(token.Key, fields.SignedToken, c.key, message.New("The sample is a token that the sample of {0} has signed.", c.key))
			return
		}
	}
}

func (s *Setup) findPublicKeys(private *fields.Field) {
	name := strings.Replace(private.Key, "PRIVATE", "PUBLIC", 1)
	if name == private.Key {
		name = strings.Replace(private.Key, "SECRET", "PUBLIC", 1)
	}
	for _, prefix := range append([]string{""}, browserPrefixes[:]...) {
		if public := s.Schema.Listed(prefix + name); public != nil && public.Key != private.Key {
			s.derive(public.Key, fields.PublicKey, private.Key, message.New("It is the public half of {0}.", private.Key))
		}
	}
}

func (s *Setup) derive(key string, kind fields.DerivationKind, from string, why message.Text) {
	if f := s.Schema.Change(key); f.Learn(fields.AboutDerivation, fields.Source{Reason: why}) {
		f.Derived = &fields.Derivation{Kind: kind, From: from}
	}
}

// fits reports whether a derived value belongs to its source, if that can be told.
func fits(kind fields.DerivationKind, value, source string) (fits, known bool) {
	if kind == fields.PublicKey {
		return secret.Paired(source, value)
	}
	return secret.Signed(value, source), secret.IsToken(value) && source != ""
}

// derivedValue makes a token or a public key from its source's value.
func (s *Setup) derivedValue(v Values, f *fields.Field) (string, bool) {
	source := s.Effective(v, f.Derived.From)
	if f.Derived.Kind == fields.PublicKey {
		return secret.PublicKey(source)
	}
	if source == "" {
		return "", false
	}
	if token, ok := secret.SignAgain(s.Effective(v, f.Key), source, time.Now()); ok {
		return token, true
	}
	return secret.SignAgain(s.sampleOf(f), source, time.Now())
}

func (s *Setup) derivedProblems(v Values) []Problem {
	var problems []Problem
	for _, key := range s.derived {
		d := s.Schema.Listed(key).Derived
		if ok, known := fits(d.Kind, s.Effective(v, key), s.Effective(v, d.From)); ok || !known {
			continue
		}
		why := message.New("{0} did not sign this token, so the app will reject it. `configui set --generate {1}` signs it again.", d.From, key)
		if d.Kind == fields.PublicKey {
			why = message.New("This is not the public half of {0}. Set both, or make a new pair with `configui set --generate {0}`.", d.From)
		}
		problems = append(problems, Problem{Key: key, Message: why, Stops: true})
	}
	return problems
}

// hashOf gives the kind of hash that a key takes, or "".
func hashOf(f *fields.Field, current string) secret.Hash {
	if f.Derived != nil && f.Derived.From == "" {
		return secret.Hash(f.Derived.Kind)
	}
	return secret.HashOf(current)
}

// TakesHash reports whether a key holds the hash of a password that a person types.
func (s *Setup) TakesHash(key string) bool {
	f := s.Schema.Listed(key)
	return f != nil && hashOf(f, f.Default) != ""
}

// Hash gives what a key stores for a password. One that is such a hash already is left as it is.
func (s *Setup) Hash(v Values, key, password string) (string, error) {
	f := s.Schema.Field(key)
	current := cmp.Or(v.Text[f.Key], f.Default)
	kind := hashOf(f, current)
	switch {
	case kind == "":
		return "", message.New("Nothing says which hash this takes. Set the hash itself, or declare it in a rules file with @derived=bcrypt, argon2, htpasswd or sha256.")
	case secret.HashOf(password) == kind:
		return password, nil
	case password == "":
		return "", message.New("Enter the password to hash.")
	}
	return kind.Make(password, current)
}
