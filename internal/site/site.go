// Package site writes the offline generator: one HTML file that makes a .env in the browser, with
// the page's own actions built as WebAssembly.
package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/ascii85"
	"strings"

	"configui/internal/message"
	"configui/internal/project"
	"configui/web/offline"
	"configui/web/static"
	"configui/web/templates"
)

// Build makes the page for a template. It reads no .env, state or environment, whatever the options say.
// The title may be empty. It also names what the page holds besides the template.
func Build(ctx context.Context, options project.Options, title string) (html []byte, besides []string, err error) {
	if packedEngine == "" {
		return nil, nil, message.New("This configui was built without the generator's engine. Build it with make, or download a release.")
	}
	bundle, err := bundleOf(options, title)
	if err != nil {
		return nil, nil, err
	}
	page := templates.SitePage{
		Title: cmp.Or(title, bundle.Names.Env), File: bundle.Names.Env, Bundle: bundle,
		Engine: asText([]byte(packedEngine)),
		Styles: inline(static.Styles()), ShellScript: inline(static.ShellScript()), PageScript: inline(static.OfflineScript()),
		WorkerScript: goSupport + inline(static.WorkerScript()),
	}
	var out bytes.Buffer
	err = templates.Site(page).Render(ctx, &out)
	return out.Bytes(), besidesTemplate(bundle), err
}

// asText writes Ascii85, which is 0.3 MB shorter here than base64, with "~" for the "<" that could end a script element.
func asText(data []byte) string {
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	return strings.ReplaceAll(string(text[:ascii85.Encode(text, data)]), "<", "~")
}

func besidesTemplate(bundle offline.Bundle) []string {
	var parts []string
	if bundle.Rules != "" {
		parts = append(parts, bundle.Names.Rules)
	}
	if bundle.Compose != nil {
		parts = append(parts, "the services of the committed "+strings.Join(bundle.Compose.Files, " and "))
	}
	if len(bundle.Packages) > 0 {
		parts = append(parts, "the names of the app's dependencies")
	}
	return parts
}

// inline gives an asset as the HTML parser will, so that its hash holds after a checkout with CRLF.
func inline(asset static.Asset) string {
	return strings.ReplaceAll(string(asset.Content), "\r\n", "\n")
}
