package secret

import (
	"slices"
	"strings"
	"sync"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// inCommands finds the secrets of a command line, written out or as a JSON array: "--requirepass X", "-u user:X",
// "Bearer X". Those of "--password=X" have a label.
func inCommands(key, value string, depth int) []Span {
	const deepest = 3 // of commands in quotes
	if !strings.ContainsAny(value, " \t,") || depth > deepest {
		return nil
	}
	var spans []Span
	program, previous := "", ""
	const reach = 256
	context := sync.OnceValue(func() []string { return words(key + " " + value[:min(len(value), reach)]) })
	for at := 0; at < len(value); {
		argument, next := argumentAt(value, at)
		word := value[argument.From:argument.To]
		switch {
		case word == "":
		case takesSecret(program, previous) && !strings.HasPrefix(word, "--") && isContent(strings.TrimLeft(previous, "-"), word),
			isOneOf(previous, "Basic", "Token") && len(word) >= shortestToken && strings.ContainsAny(word, "0123456789="):
			spans = append(spans, argument)
		case announcesPassword(previous, context) && mayBePassword(word):
			spans = append(spans, argument)
		case isOneOf(previous, "-u", "--user", "-U", "--proxy-user") && strings.Trim(word, "0123456789:") != "":
			if colon := strings.IndexByte(word, ':'); colon >= 0 {
				spans = append(spans, Span{argument.From + colon + 1, argument.To})
			}
		case strings.HasPrefix(word, "-p") && patterns.HasAnyPrefix(program, "mysql", "mariadb"):
			spans = append(spans, Span{argument.From + len("-p"), argument.To})
		case strings.HasPrefix(word, ">") && patterns.ContainsAny(program, "redis", "valkey"): // a password in an access rule
			spans = append(spans, Span{argument.From + 1, argument.To})
		case strings.Contains(word, " "): // a command in quotes
			for _, inner := range inCommands(key, word, depth+1) {
				spans = append(spans, Span{argument.From + inner.From, argument.From + inner.To})
			}
		case patterns.HasAnyPrefix(word[strings.LastIndexByte(word, '/')+1:], "mysql", "mariadb", "mongo", "redis", "valkey", "sshpass", "sqlcmd", "ldap"):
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
		return patterns.HasAnyPrefix(program, "redis", "valkey")
	case "-p":
		return patterns.HasAnyPrefix(program, "mongo", "sshpass")
	case "-P":
		return program == "sqlcmd"
	case "-w":
		return strings.HasPrefix(program, "ldap")
	}
	isFlag := len(word) > 2 && len(word) < longestLabel && patterns.HasAnyPrefix(word, "-", "X-")
	return isFlag && isName(word) && !patterns.HasAnyPrefix(word, "--no-", "--skip-", "--ask-") && isLabel(word)
}

// mayBePassword leaves out the other things that follow -P or -p: a port, a path or the next option.
func mayBePassword(word string) bool {
	isPorts := isPort(word[:indexOrEnd(word, ":.-/")])
	return !isPorts && !patterns.HasAnyPrefix(word, "-", "/", "./", "~/", "=", "${") && isContent("", word)
}

// announcesPassword reports whether a word that has other uses too stands before a password here.
// The context is the words of the key and of the value's start.
func announcesPassword(word string, context func() []string) bool {
	has := func(choices ...string) bool {
		return slices.ContainsFunc(context(), func(word string) bool { return isOneOf(word, choices...) })
	}
	switch word {
	case "-P":
		return !has("MVN", "MVNW", "MAVEN", "GRADLE", "GRADLEW", "GREP", "RSYNC", "WGET", "CP", "DOCKER", "PODMAN", "PSQL", "CELERY", "CMAKE", "PYTHON", "XARGS")
	case "-p":
		return has("U", "USER", "USERNAME") && !has("MKDIR", "CP", "DOCKER", "PODMAN", "COMPOSE", "JOURNALCTL", "PYTHON")
	case "password": // as in a .netrc file
		return has("MACHINE") && has("LOGIN")
	}
	return isPasswordDirective(word)
}

// isPasswordDirective recognises a name in a configuration file that a space parts from its value, such as bindpw or auth_pass.
// It is no word of a sentence, no program such as htpasswd, and no item of a list such as reset_password.
func isPasswordDirective(word string) bool {
	if len(word) <= len("pwd") || len(word) > longestLabel || !isName(word) || !patterns.ContainsAny(strings.ToLower(word), "pw", "pass") {
		return false
	}
	parts := words(word)
	switch last := len(parts) - 1; {
	case last == 0:
		return hasAnySuffix(parts[0], "PW", "PWD")
	case parts[last] == "PASS":
		return isOneOf(parts[last-1], "AUTH", "BIND")
	default:
		isAction := isOneOf(parts[0], "RESET", "CHANGE", "FORGOT", "UPDATE", "SET", "NO", "SKIP", "ASK", "ONE")
		return !isAction && isOneOf(parts[last], "PW", "PWD", "PASSWD", "PASSWORD")
	}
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
