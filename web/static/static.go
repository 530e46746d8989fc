// Package static holds the page's styles and scripts. There is no build step: the files of a folder are joined as they are.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed css js/*/*.js icon.svg
var files embed.FS

// Asset is one file as it is served. Its path changes with its content, so that it can be cached for good.
type Asset struct {
	Path, MediaType string
	Content         []byte
}

// The assets, each joined at its first use.
var (
	Styles = asset("page.css", "text/css; charset=utf-8", "css/*.css")
	Script = asset("page.js", "text/javascript; charset=utf-8", "js/served/*.js", "js/page/*.js", "js/panels/*.js")
	Icon   = asset("icon.svg", "image/svg+xml", "icon.svg")
)

// The generator's scripts, which it holds in its one file.
var (
	OfflineScript = asset("", "", "js/offline/*.js", "js/page/*.js", "js/panels/*.js")
	ShellScript   = asset("", "", "js/shell/*.js")
	WorkerScript  = asset("", "", "js/worker/*.js")
)

func asset(name, mediaType string, patterns ...string) func() Asset {
	return sync.OnceValue(func() Asset {
		var content []byte
		for _, pattern := range patterns {
			paths, _ := fs.Glob(files, pattern) // only a malformed pattern fails
			for _, path := range paths {
				part, _ := files.ReadFile(path) // embedded, and just listed
				content = append(content, part...)
			}
		}
		digest := sha256.Sum256(content)
		return Asset{Path: fmt.Sprintf("/static/%x-%s", digest[:4], name), MediaType: mediaType, Content: content}
	})
}
