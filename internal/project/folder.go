package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/compose"
	"configui/internal/envfile"
)

// folder is a place where templates are looked for. It learns each thing about it when that is first needed.
type folder struct {
	*Files
	path string

	listed           bool
	templates, files []string // names, of the templates and of the other env files
	others           []string // the names of all other files
	folders          []string
	readme           []string // its words
	composeIsRead    bool
	composeProject   *compose.Project
}

func (p *Files) folderAt(path string) *folder { return &folder{Files: p, path: path} }

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

func (f *folder) has(name string) bool { return exists(f.join(name)) }

func (f *folder) list() *folder {
	if f.listed {
		return f
	}
	f.listed = true
	entries, _ := os.ReadDir(f.path)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir():
			f.folders = append(f.folders, name)
		case envfile.IsTemplateName(name):
			f.templates = append(f.templates, name)
		case envfile.IsFileName(name):
			f.files = append(f.files, name)
		default:
			f.others = append(f.others, name)
		}
	}
	return f
}

// templateFor gives the template whose name points to a file, or "".
func (f *folder) templateFor(name string) string {
	var found []string
	for _, template := range f.list().templates {
		if envfile.TargetName(template) == name {
			found = append(found, template)
		}
	}
	for _, usual := range templateNames {
		if slices.Contains(found, usual) {
			return usual
		}
	}
	if at := slices.IndexFunc(f.others, func(other string) bool { return envfile.WithoutMark(other) == name }); at >= 0 {
		found = append(found, f.others[at])
	}
	if len(found) == 0 {
		return ""
	}
	return slices.MinFunc(found, func(a, b string) int { return len(a) - len(b) })
}

// compose gives the Compose project that is run in this folder, or nil.
func (f *folder) compose() *compose.Project {
	if !f.composeIsRead {
		f.composeIsRead = true
		f.composeProject = f.composeIn(f.path)
	}
	return f.composeProject
}

// likelyCompose gives one of the Compose files of a folder that has none by a usual name, and offers a choice of them.
func (f *folder) likelyCompose() *compose.Project {
	for _, name := range f.list().others {
		if compose.IsFileName(name) && envfile.Stage(name) == "" {
			return f.loadAlone([]string{f.relative(f.join(name))})
		}
	}
	return nil
}

// composeNames reports whether a service takes a file of this folder as an env_file or a mount.
func (f *folder) composeNames(name string) bool { return f.compose().Names(f.relative(f.join(name))) }

// isLive reports whether Compose gives the app this file. One that is only mounted beside a .env is there for reference.
func (f *folder) isLive(name string) bool {
	return f.composeNames(name) && (!f.composeNames(usualTarget) || slices.Contains(f.serviceFiles(false), f.join(name)))
}

// interpolated counts the keys of a file that Compose would take from this folder's .env.
func (f *folder) interpolated(name string) (keys, withoutFallback int) {
	project := f.compose()
	if project == nil || !slices.Contains(project.Sources, f.relative(f.join(usualTarget))) {
		return 0, 0
	}
	for _, key := range keysIn(parse(f.join(name))) {
		uses := project.UsesOf(key)
		if len(uses) > 0 {
			keys++
		}
		if slices.ContainsFunc(uses, func(use compose.Use) bool { return !use.HasFallback }) {
			withoutFallback++
		}
	}
	return keys, withoutFallback
}

// serviceFiles lists the env files that services take and that lie in the project, as absolute paths.
func (f *folder) serviceFiles(requiredOnly bool) []string {
	if f.compose() == nil {
		return nil
	}
	var paths []string
	for _, service := range f.compose().Services {
		for _, file := range service.EnvFiles {
			path := f.resolve(file.Path)
			wanted := (file.Required || !requiredOnly) && isWithin(f.root(), path) && !strings.HasPrefix(file.Path, "~")
			if wanted && !slices.Contains(paths, path) && f.mayBeTarget(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// mayBeTarget keeps somebody else's Compose file from aiming a save at any file that it likes. A file with an unusual
// name must have come with the app, or its template must have.
func (f *folder) mayBeTarget(path string) bool {
	beside, name := f.folderAt(filepath.Dir(path)), filepath.Base(path)
	if envfile.IsFileName(name) || envfile.IsTemplateName(name) {
		return envfile.IsTargetName(name)
	}
	return beside.isTracked(cmp.Or(beside.templateFor(name), name)) && f.staysInside(path)
}

func (f *folder) isTracked(name string) bool {
	if tracked, listed := f.tracked[f.join(name)]; listed {
		return tracked
	}
	return f.has(name) && f.committedVersion(f.join(name)) != nil
}

// parse reads a file that is only looked at for evidence, so one that cannot be read is empty.
func parse(path string) *envfile.File {
	raw, _ := readFile(path)
	file, err := envfile.Decode(raw)
	if err != nil {
		return &envfile.File{}
	}
	return file
}

// keysIn lists the keys of a file, the commented-out ones included.
func keysIn(file *envfile.File) []string {
	var keys []string
	for _, entry := range file.Entries {
		if entry.Kind == envfile.Assignment || entry.Kind == envfile.Disabled {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// copiedTo gives the names in a line such as "Copy this file to .env.local", among the comments before the first
// setting, or else those in the README's commands.
func (f *folder) copiedTo(name string) []string {
	for _, entry := range parse(f.join(name)).Entries {
		if entry.Kind == envfile.Assignment {
			break
		}
		if targets := copyTargets(entry.Comment, name); len(targets) > 0 {
			return targets
		}
	}
	return f.copiedByReadme(name)
}

func (f *folder) readmeWords() []string {
	if f.readme == nil {
		raw, _ := readFile(f.join(cmp.Or(firstPresent(f.path, "README.md", "readme.md", "Readme.md"), "README.md")))
		f.readme = strings.FieldsFunc(string(raw), func(r rune) bool { return r <= ' ' || strings.ContainsRune("`;\"'", r) })
	}
	return f.readme
}

// copiedByReadme gives the env files beside a template that the README makes of it, as in "cp deploy.env .env".
func (f *folder) copiedByReadme(name string) (targets []string) {
	words := f.readmeWords()
	for i := 0; i+2 < len(words); i++ {
		if words[i] != "cp" && words[i] != "mv" || strings.TrimPrefix(words[i+1], "./") != name {
			continue
		}
		switch target := strings.TrimPrefix(words[i+2], "./"); {
		case target == usualTarget:
			return []string{target}
		case envfile.IsTargetName(target) && !isForTests(target):
			targets = append(targets, target)
		}
	}
	return targets
}

func isForTests(name string) bool {
	return slices.Contains([]string{"test", "testing", "ci", "e2e"}, envfile.Stage(name))
}

func copyTargets(comment, ownName string) (targets []string) {
	words := strings.FieldsFunc(comment, func(r rune) bool {
		return r > 'z' || !ascii.IsLetter(byte(r)) && !ascii.IsDigit(byte(r)) && !strings.ContainsRune("./_-", r)
	})
	copies := strings.Contains(comment, "复制")
	for _, word := range words {
		word = strings.TrimPrefix(strings.TrimRight(word, "."), "./")
		switch lower := strings.ToLower(word); {
		case !copies && slices.Contains([]string{"not", "never", "don"}, lower):
			return nil
		case slices.Contains([]string{"copy", "cp", "rename", "mv", "save", "duplicate"}, lower):
			copies = true
		case word == ownName:
		case envfile.IsTemplateName(word):
			return nil // the line came along from another template
		case copies && envfile.IsTargetName(word):
			targets = append(targets, word)
		}
	}
	return targets
}
