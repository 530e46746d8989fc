package compose

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// DefaultFiles gives the files that Compose takes in a folder when it is told of none: the first of the usual names,
// and its override.
func DefaultFiles(dir string, exists func(path string) bool) []string {
	first := func(names ...string) []string {
		for _, name := range names {
			if file := path.Join(dir, name); exists(file) {
				return []string{file}
			}
		}
		return nil
	}
	files := first("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
	if files == nil {
		return nil
	}
	return append(files, first("compose.override.yml", "compose.override.yaml", "docker-compose.override.yml", "docker-compose.override.yaml")...)
}

// NamedFiles gives the files that COMPOSE_FILE names. The separator is the system's, for lists of paths.
func NamedFiles(lookup func(key string) (string, bool), separator string) []string {
	named, _ := lookup("COMPOSE_FILE")
	own, _ := lookup("COMPOSE_PATH_SEPARATOR")
	var files []string
	for file := range strings.SplitSeq(named, cmp.Or(own, separator)) {
		if file != "" {
			files = append(files, path.Clean(file))
		}
	}
	return files
}

// IsFileName reports whether a name looks like a Compose file's, as in "docker-compose.prod.yml".
func IsFileName(name string) bool {
	ext := path.Ext(strings.TrimSuffix(strings.TrimSuffix(name, ".example"), ".sample"))
	return (ext == ".yml" || ext == ".yaml") && strings.Contains(name, "compose")
}

// IsOwnKey reports whether Compose or Docker reads a key for itself.
func IsOwnKey(key string) bool {
	return strings.HasPrefix(key, "COMPOSE_") || key == "DOCKER_BUILDKIT" || key == "DOCKER_DEFAULT_PLATFORM" || key == "DOCKER_HOST"
}

// IsImplicit reports whether the shell or Compose itself gives a key a value, so that no env file needs to.
func IsImplicit(key string) bool {
	return slices.Contains([]string{"PWD", "HOME", "PATH", "USER", "COMPOSE_PROJECT_NAME"}, key)
}
