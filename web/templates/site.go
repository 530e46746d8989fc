package templates

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"configui/web/static"

	"github.com/a-h/templ"
)

// SitePage is the offline generator. All but the Title, the File and the Bundle is written as it is.
type SitePage struct {
	Title, File string
	Bundle      any    // the project, as JSON for the engine
	Engine      string // WebAssembly, through gzip and Ascii85

	Styles, ShellScript, PageScript, WorkerScript string
}

// policy lets the page's own style, scripts and engine run, and nothing be fetched or sent.
func (p SitePage) policy() string {
	return fmt.Sprintf("default-src 'none'; style-src %s; script-src %s %s 'wasm-unsafe-eval'; worker-src blob:; img-src data:; form-action 'none'; base-uri 'none'",
		hashSource(p.Styles), hashSource(p.ShellScript), hashSource(p.PageScript))
}

func hashSource(content string) string {
	digest := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}

func inlineIcon() templ.SafeURL {
	return templ.SafeURL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(static.Icon().Content))
}

// scriptText holds text for the shell, and does not run it.
func scriptText(id, text string) templ.Component {
	return templ.Raw(`<script type="text/plain" id="` + id + `">` + text + "</script>")
}
