package edit

import (
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
)

// Reading settles a Doubt.
type Reading uint8

// The readings of an imported line.
const (
	AsRead    Reading = iota + 1 // what the loaders make of it, and so what an app got from it
	AsWritten                    // all of its text
)

// Doubt is an imported line that the loaders read otherwise than its author seems to have meant it.
type Doubt struct {
	Key               string
	Message           message.Text
	AsRead, AsWritten Change // may hold a secret
}

// requestImport asks for every value of an imported file, as the project's loaders read it.
func (pl *plan) requestImport() error {
	if pl.edit.Import == nil {
		return nil
	}
	file, err := envfile.Decode(pl.edit.Import)
	if err != nil {
		return message.New("Nothing was imported. {0}", message.Of(err))
	}
	for _, entry := range file.Entries {
		if entry.Kind == envfile.Broken {
			pl.object("", Refused, message.New("Line {0} of the import is neither KEY=value nor a comment, or it has a quote that never closes. Correct it and import again.", entry.Line))
			return nil
		}
	}
	incoming := &Snapshot{Sources: Sources{Schema: pl.before.Schema}, File: file, reading: reading{Values: pl.before.Loaders.Read(file)}}
	if pl.incoming = incoming; len(incoming.Values) == 0 {
		pl.object("", Refused, message.New("The import has no settings. A setting is a line such as KEY=value."))
	}
	ambiguities := pl.before.Loaders.Ambiguities(file)
	for _, key := range incoming.keysWhere(func(string) bool { return true }) {
		ambiguity, isAmbiguous := ambiguities[key]
		switch value := incoming.Values[key]; {
		case incoming.isStrayData(key):
			pl.skip("", message.New("Line {0} of the import looks like the end of a value of several lines that has no quotes round it.", value.Line))
		case isAmbiguous && pl.before.Schema.Field(key) != nil:
			pl.requestAmbiguous(pl.before.name(key), ambiguity)
		case incoming.isCutFromPassword(key, value.Text):
			pl.skip(key, message.New("Line {0} of the import has a “#” in a URL's password, where the value would be cut short. Put quotes round it.", value.Line))
		default:
			change := incoming.written(key).change(key)
			if !value.Incomplete && slices.ContainsFunc(value.References, func(name string) bool { return incoming.Values[name].Line > 0 }) {
				change.resolved = &value.Text
			}
			pl.request(change, imported)
		}
	}
	return nil
}

// requestAmbiguous asks which reading is wanted, unless the file has one of them already.
func (pl *plan) requestAmbiguous(key string, a envfile.Ambiguity) {
	doubt := Doubt{key, a.Message, writtenOf(a.Read).change(key), writtenOf(a.Meant).change(key)}
	switch stored, reading := pl.before.written(key), pl.edit.Readings[key]; {
	case reading == AsRead, reading == 0 && stored == writtenOf(a.Read) && a.Read.Text != "":
		pl.request(doubt.AsRead, imported)
	case reading == AsWritten, stored == writtenOf(a.Meant):
		pl.request(doubt.AsWritten, imported)
	case !slices.ContainsFunc(pl.edit.Changes, func(c Change) bool { return c.Key == key }):
		pl.doubts = append(pl.doubts, doubt)
		pl.object(key, Undecided, message.New("Line {0} of the import can be read in two ways. {1}", a.Read.Line, a.Message))
	}
}

// importedChanges lists what the import asks for and may have.
func (pl *plan) importedChanges() []Change {
	var changes []Change
	for _, r := range pl.accepted {
		if r.source == imported {
			changes = append(changes, r.Change)
		}
	}
	return changes
}

// checkResolved refuses an imported reference that no longer gives what it gave in its own file.
func (pl *plan) checkResolved(r request) {
	if value, _ := pl.after.Value(r.Key); r.resolved != nil && value.Expression != "" && value.Text != *r.resolved {
		pl.object(r.Key, Refused, message.New("Its reference would give another value here than in the import, since the key that it names is left out or stands further down. Enter the value itself."))
	}
}

// change asks for a key to be written like this, references and all.
func (w written) change(key string) Change {
	return Change{Key: key, Value: w.text, Unset: !w.set, Expand: w.expands}
}
