package project

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"configui/internal/compose"
)

// composeCache keeps the last few projects, each for as long as all that it was made from is the same.
type composeCache []loadedCompose

type loadedCompose struct {
	files   []string
	read    map[string][]byte
	looked  map[string]string
	project *compose.Project
	err     error
}

func (c *composeCache) load(dir string, files []string, read func(string) ([]byte, error), look lookup) (*compose.Project, error) {
	for _, known := range *c {
		if slices.Equal(known.files, files) && known.isCurrent(read, look) {
			return known.project, known.err
		}
	}
	l := loadedCompose{files: files, read: map[string][]byte{}, looked: map[string]string{}}
	l.project, l.err = compose.Load(compose.Options{
		Files: files, Dir: filepath.ToSlash(dir),
		Read: func(file string) (raw []byte, err error) {
			l.read[file], err = read(file)
			return l.read[file], err
		},
		Lookup: func(key string) (string, bool) {
			l.looked[key] = answer(look(key))
			return look(key)
		},
	})
	const mostKept = 3
	*c = append([]loadedCompose{l}, (*c)[:min(len(*c), mostKept-1)]...)
	return l.project, l.err
}

func (l loadedCompose) isCurrent(read func(string) ([]byte, error), look lookup) bool {
	for _, file := range slices.Sorted(maps.Keys(l.read)) {
		if raw, _ := read(file); !bytes.Equal(raw, l.read[file]) || (raw == nil) != (l.read[file] == nil) {
			return false
		}
	}
	for key, was := range l.looked {
		if answer(look(key)) != was {
			return false
		}
	}
	return true
}

// answer makes one comparable string of what a lookup gives.
func answer(value string, set bool) string {
	if !set {
		return ""
	}
	return "=" + value
}

// valuesCache keeps what Compose reads from each env file, for as long as the file is the same.
type valuesCache map[string]readValues

type readValues struct {
	raw    []byte
	values map[string]string
}

func (c *valuesCache) read(file string, raw []byte) map[string]string {
	if *c == nil {
		*c = valuesCache{}
	}
	if !bytes.Equal((*c)[file].raw, raw) {
		(*c)[file] = readValues{raw, valuesOf(raw)}
	}
	return (*c)[file].values
}

func (c *valuesCache) keepOnly(inUse map[string]map[string]string) {
	maps.DeleteFunc(*c, func(file string, _ readValues) bool { return inUse[file] == nil })
}
