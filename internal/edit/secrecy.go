package edit

import (
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/secret"
)

// exposure is how much of a text may be shown.
type exposure uint8

const (
	showAll            exposure = iota
	showAllButPassword          // a URL, whose rest can be edited apart from its password
	showPlainParts              // in a listing; it can only be edited whole
	showNothing
)

// exposure tells how much of a text may be shown as the value of a key, leaving aside what its references bring in.
func (s *Snapshot) exposure(key, text string) exposure {
	f := s.Schema.Field(key)
	if f == nil || s.servesAsPassword(key) || s.isCutFromPassword(key, text) {
		return showNothing
	}
	if s.swallowsSecret(text) {
		return showNothing
	}
	return exposureIn(f, text)
}

// swallowsSecret reports whether a quote has run on over a line that would be masked if it stood alone.
func (s *Snapshot) swallowsSecret(text string) bool {
	_, later, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(later) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(line, " \t#"), "export "), "=")
		name, value = strings.TrimSpace(name), strings.Trim(value, "= \t\r\n\"'")
		if value == "" || !fields.IsKey(name) {
			continue
		}
		if isSetting := s.Schema.Field(name) != nil || name == strings.ToUpper(name); isSetting && s.exposure(name, value) != showAll {
			return true
		}
	}
	return false
}

func exposureIn(f *fields.Field, text string) exposure {
	switch {
	case f.Secret && !f.PasswordOnly:
		return showNothing
	case text == "":
		return showAll
	case secret.Holds(f.Key, text):
		if _, _, ok := secret.SplitPassword(text); ok {
			return showAllButPassword
		}
		return showPlainParts
	case f.PasswordOnly && !strings.Contains(text, "://"):
		return showNothing // nothing tells where a password would be
	}
	return showAll
}

// conceal masks as much of a text as its key and its own shape call for.
func (s *Snapshot) conceal(key, text string) string { return s.exposure(key, text).mask(key, text) }

// Conceal masks as much of a template's own text as its field and its shape call for.
func Conceal(f *fields.Field, text string) string { return exposureIn(f, text).mask(f.Key, text) }

func (e exposure) mask(key, text string) string {
	switch {
	case text == "" || e == showAll:
		return text
	case e == showNothing:
		return secret.Mask
	}
	return secret.Hide(key, text)
}

// mayShowExpression reports whether the literal parts of an expression, such as the x of ${A:-x}, are no secret.
func (s *Snapshot) mayShowExpression(key, expression string) bool {
	if f := s.Schema.Field(key); f == nil || s.exposure(key, "") == showNothing || s.hasDefaultForSecret(expression) {
		return false
	}
	const filler = "\x00"
	whileUnset := envfile.Resolve(expression, nothingSet)
	whileSet := envfile.Resolve(expression, func(name string) (string, bool) {
		if _, set := s.Values[name]; !set && s.Schema.Field(name) == nil {
			return name, true // it may be no name at all, but a password that starts with a dollar sign
		}
		return filler, true
	})
	return s.exposure(key, whileUnset) == showAll && s.exposure(key, strings.ReplaceAll(whileSet, filler, "")) == showAll
}

// hasDefaultForSecret finds the x of ${API_KEY:-x}, which stands in for a secret and so is one.
func (s *Snapshot) hasDefaultForSecret(expression string) bool {
	const filler = "\x00"
	literalText := func(secretsAreSet bool) string {
		return strings.ReplaceAll(envfile.Resolve(expression, func(name string) (string, bool) {
			if !secretsAreSet && s.isWhollySecret(name) {
				return "", false
			}
			return filler, true
		}), filler, "")
	}
	return strings.Contains(expression, "-") && len(literalText(false)) > len(literalText(true))
}

func (s *Snapshot) isWhollySecret(key string) bool {
	f := s.Schema.Field(key)
	return f != nil && f.Secret && !f.PasswordOnly
}

// showWritten gives a key's own value, masked, and with the dollar signs that the app gets.
func (s *Snapshot) showWritten(key string, value written) string {
	if value.expands {
		return envfile.ShownExpression(s.concealWritten(key, value))
	}
	return s.concealWritten(key, value)
}

func (s *Snapshot) concealWritten(key string, value written) string {
	switch {
	case !value.expands:
		return s.conceal(key, value.text)
	case s.mayShowExpression(key, value.text):
		return value.text
	}
	return secret.Mask
}

// showResolved gives what the app gets for a key, masked, also where a secret flows in.
func (s *Snapshot) showResolved(key string) string {
	value, _ := s.Value(key)
	if !s.receivesSecret(key) || value.Text == "" {
		return s.conceal(key, value.Text)
	}
	if !s.mayShowExpression(key, value.Expression) {
		return secret.Mask
	}
	return s.conceal(key, envfile.Resolve(value.Expression, func(name string) (string, bool) {
		named, set := s.Values[name]
		if named.Text != "" && s.receivesSecret(name) {
			return secret.Mask, true
		}
		return s.conceal(name, named.Text), set
	}))
}

// IsSecret reports whether what the app gets for a key is or holds a secret: by its field, by its
// value, through references, or because the template does not know the key.
func (s *Snapshot) IsSecret(key string) bool {
	value, _ := s.Value(key)
	return s.receivesSecret(key) || s.exposure(key, value.Text) != showAll
}
