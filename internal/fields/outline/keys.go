package outline

import (
	"strings"

	"configui/internal/ascii"
	"configui/internal/envfile"
	"configui/internal/patterns"
)

// doubt says how little a line looks like the place where its key is set.
type doubt uint8

const (
	active     doubt = iota
	switchable       // commented out and nothing more
	remarked         // prose follows the value with no "#"
	exemplary        // indented, or announced as an example
	prose            // only happens to hold a "="
)

// findKeys picks for each key the least doubtful line that assigns it. Other plain assignments
// become repeats, and the rest stay text.
func findKeys(lines []line) []Key {
	type claim struct {
		doubt doubt
		at    int
		key   *Key
	}
	doubts, lowerCase := make([]doubt, len(lines)), usesLowerCaseKeys(lines)
	claims := make(map[string]claim, len(lines)/3)
	for at := range lines {
		doubts[at] = doubtOf(lines, at, lowerCase)
		name := lines[at].entry.Key
		if doubts[at] == prose {
			continue
		}
		if best, claimed := claims[name]; !claimed || doubts[at] < best.doubt {
			claims[name] = claim{doubt: doubts[at], at: at}
		}
	}

	keys := make([]Key, 0, len(claims))
	for at := range lines {
		if name := lines[at].entry.Key; doubts[at] != prose && claims[name].at == at {
			keys = append(keys, Key{Name: name, Disabled: doubts[at] != active})
			lines[at].kind = setting
			claims[name] = claim{doubts[at], at, &keys[len(keys)-1]}
		}
	}
	for at := range lines {
		if l := &lines[at]; doubts[at] != prose {
			best := claims[l.entry.Key]
			l.key = best.key
			l.record(doubts[at], at == best.at, best.doubt)
		}
	}
	return keys
}

// record notes the line's value on its key. The last active assignment is the default, as it is to loaders.
func (l *line) record(d doubt, chosen bool, best doubt) {
	value, remark := valueOf(l.entry)
	if d > best && d > switchable {
		if remark == "" {
			l.key.Examples = append(l.key.Examples, value)
		}
		return
	}
	if !chosen {
		l.kind = repeat
	}
	if chosen || d == active {
		l.key.Line, l.key.Default = l.entry.Line, value
	}
	l.key.Alternatives = append(l.key.Alternatives, value)
	if l.text = inlineComment(l.entry); remark != "" {
		l.text = strings.TrimSpace(remark + " " + l.text)
	}
}

func inlineComment(e *envfile.Entry) string {
	comment := strings.TrimSpace(strings.TrimLeft(e.Comment, "#"))
	if isForTools(comment) {
		return ""
	}
	return comment
}

// usesLowerCaseKeys reports whether `# word=x` may be a key in this file: it is unless capitals prevail.
func usesLowerCaseKeys(lines []line) bool {
	lead := 0
	for at := range lines {
		switch e := lines[at].entry; {
		case e.Key == "":
		case hasUpper(e.Key[:1]):
			lead--
		case e.Kind == envfile.Assignment:
			return true
		default:
			lead++
		}
	}
	return lead > 0
}

func doubtOf(lines []line, at int, lowerCase bool) doubt {
	l := &lines[at]
	switch {
	case l.entry.Kind == envfile.Assignment:
		return active
	case l.entry.Kind == envfile.Broken && l.entry.Key != "":
		return switchable // it sets nothing, but it is meant to
	case l.entry.Kind != envfile.Disabled, !lowerCase && !looksLikeKey(l.entry.Key):
		return prose
	}
	value, remark := valueOf(l.entry)
	_, afterKey, _ := strings.Cut(l.text, l.entry.Key)
	spaced := !strings.HasPrefix(afterKey, "=") || strings.HasPrefix(afterKey, "= ") && l.entry.Spelling != ""
	wordy := remark != "" || !isQuoted(l.entry.Spelling) && (strings.Contains(value, " ") || !isASCII(value))
	var before *line
	if at > 0 && lines[at-1].kind == text && lines[at-1].entry.Kind == envfile.Comment {
		before = &lines[at-1]
	}
	sentence := wordy && (hasLower(value) || remark != "" || !isASCII(value))
	carriesOn := before != nil && runsOn(before.text)
	switch {
	case spaced && (sentence || !strings.Contains(l.entry.Key, "_")):
		return prose
	case wordy && runsCommand(l.entry.Spelling):
		return prose
	case wordy && carriesOn && (endsSentence(l.text) || strings.Count(l.text, " ") > 3):
		return prose
	case l.indent > 2, before != nil && announcesExample(before.text):
		return exemplary
	case remark != "":
		return remarked
	}
	return switchable
}

// looksLikeKey accepts capitals, and mixed case only with an underscore: Db__Host and http_proxy, but not Default.
func looksLikeKey(name string) bool {
	if !isASCII(name) || ascii.IsDigit(name[0]) {
		return false
	}
	if strings.Contains(name, "_") {
		return hasUpper(name) || strings.HasSuffix(name, "_proxy")
	}
	return len(name) > 1 && !hasLower(name)
}

// runsCommand tells `DEBUG=1 npm start` from a value with spaces.
func runsCommand(spelling string) bool {
	value, command, _ := strings.Cut(spelling, " ")
	program, _, _ := strings.Cut(command, " ")
	switch program {
	case "npm", "npx", "yarn", "pnpm", "bun", "node", "docker", "docker-compose", "make", "python", "python3", "php", "go", "cargo", "bundle", `\`:
		return !isQuoted(value) || strings.HasSuffix(value, value[:1])
	}
	return false
}

// runsOn reports whether a line was wrapped in the middle of a sentence.
func runsOn(s string) bool {
	return len(s) >= wrapWidth && (ascii.IsLetter(s[len(s)-1]) || s[len(s)-1] == ',')
}

func announcesExample(s string) bool {
	if strings.HasSuffix(s, "e.g.") || strings.EqualFold(s, "example") || strings.EqualFold(s, "examples") {
		return true
	}
	return endsInColon(s) && patterns.ContainsAny(strings.ToLower(s), "example", "e.g", "such as", "like", " as:", "例")
}

// valueOf parts a value from prose that follows it with no "#". Nothing ever read a commented-out
// line, so its author got away with that, and with a quote left open.
func valueOf(e *envfile.Entry) (value, remark string) {
	s := e.Spelling
	if e.Kind == envfile.Assignment || s == "" {
		return e.Text(), ""
	}
	if isQuoted(s) {
		switch inner, rest, closed := strings.Cut(s[1:], s[:1]); {
		case !closed:
			return strings.TrimRight(inner, `"'`), ""
		case strings.HasPrefix(rest, " ") && !strings.HasSuffix(inner, `\`):
			return inner, trimPointer(rest)
		}
		return e.Text(), ""
	}
	if word, rest, found := strings.Cut(s, " "); found && startsRemark(strings.TrimLeft(rest, " ")) {
		return word, trimPointer(rest)
	}
	return e.Text(), ""
}

func startsRemark(s string) bool {
	first, _, more := strings.Cut(s, " ")
	switch first {
	case "<-", "<--", "->", "=>", "—", "–", "-", "--", "//", "←", "→":
		return more
	case "and", "or", "to", "if", "for", "is", "when", "will", "in":
		return strings.Count(s, " ") > 1
	}
	return strings.HasPrefix(s, "(") || strings.HasPrefix(s, "（")
}

func trimPointer(s string) string { return strings.TrimLeft(s, " <-=>—–/←→") }

func isQuoted(s string) bool { return s != "" && (s[0] == '"' || s[0] == '\'') }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return false
		}
	}
	return true
}
