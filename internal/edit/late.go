package edit

import (
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
)

// Newer releases of Symfony resolve references once all their files are loaded, so a later file changes what this one's stand for.

// lateValues gives the keys that the app gets otherwise for that reason, though no later file sets them.
func (s *Snapshot) lateValues() map[string]envfile.Value {
	return s.late.get(func() map[string]envfile.Value {
		above := slices.DeleteFunc(slices.Clone(s.Layers), func(l Layer) bool { return !l.Above || l.Mode != "" })
		if !s.Loaders.Symfony().LateReferences || len(above) == 0 {
			return nil
		}
		whole := &envfile.File{Entries: slices.Clone(s.stack().file.Entries)}
		for _, layer := range above {
			whole.Entries = append(whole.Entries, layer.File.Entries...)
		}
		late := map[string]envfile.Value{}
		for key, value := range s.Loaders.Read(whole) {
			if own := s.Values[key]; own.Expression != "" && own.Expression == value.Expression && own.Text != value.Text {
				own.Text, own.Incomplete = value.Text, value.Incomplete
				late[key] = own
			}
		}
		return late
	})
}

// lateOrigin finds the line of a later file that changes a key through its references.
func (s *Snapshot) lateOrigin(key string) (Origin, bool) {
	value, differs := s.lateValues()[key]
	if !differs {
		return Origin{}, false
	}
	seen := map[string]bool{}
	for names := slices.Clone(value.References); len(names) > 0; names = names[1:] {
		name := names[0]
		if origin, found := s.overridingLayer(name); found {
			// Nothing tells which parts of the later file's text are secret.
			return Origin{Place: origin.Place, Value: showNothing.mask(key, value.Text), Wins: true, text: value.Text,
				Note: message.New("It refers to {0}.", name)}, true
		}
		if !seen[name] {
			seen[name], names = true, append(names, s.Values[name].References...)
		}
	}
	return Origin{}, false
}
