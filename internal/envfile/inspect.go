package envfile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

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

// Inspect lists what is wrong with a file for these loaders, by line.
func (ls Loaders) Inspect(f *File) []Finding {
	var findings []Finding
	for _, found := range ls.inspect(f).findings {
		findings = append(findings, found.Finding)
	}
	return findings
}

// Repair carries out the repairs of the findings with these IDs, and ignores other IDs.
// Like every edit it gives a file in UTF-8 without a byte order mark.
func (ls Loaders) Repair(f *File, ids []string) *File {
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	in := ls.inspect(f)
	d := in.writer().draft(f)
	for _, found := range in.findings {
		if !wanted[found.ID] {
			continue
		}
		maps.Copy(d.replaced, found.edits)
		if found.convert != nil {
			d.convert = chain(d.convert, found.convert)
		}
	}
	repaired, _ := d.finish()
	return repaired
}

func chain(first, second func(string) string) func(string) string {
	if first == nil {
		return second
	}
	return func(text string) string { return second(first(text)) }
}

// finding is a Finding with its repair. Of two repairs of one entry, the later one counts.
type finding struct {
	Finding
	kind    string
	edits   map[int][]string    // new lines for entries
	convert func(string) string // or a change to the whole text
	atStart bool                // Start makes the edits unasked
}

type inspection struct {
	*reader
	findings []finding
	counts   map[string]int
	above    map[string]string // the values so far, in a file with references
	plugins  *bool             // whether the file may define functions of its own; set on first use
	owner    *Loader           // the one that keeps some keys for itself
}

// mostFindings is more than a file of settings can have. It bounds the work on one that is something else.
const mostFindings = 3 * MaxKeys

func (in *inspection) isFull() bool { return len(in.findings) >= mostFindings }

// isFatal reports whether a line that some loader fails on is an error. Where the loaders are only
// assumed, it is not while any of them copes, since that may be the app's.
func (in *inspection) isFatal(copes func(*Loader) bool) bool {
	if in.loaders.assumed() {
		return in.loaders.first(copes) == nil
	}
	return slices.ContainsFunc(in.loaders, func(l *Loader) bool { return !copes(l) })
}

func (ls Loaders) inspect(f *File) *inspection {
	in := &inspection{reader: ls.reader(f), counts: map[string]int{}, above: map[string]string{}}
	in.owner = ls.first(func(l *Loader) bool { return l.ownKeys != nil })
	in.checkEncoding()
	in.checkLineEnds()
	verdicts := in.judgeAll()
	resolved := ls.resolve(verdicts)
	next, lastKey := 0, ""
	for at := 0; at < len(f.Entries) && !in.isFull(); at++ {
		switch e := &f.Entries[at]; e.Kind {
		case Assignment:
			in.checkAssignment(at, &verdicts[next])
			if resolved.used != nil {
				in.above[e.Key] = verdicts[next].text
			}
			next, lastKey = next+1, e.Key
		case Broken:
			in.checkBroken(at, lastKey)
		case Comment, Disabled:
			in.checkComment(at, lastKey)
		}
	}
	in.checkReferences(verdicts, resolved.snags)
	in.checkDuplicates(verdicts, resolved.used)
	if in.isFull() {
		in.add("more", nil, "", message.New("The file has too many faults to list them all. Mend these first, or check that it is the right file.")).Broken = true
	}
	slices.SortStableFunc(in.findings, func(a, b finding) int { return a.Line - b.Line })
	return in
}

// add records a finding about e, which is nil for the whole file. A line without a key is known
// by the key above it, since a hash of its text would let anyone test guesses at it.
func (in *inspection) add(kind string, e *Entry, near string, text message.Text) *finding {
	found := finding{Finding: Finding{ID: kind, Line: 1, Message: text}, kind: kind}
	if e != nil {
		found.Line = e.Line
		if !e.isComment() && e.Key != "" {
			found.Key, found.ID = e.Key, kind+":"+e.Key
		} else {
			found.ID = kind + ":after:" + near
		}
	}
	if in.counts[found.ID]++; in.counts[found.ID] > 1 {
		found.ID += ":" + strconv.Itoa(in.counts[found.ID])
	}
	in.findings = append(in.findings, found)
	return &in.findings[len(in.findings)-1]
}

func (f *finding) offer(repair message.Text, at int, lines []string) {
	f.Repair, f.edits = repair, map[int][]string{at: lines}
}

func (in *inspection) checkReferences(verdicts []verdict, snags []snag) {
	if len(snags) == 0 {
		return
	}
	circle := circles(verdicts)
	assigned := make(map[string]bool, len(verdicts))
	for i := range verdicts {
		assigned[verdicts[i].entry.Key] = true
	}
	reported := -1
	for _, s := range snags {
		v := &verdicts[s.at]
		e := v.entry
		// A misread reference is reported as that, and its name may be a piece of the value.
		if s.at == reported || in.isFull() || v.slip == takesDollar || v.slip == garblesReference || s.kind == unset && isSystemVariable(s.name) {
			continue
		}
		reported = s.at
		switch {
		case s.kind == tooLarge:
			in.add("too-large", e, "", message.New("The references in {0} add up to more text than the limit allows, so they are left unresolved. Shorten the chain.", e.Key))
		case s.kind == emptyDefault:
			in.add("empty-default", e, "", message.New("{0} has a default for {1}, but {2} does not use it while {1} is empty. Unset {1}, or give it a value.", e.Key, s.name, s.loader.Title))
		case s.kind == expandedAgain:
			in.add("expanded-again", e, "", message.New("{0} refers to {1}, whose value has a dollar sign. The loader {2} may take that for another reference, so type the value itself in {0}.", e.Key, s.name, s.loader.Title))
		case circle[s.name] == circle[e.Key]:
			in.add("cycle", e, "", message.New("{0} refers back to itself through {1}, and such a cycle has no value. Type a value for one of them.", e.Key, s.name))
		case assigned[s.name]:
			in.add("later", e, "", message.New("{0} refers to {1}, which is set only further down, too late for most loaders. Move {1} above it.", e.Key, s.name))
		case strings.Contains(e.Spelling, "${"+s.name) && keyLength(s.name) == len(s.name):
			in.add("undefined", e, "", message.New("{0} refers to {1}, which this file does not set. Set it here or in the app's environment.", e.Key, s.name))
		default: // without braces, the name may be the end of a password
			in.add("undefined", e, "", message.New("{0} refers to a name that this file does not set. If its dollar sign is meant as text, type the value again.", e.Key))
		}
	}
}

func (in *inspection) checkDuplicates(verdicts []verdict, used map[int]bool) {
	last := make(map[string]int, len(verdicts))
	for i := range verdicts {
		last[verdicts[i].entry.Key] = i
	}
	if len(last) == len(verdicts) {
		return
	}
	ix := index{entries: in.file.Entries}
	for i := range verdicts {
		e := verdicts[i].entry
		if last[e.Key] == i || in.isFull() {
			continue
		}
		found := in.add("duplicate", e, "", message.New("{0} is a duplicate: it is set again on line {1}, and that one counts.", e.Key, verdicts[last[e.Key]].entry.Line))
		if at, _ := ix.atLine(e.Line); !used[i] {
			found.offer(message.New("Remove the earlier line."), at, nil)
		}
	}
}
