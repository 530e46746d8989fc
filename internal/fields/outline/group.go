package outline

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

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
	foreign   bool // its words cannot be compared with those of a key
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
		g.foreign = isForeign(g.text)
		g.general = g.lead.kind == repeat || patterns.ContainsAny(g.lower, "these ", " below", "following ", " both ", "settings") ||
			g.foreign && patterns.ContainsAny(g.lower, "以下", "下面", "这些", "配置", "设置", "эти ", "ниже", "настройки")
	}
	lead, words := g.leadWords, nameWords(k.Name)
	if mentions(g.lower, words, lead) || !g.mereTitle && (g.isOfAFamily(k, words) || g.documentsFeature(words)) {
		return true
	}
	related := lead[0] == words[0] || lead[len(lead)-1] == words[len(words)-1]
	aboutLead := !related && !g.opensBlock
	if g.foreign {
		akin := lead[len(lead)-1] == words[len(words)-1] || len(lead) > 2 && len(words) > 2 && slices.Equal(lead[:2], words[:2])
		aboutLead = !akin && (!related || !g.opensBlock || len(g.text) < shortestForeignShared)
	}
	if g.ended = g.ended || g.mereTitle; !g.ended && !g.general {
		g.ended = aboutLead || mentions(g.subject(), lead, words) || g.listsValueOfLead(k)
	}
	return !g.ended
}

// A comment of fewer bytes, about ten ideographs, only has room to name one key.
const shortestForeignShared = 30

// isForeign reports whether much of a text is in another script than the keys are.
func isForeign(s string) bool {
	const sample = 48
	s = s[:min(len(s), sample)]
	beyond := 0
	for i := range len(s) {
		if s[i] >= 0x80 {
			beyond++
		}
	}
	return beyond*2 > len(s)
}

// isOfAFamily tells switches such as SEND_EVENT_OPEN and SEND_EVENT_CLOSE, under a comment that singles out neither.
func (g *group) isOfAFamily(k *Key, words []string) bool {
	lead, isSwitch := g.leadWords, func(k *Key) bool { return k.Default == "true" || k.Default == "false" }
	sameStart := len(lead) > 2 && len(words) > 2 && slices.Equal(lead[:2], words[:2])
	return sameStart && isSwitch(g.lead.key) && isSwitch(k) && !mentions(g.lower, lead[len(lead)-1:], words)
}

// hasLongRemark reports whether a title says more, in brackets or with a link, than a heading is read for.
func hasLongRemark(title string) bool {
	const longest = 20
	return strings.HasPrefix(title, "Optional - ") || len(title)-len(withoutRemark(title)) > longest && (!strings.Contains(title, " - ") || strings.Contains(title, "://"))
}

// listsValueOfLead tells a comment such as "local | s3", which is about keys with those values only.
func (g *group) listsValueOfLead(k *Key) bool {
	value := g.lead.key.Default
	listed := len(value) > 1 && patterns.ContainsAny(g.lower, "|", " or ", "one of") && hasWord(g.text, value)
	return listed && (k.Default == "" || !hasWord(g.text, k.Default))
}

// subject is the start of the first sentence, where a comment says what it is about, unless that is a mere "Required."
func (g *group) subject() string {
	const longest = 64
	first, _, _ := strings.Cut(g.lower, ". ")
	if !strings.Contains(first, " ") {
		return g.lower
	}
	return first[:min(len(first), longest)]
}

// documentsFeature tells the link above a switch such as MAIL_ENABLED, which explains MAIL_HOST too.
func (g *group) documentsFeature(words []string) bool {
	lead := g.leadWords
	return lead[0] == words[0] && strings.HasPrefix(lead[len(lead)-1], "enable") && strings.Contains(g.text, "://")
}

// mentions reports whether a comment has a word that sets one key's name apart from another's.
func mentions(comment string, words, other []string) bool {
	for _, word := range words {
		if len(word) > 2 && !slices.Contains(other, word) && hasWord(comment, word) {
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
		mayGoOn := len(word) == stem || word == "max" || word == "min"
		starts, ends := from == 0 || !ascii.IsLetter(s[from-1]), after == "" || !ascii.IsLetter(after[0])
		if starts && (ends || mayGoOn) {
			return true
		}
	}
}

func nameWords(name string) []string {
	const most = 16
	return strings.SplitN(strings.ToLower(name), "_", min(strings.Count(name, "_")+1, most))
}
