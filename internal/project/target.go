package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/history"
	"configui/internal/message"
)

// targetFile is where a template's state folder keeps the file that was saved from it, relative to the template.
const targetFile = "target"

// findTarget settles which file is edited. The template's own @target is declared.
func (p *Files) findTarget(declared string) (string, error) {
	if p.options.Env != "" {
		return p.options.absolute(p.options.Env), nil
	}
	f, name := p.folderAt(filepath.Dir(p.TemplatePath)), filepath.Base(p.TemplatePath)
	target, err := f.targetOf(name, declared)
	return within(f.path, target), err
}

// targetOf gives the name or path of the file that a template is for.
func (f *folder) targetOf(template, declared string) (string, error) {
	if declared != "" {
		return declared, nil // the decorator takes only the name of an env file beside the template
	}
	if saved := f.rememberedTarget(f.join(template)); saved != "" {
		return saved, nil
	}
	isOddlyNamed := !envfile.IsTemplateName(template) && !envfile.IsFileName(template) && !f.templateIsNamed
	switch {
	case template == usualTarget && f.takesLocalOverride():
		return localTarget, nil
	case envfile.IsTargetName(template) && f.isInUse(template):
		return template, nil
	case isOddlyNamed && !slices.Contains(f.oddlyNamedTemplates(), template):
		return cmp.Or(envfile.WithoutMark(template), template), nil // only Compose can have named it
	case envfile.TargetName(template) == usualTarget:
		return f.plainTarget(template)
	}
	return f.namedTarget(template)
}

// takesLocalOverride reports whether the app ships a .env, and reads the person's own values from .env.local.
func (f *folder) takesLocalOverride() bool {
	if isSymfony(f.path) {
		return true
	}
	if len(Packages(f.path)) == 0 || f.composeNames(usualTarget) {
		return false
	}
	interpolated, insisted := f.interpolated(usualTarget)
	saysSo := slices.ContainsFunc(parse(f.join(usualTarget)).Entries, func(e envfile.Entry) bool { return strings.Contains(e.Comment, localTarget) })
	readsLocal := saysSo && insisted == 0 || interpolated == 0 && f.framework() != nil
	return readsLocal && f.isTracked(usualTarget)
}

// isInUse tells an env file that the app reads from one that is there to be copied.
func (f *folder) isInUse(name string) bool {
	if name == usualTarget {
		return true
	}
	if f.templateIsNamed {
		return f.isLive(name) && !f.hasHistory(f.join(usualTarget))
	}
	return !slices.Contains(f.unmarkedTemplates(), name)
}

// plainTarget is for a template whose name points to .env.
func (f *folder) plainTarget(template string) (string, error) {
	if f.has(usualTarget) && !f.options.Public || f.hasHistory(f.join(usualTarget)) || f.composeNames(usualTarget) {
		return usualTarget, nil
	}
	interpolated, insisted := f.interpolated(template)
	if insisted > 0 {
		return usualTarget, nil // before git is asked about each env_file
	}
	wanted := slices.DeleteFunc(f.serviceFiles(true), func(path string) bool {
		other, name := f.folderAt(filepath.Dir(path)), filepath.Base(path)
		return other.templateFor(name) != "" || other.isTracked(name)
	})
	switch {
	case len(wanted) == 1:
		return wanted[0], nil
	case interpolated > 0:
		return usualTarget, nil
	}
	if named := f.firstInUse(f.copiedTo(template)); named != "" {
		return named, nil
	}
	switch {
	case len(wanted) > 1:
		return "", f.ambiguous(template, wanted...)
	case f.has(localTarget) && f.framework() != nil && !isSymfony(f.path):
		return localTarget, nil
	}
	return usualTarget, nil
}

// namedTarget is for a template whose name points to a stage's file, or to one such as app.env.
func (f *folder) namedTarget(template string) (string, error) {
	own := envfile.TargetName(template)
	alone := !slices.ContainsFunc(f.list().templates, func(other string) bool { return envfile.TargetName(other) != own }) && !f.isTracked(usualTarget)
	switch {
	case alone && f.hasHistory(f.join(usualTarget)) && !f.hasHistory(f.join(own)):
		return usualTarget, nil
	case f.has(own), f.composeNames(own), f.hasHistory(f.join(own)):
		return own, nil
	case template[0] != '.' && f.composeNames(strings.TrimPrefix(own, ".")): // env_app_template may be for env_app
		return strings.TrimPrefix(own, "."), nil
	}
	stage := envfile.Stage(own)
	named := f.firstInUse(f.copiedTo(template))
	interpolated, _ := f.interpolated(template)
	suitsAnyStage := stage == "" || alone && !strings.HasPrefix(stage, "dev")
	composeWantsIt := f.composeNames(usualTarget) || f.sampleComposeWantsDotEnv(own) || interpolated > 0 && suitsAnyStage
	// A .env that exists beside several templates may be another stage's.
	dotEnvIsFree := alone || !f.has(usualTarget)
	switch {
	case named == usualTarget && !dotEnvIsFree && stage != "":
		return "", f.ambiguous(template, f.join(usualTarget), f.join(own))
	case named != "":
		return named, nil
	case own == localTarget && f.framework() != nil:
		return own, nil
	case composeWantsIt && dotEnvIsFree && !isForTests(own):
		return usualTarget, nil
	case alone && !f.has(usualTarget) && f.isOnlyAVersionOfDotEnv(own):
		return usualTarget, nil
	case alone && f.has(usualTarget):
		return "", f.ambiguous(template, f.join(usualTarget), f.join(own))
	}
	return own, nil
}

// isOnlyAVersionOfDotEnv tells a name such as .env.minimal, where the README speaks of .env and never of that.
func (f *folder) isOnlyAVersionOfDotEnv(name string) bool {
	if !strings.HasPrefix(name, usualTarget) || envfile.Stage(name) != "" {
		return false
	}
	return slices.Contains(f.readmeWords(), usualTarget) && !slices.Contains(f.readmeWords(), name)
}

// sampleComposeWantsDotEnv reports whether a Compose file of no usual name takes a .env that has no template, and not the other file.
func (f *folder) sampleComposeWantsDotEnv(other string) bool {
	if !f.templateIsNamed || f.compose() != nil || f.templateFor(usualTarget) != "" {
		return false
	}
	project := f.likelyCompose()
	return project.Names(f.relative(f.join(usualTarget))) && !project.Names(f.relative(f.join(other)))
}

// firstInUse gives the first of the names that exists, or else the first.
func (f *folder) firstInUse(names []string) string {
	if present := firstPresent(f.path, names...); present != "" || len(names) == 0 {
		return present
	}
	return names[0]
}

func (f *folder) ambiguous(template string, targets ...string) error {
	return message.New("{0} could be the template of any of these: {1}. Name the file to edit with --env FILE.",
		f.Display(f.join(template)), f.displayAll(targets))
}

func (p *Files) stateOf(path string) history.Folder {
	if p.DownloadOnly || p.options.Public {
		return history.None(message.New("This page saves nothing on the server. Download the file instead."))
	}
	return history.For(path, p.options.StateDir)
}

func (p *Files) hasHistory(path string) bool { return p.stateOf(path).Newest() != "" }

// rememberedTarget gives the file that was saved from a template, unless the person has since moved it to .env.
func (p *Files) rememberedTarget(template string) string {
	dir := filepath.Dir(template)
	saved := within(dir, string(p.stateOf(template).Read(targetFile)))
	if saved == "" || !exists(saved) && exists(filepath.Join(dir, usualTarget)) && filepath.Base(template) != usualTarget {
		return ""
	}
	return saved
}

// RememberTarget makes a file that was found by evidence stay the template's target when the evidence changes.
// Of the files that --env names, only an override of a committed .env is remembered, in place of that .env itself.
func (p *Files) RememberTarget() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	dir, template := filepath.Split(p.TemplatePath)
	target, err := filepath.Rel(dir, p.EnvPath)
	isObvious := target == usualTarget && envfile.TargetName(template) == usualTarget
	if err != nil || isObvious || p.rememberedTarget(p.TemplatePath) == p.EnvPath {
		return nil
	}
	if p.options.Env != "" {
		if !p.isOverride() || p.hasHistory(p.TemplatePath) {
			return nil
		}
		if usual, _ := p.folderAt(dir).targetOf(template, p.template.schema.Target); usual != template {
			return nil
		}
	}
	return p.stateOf(p.TemplatePath).Write(targetFile, []byte(target))
}
