package project

import (
	"configui/internal/envfile"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// mostMembers bounds the manifests that are read in a large workspace, whose apps are usually listed first.
const mostMembers = 32

// sharingMembers yields the members of a workspace that have no template of their own, and so share the root's env file.
func sharingMembers(root listing, patterns []string) iter.Seq2[string, listing] {
	return func(yield func(string, listing) bool) {
		for _, member := range members(root, patterns) {
			folder := list(filepath.Join(root.path, filepath.FromSlash(member)))
			if !slices.ContainsFunc(folder.names, envfile.IsTemplateName) && !yield(member, folder) {
				return
			}
		}
	}
}

// members follows patterns such as apps/* and apps/**, one level down.
func members(root listing, patterns []string) []string {
	var found []string
	for _, pattern := range patterns {
		parent, _, isGlob := strings.Cut(pattern, "*")
		switch {
		case strings.HasPrefix(pattern, "!") || !filepath.IsLocal(pattern) || len(found) >= mostMembers:
		case isGlob:
			for _, name := range list(filepath.Join(root.path, filepath.FromSlash(parent))).names {
				if name != "node_modules" && name[0] != '.' {
					found = append(found, path.Join(parent, name))
				}
			}
		default:
			found = append(found, path.Clean(pattern))
		}
	}
	return found[:min(len(found), mostMembers)]
}
