package envfile

import (
	"fmt"
	"strings"

	"configui/internal/message"
	"configui/internal/patterns"
)

// SpellingTable is all that Spell knows, as data. docs/loaders.md gives the steps, and
// testdata/spell.cjs follows them in JavaScript.
type SpellingTable struct {
	MaxBytes int          `json:"maxBytes"` // of a value in UTF-8
	TooLong  message.Text `json:"tooLong"`
	NotText  message.Text `json:"notText"` // for a NUL, or what is not Unicode
	Plain    string       `json:"plain"`   // matches a value that is written as it stands
	Styles   []Style      `json:"styles"`
	// Refusal has gaps for a character and a loader's title, and no arguments yet.
	Refusal message.Text    `json:"refusal"`
	Names   []CharacterName `json:"names"`

	// What Apply goes by when it writes a line.
	CommentLimit string `json:"commentLimit"` // unless empty, matches an inline comment that moves above its line
	ExportLimit  string `json:"exportLimit"`  // unless empty, matches a key that loses its "export"
	ForceLF      bool   `json:"forceLF"`      // a written line ends in LF in a CRLF file too
}

// Style is a way to write a value: the replacements in order, then the quote on both sides.
type Style struct {
	Quote        string        `json:"quote"`
	Replacements []Replacement `json:"replacements"`
	Limits       []Limit       `json:"limits"`
}

// Limit matches the values that one loader would misread in a Style.
type Limit struct {
	Loader  string `json:"loader"` // its title
	Pattern string `json:"pattern"`
}

// CharacterName is what a refusal calls a character that cannot be shown.
type CharacterName struct {
	Character string       `json:"character"`
	Name      message.Text `json:"name"`
}

// roomForKey is what a limit on a line's length leaves for all but the value.
const roomForKey = 1 << 10

// Table lists the styles that all the loaders know, with what each cannot carry.
func (ls Loaders) Table() SpellingTable {
	t := SpellingTable{
		MaxBytes: MaxValueSize,
		TooLong:  ValueTooLarge(),
		NotText:  message.New("This value holds a NUL or bytes that are not UTF-8, which a .env file cannot carry. Encode it, for example as Base64."),
		Plain:    plainPattern,
		Refusal:  message.New("This value cannot be written so that {1} reads {0} in it correctly. Change the value, or give it to the app another way."),
		Names:    characterNames(),
	}
	if len(ls) > 1 {
		t.Refusal = message.New("This value has no spelling that suits every chosen loader: {1} would misread {0} in it. Name the loader that the app uses (“Read by” or --loader), or change the value.")
	}
	var commentLimits, exportLimits []string
	for _, l := range ls {
		if l.maxLine > 0 && l.maxLine-roomForKey < t.MaxBytes {
			t.MaxBytes = l.maxLine - roomForKey
			t.TooLong = message.New("This value is larger than the {0} KiB that {1} can read.", t.MaxBytes>>10, l.Title)
		}
		commentLimits = append(commentLimits, l.commentLimit)
		if !ls.assumed() {
			exportLimits = append(exportLimits, l.exportLimit)
			t.ForceLF = t.ForceLF || l.keepsCR
		}
	}
	t.CommentLimit, t.ExportLimit = anyOf(commentLimits), anyOf(exportLimits)
	return t.withStyles(ls)
}

func (t SpellingTable) withStyles(ls Loaders) SpellingTable {
nextStyle:
	for _, s := range styles {
		limits := []Limit{}
		for _, l := range ls {
			pattern, known := l.limit(s)
			if !known {
				continue nextStyle
			}
			if pattern != "" {
				limits = append(limits, Limit{l.Title, pattern})
			}
		}
		t.Styles = append(t.Styles, Style{s.quote, append([]Replacement{}, s.escapes...), limits})
	}
	return t
}

func characterNames() []CharacterName {
	return []CharacterName{
		{" ", message.New("a space")},
		{"\t", message.New("a tab")},
		{"\n", message.New("a line break")},
		{"\r", message.New("a carriage return")},
	}
}

func nameCharacter(r rune) message.Text {
	for _, n := range characterNames() {
		if n.Character == string(r) {
			return n.Name
		}
	}
	if '!' <= r && r <= '~' {
		return message.Verbatim("“" + string(r) + "”")
	}
	return message.Verbatim(fmt.Sprintf("U+%04X", r))
}

func (s Style) escape(text string) string {
	for _, r := range s.Replacements {
		text = strings.ReplaceAll(text, r.From, r.To)
	}
	return text
}

// obstacle finds the first character of value that the style cannot carry, or else gives -1.
func (s Style) obstacle(value string) (at int, loader string) {
	at = -1
	for _, limit := range s.Limits {
		match := patterns.Compiled(limit.Pattern).FindStringSubmatchIndex(value)
		if len(match) > 2 && match[2] >= 0 {
			match = match[2:]
		}
		if match != nil && (at < 0 || match[0] < at) {
			at, loader = match[0], limit.Loader
		}
	}
	return at, loader
}

// matches is false for an empty pattern.
func matches(pattern, text string) bool {
	return pattern != "" && patterns.Compiled(pattern).MatchString(text)
}
