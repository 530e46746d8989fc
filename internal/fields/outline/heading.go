package outline

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// rank is how much a heading stands out. It ends every open heading that does not outrank it.
type rank uint8

const (
	overGroup  rank = iota + 1 // plain words right above a few keys
	standalone                 // plain words with space around them
	marked                     // ## Title
	lightLine                  // --- Title ---
	heavyLine                  // === Title ===, [[Title]], ###> Title ###
	lightBox                   // between two rules, or above one
	heavyBox
)

const (
	longestTitle = 120 // characters, where ornament leaves no doubt
	tallestBox   = 14  // lines
)

// markHeadings finds the headings that ornament sets apart, and makes gaps of all rules.
func markHeadings(lines []line) {
	usual := usualHashes(lines)
	for at := 0; at < len(lines); at++ {
		switch l := &lines[at]; {
		case l.kind == rule:
			at = markBox(lines, at)
		case l.kind != text || l.key != nil:
		case l.hashes == 3 && strings.HasPrefix(l.text, "< "):
			l.kind = closing
		case isTag(l.text) && at+1 < len(lines) && (lines[at+1].kind == text || l.text[1] == '/'):
			if l.text[1] == '/' {
				l.kind = gap
			}
		case isUnderlined(lines, at):
			l.kind, l.rank, l.text = heading, boxRank(&lines[at+1]), bareTitle(l.text)
			at++
			lines[at].kind = gap
		default:
			if title, r := ornamented(l); r != 0 {
				l.kind, l.rank, l.text = heading, r, title
			} else if l.hashes > usual && isMarkedTitle(lines, at) {
				l.kind, l.rank, l.text = heading, marked, bareTitle(l.text)
				if at > 0 && lines[at-1].assigns() {
					l.rank = overGroup
				}
			}
		}
	}
	for at := range lines {
		if l := &lines[at]; l.kind == heading && isEndMark(l) {
			l.kind = closing
		}
	}
}

// isEndMark tells "END of mail" and "[/mail]" from the heading of a new section.
func isEndMark(l *line) bool {
	first, rest, _ := strings.Cut(l.text, " ")
	return strings.EqualFold(first, "end") && !strings.HasPrefix(strings.ToLower(rest), "user") && !strings.HasPrefix(rest, "to ") ||
		strings.HasPrefix(l.text, "/") || strings.HasSuffix(l.text, " End") && !strings.Contains(l.text, "Front") && !strings.Contains(l.text, "Back")
}

// isTag tells "[required]", which marks what follows, from "[mail]", which names it.
func isTag(s string) bool {
	if s[0] != '[' || s[len(s)-1] != ']' {
		return false
	}
	first, _, _ := strings.Cut(strings.ToLower(strings.Trim(s, "[/]")), " ")
	return slices.Contains([]string{"required", "optional", "recommended", "deprecated", "experimental", "important"}, first)
}

// usualHashes is how many "#" the file writes its prose with.
func usualHashes(lines []line) int {
	var bytes [4]int
	for at := range lines {
		if l := &lines[at]; l.kind == text && l.hashes < len(bytes) && strings.Count(l.text, " ") >= mostTitleWords && l.text[len(l.text)-1] != '#' {
			bytes[l.hashes] += len(l.text)
		}
	}
	usual := 1
	for hashes, size := range bytes {
		if size > bytes[usual] {
			usual = hashes
		}
	}
	return usual
}

// markBox reads what follows a rule, and returns the last line that it used. The first line between
// two rules is a title, and the others are an aside.
func markBox(lines []line, top int) int {
	lines[top].kind = gap
	if top > 0 && lines[top-1].kind == text && endsInColon(lines[top-1].text) {
		return top
	}
	first := top + 1
	for first < len(lines) && first < top+3 && lines[first].kind == gap {
		first++
	}
	if first == len(lines) || lines[first].kind != text || lines[first].key != nil {
		return top
	}
	bottom, closed := findBottom(lines, top, first)
	l, title := &lines[first], bareTitle(lines[first].text)
	if !closed {
		underProse := top > 0 && lines[top-1].kind == text
		standsOut := bottom > first+1 || !hasLower(title) || namesSection(title)
		if _, r := ornamented(l); r == 0 && !underProse && standsOut && isTitle(title) {
			l.kind, l.rank, l.text = heading, lightLine, title
			return first
		}
		return top
	}
	lines[bottom].kind = gap
	rest := lines[first+1 : bottom]
	if isTag(l.text) && len(rest) > 0 && rest[0].kind == text {
		name, _, more := strings.Cut(bareTitle(rest[0].text), " - ")
		if title = name + " " + title; !more && isTitle(name) {
			rest[0].kind, rest = gap, rest[1:]
		}
	}
	isLink := strings.HasPrefix(title, "See ") || strings.HasPrefix(title, "http")
	opensProse := len(rest) > 0 && !isTitle(title) && (endsSentence(title) || continues(title, rest[0].text))
	if title == "" || isLink || opensProse || utf8.RuneCountInString(title) > longestTitle {
		return bottom
	}
	l.kind, l.rank, l.text = heading, boxRank(&lines[top]), title
	for i := range rest {
		rest[i].text = strings.TrimRight(rest[i].text, "# ")
	}
	if intro := render(rest); intro != "" {
		for i := range rest {
			rest[i].kind = gap
		}
		rest[0].kind, rest[0].text = aside, intro
	}
	return bottom
}

// findBottom finds where the prose of a box ends, and whether a rule closes it. After an empty
// line, a rule with a comment under it opens the next box instead.
func findBottom(lines []line, top, first int) (bottom int, closed bool) {
	firstBlank := 0
	for bottom = first; bottom < len(lines) && bottom-top <= tallestBox; bottom++ {
		k := lines[bottom].kind
		if k == rule && (firstBlank == 0 || endsParagraph(lines, bottom)) {
			return bottom, true
		}
		if k == blank && firstBlank == 0 {
			firstBlank = bottom
		}
		if k != text && k != gap && k != blank {
			break
		}
	}
	return cmp.Or(firstBlank, bottom), false
}

func boxRank(rule *line) rank {
	if rule.text == "" || leadingOrnament(strings.Trim(rule.text, "# ")).heavy || rule.text[0] == '#' {
		return heavyBox
	}
	return lightBox
}

func isUnderlined(lines []line, at int) bool {
	opensParagraph := at == 0 || lines[at-1].kind != text
	aboveRule := at+1 < len(lines) && lines[at+1].kind == rule
	return opensParagraph && aboveRule && !endsInColon(lines[at].text) && isTitle(bareTitle(lines[at].text))
}

// ornamented reads a heading that takes one line. Its rank is 0 if the line is none.
func ornamented(l *line) (string, rank) {
	s := l.text
	if l.hashes == 3 && strings.HasPrefix(s, "> ") {
		return bareTitle(s[2:]), heavyLine
	}
	if s[0] == '[' && s[len(s)-1] == ']' && !strings.ContainsAny(s, `,|"=:`) && isTitle(strings.Trim(s, "[] ")) {
		return strings.Trim(s, "[] "), heavyLine
	}
	before, after := leadingOrnament(s), trailingOrnament(s)
	plain := before.count+after.count == 0 && l.hashes < shortestHashRule
	bold := strings.HasPrefix(s, "**") && before.count == 2
	if plain || bold || strings.HasPrefix(s, "-----BEGIN") || strings.HasPrefix(s, "-----END") {
		return "", 0
	}
	title, r := bareTitle(s[min(before.size, len(s)-after.size):len(s)-after.size]), lightLine
	if before.heavy || before.count == 0 && (after.heavy || l.hashes > 1) {
		r = heavyLine
	}
	opening := before.count + l.hashes - 1
	betweenHashes := opening >= 1 && after.count >= 1 && l.hashes > 1 && strings.HasSuffix(s, "#")
	longRun := before.count >= 3 || after.count >= 4 || l.hashes >= shortestHashRule
	shortRun := before.count == 2 && strings.HasPrefix(s[before.size-1:], " ")
	switch {
	case title == "" || utf8.RuneCountInString(title) > longestTitle:
	case opening >= 2 && after.count >= 2, betweenHashes:
		return title, r
	case (longRun || shortRun) && isTitle(title):
		return title, r
	}
	return "", 0
}

// cutLink parts a title from a link that follows it.
func cutLink(title string) (words, link string) {
	at := strings.Index(title, "https://")
	if words = strings.TrimRight(title[:max(at, 0)], " —-:[("); words == "" {
		return title, ""
	}
	link, _, _ = strings.Cut(title[at:], "](")
	return words, strings.TrimRight(link, ")")
}

// bareTitle takes the ornament off a title. A run of it in the middle becomes a dash.
func bareTitle(s string) string {
	s = s[leadingOrnament(s).size:]
	s = s[:len(s)-trailingOrnament(s).size]
	for _, run := range [...]string{" ---", " ===", " ───"} {
		if at := strings.Index(s, run); at >= 0 {
			s = s[:at] + " — " + s[at+leadingOrnament(s[at:]).size:]
		}
	}
	return strings.TrimRight(s, ":： ")
}

// isMarkedTitle reports whether a line with more "#" than the file's prose has is a heading. Right
// above a lone key it is that key's help.
func isMarkedTitle(lines []line, at int) bool {
	l := &lines[at]
	if !isTitle(l.text) || at > 0 && lines[at-1].kind == text {
		return false
	}
	if at+1 == len(lines) || !hasLower(l.text) || namesSection(l.text) {
		return true
	}
	switch next := &lines[at+1]; next.kind {
	case text:
		return next.hashes < l.hashes
	case setting, repeat:
		return at+2 < len(lines) && lines[at+2].assigns()
	}
	return true
}

// endsParagraph reports whether a rule has two lines of prose above it and an empty line below.
func endsParagraph(lines []line, at int) bool {
	return lines[at-1].kind == text && lines[at-2].kind == text && (at+1 == len(lines) || lines[at+1].kind == blank)
}
