package form

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/message"
)

// Draft is an edit that is not saved yet. It lives in the browser alone, and travels from page to page in hidden fields.
type Draft struct {
	Entries        []Entry // the changed rows
	Revision       string
	Force, Repairs []string
	Sync           bool
	Undo, Restore  string
	Import         []byte
}

// Parse reads a posted form, leaving out the rows that were not touched.
func Parse(posted url.Values) (Draft, error) {
	imported, err := base64.RawURLEncoding.DecodeString(posted.Get("import"))
	if err != nil {
		return Draft{}, message.New("The form arrived damaged. Go back and try again.")
	}
	draft := Draft{
		Entries: changedEntries(posted),
		Force:   posted["force"], Repairs: posted["repair"],
		Sync: posted.Has("sync"), Undo: posted.Get("undo"), Restore: posted.Get("restore"),
	}
	if len(imported) > 0 {
		draft.Import = imported
	}
	// Settling a conflict adds the newer revision after the form's own.
	if revisions := posted["revision"]; len(revisions) > 0 {
		draft.Revision = revisions[len(revisions)-1]
	}
	return draft, nil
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

// Has reports whether the draft changes a key.
func (d Draft) Has(key string) bool {
	return slices.ContainsFunc(d.Entries, func(entry Entry) bool { return entry.Key == key })
}

// Drop forgets the change to a key.
func (d *Draft) Drop(key string) {
	d.Entries = slices.DeleteFunc(d.Entries, func(entry Entry) bool { return entry.Key == key })
}

// Typed is the part of the draft that belongs to the rows.
func (d Draft) Typed() Draft { return Draft{Entries: d.Entries, Revision: d.Revision} }

// Edit is the draft as the store takes it.
func (d Draft) Edit() edit.Edit {
	e := edit.Edit{
		Revision: d.Revision, Force: d.Force, Repairs: d.Repairs,
		Sync: d.Sync, Undo: d.Undo, Restore: d.Restore, Import: d.Import,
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
	for _, key := range d.Force {
		add("force", key)
	}
	for _, id := range d.Repairs {
		add("repair", id)
	}
	addIf(d.Revision != "", "revision", d.Revision)
	addIf(d.Sync, "sync", "on")
	addIf(d.Undo != "", "undo", d.Undo)
	addIf(d.Restore != "", "restore", d.Restore)
	addIf(d.Import != nil, "import", base64.RawURLEncoding.EncodeToString(d.Import))
	return inputs
}
