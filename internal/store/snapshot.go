package store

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
	Schema      *fields.Schema
	Template    *envfile.File
	File        *envfile.File // with no .env, what a first save would start from
	Exists      bool
	Loaders     envfile.Loaders
	LoaderBasis message.Text             // why these loaders
	Values      map[string]envfile.Value // secrets and unknown keys included; Line is 0 where the app takes one from the template
	Revision    string

	project        *Project
	raw            []byte // the file as it is stored
	rawUnder       []byte // while there is no file: the .env that it will be read over
	loadersAssumed bool
	spellings      map[string]string // where case is ignored: the spelling that wins in the file, by folded key
	earlier        *Snapshot         // what an unsaved snapshot was derived from
	incoming       *Snapshot         // the file that an unsaved snapshot imports

	plain      lazy[fields.Values]
	judged     lazy[[]fields.Problem]
	problems   lazy[[]Problem]
	inspected  lazy[[]envfile.Finding]
	unknown    lazy[[]string]
	secrets    lazy[secretFlow]
	overridden lazy[[]fields.Assignment]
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
func (s *Snapshot) InEffect() bool { return s.Exists || s.project.layered }

// with gives the project as it would be with another file, stored as a save stores it.
func (s *Snapshot) with(file *envfile.File) *Snapshot {
	next := &Snapshot{
		Schema: s.Schema, Template: s.Template, File: &envfile.File{Entries: file.Entries}, Exists: true,
		Loaders: s.Loaders, LoaderBasis: s.LoaderBasis, Revision: s.Revision,
		project: s.project, loadersAssumed: s.loadersAssumed, earlier: s,
	}
	if file == s.File {
		next.Values, next.spellings = s.Values, s.spellings
	} else {
		next.readValues()
	}
	return next
}

func (s *Snapshot) readValues() {
	if s.project.layered {
		s.Values = s.readOverTemplate()
	} else {
		s.Values = s.Loaders.Read(s.File)
	}
	if s.Schema.CaseInsensitive {
		s.spellings = make(map[string]string, len(s.Values))
		for _, key := range s.keysWhere(func(string) bool { return true }) {
			s.spellings[s.fold(key)] = key
		}
	}
}

// overTemplate is the template followed by the file, as Symfony reads .env and then .env.local.
// The file's lines are numbered from baseLines on.
func (s *Snapshot) overTemplate() (both *envfile.File, baseLines int) {
	both = &envfile.File{Entries: slices.Concat(s.Template.Entries, s.File.Entries)}
	if n := len(s.Template.Entries); n > 0 {
		baseLines = s.Template.Entries[n-1].Line
		for i := n; i < len(both.Entries); i++ {
			both.Entries[i].Line += baseLines
		}
	}
	return both, baseLines
}

func (s *Snapshot) readOverTemplate() map[string]envfile.Value {
	both, baseLines := s.overTemplate()
	values := s.Loaders.Read(both)
	for key, value := range values {
		value.Line = max(value.Line-baseLines, 0)
		values[key] = value
	}
	return values
}

func (s *Snapshot) fold(key string) string {
	if s.Schema.CaseInsensitive {
		return strings.ToUpper(key)
	}
	return key
}

// spelling gives a key as the file has it.
func (s *Snapshot) spelling(key string) string { return cmp.Or(s.spellings[s.fold(key)], key) }

// Value finds a key's value, in any case if the template says that case is ignored. It may be a secret.
func (s *Snapshot) Value(key string) (envfile.Value, bool) {
	value, set := s.Values[s.spelling(key)]
	return value, set
}

// entry is the file's line that sets a key, or nil.
func (s *Snapshot) entry(key string) *envfile.Entry {
	value, _ := s.Value(key)
	return s.File.At(value.Line)
}

// keysWhere lists the set keys that pass a test, in the file's order.
func (s *Snapshot) keysWhere(wanted func(key string) bool) []string {
	var keys []string
	for key := range s.Values {
		if wanted(key) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Values[a].Line, s.Values[b].Line), cmp.Compare(a, b))
	})
	return keys
}

// Plain gives the whitelisted keys' values as the app gets them, secrets included, in a map of the caller's own.
func (s *Snapshot) Plain() fields.Values {
	values := make(fields.Values, len(s.Values))
	for key, value := range s.Values {
		if f := s.Schema.Field(key); f != nil && s.spelling(key) == key {
			values[f.Key] = value.Text
		}
	}
	return values
}

func (s *Snapshot) sharedPlain() fields.Values { return s.plain.get(s.Plain) }

// judgement is what the schema makes of the file's values.
func (s *Snapshot) judgement() []fields.Problem {
	return s.judged.get(func() []fields.Problem { return s.Schema.Judge(s.sharedPlain()) })
}

// written is a key's own value: unlike the resolved one, it does not change when another key does.
type written struct {
	set     bool
	expands bool
	text    string
}

func (s *Snapshot) written(key string) written {
	value, set := s.Value(key)
	return written{set, value.Expression != "", cmp.Or(value.Expression, value.Text)}
}

// keysDifferingFrom lists the keys written otherwise in another snapshot: s's own in order, then the other's.
func (s *Snapshot) keysDifferingFrom(other *Snapshot) []string {
	return append(
		s.keysWhere(func(key string) bool { return s.spelling(key) == key && s.written(key) != other.written(key) }),
		other.keysWhere(func(key string) bool { return other.spelling(key) == key && !s.written(key).set })...)
}
