package secret

import (
	"iter"
	"net/url"
	"strconv"
	"strings"

	"configui/internal/ascii"
)

// address locates the parts of a URL as people write them, which net/url would refuse. The offsets are into the whole text.
type address struct {
	scheme string
	start  int // of the user, or else of the host
	colon  int // before the password, or -1
	at     int // of the "@" before the host, or -1
	lastAt int // of a later "@" that may be the password's real end, or else at
	path   int // where the host ends
	end    int
}

func (a address) password() Span {
	if a.colon <= 0 || a.lastAt == a.colon+1 {
		return Span{}
	}
	return Span{a.colon + 1, a.lastAt}
}

func (a address) host() Span { return Span{max(a.start, a.at+1), a.path} }

func (a address) isWeb() bool { return isOneOf(a.scheme, "http", "https", "ws", "wss") }

func isSchemeByte(c byte) bool {
	return ascii.IsAlphanumeric(c) || c == blank || strings.IndexByte("+.-", c) >= 0
}

// addresses finds each URL in a text, which may be a list of them, a command or JSON.
func addresses(text string) iter.Seq[address] {
	return func(yield func(address) bool) {
		const separator, longestScheme = "://", 64
		if !strings.Contains(text, separator) {
			return
		}
		text := blankReferences(text)
		for from := strings.Index(text, separator); from >= 0; {
			start, end, next := from+len(separator), len(text), -1
			if i := strings.Index(text[start:], separator); i >= 0 {
				next = start + i
				end = start + max(0, startOfRun(text[start:], i, longestScheme, isSchemeByte)-1)
			}
			a := address{scheme: strings.ToLower(text[startOfRun(text, from, longestScheme, isSchemeByte):from]), start: start, end: end}
			if !yield(a.withLogin(text)) {
				return
			}
			from = next
		}
	}
}

// withLogin allows for passwords written with "@", "/", "?" or "#" unescaped.
func (a address) withLogin(text string) address {
	rest := text[a.start:a.end]
	authority := rest[:indexOrEnd(rest, "/?#")]
	at := strings.LastIndexByte(authority, '@')
	if later := strings.IndexByte(rest[len(authority):], '@'); later >= 0 {
		later += len(authority)
		if a.goesOnToLogin(authority[at+1:], rest[len(authority):later], rest[later+1:]) {
			at = strings.LastIndexByte(rest[:later+indexOrEnd(rest[later:], "/?#")], '@')
		}
	}
	a.colon, a.at, a.lastAt = -1, -1, -1
	a.path = a.start + at + 1 + indexOrEnd(rest[at+1:], "/?# \"\n")
	if at < 0 {
		return a
	}
	a.at, a.lastAt = a.start+at, a.start+at
	if colon := strings.IndexByte(rest[:at], ':'); colon >= 0 {
		a.colon = a.start + colon
		if last := strings.LastIndexByte(rest, '@'); !endsInQueryValue(rest[at:last]) {
			a.lastAt = a.start + last
		}
	}
	return a
}

// goesOnToLogin tells "user:2024" and "#rest" before an "@" from "host:8443" and "/path".
func (a address) goesOnToLogin(host, tail, afterAt string) bool {
	name, port, hasColon := strings.Cut(host, ":")
	switch {
	case !hasColon || strings.HasPrefix(host, "["):
		return false
	case !isPort(port):
		return true
	case endsInQueryValue(tail) || strings.Contains(tail, " "):
		// What follows the "@" of an e-mail address has no port or path.
		return !a.isWeb() && strings.ContainsAny(afterAt[:indexOrEnd(afterAt, "& ")], ":/")
	case !a.isWeb() || tail[0] == '#':
		return true
	}
	if strings.HasSuffix(tail, "/") || name == "localhost" || isVersion(afterAt[:indexOrEnd(afterAt, "/")]) {
		return false
	}
	return !strings.ContainsAny(name, ".\x00") || strings.Count(tail, "/") == 1 && tail[0] == '/'
}

// isVersion tells the "1.2.3" of "package@1.2.3" from an IP address.
func isVersion(text string) bool {
	return strings.Trim(text, "0123456789.") == "" && strings.Count(text, ".") < 3
}

// isPort allows for the further hosts of "one:1,two:2", and for a reference.
func isPort(text string) bool {
	port := text[:indexOrEnd(text, ", \"")]
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil || port != "" && strings.Trim(port, "\x00") == ""
}

// endsInQueryValue recognises the "?from=me" of "?from=me@example.org".
func endsInQueryValue(text string) bool {
	_, query, found := strings.Cut(text, "?")
	name, _, assigned := strings.Cut(query[strings.LastIndexByte(query, '&')+1:], "=")
	return found && assigned && len(name) > 1 && ascii.Span(name, isNameByte) == len(name)
}

// blank stands for each byte of a reference. No file holds a NUL.
const blank = 0

// blankReferences blanks out each ${NAME:-default}, whose punctuation is not the URL's.
func blankReferences(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	blanked, depth := []byte(text), 0
	for i := range strings.LastIndexByte(text, '}') + 1 {
		if strings.HasPrefix(text[i:], "${") {
			depth++
		}
		if depth > 0 {
			blanked[i] = blank
			if text[i] == '}' {
				depth--
			}
		}
	}
	return string(blanked)
}

// leadingAddress finds the URL that a text starts with.
func leadingAddress(text string) (address, bool) {
	scheme, _, found := strings.Cut(text, "://")
	if found && scheme != "" && !strings.ContainsAny(scheme, " \t\n\"'=,/") {
		for a := range addresses(text) {
			return a, true
		}
	}
	return address{}, false
}

// PasswordSpans finds the password of each URL in a text, and of each login that has no scheme.
func PasswordSpans(text string) []Span {
	if !strings.Contains(text, "@") {
		return nil
	}
	var spans []Span
	for a := range addresses(text) {
		if password := a.password(); password != (Span{}) {
			spans = append(spans, password)
		}
	}
	return merge(append(spans, inBareLogins("", text)...))
}

// PasswordSpan finds the first password in a text. It may be a reference.
func PasswordSpan(text string) Span {
	if spans := PasswordSpans(text); len(spans) > 0 {
		return spans[0]
	}
	return Span{}
}

// PathSpan finds what follows the host in the first URL of a text.
func PathSpan(text string) Span {
	for a := range addresses(text) {
		return Span{a.path, a.end}
	}
	return Span{}
}

// HasPassword reports whether any URL or login in a text has a password.
func HasPassword(text string) bool { return PasswordSpan(text) != Span{} }

// Password gives the first password in a text, percent-decoded if it is a URL's, or "".
func Password(text string) string {
	span := PasswordSpan(text)
	password := text[span.From:span.To]
	// A "%" that starts no escape is itself.
	if decoded, err := url.PathUnescape(password); err == nil && strings.Contains(text, "://") {
		return decoded
	}
	return password
}

// SplitPassword takes the password out of a URL and percent-decodes it. It declines where there is
// none, where the password is a reference, where a later "@" leaves its end in doubt, and where the
// rest would still hold a secret: such a URL can only be edited whole.
func SplitPassword(text string) (rest, password string, ok bool) {
	a, isURL := leadingAddress(text)
	if !isURL || a.password() == (Span{}) || a.lastAt != a.at {
		return text, "", false
	}
	if isReference(text[a.colon+1:a.at]) || len(Find("", text)) != 1 || Find("", text)[0] != a.password() {
		return text, "", false
	}
	if a.colon == a.start {
		return text[:a.start] + text[a.at+1:], Password(text), true
	}
	return text[:a.colon] + text[a.at:], Password(text), true
}

func isReference(text string) bool {
	_, after, _ := strings.Cut(text, "$")
	return after != "" && (after[0] == '{' || after[0] == '(' || ascii.IsUpper(after[0]))
}

// JoinPassword puts a password, percent-encoded, into a URL, in place of any that it has. An empty
// one leaves the URL as it is. A login with no scheme takes it as it stands. It fails on any other text.
func JoinPassword(text, password string) (string, bool) {
	a, isURL := leadingAddress(text)
	if !isURL {
		span := PasswordSpan(text)
		if span == (Span{}) || strings.Contains(text, "://") {
			return text, false
		}
		return text[:span.From] + password + text[span.To:], true
	}
	escaped := ":" + escape(password)
	switch {
	case password == "":
		return text, true
	case a.at < 0:
		return text[:a.start] + escaped + "@" + text[a.start:], true
	case a.colon >= 0:
		return text[:a.colon] + escaped + text[a.lastAt:], true
	}
	return text[:a.at] + escaped + text[a.at:], true
}

func escape(password string) string { return strings.ReplaceAll(url.QueryEscape(password), "+", "%20") }

// SafeInURL reports whether every client reads a password back that is pasted into a URL as it stands.
func SafeInURL(password string) bool {
	return ascii.Span(password, func(c byte) bool { return ascii.IsAlphanumeric(c) || strings.IndexByte("-._~!$&'()*+,;=", c) >= 0 }) == len(password)
}

// EncodePassword percent-encodes a URL's password that has a character at which clients would cut it.
func EncodePassword(text string) (fixed string, changed bool) {
	a, isURL := leadingAddress(text)
	written := text[a.password().From:a.password().To]
	if !isURL || strings.Contains(written, "${") {
		return text, false
	}
	if _, err := url.PathUnescape(written); err == nil && !strings.ContainsAny(written, "#/?@[] ") {
		return text, false
	}
	return JoinPassword(text, Password(text))
}

// InheritsPassword reports whether an edited URL still has the login that the stored URL's password
// belongs to. Both are given without a password. Text that is no URL yet may still come to be one.
func InheritsPassword(stored, edited string) bool {
	was, wasURL := leadingAddress(stored)
	now, isURL := leadingAddress(edited)
	if !isURL {
		return edited != ""
	}
	hadNoUser := wasURL && was.at < 0
	return now.at >= 0 || hadNoUser && now.path > now.start
}
