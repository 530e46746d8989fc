package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// item is a word that could be a value.
type item struct {
	text   string
	quoted bool
}

const longestItem = 64

// cutItem reads a bare or quoted word at the start of s. Its text is "" if there is none.
func cutItem(s string) (item, string) {
	if s == "" {
		return item{}, s
	}
	near := s[:min(len(s), longestItem+1)]
	if c := s[0]; c == '"' || c == '\'' || c == '`' || c == '*' {
		marks := ascii.Span(near, func(b byte) bool { return b == c })
		end := marks + ascii.Span(near[marks:], func(b byte) bool { return b > ' ' && b != c })
		if end == marks || end > longestItem || !strings.HasPrefix(s[end:], s[:marks]) {
			return item{}, s
		}
		return item{strings.Trim(s[marks:end], "`\"'"), true}, s[end+marks:]
	}
	end := ascii.Span(s, isItemByte)
	for end > 0 && !isWordByte(s[end-1]) {
		end--
	}
	if end > longestItem {
		return item{}, s
	}
	return item{text: s[:end]}, s[end:]
}

func isItemByte(c byte) bool {
	return isWordByte(c) || strings.IndexByte("-./+:", c) >= 0
}

// series is a run of items in a sentence: "a, b (slow) or c".
type series struct {
	items       []item
	lead, rest  string
	dashed      bool // parted by "-"
	barred      bool // parted by "|"
	alternative bool // parted by "or" or "/"
	hasDefault  bool // an item is marked as the default
}

// mayGoOn quickly rules out the usual word, which only a space and another word follow.
func mayGoOn(rest string) bool {
	switch {
	case len(rest) < 2, rest[0] == '.', rest[0] == '\n', rest[0] == ')':
		return false
	case rest[0] != ' ', !ascii.IsLetter(rest[1]):
		return true
	}
	return (rest[1] == 'o' || rest[1] == 'a') && patterns.HasAnyPrefix(rest, " or ", " and ", " oder ", " ou ")
}

// readSeries goes on from a first item.
func readSeries(items []item, rest, sample string) series {
	s, first := series{items: items, rest: rest}, items[0]
	for len(s.items) < mostChoices {
		remark, after := cutRemark(s.rest)
		s.hasDefault = s.hasDefault || patterns.HasAnyPrefix(remark, "default", "默认") && len(remark) < 10
		separator, after := cutSeparator(after)
		next, after := cutItem(after)
		ended := separator == "" || next.text == "" || next.text == "etc"
		otherQuoting := next.quoted != first.quoted && (next.quoted || separator != "|")
		if ended || otherQuoting || s.barred && separator == "," {
			break
		}
		if !next.quoted && (isFiller(next.text) || separator == "," && runsIntoProse(after)) {
			break
		}
		if separator == "|" {
			next, after = withSecondWord(next, after)
		}
		if len(s.items) == 2 && s.dashed != (separator == "-") && s.dashed {
			s.items = s.items[1:] // the dash led up to the list
		}
		s.dashed = separator == "-"
		s.barred = s.barred || separator == "|"
		s.alternative = s.alternative || separator == "or" || separator == "/"
		if head, _, more := strings.Cut(next.text, "/"); more && separator == "/" && !next.quoted && head != "" {
			next.text, after = head, s.rest[len(s.rest)-len(after)-len(next.text)+len(head):]
		}
		s.items, s.rest = append(s.items, next), after
	}
	if len(s.items) > 1 || !strings.Contains(first.text, "/") {
		return s
	}
	if parts := strings.Split(first.text, "/"); !slices.Contains(parts, "") && (sample == "" || equalsAny(sample, parts...)) {
		s.items, s.alternative = nil, true
		for _, part := range parts {
			s.items = append(s.items, item{text: part})
		}
	}
	return s
}

// withSecondWord keeps an item of two words whole, where bars show its end.
func withSecondWord(it item, rest string) (item, string) {
	second, after := cutItem(strings.TrimPrefix(rest, " "))
	if second.text == "" || !strings.HasPrefix(after, " |") {
		return it, rest
	}
	return item{text: it.text + " " + second.text}, after
}

func isFiller(word string) bool {
	return equalsAny(word, "a", "an", "any", "other", "others", "more", "if", "it", "e.g", "leave", "your", "you", "set", "use", "see", "which", "but", "so", "in", "to", "for", "where", "including")
}

// runsIntoProse tells the first word of a new clause from the last item of a list.
func runsIntoProse(after string) bool {
	wordFollows := len(after) > 1 && after[0] == ' ' && !mayGoOn(after)
	return wordFollows && !strings.HasPrefix(after, " etc") || strings.HasPrefix(after, ": ")
}

// cutRemark skips a remark in brackets after an item.
func cutRemark(s string) (remark, rest string) {
	const longest = 200
	trimmed := strings.TrimLeft(s, " ")
	for _, pair := range [...][2]string{{"(", ")"}, {"（", "）"}} {
		if inner, ok := strings.CutPrefix(trimmed, pair[0]); ok {
			if end := strings.Index(inner[:min(len(inner), longest)], pair[1]); end >= 0 {
				return inner[:end], inner[end+len(pair[1]):]
			}
		}
	}
	return "", s
}

func cutSeparator(s string) (separator, rest string) {
	if rest = strings.TrimLeft(s, " "); rest == "" || isWordByte(rest[0]) && rest[0] != 'o' && rest[0] != 'a' {
		return "", rest
	}
	for _, mark := range [...][2]string{{",", ","}, {"，", ","}, {"、", ","}, {"|", "|"}, {"/", "/"}, {"- ", "-"}, {"或者", "or"}, {"或", "or"}, {"または", "or"}} {
		if after, ok := strings.CutPrefix(rest, mark[0]); ok {
			separator, rest = mark[1], strings.TrimLeft(after, " ")
			break
		}
	}
	for _, word := range [...]string{"or ", "and ", "oder ", "ou ", "или "} {
		if after, ok := strings.CutPrefix(rest, word); ok {
			if word == "and " {
				return "and", strings.TrimPrefix(after, "the ")
			}
			return "or", strings.TrimPrefix(after, "the ")
		}
	}
	return separator, rest
}
