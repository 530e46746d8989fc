package e2e

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"configui/internal/testenv"
)

// withEngine is the binary as make builds it. Only the generator's tests wait for that.
var withEngine = sync.OnceValues(func() (string, error) {
	made := binary + "-made"
	if output, err := exec.Command("make", "-C", "..", "build", "BIN="+made).CombinedOutput(); err != nil {
		return "", fmt.Errorf("make build: %w\n%s", err, output)
	}
	return made, nil
})

// runSite runs `site --out setup.html`, and waits for it.
func (p *project) runSite(args ...string) *process {
	p.t.Helper()
	testenv.Program(p.t, "make")
	made, err := withEngine()
	must(p.t, err)
	cmd := exec.Command(made, append([]string{"site", "--out", "setup.html"}, args...)...)
	cmd.Dir, cmd.Env = p.dir, p.environ
	run := startProcess(p.t, cmd)
	run.wait()
	return run
}

// site writes the offline generator, and gives its file: address.
func (p *project) site(args ...string) string {
	p.t.Helper()
	if p.runSite(args...).wait() != 0 {
		p.t.FailNow()
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(p.path("setup.html"))}).String()
}

// untilNextPage does something that has the generator show another page, and waits for that page's script.
func (b *tab) untilNextPage(do func()) {
	b.t.Helper()
	evaluate[bool](b, `document.documentElement.toggleAttribute("data-old", true)`)
	do()
	b.waitUntil(`!document.documentElement.hasAttribute("data-old") && document.querySelector("#editor, #panel")`)
	evaluate[bool](b, `new Promise(done => setTimeout(done, 50, true))`)
}

func (b *tab) openSite(link string) {
	b.t.Helper()
	b.untilNextPage(func() { b.open(link) })
}

func visitSite(t testing.TB, link string) *tab {
	t.Helper()
	b := newTab(t)
	b.openSite(link)
	return b
}

// openFile goes through "Open your .env", and keeps what was typed for the keys that it names.
func (b *tab) openFile(p *project, content string, keep ...string) {
	b.t.Helper()
	if b.count(".lone #file") == 0 {
		b.tool("open")
	}
	b.chooseFile(p, content)
	for _, key := range keep {
		b.click("[name=keep][value=" + key + "]")
	}
	b.untilNextPage(func() { b.click("#open-file") })
}

func (b *tab) chooseFile(p *project, content string) {
	b.t.Helper()
	p.write("own.env", content)
	perform(b, "choose a file", chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{p.path("own.env")}))
}
