package edit

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash"
	"strings"
)

// Seen is what a page showed of a file, as one mark for each setting. A mark is a digest under a
// secret that stays on the server, so it says nothing about the value. Unlike a revision, it
// outlives a restart and can be brought up to date key by key.
// The zero Seen skips the test for conflicts. It is not safe for concurrent use.
type Seen struct {
	digest hash.Hash
	marks  string
	held   map[string]bool
}

const (
	markBytes  = 6
	markLength = markBytes * 4 / 3

	// Two marks are about the whole file. No setting's text looks like theirs.
	secretMark = "the secret"
	existsMark = "the file exists"
)

// ParseSeen reads what Renew gave.
func ParseSeen(secret []byte, marks string) Seen {
	seen := Seen{digest: hmac.New(sha256.New, secret), marks: marks, held: make(map[string]bool, len(marks)/markLength)}
	for rest := marks; len(rest) >= markLength; rest = rest[markLength:] {
		seen.held[rest[:markLength]] = true
	}
	return seen
}

func (seen Seen) of(text string) string {
	seen.digest.Reset()
	seen.digest.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(seen.digest.Sum(nil)[:markBytes])
}

// Mark is what to add to the marks once a person has seen a setting's value.
func (seen Seen) Mark(s *Snapshot, key string) string {
	own := s.written(key)
	return seen.of(fmt.Sprintf("%s=%t,%t,%s", s.fold(key), own.set, own.expands, own.text))
}

// missed reports whether a setting has a value that the page did not show, which an edit would overwrite.
func (seen Seen) missed(s *Snapshot, key string) bool {
	if len(seen.held) == 0 || !s.Exists {
		return false
	}
	isNewKey := !s.written(key).set && s.Schema.Field(key).Line == 0
	return !isNewKey && !seen.held[seen.Mark(s, key)]
}

// areOurs is false after a restart that could not keep the secret.
func (seen Seen) areOurs() bool { return seen.held[seen.of(secretMark)] }

func (seen Seen) sawFile() bool { return len(seen.held) > 0 && seen.held[seen.of(existsMark)] }

// Renew gives the marks of a page that shows a snapshot. It shows no stored value for the keys
// that are being changed, so those count as seen only if they were seen earlier.
func (seen Seen) Renew(s *Snapshot, changing []string) string {
	hidden := setOf(changing)
	if seen.marks != "" && len(changing) > 0 && !seen.areOurs() {
		return seen.marks
	}
	var all strings.Builder
	all.WriteString(seen.of(secretMark))
	if s.Exists || seen.sawFile() {
		all.WriteString(seen.of(existsMark))
	}
	add := func(key string) {
		if !hidden[key] || !seen.missed(s, key) {
			all.WriteString(seen.Mark(s, key))
		}
	}
	for _, f := range s.Schema.Fields {
		add(f.Key)
	}
	for key := range s.Values {
		if f := s.Schema.Field(key); f != nil && f.Line == 0 {
			add(key)
		}
	}
	return all.String()
}
