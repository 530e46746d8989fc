package fields

import (
	"net/url"
	"strings"

	"configui/internal/fields/clue"
)

// userInfo locates "user:password@" in a URL as people write them, which net/url would refuse.
type userInfo struct {
	start int // of the user
	colon int // before the password, or -1
	at    int // of the "@", or -1
}

// findUserInfo allows for passwords written with "@", "/", "?" or "#" unescaped. An "@" in the path
// or the query of a URL with a port ends no password.
func findUserInfo(text string) (u userInfo, isURL bool) {
	scheme, rest, found := strings.Cut(text, "://")
	if !found || scheme == "" || strings.ContainsAny(scheme, " \t\n\"'=,/") {
		return u, false
	}
	u = userInfo{start: len(scheme) + len("://"), colon: -1, at: -1}
	// In a list of URLs, only the first is looked at.
	if next := strings.Index(rest, "://"); next >= 0 {
		if end := strings.LastIndexAny(rest[:next], ",; \n="); end >= 0 {
			rest = rest[:end]
		}
	}
	masked := maskReferences(rest)
	authority := masked[:indexOrEnd(masked, "/?#")]
	colon := strings.IndexByte(authority, ':')
	at := strings.LastIndexByte(authority, '@')
	if colon >= 0 && at < 0 && authority[0] != '[' && !arePorts(authority[colon+1:]) {
		if at = strings.IndexByte(masked, '@'); at >= 0 {
			at = strings.LastIndexByte(masked[:at+indexOrEnd(masked[at:], "/?#")], '@')
		}
	}
	if at >= 0 {
		u.at = u.start + at
		if colon >= 0 && colon < at {
			u.colon = u.start + colon
		}
	}
	return u, true
}

// arePorts tells the ":5432" or ":1,other:2" after a host from a password.
func arePorts(s string) bool {
	port, _, _ := strings.Cut(s, ",")
	return port != "" && strings.Trim(port, "0123456789\x00") == ""
}

// maskReferences blanks out each ${NAME:-default}, whose punctuation is not the URL's.
func maskReferences(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	masked, depth := []byte(text), 0
	lastBrace := strings.LastIndexByte(text, '}')
	for i := 0; i <= lastBrace; i++ {
		if strings.HasPrefix(text[i:], "${") {
			depth++
		}
		if depth > 0 {
			masked[i] = 0
			if text[i] == '}' {
				depth--
			}
		}
	}
	return string(masked)
}

func indexOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

// hasPassword reports whether any URL in a text has a password.
func hasPassword(text string) bool {
	if !strings.Contains(text, "@") {
		return false
	}
	_, urls, found := strings.Cut(text, "://")
	if !found {
		// Go's MySQL driver writes user:password@tcp(host)/name.
		login, _, found := strings.Cut(text, "@tcp(")
		return found && strings.Contains(login, ":")
	}
	for afterScheme := range strings.SplitSeq(urls, "://") {
		if u, _ := findUserInfo("x://" + afterScheme); u.colon >= 0 && u.at > u.colon+1 {
			return true
		}
	}
	return false
}

// hasSecretUser tells a URL whose one word before the "@" is a credential: a token, or a Redis password.
func hasSecretUser(text string) bool {
	if !strings.Contains(text, "@") {
		return false
	}
	u, _ := findUserInfo(text)
	if u.at <= u.start || u.colon >= 0 {
		return false
	}
	user := text[u.start:u.at]
	return clue.HasTokenPrefix(user) || clue.LooksRandom(user) || strings.HasPrefix(text, "redis") && user != "default" && !clue.IsComputed(user)
}

// SplitPassword takes the password out of a URL and percent-decodes it. It declines where there is
// none, where the password is a reference, where a later "@" leaves its end in doubt, and where the
// rest would still hold a secret: such a URL can only be shown or hidden whole.
func SplitPassword(address string) (rest, password string, ok bool) {
	u, _ := findUserInfo(address)
	if u.colon <= 0 || u.at == u.colon+1 {
		return address, "", false
	}
	rest, password = address[:u.colon]+address[u.at:], address[u.colon+1:u.at]
	if u.colon == u.start {
		rest = address[:u.start] + address[u.at+1:]
	}
	if clue.IsComputed(password) || strings.Contains(address[u.at+1:], "@") || hasPassword(rest) || isSecretBesidesPassword(address) {
		return address, "", false
	}
	// A "%" that starts no escape is itself.
	if decoded, err := url.PathUnescape(password); err == nil {
		password = decoded
	}
	return rest, password, true
}

// JoinPassword puts a password, percent-encoded, into a URL, in place of any that it has. An empty
// one leaves the URL as it is. It fails on text that is no URL.
func JoinPassword(rest, password string) (string, bool) {
	u, isURL := findUserInfo(rest)
	if !isURL || password == "" {
		return rest, isURL
	}
	escaped := ":" + strings.ReplaceAll(url.QueryEscape(password), "+", "%20")
	switch {
	case u.at < 0:
		return rest[:u.start] + escaped + "@" + rest[u.start:], true
	case u.colon >= 0:
		return rest[:u.colon] + escaped + rest[u.at:], true
	}
	return rest[:u.at] + escaped + rest[u.at:], true
}

// InheritsPassword reports whether an edited URL still has the login that the stored URL's password
// belongs to. Both are given without a password. Text that is no URL yet may still come to be one.
func InheritsPassword(stored, edited string) bool {
	was, _ := findUserInfo(stored)
	now, isURL := findUserInfo(edited)
	if !isURL {
		return edited != ""
	}
	return now.at >= 0 || was.at < 0 && indexOrEnd(edited[now.start:], "/?#") > 0
}
