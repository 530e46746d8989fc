package envfile

import (
	"bytes"
	"slices"
	"strings"
)

// choicePrefix starts the comment by which a choice of loaders travels with the file.
const choicePrefix = "# configui loader:"

func isChoice(e Entry) bool { return e.Kind == Comment && strings.HasPrefix(e.Raw, choicePrefix) }

// ChosenLoaders gives the loaders that the file names, or nil. Names that are not known are left out.
func (f *File) ChosenLoaders() Loaders {
	at := slices.IndexFunc(f.Entries, isChoice)
	if at < 0 {
		return nil
	}
	names := strings.Fields(strings.ReplaceAll(f.Entries[at].Raw[len(choicePrefix):], ",", " "))
	if chosen := only(names); len(chosen) > 0 {
		return chosen
	}
	return nil
}

// ChosenIn is ChosenLoaders for a file as it is stored, which it parses only if need be.
func ChosenIn(raw []byte) Loaders {
	if !bytes.Contains(raw, []byte(choicePrefix)) {
		return nil
	}
	f, err := Decode(raw)
	if err != nil {
		return nil
	}
	return f.ChosenLoaders()
}

// WithChosenLoaders gives the file with a last line that names the loaders, or with none for no
// loaders. A line that is there already changes in its place.
func (f *File) WithChosenLoaders(ls Loaders) *File {
	var lines []string
	if len(ls) > 0 {
		lines = []string{choicePrefix + " " + strings.Join(ls.Names(), " ")}
	}
	d := ls.writer().draft(f)
	for at, e := range f.Entries {
		if isChoice(e) {
			d.replaced[at], lines = lines, nil
		}
	}
	d.inserted[len(f.Entries)] = lines
	changed, _ := d.finish()
	return changed
}
