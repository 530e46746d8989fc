package envfile

import (
	"maps"
	"slices"
	"strings"
)

// Repair carries out the repairs of the findings with these IDs, and ignores other IDs.
// Like every edit it gives a file in UTF-8 without a byte order mark.
func (ls Loaders) Repair(f *File, ids []string) *File {
	c := ls.check(f)
	d := c.writer().draft(f)
	for _, found := range c.repairable(ids) {
		maps.Copy(d.replaced, found.edits)
		if found.convert != nil {
			d.convert = chain(d.convert, found.convert)
		}
	}
	repaired, _ := d.finish()
	return repaired
}

func (c *checker) repairable(ids []string) []finding {
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	return slices.DeleteFunc(c.findings, func(found finding) bool { return !wanted[found.ID] || found.Repair.IsZero() })
}

func chain(first, second func(string) string) func(string) string {
	if first == nil {
		return second
	}
	return func(text string) string { return second(first(text)) }
}

// Rewrite is an entry before and after a repair, without its last line end. After is empty if the entry goes.
type Rewrite struct{ Before, After string }

// PreviewRepairs gives what Repair would do to each line, by the finding's ID. Repairs of the whole file have none.
func (ls Loaders) PreviewRepairs(f *File, ids []string) map[string]Rewrite {
	rewrites := map[string]Rewrite{}
	for _, found := range ls.check(f).repairable(ids) {
		for at, lines := range found.edits {
			rewrites[found.ID] = Rewrite{f.Entries[at].body(), strings.Join(lines, "\n")}
		}
	}
	return rewrites
}

// Masked keeps the keys, quotes and comment signs, and hides all else: a comment may be the end of a secret.
func (r Rewrite) Masked(mask string) Rewrite {
	return Rewrite{maskLines(r.Before, mask), maskLines(r.After, mask)}
}

func maskLines(text, mask string) string {
	var lines []string
	for _, e := range Parse(text).Entries {
		lines = append(lines, e.masked(mask))
	}
	return strings.Join(slices.Compact(lines), "\n")
}

func (e *Entry) masked(mask string) string {
	body := e.body()
	h, assigns := parseHead(firstLine(body))
	switch {
	case e.Kind == Blank:
		return ""
	case e.isComment():
		return "# " + mask
	case !assigns:
		return mask
	case e.Kind == Broken: // its quote never closes
		return body[:h.valueAt+1] + mask
	}
	value := mask
	if e.Spelling == "" {
		value = ""
	} else if quote := e.Spelling[:1]; e.IsQuoted() {
		value = quote + mask + quote
	}
	tail := body[h.valueAt+len(e.Spelling):]
	if gap, _, hasComment := strings.Cut(tail, "#"); hasComment {
		tail = gap + "# " + mask
	}
	return body[:h.valueAt] + value + tail
}
