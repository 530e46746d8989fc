package outline

import (
	"slices"
	"strings"
)

// section is a heading, with the heading that it stands under.
type section struct {
	title   string
	prose   string // between it and its first key or heading
	rank    rank
	parent  *section
	hasKeys bool // right under it
}

// isPeerOf reports whether a title differs from this one only by an empty line: both say "... settings" in plain words.
func (s *section) isPeerOf(title string, r rank) bool {
	bothPlain := r == overGroup && s.rank == standalone
	return bothPlain && s.hasKeys && namesSection(s.title) && namesSection(title)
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

	intro   string // of the current section
	passing bool   // it stands between keys, and so is about the next few only
	shown   bool   // some key has the intro in its help

	pastOpening bool // the file's first paragraph has been read

	// Plain words above a group do not say where their reach ends, so the keys have to.
	prefix    string // the first word of the group's first key
	unrelated int    // how many of the last keys placed have nothing to do with the group
}

func (s *sectioner) open(title string, r rank) {
	s.endGroup()
	for s.current != nil && (s.current.rank <= r || s.current.isPeerOf(title, r)) {
		s.current = s.current.parent
	}
	title, link := cutLink(title)
	s.current = &section{title: title, rank: r, parent: s.current}
	if s.intro, s.shown, s.passing = "", false, false; r > overGroup {
		s.intro, s.current.prose = link, link
	}
	switch {
	case s.first == nil && len(s.placed) == 0:
		s.first = s.current
	case s.first != nil:
		s.rivalled = s.rivalled || r == s.first.rank
	}
}

func (s *sectioner) close() {
	s.endGroup()
	if s.current != nil {
		s.current = s.current.parent
	}
	s.intro = ""
}

const (
	longestIntro      = 1200
	longestShortIntro = 100 // above the first key, anything longer is still about the file
)

func (s *sectioner) introduce(prose string) {
	if s.shown {
		s.intro, s.shown, s.passing = "", false, true
	}
	switch {
	case len(s.placed) == 0 && s.current == nil:
		if s.intro = ""; s.pastOpening && len(prose) <= longestShortIntro && !speaksOfFile(prose) {
			s.intro = prose
		}
		s.pastOpening, s.passing = true, true
	case len(s.intro)+len(prose) <= longestIntro && (len(s.placed) > 0 || !speaksOfFile(prose)):
		s.intro = joinParagraphs(s.intro, prose)
		if s.current != nil && !s.current.hasKeys && !s.passing {
			s.current.prose = s.intro
		}
	}
}

// endGroup ends a section of plain words at the last key that belongs to it.
func (s *sectioner) endGroup() {
	if s.current == nil || s.current.rank != overGroup {
		return
	}
	s.current = s.current.parent
	for i := len(s.placed) - s.unrelated; i < len(s.placed); i++ {
		s.placed[i].section = s.current
	}
	s.prefix, s.unrelated = "", 0
}

// enter takes in a block of comments and keys, and returns it without any title that it starts with.
// If the block has no comment at its top, the prose that came just before stands in for one.
func (s *sectioner) enter(block []line, above opening) (rest []line, preface string) {
	if r := plainTitleRank(block, above); r != 0 {
		s.open(withoutExplanation(bareTitle(block[0].text)), r)
		if block[0].rank = r; !isAlsoHelp(block) {
			block = block[1:]
		}
	}
	at := slices.IndexFunc(block, func(l line) bool { return l.assigns() })
	if at < 0 {
		if prose := render(block); prose != "" {
			s.introduce(prose)
		}
		return nil, ""
	}
	if at == 0 && !s.shown {
		preface = s.intro
	}
	before := len(s.placed)
	for i := at; i < len(block); i++ {
		if l := &block[i]; l.kind == setting {
			l.key.Intro, l.key.First, s.shown = s.intro, !s.shown, true
			s.placed = append(s.placed, placement{l.key, s.current})
		}
	}
	if s.current != nil {
		if s.current.hasKeys = true; s.current.rank == overGroup {
			s.follow(block[at].key.Name, block[:at], len(s.placed)-before)
		}
	}
	if s.passing {
		s.intro = ""
	}
	return block, preface
}

const mostUnrelated = 8

// follow notes whether a further block carries on the group. Its first key's name may say so. Under
// a title that calls itself a section, so does any block with no title of its own.
func (s *sectioner) follow(name string, comment []line, keys int) {
	prefix, _, _ := strings.Cut(name, "_")
	switch {
	case s.prefix == "":
		s.prefix = prefix
	case prefix == s.prefix, len(prefix) > 2 && strings.Contains(strings.ToUpper(s.current.title), prefix):
		s.unrelated = 0
	case s.unrelated > 0 || !namesSection(s.current.title) || len(comment) > 0 && isTitle(comment[0].text):
		if s.unrelated += keys; s.unrelated > mostUnrelated {
			s.endGroup()
		}
	}
}

// finish gives each key its headings. A third level shares the second's place.
func (s *sectioner) finish() {
	s.endGroup()
	var fileTitle *section
	standsAboveAll := s.first != nil && !s.rivalled && s.first.rank > overGroup
	if standsAboveAll && (!s.first.hasKeys || speaksOfFile(s.first.title)) {
		fileTitle = s.first
	}
	var path []string
	var headings []Heading
	for i, p := range s.placed {
		if i == 0 || p.section != s.placed[i-1].section {
			path, headings = p.section.path(fileTitle)
		}
		p.key.Section, p.key.Headings = path, headings
		if k := p.key; k.First && k.Own == "" {
			k.Own, k.First = k.Intro, false
		}
	}
}

func (s *section) path(fileTitle *section) ([]string, []Heading) {
	if s == nil || s == fileTitle {
		return nil, nil
	}
	own := headingOf(s.title, s.prose)
	switch above, headings := s.parent.path(fileTitle); {
	case len(above) == 0:
		return []string{s.title}, []Heading{own}
	case above[len(above)-1] == s.title:
		return above, headings
	case len(above) == 1:
		return []string{above[0], s.title}, []Heading{headings[0], own}
	default:
		middle := withoutRemark(s.parent.title)
		own.Title = headingOf(middle, "").Title + titleJoint + own.Title
		return []string{above[0], middle + titleJoint + s.title}, []Heading{headings[0], own}
	}
}
