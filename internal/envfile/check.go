package envfile

import (
	"slices"
	"strconv"

	"configui/internal/message"
)

// Finding is something in a file that a loader would not read as it was meant.
type Finding struct {
	ID      string // stable while other lines move; reveals no value
	Key     string
	Line    int
	Broken  bool // a chosen loader gives up on the line or, of assumed ones, none reads it
	Message message.Text
	Repair  message.Text // what Repair would do; zero if it has nothing to offer
}

// CheckLines lists what is wrong with a file for these loaders, by line.
func (ls Loaders) CheckLines(f *File) []Finding {
	var findings []Finding
	for _, found := range ls.check(f).findings {
		findings = append(findings, found.Finding)
	}
	return findings
}

// finding is a Finding with its repair. Of two repairs of one entry, the later one counts.
type finding struct {
	Finding
	kind    string
	edits   map[int][]string    // new lines for entries
	convert func(string) string // or a change to the whole text
	atStart bool                // Start makes the edits unasked
}

type checker struct {
	*reader
	findings  []finding
	counts    map[string]int
	above     map[string]string // the values so far, in a file with references
	plugins   *bool             // whether the file may define functions of its own; set on first use
	symfony   SymfonyApp
	needsUTF8 *Loader // one that fails on other bytes
	owner     *Loader // the one that keeps some keys for itself
}

// mostFindings is more than a file of settings can have. It bounds the work on one that is something else.
const mostFindings = 3 * MaxKeys

// mostAssignments is how many a file can have before its duplicates alone are too many to list.
const mostAssignments = mostFindings + MaxKeys

func (c *checker) isFull() bool { return len(c.findings) >= mostFindings }

// isFatal reports whether a line that some loader fails on is an error. Where the loaders are only
// assumed, it is not while any of them copes, since that may be the app's.
func (c *checker) isFatal(copes func(*Loader) bool) bool {
	if c.loaders.Assumed() {
		return c.loaders.first(copes) == nil
	}
	return slices.ContainsFunc(c.loaders, func(l *Loader) bool { return !copes(l) })
}

func (ls Loaders) check(f *File) *checker {
	c := &checker{reader: ls.reader(f), symfony: ls.Symfony(), counts: map[string]int{}, above: map[string]string{}}
	c.owner = ls.first(func(l *Loader) bool { return l.ownKeys != nil })
	c.needsUTF8 = ls.first(func(l *Loader) bool { return l.needsUTF8 })
	c.checkEncoding()
	c.checkLineEnds()
	outcomes := c.readAll(f.assignments(mostAssignments))
	resolved := ls.resolve(outcomes)
	next, lastKey := 0, ""
	for at := 0; at < len(f.Entries) && !c.isFull(); at++ {
		switch e := &f.Entries[at]; e.Kind {
		case Assignment:
			if next == len(outcomes) {
				continue
			}
			c.checkAssignment(at, &outcomes[next])
			if resolved.used != nil {
				c.above[e.Key] = outcomes[next].text
			}
			next, lastKey = next+1, e.Key
		case Broken:
			c.checkBroken(at, lastKey)
		case Comment, Disabled:
			c.checkComment(at, lastKey)
		}
	}
	c.checkReferences(outcomes, resolved.faults)
	c.checkDuplicates(outcomes, resolved.used)
	if c.isFull() {
		c.add("more", nil, "", message.New("The file has too many faults to list them all. Fix these first, or check that it is the right file.")).Broken = true
	}
	slices.SortStableFunc(c.findings, func(a, b finding) int { return a.Line - b.Line })
	return c
}

// add records a finding about e, which is nil for the whole file. A line without a key is known
// by the key above it, since a hash of its text would let anyone test guesses at it.
func (c *checker) add(kind string, e *Entry, near string, text message.Text) *finding {
	found := finding{Finding: Finding{ID: kind, Line: 1, Message: text}, kind: kind}
	if e != nil {
		found.Line = e.Line
		if !e.isComment() && e.Key != "" {
			found.Key, found.ID = e.Key, kind+":"+e.Key
		} else {
			found.ID = kind + ":after:" + near
		}
	}
	if c.counts[found.ID]++; c.counts[found.ID] > 1 {
		found.ID += ":" + strconv.Itoa(c.counts[found.ID])
	}
	c.findings = append(c.findings, found)
	return &c.findings[len(c.findings)-1]
}

func (f *finding) setRepair(repair message.Text, at int, lines []string) {
	f.Repair, f.edits = repair, map[int][]string{at: lines}
}

func (c *checker) checkDuplicates(outcomes []outcome, used map[int]bool) {
	last := make(map[string]int, len(outcomes))
	for i := range outcomes {
		last[outcomes[i].entry.Key] = i
	}
	if len(last) == len(outcomes) {
		return
	}
	ix := index{entries: c.file.Entries}
	for i := range outcomes {
		e := outcomes[i].entry
		if last[e.Key] == i || c.isFull() {
			continue
		}
		found := c.add("duplicate", e, "", message.New("{0} is a duplicate: it is set again on line {1}, and that one counts.", e.Key, outcomes[last[e.Key]].entry.Line))
		if at, _ := ix.atLine(e.Line); !used[i] {
			found.setRepair(message.New("Remove the earlier line."), at, nil)
		}
	}
}
