package project

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"configui/internal/ascii"
)

// listing is a folder with the names in it, which saves asking for each file that might be there.
type listing struct {
	path  string
	names []string // sorted
}

func list(path string) listing {
	l := listing{path: path}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		l.names = append(l.names, entry.Name())
	}
	return l
}

func (l listing) has(name string) bool {
	_, found := slices.BinarySearch(l.names, name)
	return found
}

// read gives nothing for a file that is missing or cannot be read.
func (l listing) read(name string) string {
	if first, _, _ := strings.Cut(name, "/"); !l.has(first) {
		return ""
	}
	raw, _ := readFile(filepath.Join(l.path, filepath.FromSlash(name)))
	return string(raw)
}

// dependency is a package that a manifest lists.
type dependency struct {
	file    string
	version string // as the manifest asks for it; of npm and Composer packages only
	devOnly bool
}

// dependencies are those of one language, by name in lower case.
type dependencies map[string]dependency

// manifests is what the package manifests of one folder say.
type manifests struct {
	npm, composer, python, gems, goModules dependencies

	members []string // patterns for the folders of a workspace
	scripts string   // the commands of package.json, one a line
}

// Packages lists what the manifests in a folder depend on, in lower case and in order of name.
func Packages(folder string) []string { return packagesOf(readManifests(list(folder))) }

// workspacePackages is Packages with those of the workspace's members that share the folder's env file.
func workspacePackages(dir string, onlyTracked bool) []string {
	manifestsIn := func(folder listing) *manifests {
		if onlyTracked {
			folder = folder.onlyTracked()
		}
		return readManifests(folder)
	}
	root := list(dir)
	all := []*manifests{manifestsIn(root)}
	for _, folder := range sharingMembers(root, all[0].members) {
		all = append(all, manifestsIn(folder))
	}
	return packagesOf(all...)
}

func packagesOf(all ...*manifests) []string {
	var names []string
	for _, m := range all {
		for _, listed := range []dependencies{m.npm, m.composer, m.python, m.gems, m.goModules} {
			names = slices.AppendSeq(names, maps.Keys(listed))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readManifests(folder listing) *manifests {
	m := &manifests{npm: dependencies{}, composer: dependencies{}, python: dependencies{}, gems: dependencies{}, goModules: dependencies{}}
	for _, name := range folder.names {
		switch {
		case name == "package.json", name == "composer.json":
			m.readJSON(name, folder.read(name))
		case name == "pnpm-workspace.yaml":
			var workspace struct{ Packages []string }
			_ = yaml.Unmarshal([]byte(folder.read(name)), &workspace) // a malformed one has no members
			m.members = append(m.members, workspace.Packages...)
		case name == "pyproject.toml", name == "Pipfile", name == "setup.py":
			m.readPythonProject(name, folder.read(name))
		case name == "requirements":
			for _, inner := range list(filepath.Join(folder.path, name)).names {
				m.readRequirements(name+"/"+inner, folder.read(name+"/"+inner))
			}
		case strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt"):
			m.readRequirements(name, folder.read(name))
		case name == "Gemfile":
			m.readGemfile(name, folder.read(name))
		case name == "go.mod":
			m.readGoModules(name, folder.read(name))
		}
	}
	return m
}

func (ds dependencies) add(name string, d dependency) {
	name = strings.ToLower(name)
	if known, listed := ds[name]; name != "" && (!listed || known.devOnly) {
		ds[name] = d
	}
}

// find gives the first of the packages that is listed.
func (ds dependencies) find(packages ...string) (d dependency, found bool) {
	for _, name := range packages {
		if d, found = ds[name]; found {
			break
		}
	}
	return d, found
}

func (ds dependencies) has(packages ...string) bool {
	_, found := ds.find(packages...)
	return found
}

func (m *manifests) readJSON(file, text string) {
	var manifest struct {
		Dependencies, DevDependencies, Require, Scripts map[string]string
		RequireDev                                      map[string]string `json:"require-dev"`
		Workspaces                                      json.RawMessage
	}
	_ = json.Unmarshal([]byte(text), &manifest) // it fills in the members that are well formed
	listed := m.npm
	if file == "composer.json" {
		listed = m.composer
	}
	for i, packages := range []map[string]string{manifest.Dependencies, manifest.Require, manifest.DevDependencies, manifest.RequireDev} {
		for name, version := range packages {
			listed.add(name, dependency{file, version, i > 1})
		}
	}
	if file != "package.json" {
		return
	}
	m.scripts = strings.Join(slices.Sorted(maps.Values(manifest.Scripts)), "\n")
	var workspaces struct{ Packages []string }
	if json.Unmarshal(manifest.Workspaces, &workspaces.Packages) != nil {
		_ = json.Unmarshal(manifest.Workspaces, &workspaces) // Yarn's and Bun's longer form
	}
	m.members = append(m.members, workspaces.Packages...)
}

func (m *manifests) readRequirements(file, text string) {
	for line := range strings.Lines(text) {
		m.addRequirement(file, line)
	}
}

// addRequirement takes the name from `Django_Environ[extra]>=1`. With extras it is listed both
// ways, since one such as uvicorn[standard] brings a loader along.
func (m *manifests) addRequirement(file, requirement string) {
	s := strings.TrimSpace(requirement)
	size := ascii.Span(s, func(c byte) bool { return ascii.IsAlphanumeric(c) || strings.IndexByte("-_.", c) >= 0 })
	if size == 0 || s[0] == '-' {
		return
	}
	name := strings.ReplaceAll(s[:size], "_", "-")
	m.python.add(name, dependency{file: file})
	if extras, _, closed := strings.Cut(s[size:], "]"); closed && strings.HasPrefix(extras, "[") {
		for extra := range strings.SplitSeq(extras[1:], ",") {
			m.python.add(name+"["+strings.TrimSpace(extra)+"]", dependency{file: file})
		}
	}
}

// readPythonProject finds the lists of requirements in a pyproject.toml, Pipfile or setup.py, and the tables that have one for each key.
func (m *manifests) readPythonProject(file, text string) {
	var table, array string
	for line := range strings.Lines(text) {
		quoted, rest := splitQuoted(line)
		key, value, assigns := strings.Cut(rest, "=")
		key = strings.TrimSpace(key)
		switch {
		case array != "":
		case strings.HasPrefix(key, "[") && !assigns:
			table = strings.Trim(key, "[]")
		case assigns && isTableOfPackages(table):
			m.addRequirement(file, strings.TrimLeft(line, `"' `))
		case strings.HasPrefix(strings.TrimSpace(value), "["):
			array = table + "." + key
		}
		switch {
		case array == "tool.uv.workspace.members":
			m.members = append(m.members, quoted...)
		case strings.Contains(array, "dependenc") || strings.HasSuffix(array, "install_requires"):
			for _, requirement := range quoted {
				m.addRequirement(file, requirement)
			}
		}
		if strings.Contains(rest, "]") {
			array = ""
		}
	}
}

// isTableOfPackages reports the tables of Poetry and Pipenv.
func isTableOfPackages(table string) bool {
	isPoetry := strings.HasPrefix(table, "tool.poetry") && strings.HasSuffix(table, "dependencies")
	return isPoetry || table == "packages" || table == "dev-packages"
}

// splitQuoted parts a line into its quoted strings and the rest, up to a comment.
func splitQuoted(line string) (quoted []string, rest string) {
	var out strings.Builder
	for {
		at := strings.IndexAny(line, `"'#`)
		if at < 0 {
			return quoted, out.String() + line
		}
		if out.WriteString(line[:at]); line[at] == '#' {
			return quoted, out.String()
		}
		text, after, _ := strings.Cut(line[at+1:], line[at:at+1])
		quoted, line = append(quoted, text), after
	}
}

func (m *manifests) readGemfile(file, text string) {
	for line := range strings.Lines(text) {
		if quoted, rest := splitQuoted(line); len(quoted) > 0 && strings.HasPrefix(strings.TrimSpace(rest), "gem") {
			m.gems.add(quoted[0], dependency{file: file})
		}
	}
}

// readGoModules leaves out the indirect ones, which are most often a tool's.
func (m *manifests) readGoModules(file, text string) {
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.TrimPrefix(line, "require "))
		if len(words) == 2 && strings.HasPrefix(words[1], "v") && strings.Contains(words[0], "/") {
			m.goModules.add(words[0], dependency{file: file})
		}
	}
}
