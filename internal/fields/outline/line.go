package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/envfile"
)

type kind uint8

const (
	blank   kind = iota
	gap          // a comment with nothing in it
	rule         // a comment of nothing but ornament
	text         // any other comment
	aside        // prose that is part of a heading
	heading      // starts a section
	closing      // ends one
	setting      // the assignment that stands for its key
	repeat       // any other assignment of the key
)

type line struct {
	kind   kind
	rank   rank // of a heading
	hashes int  // how many "#" open the comment
	indent int  // blanks before the text, those before the "#" included
	text   string
	entry  *envfile.Entry
	key    *Key // of a setting, a repeat, or text that is an example of an assignment
}

func (l *line) assigns() bool { return l.kind == setting || l.kind == repeat }

// classify gives each entry its kind, as far as one line tells it, and leaves out lines meant for tools.
func classify(entries []envfile.Entry) []line {
	const room = 1 << 14
	lines := make([]line, 0, min(len(entries), room))
	for i := range entries {
		e := &entries[i]
		switch e.Kind {
		case envfile.Assignment:
			lines = append(lines, line{kind: setting, entry: e})
		case envfile.Comment, envfile.Disabled:
			if l := comment(e); !isForTools(l.text) && (l.kind != gap || !endsInTwo(lines, gap)) {
				lines = append(lines, l)
			}
		default:
			if e.Key != "" || !endsInTwo(lines, blank) {
				lines = append(lines, line{kind: blank, entry: e})
			}
		}
	}
	return lines
}

// endsInTwo tells when one more empty line would say nothing new.
func endsInTwo(lines []line, k kind) bool {
	n := len(lines)
	return n > 1 && lines[n-1].kind == k && lines[n-2].kind == k
}

func comment(e *envfile.Entry) line {
	marked := strings.TrimSpace(e.Raw)
	body := strings.TrimLeft(marked, "#")
	l := line{kind: text, entry: e, hashes: len(marked) - len(body), text: strings.TrimSpace(body)}
	l.indent = strings.IndexByte(e.Raw, '#') + len(body) - len(l.text)
	if inner, boxed := cutBoxSide(l.text); boxed {
		l.text = inner
	}
	switch ornaments := leadingOrnament(l.text); {
	case l.text == "" && l.hashes < shortestHashRule:
		l.kind = gap
	case ornaments.size == len(l.text) && ornaments.count+l.hashes > 3:
		l.kind = rule
	case ornaments.size == len(l.text):
		l.kind, l.text = gap, ""
	}
	return l
}

// Three or four "#" alone are an empty line of a comment that is written with as many.
const shortestHashRule = 5

// cutBoxSide takes off what some authors put at the start of each line of a comment.
func cutBoxSide(s string) (string, bool) {
	if s == "" || ascii.IsLetter(s[0]) {
		return "", false
	}
	for _, side := range [...]string{"│", "║", "┃", "| ", ". "} {
		if inner, ok := strings.CutPrefix(s, side); ok {
			return strings.TrimSpace(strings.TrimSuffix(inner, strings.TrimSpace(side))), true
		}
	}
	return "", s == "|"
}

// isForTools tells decorators, and directives to shells, editors and linters.
func isForTools(s string) bool {
	if len(s) < 2 {
		return false
	}
	if s[0] == '@' {
		return ascii.IsLetter(s[1])
	}
	if 'A' <= s[0] && s[0] <= 'Z' {
		return strings.HasPrefix(s, "SPDX-")
	}
	first, _, _ := strings.Cut(s, " ")
	switch first {
	case "shellcheck", "vi:", "vim:", "-*-", "dotenv-linter:off", "dotenv-linter:on", "cspell:", "cspell:ignore", "cspell:disable",
		"spell-checker:", "prettier-ignore", "editorconfig-checker-disable", "noinspection", "renovate:", "pragma:", "gitleaks:allow",
		"nosec", "noqa":
		return true
	}
	return strings.HasPrefix(s, "!/")
}

// ornament is a run of the characters that rules and banners are drawn with.
type ornament struct {
	size, count int // in bytes with the blanks, and in characters without
	heavy       bool
}

// add takes in a character that stands several times in a row.
func (o *ornament) add(r rune, times int) bool {
	switch {
	case r == ' ':
		o.size += times
		return true
	case strings.ContainsRune("=#*═━█", r):
		o.heavy = true
	case strings.ContainsRune("-_~+—–", r), r >= '─' && r <= '▟':
	default:
		return false
	}
	o.size += times * utf8.RuneLen(r)
	o.count += times
	return true
}

func leadingOrnament(s string) (o ornament) {
	for o.size < len(s) && !ascii.IsLetter(s[o.size]) {
		rest := s[o.size:]
		r, size := utf8.DecodeRuneInString(rest)
		end := size
		for end < len(rest) && rest[end] == rest[end-size] {
			end++
		}
		if !o.add(r, end/size) {
			break
		}
	}
	return o
}

func trailingOrnament(s string) (o ornament) {
	for o.size < len(s) && !ascii.IsLetter(s[len(s)-o.size-1]) {
		rest := s[:len(s)-o.size]
		r, size := utf8.DecodeLastRuneInString(rest)
		start := len(rest) - size
		for start > 0 && rest[start-1] == rest[start-1+size] {
			start--
		}
		if !o.add(r, (len(rest)-start)/size) {
			break
		}
	}
	return o
}

func hasLower(s string) bool { return strings.ContainsFunc(s, unicode.IsLower) }
func hasUpper(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func endsInColon(s string) bool { return lastRune(s) == ':' || lastRune(s) == '：' }

func endsSentence(s string) bool { return strings.ContainsRune(".!?。！？", lastRune(s)) }
