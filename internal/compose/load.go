package compose

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"configui/internal/message"
)

// Options says what to load.
type Options struct {
	Files  []string                          // at least one; each overrides those before it
	Read   func(path string) ([]byte, error) // need not give more than MaxFileSize+1 bytes
	Lookup func(key string) (string, bool)   // fills in ${KEY} in paths and names; may be nil
	Dir    string                            // the absolute path of the folder that paths are relative to; may be empty
}

// Load reads a project. Its Target is the .env beside the first file, until the caller says otherwise.
// The error is an *Error. An include that is remote or does not exist is left out.
func Load(o Options) (*Project, error) {
	l := &loader{Options: o, parsed: map[[2]string][]*node{}, defaults: map[string][]string{}, expressions: map[string][]Use{}}
	dir := path.Dir(o.Files[0])
	model, err := l.project(o.Files, dir, nil)
	if err != nil {
		return nil, err
	}
	dotEnv := path.Join(dir, ".env")
	p := &Project{Files: o.Files, Target: dotEnv, Sources: []string{dotEnv}}
	p.Absent, p.Partial = l.absent, l.partial
	for _, m := range model.get("services").fields() {
		if err := l.spend(m.value); err != nil {
			return nil, err
		}
		p.Services = append(p.Services, l.service(m, model))
	}
	if p.Uses, err = l.uses(model); err != nil {
		return nil, err
	}
	return p, nil
}

type loader struct {
	Options
	parsed      map[[2]string][]*node // by file and the folder that its paths are relative to
	written     []*node               // every value that holds a dollar sign
	defaults    map[string][]string   // Service.Defaults, by service
	expressions map[string][]Use
	open        []string // the includes and extends being followed
	absent      []Place
	partial     bool
	nodes       int
	reads       int
	bytes       int
	scanned     int
}

func (l *loader) spend(n *node) error {
	if l.nodes += n.size; l.nodes > maxNodes {
		return tooLarge(n.text.Place)
	}
	return nil
}

// enter notes that a reference is being followed, and fails if it leads back to itself.
func (l *loader) enter(name string, at Place) (leave func(), err error) {
	if slices.Contains(l.open, name) || len(l.open) > maxDepth {
		return nil, errorAt(at, message.New("It includes or extends itself."))
	}
	l.open = append(l.open, name)
	return func() { l.open = l.open[:len(l.open)-1] }, nil
}

func (l *loader) documents(file, dir string) ([]*node, error) {
	if documents, ok := l.parsed[[2]string{file, dir}]; ok {
		return documents, nil
	}
	raw, err := l.Read(file)
	l.reads++
	l.bytes += len(raw)
	switch {
	case len(raw) > MaxFileSize, l.bytes > 2*MaxFileSize, l.reads > maxFiles:
		return nil, tooLarge(Place{File: file})
	case errors.Is(err, fs.ErrNotExist):
		return nil, &Error{Place: Place{File: file}, Reason: message.New("It does not exist."), isAbsent: true}
	case err != nil:
		return nil, errorAt(Place{File: file}, message.Of(err))
	}
	c := converter{file: file, dir: dir, anchored: map[*yaml.Node]*node{}}
	documents, err := c.documents(raw)
	if err != nil {
		return nil, err
	}
	for _, n := range c.written {
		if err := l.checkExpression(n.text); err != nil {
			return nil, err
		}
	}
	l.parsed[[2]string{file, dir}], l.written = documents, append(l.written, c.written...)
	return documents, nil
}

// project merges files that share a project folder.
func (l *loader) project(files []string, dir string, defaults []string) (*node, error) {
	model := &node{kind: mapping}
	for _, file := range files {
		documents, err := l.documents(file, dir)
		if err != nil {
			return nil, err
		}
		for _, document := range documents {
			included, err := l.includes(document, defaults)
			if err != nil {
				return nil, err
			}
			if document, err = l.extendAll(document); err != nil {
				return nil, err
			}
			for _, m := range document.get("services").fields() {
				if _, known := l.defaults[m.name]; !known {
					l.defaults[m.name] = defaults
				}
			}
			for _, part := range append(included, document) {
				model = merge(model, part, "")
			}
			if err := l.spend(model); err != nil {
				return nil, err
			}
		}
	}
	return model, nil
}

func (l *loader) includes(document *node, outer []string) ([]*node, error) {
	var models []*node
	for _, entry := range document.get("include").elements() {
		named := entry
		if entry.kind == mapping {
			named = entry.get("path")
		}
		files := l.paths(named)
		if len(files) == 0 {
			l.partial = true
			continue
		}
		dir := path.Dir(files[0])
		if given := entry.get("project_directory"); given.is(scalar) {
			dir = l.path(given)
		}
		defaults := l.paths(entry.get("env_file"))
		if defaults == nil {
			defaults = []string{path.Join(dir, ".env")}
		}
		leave, err := l.enter(files[0], entry.text.Place)
		if err != nil {
			return nil, err
		}
		model, err := l.project(files, dir, slices.Concat(defaults, outer))
		leave()
		if failure, ok := errors.AsType[*Error](err); ok && failure.isAbsent && slices.Contains(files, failure.File) {
			// A script may fetch it later.
			l.absent, l.partial = append(l.absent, entry.text.Place), true
			continue
		}
		if err != nil {
			return nil, err
		}
		models = append(models, model)
	}
	return models, nil
}

// extendAll gives the document with "extends" applied to each service.
func (l *loader) extendAll(document *node) (*node, error) {
	services := document.get("services")
	if !services.is(mapping) {
		return document, nil
	}
	extended := *services
	extended.members = slices.Clone(services.members)
	for i, m := range services.members {
		var err error
		if extended.members[i].value, err = l.extend(m, services); err != nil {
			return nil, err
		}
	}
	result := *document
	result.members = slices.Clone(document.members)
	result.members[slices.IndexFunc(result.members, func(m member) bool { return m.name == "services" })].value = &extended
	return &result, nil
}

func (l *loader) extend(service member, siblings *node) (*node, error) {
	extends := service.value.get("extends")
	if !extends.is(scalar) && !extends.is(mapping) {
		return service.value, nil
	}
	leave, err := l.enter(service.at.String()+" "+service.name, extends.text.Place)
	if err != nil {
		return nil, err
	}
	defer leave()
	name := extends.value()
	if extends.kind == mapping {
		name = extends.get("service").value()
	}
	if named := extends.get("file"); named.is(scalar) {
		if isRemote(named.text.Resolve(l.Lookup)) {
			l.partial = true
			return service.value, nil
		}
		file := l.path(named)
		documents, err := l.documents(file, path.Dir(file))
		if err != nil {
			return nil, err
		}
		siblings = nil
		for _, document := range documents {
			siblings = merge(siblings, document, "")
		}
		siblings = siblings.get("services")
	}
	wanted := name.Resolve(l.Lookup)
	at := slices.IndexFunc(siblings.fields(), func(m member) bool { return m.name == wanted })
	if at < 0 {
		return nil, errorAt(extends.text.Place, message.New("It extends a service that does not exist."))
	}
	base, err := l.extend(siblings.members[at], siblings)
	if err != nil {
		return nil, err
	}
	return merge(base, service.value, ""), l.spend(base)
}

func isRemote(name string) bool {
	return strings.Contains(name, "://") || strings.HasPrefix(name, "git@")
}

func (l *loader) path(n *node) string { return l.shorten(join(n.dir, n.text.Resolve(l.Lookup))) }

// shorten gives a file one name, also where its path leaves the working folder and comes back.
func (l *loader) shorten(name string) string {
	if l.Dir == "" || !strings.HasPrefix(name, "..") && !path.IsAbs(name) {
		return name
	}
	whole, up := join(l.Dir, name)+"/", ""
	for dir := l.Dir; dir != path.Dir(dir); dir, up = path.Dir(dir), up+"../" {
		if rest, inside := strings.CutPrefix(whole, dir+"/"); inside {
			return path.Clean(up + rest)
		}
		if path.IsAbs(name) {
			break
		}
	}
	return name
}

func join(dir, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// paths gives the local paths in a value or a list.
func (l *loader) paths(n *node) []string {
	var paths []string
	for _, item := range n.elements() {
		if item.kind == scalar && !isRemote(item.text.Resolve(l.Lookup)) {
			paths = append(paths, l.path(item))
		}
	}
	return paths
}
