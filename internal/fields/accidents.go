package fields

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"configui/internal/message"
	"configui/internal/patterns"
	"configui/internal/secret"
)

// slip is a sign that a value is not what its author meant.
type slip struct {
	why       message.Text // never holds the value
	corrected string       // "" if only the author can tell
}

// findSlip looks for the accidents of typing and pasting, which any value can have. It gives nil if there is none.
func findSlip(value string) *slip {
	for _, find := range [...]func(string) *slip{straySpace, slipInURL, unusualCharacter} {
		if found := find(value); found != nil {
			return found
		}
	}
	return nil
}

func matches(pattern, value string) bool { return patterns.Compiled(pattern).MatchString(value) }

func straySpace(value string) *slip {
	// A prefix or a separator, such as "[Shop] " or " - ", has its spaces on purpose.
	if trimmed := strings.Trim(value, " \t"); trimmed != value && matches(`^[ \t]+\w|[\w=/][ \t]+$`, value) {
		return &slip{message.New("This begins or ends with a space, as pasted text often does. Remove it."), trimmed}
	}
	return nil
}

func slipInURL(value string) *slip {
	if !strings.Contains(value, "://") {
		return nil
	}
	if strings.Contains(value, "%") && strings.Contains(value, "@") {
		password := secret.Password(value)
		if trimmed := strings.Trim(password, " \t\r\n"); trimmed != password {
			corrected, _ := secret.JoinPassword(value, trimmed)
			return &slip{message.New("The password begins or ends with a space or a line break, as pasted text often does. Remove it."), corrected}
		}
		if matches(`://[^:/@]*:%24%7B\w+%7D@`, value) {
			return &slip{why: message.New("The password is taken as text, not as a reference. Type the reference into the URL itself.")}
		}
	}
	if encoded, changed := secret.EncodePassword(value); changed {
		return &slip{message.New("The URL's password has a character that would cut it short. Percent-encode it: # as %23, / as %2F, ? as %3F, @ as %40 and % as %25."), encoded}
	}
	beforePath := value[:secret.PathSpan(value).From]
	port := beforePath[strings.LastIndexByte(beforePath, ':')+1:]
	if _, err := strconv.ParseUint(port, 10, 16); errors.Is(err, strconv.ErrRange) {
		return &slip{why: message.New("The URL's port is too high. A port is a whole number up to 65535.")}
	}
	return nil
}

// invisibles come along when text is copied from a web page, a chat or a PDF.
const invisibles = "\u00a0\u00ad\u180e\u200b\u200c\u200d\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u202f" +
	"\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\u3164\ufeff"

func unusualCharacter(value string) *slip {
	if !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil
	}
	if strings.Contains(value, secret.Mask) {
		return &slip{why: message.New("This holds the dots that stand for a hidden secret. Enter the secret itself.")}
	}
	// Text of several lines, such as a PEM key, often ends with a line break on purpose.
	if strings.ContainsAny(value, "\r\n") && matches(`^[\r\n]|^[^\r\n]*[\r\n]+$`, value) {
		return &slip{message.New("This begins or ends with a line break, as pasted text often does. Remove it."), strings.Trim(value, "\r\n")}
	}
	for _, r := range invisibles {
		// Joiners belong inside emoji and Persian or Indic words, but not beside ASCII or at an end.
		isJoiner := r == '\u200c' || r == '\u200d'
		if strings.ContainsRune(value, r) && (!isJoiner || matches(`(?:^|[ -~])`+string(r)+`|`+string(r)+`(?:$|[ -~])`, value)) {
			return &slip{why: message.New("This holds the invisible character {0}, as pasted text can. Type it again.", fmt.Sprintf("%U", r))}
		}
	}
	if inner, quoted := insideCurlyQuotes(value); quoted {
		return &slip{message.New("This stands in curly quotes, which the app would take as part of the value. Remove them."), inner}
	}
	return nil
}

// insideCurlyQuotes allows for editors that curl only one of the two. Text with further quotes inside is prose.
func insideCurlyQuotes(value string) (inner string, quoted bool) {
	const curly, straight = "“”„‘’‚", `"'`
	first, opening := utf8.DecodeRuneInString(value)
	last, closing := utf8.DecodeLastRuneInString(value[opening:])
	if !strings.ContainsRune(curly+straight, first) || !strings.ContainsRune(curly+straight, last) {
		return "", false
	}
	inner = value[opening : len(value)-closing]
	return inner, strings.ContainsAny(string(first)+string(last), curly) && !strings.ContainsAny(inner, "“”„‘")
}

// nearMiss finds the listed value that another is likely a slip for. Values that differ in a number
// or a final "s" are other values, as us-east-2 and smtps are.
func (f *Field) nearMiss(value string) string {
	known := f.Options
	if len(known) == 0 {
		for _, c := range f.Checks {
			known = append(known, c.Choices...)
		}
	}
	if f.Secret || f.Type == List || slices.ContainsFunc(known, func(option string) bool { return strings.EqualFold(option, value) }) {
		return ""
	}
	nearest := NearestWord(value, known)
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	if strings.ContainsFunc(value+nearest, isDigit) || strings.TrimSuffix(value, "s") == strings.TrimSuffix(nearest, "s") {
		return ""
	}
	return nearest
}
