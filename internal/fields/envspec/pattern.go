package envspec

import (
	"regexp/syntax"
	"strings"

	"configui/internal/message"
	"configui/internal/patterns"
)

const (
	maxPatternLength = 1000
	maxPatternSize   = 2000
	regexFlags       = "gimsuy"

	// What JavaScript means by \s and \S, for use inside a class. RE2 knows only ASCII spaces.
	spaces    = `\t-\r \xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`
	nonSpaces = `\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}\x{2030}-\x{205e}` +
		`\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

// Pattern is a maintainer's JavaScript pattern in the syntax of package regexp.
type Pattern struct {
	Source     string
	IgnoreCase bool
	Size       int // about how many steps each character of a value can cost
}

// ReadPattern takes /pattern/flags, or a pattern alone.
func ReadPattern(written string) (Pattern, error) {
	if len(written) > maxPatternLength {
		return Pattern{}, errPatternTooLarge()
	}
	source, flags := written, ""
	if last := strings.LastIndexByte(written, '/'); last > 0 && written[0] == '/' && strings.Trim(written[last+1:], regexFlags) == "" {
		source, flags = written[1:last], written[last+1:]
	}
	p := Pattern{Source: inGoSyntax(source), IgnoreCase: strings.Contains(flags, "i")}
	if strings.Contains(flags, "y") {
		p.Source = `\A(?:` + p.Source + ")"
	}
	for _, flag := range []string{"m", "s"} {
		if strings.Contains(flags, flag) {
			p.Source = "(?" + flag + ")" + p.Source
		}
	}
	tree, err := syntax.Parse(p.Source, syntax.Perl)
	if err != nil {
		return Pattern{}, message.New("The pattern {0} is not valid, or uses lookaround or a backreference.", written)
	}
	if p.Size = size(tree); p.Size > maxPatternSize {
		return Pattern{}, errPatternTooLarge()
	}
	return p, nil
}

func errPatternTooLarge() error { return message.New("The pattern is too large.") }

// inGoSyntax rewrites the few parts that the two languages read differently.
func inGoSyntax(source string) string {
	inClass := false
	set := func(members string) string {
		if inClass {
			return members
		}
		return "[" + members + "]"
	}
	parts := patterns.Compiled(`\\u[0-9A-Fa-f]{4}|\\[sS]-?|-\\[dDwW]|\\.|\[\^?\]|[\[\]]`)
	return parts.ReplaceAllStringFunc(source, func(part string) string {
		switch {
		case len(part) == len(`\u0000`):
			return `\x{` + part[2:] + "}"
		case strings.HasPrefix(part, `\s`):
			return set(spaces) + strings.ReplaceAll(part[2:], "-", `\-`)
		case strings.HasPrefix(part, `\S`):
			return set(nonSpaces) + strings.ReplaceAll(part[2:], "-", `\-`)
		case part[0] == '-' && inClass:
			return `\` + part // no range can end in \w
		case part[0] == '[' && inClass:
			inClass = len(part) == 1
			return `\` + part
		case part == "[^]":
			return `(?s:.)`
		case part == "[]":
			return `[^\x00-\x{10ffff}]`
		case part == "[", part == "]":
			inClass = part == "["
		}
		return part
	})
}

func size(re *syntax.Regexp) int {
	n := 1
	if re.Op == syntax.OpLiteral {
		n = len(re.Rune)
	}
	for _, sub := range re.Sub {
		n += size(sub) * max(1, re.Min, re.Max)
	}
	return min(n, maxPatternSize+1)
}
