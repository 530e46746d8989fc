package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	mostTitleWords      = 7
	mostTitleIdeographs = 16
)

// isTitle reports whether words could be a heading by themselves: few, and no sentence.
func isTitle(s string) bool {
	if s == "" || len(s) > longestTitle || endsSentence(s) && strings.Contains(s, " ") || lastRune(s) == '。' {
		return false
	}
	s = withoutRemark(strings.TrimRight(s, ":："))
	first, _ := utf8.DecodeRuneInString(s)
	if s == "" || strings.ContainsAny(s, "=:`\"|;$<>：，；。") || strings.ContainsRune("-*(.@", first) || strings.HasSuffix(s, ",") {
		return false
	}
	ideographs := 0
	for _, r := range s {
		if r >= '⺀' && unicode.IsLetter(r) {
			ideographs++
		}
	}
	return strings.Count(s, " ") < mostTitleWords && ideographs <= mostTitleIdeographs && !readsAsSentence(s)
}

// withoutRemark drops a remark in brackets, or after a dash, from the end of a title.
func withoutRemark(s string) string {
	for _, opening := range [...]string{" (", "（", " - ", " — "} {
		s, _, _ = strings.Cut(s, opening)
	}
	return s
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
			"how", "where", "which", "number", "max", "maximum", "min", "minimum", "path", "e.g.", "example", "or", "and", "for", "leave":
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
	title = strings.ToLower(strings.TrimRight(withoutRemark(title), ":："))
	switch title[strings.LastIndexByte(title, ' ')+1:] {
	case "settings", "configuration", "configurations", "config", "configs", "options", "section", "variables", "vars", "parameters",
		"details", "credentials", "setup", "integration", "integrations", "einstellungen", "konfiguration", "настройки":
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
	return containsAny(strings.ToLower(s), ".env", "this file", "environment variables", "configuration file", "env file", "环境变量")
}
