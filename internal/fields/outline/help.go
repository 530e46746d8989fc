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
		beside := renderBeside(l.text, block[at+1:end])
		switch {
		case l.key == last:
			l.key.addVariant(l, above, beside)
		case l.kind == setting && above != "", l.key.Own == "":
			l.key.Own = joinLines(above, beside)
		case l.kind == setting:
			l.key.add(beside)
		}
		if above != "" && l.key != last {
			shared = group{text: above, lead: l, opensBlock: last == nil, mereTitle: block[start].rank != 0 && above == block[start].text}
		} else if l.kind == setting && l.key != last && shared.covers(l.key, beside != "") {
			l.key.Shared = shared.text
		}
		last, at = l.key, end
	}
}

// Remarks on further values stop being added to help this long.
const longestHelp = 2 << 10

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

// renderBeside joins an inline comment and the lines under it. Their column is narrow, so any of them may be wrapped.
func renderBeside(inline string, under []line) string {
	if len(under) == 0 {
		return inline
	}
	if inline == "" {
		return render(under)
	}
	lines := append(append(make([]line, 0, len(under)+1), line{kind: text, text: inline}), under...)
	for i := range under {
		lines[i+1].text = strings.TrimLeft(under[i].text, "# ")
	}
	return renderWrapped(lines, 0)
}

// group is a comment that may be about the keys after the one right under it, too.
type group struct {
	text       string
	lead       *line
	opensBlock bool
	mereTitle  bool // the page shows it as a heading anyway
	ended      bool // a key came that it is not about

	// Worked out when first needed.
	lower     string
	leadWords []string
	general   bool // it speaks of several keys
}

func (g *group) prefix() string {
	prefix, _, _ := strings.Cut(g.lead.key.Name, "_")
	return prefix
}

const longestShared = 1200

// covers reports whether the comment is also about a later key that has none above it.
func (g *group) covers(k *Key, hasInline bool) bool {
	if g.text == "" || len(g.text) > longestShared {
		return false
	}
	if strings.Contains(g.text, k.Name) {
		return true
	}
	if hasInline && g.lead.text == "" || g.ended && !strings.HasPrefix(k.Name, g.prefix()) {
		return false
	}
	if g.lower == "" {
		g.lower, g.leadWords = strings.ToLower(g.text), nameWords(g.lead.key.Name)
		g.general = g.lead.kind == repeat || containsAny(g.lower, "these ", " below", "following ", " both ", "settings")
	}
	lead, words := g.leadWords, nameWords(k.Name)
	if g.mentions(words, lead) {
		return true
	}
	related := lead[0] == words[0] || lead[len(lead)-1] == words[len(words)-1]
	g.ended = g.ended || g.mereTitle || !g.general && (!related && !g.opensBlock || g.mentions(lead, words) || g.listsValueOfLead(k))
	return !g.ended
}

// listsValueOfLead tells a comment such as "local | s3", which is about keys with those values only.
func (g *group) listsValueOfLead(k *Key) bool {
	value := g.lead.key.Default
	return len(value) > 1 && containsAny(g.lower, "|", " or ", "one of") && hasWord(g.text, value) && (k.Default == "" || !hasWord(g.text, k.Default))
}

// mentions reports whether the comment has a word that sets one key's name apart from another's.
func (g *group) mentions(words, other []string) bool {
	for _, word := range words {
		if len(word) > 2 && !slices.Contains(other, word) && hasWord(g.lower, word) {
			return true
		}
	}
	return false
}

// hasWord finds a short word whole or in the plural, and a long one by its stem.
func hasWord(s, word string) bool {
	const stem = 5
	word = word[:min(len(word), stem)]
	for from := 0; ; from++ {
		at := strings.Index(s[from:], word)
		if at < 0 {
			return false
		}
		from += at
		after := strings.TrimPrefix(s[from+len(word):], "s")
		if (from == 0 || !isLetter(s[from-1])) && (len(word) == stem || word == "max" || word == "min" || after == "" || !isLetter(after[0])) {
			return true
		}
	}
}

func nameWords(name string) []string {
	const most = 16
	return strings.SplitN(strings.ToLower(name), "_", most)
}
