package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"configui/internal/envfile/realloader"
	"configui/internal/testenv"
)

// openAllSettings leaves the generator's first run for its rows.
func (b *tab) openAllSettings() {
	b.t.Helper()
	b.untilNextPage(func() { b.click("#all-settings") })
}

func (b *tab) reviewAndDownload() string {
	b.t.Helper()
	b.click("#review")
	return b.download()
}

func TestSiteMakesAfterglowsFileAndALoaderReadsItExactly(t *testing.T) {
	p := newProject(t, example(t, "afterglow"))
	b := visitSite(t, p.site("--title", "Afterglow", "--loader", "python"))
	b.openAllSettings()
	typed := map[string]string{"SELF_NAME": `O'Brien "$HOME" #1`, "FRIEND_NAME": "小明 ${X}", "OPENAI_API_KEY": `sk\n'p@ss$word`, "EMBEDDING_API_KEY": "two\nlines"}
	for key, value := range typed {
		b.typeInto("#search", key)
		b.typeInto(control(key), value)
	}
	b.click("#review")
	b.waitForTextIn(change("XUWEN_API_KEY"), "Generated")
	if review := b.text("#dialog"); strings.Contains(review, "p@ss") || !strings.Contains(review, "O'Brien") {
		t.Errorf("the review shows a secret, or hides a name:\n%s", review)
	}
	file := b.download()
	read := realloader.Read(t, "python", file)
	for key, value := range typed {
		wantEqual(t, key, read[key], value)
	}
	wantEqual(t, "the length of the made-up key", len(read["XUWEN_API_KEY"]), 64)

	b.click("#back")
	b.waitForTextIn("#changes", "Downloaded")
	wantEqual(t, "a second download", b.reviewAndDownload(), file)
	b.click("#back")
	b.typeInto("#search", "SELF_NAME")
	b.typeInto(control("SELF_NAME"), "Ann")
	b.waitForTextIn("#changes", "unsaved")
}

func TestSiteGoesByTheCommittedComposeFile(t *testing.T) {
	p := newStack(t)
	run := p.runSite()
	run.waitForOutput("the committed compose.yaml")
	b := visitSite(t, p.site())
	b.answerStack()
	p.write(".env", b.downloadBy("#create"))
	p.wantWorkingStack(t)
	wantEqual(t, "the command", b.text("#command code"), "docker compose up -d")
}

func TestSiteTakesTheCommittedVersionOfAFileThatIsItsOwnTemplate(t *testing.T) {
	p := newProject(t, "")
	must(t, os.Remove(p.path(".env.example")))
	p.write(".env", "# The name on the door.\nNAME=shipped\n")
	for _, args := range []string{"init", "add .env", "-c user.name=test -c user.email=test@example.org commit -m Ship"} {
		git := exec.Command(testenv.Program(t, "git"), strings.Fields(args)...)
		git.Dir = p.dir
		must(t, git.Run())
	}
	p.write(".env", "# zebra\nNAME=zebra\nZEBRA=1\n")
	p.site()
	page := p.read("setup.html")
	wantEqual(t, "the committed text", strings.Contains(page, "NAME=shipped"), true)
	wantEqual(t, "the working copy's", strings.Contains(page, "=zebra") || strings.Contains(page, "ZEBRA="), false)
}

func TestSiteEditsAnOpenedFileAndLaysNothingOverItUnasked(t *testing.T) {
	const own = "# mine\r\nSHOP_NAME='Ann & Bo' # short\r\nPORT=80\r\nLOG_LEVEL=info\r\nAPI_KEY=stored-secret\r\n" +
		"DATABASE_URL=postgres://app:stored%40pw@db/app\r\nOTHER=stored-other\r\nnot a setting\r\n"
	p := newProject(t, shopTemplate)
	b := visitSite(t, p.site("--loader", "python"))
	b.openAllSettings()
	b.typeInto(control("SHOP_NAME"), "dropped")
	b.typeInto(control("PORT"), "81")
	b.openFile(p, "\ufeff"+own, "PORT")
	b.waitForText("Editing a copy of own.env")
	b.waitForText(".env:8")
	b.filter("all")
	wantEqual(t, "the name", b.value(control("SHOP_NAME")), "Ann & Bo")
	b.audit("the generator with a file")

	b.typeInto(control("DATABASE_URL"), "postgres://app@other/app")
	b.importText("LOG_LEVEL=error\n")
	b.waitForTextIn("#panel-title", "Review the import")
	if strings.Contains(evaluate[string](b, `document.querySelector("#editor").outerHTML + document.querySelector("#dialog").outerHTML`), "stored-") {
		t.Error("a stored secret is on the page")
	}
	wantEqual(t, "the file", b.download(), replaced(own, "PORT=80", "PORT=81", "@db/app", "@other/app", "=info", "=error"))
	b.untilNextPage(func() { b.click("#back") })
	b.waitForTextIn("#changes", "Downloaded")
	b.filter("all")
	b.click(button("API_KEY", "reveal"))
	b.waitForTextIn(row("API_KEY"), "stored-secret")
}

func TestSiteOpensUTF16AndRefusesWhatItCannotKeep(t *testing.T) {
	p := newProject(t, shopTemplate)
	b := visitSite(t, p.site())
	b.openFile(p, "\xFF\xFEA\x00=\x00\xE9\x00")
	for content, cause := range map[string]string{
		"A=1\nB\x00=\x00":                   "NUL",
		strings.Repeat("#", 9<<20):          "4 MiB",
		"A=" + strings.Repeat("x", 257<<10): "256 KiB",
	} {
		b.openFile(p, content)
		b.waitForText(cause)
	}
	b.untilNextPage(func() { b.click("#back") })
	wantEqual(t, "the file after those", b.reviewAndDownload(), "A=é")
}

func TestSiteFollowsTheBrowsersLanguageAndSwitchesWithoutLoss(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env.example.zh-CN", "# 商店的名字。\nSHOP_NAME=\n")
	b := newTab(t)
	b.askFor("fr,zh-TW,en")
	b.openSite(p.site())
	b.waitForText("商店的名字。")
	b.openAllSettings()
	b.typeInto(control("PORT"), "80a")
	b.click("[popovertarget=tools]")
	b.untilNextPage(func() { b.click("#tools [lang=en]") })
	b.waitForText("The name above the door.")
	b.waitForTextIn(row("PORT"), "Enter a port")
}

func TestSiteOnAStaticHostAsksForNothingAndStoresNothing(t *testing.T) {
	const markup = `</script></template><img src=/x onerror=console.error(1)><!-- <script>`
	p := newProject(t, "# "+markup+"\nNAME='"+markup+"'\n__proto__=1\nconstructor=2\n")
	p.site("--title", markup)
	var requests atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.ServeFile(w, r, p.path("setup.html"))
	}))
	defer host.Close()

	b := visitSite(t, host.URL+"/docs/review?from=menu")
	b.openAllSettings()
	b.waitForRows("NAME __proto__ constructor")
	wantEqual(t, "the value", b.value(control("NAME")), markup)
	b.typeInto(control("constructor"), "3")
	b.click("#review")
	evaluate[bool](b, `!!(navigator.clipboard.writeText = async (text) => { window.copied = text })`)
	b.click("#more-formats")
	b.click("#copy")
	b.waitForText("Copied.")
	wantEqual(t, "the copy", evaluate[string](b, "copied"), replaced(p.read(".env.example"), "=2", "=3"))
	b.click("#more-formats")
	if export := b.downloadBy("#formats [value=json]"); !strings.Contains(export, `"constructor": "3"`) {
		t.Errorf("the export is %s", export)
	}

	wantEqual(t, "a request by script", evaluate[string](b, `fetch("/").then(() => "sent", () => "blocked")`), "blocked")
	b.forgive("Content Security Policy")
	wantEqual(t, "the number of requests", requests.Load(), 1)
	wantEqual(t, "what is stored", evaluate[int](b, "localStorage.length + sessionStorage.length + document.cookie.length"), 0)
	wantEqual(t, "the address", b.location(), host.URL+"/docs/review?from=menu")
}

func TestSiteGivesSymfonyOnlyWhatChanges(t *testing.T) {
	p := newProject(t, "PORT=8080\nHOST=localhost\n")
	must(t, os.Rename(p.path(".env.example"), p.path(".env")))
	p.write("symfony.lock", "{}")
	p.commit()
	p.write(".env.local", "HOST=stored-4f1c\n")
	p.runSite().waitForOutput("holds the committed version of .env,")
	b := visitSite(t, p.site())
	b.waitForTextIn(".brand", ".env.local")
	if b.count("#all-settings") > 0 {
		b.openAllSettings()
	}
	b.typeInto(control("PORT"), "80")
	wantEqual(t, "the file", b.reviewAndDownload(), "PORT=80\n")
	wantEqual(t, "a stored value in the page", strings.Contains(p.read("setup.html"), "stored-4f1c"), false)
}

func TestSiteSaysThatItIsLoadingOrWhatItLacks(t *testing.T) {
	link := newProject(t, shopTemplate).site()
	for text, prepare := range map[string]func(*tab){
		"This page needs JavaScript": (*tab).disableScripts,
		"with WebAssembly":           func(b *tab) { b.beforeEachPage("delete globalThis.WebAssembly") },
		"Loading…":                   func(b *tab) { b.beforeEachPage("Worker.prototype.postMessage = () => {}") },
	} {
		b := newTab(t)
		prepare(b)
		b.open(link)
		b.waitForText(text)
		shown := evaluate[int](b, `[...document.querySelectorAll("p[lang=en]")].filter(message => message.checkVisibility()).length`)
		wantEqual(t, "the messages with "+text, shown, 1)
	}
}

func TestSiteIsSmallAndTheSameEachTime(t *testing.T) {
	first, second := newProject(t, example(t, "afterglow")), newProject(t, example(t, "afterglow"))
	second.write("mine.env", "OPENAI_API_KEY=stored\n")
	second.environ = append(second.environ, "CONFIG_UI_ENV=mine.env")
	first.site()
	second.site()
	page := first.read("setup.html")
	wantEqual(t, "the same bytes", page == second.read("setup.html"), true)
	wantEqual(t, "the template in plain text", strings.Contains(page, `\nSELF_NAME=`), true)
	if t.Logf("%d bytes", len(page)); len(page) > 5_500_000 {
		t.Error("the page is too large")
	}

	lines := 0
	for _, folder := range []string{"offline", "shell", "worker"} {
		scripts, err := filepath.Glob("../web/static/js/" + folder + "/*.js")
		must(t, err)
		for _, script := range scripts {
			text, err := os.ReadFile(script)
			must(t, err)
			lines += bytes.Count(text, []byte("\n"))
		}
	}
	if t.Logf("%d lines of script", lines); lines == 0 || lines > 600 {
		t.Error("the generator has too much script of its own")
	}
}

// BenchmarkSiteStart is the time from opening the file to the first screen.
func BenchmarkSiteStart(b *testing.B) {
	link := newProject(b, example(b, "afterglow")).site()
	total := 0.0
	for b.Loop() {
		tab := newTab(b)
		tab.beforeEachPage(`setInterval(() => { if (document.getElementById("editor")) window.shownAt ??= performance.now() }, 5)`)
		tab.openSite(link)
		total += evaluate[float64](tab, "shownAt")
	}
	b.ReportMetric(total/float64(b.N), "ms-to-usable")
}
