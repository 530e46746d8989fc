package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"configui/internal/envfile/realloader"
	"configui/internal/store"
)

// site writes the offline generator, and gives its file: address.
func (p *project) site(args ...string) string {
	p.t.Helper()
	if p.spawn(append([]string{"site", "--out", "setup.html"}, args...)...).wait() != 0 {
		p.t.FailNow()
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(p.path("setup.html"))}).String()
}

// openSite waits for the editor, which is built once the tables are unpacked and so maybe after the load event.
func (b *tab) openSite(link string) {
	b.t.Helper()
	b.open(link)
	b.waitUntil(`document.querySelector("#editor")`)
}

func visitSite(t testing.TB, link string) *tab {
	t.Helper()
	b := newTab(t)
	b.openSite(link)
	return b
}

func (b *tab) reviewAndDownload() string {
	b.t.Helper()
	b.click("#review")
	defer b.click("#back")
	return b.download()
}

func (b *tab) chooseLoader(name string) {
	b.t.Helper()
	b.click(fmt.Sprintf(".choices [title=%q] input", name))
	b.click("#choose")
}

func TestSiteMakesAfterglowsFileWithNoServer(t *testing.T) {
	p := newProject(t, example(t, "afterglow"))
	p.write("pyproject.toml", "")
	b := visitSite(t, p.site("--title", "Afterglow"))
	typed := map[string]string{"SELF_NAME": `O'Brien "$HOME" #1`, "FRIEND_NAME": "小明 ${X}", "OPENAI_API_KEY": `sk\n'p@ss$word`, "EMBEDDING_API_KEY": "two\nlines"}
	for _, key := range []string{"SELF_NAME", "FRIEND_NAME"} {
		b.typeInto(control(key), typed[key])
	}
	b.click("#step-next")
	b.click("[name=preset]:last-child")
	for _, key := range []string{"OPENAI_API_KEY", "EMBEDDING_API_KEY"} {
		b.typeInto(control(key), typed[key])
	}
	b.click("#step-next")
	b.click(button("XUWEN_API_KEY", "generate"))
	b.waitForText("unsaved changes")
	b.waitUntil(`document.querySelector("#c-XUWEN_API_KEY").value.length === 64`)
	typed["XUWEN_API_KEY"], typed["EMBEDDING_DIM"] = b.value(control("XUWEN_API_KEY")), "1536"

	b.click("#step-review")
	if review := b.text("#dialog"); strings.Contains(review, "p@ss") || strings.Contains(review, typed["XUWEN_API_KEY"]) || !strings.Contains(review, "O'Brien") {
		t.Errorf("the review shows a secret, or hides a name:\n%s", review)
	}
	file := b.download()
	p.write(".env", file)
	wantEqual(t, "the status of check", p.spawn("check").wait(), 0)
	read := realloader.Read(t, "python", file)
	for key, value := range typed {
		wantEqual(t, key, read[key], value)
	}
}

const generatorTemplate = `# @allowKeys(MCP_*)
# ---

# The shop's name.
# @required
SHOP_NAME=
# @type=port
PORT=8080
SMTP_PORT=25
# @consequence="The index must be rebuilt."
DIMENSION=4
API_KEY=
DATABASE_URL=postgres://app:sample@db/app
HOST=localhost
PUBLIC_URL=http://${HOST}:${PORT}
# @type=boolean
MAIL=false
# @shownWhen=$MAIL @fallback($SHOP_NAME)
SENDER=
`

func openGenerator(t *testing.T, args ...string) (*project, *tab) {
	t.Helper()
	p := newProject(t, generatorTemplate)
	b := visitSite(t, p.site(args...))
	b.filter("all")
	return p, b
}

func (b *tab) openFile(p *project, content string) {
	b.t.Helper()
	p.write("own.env", content)
	perform(b, "open a file", chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{p.path("own.env")}))
}

func TestSiteChecksAsOneTypes(t *testing.T) {
	_, b := openGenerator(t)
	b.typeInto(control("PORT"), "80a")
	b.typeInto(control("SMTP_PORT"), "25a")
	b.waitForTextIn(row("PORT"), "Enter a port")
	b.waitForTextIn(row("PUBLIC_URL"), "Resolves to: http://localhost:80a")
	b.click("#review")
	b.waitUntil(`document.querySelector("#dialog .error") && !document.querySelector("#download")`)
	b.click("#back")

	b.click(button("PORT", "revert"))
	b.click("#review")
	b.click("#download")
	b.waitForText("Tick each box")
	b.waitForTextIn("#dialog details", "SHOP_NAME")
	b.click("[name=force]")
	wantEqual(t, "the file", b.download(), replaced(generatorTemplate, "=25", "=25a"))
	b.click("#back")

	b.typeInto(control("SHOP_NAME"), "Ann")
	b.waitForRows("SHOP_NAME PORT SMTP_PORT DIMENSION API_KEY DATABASE_URL HOST PUBLIC_URL MAIL")
	b.click(row("MAIL") + " [value=true]")
	b.waitForText("Uses SHOP_NAME: Ann")
	b.typeInto("#search", "shop's")
	b.waitForRows("SHOP_NAME")
}

func TestSiteAsksWhichLoaderWhereNoSpellingSuitsAll(t *testing.T) {
	_, b := openGenerator(t)
	const value = `it's $5 "off"`
	b.typeInto(control("SHOP_NAME"), value)
	b.click("#review")
	b.waitForText("no spelling that suits")
	b.click("#other-loaders")
	b.chooseLoader("compose")
	wantEqual(t, "what Compose reads", realloader.Read(t, "compose", b.download())["SHOP_NAME"], value)
}

func TestSiteWritesOnlyPlainNewReferences(t *testing.T) {
	_, b := openGenerator(t, "--loader", "compose")
	b.typeInto(control("PUBLIC_URL"), "https://${HOST:-x}")
	b.waitForTextIn(row("PUBLIC_URL"), "can only write references")
	b.typeInto(control("PUBLIC_URL"), "https://${HOST}/shop")
	b.typeInto(control("SHOP_NAME"), "${HOST}")
	read := realloader.Read(t, "compose", b.reviewAndDownload())
	wantEqual(t, "the reference", read["PUBLIC_URL"], "https://localhost/shop")
	wantEqual(t, "the typed text", read["SHOP_NAME"], "${HOST}")
}

func TestSiteEditsAnOpenedFile(t *testing.T) {
	const own = "# mine\r\nSHOP_NAME='Ann & Bo' # short\r\nPORT=\"80\"'80'\r\nDIMENSION=4\r\nAPI_KEY=stored-secret\r\n" +
		"DATABASE_URL=postgres://app:stored%40pw@db/app\r\nMCP_TOKEN=stored-token\r\nOTHER=stored-other\r\nnot a setting\r\n"
	p, b := openGenerator(t, "--loader", "python")
	b.typeInto(control("HOST"), "typed-before")
	b.openFile(p, "\ufeff"+own)
	b.waitForText("Editing a copy of own.env")
	b.filter("all")
	b.waitForTextIn(row("PORT"), `Line 3 is kept as it is`)
	b.waitForText("kept as they are: 9.")
	wantEqual(t, "the name", b.value(control("SHOP_NAME")), "Ann & Bo")
	b.audit("the generator with a file")

	b.typeInto(control("SHOP_NAME"), "Cy")
	b.typeInto(control("DIMENSION"), "8")
	b.typeInto(control("DATABASE_URL"), "postgres://app@other/app")
	b.typeInto("#new-key-name", "MCP_NEW")
	b.click("[name=add]")
	b.typeInto(control("MCP_NEW"), "1")
	b.click("#review")
	b.waitForText("The index must be rebuilt.")
	b.audit("the generator's review")
	if strings.Contains(evaluate[string](b, `document.querySelector("#page").outerHTML + document.querySelector("#dialog").outerHTML`), "stored-") {
		t.Error("a stored secret is on the page")
	}
	b.click("[name=force]")
	wantEqual(t, "the file", b.download(),
		replaced(own, "'Ann & Bo'", "Cy", "DIMENSION=4", "DIMENSION=8", "@db/app\r\n", "@other/app\r\nHOST=typed-before\r\n")+"MCP_NEW=1\r\n")
	b.click("#back")
	b.click(button("API_KEY", "reveal"))
	b.waitForTextIn(row("API_KEY"), "stored-secret")
}

func TestSiteOpensUTF16AndRefusesWhatItCannotKeep(t *testing.T) {
	p, b := openGenerator(t)
	for _, utf16 := range []string{"\xFF\xFEA\x00=\x00\xE9\x00", "\xFE\xFF\x00A\x00=\x00\xE9"} {
		b.openSite(p.site())
		b.openFile(p, utf16)
		b.waitForText("Editing a copy")
		wantEqual(t, "the file", b.reviewAndDownload(), "A=é")
	}
	for content, cause := range map[string]string{
		"A=caf\xE9\n":                       "not valid UTF-8",
		"A=1\nB\x00=\x00":                   "Line 2 holds a NUL",
		strings.Repeat("#", 4<<20+1):        "limit of 4 MiB",
		"A=" + strings.Repeat("x", 257<<10): "line 1 is larger than the limit of 256 KiB",
		manyKeys(20_001):                    "more keys than the limit",
	} {
		b.openFile(p, content)
		b.waitForText(cause)
	}
	wantEqual(t, "the file after those", b.reviewAndDownload(), "A=é")
}

func TestSiteFollowsTheBrowsersLanguageAndSwitchesWithoutLoss(t *testing.T) {
	template := generatorTemplate + "\n# Not translated.\nOTHER=\n"
	p := newProject(t, template)
	p.write(".env.example.zh-CN", "# 商店的名字。\nSHOP_NAME=\n")
	b := newTab(t)
	b.askFor("fr,zh-TW,en")
	b.openSite(p.site())
	b.waitForText("商店的名字。")
	b.waitForTextIn(row("OTHER"), "Not translated.")
	b.filter("all")
	b.typeInto(control("PORT"), "80a")
	b.typeInto("#w-DATABASE_URL", "p@ss")
	b.click(button("HOST", "unset"))
	b.waitForTextIn(row("PORT"), "端口")

	b.click("[name=language]")
	b.waitForText("The shop's name.")
	b.waitForTextIn(row("PORT"), "Enter a port")
	b.typeInto(control("PORT"), "80")
	wantEqual(t, "the file", b.reviewAndDownload(), replaced(template, "8080", "80", "sample", "p%40ss", "HOST=localhost\n", ""))
}

func TestSiteOnAStaticHostAsksForNothingAndStoresNothing(t *testing.T) {
	const markup = `</script></template><img src=/x onerror=console.error(1)><!-- {key}`
	p := newProject(t, "# ===== "+markup+" =====\n\n# "+markup+"\nNAME='"+markup+"'\n__proto__=1\nconstructor=2\n")
	p.site("--title", markup)
	var requests atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.ServeFile(w, r, p.path("setup.html"))
	}))
	defer host.Close()

	b := visitSite(t, host.URL)
	b.filter("all")
	b.waitForRows("NAME __proto__ constructor")
	wantEqual(t, "the help", b.text(row("NAME")+" .help"), markup)
	wantEqual(t, "the value", b.value(control("NAME")), markup)
	b.typeInto(control("constructor"), "3")
	b.click("#review")
	evaluate[bool](b, `!!(navigator.clipboard.writeText = async (text) => { window.copied = text })`)
	b.click("#copy")
	b.waitForText("Copied.")
	wantEqual(t, "the copy", evaluate[string](b, "copied"), replaced(p.read(".env.example"), "=2", "=3"))

	wantEqual(t, "a request by script", evaluate[string](b, `fetch("/").then(() => "sent", () => "blocked")`), "blocked")
	b.forgive("Content Security Policy")
	wantEqual(t, "the number of requests", requests.Load(), 1)
	wantEqual(t, "what is stored", evaluate[int](b, "localStorage.length + sessionStorage.length + document.cookie.length"), 0)
}

func TestSiteGivesSymfonyOnlyWhatChanges(t *testing.T) {
	b := visitSite(t, symfonyProject(t, generatorTemplate).site())
	b.waitForTextIn(".brand", ".env.local")
	b.filter("all")
	b.typeInto(control("PORT"), "80")
	b.click(button("HOST", "unset"))
	b.waitForTextIn(row("HOST"), "cannot unset it")
	wantEqual(t, "the file", b.reviewAndDownload(), "PORT=80\n")
}

func TestSiteMakesSecretsAsTheRecipesSay(t *testing.T) {
	recipes := map[string]string{
		"hex(16)": `[0-9a-f]{32}`, "base64(32)": `[A-Za-z0-9+/]{43}=`, "base64url(32)": `[\w-]{43}`, "fernet": `[\w-]{43}=`,
		"alphanumeric(length=70)": `[A-Za-z0-9]{70}`, `hex(length=21, prefix="k:")`: `k:[0-9a-f]{21}`,
		"uuid": `[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`,
	}
	var template string
	var shapes []*regexp.Regexp
	for recipe, shape := range recipes {
		template += fmt.Sprintf("# @generate=%s\nK%d=\n", recipe, len(shapes))
		shapes = append(shapes, regexp.MustCompile("^"+shape+"$"))
	}
	p := newProject(t, template)
	project, err := store.Open(store.Options{Dir: p.dir, DownloadOnly: true})
	must(t, err)
	snapshot, err := project.Load()
	must(t, err)
	for i, made := range evaluate[[][2]string](visitSite(t, p.site()), "tables.fields.map(({generate}) => [newSecret(generate), newSecret(generate)])") {
		if fromGo := snapshot.Schema.Fields[i].Generate.New(); !shapes[i].MatchString(made[0]) || !shapes[i].MatchString(fromGo) || made[0] == made[1] {
			t.Errorf("the script made %q and Go %q, want fresh ones like %s", made, fromGo, shapes[i])
		}
	}
}

func TestSiteSaysThatItNeedsJavaScript(t *testing.T) {
	b := newTab(t)
	b.disableScripts()
	b.open(newProject(t, generatorTemplate).site())
	b.waitForText("This page needs JavaScript")
}

func symfonyProject(t *testing.T, template string) *project {
	p := newProject(t, template)
	must(t, os.Rename(p.path(".env.example"), p.path(".env")))
	p.write("symfony.lock", "{}")
	return p
}
