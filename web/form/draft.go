package form

import (
	"net/url"
	"slices"
	"strings"

	"configui/internal/edit"
)

// Draft is an edit that is not saved yet. It lives in the browser alone, and travels from page to page in hidden fields.
type Draft struct {
	Entries  []Entry           // the changed rows
	Revision string            // the marks of the stored values that the person has seen
	Made     map[string]string // the secrets that were made up for it, so that they stay the same
	Ahead    bool              // the editor beneath the panel does not show this draft, and must load again
	FirstRun FirstRun

	// The rest belongs to one review.
	Force, Repairs             []string
	TakeDefaults, KeepDefaults []string
	Undo, Restore              string
	Sync, Only, Imported       bool
	LeftOut                    []edit.Skipped // by the import
	CopyFrom                   string         // a file to compare with
	Copy                       []string       // the keys to take from it
	Format                     string         // to download; "" for the file itself
}

// Parse reads a posted form, leaving out the rows that were not touched.
func Parse(posted url.Values) Draft {
	words := func(name string) []string { return slices.Collect(strings.FieldsSeq(strings.Join(posted[name], " "))) }
	draft := Draft{
		Entries: changedEntries(posted), Revision: posted.Get("revision"), Made: withPrefix(posted, madePrefix), Ahead: posted.Has("ahead"),
		FirstRun: parseFirstRun(posted), Force: posted["force"], Repairs: posted["repair"],
		TakeDefaults: words("take-default"), KeepDefaults: words("keep-default"),
		Undo: posted.Get("undo"), Restore: posted.Get("restore"),
		Sync: posted.Has("sync"), Only: last(posted["only"]) != "", Imported: posted.Has("imported"), LeftOut: parseLeftOut(posted),
		CopyFrom: last(posted["other-file"]), Copy: posted["copy"], Format: last(posted["format"]),
	}
	draft.settle(posted)
	return draft
}

func changedEntries(posted url.Values) []Entry {
	var entries []Entry
	withControl := map[string]bool{}
	for name := range posted {
		rest, isValue := strings.CutPrefix(name, valuePrefix)
		if !isValue {
			continue
		}
		tag, key, _ := strings.Cut(rest, ".")
		withControl[key] = true
		entry := readEntry(posted, key, posted.Get(name))
		if entry.isTouched(tag) {
			entries = append(entries, entry)
		}
	}
	// Radio buttons with none chosen send no value.
	for name := range posted {
		if key, isMode := strings.CutPrefix(name, modePrefix); isMode && !withControl[key] {
			entries = append(entries, readEntry(posted, key, ""))
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	return entries
}

// Put replaces the draft's entry for a key.
func (d *Draft) Put(entry Entry) {
	d.Drop(entry.Key)
	d.Entries = append(d.Entries, entry)
}

// PutAll is Put for many entries.
func (d *Draft) PutAll(entries []Entry) {
	replaced := map[string]bool{}
	for _, entry := range entries {
		replaced[entry.Key] = true
	}
	d.Entries = append(slices.DeleteFunc(d.Entries, func(entry Entry) bool { return replaced[entry.Key] }), entries...)
}

// Keys lists the changed rows.
func (d Draft) Keys() []string {
	keys := make([]string, len(d.Entries))
	for i, entry := range d.Entries {
		keys[i] = entry.Key
	}
	return keys
}

// HasChanges reports whether a person would lose anything with the draft.
func (d Draft) HasChanges() bool { return len(d.Entries) > 0 || d.FirstRun.URL != "" }

// Has reports whether the draft changes a key.
func (d Draft) Has(key string) bool {
	return slices.ContainsFunc(d.Entries, func(entry Entry) bool { return entry.Key == key })
}

// Drop forgets the change to a key.
func (d *Draft) Drop(key string) {
	d.Entries = slices.DeleteFunc(d.Entries, func(entry Entry) bool { return entry.Key == key })
}

// Typed is the part of the draft that belongs to the rows.
func (d Draft) Typed() Draft {
	return Draft{Entries: d.Entries, Revision: d.Revision, Made: d.Made, Ahead: d.Ahead, FirstRun: d.FirstRun}
}

// Edit is the draft as the engine takes it, but for the Revision and the keys to Copy.
func (d Draft) Edit() edit.Edit {
	e := edit.Edit{
		Made: d.Made, Force: d.Force, Repairs: d.Repairs, TakeDefaults: d.TakeDefaults, KeepDefaults: d.KeepDefaults,
		Undo: d.Undo, Restore: d.Restore, Sync: d.Sync, Only: d.Only,
	}
	if d.SetsUp() {
		e.Setup, e.URL, e.KeepInForce = true, d.FirstRun.Address(), d.FirstRun.KeepInForce
	}
	for _, entry := range d.Entries {
		e.Changes = append(e.Changes, entry.change())
	}
	return e
}

// Input is a hidden field.
type Input struct{ Name, Value string }

// Inputs are the hidden fields that Parse turns into this draft again.
func (d Draft) Inputs() []Input {
	var inputs []Input
	add := func(name, value string) { inputs = append(inputs, Input{name, value}) }
	addIf := func(wanted bool, name, value string) {
		if wanted {
			add(name, value)
		}
	}
	for _, entry := range d.Entries {
		add(valuePrefix+"."+entry.Key, entry.Text) // no tag, so it always counts as changed
		addIf(entry.Mode != "", entry.ModeName(), string(entry.Mode))
		addIf(entry.Expand, entry.ExpandName(), "on")
		addIf(entry.Hash, entry.HashName(), "on")
		addIf(entry.SplitURL, entry.PasswordName(), entry.Password)
	}
	addAll := func(name string, values []string) {
		for _, value := range values {
			add(name, value)
		}
	}
	addIf(d.Revision != "", "revision", d.Revision)
	addIf(d.Ahead, "ahead", "on")
	addAll("force", d.Force)
	addAll("repair", d.Repairs)
	addAll("take-default", d.TakeDefaults)
	addAll("keep-default", d.KeepDefaults)
	addIf(d.Undo != "", "undo", d.Undo)
	addIf(d.Restore != "", "restore", d.Restore)
	addIf(d.Sync, "sync", "on")
	addIf(d.Only, "only", "on")
	addIf(d.Imported, "imported", "on")
	addIf(d.CopyFrom != "", "other-file", d.CopyFrom)
	addAll("copy", d.Copy)
	addIf(d.Format != "", "format", d.Format)
	return slices.Concat(inputs, d.FirstRun.Inputs(), d.MadeInputs(), d.leftOutInputs())
}
