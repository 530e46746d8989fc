package project

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/compose"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

type lookup = func(key string) (string, bool)

// readCompose adds what Compose does with the edited file. p.mu is held.
func (p *Files) readCompose(s *edit.Sources) {
	view := composeView{Files: p, sources: s, target: p.relative(p.EnvPath), values: map[string]map[string]string{}}
	project, err := view.load()
	p.valuesCache.keepOnly(view.values)
	if project != nil && p.options.Public {
		hideSecrets(project, string(p.template.raw))
		p.composeCache = nil // it shares what was changed
	}
	if !reflect.DeepEqual(project, p.compose) {
		p.compose = project
	}
	s.Compose = p.compose
	if !p.DownloadOnly && project.IsMounted() {
		s.Readers = readersOf(p.EnvPath)
	}
	s.TemplateSchema = p.allowedSchema(p.compose)
	s.ComposeError, _ = errors.AsType[*compose.Error](err)
}

// composeView is one reading of the Compose files.
type composeView struct {
	*Files
	sources *edit.Sources
	target  string
	values  map[string]map[string]string // of each env file that was read
}

func (v *composeView) load() (*compose.Project, error) {
	own := []string{v.relative(filepath.Dir(v.EnvPath)), v.relative(filepath.Dir(v.TemplatePath))}
	if chosen := v.chosenCompose(); chosen != nil {
		project, err := v.loadFiles(chosen, "", true)
		if v.isOneOfMany && !slices.Contains(own, path.Dir(chosen[0])) && !project.Names(v.target) {
			return nil, nil
		}
		return project, err
	}
	for _, dir := range slices.Compact(slices.Concat(own, v.foldersAbove())) {
		files := v.filesIn(dir)
		if files == nil {
			continue
		}
		project, err := v.loadFiles(files, dir, false)
		// The Compose file of a folder above counts only if it has a use for this file.
		if !slices.Contains(own, dir) && !project.Names(v.target) {
			break
		}
		return project, err
	}
	return v.standInCompose(), nil
}

// filesIn gives the files that Compose takes when it is run in a folder.
func (v *composeView) filesIn(dir string) []string {
	files := compose.NamedFiles(v.lookup(path.Join(dir, usualTarget)), string(filepath.ListSeparator))
	for i, file := range files {
		files[i] = v.relative(within(v.resolve(dir), file))
	}
	if files == nil {
		files = compose.DefaultFiles(dir, func(file string) bool { return exists(v.resolve(file)) })
	}
	return files
}

// composeIn gives the project of a folder while the file to edit is still being looked for, or nil.
func (p *Files) composeIn(folder string) *compose.Project {
	v := composeView{Files: p, values: map[string]map[string]string{}}
	files := p.chosenCompose()
	if files == nil {
		files = v.filesIn(p.relative(folder))
	}
	if files == nil {
		return nil
	}
	return p.loadAlone(files)
}

func (p *Files) loadAlone(files []string) *compose.Project {
	v := composeView{Files: p, values: map[string]map[string]string{}}
	project, _ := p.composeCache.load(p.options.Dir, files, p.readComposeFile, v.lookup(path.Join(path.Dir(files[0]), usualTarget)))
	return project
}

// foldersAbove lists the folders from the edited file's up to the repository's root, or else up to the working folder.
func (p *Files) foldersAbove() []string {
	top := p.root()
	var folders []string
	for dir := filepath.Dir(p.EnvPath); dir != top && isWithin(top, dir); {
		dir = filepath.Dir(dir)
		folders = append(folders, p.relative(dir))
	}
	return folders
}

// loadFiles loads Compose files that were chosen, or else that Compose finds by itself when it is run in foundIn.
func (v *composeView) loadFiles(files []string, foundIn string, chosen bool) (*compose.Project, error) {
	if v.options.Public {
		if files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return v.committedVersion(v.resolve(file)) == nil }); len(files) == 0 {
			return nil, nil
		}
	}
	sources := []string{path.Join(path.Dir(files[0]), usualTarget)}
	if !chosen && foundIn != path.Dir(files[0]) {
		sources = append(sources, path.Join(foundIn, usualTarget)) // the one with COMPOSE_FILE
	}
	loaded, err := v.composeCache.load(v.options.Dir, files, v.readComposeFile, v.lookup(sources...))
	if err != nil {
		return nil, err
	}
	var flags []string
	runsHere := !chosen && isWithin(v.resolve(foundIn), v.options.Dir)
	for _, file := range files {
		if !runsHere {
			flags = append(flags, "-f", file)
		}
	}
	if !slices.Contains(sources, v.target) && v.needsEnvFileFlag(loaded, sources[0]) {
		sources = nil
		if v.sources.OverTemplate() {
			sources = append(sources, v.relative(v.TemplatePath))
		}
		sources = append(sources, v.target)
		for _, file := range sources {
			flags = append(flags, "--env-file", file)
		}
		if loaded, err = v.composeCache.load(v.options.Dir, files, v.readComposeFile, v.lookup(sources...)); err != nil {
			return nil, err
		}
	}
	project := *loaded
	project.Target, project.Sources, project.Flags = v.target, sources, flags
	project.Copies = v.copiesOfSamples(&project)
	for _, file := range project.EnvFiles() {
		if values := v.otherValues(file); len(values) > 0 {
			if project.Others == nil {
				project.Others = map[string]map[string]string{}
			}
			project.Others[file] = values
		} else if v.isUnmade(file) {
			project.Unmade = append(project.Unmade, file)
		}
	}
	return &project, nil
}

// needsEnvFileFlag reports whether the edited file is meant to fill in ${KEY} in place of the usual one, as a stage's file is.
func (v *composeView) needsEnvFileFlag(project *compose.Project, usual string) bool {
	isNamed := project.Names(v.target)
	if dir := v.resolve(path.Dir(usual)); isNamed && (exists(v.resolve(usual)) || firstPresent(dir, templateNames...) != "") {
		return false
	}
	if !isNamed && !isWithin(v.resolve(path.Dir(usual)), filepath.Dir(v.TemplatePath)) && v.chosenCompose() == nil {
		return false
	}
	return slices.ContainsFunc(v.template.schema.wait().Fields, func(f *fields.Field) bool {
		// A file that Compose names is used without the flag as a rule, so only a key with no fallback calls for it.
		return slices.ContainsFunc(project.UsesOf(f.Key), func(use compose.Use) bool { return !isNamed || !use.HasFallback })
	})
}

func (p *Files) readComposeFile(file string) ([]byte, error) {
	if p.options.Public {
		return p.committedVersion(p.resolve(file)), nil // the working copy may have gained a password
	}
	raw, err := readFile(p.resolve(file))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, message.New("It cannot be read. {0}", atomicfile.Cause(err))
	}
	return raw, err
}

// lookup finds a key as Compose does: in the environment, then in the last of the files that has it.
func (v *composeView) lookup(files ...string) lookup {
	return func(key string) (string, bool) {
		if key == "PWD" {
			return ".", true
		}
		if value, set := v.inherited(key); set {
			return value, true
		}
		for _, file := range slices.Backward(files) {
			if value, set := v.valueIn(file, key); set {
				return value, true
			}
		}
		return "", false
	}
}

// inherited finds a key in the environment.
func (p *Files) inherited(key string) (string, bool) {
	for _, variable := range p.options.Environ {
		if name, value, _ := strings.Cut(variable, "="); name == key {
			return value, true
		}
	}
	return "", false
}

// valueIn parses a file only if it mentions the key, which spares most projects a second reading.
func (v *composeView) valueIn(file, key string) (value string, set bool) {
	if _, known := v.values[file]; !known && file == v.target {
		raw := v.template.raw
		if v.sources.Exists && !v.options.Public {
			raw = v.sources.Raw
		}
		if !bytes.Contains(raw, []byte(key)) {
			return "", false
		}
		v.values[file] = v.valuesCache.read(file, raw)
	}
	v.otherValues(file)
	value, set = v.values[file][key]
	return value, set
}

func (v *composeView) otherValues(file string) map[string]string {
	if file == v.target || v.DownloadOnly || v.options.Public {
		return nil
	}
	values, known := v.values[file]
	if !known {
		raw, _ := readFile(v.resolve(file))
		values = v.valuesCache.read(file, raw)
		v.values[file] = values
	}
	return values
}

// isUnmade is false where the files on this disk are not the ones that the app will have.
func (v *composeView) isUnmade(file string) bool {
	return file != v.target && !v.DownloadOnly && !v.options.Public && !exists(v.resolve(file))
}

// valuesOf reads an env file as Compose does. One that is not text has no values.
func valuesOf(raw []byte) map[string]string {
	file, err := envfile.Decode(raw)
	if err != nil || len(raw) == 0 {
		return nil
	}
	loaders, _ := envfile.Named("compose")
	values := map[string]string{}
	for key, value := range loaders.Read(file) {
		values[key] = value.Text
	}
	return values
}
