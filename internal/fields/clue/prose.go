package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// Prose is a comment, split once for all the rules that read it.
type Prose struct {
	text    string
	words   []string // in lower case, each mark of punctuation by itself, and "." for the end of a line; links are left out
	foreign bool     // has letters beyond ASCII
}

// No rule reads further into a comment than this.
const longestProse = 4 << 10

// ReadProse splits a comment into words.
func ReadProse(text string) Prose { return Prose{}.Reuse(text) }

// Reuse is ReadProse in the memory of prose that is no longer needed.
func (p Prose) Reuse(text string) Prose {
	p = Prose{text: text[:min(len(text), longestProse)], words: slices.Grow(p.words[:0], min(len(text), longestProse)/4)}
	s := ascii.Lower(p.text)
	for i := 0; i < len(s); {
		c, end := s[i], i+1
		switch {
		case c == ' ', c == '"', c == '\'', c == '`', c == '*':
		case wordBytes[c], c == '-' && isMinusSign(s, i):
			for end < len(s) && wordBytes[s[end]] {
				end++
			}
			if end < len(s) && s[end] != ' ' {
				if end = wordEnd(s, end); strings.HasPrefix(s[end:], "://") {
					end += ascii.Span(s[end:], func(c byte) bool { return c > ' ' && c < 0x80 && c != ')' })
					break
				}
			}
			p.words = append(p.words, s[i:end])
		case c == '\n':
			p.words = append(p.words, ".")
		case c >= 0x80:
			p.foreign = p.foreign || c != generalPunctuation
			end += ascii.Span(s[end:], func(c byte) bool { return c&0xc0 == 0x80 })
			if mark := asciiMark(s[i:end]); mark != "" {
				p.words = append(p.words, mark)
			}
		case c == '.':
			end += ascii.Span(s[end:], func(c byte) bool { return c == '.' })
			fallthrough
		default:
			p.words = append(p.words, s[i:end])
		}
		i = end
	}
	return p
}

// generalPunctuation is the first byte of dashes, arrows and the like, which English has too.
const generalPunctuation = 0xe2

// wordEnd keeps "0.5", "don't" and "e.g." whole.
func wordEnd(s string, i int) int {
	for ; i < len(s); i++ {
		switch c := s[i]; {
		case ascii.IsLower(c) || ascii.IsDigit(c) || c == '_':
		case c == '.' && ascii.IsDigit(s[i-1]) && i+1 < len(s) && ascii.IsDigit(s[i+1]):
		case c == '\'' && s[i-1] == 'n' && i+1 < len(s) && s[i+1] == 't':
		case c == '.' && (strings.HasPrefix(s[i-1:], "e.g") || strings.HasSuffix(s[:i], "e.g")):
		default:
			return i
		}
	}
	return i
}

func asciiMark(mark string) string {
	switch mark {
	case "。":
		return "."
	case "，", "、":
		return ","
	case "；":
		return ";"
	case "：":
		return ":"
	case "（":
		return "("
	case "）":
		return ")"
	case "–", "—":
		return "-"
	case "～":
		return "~"
	}
	return ""
}

// word is "" beyond either end.
func (p Prose) word(i int) string {
	if i < 0 || i >= len(p.words) {
		return ""
	}
	return p.words[i]
}

func (p Prose) is(i int, words ...string) bool { return slices.Contains(words, p.word(i)) }

func (p Prose) endsSentence(i int) bool {
	switch p.word(i) {
	case "", ".", ";", "!", "?":
		return true
	}
	return false
}

func (p Prose) endsClause(i int) bool {
	return p.endsSentence(i) || p.is(i, ",", ":", "(", ")", "[", "]", "-")
}

// sentence gives the words before and after one, as far as its sentence goes within a few words.
func (p Prose) sentence(i int) (before, after []string) {
	const reach = 24
	start, end := i, i+1
	for i-start < reach && !p.endsSentence(start-1) {
		start--
	}
	for end-i < reach && !p.endsSentence(end) {
		end++
	}
	return p.words[start:i], p.words[i+1 : end]
}

func (p Prose) has(words ...string) bool { return hasAny(p.words, words...) }

func hasAny(words []string, wanted ...string) bool { return Name(words).Has(wanted...) }

// hasPhrase reports whether words stand next to each other.
func (p Prose) hasPhrase(first string, next ...string) bool {
	for i, word := range p.words {
		if word == first && p.is(i+1, next...) {
			return true
		}
	}
	return false
}

func (p Prose) hasForeign(parts ...string) bool {
	return p.foreign && patterns.ContainsAny(p.text, parts...)
}

// keyAt gives the word as a key, if the prose writes it in capitals.
func (p Prose) keyAt(i int) string {
	if key := strings.ToUpper(p.word(i)); len(key) > 1 && ascii.IsLetter(key[0]) && strings.Contains(p.text, key) {
		return key
	}
	return ""
}

// isMinusSign tells the "-" of a negative number from a hyphen.
func isMinusSign(s string, i int) bool {
	opensWord := i == 0 || s[i-1] == ' ' || s[i-1] == '('
	return opensWord && i+1 < len(s) && ascii.IsDigit(s[i+1])
}
