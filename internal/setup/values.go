package setup

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields"
)

// Values are a file's values, secrets included.
type Values struct {
	Text        fields.Values     // of the keys that are set, references resolved
	Expressions map[string]string // of the keys that are written with references
}

// Change sets or unsets a key.
type Change struct {
	Key, Value    string
	Expand, Unset bool
	KeepsPassword bool // a URL is edited apart from its password, which still follows its link
	Cause         Cause
	Follows       string // the key, where Cause is FollowsKey
}

// Cause says why a key changes.
type Cause uint8

// The causes of a change.
const (
	Asked Cause = iota // by the person
	Made
	FollowsKey
	FollowsAddress
	Unused // a placeholder is commented out
)

var causeNames = []string{Asked: "asked", Made: "made", FollowsKey: "follows", FollowsAddress: "address", Unused: "unused"}

// MarshalText names the cause in JSON.
func (c Cause) MarshalText() ([]byte, error) { return []byte(causeNames[c]), nil }

// UnmarshalText is the reverse of MarshalText.
func (c *Cause) UnmarshalText(name []byte) error {
	i := slices.Index(causeNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown cause of a change %q", name)
	}
	*c = Cause(i)
	return nil
}

// With gives the values as they are after some changes.
func (v Values) With(changes []Change) Values {
	if len(changes) == 0 {
		return v
	}
	next := Values{Text: make(fields.Values, len(v.Text)), Expressions: make(map[string]string, len(v.Expressions))}
	maps.Copy(next.Text, v.Text)
	maps.Copy(next.Expressions, v.Expressions)
	changed := make(map[string]bool, len(changes))
	for _, c := range changes {
		changed[c.Key] = true
		delete(next.Expressions, c.Key)
		switch {
		case c.Unset:
			delete(next.Text, c.Key)
		case c.Expand:
			next.Expressions[c.Key] = c.Value
		default:
			next.Text[c.Key] = c.Value
		}
	}
	next.resolve(changed)
	return next
}

// resolve works out the expressions that changed or name a key that did.
func (v Values) resolve(changed map[string]bool) {
	const longestChain = 4
	for range longestChain {
		resolved := fields.Values{}
		for key, expression := range v.Expressions {
			affected := changed[key]
			text := envfile.Resolve(expression, func(name string) (string, bool) {
				affected = affected || changed[name]
				value, set := v.Text[name]
				return value, set && name != key
			})
			if affected && text != v.Text[key] {
				resolved[key] = text
			}
		}
		if len(resolved) == 0 {
			return
		}
		for key, text := range resolved {
			v.Text[key], changed[key] = text, true
		}
	}
}

// Effective gives a key's value, or else what Compose falls back to.
func (s *Setup) Effective(v Values, key string) string {
	if text := v.Text[key]; text != "" {
		return text
	}
	use, found := s.fallbackOf(key)
	if _, set := v.Text[key]; !found || set && !use.WhenEmpty {
		return ""
	}
	return s.resolve(v, use.Fallback)
}

// fallbackOf finds where Compose first gives a key a value of its own.
func (s *Setup) fallbackOf(key string) (compose.Use, bool) {
	if s.Compose.Interpolates() {
		for _, use := range s.Compose.UsesOf(key) {
			if use.Fallback != "" {
				return use, true
			}
		}
	}
	return compose.Use{}, false
}

// resolve fills in the references of a piece of a Compose file.
func (s *Setup) resolve(v Values, raw string) string {
	if !strings.Contains(raw, "$") {
		return raw
	}
	return compose.Text{Raw: raw}.Resolve(s.Compose.Lookup(v.Text))
}
