// Package envfile parses and edits .env files without losing a byte, and knows how each
// loader reads and spells a value. It does no I/O.
package envfile

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"configui/internal/message"
)

// The limits on a file.
const (
	MaxFileSize  = 4 << 20
	MaxKeys      = 20_000
	MaxValueSize = 256 << 10
)

// Kind says what an Entry is.
type Kind uint8

// The kinds of entry.
const (
	Blank Kind = iota
	Comment
	Disabled // a comment shaped like `# KEY=value` or `## KEY = value`; it may still be prose
	Assignment
	Broken
)

// Entry is one line of a file, all the lines of a multi-line value, or the end of a long run of empty lines.
type Entry struct {
	Kind     Kind
	Line     int    // the first line, from 1
	Raw      string // every byte, line end included
	Key      string // of an Assignment or Disabled entry, and of a Broken one where it can be told
	Spelling string // the value as written, quotes included, without its inline comment
	Comment  string // all after the "#" of an inline comment, or after the first "#" of a Comment
}

// Encoding is how a file was stored.
type Encoding uint8

// The encodings that Decode tells apart, by their byte order marks alone.
const (
	UTF8 Encoding = iota
	UTF8WithBOM
	UTF16
)

// File is a parsed .env file or template.
type File struct {
	Entries  []Entry
	Encoding Encoding
}

const byteOrderMark = "\uFEFF"

// Decode parses a stored file. It fails only on a file past a limit or one that is not text.
func Decode(raw []byte) (*File, error) {
	if len(raw) > MaxFileSize {
		return nil, FileTooLarge()
	}
	encoding := UTF8
	switch {
	case bytes.HasPrefix(raw, []byte(byteOrderMark)):
		raw, encoding = raw[len(byteOrderMark):], UTF8WithBOM
	case bytes.HasPrefix(raw, []byte("\xFF\xFE")), bytes.HasPrefix(raw, []byte("\xFE\xFF")):
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(raw)
		if err != nil {
			return nil, err
		}
		raw, encoding = decoded, UTF16
	}
	text := string(raw)
	if at := strings.IndexByte(text, 0); at >= 0 {
		return nil, message.New("Line {0} holds a NUL byte, so this is not text, or it is UTF-16 without a byte order mark. Save it as UTF-8.", 1+countLineEnds(text[:at]))
	}
	f := Parse(text)
	f.Encoding = encoding
	if err := f.CheckLimits(); err != nil {
		return nil, err
	}
	return f, nil
}

// FileTooLarge refuses a file past MaxFileSize.
func FileTooLarge() message.Text {
	return message.New("The file is larger than the limit of {0} MiB.", MaxFileSize>>20)
}

// ValueTooLarge refuses a value past MaxValueSize.
func ValueTooLarge() message.Text {
	return message.New("The value is larger than the limit of {0} KiB.", MaxValueSize>>10)
}

// CheckLimits gives the error that Decode would give for the file's size, keys or values.
func (f *File) CheckLimits() error {
	for i := range f.Entries {
		e := &f.Entries[i]
		if e.Kind == Assignment && len(e.Spelling) > MaxValueSize && len(e.Text()) > MaxValueSize {
			return message.New("The value on line {0} is larger than the limit of {1} KiB.", e.Line, MaxValueSize>>10)
		}
	}
	if f.size() > MaxFileSize {
		return FileTooLarge()
	}
	if len(f.Entries) <= MaxKeys {
		return nil
	}
	keys := make(map[string]struct{}, MaxKeys)
	for i := range f.Entries {
		if key := f.Entries[i].Key; key != "" {
			keys[key] = struct{}{}
		}
		if len(keys) > MaxKeys {
			return message.New("The file has more keys than the limit of 20,000.")
		}
	}
	return nil
}

// At is the entry that starts on a line, or nil.
func (f *File) At(line int) *Entry {
	if at, ok := (&index{entries: f.Entries}).atLine(line); ok {
		return &f.Entries[at]
	}
	return nil
}

func (f *File) size() (size int) {
	for i := range f.Entries {
		size += len(f.Entries[i].Raw)
	}
	return size
}

// String is the file's text as UTF-8, without the byte order mark that Decode took off.
func (f *File) String() string {
	var out strings.Builder
	out.Grow(f.size())
	for i := range f.Entries {
		out.WriteString(f.Entries[i].Raw)
	}
	return out.String()
}
