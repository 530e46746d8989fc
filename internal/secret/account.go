package secret

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// inAccounts finds the passwords of "bob:word", alone or in a list. A host and its port, an image and its tag, a user and
// a group, and a scope have the same form, so the key, the name or the word has to show that it is a login.
func inAccounts(key, value string) []Span {
	if !strings.Contains(value, ":") || strings.Contains(value, "://") {
		return nil
	}
	name := words(key)
	if slices.ContainsFunc(name, namesOtherPair) {
		return nil
	}
	namesAccount := len(name) > 0 && isOneOf(name[len(name)-1], "USER", "USERS", "LOGIN", "LOGINS", "ACCOUNT", "ACCOUNTS", "ADMIN", "ADMINS")
	var spans []Span
	for from := 0; from < len(value); {
		item := value[from : from+indexOrEnd(value[from:], ",; \n")]
		user, word, _ := strings.Cut(item, ":")
		isLogin := namesAccount || isOneOf(user, "admin", "administrator") || looksLikePassword(word)
		if isLogin && isName(strings.Replace(user, "@", "", 1)) && user[0] != '@' && !isPartOfName(user, word) {
			spans = append(spans, Span{from + len(user) + 1, from + len(item)})
		}
		from += len(item) + 1
	}
	return spans
}

// namesOtherPair tells the words of a key whose value has a colon for another reason.
func namesOtherPair(word string) bool {
	return isOneOf(strings.TrimSuffix(word, "S"), "IMAGE", "TAG", "MODEL", "SCOPE", "ROLE", "PERMISSION", "GROUP", "OWNER", "CHOWN", "RUN", "DOCKER",
		"CONTAINER", "PREFIX", "CHANNEL", "QUEUE", "TOPIC", "ROUTE", "FORMAT", "PATTERN", "REGEX", "CIPHER", "MODULE")
}

// isPartOfName tells a port, a group, a tag, a reference and the rest of a longer name from a password.
func isPartOfName(user, word string) bool {
	isGroup := word == user && user != "admin" || isOneOf(word, "nogroup", "users", "staff", "wheel", "root", "www-data")
	isNumbered := isPort(word[:indexOrEnd(word, ":/")])
	return word == "" || word == "latest" || isGroup || isNumbered || patterns.HasAnyPrefix(word, ":", "/", "\\", "${") || isOneOf(user, "mailto", "arn", "urn")
}

// looksLikePassword reports a word that no tag or identifier would be, such as Hunter22 or hunter!.
func looksLikePassword(word string) bool {
	const shortest = 6
	has := func(test func(byte) bool) bool { return slices.ContainsFunc([]byte(word), test) }
	if len(word) < shortest || len(word) > longestLabel || !has(ascii.IsLower) || strings.ContainsAny(word, ":/=-_.(\"'") {
		return false
	}
	return has(ascii.IsUpper) && has(ascii.IsDigit) || strings.ContainsAny(word[1:], "!#")
}
