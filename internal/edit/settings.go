package edit

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/secret"
)

// State tells an unset key from an empty one, as the app does.
type State uint8

// The states of a key.
const (
	Unset State = iota
	Empty
	Filled
)

// Setting is a key as it may be shown: it never holds a secret.
type Setting struct {
	Field       *fields.Field
	State       State
	Secret      bool   // what is or would be here is secret, and Text is ""
	Text        string // for the editor: the value, its expression if Expands, or a URL without its password
	HasPassword bool   // a URL's stored password was taken out of Text
	Expands     bool
	Resolved    string // what the app gets if Expands, masked where a secret flows in
	Incomplete  bool   // a reference names something that the file does not set, which Resolved lacks

	InheritedFrom, Inherited string // a fallback in effect, masked likewise
	Hidden                   bool   // its switch is off
	Supplied                 bool   // by the environment, which wins
}

// Settings lists the template's keys in order, then the keys in the file that a pattern allows.
func (s *Snapshot) Settings() []Setting {
	settings := make([]Setting, 0, len(s.Schema.Fields))
	for _, f := range s.Schema.Fields {
		settings = append(settings, s.setting(f))
	}
	if len(s.Schema.Patterns) > 0 {
		userNamed := func(key string) bool {
			f := s.Schema.Field(key)
			return f != nil && s.Schema.Listed(key) == nil && s.fileKey(key) == key
		}
		for _, key := range s.keysWhere(userNamed) {
			settings = append(settings, s.setting(s.Schema.Field(key)))
		}
	}
	return settings
}

// Setting finds one whitelisted key.
func (s *Snapshot) Setting(key string) (Setting, bool) {
	f := s.Schema.Field(key)
	if f == nil {
		return Setting{}, false
	}
	return s.setting(f), true
}

func (s *Snapshot) setting(f *fields.Field) Setting {
	own, values := s.written(f.Key), s.sharedPlain()
	setting := Setting{Field: f, Expands: own.expands, Hidden: !s.Schema.Shown(f, values), Supplied: s.isSupplied(f.Key)}
	if own.text != "" {
		setting.State = Filled
	} else if own.set {
		setting.State = Empty
	}
	if own.expands {
		value, _ := s.Value(f.Key)
		setting.Resolved, setting.Incomplete = s.showResolved(f.Key), value.Incomplete
	}
	switch exposure := s.exposure(f.Key, own.text); {
	case own.expands && s.mayShowExpression(f.Key, own.text), !own.expands && exposure == showAll:
		setting.Text = own.text
	case !own.expands && exposure == showAllButPassword, own.expands && s.mayShowAllButPassword(f.Key, own.text):
		setting.Text, _ = s.SplitPassword(f.Key)
		setting.HasPassword = true
	default:
		setting.Secret = true
	}
	if inherited, from := s.Schema.Effective(f.Key, values); from != "" {
		if values[from] != "" {
			inherited = s.showResolved(from)
		}
		setting.InheritedFrom, setting.Inherited = from, s.conceal(f.Key, inherited)
	}
	return setting
}

// mayShowAllButPassword reports whether an expression is a URL whose only secret is a password that is written out.
func (s *Snapshot) mayShowAllButPassword(key, expression string) bool {
	rest, _, ok := secret.SplitPassword(expression)
	return ok && s.mayShowExpression(key, rest)
}

// SplitPassword parts a key's URL from its password, which is "" if it has none to take out. The URL keeps its references.
func (s *Snapshot) SplitPassword(key string) (rest, password string) {
	value, _ := s.Value(key)
	if rest, password, ok := secret.SplitPassword(value.Expression); ok {
		return rest, strings.ReplaceAll(password, "$$", "$")
	}
	rest, password, _ = secret.SplitPassword(value.Text)
	return rest, password
}

// UnknownKey is a key in the file that the template lacks.
type UnknownKey struct{ Key, Nearest string }

// mostSuggestions bounds the searches for a "did you mean", each of which goes through the whole template.
const mostSuggestions = 50

// UnknownKeys lists the keys in the file that the template lacks and Compose has no use for, in the file's order.
func (s *Snapshot) UnknownKeys() []UnknownKey {
	var keys []UnknownKey
	leftOut := func(key string) bool { return s.isStrayData(key) || s.ComposeTakes(key) }
	for i, key := range slices.DeleteFunc(slices.Clone(s.unknownKeys()), leftOut) {
		keys = append(keys, UnknownKey{Key: key})
		if i < mostSuggestions {
			keys[i].Nearest = s.Schema.Nearest(key)
		}
	}
	return keys
}

func (s *Snapshot) unknownKeys() []string {
	return s.unknown.get(func() []string {
		return s.keysWhere(func(key string) bool { return s.Values[key].Line > 0 && s.Schema.Field(key) == nil })
	})
}
