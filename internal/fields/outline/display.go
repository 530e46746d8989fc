package outline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/ascii"
)

// Heading is a section's title cut short. ShownTitle puts it in sentence case.
type Heading struct {
	Title string
	Help  string // the rest of a long title, and the prose under it
}

// A title wider than this, in columns, does not fit a sidebar.
const widestTitle = 32

func headingOf(title, prose string) Heading {
	title = withoutSpacing(title)
	short, rest := shortened(title)
	return Heading{short, joinParagraphs(rest, prose)}
}

// withoutSpacing joins the letters of a title written as "M A I L   S E T U P".
func withoutSpacing(title string) string {
	letters := 0
	for word := range strings.FieldsSeq(title) {
		if letters++; len(word) > 1 {
			return title
		}
	}
	if letters < 4 {
		return title
	}
	return strings.Join(strings.Fields(strings.NewReplacer("  ", "\t", " ", "").Replace(title)), " ")
}

// shortened cuts a long title where its remark begins. Where it has to cut a phrase, rest is the whole title.
func shortened(title string) (short, rest string) {
	if width(title) <= widestTitle {
		return title, ""
	}
	for _, tag := range [...]string{"Optional - ", "Required - "} {
		if after, found := strings.CutPrefix(title, tag); found {
			short, _ = shortened(after)
			return short, title
		}
	}
	if at, mark := firstOf(title, " - ", " — ", " (", "（", ": ", "：", ". "); at >= 0 {
		rest = title[at+len(mark):]
		if mark == " (" || mark == "（" {
			rest = strings.ReplaceAll(strings.ReplaceAll(rest, ")", ""), "）", "")
		}
		short, more := shortened(title[:at])
		if more != "" {
			return short, title
		}
		return short, upperFirst(rest)
	}
	at, _ := firstOf(title, ", ", "，", " for ", " to ", " from ", " by ", " on ", " at ", " in ", " instead ", " with ")
	if width(title) > widestTitle*3/2 && at > 0 && strings.Contains(title[:at], " ") {
		return title[:at], title
	}
	return title, ""
}

// firstOf finds the earliest of some marks, beyond the number that a title may start with, or gives -1.
func firstOf(s string, marks ...string) (at int, mark string) {
	from := min(len(s), len("A10"))
	at = -1
	for _, candidate := range marks {
		if i := strings.Index(s[from:], candidate); i >= 0 && (at < 0 || from+i < at) {
			at, mark = from+i, candidate
		}
	}
	return at, mark
}

func width(s string) int {
	return utf8.RuneCountInString(s) + countFunc(s, func(r rune) bool { return r >= '⺀' })
}

// upperFirst leaves alone a first word that is a name, a key or a flag.
func upperFirst(s string) string {
	first, _, _ := strings.Cut(s, " ")
	if first == "" || ascii.Span(first, ascii.IsLower) < len(first) {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// Titles lists the titles of the key's headings.
func (k *Key) Titles() []string {
	var titles []string
	for _, h := range k.Headings {
		titles = append(titles, h.Title)
	}
	return titles
}

// HelpInParts gives what Help says of this key alone and of its group, without what its headings say.
func (k *Key) HelpInParts() (own, shared string) {
	own, shared = k.Own, k.Shared
	if rest, leads := strings.CutPrefix(own, k.leads); leads && k.leads != "" {
		own, shared = strings.TrimLeft(rest, "\n"), k.leads
	}
	intro := ""
	if k.First {
		intro = k.Intro
	}
	unlessAbove := func(text string) string {
		isAbove := slices.ContainsFunc(k.Headings, func(h Heading) bool { return strings.HasSuffix(h.Help, text) || strings.EqualFold(h.Title, text) })
		if isAbove || slices.Contains(k.Section, text) {
			return ""
		}
		return text
	}
	if k.Own == "" && k.Shared == "" && intro == "" {
		return unlessAbove(k.mention), ""
	}
	return joinParagraphs(unlessAbove(own), unlessAbove(intro)), unlessAbove(shared)
}
