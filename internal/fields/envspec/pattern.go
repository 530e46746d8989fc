package envspec

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"configui/internal/ascii"
	"configui/internal/message"
)

const (
	maxPatternLength = 1000
	maxPatternSize   = 2000
	regexFlags       = "gimsuy"

	// What JavaScript means by \s, \S and the dot, for use inside a class. RE2 knows only ASCII spaces.
	spaces    = `\t-\r ` + "\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
	nonSpaces = `\x00-\x08\x0e-\x1f!-\x9f` + "\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\U0010ffff"
	lineEnds  = `\n\r` + "\u2028\u2029"
)

// Pattern is a maintainer's JavaScript pattern, rewritten to mean the same in RE2 and under JavaScript's u flag.
type Pattern struct {
	Source     string
	IgnoreCase bool
	Size       int // about how many steps each character of a value can cost
}

// ReadPattern takes /pattern/flags, or a pattern alone. It refuses what the two do not share, and
// what could keep either busy for long.
func ReadPattern(written string) (Pattern, error) {
	if len(written) > maxPatternLength {
		return Pattern{}, errPatternTooLarge()
	}
	source, flags := written, ""
	if last := strings.LastIndexByte(written, '/'); last > 0 && written[0] == '/' && strings.Trim(written[last+1:], regexFlags) == "" {
		source, flags = written[1:last], written[last+1:]
	}
	if at := strings.IndexAny(flags, "my"); at >= 0 {
		return Pattern{}, errNotShared("/" + flags[at:at+1])
	}
	r := rewriter{rest: source, dotAll: strings.Contains(flags, "s")}
	for r.rest != "" {
		if err := r.step(); err != nil {
			return Pattern{}, err
		}
	}
	p := Pattern{Source: r.out.String(), IgnoreCase: strings.Contains(flags, "i")}
	tree, err := syntax.Parse(p.Source, syntax.Perl)
	if err != nil {
		return Pattern{}, message.New("The pattern {0} is not valid.", written)
	}
	if p.Size = size(tree); p.Size > maxPatternSize {
		return Pattern{}, errPatternTooLarge()
	}
	if backtracksBadly(tree) {
		return Pattern{}, message.New("The pattern repeats a repetition, as (a+)+ does, which can stall a browser.")
	}
	return p, nil
}

func errPatternTooLarge() error { return message.New("The pattern is too large.") }

func errNotShared(construct string) error {
	return message.New("The pattern uses {0}, which RE2 and JavaScript do not read alike.", construct)
}

type rewriter struct {
	rest     string
	out      strings.Builder
	dotAll   bool
	inClass  bool
	afterSet bool // the last thing was such as \w, from which no range can start
}

func (r *rewriter) emit(text string, consumed int) {
	r.out.WriteString(text)
	r.rest = r.rest[consumed:]
}

func (r *rewriter) literal(c rune, consumed int) {
	if c < 0x100 {
		r.emit(fmt.Sprintf(`\x%02x`, c), consumed)
	} else {
		r.emit(string(c), consumed)
	}
}

func (r *rewriter) step() error {
	c, afterSet := r.rest[0], r.afterSet
	r.afterSet = false
	switch {
	case c == '\\':
		return r.escape()
	case !r.inClass:
		return r.outsideClass(c)
	case strings.HasPrefix(r.rest, "[:"):
		return errNotShared("[:")
	case c == '[', c == '-' && (afterSet || isSetEscape(r.rest[1:])):
		r.literal(rune(c), 1)
	default:
		r.inClass = c != ']'
		r.emit(r.rest[:1], 1)
	}
	return nil
}

func (r *rewriter) outsideClass(c byte) error {
	switch {
	case strings.HasPrefix(r.rest, "[]"), strings.HasPrefix(r.rest, "[^]"):
		return errNotShared(r.rest[:strings.IndexByte(r.rest, ']')+1])
	case strings.HasPrefix(r.rest, "(?") && !strings.HasPrefix(r.rest, "(?:"):
		name, isNamed := strings.CutPrefix(r.rest, "(?<")
		length := nameLength(name, "")
		if !isNamed || length == 0 || !strings.HasPrefix(name[length:], ">") {
			return errNotShared(r.rest[:min(3, len(r.rest))])
		}
		r.emit("(?:", len("(?<>")+length)
	case c == '.' && r.dotAll:
		r.emit(`[\s\S]`, 1)
	case c == '.':
		r.emit("[^"+lineEnds+"]", 1)
	case c == '{' && countLength(r.rest) > 0:
		if r.rest[1] == '0' && ascii.IsDigit(r.rest[2]) || strings.Contains(r.rest[:countLength(r.rest)], ",0") {
			return errNotShared(r.rest[:countLength(r.rest)])
		}
		r.emit(r.rest[:countLength(r.rest)], countLength(r.rest))
	case c == '{' || c == '}' || c == ']':
		r.literal(rune(c), 1)
	case (c == '^' || c == '$') && isRepetition(r.rest[1:]):
		return errNotShared(r.rest[:2])
	default:
		r.inClass = c == '['
		r.emit(r.rest[:1], 1)
	}
	return nil
}

func (r *rewriter) escape() error {
	if len(r.rest) < 2 || r.rest[1] >= 0x80 {
		return errNotShared(`\`)
	}
	r.afterSet = isSetEscape(r.rest)
	switch c := r.rest[1]; {
	case c == 's' || c == 'S':
		set := spaces
		if c == 'S' {
			set = nonSpaces
		}
		if !r.inClass {
			set = "[" + set + "]"
		}
		r.emit(set, 2)
	case strings.IndexByte("dDwWtnrfv", c) >= 0, (c == 'b' || c == 'B') && !r.inClass && !isRepetition(r.rest[2:]):
		r.emit(r.rest[:2], 2)
	case c == 'x' || c == 'u':
		length := len(`\x00`)
		if c == 'u' {
			length = len(`\u0000`)
		}
		code, err := strconv.ParseUint(r.rest[2:min(length, len(r.rest))], 16, 16)
		if err != nil || len(r.rest) < length || 0xd800 <= code && code <= 0xdfff {
			return errNotShared(r.rest[:2])
		}
		r.literal(rune(code), length)
	case ascii.IsLetter(c) || ascii.IsDigit(c):
		return errNotShared(r.rest[:2])
	default:
		r.literal(rune(c), 2)
	}
	return nil
}

func isSetEscape(text string) bool {
	return len(text) > 1 && text[0] == '\\' && strings.IndexByte("dDwWsS", text[1]) >= 0
}

func isRepetition(text string) bool {
	return text != "" && strings.IndexByte("*+?", text[0]) >= 0 || countLength(text) > 0
}

// countLength measures a {2}, {2,} or {2,5} at the start of text, or is 0.
func countLength(text string) int {
	const digits = "0123456789"
	if len(text) < 3 || text[0] != '{' || !ascii.IsDigit(text[1]) {
		return 0
	}
	rest := strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(text[1:], digits), ","), digits)
	if !strings.HasPrefix(rest, "}") {
		return 0
	}
	return len(text) - len(rest) + 1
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

// backtracksBadly finds a repetition of something that can be just another repetition.
func backtracksBadly(re *syntax.Regexp) bool {
	return (isEndless(re) || re.Max > 3) && canBeJustEndless(re.Sub[0]) || slices.ContainsFunc(re.Sub, backtracksBadly)
}

func isEndless(re *syntax.Regexp) bool {
	return re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max < 0
}

func canBeJustEndless(re *syntax.Regexp) bool {
	if re.Op == syntax.OpConcat {
		needed := slices.DeleteFunc(slices.Clone(re.Sub), isOptional)
		if len(needed) > 0 {
			return len(needed) == 1 && canBeJustEndless(needed[0])
		}
	}
	return isEndless(re) || slices.ContainsFunc(re.Sub, canBeJustEndless)
}

func isOptional(re *syntax.Regexp) bool {
	return re.Op == syntax.OpQuest || re.Op == syntax.OpStar || re.Op == syntax.OpRepeat && re.Min == 0 ||
		re.Op == syntax.OpCapture && isOptional(re.Sub[0])
}
