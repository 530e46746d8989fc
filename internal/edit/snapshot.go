package edit

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// Snapshot is a project at one moment. It is shared, so nothing in it may be changed.
type Snapshot struct {
	Sources
	reading
	surroundings
	setupLazies
	File     *envfile.File // with no .env, what a first save would start from
	Revision string

	earlier  *Snapshot // what an unsaved snapshot was derived from
	incoming *Snapshot // the file that an unsaved snapshot imports

	checkedAhead func() []envfile.Finding // may be nil

	plain        lazy[fields.Values]
	checked      lazy[[]fields.Problem]
	problems     lazy[[]Problem]
	lineFindings lazy[[]envfile.Finding]
	unknown      lazy[[]string]
	secrets      lazy[secretFlow]
	overridden   lazy[[]fields.Assignment]
}

// reading is what the loaders make of the files.
type reading struct {
	Values   map[string]envfile.Value // secrets and unknown keys included; Line is 0 where a lower layer gives one
	origins  map[string]origin        // of those
	fileKeys map[string]string        // where case is ignored: the name that wins in the file, by folded key
}

// lazy holds a result that is worked out once, when it is first needed.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(work func() T) T {
	l.once.Do(func() { l.value = work() })
	return l.value
}

// InEffect reports whether the app gets these values: the file exists, or the app reads the template
// too, as Symfony does. Otherwise they are only what a first save would start from.
func (s *Snapshot) InEffect() bool { return s.Exists || s.OverTemplate() }

// with gives the project as it would be with another file, stored as a save stores it.
func (s *Snapshot) with(file *envfile.File) *Snapshot {
	next := &Snapshot{Sources: s.Sources, File: &envfile.File{Entries: file.Entries}, Revision: s.Revision, earlier: s}
	next.Exists, next.Raw = true, nil
	if file == s.File {
		next.reading = s.reading
	} else {
		next.readValues()
	}
	return next
}

func (s *Snapshot) readValues() {
	s.Values, s.origins = s.readOverLayers()
	if s.Schema.CaseInsensitive {
		s.fileKeys = make(map[string]string, len(s.Values))
		for _, key := range s.keysWhere(func(string) bool { return true }) {
			s.fileKeys[s.fold(key)] = key
		}
	}
}

func (s *Snapshot) fold(key string) string {
	if s.Schema.CaseInsensitive {
		return strings.ToUpper(key)
	}
	return key
}

// fileKey gives a key as the file has it.
func (s *Snapshot) fileKey(key string) string { return cmp.Or(s.fileKeys[s.fold(key)], key) }

// Value finds a key's value, in any case if the template says that case is ignored. It may be a secret.
func (s *Snapshot) Value(key string) (envfile.Value, bool) {
	value, set := s.Values[s.fileKey(key)]
	return value, set
}

// entry is the file's line that sets a key, or nil.
func (s *Snapshot) entry(key string) *envfile.Entry {
	value, _ := s.Value(key)
	return s.File.At(value.Line)
}

// keysWhere lists the set keys that pass a test, in the file's order.
func (s *Snapshot) keysWhere(wanted func(key string) bool) []string {
	type placed struct {
		key  string
		line int
	}
	var found []placed
	for key, value := range s.Values {
		if wanted(key) {
			found = append(found, placed{key, value.Line})
		}
	}
	slices.SortFunc(found, func(a, b placed) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.key, b.key)) })
	var keys []string
	for _, p := range found {
		keys = append(keys, p.key)
	}
	return keys
}

// Plain gives the whitelisted keys' values as the app gets them, secrets included, in a map of the caller's own.
func (s *Snapshot) Plain() fields.Values {
	values := make(fields.Values, len(s.Values))
	for key, value := range s.Values {
		if f := s.Schema.Field(key); f != nil && s.fileKey(key) == key {
			values[f.Key] = value.Text
			if !s.whyTakenForEmpty(f.Key, value.Text).IsZero() {
				values[f.Key] = ""
			}
		}
	}
	return values
}

// whyTakenForEmpty explains a text, such as null, that the app's framework takes for no value. It is zero for any other.
func (s *Snapshot) whyTakenForEmpty(key, text string) message.Text {
	if converted, why := s.Loaders.AppValue(key, text); converted == "" {
		return why
	}
	return message.Text{}
}

func (s *Snapshot) sharedPlain() fields.Values { return s.plain.get(s.Plain) }

// valueProblems is what the schema makes of the file's values.
func (s *Snapshot) valueProblems() []fields.Problem {
	return s.checked.get(func() []fields.Problem { return s.Schema.Problems(s.sharedPlain()) })
}

// written is a key's own value: unlike the resolved one, it does not change when another key does.
type written struct {
	set     bool
	expands bool
	text    string
}

func (s *Snapshot) written(key string) written {
	if value, set := s.Value(key); set {
		return writtenOf(value)
	}
	return written{}
}

func writtenOf(value envfile.Value) written {
	return written{true, value.Expression != "", cmp.Or(value.Expression, value.Text)}
}

// keysDifferingFrom lists the keys written otherwise in another snapshot: s's own in order, then the other's.
func (s *Snapshot) keysDifferingFrom(other *Snapshot) []string {
	return append(
		s.keysWhere(func(key string) bool { return s.fileKey(key) == key && s.written(key) != other.written(key) }),
		other.keysWhere(func(key string) bool { return other.fileKey(key) == key && !s.written(key).set })...)
}

// ChangedKeys lists the keys that are written otherwise than in an earlier snapshot, as Facts.Changed names them.
func (s *Snapshot) ChangedKeys(earlier *Snapshot) []string {
	keys := s.keysDifferingFrom(earlier)
	for i, key := range keys {
		keys[i] = strings.Clone(s.fold(key)) // a slice of the file's text would keep all of it alive
	}
	return keys
}
