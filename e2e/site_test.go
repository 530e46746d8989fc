package e2e

import (
	"net/url"
	"path/filepath"
)

// site writes the offline generator, and gives its file: address.
func (p *project) site(args ...string) string {
	p.t.Helper()
	if p.spawn(append([]string{"site", "--out", "setup.html"}, args...)...).wait() != 0 {
		p.t.FailNow()
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(p.path("setup.html"))}).String()
}
