package edit

import (
	"maps"
	"slices"

	"configui/internal/envfile"
)

// Variables gives what to put into the app's environment. A variable beats every file, so a later layer's value takes
// the place of this file's, and the keys that depend on the app's mode are left for it to read.
func (s *Snapshot) Variables() (values map[string]envfile.Value, leftOut []string) {
	values = maps.Clone(s.Values)
	maps.Copy(values, s.lateValues())
	for _, layer := range s.readLayers() {
		for key, value := range layer.values {
			switch own, set := s.Values[key]; {
			case !set || !layer.beats(own):
			case layer.Mode == "":
				values[key] = value
			default:
				delete(values, key)
			}
		}
	}
	for key := range s.Values {
		if _, kept := values[key]; !kept {
			leftOut = append(leftOut, key)
		}
	}
	slices.Sort(leftOut)
	return s.Loaders.Variables(values), leftOut
}
