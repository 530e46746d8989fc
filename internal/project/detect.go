package project

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"configui/internal/ascii"
	"configui/internal/compose"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/message"
)

// sign is a file that shows that a loader reads the project's .env.
type sign struct{ file, loader string }

func hasLoader(signs []sign, loaders ...string) bool {
	return slices.ContainsFunc(signs, func(s sign) bool { return slices.Contains(loaders, s.loader) })
}

// DetectLoaders goes by Compose, and by the files beside the edited file or else beside the template.
func (p *Files) DetectLoaders(s *edit.Sources) (loaders envfile.Loaders, basis message.Text, assumed bool) {
	signs := composeSigns(s.Compose)
	composeDelivers := len(signs) > 0
	for _, dir := range slices.Compact([]string{filepath.Dir(p.EnvPath), filepath.Dir(p.TemplatePath)}) {
		if found := p.signsIn(list(dir), composeDelivers); len(found) > 0 {
			signs = append(found, signs...)
			break
		}
	}
	// Compose parses the file beside its own even if it has no use for it. That matters unless Docker's way rules out quotes.
	if !hasLoader(signs, "compose", "docker") {
		if s.Compose.Interpolates() {
			signs = append(signs, sign{s.Compose.Files[0], "compose"})
		} else if s.ComposeError != nil {
			signs = append(signs, sign{s.ComposeError.File, "compose"})
		}
	}
	if len(signs) == 0 {
		return envfile.Common(), message.New("No sign of a loader was found, so values are written for all the common ones."), true
	}
	var files, names []string
	for _, found := range signs {
		if names = append(names, found.loader); !slices.Contains(files, found.file) {
			files = append(files, found.file)
		}
	}
	loaders, _ = envfile.Named(names...)
	return loaders, message.New("Found {0}.", strings.Join(files, ", ")), false
}

// composeSigns tells how Compose hands the edited file's values on, if it does.
func composeSigns(project *compose.Project) []sign {
	if project == nil {
		return nil
	}
	var signs []sign
	if project.Interpolates() && len(project.Uses) > 0 {
		signs = append(signs, sign{project.Files[0], "compose"})
	}
	for _, service := range project.Services {
		for _, file := range service.EnvFiles {
			switch {
			case file.Path != project.Target:
			case file.Raw:
				signs = append(signs, sign{file.File, "docker"})
			default:
				signs = append(signs, sign{file.File, "compose"})
			}
		}
	}
	return signs
}

func (p *Files) signsIn(folder listing, composeDelivers bool) []sign {
	m := readManifests(folder)
	signs := m.otherSigns(folder)
	onlyJavaScript := len(signs) == 0
	signs = append(signs, m.nodeSigns()...)
	if onlyJavaScript && !hasLoader(signs, "node-expand", "node-expand-1000", "dotenvx") {
		signs = append(signs, memberSigns(folder, m.members, composeDelivers)...)
	}
	// Beside another language's loader, Bun only builds assets.
	for _, lock := range []string{"bun.lock", "bun.lockb"} {
		if folder.has(lock) && !slices.ContainsFunc(signs, isOtherLanguage) {
			signs = append(signs, sign{lock, "bun"})
		}
	}
	signs = append(signs, p.useSigns(folder, m, composeDelivers)...)
	// Every FastAPI project has Starlette, and few use its Config.
	if d, listed := m.python.find("starlette"); listed && len(signs) == 0 && !composeDelivers {
		signs = append(signs, sign{d.file, "starlette"})
	}
	return signs
}

func isOtherLanguage(s sign) bool { return path.Base(s.file) != "package.json" }

// otherSigns are the packages, of every language but JavaScript, that read a .env file or bring along one that does.
func (m *manifests) otherSigns(folder listing) []sign {
	var signs []sign
	look := func(loader string, listed dependencies, packages ...string) {
		if d, found := listed.find(packages...); found {
			signs = append(signs, sign{d.file, loader})
		}
	}
	look("django-environ", m.python, "django-environ")
	look("decouple", m.python, "python-decouple")
	look("python", m.python, "python-dotenv", "dotenv", "pydantic-settings", "pydantic[dotenv]", "environs", "dynaconf",
		"flask[dotenv]", "uvicorn[standard]", "fastapi[standard]", "fastapi[all]")
	look("godotenv", m.goModules, "github.com/joho/godotenv")
	look("ruby", m.gems, "dotenv", "dotenv-rails")
	look("php", m.composer, "laravel/framework", "laravel/lumen-framework", "vlucas/phpdotenv")
	if m.isSymfony(folder) {
		signs = append(signs, sign{"composer.json", "symfony"})
	}
	return signs
}

// nodeSigns tells plain dotenv from the tools that expand references.
func (m *manifests) nodeSigns() []sign {
	var loaders []string
	expand, expands := m.npm.find("dotenv-expand")
	switch {
	case expands && mayBeRelease1000(expand.version):
		loaders = []string{"node-expand-1000"}
	case expands, m.npm.has("next", "@next/env", "nuxt"): // each of these frameworks is its own server
		loaders = []string{"node-expand"}
	case m.npm.has("vite", "astro", "expo", "react-scripts", "@vue/cli-service", "@sveltejs/kit", "dotenv-cli"):
		loaders = []string{"node-expand"}
		if d, listed := m.npm.find("dotenv"); listed && !d.devOnly {
			loaders = append(loaders, "node") // a server beside a bundled front end
		}
	case m.npm.has("dotenv", "dotenv-flow", "dotenv-safe", "@nestjs/config", "@fastify/env"):
		loaders = []string{"node"}
	}
	if m.npm.has("@dotenvx/dotenvx") {
		loaders = append(loaders, "dotenvx")
	}
	var signs []sign
	for _, loader := range loaders {
		signs = append(signs, sign{"package.json", loader})
	}
	return signs
}

// mayBeRelease1000 is true unless a range of versions stays below that. Its spellings suit the earlier ones too.
func mayBeRelease1000(version string) bool {
	version = strings.TrimLeft(version, "^~=v ")
	major, err := strconv.Atoi(version[:ascii.Span(version, ascii.IsDigit)])
	return err != nil || major >= 1000 || strings.Contains(version, "1000")
}

func memberSigns(root listing, patterns []string, composeDelivers bool) []sign {
	var signs []sign
	for member, folder := range sharingMembers(root, patterns) {
		m := readManifests(folder)
		for _, found := range append(m.otherSigns(folder), m.nodeSigns()...) {
			// In a container, plain dotenv finds no file and leaves Compose's values alone.
			isIdle := composeDelivers && found.loader == "node"
			if !isIdle && !hasLoader(signs, found.loader) {
				signs = append(signs, sign{path.Join(member, found.file), found.loader})
			}
		}
	}
	// Beside another language, JavaScript is a front end, which is built with a file of its own.
	if slices.ContainsFunc(signs, isOtherLanguage) {
		return slices.DeleteFunc(signs, func(s sign) bool { return !isOtherLanguage(s) })
	}
	return signs
}
