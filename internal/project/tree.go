package project

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/envfile"
)

// foreignFolders hold other people's code, what a build makes, or the input of tests.
var foreignFolders = []string{
	".git", "node_modules", "bower_components", "vendor", "vendored", "third_party", "third-party", ".venv", "venv", "site-packages",
	"__pycache__", ".next", ".nuxt", ".cache", ".terraform", "Pods", "testdata", "fixtures", "__fixtures__",
}

// Found is a template below the working folder, with its file or the reason why that is not known.
type Found struct {
	Template string // as messages name it
	Files    *Files
	Err      error
}

// FindAll finds every template in and below the working folder, with the one that Find takes first.
// It is the only thing here that walks a tree. Example, Env and Rules apply to that first one alone.
func FindAll(o Options) ([]Found, error) {
	var all []Found
	taken := map[string]bool{} // templates and targets
	own, ownErr := Find(o)
	if ownErr == nil {
		all = append(all, Found{Template: own.Display(own.TemplatePath), Files: own})
		taken[own.TemplatePath], taken[own.EnvPath] = true, true
	} else if o.Example != "" || o.Env != "" {
		return nil, ownErr
	}
	o.Example, o.Env, o.Rules, o.Allow = "", "", "", nil
	scout, err := newFiles(o)
	if err != nil {
		return nil, err
	}
	for _, template := range scout.allTemplates() {
		if taken[template] || !scout.staysInside(template) {
			continue
		}
		p := &Files{DownloadOnly: o.DownloadOnly, options: scout.options, TemplatePath: template, tracked: scout.tracked, isOneOfMany: true, commits: map[string][]byte{}}
		opened, err := p.open()
		p.tracked = nil // it would go out of date
		if err == nil && (taken[p.EnvPath] || !p.staysInside(p.EnvPath)) {
			continue
		}
		all = append(all, Found{p.Display(template), opened, err})
		taken[template], taken[p.EnvPath] = true, true
	}
	if len(all) == 0 {
		return nil, ownErr
	}
	return withoutLinksToOthers(all), nil
}

// withoutLinksToOthers leaves out a file that is only a link to another of the list, as a package's .env often is to the root's.
func withoutLinksToOthers(all []Found) []Found {
	listed := map[string]bool{}
	for _, found := range all {
		if found.Err == nil {
			listed[found.Files.EnvPath] = true
		}
	}
	return slices.DeleteFunc(all, func(found Found) bool {
		if found.Err != nil || !found.Files.isOneOfMany {
			return false
		}
		target, err := os.Readlink(found.Files.EnvPath)
		return err == nil && listed[within(filepath.Dir(found.Files.EnvPath), target)]
	})
}

// allTemplates lists the templates of each folder, and the files that are their own. A folder's main one comes first.
func (p *Files) allTemplates() []string {
	var paths []string
	for _, dir := range p.foldersWithEnvFiles() {
		f := p.folderAt(dir)
		paths = append(paths, f.candidates()...)
		for _, name := range f.list().templates {
			if f.templateFor(envfile.TargetName(name)) == name {
				paths = append(paths, f.join(name))
			}
		}
		for _, file := range f.serviceFiles(false) {
			beside, name := p.folderAt(filepath.Dir(file)), filepath.Base(file)
			if isWithin(p.options.Dir, file) && beside.isTracked(name) && beside.templateFor(name) == "" {
				paths = append(paths, file)
			}
		}
	}
	return paths
}

// foldersWithEnvFiles asks git, which knows what is ignored and is quick, and walks the tree where it cannot.
func (p *Files) foldersWithEnvFiles() []string {
	folders := map[string]bool{p.options.Dir: true}
	isEnv := func(name string) bool { return envfile.IsFileName(name) || envfile.IsTemplateName(name) }
	var listing []byte
	if repositoryOf(p.options.Dir) != "" {
		listing, _ = runGit(p.options.Dir, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", "*env*")
	}
	if len(listing) > 0 {
		p.tracked = map[string]bool{}
	}
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		tag, file, _ := strings.Cut(entry, " ")
		isForeign := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(name string) bool { return slices.Contains(foreignFolders, name) })
		if isEnv(path.Base(file)) && !isForeign {
			folders[p.resolve(path.Dir(file))], p.tracked[p.resolve(file)] = true, tag != "?"
		}
	}
	if len(listing) == 0 {
		// The separator makes the walk enter a working folder that is a link. One that cannot be read is left out.
		_ = filepath.WalkDir(p.options.Dir+string(filepath.Separator), func(file string, entry fs.DirEntry, _ error) error {
			switch {
			case entry == nil:
			case entry.IsDir() && slices.Contains(foreignFolders, entry.Name()) && filepath.Clean(file) != p.options.Dir:
				return filepath.SkipDir
			case !entry.IsDir() && strings.Contains(entry.Name(), "env") && isEnv(entry.Name()):
				folders[filepath.Dir(file)] = true
			}
			return nil
		})
	}
	return slices.Sorted(maps.Keys(folders))
}

// staysInside reports whether a file, which need not exist, is in the project once its links are followed.
func (p *Files) staysInside(file string) bool {
	root, rootErr := filepath.EvalSymlinks(p.root())
	resolved, err := atomicfile.Resolve(file)
	return rootErr == nil && err == nil && isWithin(root, resolved)
}

// Siblings lists the other env files beside the edited one, by name.
func (p *Files) Siblings() []string {
	if p.DownloadOnly {
		return nil
	}
	f := p.folderAt(filepath.Dir(p.EnvPath)).list()
	return slices.DeleteFunc(f.files, func(name string) bool {
		return atomicfile.SameFile(f.join(name), p.EnvPath) || !p.staysInside(f.join(name))
	})
}
