package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"configui/internal/envfile/realloader"
	"configui/internal/secret"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

const atAnAddress = "[name=where][value=address]"

func (b *tab) waitForValue(selector, want string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf("document.querySelector(%q)?.value === %q", selector, want))
}

// answerStack fills in the stack's first run by mouse.
func (b *tab) answerStack() {
	b.t.Helper()
	b.click(atAnAddress)
	b.typeInto("#url", stackAddress)
	b.typeInto(control("LICENCE_KEY"), stackLicence)
}

// enter presses Enter as one event, like a keyboard. Sent in two, its line break would land wherever the focus has moved to.
func (b *tab) enter() {
	b.t.Helper()
	send(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
	send(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13})
}

// tabTo presses Tab until the focus is on an element.
func (b *tab) tabTo(selector string) {
	b.t.Helper()
	for range 30 {
		if b.press(kb.Tab); evaluate[bool](b, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			return
		}
	}
	b.fail("Tab never reaches %s", selector)
}

func TestAFirstRunByMouse(t *testing.T) {
	p := newStack(t)
	server := p.start("serve")
	b := visit(t, server.link)
	wantEqual(t, "the questions", evaluate[string](b, `[...document.querySelectorAll(".questions .key")].map(key => key.textContent).join()`), "LICENCE_KEY")
	b.waitForTextIn("#made summary", "3 secrets made")
	shown := b.value(control("SESSION_SECRET"))

	b.click(atAnAddress)
	b.press(stackAddress) // the click has put the caret into the box
	b.waitForValue("#followed "+control("APP_URL"), stackAddress)
	b.typeInto(control("LICENCE_KEY"), stackLicence)
	b.click("#create")
	b.waitForText("app is ready to start")

	app := p.wantWorkingStack(t)
	wantEqual(t, "the secret that was on show", shown, app["SESSION_SECRET"])
	wantEqual(t, "an unused feature", app["GITHUB_CLIENT_ID"], "")
	wantEqual(t, "the command", b.text("#command code"), "docker compose up -d")
	wantEqual(t, "the address", b.text("#open-at a"), stackAddress)
	b.waitForTextIn(".sign-in", "admin")
	b.waitWithout(app["ADMIN_PASSWORD"])
	b.click(".sign-in label")
	b.waitForText(app["ADMIN_PASSWORD"])
	evaluate[bool](b, `!!(navigator.clipboard.writeText = async text => window.copied = text)`)
	b.click(".password [data-copy]")
	b.waitUntil(fmt.Sprintf("window.copied === %q", app["ADMIN_PASSWORD"]))

	b.follow("#finish")
	wantEqual(t, "configui's status", server.wait(), 0)
}

func TestAFirstRunByKeyboardAloneOnAPhone(t *testing.T) {
	p := newStack(t)
	b := newTab(t)
	b.resize(360, 640)
	b.open(p.start("serve").link)
	b.tabTo("[name=where]")
	b.press(kb.ArrowDown + kb.Tab + stackAddress)
	b.enter()
	b.waitUntil(`document.activeElement.id === "c-LICENCE_KEY"`)
	b.press(stackLicence)
	b.enter()
	b.waitUntil(`document.activeElement.textContent === "app is ready to start"`)
	app := p.wantWorkingStack(t)
	b.tabTo(".sign-in input")
	b.press(" ")
	b.waitForText(app["ADMIN_PASSWORD"])
}

func TestAFirstRunWithoutJavaScript(t *testing.T) {
	p := newStack(t)
	b := newTab(t)
	b.disableScripts()
	b.open(p.start("serve").link)
	shown := b.value(control("SESSION_SECRET"))
	b.click(atAnAddress)
	b.follow("#create")
	b.waitForText("Type the address")
	b.answerStack()
	b.click("#features summary")
	b.follow("[name=switch]")
	b.typeInto(control("GITHUB_CLIENT_ID"), "id-1")
	b.typeInto(control("GITHUB_CLIENT_SECRET"), "4f9a77c1")
	b.follow("#create")
	b.click(".sign-in label")
	app := p.wantWorkingStack(t)
	b.waitForText(app["ADMIN_PASSWORD"])
	wantEqual(t, "the secret that was on show", shown, app["SESSION_SECRET"])
	wantEqual(t, "the feature", app["GITHUB_CLIENT_ID"], "id-1")
}

func TestWhatWasMadeIsOpenToChangeAndLinksFollow(t *testing.T) {
	p := newStack(t)
	b := visit(t, p.start("serve").link)
	b.answerStack()
	b.click("#followed summary")
	b.click("#made summary")
	b.typeInto(control("APP_URL"), "half an addr")
	b.waitUntil(`document.querySelector("#followed #k-APP_URL .problems") && document.activeElement.id === "c-APP_URL"`)
	b.choose("APP_URL", "revert")
	b.typeInto(control("POSTGRES_PASSWORD"), "my-own-password-0123")
	b.typeInto(control("DATABASE_URL"), "postgres://shop@db:5432/other")
	b.waitUntil(`document.querySelector("#made " + "#k-DATABASE_URL[data-changed]") && !document.querySelector("#open").textContent`)
	wantEqual(t, "the focus", evaluate[string](b, "document.activeElement.id"), "c-DATABASE_URL")
	b.click("#create")
	b.waitForText("ready to start")
	wantEqual(t, "the URL", p.wantWorkingStack(t)["DATABASE_URL"], "postgres://shop:my-own-password-0123@db:5432/other")
}

func TestAFeatureAsksForItsKeysOnlyWhileItIsOn(t *testing.T) {
	p := newStack(t)
	b := visit(t, p.start("serve").link)
	b.answerStack()
	b.click("#features summary")
	b.click("[name=switch]")
	b.typeInto(control("GITHUB_CLIENT_ID"), "id-1")
	b.waitForTextIn("#open", "GITHUB_CLIENT_SECRET is still needed")
	b.click("[name=switch]")
	b.waitUntil(`!document.querySelector(".feature .row") && !document.querySelector("#open").textContent`)
	b.click("#create")
	b.waitForText("ready to start")
	wantEqual(t, "the feature", p.wantWorkingStack(t)["GITHUB_CLIENT_ID"], "")
}

func TestABadAddressIsRefusedInItsPlace(t *testing.T) {
	p := newStack(t)
	b := visit(t, p.start("serve").link)
	b.click(atAnAddress)
	b.press("ftp://not one")
	b.click("#create")
	b.waitUntil(`document.activeElement.id === "url" && document.querySelector("#address [data-error]")`)
	if _, err := os.Stat(p.path(".env")); err == nil {
		t.Error(".env was written")
	}
}

func TestAllSettingsKeepsTheFirstRunsAnswersAndSecrets(t *testing.T) {
	p := newStack(t)
	b := visit(t, p.start("serve").link)
	shown := b.value(control("SESSION_SECRET"))
	b.answerStack()
	b.follow("#all-settings")
	wantEqual(t, "the address", b.value(control("APP_URL")), stackAddress)
	b.follow("#setting-up button")
	wantEqual(t, "the typed address", b.value("#url"), stackAddress)
	b.follow("#all-settings")
	b.click("#review")
	b.click("#save")
	b.waitForText("ready to start")
	wantEqual(t, "the secret that was on show", shown, p.wantWorkingStack(t)["SESSION_SECRET"])
}

func TestASampleDoesNotSayThatItIsSet(t *testing.T) {
	b := visit(t, newProject(t, "# @required @role=issued\nVENDOR_API_KEY=your-api-key\n").start("serve").link)
	b.waitUntil(`document.querySelector("#c-VENDOR_API_KEY").placeholder.startsWith("A sample")`)
}

func TestTheLastScreenSaysWhatIsStillOpen(t *testing.T) {
	p := newProject(t, "# @required\nNAME=\n# @required\nAPI_KEY=\n")
	p.environ = append(p.environ, "NAME=given")
	server := p.start("run", "--", "true")
	b := visit(t, server.link)
	wantEqual(t, "the button", b.text("#create"), "Create .env")
	b.click("#create")
	b.waitForText("app is not ready yet")
	if shown := b.text(".last"); !strings.Contains(shown, "API_KEY") || strings.Contains(shown, "All done") || strings.Contains(shown, "Start") {
		t.Errorf("the last screen says: %s", shown)
	}
	b.follow("#fill-in")
	b.waitForRows("API_KEY")
	wantEqual(t, "whether configui has ended", server.ended(), false)
}

func TestPublishedPasswordsCanBeKeptForAnAppThatHasRun(t *testing.T) {
	p := newProject(t, "POSTGRES_PASSWORD=\nPORT=3000\n")
	p.write("compose.yaml", "services:\n  db:\n    image: postgres\n    environment:\n      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-postgres}\n")
	b := visit(t, p.start("serve").link)
	b.waitForTextIn("#made summary", "1 secret made")
	b.click("[name=ran-before]")
	b.waitUntil(`!document.querySelector("#made")`)
	b.click("#create")
	b.waitForText("ready to start")
	wantEqual(t, "the password", realloader.Read(t, "compose", p.read(".env"))["POSTGRES_PASSWORD"], "")
}

func TestAFirstRunThatOnlyDownloads(t *testing.T) {
	for name, open := range map[string]func(*testing.T, *project) *tab{
		"served":    func(t *testing.T, p *project) *tab { return visit(t, p.start("serve", "--download-only").link) },
		"generator": func(t *testing.T, p *project) *tab { return visitSite(t, p.site()) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newStack(t)
			b := open(t, p)
			shown := b.value(control("SESSION_SECRET"))
			b.answerStack()
			file := b.downloadBy("#create")
			b.waitForText("ready to start")
			wantEqual(t, "a second download", b.download(), file)
			p.write(".env", file)
			wantEqual(t, "the secret that was on show", shown, p.wantWorkingStack(t)["SESSION_SECRET"])
		})
	}
}

func TestRunGoesThroughTheStepsToTheCommand(t *testing.T) {
	const key = "k3y$with#signs"
	models := modelServer(t, key)
	p := newProject(t, example(t, "afterglow"))
	command := []string{"run", "--", "sh", "-c", `echo "seen: $SELF_NAME|$OPENAI_API_KEY|$CHAT_MODEL|$XUWEN_API_KEY"`}
	server := p.start(command...)
	b := visit(t, server.link)
	reach := func(selector string) {
		for evaluate[bool](b, fmt.Sprintf(`!!document.querySelector(%q).closest("[hidden]")`, selector)) {
			b.click("#step-next")
		}
	}

	b.waitForText("Step 1 of")
	b.typeInto(control("SELF_NAME"), "O'Neil")
	b.typeInto(control("SELF_UID"), "1")
	b.typeInto(control("FRIEND_UID"), "2")
	b.typeInto(control("FRIEND_NAME"), "小林")

	reach(row("OPENAI_BASE_URL"))
	b.typeInto(control("OPENAI_BASE_URL"), models.URL+"/v1")
	b.typeInto(control("OPENAI_API_KEY"), "wrong")
	test := button("OPENAI_BASE_URL", "test")
	b.waitForTextIn(test, models.Listener.Addr().String())
	b.click(test)
	b.waitForTextIn(row("OPENAI_BASE_URL")+" .error", "key")
	b.typeInto(control("OPENAI_API_KEY"), key)
	b.waitUntil(`!document.querySelector(".probe .notice")`)
	b.click(test)
	b.click("[data-fills=CHAT_MODEL]")
	b.press("s" + kb.Enter)
	b.waitForValue(control("CHAT_MODEL"), "small")

	reach(row("EMBEDDING_API_KEY"))
	b.typeInto(control("EMBEDDING_API_KEY"), "e4e5e6")
	reach("#create")
	b.waitForTextIn("#create", "Save and start sh")
	seen := fmt.Sprintf("seen: O'Neil|%s|small|%s\n", key, b.value(control("XUWEN_API_KEY")))
	b.click("#create")
	b.waitForText("sh is starting")
	server.waitForOutput(seen)
	wantEqual(t, "the command's status", server.wait(), 0)

	second := p.spawn(command...)
	wantEqual(t, "the second start's status", second.wait(), 0)
	if output := second.output(); !strings.Contains(output, seen) || strings.Contains(output, "http") {
		t.Errorf("the second start printed %s", output)
	}
}

func TestAPresetShowsEveryKeyThatItFills(t *testing.T) {
	p := newProject(t, "# @preset(Local, MODEL_URL=http://localhost:1/v1, MODEL=small)\n\nMODEL_URL=\nMODEL=large\nOTHER=\n")
	b := visit(t, p.start("serve").link)
	b.waitForRows("MODEL_URL MODEL")
	b.click("[name=preset]")
	b.waitForValue(control("MODEL"), "small")
	b.click("#create")
	b.waitForText("ready to start")
	if saved := p.read(".env"); !strings.HasSuffix(saved, "\nMODEL_URL=http://localhost:1/v1\nMODEL=small\nOTHER=\n") {
		t.Errorf(".env is %s", saved)
	}

	b = visit(t, newProject(t, example(t, "afterglow")).start("serve").link)
	wantEqual(t, "the keys that a preset fills unseen", evaluate[string](b, `[...document.querySelectorAll("[name=preset]")]
		.flatMap(button => JSON.parse(button.dataset.values)).map(([key]) => key).filter(key => !document.getElementById("k-" + key)).join()`), "")
}

func TestAQuestionThatTheAddressRaisesIsSeenBeforeTheFileIsMade(t *testing.T) {
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := newProject(t, "APP_URL=http://localhost:3000\nAPP_DEBUG=true\n"), newTab(t)
		if !scripts {
			b.disableScripts()
		}
		b.open(p.start("serve").link)
		b.click(atAnAddress)
		// In one go, so that the screen has no pause in which to catch up.
		evaluate[bool](b, fmt.Sprintf(`document.querySelector("#url").value = %q; !document.querySelector("#create").click()`, stackAddress))
		b.waitUntil(`document.querySelector("#k-APP_DEBUG .problems")`)
		b.click(row("APP_DEBUG") + " [value=false]")
		press(b, "#create")
		b.waitForText("ready to start")
		p.wantEnv("APP_URL=" + stackAddress + "\nAPP_DEBUG=false\n")
	})
}

func TestATokenSignedWithATypedSecretIsSavedAsItWasShown(t *testing.T) {
	const unsigned = "eyJhbGciOiJIUzI1NiJ9.eyJyb2xlIjoiYW5vbiIsImlhdCI6MSwiZXhwIjoyfQ.bm9uZQ" // {"role":"anon","iat":1,"exp":2}
	sample, _ := secret.SignAgain(unsigned, "a-published-sample-secret-of-some-length", time.Now())
	p := newProject(t, "JWT_SECRET=a-published-sample-secret-of-some-length\nANON_KEY="+sample+"\n")
	b := visit(t, p.start("serve").link)
	first := b.value(control("ANON_KEY"))
	b.click("#made summary")
	const own = "k8Jq2Zr7Lm4Xc9Vb1Nt6Wy3Hs5Df0Ga8Pe2Ru7Io"
	b.typeInto(control("JWT_SECRET"), own)
	b.waitUntil(fmt.Sprintf(`document.querySelector("#c-ANON_KEY").value !== %q`, first))
	shown := b.value(control("ANON_KEY"))
	time.Sleep(time.Second) // a token that was signed again would have another date
	b.click("#create")
	b.waitForText("ready to start")
	wantEqual(t, "the saved token", realloader.Read(t, "compose", p.read(".env"))["ANON_KEY"], shown)
	wantEqual(t, "whether the secret signed it", secret.Signed(shown, own), true)
}

func TestThisComputerAnswersATemplateThatHasNoAddress(t *testing.T) {
	p := newProject(t, "# The public URL of the app.\n# @required\nAPP_URL=\nPORT=3000\n")
	b := visit(t, p.start("serve").link)
	b.waitForTextIn("#followed summary", "APP_URL")
	b.click("#create")
	b.waitForText("ready to start")
	wantEqual(t, "the address", realloader.Read(t, "compose", p.read(".env"))["APP_URL"], "http://localhost:3000")
}
