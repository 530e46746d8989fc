package fields

import (
	"fmt"
	"strings"

	"configui/internal/message"
	"configui/internal/secret"
)

// invisibles come along when text is copied from a web page, a chat or a PDF.
const invisibles = "\u00a0\u00ad\u180e\u200b\u200c\u200d\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u202f" +
	"\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\u3164\ufeff"

// accidentChecks look for signs that something was pasted by mistake. Only those that could fail for
// the value are given, so that most values need no pattern compiled.
func accidentChecks(value string) []Check {
	var checks []Check
	avoid := func(pattern string, why message.Text) {
		checks = append(checks, Check{Kind: Avoids, Pattern: pattern, Message: why})
	}
	if strings.Trim(value, " \t") != value {
		// A prefix or a separator, such as "[Shop] " or " - ", has its spaces on purpose.
		avoid(`^[ \t]+\w|[\w=/][ \t]+$`, message.New("This begins or ends with a space, as pasted text often does. Remove it."))
	}
	if strings.Contains(value, "%") && strings.Contains(value, "@") {
		const login, blank = `://[^:/@]*:`, `%(?:20|0[9AaDd])`
		avoid(login+`(?:`+blank+`[^/@]*|[^/@]*`+blank+`)@`, message.New("The password begins or ends with a space or a line break, as pasted text often does. Remove it."))
		avoid(login+`%24%7B\w+%7D@`, message.New("The password is taken as text, not as a reference. Type the reference into the URL itself."))
	}
	if !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		return checks
	}
	if strings.Contains(value, "•") {
		avoid(secret.Mask, message.New("This holds the dots that stand for a hidden secret. Enter the secret itself."))
	}
	if strings.ContainsAny(value, "\r\n") {
		// Text of several lines, such as a PEM key, often ends with a line break on purpose.
		avoid(`^[\r\n]|^[^\r\n]*[\r\n]+$`, message.New("This begins or ends with a line break, as pasted text often does. Remove it."))
	}
	for _, r := range invisibles {
		if !strings.ContainsRune(value, r) {
			continue
		}
		pattern := string(r)
		if r == '\u200c' || r == '\u200d' {
			// Joiners belong inside emoji and Persian or Indic words, but not beside ASCII or at an end.
			pattern = `(?:^|[ -~])` + pattern + `|` + pattern + `(?:$|[ -~])`
		}
		avoid(pattern, message.New("This holds the invisible character {0}, as pasted text can. Type it again.", fmt.Sprintf("%U", r)))
	}
	return checks
}
