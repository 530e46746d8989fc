package e2e

import (
	"os"
	"testing"

	"configui/internal/testenv"

	"github.com/chromedp/chromedp/kb"
)

// audit runs axe-core on the tab in both themes, wide and narrow, and checks that nothing spills sideways.
func (b *tab) audit(page string) {
	b.t.Helper()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		testenv.Missing(b.t, "axe-core (npm ci)")
	}
	evaluate[bool](b, "if (!window.axe) {"+string(axe)+"\n}; true")
	for _, look := range []struct {
		scheme string
		width  int64
	}{{"dark", 360}, {"light", 1280}} {
		b.prefer(look.scheme)
		b.resize(look.width, 2000) // so that nothing has scrolled under a bar, where axe would take it for too small
		violations := evaluate[[]string](b, `axe.run({preload: false, resultTypes: ["violations"], rules: {"target-size": {enabled: true}}}).then(result =>
			result.violations.map(violation => violation.id + ": " + violation.nodes.slice(0, 3).map(node => node.html + node.failureSummary).join("\n")))`)
		for _, violation := range violations {
			b.t.Errorf("%s, %s at %d px: %s", page, look.scheme, look.width, violation)
		}
		if evaluate[bool](b, `[document.documentElement, ...document.querySelectorAll("dialog")].some(box => box.scrollWidth > box.clientWidth)`) {
			b.t.Errorf("%s scrolls sideways at %d px", page, look.width)
		}
	}
}

func TestNoPageHasAnAccessibilityViolation(t *testing.T) {
	p := newProject(t, shopTemplate+"# See https://example.com/docs.\n# Make one with `openssl rand -hex 32`.\nSECRET_KEY=CHANGE_ME\nNEWER=1\n")
	server := p.start("serve")
	b := visit(t, server.link)

	p.write(".env", shopEnv+"SECRET_KEY=CHANGE_ME\nPORTT=1\nnot a setting\n")
	b.open(b.location())
	b.filter("all")
	b.typeInto(control("FOOTER"), "${PORT}")
	b.click(".expand input")
	b.typeInto(control("PORT"), "80a")
	b.click(button("API_KEY", "reveal"))
	b.waitForTextIn(row("PORT"), "Enter a port")
	evaluate[int](b, `[...document.querySelectorAll("details")].map(details => details.open = true).length`)
	b.audit("the editor")
	b.click(button("PORT", "more"))
	b.audit("a row's menu")
	b.press(kb.Escape)
	b.click("#review")
	b.click("[name=force]")
	b.audit("the review")
	b.save()
	b.audit("the editor after a save")

	home := b.location()
	for _, page := range []string{"history", "loaders", "import", "review"} {
		b.open(home + page)
		b.audit(page)
	}
	b.open(home + "nowhere")
	b.forgive("404")
	b.audit("a failure")
	b.open(home)
	b.click("[popovertarget=tools]")
	b.audit("the menu")
	b.follow("[formaction=sign-out]")
	b.audit("the sign-in form")
	b.open(server.link)
	b.tool("finish")
	b.waitForText("All done")
	b.audit("the last page")
}

func TestTheFirstRunHasNoAccessibilityViolation(t *testing.T) {
	b := visit(t, newStack(t).start("serve").link)
	b.audit("the first run")
	b.answerStack()
	b.click("#features summary")
	b.click("[name=switch]")
	b.waitUntil(`document.querySelector(".feature .row") && document.querySelector("#followed")`)
	evaluate[int](b, `[...document.querySelectorAll("details")].map(details => details.open = true).length`)
	b.audit("the first run, unfolded")
	b.click("#create")
	b.waitForText("ready to start")
	b.audit("the last screen")

	b = visit(t, newProject(t, example(t, "afterglow")).start("serve").link)
	b.audit("a step")
	for evaluate[bool](b, `document.querySelector("#create").hidden`) {
		b.click("#step-next")
	}
	b.click("#create")
	b.waitForText("not ready yet")
	b.audit("the last screen with open questions")
}
