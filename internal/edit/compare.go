package edit

import (
	"configui/internal/envfile"
	"configui/internal/secret"
)

// Comparison is two files side by side. It never holds a secret.
type Comparison struct {
	Rows   []Compared // the keys that differ
	Shared []string   // the keys that hold the same secret in both
}

// Compared is a key with its masked value in each file.
type Compared struct {
	Key, Here, There string
	InHere, InThere  bool
	Settable         bool // the whitelist has it, so CopyFrom can take it
}

// Beside reads another file by itself, with the same template and loaders.
func (s *Snapshot) Beside(name string, raw []byte) (*Snapshot, error) {
	file, err := envfile.Decode(raw)
	if err != nil {
		return nil, err
	}
	other := &Snapshot{Sources: s.Sources, File: file}
	other.Names.Env, other.Raw, other.Exists, other.Layers, other.Baseline = name, raw, true, nil, nil
	other.readValues()
	return other, nil
}

// Compare goes by each file's own lines: first the keys of this one in order, then those that only the other has.
func Compare(here, there *Snapshot) Comparison {
	var c Comparison
	keys := here.keysWhere(func(key string) bool { return here.fileKey(key) == key && here.ownLine(key).set })
	keys = append(keys, there.keysWhere(func(key string) bool { return there.fileKey(key) == key && !here.ownLine(key).set })...)
	for _, key := range keys {
		if here.isStrayData(key) || there.isStrayData(key) {
			continue
		}
		a, b := here.ownLine(key), there.ownLine(key)
		if a != b {
			c.Rows = append(c.Rows, Compared{
				Key: key, Here: here.showBeside(there, key), There: there.showBeside(here, key),
				InHere: a.set, InThere: b.set, Settable: here.Schema.Field(key) != nil,
			})
		}
		if !a.expands && !b.expands && here.isSameSecret(key, a.text, b.text) {
			c.Shared = append(c.Shared, key)
		}
	}
	return c
}

// ownLine is a key's value unless a lower layer gives it.
func (s *Snapshot) ownLine(key string) written {
	if value, _ := s.Value(key); value.Line == 0 {
		return written{}
	}
	return s.written(key)
}

// showBeside also masks what only the other file shows to be a secret, such as a key that a URL there uses as its password.
func (s *Snapshot) showBeside(other *Snapshot, key string) string {
	own := s.ownLine(key)
	if other.exposure(key, "") == showNothing {
		return showNothing.mask(key, own.text)
	}
	return s.showWritten(key, own)
}

func (s *Snapshot) isSameSecret(key, a, b string) bool {
	if password := secret.Password(a); password != "" {
		return password == secret.Password(b)
	}
	if a == "" || a != b {
		return false
	}
	if s.Schema.Field(key) == nil {
		return namesSecret(key) || secret.Holds(key, a)
	}
	return s.exposure(key, a) != showAll
}

// CopyFrom is the edit that gives keys the values that another file has, and unsets those that it lacks.
func CopyFrom(other *Snapshot, keys ...string) Edit {
	var e Edit
	for _, key := range keys {
		e.Changes = append(e.Changes, other.written(key).change(key))
	}
	return e
}
