package project

import (
	"os"
	"path/filepath"
	"strings"

	"configui/internal/atomicfile"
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

func findTemplate(o Options) (string, error) {
	if o.Example != "" {
		path := o.absolute(o.Example)
		if name := templateIn(path); name != "" {
			return "", message.New("{0} is a folder. Name the template in it: --example {1}", o.Example, filepath.Join(o.Example, name))
		}
		return path, nil
	}
	if name := templateIn(o.Dir); name != "" {
		return filepath.Join(o.Dir, name), nil
	}
	if below := templatesBelow(o.Dir); len(below) > 0 {
		return "", message.New("There is no template in {0}, but one folder down there is {1}. Go there, or name one with --example FILE.",
			o.Dir, strings.Join(below, ", "))
	}
	return "", message.New("There is no template in {0}. These names were looked for: {1}. Name another with --example FILE.",
		o.Dir, strings.Join(templateNames, ", "))
}

func templateIn(folder string) string {
	if name := firstPresent(folder, templateNames...); name != "" {
		return name
	}
	if isSymfony(folder) {
		return firstPresent(folder, usualTarget)
	}
	return ""
}

func templatesBelow(folder string) []string {
	const mostListed = 20
	var found []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Type().IsRegular() || len(found) == mostListed {
			continue
		}
		if name := templateIn(filepath.Join(folder, entry.Name())); name != "" {
			found = append(found, filepath.Join(entry.Name(), name))
		}
	}
	return found
}

func firstPresent(folder string, names ...string) string {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return name
		}
	}
	return ""
}

// findTarget settles which file is edited.
func (p *Files) findTarget() error {
	folder, name := filepath.Split(p.TemplatePath)
	declared := p.template.schema.Target
	switch {
	case p.options.Env != "":
		p.EnvPath = p.options.absolute(p.options.Env)
	case declared != "" && !isEnvName(declared):
		// Someone else's template must not be able to aim a save at any file that it likes.
		return message.New("{0} asks to be saved as {1}, which is not the name of a .env file beside it. If that is right, name the file with --env FILE.",
			p.Display(p.TemplatePath), declared)
	case declared != "":
		p.EnvPath = filepath.Join(folder, declared)
	case name == usualTarget && isSymfony(folder):
		p.EnvPath = filepath.Join(folder, localTarget)
	default:
		p.EnvPath = filepath.Join(folder, usualTarget)
	}
	if filepath.Clean(p.EnvPath) == filepath.Join(folder, localTarget) {
		p.layerPaths = []string{filepath.Join(folder, usualTarget)}
	}
	if p.DownloadOnly {
		return nil
	}
	return p.RefuseOwnSources()
}

func isEnvName(name string) bool {
	return !strings.ContainsAny(name, `/\:`) && (strings.HasPrefix(name, ".env.") || strings.HasSuffix(name, ".env"))
}

// RefuseOwnSources keeps a save away from the template and the rules, under whatever name or link.
func (p *Files) RefuseOwnSources() error {
	for _, source := range []string{p.TemplatePath, p.rulesPath} {
		if atomicfile.SameFile(p.EnvPath, source) {
			return message.New("Saving to {0} would overwrite {1}, which configui only reads. Name another file to edit with --env FILE.",
				p.EnvName(), p.Display(source))
		}
	}
	return nil
}
