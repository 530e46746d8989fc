package edit

import (
	"bytes"
	"cmp"
	"slices"

	"configui/internal/envfile"
)

// Layer is another env file that the app reads.
type Layer struct {
	Name       string
	Raw        []byte
	File       *envfile.File
	IsTemplate bool   // so the edited file needs only what differs from it
	Above      bool   // it is read after the edited file
	Mode       string // the only mode in which it is read, such as "production"; "" for always
}

func (l Layer) equal(other Layer) bool {
	return l.Name == other.Name && l.Above == other.Above && bytes.Equal(l.Raw, other.Raw)
}

// layersBelow lists the files that the app always reads before the edited one.
func (s *Snapshot) layersBelow() []Layer {
	return slices.DeleteFunc(slices.Clone(s.Layers), func(l Layer) bool { return l.Above || l.Mode != "" })
}

// OverTemplate reports whether the app reads the template too.
func (s *Sources) OverTemplate() bool {
	return slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.IsTemplate })
}

// stack is the lower layers and then the edited file, as one file whose lines are numbered through.
type stack struct {
	file    *envfile.File
	offsets []int // what was added to the line numbers of each lower layer, and last of the edited file
}

func (s *Snapshot) stack() stack {
	if len(s.layersBelow()) == 0 {
		return stack{s.File, []int{0}}
	}
	st := stack{file: &envfile.File{}}
	add := func(file *envfile.File) {
		offset := 0
		if n := len(st.file.Entries); n > 0 {
			offset = st.file.Entries[n-1].Line
		}
		st.offsets = append(st.offsets, offset)
		for _, entry := range file.Entries {
			entry.Line += offset
			st.file.Entries = append(st.file.Entries, entry)
		}
	}
	for _, layer := range s.layersBelow() {
		add(layer.File)
	}
	add(s.File)
	return st
}

// origin is the line of a lower layer that gives a key its value.
type origin struct {
	file string
	line int
}

func (s *Snapshot) readOverLayers() (map[string]envfile.Value, map[string]origin) {
	below := s.layersBelow()
	if len(below) == 0 {
		return s.Loaders.Read(s.File), nil
	}
	st := s.stack()
	values, origins := s.Loaders.Read(st.file), map[string]origin{}
	for key, value := range values {
		i, _ := slices.BinarySearch(st.offsets, value.Line)
		value.Line -= st.offsets[i-1]
		if i <= len(below) {
			origins[key], value.Line = origin{below[i-1].Name, value.Line}, 0
		}
		values[key] = value
	}
	return values, origins
}

// firstFile is what a first save starts from. It takes over the values of the layers below, which
// the template's defaults would otherwise hide from the app.
func (s *Snapshot) firstFile() *envfile.File {
	if s.OverTemplate() {
		return envfile.Parse("")
	}
	file := s.Loaders.Start(s.Template)
	var changes []envfile.Change
	for _, layer := range s.layersBelow() {
		values := s.Loaders.Read(layer.File)
		for _, f := range s.Schema.Fields {
			if value, set := values[f.Key]; set {
				changes = append(changes, envfile.Change{
					Key: f.Key, Value: cmp.Or(value.Expression, value.Text), Expand: value.Expression != "", TemplateLine: f.Line,
				})
			}
		}
	}
	if len(changes) == 0 {
		return file
	}
	file, refusals := s.Loaders.Apply(file, s.Template, changes)
	// A value that cannot be spelt is left to its layer.
	changes = changes[:0]
	for _, refusal := range refusals {
		changes = append(changes, envfile.Change{Key: refusal.Key, Unset: true})
	}
	file, _ = s.Loaders.Apply(file, s.Template, changes)
	return file
}
