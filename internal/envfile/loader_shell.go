package envfile

import (
	"strings"

	"configui/internal/ascii"
)

// shell is `set -a; . ./.env` in Bash. What is written for it holds in any POSIX shell.
var shell = Loader{
	Name: "shell", Title: "Bash", read: readShell, badHead: fails,
	keepsCR: true, expands: true,
	ownKeys: []string{
		"UID", "EUID", "PPID", "BASHOPTS", "SHELLOPTS", "BASH_VERSINFO", // read-only
		"GROUPS", "RANDOM", "SRANDOM", "LINENO", "BASHPID", // worked out again at each use
	},
	quotings: []quoting{
		{"", bareLimit + `|[\t-\r "'\\$\x60;&|<>(){}~]`, nil},
		{"'", "", []rule{{spliceApostrophe, `'`, ""}}},
		// Bash marks text with these two bytes inside, and can lose one after a backslash.
		{`"`, `\\[\x01\x7F]`, []rule{
			{escapeBackslash, `\\`, ""}, {escapeQuote, `"`, ""}, {escapeDollar, `\$[\w({\[$?!#*@\-]`, ""},
			{escapeBacktick, `\x60`, ""},
		}},
	},
}

func readShell(s string) reading {
	var b builder
	for start := true; s != "" && !ascii.IsBlank(s[0]); start = false {
		var r reading
		switch s[0] {
		case '\'':
			text, after, closed := strings.Cut(s[1:], "'")
			if r.value, s = literal(text), after; !closed {
				r.fault = fails
			}
		case '"':
			closing := unescapedIndex(s[1:], '"') + 1
			if closing == 0 {
				return reading{fault: fails}
			}
			r, s = expandShell(s[1:closing]), s[closing+1:]
		case '\\':
			if len(s) == 1 {
				return reading{fault: spills}
			}
			r.value, s = literal(strings.TrimPrefix(s[1:2], "\n")), s[2:]
		default:
			r, s = readShellBare(s, start)
		}
		if r.fault != 0 {
			return r
		}
		b.add(r.value...)
	}
	if tail := skipBlanks(s); tail != "" && strings.IndexByte(";<>", tail[0]) >= 0 || startsAssignment(tail) {
		return reading{fault: computes}
	}
	if !onlyComment(s) {
		return reading{fault: fails} // the next word is run as a command, and the key is not set
	}
	return reading{value: b.done()}
}

func startsAssignment(s string) bool {
	name := s[:ascii.Span(s, isWord)]
	return isIdentifier(name) && strings.HasPrefix(s[len(name):], "=")
}

func readShellBare(s string, start bool) (r reading, rest string) {
	end, depth := 0, 0
	for ; end < len(s); end++ {
		c, afterDollar := s[end], end > 0 && s[end-1] == '$'
		switch {
		case c == '`', afterDollar && strings.IndexByte(`('"`, c) >= 0:
			return reading{fault: computes}, ""
		case c == '{' && afterDollar:
			depth++
		case c == '}' && depth > 0:
			depth--
		case depth > 0 && (c == '\'' || c == '"' || c == '\\'):
			return reading{fault: computes}, ""
		case depth > 0:
		case c == ';' || c == '<' || c == '>':
			return reading{fault: computes}, ""
		case strings.IndexByte("&|()\n", c) >= 0:
			return reading{fault: fails}, ""
		case c == '~' && (end == 0 && start || strings.HasSuffix(s[:end], ":")):
			return reading{fault: expandsHome}, ""
		case ascii.IsBlank(c) || c == '\'' || c == '"' || c == '\\':
			return expandShell(s[:end]), s[end:]
		}
	}
	return expandShell(s), ""
}

// expandShell reads text as the inside of double quotes.
func expandShell(s string) reading {
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '`', s[i] == '$' && i+1 < len(s) && strings.IndexByte("0123456789([$?!#*@-_", s[i+1]) >= 0:
			return reading{fault: computes}
		}
	}
	return dollars{bare: isIdentifier, operators: allOperators, strict: true}.scanned(unescapeShell(s, inertDollar), computes)
}

// unescapeShell undoes the escapes inside double quotes, and writes an escaped dollar sign as given.
func unescapeShell(s, dollar string) string {
	// An escaped line break vanishes. It first becomes a byte that valid text cannot hold.
	return strings.ReplaceAll(unescape(s, "\"\\$`\n", "\"\\"+dollar+"`\xFF"), "\xFF", "")
}
