package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"configui/internal/patterns"
)

const (
	mostTitleWords      = 7
	mostTitleIdeographs = 16
)

// isTitle reports whether words could be a heading by themselves: few, and no sentence.
func isTitle(s string) bool {
	sentence := endsSentence(s) && strings.Contains(s, " ") || lastRune(s) == '。'
	if s == "" || sentence || len(s) > longestTitle || s[len(s)-1] == ',' {
		return false
	}
	s = withoutRemark(strings.TrimRight(s, ":："))
	if s == "" || strings.Count(s, " ") >= mostTitleWords || strings.Count(s, ",") > 2 {
		return false
	}
	ideographs := 0
	for at, r := range s {
		switch r {
		case '=', ':', '`', '"', '|', ';', '$', '<', '>', '：', '，', '；', '。':
			return false
		case '-', '*', '(', '.', '@', '…':
			if at == 0 {
				return false
			}
		}
		if r >= '⺀' && unicode.IsLetter(r) {
			ideographs++
		}
	}
	return ideographs <= mostTitleIdeographs && !readsAsSentence(s)
}

// withoutRemark drops what is said of a title: "Optional - " before it, and a bracket or a dash after it.
func withoutRemark(s string) string {
	for _, dash := range [...]string{" - ", " — "} {
		if before, after, found := strings.Cut(s, dash); found {
			if s = before; strings.EqualFold(before, "optional") || strings.EqualFold(before, "required") {
				s = after
			}
		}
	}
	if r := lastRune(s); r == ')' || r == '）' {
		s, _, _ = strings.Cut(s, " (")
		s, _, _ = strings.Cut(s, "（")
	}
	return s
}

// withoutExplanation leaves a sentence after a dash to the help: "Mail - Set this to send reports" is "Mail".
func withoutExplanation(title string) string {
	if name, remark, found := strings.Cut(title, " - "); found && name == withoutRemark(title) && !isTitle(remark) {
		return name
	}
	return title
}

// readsAsSentence tells an instruction or a description from a name.
func readsAsSentence(s string) bool {
	first := true
	for word := range strings.FieldsSeq(strings.ToLower(s)) {
		switch word {
		case "is", "are", "you", "your", "will", "must", "should", "can", "if", "when", "this", "these", "that", "be", "to", "it":
			return true
		case "set", "use", "used", "uses", "enable", "enables", "disable", "disables", "uncomment", "the", "a", "an", "see", "please", "whether",
			"allow", "allows", "specify", "define", "defines", "change", "select", "get", "generate", "run", "show", "do", "don't", "only",
			"how", "where", "which", "number", "max", "maximum", "min", "minimum", "path", "e.g.", "example", "or", "and", "for", "leave", "optionally",
			"customize", "customise", "choose", "determine", "provide", "enter", "adjust":
			if first && len(word) < len(s) {
				return true
			}
		}
		first = false
	}
	return strings.HasPrefix(s, "是否")
}

// namesSection reports whether a title says of itself that it is one: "Mail settings", "2.1 Storage".
func namesSection(title string) bool {
	if number, _, ok := strings.Cut(title, " "); ok && strings.Contains(number, ".") && strings.Trim(number, "0123456789.") == "" {
		return true
	}
	short := withoutRemark(title)
	return endsInSectionWord(short) || short != title && !patterns.ContainsAny(title, " - ", " — ") && endsInSectionWord(title)
}

func endsInSectionWord(title string) bool {
	title = strings.ToLower(strings.TrimRight(title, ":："))
	switch title[strings.LastIndexByte(title, ' ')+1:] {
	case "settings", "configuration", "configurations", "config", "configs", "options", "section", "variables", "vars", "parameters",
		"details", "credentials", "setup", "integration", "integrations", "einstellungen", "настройки":
		return strings.Contains(title, " ")
	}
	for _, ending := range [...]string{"配置", "设置", "設定", "설정"} {
		if strings.HasSuffix(title, ending) {
			return true
		}
	}
	return false
}

// speaksOfFile tells the remarks that open a template from those about a setting.
func speaksOfFile(s string) bool {
	return patterns.ContainsAny(strings.ToLower(s), ".env", "this file", "environment variables", "configuration file", "env file", "环境变量", "read this", "please read")
}

// plainTitleRank tells whether a block's first line is a heading although it has no ornament.
func plainTitleRank(block []line, above opening) rank {
	if above == afterHeading || block[0].kind != text || block[0].key != nil || !isTitle(block[0].text) {
		return 0
	}
	title := block[0].text
	alone := len(block) == 1 || block[1].kind != text
	if !alone && (isTag(title) || continues(title, block[1].text)) {
		return 0
	}
	framed := above >= afterGap && len(block) > 1 && block[1].kind == gap
	capitals := !hasLower(title) && hasUpper(title) && !strings.Contains(title, "_")
	moreHashes := !alone && block[1].hashes > block[0].hashes
	declared := namesSection(title) || moreHashes || capitals || startsWithEmoji(title)
	keys, bare := countKeys(block)
	opensHelp := keys > 0 && !alone && block[0].hashes == 1 && !endsInColon(title)
	switch {
	case keys == 0 && framed:
		return marked
	case keys == 0 && (alone || declared) && !endsInColon(title):
		return standalone
	case framed && (keys > 1 || declared):
		return marked
	case !declared && namesFirstKey(block):
	case above == afterLoneGap && (keys > 1 && bare || opensHelp):
		return marked
	case keys > 1 && (declared || bare || !alone),
		keys == 1 && declared && (!alone || namesSection(title)),
		keys > 0 && startsWithEmoji(title):
		return overGroup
	}
	return 0
}

// startsWithEmoji leaves out the signs for a warning or a tip, which open help.
func startsWithEmoji(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return r >= '⌚' && unicode.Is(unicode.So, r) && !strings.ContainsRune("⚠🚨❗💡📌👉✅❌", r)
}

// namesFirstKey reports whether a block's first line spells out its first key, as "Where the log folder goes"
// does LOG_FOLDER, and not the start of the next key's name as well.
func namesFirstKey(block []line) bool {
	at := slices.IndexFunc(block, func(l line) bool { return l.assigns() })
	if at < 0 {
		return false
	}
	name := block[at].key.Name
	if at+1 < len(block) && block[at+1].assigns() && strings.HasPrefix(block[at+1].key.Name, name+"_") {
		return false
	}
	title, words := strings.ToLower(block[0].text), nameWords(name)
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return word != "" && !hasWord(title, word) })
}

// countKeys counts a block's keys, and reports whether the second has no comment above it.
func countKeys(block []line) (keys int, bare bool) {
	var last *Key
	for i := range block {
		if l := &block[i]; l.assigns() && l.key != last {
			last = l.key
			if keys++; keys == 2 {
				bare = block[i-1].assigns()
			}
		}
	}
	return keys, bare
}

// isAlsoHelp reports whether a plain title says enough, or is about few enough keys, to open their help as well.
func isAlsoHelp(block []line) bool {
	title := block[0].text
	if keys, _ := countKeys(block); keys < 2 {
		return keys == 1
	}
	return (strings.Count(title, " ") > 1 || !isASCII(title)) && (!namesSection(title) || title != withoutRemark(title))
}
