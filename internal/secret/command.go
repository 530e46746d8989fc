package secret

import (
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// inCommands finds the secrets of a command line, written out or as a JSON array: "--requirepass X", "-u user:X",
// "Bearer X". Those of "--password=X" have a label.
func inCommands(value string, depth int) []Span {
	const deepest = 3 // of commands in quotes
	if !strings.ContainsAny(value, " ,") || depth > deepest {
		return nil
	}
	var spans []Span
	program, previous := "", ""
	for at := 0; at < len(value); {
		argument, next := argumentAt(value, at)
		word := value[argument.From:argument.To]
		switch {
		case word == "":
		case takesSecret(program, previous) && !strings.HasPrefix(word, "--") && isContent(strings.TrimLeft(previous, "-"), word),
			isOneOf(previous, "Basic", "Token") && len(word) >= shortestToken && strings.ContainsAny(word, "0123456789="):
			spans = append(spans, argument)
		case isOneOf(previous, "-u", "--user", "-U", "--proxy-user") && strings.Trim(word, "0123456789:") != "":
			if colon := strings.IndexByte(word, ':'); colon >= 0 {
				spans = append(spans, Span{argument.From + colon + 1, argument.To})
			}
		case strings.HasPrefix(word, "-p") && hasAnyPrefix(program, "mysql", "mariadb"):
			spans = append(spans, Span{argument.From + len("-p"), argument.To})
		case strings.HasPrefix(word, ">") && patterns.ContainsAny(program, "redis", "valkey"): // a password in an access rule
			spans = append(spans, Span{argument.From + 1, argument.To})
		case strings.Contains(word, " "): // a command in quotes
			for _, inner := range inCommands(word, depth+1) {
				spans = append(spans, Span{argument.From + inner.From, argument.From + inner.To})
			}
		case hasAnyPrefix(word[strings.LastIndexByte(word, '/')+1:], "mysql", "mariadb", "mongo", "redis", "valkey", "sshpass", "sqlcmd", "ldap"):
			program = word[strings.LastIndexByte(word, '/')+1:]
		}
		previous, at = word, next
	}
	return spans
}

// takesSecret reports whether the argument after a word is a secret.
func takesSecret(program, word string) bool {
	switch word {
	case "Bearer", "bearer", "requirepass", "masterauth", "PASSWORD":
		return true
	case "-a":
		return hasAnyPrefix(program, "redis", "valkey")
	case "-p":
		return hasAnyPrefix(program, "mongo", "sshpass")
	case "-P":
		return program == "sqlcmd"
	case "-w":
		return strings.HasPrefix(program, "ldap")
	}
	isFlag := len(word) > 2 && len(word) < longestLabel && hasAnyPrefix(word, "-", "X-")
	return isFlag && isName(word) && !hasAnyPrefix(word, "--no-", "--skip-", "--ask-") && isLabel(word)
}

// argumentAt finds the next argument, without its quotes, and the offset after it.
func argumentAt(value string, at int) (argument Span, next int) {
	at += ascii.Span(value[at:], func(c byte) bool { return strings.IndexByte(" \t\n,[", c) >= 0 })
	if at == len(value) {
		return Span{at, at}, at
	}
	if value[at] == '"' || value[at] == '\'' {
		end := at + 1 + closingQuote(value[at+1:], value[at:at+1])
		return Span{at + 1, end}, end + 1
	}
	end := at + indexOrEnd(value[at:], " \t\n")
	return Span{at, end}, end
}
