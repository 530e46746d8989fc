package outline

import (
	"slices"
	"strings"
	"unicode"

	"configui/internal/ascii"
	"configui/internal/fields/clue"
)

// titleJoint stands between the titles of a second and a third level, which share one heading.
const titleJoint = " › "

// ShownTitle gives the title of a Heading as a page shows it.
func ShownTitle(title string) string {
	parts := strings.Split(title, titleJoint)
	for i, part := range parts {
		parts[i] = SentenceCase(part)
	}
	return strings.Join(parts, titleJoint)
}

// SentenceCase writes a title as the start of a sentence would be, keeping names and abbreviations.
func SentenceCase(title string) string {
	words := strings.Fields(title)
	isIdentifier := strings.ContainsAny(title, "/_.") || !hasUpper(title) && strings.ContainsAny(title, "-0123456789")
	if len(words) == 1 && isIdentifier {
		return title // a package, a key or a file
	}
	shouted := countFunc(title, unicode.IsLower)*4 < countFunc(title, unicode.IsUpper)
	opens := true
	for i, word := range words {
		words[i] = recased(word, opens, shouted)
		// A number such as "2.1" does not open the sentence.
		isNumber := strings.HasSuffix(word, ".") && len(word) <= len("A10.") || strings.Trim(word, "0123456789.") == ""
		opens = opens && isNumber
	}
	return strings.Join(words, " ")
}

func countFunc(s string, test func(rune) bool) (n int) {
	for _, r := range s {
		if test(r) {
			n++
		}
	}
	return n
}

// recased deals with each run of letters and digits in a word such as "(FILE-BASED)".
func recased(word string, opens, shouted bool) string {
	if strings.ContainsAny(word, "_=") || strings.Contains(strings.Trim(word, "."), ".") {
		return word
	}
	var out strings.Builder
	inRun := func(c byte) bool { return ascii.IsAlphanumeric(c) || c == '\'' }
	for word != "" {
		gap := ascii.Span(word, func(c byte) bool { return !inRun(c) })
		end := gap + ascii.Span(word[gap:], inRun)
		out.WriteString(word[:gap])
		if end > gap {
			out.WriteString(recasedRun(word[gap:end], opens && isASCII(word[:gap]), shouted))
		}
		word, opens = word[end:], false
	}
	return out.String()
}

func recasedRun(run string, opens, shouted bool) string {
	lower, upper := strings.ToLower(run), strings.ToUpper(run)
	capitalised := upper[:1] + lower[1:]
	ordinary := isOrdinary(lower)
	if name := clue.UsualName(upper); name != "" && !isListed(lower) {
		return name
	}
	const longestAbbreviation = 4
	abbreviation := len(run) <= longestAbbreviation || !strings.ContainsAny(lower, "aeiouy") || strings.ContainsAny(lower, "0123456789")
	switch {
	case !ordinary && (!shouted || abbreviation) && run != lower:
		return run // it may be a name
	case opens:
		return capitalised
	case run == "A" && !shouted:
		return run // as in "Option A"
	}
	return lower
}

// The words of headings that are no names, beside those that their endings give away. In order, for a binary search.
var ordinaryWords = [...]string{
	"a", "access", "account", "admin", "agent", "alert", "all", "an", "and", "any", "app", "archive", "are", "as", "asset", "at",
	"auth", "backend", "background", "backup", "base", "basic", "be", "beta", "bot", "broker", "browser", "build", "by", "cache",
	"channel", "chat", "check", "choose", "client", "cloud", "cluster", "code", "config", "connector", "contact", "container",
	"content", "context", "control", "cookie", "core", "cron", "custom", "daemon", "dashboard", "data", "database", "debug",
	"default", "desktop", "detail", "dev", "developer", "directory", "disable", "disk", "display", "do", "document", "domain",
	"download", "driver", "edge", "edit", "email", "embed", "enable", "endpoint", "engine", "env", "error", "event", "expiry",
	"export", "extra", "fail", "feature", "fetch", "file", "filter", "flag", "folder", "for", "format", "from", "frontend",
	"full", "gateway", "general", "global", "group", "guard", "health", "here", "hook", "host", "how", "if", "image", "import",
	"in", "index", "input", "instance", "interface", "is", "job", "key", "knowledge", "language", "layer", "level", "limit",
	"link", "list", "live", "local", "lock", "log", "logger", "login", "long", "mail", "mailer", "main", "manager", "map",
	"media", "memory", "message", "metric", "migration", "mobile", "mode", "model", "module", "monitor", "more", "mount", "must",
	"my", "name", "need", "network", "new", "not", "note", "of", "on", "only", "or", "other", "output", "page", "parameter",
	"party", "password", "path", "payment", "phone", "planner", "plugin", "policy", "pool", "port", "preview", "privacy",
	"private", "profile", "project", "provider", "proxy", "public", "push", "queue", "rate", "redirect", "region", "registry",
	"relay", "remote", "report", "request", "resource", "retry", "role", "room", "router", "rule", "run", "runtime", "safe",
	"sandbox", "schedule", "scheduler", "scheme", "search", "secret", "sender", "server", "service", "session", "set", "setup",
	"sign", "signup", "site", "size", "skill", "social", "socket", "source", "stack", "start", "startup", "state", "static",
	"store", "support", "sync", "system", "task", "team", "template", "term", "test", "text", "that", "the", "theme", "third",
	"this", "time", "timeout", "timezone", "to", "token", "tool", "type", "up", "upload", "use", "user", "value", "var",
	"variable", "vector", "version", "very", "video", "view", "voice", "volume", "web", "webhook", "what", "when", "widget",
	"will", "window", "with", "work", "worker", "workflow", "workspace", "you", "your",
}

func isListed(lower string) bool {
	_, found := slices.BinarySearch(ordinaryWords[:], strings.TrimSuffix(lower, "s"))
	if !found {
		_, found = slices.BinarySearch(ordinaryWords[:], lower)
	}
	return found
}

func isOrdinary(lower string) bool {
	if isListed(lower) {
		return true
	}
	const shortest = 6
	stem := strings.TrimSuffix(lower, "s")
	return len(stem) >= shortest && slices.ContainsFunc([]string{"ing", "tion", "sion", "ment", "ity", "ie", "ed", "al", "ance", "ence", "age", "ic"},
		func(ending string) bool { return strings.HasSuffix(stem, ending) })
}
