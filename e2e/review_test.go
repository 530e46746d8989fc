package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"

	"github.com/chromedp/chromedp/kb"
)

func (b *tab) count(selector string) int {
	b.t.Helper()
	return evaluate[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func change(key string) string { return fmt.Sprintf(".differences [data-key=%s]", key) }

func keepTheirs(key string) string { return fmt.Sprintf("[name='conflict.%s'][value=theirs]", key) }
func useMine(key string) string    { return fmt.Sprintf("[name='conflict.%s']:not([value=theirs])", key) }

func TestConflictsAreSettledKeyByKey(t *testing.T) {
	p, b := openShop(t)
	for key, value := range map[string]string{"PORT": "5000", "SHOP_NAME": "Mine", "FOOTER": "alone"} {
		b.typeInto(control(key), value)
	}
	theirs := replaced(shopEnv, "3000", "4000", "Corner", "Theirs")
	p.write(".env", theirs)
	b.click("#review")
	b.waitForTextIn(".objections", "4000")
	b.audit("a conflict")
	b.click(keepTheirs("PORT"))
	b.click(useMine("SHOP_NAME"))

	// Use mine holds for the value that was shown, and no later one.
	p.write(".env", replaced(theirs, "Theirs", "Again"))
	b.click("#save")
	b.waitForTextIn(".objections", "Again")
	wantEqual(t, "the conflicts", b.count(".answers"), 1)
	b.click(useMine("SHOP_NAME"))
	b.save()
	p.wantEnv(replaced(theirs, "Theirs", "Mine", "# FOOTER=none", "FOOTER=alone"))
}

func TestAValueThatThePageShowsIsNoConflict(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("PORT"), "5000")
	p.write(".env", replaced(shopEnv, "3000", "4000", "Corner", "Theirs"))
	b.click("#review")
	b.waitForTextIn(".objections", "4000")
	b.untilNextPage(func() { b.press(kb.Escape) })
	wantEqual(t, "their edit", b.value(control("SHOP_NAME")), "Theirs")
	wantEqual(t, "the typed value", b.value(control("PORT")), "5000")

	b.typeInto(control("SHOP_NAME"), "Mine")
	b.click("#review")
	b.click(useMine("PORT"))
	wantEqual(t, "the conflicts", b.count(".answers"), 1)
	b.save()
	p.wantEnv(replaced(shopEnv, "3000", "5000", "Corner", "Mine"))
}

func TestAfterARestartThePastedLinkSignsInAndOnlyChangedKeysConflict(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	address := freeAddress(t)
	server := p.start("serve", "--listen", address)
	b := visit(t, server.link)
	b.typeInto(control("API_KEY"), "typed-key")
	b.typeInto(control("SHOP_NAME"), "Mine")
	b.typeInto(control("PORT"), "80a")
	b.waitForTextIn(row("PORT"), "Enter a port")
	server.stop()
	b.click("#review")
	b.waitForText("configui does not answer")
	wantEqual(t, "advice on a certificate", b.count("#certificate"), 0)
	b.forgive("ERR_CONNECTION_REFUSED")
	b.click("#back")

	p.write(".env", replaced(shopEnv, "Corner", "Theirs"))
	server = p.start("serve", "--listen", address)
	b.click("#review")
	b.waitForText("paste it here")
	b.typeInto("#token", " "+server.link+" ")
	b.click("#sign-in")
	b.click(keepTheirs("SHOP_NAME"))
	wantEqual(t, "the conflicts", b.count(".answers"), 1)
	b.click("[name=force][value=PORT]")
	b.save()
	p.wantEnv(replaced(shopEnv, "Corner", "Theirs", "3000", "80a", "stored-key-5521", "typed-key"))
}

func TestAnOpenTabIsToldOfTheNewCertificate(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	server := p.start("serve", "--remote", "--listen", "127.0.0.1:0")
	b := newTab(t)
	b.acceptCertificates()
	b.open(server.link)
	b.typeInto(control("PORT"), "80a")
	b.waitForTextIn(row("PORT"), "Enter a port")
	server.stop() // a script cannot tell a refused certificate from a server that is gone
	b.click("#review")
	b.waitForTextIn("#certificate", "new certificate")
	b.forgive("net::ERR_")
	b.audit("no answer")
	b.click("#back")
	wantEqual(t, "the typed value", b.value(control("PORT")), "80a")
}

func TestAnExportWithAnUnresolvedReferenceAsksAndKeepsItsFormat(t *testing.T) {
	p := newProject(t, "DATA=${HOME}/data\nPORT=80\n")
	p.write(".env", "DATA=${HOME}/data\nPORT=80\n")
	b := visit(t, p.start("serve", "--loader", "python").link)
	b.filter("all")
	b.typeInto(control("PORT"), "81")
	b.click("#review")
	wantEqual(t, "the file", b.download(), "DATA=${HOME}/data\nPORT=81\n")
	wantEqual(t, "the main buttons", b.count("#dialog .primary"), 1)
	b.click("#more-formats")
	b.audit("the formats")
	b.click("#formats [value=json]")
	b.waitForTextIn("#download", "Download as JSON")
	b.waitForTextIn(".objections", "DATA")
	b.click("[name=export-anyway]")
	wantEqual(t, "the export", b.download(), "{\n  \"DATA\": \"/data\",\n  \"PORT\": \"81\"\n}\n")
	p.wantEnv("DATA=${HOME}/data\nPORT=80\n")
}

func TestAnExportAsksWhereALaterFileOverridesAValue(t *testing.T) {
	p := newProject(t, "PORT=80\n")
	p.write(".env", "PORT=80\n")
	p.write(".env.local", "PORT=90\n")
	p.write("package.json", `{"dependencies": {"next": "15"}}`)
	b := visit(t, p.start("serve", "--env", ".env").link)
	b.click("#review")
	b.click("#more-formats")
	b.click("#formats [value=json]")
	b.waitForTextIn(".objections", "PORT (.env.local:1)")
	b.click("[name=export-anyway]")
	wantEqual(t, "the export", b.download(), "{\n  \"PORT\": \"80\"\n}\n")
}

func TestFinishOnADownloadOnlyPageAsksForTheDownloadFirst(t *testing.T) {
	p := newProject(t, shopTemplate)
	server := p.start("serve", "--download-only")
	b := visit(t, server.link)
	b.follow("#all-settings")
	b.typeInto(control("SHOP_NAME"), "Typed")
	b.tool("finish")
	b.waitForText("lost unless you download it")
	if !strings.Contains(b.download(), "SHOP_NAME=Typed") || server.ended() {
		t.Fatal("the draft was lost, or the server has stopped")
	}
	b.click("#back")
	b.tool("finish")
	b.waitForText("configui has stopped")
	wantEqual(t, "the exit status", server.wait(), 0)
}

func TestASaveOverADeletedFileAsksAndTheCopyStaysAvailable(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("PORT"), "4000")
	b.reviewAndSave()
	b.typeInto(control("FOOTER"), "later")
	b.click("#review")
	b.waitUntil(`document.querySelector("#save")`)
	must(t, os.Remove(p.path(".env")))
	b.click("#save")
	b.waitForTextIn(".objections", "has gone since its last save")
	if _, err := os.Stat(p.path(".env")); err == nil {
		t.Fatal("the file was made again from the template")
	}
	b.click(".objections [name=restore]")
	b.waitForText("Review the restore")
	b.save()
	p.wantEnv(replaced(shopEnv, "3000", "4000", "# FOOTER=none", "FOOTER=later"))
}

func TestARepairShowsItsLineBeforeAndAfter(t *testing.T) {
	p, b := openShop(t)
	p.write(".env", replaced(shopEnv, "Corner", "Corner Shop", "stored-key-5521", "stored key"))
	b.open(b.location())
	b.click(button("SHOP_NAME", "repair"))
	b.waitForTextIn("#dialog del", "SHOP_NAME=Corner Shop")
	b.waitForTextIn("#dialog ins", "SHOP_NAME='Corner Shop'")
	b.click("#back")
	b.click(button("API_KEY", "repair"))
	b.waitForTextIn("#dialog ins", "API_KEY='")
	if strings.Contains(b.text("#dialog"), "stored") {
		t.Error("the repair shows a secret")
	}
}

func TestWhatIsTypedDuringASlowSaveIsKept(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	link, err := url.Parse(p.start("serve").link)
	must(t, err)
	release := make(chan struct{})
	relay := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = link.Scheme, link.Host }}
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/save") {
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
		// Otherwise the first byte of an answer closes the request's body, and a relay that still reads it drops the answer.
		if err := http.NewResponseController(w).EnableFullDuplex(); err != nil {
			t.Error(err)
		}
		relay.ServeHTTP(w, r)
	}))
	t.Cleanup(slow.Close)

	b := visit(t, slow.URL+link.RequestURI())
	b.typeInto(control("PORT"), "4000")
	b.click("#review")
	b.click("#save")
	b.press(kb.Escape)
	b.typeInto(control("FOOTER"), "meanwhile")
	b.untilNextPage(func() { close(release) })
	b.waitForText("Saved .env")
	b.waitForText("1 unsaved change")
	b.reviewAndSave()
	p.wantEnv(replaced(shopEnv, "3000", "4000", "# FOOTER=none", "FOOTER=meanwhile"))
}

func TestAnUndoThatLeavesItsKeyOutDoesNotSaySaved(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("PORT"), "4000")
	b.reviewAndSave()
	b.click("#saved [name=undo]")
	b.waitUntil(`document.querySelector("#save")`)
	p.write(".env", replaced(shopEnv, "3000", "5000"))
	b.save()
	b.waitForTextIn("#saved", "Nothing in .env was changed")
	b.waitForTextIn("#saved .skipped", "PORT")
	p.wantEnv(replaced(shopEnv, "3000", "5000"))
}

func TestHistoryMarksTheFirstSaveAndRestoresAsItLeftTheFile(t *testing.T) {
	p := newProject(t, shopTemplate)
	wantEqual(t, "the status of the first save", p.spawn("set", "SHOP_NAME=First").wait(), 0)
	first := p.read(".env")
	wantEqual(t, "the status of the second", p.spawn("set", "SHOP_NAME=Second", "API_KEY=k3j4h5g6").wait(), 0)
	wantEqual(t, "the status of the third", p.spawn("set", "API_KEY=z9x8c7v6").wait(), 0)
	b := visit(t, p.start("serve").link)
	b.tool("history")
	b.waitForTextIn(change("API_KEY"), "Replaced")
	wantEqual(t, "the marks", b.count(".version h2 .badge"), 1)
	b.click(".version:has(h2 .badge) [name=restore]")
	b.save()
	p.wantEnv(first)
}

func TestALoaderChosenInTheReviewReachesTheEditor(t *testing.T) {
	p, b := openShop(t)
	const value = `it's $5 "off"`
	b.typeInto(control("SHOP_NAME"), value)
	b.waitUntil(`document.querySelector("#k-SHOP_NAME .problems")`)
	b.click("#review")
	b.click("#dialog [name=next]")
	b.click("[name=alone][value=compose]")
	b.waitUntil(`document.querySelector("#save")`)
	b.follow("#back")
	b.waitForTextIn("#tools", "Docker Compose")
	wantEqual(t, "the row's problems", b.count(row("SHOP_NAME")+" .problems"), 0)
	b.reviewAndSave()
	wantEqual(t, "what Compose reads", realloader.Read(t, "compose", p.read(".env"))["SHOP_NAME"], value)
}

func TestTheReviewCountsWhatNeedsAttentionAsTheFilterDoes(t *testing.T) {
	p := newProject(t, "# @type=number\nSIZE=1\n# @type=number @assert=lt($OVERLAP, $SIZE)\nOVERLAP=0\nPORT=80\n# @required\nNAME=\n")
	p.write(".env", "SIZE=1\nOVERLAP=2\nPORT=80\nNAME=\nSTRAY=1\nnot a setting\n")
	b := visit(t, p.start("serve").link)
	b.filter("all")
	b.typeInto(control("PORT"), "80a")
	b.waitForTextIn(".filters [value=attention]", "4")
	b.click("#review")
	b.waitForTextIn("#still-open summary", "attention: 4.")
}

func TestChangedDefaultsAreTakenOrKeptOneByOne(t *testing.T) {
	p := newProject(t, "APP_VERSION=1.0\nDB_VERSION=15\n")
	wantEqual(t, "the status of init", p.spawn("init").wait(), 0)
	p.write(".env.example", "APP_VERSION=2.0\nDB_VERSION=17\n")
	b := visit(t, p.start("serve").link)
	b.audit("changed defaults")
	b.click("[name=take-default][value=APP_VERSION]")
	b.save()
	b.waitForTextIn("#defaults", "DB_VERSION")
	b.click("#k-DB_VERSION [name=keep-default]")
	b.waitForTextIn(".kept", "DB_VERSION")
	wantEqual(t, "what would still need attention", b.count("#still-open"), 0)
	b.save()
	wantEqual(t, "the notices", b.count("#defaults, #upgrade"), 0)
	p.wantEnv("APP_VERSION=2.0\nDB_VERSION=15\n")
}
