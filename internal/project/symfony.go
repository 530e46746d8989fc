package project

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"configui/internal/envfile"
)

func (m *manifests) isSymfony(folder listing) bool {
	if m.composer.has("laravel/framework", "vlucas/phpdotenv") {
		return false
	}
	return m.composer.has("symfony/dotenv", "symfony/flex", "symfony/framework-bundle") || folder.has("symfony.lock")
}

func isSymfony(dir string) bool {
	folder := list(dir)
	return (folder.has("composer.json") || folder.has("symfony.lock")) && readManifests(folder).isSymfony(folder)
}

// SetUpLoaders adds what a Symfony project's lock file and configuration say about its variables.
func (p *Files) SetUpLoaders(loaders envfile.Loaders) envfile.Loaders {
	if loaders.Assumed() || !slices.Contains(loaders.Names(), "symfony") {
		return loaders
	}
	folder := list(filepath.Dir(p.TemplatePath))
	version := lockedVersion(folder.read("composer.lock"), "symfony/dotenv")
	app := envfile.SymfonyApp{LateReferences: resolvesLate(version), LosesEscapes: slices.Contains([]string{"6.4.35", "7.4.7", "8.0.7"}, version)}
	for _, dir := range []string{"config", "config/packages", "config/packages/prod"} {
		for _, name := range list(filepath.Join(folder.path, filepath.FromSlash(dir))).names {
			if ext := filepath.Ext(name); ext == ".yaml" || ext == ".yml" || ext == ".xml" {
				app.Resolved = append(app.Resolved, resolvedKeys(folder.read(dir+"/"+name))...)
			}
		}
	}
	slices.Sort(app.Resolved)
	app.Resolved = slices.Compact(app.Resolved)
	return loaders.ForSymfony(app)
}

// lockedVersion searches instead of decoding, since a lock file is large. Composer puts the version after the name.
func lockedVersion(lock, name string) string {
	_, entry, _ := strings.Cut(lock, `"name": "`+name+`"`)
	_, version, _ := strings.Cut(entry, `"version": "`)
	version, _, _ = strings.Cut(version, `"`)
	return strings.TrimPrefix(version, "v")
}

// resolvesLate reports the releases from 6.4.35, 7.4.7 and 8.0.7 on.
func resolvesLate(version string) bool {
	var v [3]int
	for i, part := range strings.SplitN(version, ".", len(v)) {
		v[i], _ = strconv.Atoi(part)
	}
	from := func(first ...int) bool { return slices.Compare(v[:], first) >= 0 }
	switch v[0] {
	case 6:
		return from(6, 4, 35)
	case 7:
		return from(7, 4, 7)
	}
	return from(8, 0, 7)
}

// resolvedKeys finds the keys whose own text goes through resolve:, as in %env(resolve:DATABASE_URL)%.
func resolvedKeys(config string) []string {
	var keys []string
	for line := range strings.Lines(config) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		for _, use := range strings.Split(line, "%env(")[1:] {
			use, _, _ = strings.Cut(use, ")")
			if _, key, found := strings.Cut(use, "resolve:"); found && !strings.Contains(key, ":") {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
