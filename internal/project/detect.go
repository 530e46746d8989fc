package project

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
)

// sign is a file that shows that a loader reads the project's .env.
type sign struct{ file, loader string }

func signsIn(folder string) []sign {
	var signs []sign
	look := func(loader string, names ...string) {
		if name := firstPresent(folder, names...); name != "" {
			signs = append(signs, sign{name, loader})
		}
	}
	look("python", "pyproject.toml", "requirements.txt", "Pipfile", "setup.py", "manage.py")
	look("godotenv", "go.mod")
	look("ruby", "Gemfile")
	if isSymfony(folder) {
		look("symfony", "composer.json", "symfony.lock")
	} else {
		look("php", "composer.json")
	}
	for _, loader := range nodeLoaders(folder, len(signs) == 0) {
		signs = append(signs, sign{"package.json", loader})
	}
	look("compose", "compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
	return signs
}

// manifest is what matters of a package.json or composer.json.
type manifest struct {
	Dependencies    map[string]json.RawMessage `json:"dependencies"`
	DevDependencies map[string]json.RawMessage `json:"devDependencies"`
	Require         map[string]json.RawMessage `json:"require"`
	RequireDev      map[string]json.RawMessage `json:"require-dev"`
}

func readManifest(folder, name string) (m manifest, found bool) {
	raw, err := readFile(filepath.Join(folder, name))
	if err != nil {
		return m, false
	}
	_ = json.Unmarshal(raw, &m) // a malformed one still shows the language
	return m, true
}

func (m manifest) needsAny(packages ...string) bool {
	return slices.ContainsFunc(packages, func(name string) bool {
		return m.Dependencies[name] != nil || m.DevDependencies[name] != nil || m.Require[name] != nil || m.RequireDev[name] != nil
	})
}

func isSymfony(folder string) bool {
	composer, _ := readManifest(folder, "composer.json")
	if composer.needsAny("laravel/framework", "vlucas/phpdotenv") {
		return false
	}
	return composer.needsAny("symfony/dotenv", "symfony/flex", "symfony/framework-bundle") || firstPresent(folder, "symfony.lock") != ""
}

// nodeLoaders tells plain dotenv from the tools that expand references. Beside another language,
// a package.json that names neither is taken to build assets only.
func nodeLoaders(folder string, onlyLanguage bool) []string {
	m, found := readManifest(folder, "package.json")
	switch {
	case m.needsAny("dotenv-expand"):
		return []string{"node-expand"}
	case m.needsAny("vite", "next", "astro", "expo", "react-scripts", "@vue/cli-service", "@sveltejs/kit", "dotenv-cli"):
		if m.Dependencies["dotenv"] != nil && !m.needsAny("next") {
			// A server with plain dotenv beside a bundled front end. Next.js is its own server.
			return []string{"node", "node-expand"}
		}
		return []string{"node-expand"}
	case m.needsAny("dotenv", "dotenv-flow", "@nestjs/config"), found && onlyLanguage:
		return []string{"node"}
	}
	return nil
}

// DetectLoaders goes by the files beside the edited file, or else beside the template.
func (p *Files) DetectLoaders() (loaders envfile.Loaders, basis message.Text, assumed bool) {
	for _, folder := range slices.Compact([]string{filepath.Dir(p.EnvPath), filepath.Dir(p.TemplatePath)}) {
		var files, names []string
		for _, s := range signsIn(folder) {
			files, names = append(files, s.file), append(names, s.loader)
		}
		if loaders, err := envfile.Named(names...); err == nil && len(names) > 0 {
			return loaders, message.New("Found {0}.", strings.Join(slices.Compact(files), ", ")), false
		}
	}
	return envfile.Common(), message.New("No sign of a loader was found, so values are written for all the common ones."), true
}
