package outline

import (
	"slices"
	"strings"
)

// section is a heading, with the heading that it stands under.
type section struct {
	title  string
	rank   rank
	parent *section
}

type placement struct {
	key     *Key
	section *section
}

// sectioner follows the headings down a file and places each key under them.
type sectioner struct {
	current *section
	placed  []placement

	first    *section // a heading above every key, which may be the title of the whole file
	rivalled bool     // a later heading stands out as much
	others   bool     // there is a later heading at all

	intro string // of the current section
	shown bool   // some key has the intro in its help

	// Plain words above a group do not say where their reach ends, so the keys have to.
	prefix string // the first word of the group's first key
	strays int    // how many of the last keys placed have nothing to do with the group
}

func (s *sectioner) open(title string, r rank) {
	s.endGroup()
	for s.current != nil && s.current.rank <= r {
		s.current = s.current.parent
	}
	s.current = &section{title, r, s.current}
	s.intro, s.shown = "", false
	switch {
	case s.first == nil && len(s.placed) == 0:
		s.first = s.current
	case s.first != nil:
		s.others, s.rivalled = true, s.rivalled || r >= s.first.rank
	}
}

func (s *sectioner) close() {
	s.endGroup()
	if s.current != nil {
		s.current = s.current.parent
	}
	s.intro = ""
}

const longestIntro = 1200

func (s *sectioner) introduce(prose string) {
	if s.shown {
		s.intro, s.shown = "", false
	}
	if len(s.intro)+len(prose) <= longestIntro && (len(s.placed) > 0 || s.current != nil && !speaksOfFile(prose)) {
		s.intro = joinParagraphs(s.intro, prose)
	}
}

// endGroup ends a section of plain words at the last key that belongs to it.
func (s *sectioner) endGroup() {
	if s.current == nil || s.current.rank != overGroup {
		return
	}
	s.current = s.current.parent
	for i := len(s.placed) - s.strays; i < len(s.placed); i++ {
		s.placed[i].section = s.current
	}
	s.prefix, s.strays = "", 0
}

// enter takes in a block of comments and keys, and returns it without any title that it starts with.
// A framed block has an empty comment above it.
func (s *sectioner) enter(block []line, framed bool) []line {
	if r := plainTitleRank(block, framed); r != 0 && (r > overGroup || s.takesGroups()) {
		s.open(bareTitle(block[0].text), r)
		if !isAlsoHelp(block) {
			block = block[1:]
		}
	}
	at := slices.IndexFunc(block, func(l line) bool { return l.assigns() })
	if at < 0 {
		if prose := render(block); prose != "" {
			s.introduce(prose)
		}
		return nil
	}
	before := len(s.placed)
	for i := at; i < len(block); i++ {
		if l := &block[i]; l.kind == setting {
			l.key.Intro, l.key.First, s.shown = s.intro, !s.shown, true
			s.placed = append(s.placed, placement{l.key, s.current})
		}
	}
	if s.current != nil && s.current.rank == overGroup {
		s.follow(block[at].key.Name, at > 0, len(s.placed)-before)
	}
	return block
}

// takesGroups reports whether a level is left for plain words to be a heading on.
func (s *sectioner) takesGroups() bool {
	under := s.current
	if under != nil && under.rank == overGroup {
		under = under.parent
	}
	return under == nil || under.parent == nil || under.parent == s.first && !s.rivalled && speaksOfFile(s.first.title)
}

const mostStrays = 8

// follow notes whether a further block carries on the group: by its first key's name, or by having no comment to say otherwise.
func (s *sectioner) follow(name string, commented bool, keys int) {
	prefix, _, _ := strings.Cut(name, "_")
	switch {
	case s.prefix == "":
		s.prefix = prefix
	case prefix == s.prefix, len(prefix) > 2 && strings.Contains(strings.ToUpper(s.current.title), prefix):
		s.strays = 0
	case commented || s.strays > 0 || !namesSection(s.current.title):
		if s.strays += keys; s.strays > mostStrays {
			s.endGroup()
		}
	}
}

// finish gives each key its outermost and innermost heading.
func (s *sectioner) finish() {
	s.endGroup()
	var fileTitle *section
	if s.first != nil && !s.rivalled && s.first.rank > overGroup && (s.others || speaksOfFile(s.first.title)) {
		fileTitle = s.first
	}
	var path []string
	for i, p := range s.placed {
		if i == 0 || p.section != s.placed[i-1].section {
			path = p.section.path(fileTitle)
		}
		p.key.Section = path
	}
}

func (s *section) path(fileTitle *section) []string {
	if s == nil || s == fileTitle {
		return nil
	}
	outer := s
	for outer.parent != nil && outer.parent != fileTitle {
		outer = outer.parent
	}
	if outer.title == s.title {
		return []string{s.title}
	}
	return []string{outer.title, s.title}
}

// plainTitleRank tells whether a block's first line is a heading although it has no ornament.
func plainTitleRank(block []line, framed bool) rank {
	if block[0].kind != text || block[0].key != nil || !isTitle(block[0].text) {
		return 0
	}
	title := block[0].text
	alone := len(block) == 1 || block[1].kind != text
	if !alone && continues(title, block[1].text) {
		return 0
	}
	framed = framed && len(block) > 1 && block[1].kind == gap
	declared := namesSection(title) || !hasLower(title) && hasUpper(title) && !strings.Contains(title, "_")
	keys, bare := countKeys(block)
	switch {
	case keys == 0 && framed:
		return marked
	case keys == 0 && (alone || declared) && !endsInColon(title):
		return standalone
	case framed && (keys > 1 || declared):
		return marked
	case keys > 1 && (declared || bare || !alone), keys == 1 && declared && !alone:
		return overGroup
	}
	return 0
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

// isAlsoHelp reports whether a plain title says enough to be the first key's only help as well.
func isAlsoHelp(block []line) bool {
	title := block[0].text
	return len(block) > 1 && block[1].assigns() && (strings.Count(title, " ") > 1 || !isASCII(title)) && (!namesSection(title) || title != withoutRemark(title))
}
