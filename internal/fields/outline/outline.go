// Package outline reads the layout of a template: which lines are keys, which are headings, and
// which comment belongs to which key. It goes by shape rather than by wording wherever it can, so
// that it works in any language.
package outline

import (
	"cmp"

	"configui/internal/envfile"
)

// Key is one setting of a template, with all that the template says about it.
type Key struct {
	Name     string
	Line     int      // of the assignment that gives Default
	Default  string   // unquoted, references left as written
	Disabled bool     // every assignment is commented out
	Section  []string // its headings as they are written
	Headings []Heading

	Own    string // the comments above, beside and below it
	Shared string // the comment of the group that it is in
	Intro  string // what stands between its heading and the first key
	First  bool   // it is the first key after Intro, and so shows it

	AfterOptional bool // a line such as "Optional settings" stands somewhere above it

	leads   string // the comment above it, if later keys share it
	mention string // a paragraph elsewhere that names it; too loosely tied to guess from

	Alternatives []string // the values of its other assignments, in order, Default among them
	Examples     []string // the values of assignments that are part of a comment
}

// Help is what to show for the key: paragraphs parted by an empty line.
func (k *Key) Help() string {
	help := joinParagraphs(k.Own, k.Shared)
	if k.First {
		help = joinParagraphs(help, k.Intro)
	}
	return cmp.Or(help, k.mention)
}

// Read lists a template's keys in order, each once.
func Read(template *envfile.File) []Key {
	lines := classify(template.Entries)
	keys := findKeys(lines)
	markHeadings(lines)

	var sections sectioner
	for at := 0; at < len(lines); {
		switch l := &lines[at]; l.kind {
		case heading:
			sections.open(l.text, l.rank)
		case closing:
			sections.close()
		case aside:
			sections.introduce(l.text)
		case text, setting, repeat:
			end := blockEnd(lines, at)
			attachHelp(sections.enter(lines[at:end], openingOf(lines, at)))
			at = end
			continue
		}
		at++
	}
	sections.finish()
	markOptionalPart(lines)
	attachLegends(lines, keys)
	attachMentions(lines, keys)
	return keys
}

// opening is what stands right above a block.
type opening uint8

const (
	afterSpace   opening = iota
	afterHeading         // so the block's first line is none
	afterGap             // an empty comment
	afterLoneGap         // an empty comment that opens a paragraph, as the top of a frame does
)

func openingOf(lines []line, at int) opening {
	switch {
	case at == 0:
	case lines[at-1].kind == heading:
		return afterHeading
	case lines[at-1].kind != gap:
	case at > 1 && lines[at-2].kind == blank:
		return afterLoneGap
	default:
		return afterGap
	}
	return afterSpace
}

// blockEnd finds the end of a run of comments and keys. An empty comment after a key ends it as
// an empty line does, for in a commented-out part of a file that is what it once was.
func blockEnd(lines []line, at int) int {
	for start := at; at < len(lines); at++ {
		switch lines[at].kind {
		case blank, heading, closing, aside:
			return at
		case gap:
			if lines[at-1].assigns() {
				return at
			}
		case text:
			if at > start && lines[at-1].assigns() && opensSection(lines[at:]) {
				return at
			}
		}
	}
	return at
}

// opensSection tells a heading with no empty line above it: it calls itself one, and keys follow at once.
func opensSection(lines []line) bool {
	keysFollow := len(lines) > 2 && lines[1].kind == setting && lines[2].kind == setting
	return keysFollow && lines[0].key == nil && namesSection(lines[0].text) && isTitle(lines[0].text)
}
