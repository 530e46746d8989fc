package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// The page's parts, by the key of their row.
func row(key string) string          { return "#k-" + key }
func control(key string) string      { return "#c-" + key }
func button(key, name string) string { return fmt.Sprintf("%s button[name=%s]", row(key), name) }

const shopTemplate = `# ----- Shop -----
# The name above the door. Required.
SHOP_NAME=
# The port to listen on.
PORT=3000
# One of debug, info, error.
LOG_LEVEL=info
DEBUG=false
# Words for the foot of each page.
# FOOTER=none

# ----- Services -----
API_KEY=
DATABASE_URL=
`

const shopEnv = "SHOP_NAME=Corner\nPORT=3000\nLOG_LEVEL=info\nDEBUG=false\n# FOOTER=none\nAPI_KEY=stored-key-5521\nDATABASE_URL=postgres://shop:stored-pass@db/shop\n"

// openShop serves a small project that has been set up before.
func openShop(t *testing.T) (*project, *tab) {
	t.Helper()
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	return p, visit(t, p.start("serve").link)
}

func (b *tab) filter(name string) {
	b.t.Helper()
	b.click(".filters [value=" + name + "]")
}

// choose presses a button in a row's menu.
func (b *tab) choose(key, name string) {
	b.t.Helper()
	b.click(button(key, "more"))
	b.click(row(key) + " .menu [name=" + name + "]")
}

// tool presses a button in the header's menu.
func (b *tab) tool(action string) {
	b.t.Helper()
	b.click("[popovertarget=tools]")
	b.click("#tools [formaction=" + action + "]")
}

// openWith serves a project that has this template and this file, and shows all its rows.
func openWith(t *testing.T, template, env string, scripts bool) (*project, *tab) {
	t.Helper()
	p := newProject(t, template)
	p.write(".env", env)
	b := newTab(t)
	if !scripts {
		b.disableScripts()
	}
	b.open(p.start("serve").link)
	b.open(b.location() + "?show=all")
	return p, b
}

// withAndWithoutScripts runs a test both ways. Its press clicks a button, and waits for the page where that loads one.
func withAndWithoutScripts(t *testing.T, test func(t *testing.T, scripts bool, press func(b *tab, selector string))) {
	t.Helper()
	t.Run("with scripts", func(t *testing.T) { test(t, true, (*tab).click) })
	t.Run("without", func(t *testing.T) { test(t, false, (*tab).follow) })
}

// reviewAndSave ends on the editor, freshly loaded.
func (b *tab) reviewAndSave() {
	b.t.Helper()
	b.click("#review")
	b.save()
}

func (b *tab) save() {
	b.t.Helper()
	b.follow("#save")
	b.waitUntil(`document.querySelector("#saved")`)
}

func (b *tab) waitForRows(keys string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf(`[...document.querySelectorAll(".row")].filter(row => !row.closest("[hidden]")).map(row => row.id.slice(2)).join(" ") === %q`, keys))
}

func (b *tab) waitForTextIn(selector, text string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

func (p *project) wantEnv(want string) {
	p.t.Helper()
	if got := p.read(".env"); got != want {
		p.t.Errorf(".env is\n%s\nwant\n%s", got, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// front brings the tab before its siblings, since a browser lays out no page that is out of sight.
func (b *tab) front() {
	b.t.Helper()
	send(b, page.BringToFront, cdp.Empty{})
}
