package outline

import (
	"slices"
	"strings"
)

// attachHelp hands each comment of a block to the keys that it is about.
func attachHelp(block []line) {
	var (
		last   *Key
		shared group
		below  = helpStandsBelow(block)
	)
	for at := 0; at < len(block); {
		start := at
		for at < len(block) && !block[at].assigns() {
			at++
		}
		above := render(block[start:at])
		if at == len(block) {
			last.add(above)
			return
		}
		l := &block[at]
		end := commentEnd(block, at, below)
		beside := joinLines(l.text, renderContinuation(block[at+1:end], l.text != ""))
		switch {
		case l.key == last:
			l.key.addVariant(l, above, beside)
		case l.kind == setting && above != "", l.key.Own == "":
			l.key.Own = joinLines(above, beside)
		case l.kind == setting:
			l.key.add(beside)
		}
		if above != "" && l.key != last {
			shared = group{text: above, lead: l, opensBlock: last == nil}
		} else if l.kind == setting && l.key != last && shared.covers(l.key.Name, beside != "") {
			l.key.Shared = shared.text
		}
		last, at = l.key, end
	}
}

const longestHelp = 16 << 10

func (k *Key) add(help string) {
	if len(k.Own) < longestHelp {
		k.Own = joinLines(k.Own, help)
	}
}

// addVariant adds what the template says of another value for the key, together with that value.
func (k *Key) addVariant(l *line, above, beside string) {
	if above == "" && beside == "" {
		return
	}
	k.add(joinLines(above, strings.TrimSpace(k.Name+"="+l.entry.Spelling+"  "+beside)))
}

// helpStandsBelow tells a block in which each comment follows its key.
func helpStandsBelow(block []line) bool {
	return len(block) > 0 && block[0].assigns() && block[len(block)-1].kind == text
}

// A comment indented this far under an inline comment carries it on.
const hangingIndent = 4

// commentEnd finds the end of the lines under an assignment that are still about it.
func commentEnd(block []line, at int, below bool) int {
	end := at + 1
	for end < len(block) && block[end].kind == text {
		l := &block[end]
		hangs := block[at].text != "" && l.indent >= hangingIndent
		ownExample := l.key == block[at].key && end == at+1
		if !below && !hangs && !ownExample {
			break
		}
		end++
	}
	return end
}

func renderContinuation(lines []line, hanging bool) string {
	for i := range lines {
		if hanging {
			lines[i].text, lines[i].indent = strings.TrimLeft(lines[i].text, "# "), 0
		}
	}
	return render(lines)
}

// group is a comment that may be about the keys after the one right under it, too.
type group struct {
	text, lower string
	lead        *line
	opensBlock  bool
}

const longestShared = 1200

// covers reports whether the comment is also about a later key that has none above it.
func (g *group) covers(name string, hasInline bool) bool {
	if g.text == "" || len(g.text) > longestShared {
		return false
	}
	if strings.Contains(g.text, name) {
		return true
	}
	if hasInline && g.lead.text == "" {
		return false
	}
	if g.lower == "" {
		g.lower = strings.ToLower(g.text)
	}
	if g.lead.kind == repeat || containsAny(g.lower, "these ", " below", "following", " both ") {
		return true
	}
	lead, words := nameWords(g.lead.key.Name), nameWords(name)
	if g.mentions(words, lead) {
		return true
	}
	related := lead[0] == words[0] || lead[len(lead)-1] == words[len(words)-1]
	return (related || g.opensBlock) && !g.mentions(lead, words)
}

// mentions reports whether the comment has a word that sets one key's name apart from another's.
func (g *group) mentions(words, other []string) bool {
	const stem = 5
	for _, word := range words {
		if len(word) > 2 && !slices.Contains(other, word) && hasWordStart(g.lower, word[:min(len(word), stem)]) {
			return true
		}
	}
	return false
}

func hasWordStart(s, start string) bool {
	for from := 0; ; from++ {
		at := strings.Index(s[from:], start)
		if at < 0 {
			return false
		}
		if from += at; from == 0 || !isLetter(s[from-1]) {
			return true
		}
	}
}

func nameWords(name string) []string {
	const most = 16
	return strings.SplitN(strings.ToLower(name), "_", most)
}
