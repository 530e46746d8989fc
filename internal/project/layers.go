package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
)

// framework is a program that reads several env files.
type framework struct {
	order   []string // a later file wins; MODE stands for the mode
	modeKey string   // the key that names the mode, if the files themselves do
}

var (
	symfonyOrder    = framework{order: []string{".env", ".env.local", ".env.MODE", ".env.MODE.local"}, modeKey: "APP_ENV"}
	nextOrder       = framework{order: []string{".env", ".env.MODE", ".env.local", ".env.MODE.local"}} // dotenv-rails too
	viteOrder       = framework{order: []string{".env", ".env.local", ".env.MODE", ".env.MODE.local"}}
	dotenvFlowOrder = framework{order: []string{".env.defaults", ".env", ".env.local", ".env.MODE", ".env.MODE.local"}}
)

func (f *folder) framework() *framework { return frameworkIn(f.path, Packages(f.path)) }

func frameworkIn(folder string, packages []string) *framework {
	has := func(name string) bool { return slices.Contains(packages, name) }
	switch {
	case len(packages) > 0 && isSymfony(folder):
		return &symfonyOrder
	case has("dotenv-flow"):
		return &dotenvFlowOrder
	case has("next"), has("dotenv-rails"), has("rails") && has("dotenv"):
		return &nextOrder
	case has("vite") && !has("dotenv") && firstPresent(folder, "composer.json", "Gemfile", "pyproject.toml", "requirements.txt", "go.mod") == "":
		return &viteOrder // beside a server, Vite only builds the assets
	}
	return nil
}

// slot is a file in the order of reading.
type slot struct {
	name string
	mode string // "" if it is always read
}

// slots gives the order for an edited file, or nil if the framework does not read that file.
func (fw *framework) slots(target string, value func(key string) string) []slot {
	modes, certain := []string{"development", "production"}, false
	if mode := strings.TrimSuffix(strings.TrimPrefix(target, ".env."), ".local"); !slices.Contains(fw.order, target) {
		modes, certain = []string{mode}, true
	} else if fw.modeKey != "" {
		modes, certain = []string{cmp.Or(value(fw.modeKey), "dev")}, true
	}
	var slots []slot
	for _, name := range fw.order {
		if !strings.Contains(name, "MODE") {
			// Vite alone reads .env.local in tests.
			if name != localTarget || modes[0] != "test" || fw == &viteOrder || target == localTarget {
				slots = append(slots, slot{name: name})
			}
			continue
		}
		for _, mode := range modes {
			s := slot{name: strings.Replace(name, "MODE", mode, 1)}
			if !certain {
				s.mode = mode
			}
			if envfile.IsFileName(s.name) {
				slots = append(slots, s)
			}
		}
	}
	if !slices.Contains(slots, slot{name: target}) || !slices.Contains(fw.order, target) && envfile.Stage(target) == "" {
		return nil
	}
	return slots
}

// readLayers gives the other files that the app reads. p.mu is held.
func (p *Files) readLayers(s *edit.Sources) []edit.Layer {
	folder, target := filepath.Split(p.EnvPath)
	var slots []slot
	// The packages include those of a workspace's members, whose frameworks read their own folders.
	var fw *framework
	if frameworkIn(folder, s.Packages) != nil && filepath.Dir(p.EnvPath) == filepath.Dir(p.TemplatePath) {
		fw = p.folderAt(folder).framework()
	}
	if fw != nil {
		slots = fw.slots(target, func(key string) string { return p.ownValue(key, s) })
	}
	if slots == nil && target == localTarget {
		slots = []slot{{name: usualTarget}, {name: target}}
	}
	if slots == nil && p.isOverride() {
		return []edit.Layer{p.templateLayer()}
	}
	var layers []edit.Layer
	// A first file takes over the values below it, and a new stage must not start with another's secrets.
	above, isNewStage := false, !s.Exists && !strings.HasSuffix(target, ".local")
	for _, slot := range slots {
		switch path := filepath.Join(folder, slot.name); {
		case slot.name == target:
			above = true
		case path == p.TemplatePath && !above:
			layers = append(layers, p.templateLayer())
		case p.mayReadLayer(path) && (above || !isNewStage):
			raw, _ := readFile(path) // it may be a Python environment's folder
			if file, err := envfile.Decode(raw); len(raw) > 0 && err == nil {
				layers = append(layers, edit.Layer{Name: p.Display(path), Raw: raw, File: file, Above: above, Mode: slot.mode})
			}
		}
	}
	return layers
}

// mayReadLayer keeps layers out of all that leaves this machine: the working copy of even a tracked one may hold secrets.
func (p *Files) mayReadLayer(path string) bool {
	return !p.DownloadOnly && !p.options.Public && exists(path)
}

// isOverride reports whether the edited file lies over a committed .env, and is not a stage's own copy of it.
func (p *Files) isOverride() bool {
	stage := envfile.Stage(filepath.Base(p.EnvPath))
	overDotEnv := filepath.Base(p.TemplatePath) == usualTarget && !p.IsOwnTemplate()
	return overDotEnv && p.template.isCommitted && (stage == "" || stage == "local")
}

func (p *Files) templateLayer() edit.Layer {
	layer := edit.Layer{Name: p.Display(p.TemplatePath), Raw: p.template.stored, File: p.template.storedFile, IsTemplate: true}
	if p.DownloadOnly || p.options.Public {
		layer.Raw, layer.File = p.template.raw, p.template.file
	}
	return layer
}

// ownValue finds a key in the environment, the edited file or the .env below it.
func (p *Files) ownValue(key string, s *edit.Sources) string {
	if value, set := p.inherited(key); set {
		return value
	}
	if value, set := valuesOf(s.Raw)[key]; set {
		return value
	}
	return valuesOf(p.templateLayer().Raw)[key]
}
