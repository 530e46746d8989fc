package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/message"
)

const (
	usualTarget = ".env"
	localTarget = ".env.local"
)

// templateNames are the usual names of a template, in order of preference.
var templateNames = []string{
	".env.example", ".env.sample", ".env.template", ".env.dist", ".env.schema", ".env.default", ".env.defaults",
	".env.local.example", ".env-example", ".env-sample", ".env_example", "example.env", "sample.env", "template.env",
	"default.env", "env.example", "env.sample", "env.template", "env-example",
}

// NoChoice is the error where a folder has no template, or several and nothing to choose by.
type NoChoice struct{ message.Text }

func (e NoChoice) Unwrap() error { return e.Text }

// findTemplate gives the template's path. A file that has no template is its own.
func (p *Files) findTemplate() (string, error) {
	o := p.options
	if o.Example != "" {
		path := o.absolute(o.Example)
		if name := firstPresent(path, templateNames...); name != "" {
			return "", message.New("{0} is a folder. Name the template in it: --example {1}", o.Example, filepath.Join(o.Example, name))
		}
		return path, nil
	}
	here := p.folderAt(o.Dir)
	if name := firstPresent(o.Dir, templateNames...); name != "" {
		return here.join(name), nil
	}
	if o.Env != "" {
		dir, name := filepath.Split(o.absolute(o.Env))
		if template := p.folderAt(dir).templateFor(name); template != "" {
			return filepath.Join(dir, template), nil
		}
	}
	candidates := here.candidates()
	if env := o.absolute(o.Env); env != "" && exists(env) && (len(candidates) != 1 || here.isPrivate(candidates[0])) {
		return env, nil
	}
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case len(candidates) > 1:
		return "", NoChoice{message.New("There are several templates here: {0}. Name one with --example FILE, or set them all up with `configui init --all`.", p.displayAll(candidates))}
	}
	if len(here.files) > 0 {
		return "", NoChoice{message.New("There is no template here, such as .env.example. Name one with --example FILE, or edit one of these by itself with --env FILE: {0}.", strings.Join(here.files, ", "))}
	}
	if below := p.templatesBelow(); len(below) > 0 {
		return "", NoChoice{message.New("There is no template in {0}, but one folder down there is {1}. Go there, or name one with --example FILE.",
			o.Dir, p.displayAll(below))}
	}
	return "", NoChoice{message.New("There is no template, such as .env.example, and no env file in {0}. `configui files` lists those in the folders below. Name one with --example FILE.", o.Dir)}
}

// isPrivate reports whether a candidate is only somebody's own settings, which say nothing about another file.
func (f *folder) isPrivate(path string) bool {
	name := filepath.Base(path)
	isOnlyDotEnv := name == usualTarget && !f.isTracked(name)
	return (isOnlyDotEnv || envfile.IsTargetName(name) && f.isKnownPrivate(path)) && f.framework() == nil
}

// candidates gives the best kind of template that a folder has, as absolute paths.
func (f *folder) candidates() []string {
	for _, kind := range []func() []string{f.plainTemplate, f.shippedDotEnv, f.copiedTemplates, f.otherTemplates, f.unmarkedTemplates, f.oddlyNamedTemplates, f.composeFiles, f.ownFiles} {
		if paths := kind(); len(paths) > 0 {
			for i, path := range paths {
				paths[i] = within(f.path, path)
			}
			return paths
		}
	}
	return nil
}

// plainTemplate finds the template of .env, or all its variants where there is no plain one.
func (f *folder) plainTemplate() []string {
	switch name := f.templateFor(usualTarget); {
	case name == "":
		return nil
	case envfile.IsVariant(name):
		return slices.DeleteFunc(slices.Clone(f.templates), func(other string) bool { return !envfile.IsVariant(other) })
	default:
		return []string{name}
	}
}

// shippedDotEnv finds a .env that comes with the app, unless it only tells Compose the project's name or the like.
func (f *folder) shippedDotEnv() []string {
	if !slices.Contains(f.list().files, usualTarget) {
		return nil
	}
	if isSymfony(f.path) || !f.isForComposeAlone(usualTarget) && f.isTracked(usualTarget) {
		return []string{usualTarget}
	}
	return nil
}

func (f *folder) isForComposeAlone(name string) bool {
	keys := keysIn(parse(f.join(name)))
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !compose.IsOwnKey(key) })
}

// copiedTemplates finds a shipped file that says that it is to be copied to .env.
func (f *folder) copiedTemplates() []string {
	return slices.DeleteFunc(f.unmarkedTemplates(), func(name string) bool { return !slices.Contains(f.copiedTo(name), usualTarget) })
}

// otherTemplates lists the templates of stages and of named files. Of several, one whose file is in use comes first.
func (f *folder) otherTemplates() []string {
	all := slices.DeleteFunc(slices.Clone(f.list().templates), func(name string) bool { return f.templateFor(envfile.TargetName(name)) != name })
	for _, inUse := range []func(template string) bool{
		func(template string) bool { return f.rememberedTarget(f.join(template)) != "" },
		func(template string) bool { return f.composeNames(envfile.TargetName(template)) },
		func(template string) bool { return f.has(envfile.TargetName(template)) },
		func(template string) bool { return !isForTests(template) },
	} {
		if len(all) < 2 {
			break
		}
		if used := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !inUse(name) }); len(used) > 0 {
			all = used
		}
	}
	return all
}

// unmarkedTemplates finds a shipped file, such as variables.env, that Compose never reads and that is meant to become its .env.
func (f *folder) unmarkedTemplates() []string {
	var best []string
	most := 0
	for _, name := range f.list().files {
		if name == usualTarget || f.isLive(name) {
			continue
		}
		score, _ := f.interpolated(name)
		if f.composeNames(usualTarget) {
			score++
		}
		switch says, isStage := len(f.copiedTo(name)) > 0, envfile.Stage(name) != ""; {
		case says && !isStage:
			score += 2 * envfile.MaxKeys
		case says:
			score += envfile.MaxKeys
		case isStage:
			continue
		}
		if score == 0 || score < most || f.isKnownPrivate(f.join(name)) {
			continue
		}
		if score > most {
			best, most = nil, score
		}
		best = append(best, name)
	}
	return best
}

// oddlyNamedTemplates finds a shipped file with no env file's name, such as sample.conf, that the README copies to .env.
func (f *folder) oddlyNamedTemplates() []string {
	return slices.DeleteFunc(slices.Clone(f.list().others), func(name string) bool {
		return !slices.Contains(f.copiedByReadme(name), usualTarget) || f.isKnownPrivate(f.join(name))
	})
}

// composeFiles gives the template of each env_file, or the file itself where it has none.
func (f *folder) composeFiles() []string {
	if f.compose() == nil {
		f.composeProject = f.likelyCompose()
	}
	var paths []string
	for _, path := range f.serviceFiles(false) {
		dir, name := filepath.Split(path)
		if template := f.folderAt(dir).templateFor(name); template != "" {
			paths = append(paths, filepath.Join(dir, template))
		} else if exists(path) {
			paths = append(paths, path)
		}
	}
	if len(paths) > 1 && slices.Contains(paths, f.join(usualTarget)) {
		return []string{usualTarget}
	}
	return paths
}

func (f *folder) ownFiles() []string {
	switch files := f.list().files; {
	case slices.Contains(files, localTarget) && f.framework() != nil:
		return []string{localTarget}
	case slices.Contains(files, usualTarget):
		return []string{usualTarget}
	}
	if len(f.files) == 0 && f.hasHistory(f.join(usualTarget)) {
		return []string{usualTarget} // it has gone, and can be restored
	}
	return nil
}

func (p *Files) templatesBelow() []string {
	const mostListed = 20
	var found []string
	entries, _ := os.ReadDir(p.options.Dir)
	for _, entry := range entries {
		if entry.Type().IsRegular() || len(found) == mostListed {
			continue
		}
		dir := filepath.Join(p.options.Dir, entry.Name())
		if name := firstPresent(dir, templateNames...); name != "" {
			found = append(found, filepath.Join(dir, name))
		}
	}
	return found
}

func firstPresent(folder string, names ...string) string {
	for _, name := range names {
		if exists(filepath.Join(folder, name)) {
			return name
		}
	}
	return ""
}

// RefuseOwnSources keeps a save away from the template and the rules, under whatever name or link.
func (p *Files) RefuseOwnSources() error {
	for _, source := range []string{p.TemplatePath, p.rulesPath} {
		if atomicfile.SameFile(p.EnvPath, source) && (source == p.rulesPath || !p.IsOwnTemplate()) {
			return message.New("Saving to {0} would overwrite {1}, which configui only reads. Name another file to edit with --env FILE.",
				p.EnvName(), p.Display(source))
		}
	}
	return nil
}

// IsOwnTemplate reports whether the edited file has no template but itself.
func (p *Files) IsOwnTemplate() bool {
	name := filepath.Base(p.EnvPath)
	isMarked := envfile.IsTemplateName(name) || envfile.WithoutMark(name) != ""
	return p.TemplatePath == p.EnvPath && !isMarked && (envfile.IsFileName(name) || !p.templateIsNamed)
}
