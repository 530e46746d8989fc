package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// monorepo has two apps, and no template of its own.
func monorepo(t *testing.T) *project {
	t.Helper()
	p := newProject(t, "")
	must(t, os.Remove(p.path(".env.example")))
	p.write("api/.env.example", "PORT=3000\n")
	p.write("api/.env", "PORT=80a\n")
	p.write("web/.env.example", "TITLE=\nPORT=8080\n")
	p.write("web/.env", "TITLE=Old\nPORT=8080\n")
	return p
}

func (b *tab) switchTo(name string) {
	b.t.Helper()
	b.waitUntil(`document.querySelector(".files")`)
	href := evaluate[string](b, fmt.Sprintf(`[...document.querySelectorAll(".files a")].find(link => link.textContent === %q).getAttribute("href")`, name))
	b.follow(fmt.Sprintf(".files [href=%q]", href))
}

func TestTheSwitcherShowsEachFilesStateAndLeadsToIt(t *testing.T) {
	p := monorepo(t)
	p.write("worker/.env.example", "QUEUE=jobs\n")
	b := visit(t, p.start("serve").link)
	wantEqual(t, "the states", evaluate[string](b, `[...document.querySelectorAll(".state")].map(state => state.textContent).join()`), "Warnings: 1,No problems,Not set up yet")
	b.audit("the switcher")
	b.switchTo("web/.env")
	b.typeInto(control("TITLE"), "New")
	b.click(".switcher")
	b.waitForText("are not saved")
	b.click("#back")
	b.reviewAndSave()

	b.click(".switcher")
	b.switchTo("api/.env")
	b.typeInto(control("PORT"), "80")
	b.reviewAndSave()
	wantEqual(t, "the two files", p.read("web/.env")+p.read("api/.env"), "TITLE=New\nPORT=8080\nPORT=80\n")
}

func TestADraftStaysWithItsFileOverARestart(t *testing.T) {
	p := monorepo(t)
	p.write(".env.example", "PORT=1\n")
	p.write(".env", "PORT=1\n")
	address := freeAddress(t)
	server := p.start("serve", "--listen", address)
	b := visit(t, server.link)
	b.click(".switcher")
	b.switchTo("web/.env")
	b.typeInto(control("PORT"), "90a")
	b.waitForTextIn(row("PORT"), "Enter a port")
	server.stop()
	server = p.start("serve", "--listen", address)
	b.click("#review")
	b.typeInto("#token", server.link)
	b.click("#sign-in")
	b.click("[name=force]")
	b.save()
	wantEqual(t, "the two files", p.read(".env")+p.read("web/.env"), "PORT=1\nTITLE=Old\nPORT=90a\n")
}

func TestOneFileIsServedRemotelyOrByNameUnlessAllAreAskedFor(t *testing.T) {
	p := monorepo(t)
	p.write(".env.example", "PORT=1\n")
	p.write(".env", "PORT=1\n")
	p.write(".env.production", "PORT=2\n")
	for flags, want := range map[string]int{"--remote": 0, "--env .env": 1, "--remote --all": 2} {
		b := newTab(t)
		b.acceptCertificates()
		b.open(p.start(append([]string{"serve", "--listen", "127.0.0.1:0"}, strings.Fields(flags)...)...).link)
		wantEqual(t, "the ways to other files with "+flags, b.count(".switcher, [formaction=compare]"), want)
	}
}

func TestCompareCopiesAValueThroughTheReview(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	p.write(".env.production", replaced(shopEnv, "3000", "443", "stored-key-5521", "other-key-7788", "Corner", "Live")+"EXTRA=1\n")
	p.write(".env.a", shopEnv)
	b := visit(t, p.start("serve").link)
	b.typeInto(control("FOOTER"), "typed")
	b.tool("compare")
	b.waitForText("the same values")
	b.click("button[value='.env.production']")
	b.waitForText("with .env.production")
	b.waitForTextIn("#shared", "DATABASE_URL")
	wantEqual(t, "the differences", b.count(".comparison tbody tr"), 4)
	b.audit("Compare")
	b.click("[name=copy][value=PORT]")
	b.click("[name=copy][value=API_KEY]")
	holdsSecret := func() bool { return strings.Contains(evaluate[string](b, "document.body.outerHTML"), "other-key") }
	wantEqual(t, "a secret in the comparison", holdsSecret(), false)
	b.click("#copy-across")
	b.waitForTextIn(change("API_KEY"), "Replaced")
	wantEqual(t, "a secret in the review", holdsSecret(), false)
	p.wantEnv(shopEnv)
	b.save()
	p.wantEnv(replaced(shopEnv, "3000", "443", "stored-key-5521", "other-key-7788", "# FOOTER=none", "FOOTER=typed"))
}

func TestTheChosenComposeFileIsRemembered(t *testing.T) {
	p := newProject(t, "PORT=3000\n")
	p.write(".env", "PORT=3000\n")
	const services = "services:\n  app:\n    image: shop\n    env_file: .env\n"
	p.write("compose.yaml", services)
	p.write("compose.prod.yaml", services)
	server := p.start("serve")
	b := visit(t, server.link)
	b.typeInto(control("PORT"), "4000")
	b.tool("compose")
	b.audit("the Compose files")
	b.click("[value='compose.yaml']")
	b.click("[value='compose.prod.yaml']")
	b.follow("#choose")
	b.reviewAndSave()
	b.waitForTextIn("#saved", "docker compose -f compose.prod.yaml up -d")
	p.wantEnv("PORT=4000\n")
	server.stop()
	p.spawn("set", "PORT=5000").waitForOutput("-f compose.prod.yaml")
}

func TestAPasswordFollowsIntoAnotherFileInTheSameReview(t *testing.T) {
	p := newProject(t, "POSTGRES_PASSWORD=sample\n")
	p.write(".env", "POSTGRES_PASSWORD=Xk29fjQ0zLm4\n")
	p.write("api/.env.example", "DATABASE_URL=postgres://postgres:sample@db/app\n")
	p.write("api/.env", "DATABASE_URL=postgres://postgres:Xk29fjQ0zLm4@db/app\n")
	p.write("compose.yaml", "services:\n  api: {image: example/api, env_file: api/.env}\n  db: {image: postgres, env_file: .env}\n")
	b := visit(t, p.start("serve").link)
	b.filter("all")
	b.typeInto(control("POSTGRES_PASSWORD"), "Qp71hhR5wNb8")
	b.click("#review")
	b.waitForTextIn(".differences", "api/.env: DATABASE_URL")
	b.click("[name=only][value=on]")
	b.waitUntil(`document.querySelectorAll(".differences li").length === 1`)
	b.click("[name=only][value='']")
	b.waitForTextIn(".differences", "Follows")
	b.audit("a review across files")
	for b.count("[name=force]:not(:checked)") > 0 {
		b.click("[name=force]:not(:checked)")
	}
	b.save()
	b.waitForText("api/.env was changed too")
	wantEqual(t, "the two files", p.read(".env")+p.read("api/.env"), "POSTGRES_PASSWORD=Qp71hhR5wNb8\nDATABASE_URL=postgres://postgres:Qp71hhR5wNb8@db/app\n")
}

func TestAFirstRunIsNotOverWhileComposeLacksAnotherFile(t *testing.T) {
	p := newProject(t, "TITLE=Shop\n")
	p.write("api/.env.example", "QUEUE=jobs\n")
	p.write("compose.yaml", "services: {web: {image: example/web, env_file: .env}, api: {image: example/api, env_file: api/.env}}\n")
	b := visit(t, p.start("serve").link)
	b.click("#create")
	b.waitForText("is not ready yet")
	b.waitForText("without api/.env")
	b.audit("the last screen")
	b.follow("#other-files")
	b.switchTo("api/.env")
	b.click("#create")
	b.waitForText("is ready to start")
}
