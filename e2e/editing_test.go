package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"

	"github.com/chromedp/chromedp/kb"
)

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func TestFirstRunToSavedFile(t *testing.T) {
	p := newProject(t, shopTemplate)
	b := visit(t, p.start("serve").link)
	b.waitForRows("SHOP_NAME DATABASE_URL")
	b.typeInto(control("DATABASE_URL"), "sqlite:///shop.db")
	b.typeInto(control("SHOP_NAME"), `p@ss$word #1 "x"`)
	b.follow("#all-settings")
	b.click(row("DEBUG") + " [value=true]")
	b.typeInto(control("FOOTER"), "Two\nlines")
	b.waitForText("4 unsaved changes")
	b.click("#review")
	b.click("#save")
	b.follow(".last #all-settings")

	read := realloader.Read(t, "compose", p.read(".env"))
	wantEqual(t, "what Compose reads", fmt.Sprint(read), fmt.Sprint(map[string]string{
		"SHOP_NAME": `p@ss$word #1 "x"`, "PORT": "3000", "LOG_LEVEL": "info", "DEBUG": "true", "FOOTER": "Two\nlines", "API_KEY": "", "DATABASE_URL": "sqlite:///shop.db",
	}))
	wantEqual(t, "the saved value on the page", b.value(control("FOOTER")), "Two\nlines")
}

func TestARefusedValueKeepsTheInput(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("SHOP_NAME"), "Kept")
	b.typeInto(control("PORT"), "80a")
	b.waitForTextIn(row("PORT")+" .problems", "port")
	b.click("#review")
	b.click("#save")
	b.waitUntil(`document.activeElement.name === "force"`)
	p.wantEnv(shopEnv)

	b.click(".objections [data-row=PORT]")
	b.waitUntil(`document.activeElement.id === "c-PORT"`)
	wantEqual(t, "the refused input", b.value(control("PORT")), "80a")
	b.click("#review")
	b.click("[name=force]")
	b.save()
	p.wantEnv(replaced(shopEnv, "Corner", "Kept", "3000", "80a"))
}

func TestAStoredSecretIsLeftReplacedAndCleared(t *testing.T) {
	p, b := openShop(t)
	if page := evaluate[string](b, "document.documentElement.outerHTML"); strings.Contains(page, "stored-key") || strings.Contains(page, "stored-pass") {
		t.Error("the page holds a stored secret")
	}
	b.click(button("API_KEY", "reveal"))
	b.waitForText("stored-key-5521")
	b.typeInto(control("DATABASE_URL"), "postgres://shop@other/shop")
	b.reviewAndSave()
	want := replaced(shopEnv, "@db", "@other")
	p.wantEnv(want)

	b.typeInto(control("API_KEY"), "new-key-77")
	b.typeInto("#w-DATABASE_URL", "a@b")
	b.click("#review")
	if shown := b.text("#panel"); strings.Contains(shown, "new-key") || strings.Contains(shown, "a%40b") {
		t.Errorf("the review shows a secret: %s", shown)
	}
	b.save()
	want = replaced(want, "stored-key-5521", "new-key-77", "stored-pass", "a%40b")
	wantEqual(t, "the secrets", fmt.Sprint(realloader.Read(t, "godotenv", p.read(".env"))), fmt.Sprint(realloader.Read(t, "godotenv", want)))

	b.choose("API_KEY", "clear")
	b.click(button("DATABASE_URL", "drop-password"))
	b.reviewAndSave()
	p.wantEnv(replaced(want, "new-key-77", "", ":a%40b", ""))
}

func TestAStoredPasswordStaysWithItsLogin(t *testing.T) {
	const fresh = "postgres://new@other/shop"
	for name, c := range map[string]struct {
		edit func(*tab)
		want string
	}{
		"no login": {func(b *tab) { b.typeInto(control("DATABASE_URL"), "sqlite:///shop.db") }, "sqlite:///shop.db"},
		"a preset": {func(b *tab) { b.click("[name=preset]") }, fresh},
		"after Set to empty": {func(b *tab) {
			b.choose("DATABASE_URL", "clear")
			b.typeInto(control("DATABASE_URL"), fresh)
		}, fresh},
		"shown and deleted": {func(b *tab) {
			b.click(button("DATABASE_URL", "reveal"))
			b.click(".revealed button")
			b.typeInto("#w-DATABASE_URL", "")
		}, "postgres://shop@db/shop"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "# @preset(Other, DATABASE_URL="+fresh+")\n\n"+shopTemplate)
			p.write(".env", shopEnv)
			b := visit(t, p.start("serve").link)
			c.edit(b)
			b.waitUntil(`document.querySelector("#w-DATABASE_URL").placeholder === "No password"`)
			b.reviewAndSave()
			p.wantEnv(replaced(shopEnv, "postgres://shop:stored-pass@db/shop", c.want))
		})
	}
}

func TestASecretThatIsShownAndDeletedIsEmptied(t *testing.T) {
	p, b := openShop(t)
	b.click(button("API_KEY", "reveal"))
	b.click(".revealed button")
	b.typeInto(control("API_KEY"), "")
	b.reviewAndSave()
	p.wantEnv(replaced(shopEnv, "stored-key-5521", ""))
}

func TestTwoTabsMergeOrConflict(t *testing.T) {
	p, first := openShop(t)
	second := first.sibling()
	second.open(first.location())
	second.typeInto(control("PORT"), "5000")
	second.typeInto(control("FOOTER"), "second")

	first.front()
	first.typeInto(control("PORT"), "4000")
	first.typeInto(control("SHOP_NAME"), "First")
	first.reviewAndSave()

	second.front()
	second.click("#review")
	second.waitForTextIn(".objections", "4000")
	second.follow("#back")
	wantEqual(t, "the other tab's edit", second.value(control("SHOP_NAME")), "First")
	wantEqual(t, "the typed value", second.value(control("PORT")), "5000")
	second.click("#review")
	second.click(useMine("PORT"))
	second.save()
	p.wantEnv(replaced(shopEnv, "Corner", "First", "3000", "5000", "# FOOTER=none", "FOOTER=second"))
}

func TestDownloadWritesNothing(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("PORT"), "8080")
	b.click("#review")
	wantEqual(t, "the download", b.download(), replaced(shopEnv, "3000", "8080"))
	b.click("#more-formats")
	if manifest := b.downloadBy("#formats [value=kubernetes]"); !strings.Contains(manifest, "kind: Secret") || !strings.Contains(manifest, `"8080"`) {
		t.Errorf("the export is %s", manifest)
	}
	p.wantEnv(shopEnv)
}

func TestSavingWithoutJavaScript(t *testing.T) {
	p := newProject(t, shopTemplate)
	untouched := replaced(shopEnv, "Corner", "'\nCaf\xe9\n'", "\n", "\r\n")
	p.write(".env", untouched)
	b := newTab(t)
	b.disableScripts()
	b.open(p.start("serve").link)
	b.follow(".filters [value=all]")
	b.typeInto(control("FOOTER"), "typed")
	b.follow(button("DEBUG", "more"))
	b.follow(button("DEBUG", "unset"))
	b.follow(button("API_KEY", "reveal"))
	b.waitForText("stored-key-5521")
	b.follow("#review")
	b.follow("#back")
	b.follow("#review")
	b.save()
	p.wantEnv(replaced(untouched, "# FOOTER=none", "FOOTER=typed", "DEBUG=false\r\n", ""))
}

func TestSearchFiltersAndDeepLinks(t *testing.T) {
	_, b := openShop(t)
	b.press("/")
	b.waitUntil(`document.activeElement.id === "search"`)
	b.typeInto("#search", "DOOR above")
	b.waitForRows("SHOP_NAME")
	b.press(kb.Enter + "x")
	b.filter("changed")
	b.waitForRows("SHOP_NAME")
	b.choose("SHOP_NAME", "revert")
	b.waitForText("No unsaved changes")
	evaluate[string](b, `location.hash = "#k-API_KEY"`)
	b.waitUntil(`document.activeElement.id === "c-API_KEY"`)
}

func TestEditsByHandShowAtTheNextLoad(t *testing.T) {
	p, b := openShop(t)
	p.write(".env.example", shopTemplate+"# Fresh <b>help</b>.\nCACHE=none\n")
	p.write(".env", replaced(shopEnv, "3000", "4000"))
	b.open(b.location())
	wantEqual(t, "the port", b.value(control("PORT")), "4000")
	b.waitForTextIn(row("CACHE"), "Fresh <b>help</b>.")

	b.click("#upgrade summary")
	b.click("[name=sync]")
	b.save()
	p.wantEnv(replaced(shopEnv, "3000", "4000") + "# Fresh <b>help</b>.\nCACHE=none\n")
}

func TestUndoAndRestore(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("PORT"), "4000")
	b.reviewAndSave()
	b.click("#saved [name=undo]")
	b.save()
	p.wantEnv(shopEnv)

	b.tool("history")
	b.click(".version [name=restore]")
	b.save()
	p.wantEnv(replaced(shopEnv, "3000", "4000"))
}

func TestRepairAndReferences(t *testing.T) {
	p, b := openShop(t)
	p.write(".env", replaced(shopEnv, "Corner", "Corner Shop"))
	b.open(b.location())
	b.click(button("SHOP_NAME", "repair"))
	b.save()
	want := replaced(shopEnv, "Corner", "'Corner Shop'")
	p.wantEnv(want)

	b.typeInto(control("FOOTER"), "${SHOP_NAME} on ${PORT}")
	b.click(row("FOOTER") + " .expand input")
	b.waitForText("Resolves to: Corner Shop on 3000")
	b.tool("loaders")
	b.follow("[name=alone][value=compose]")
	b.waitForTextIn("#tools", "Read by: Docker Compose")
	b.reviewAndSave()
	wantEqual(t, "the next step", b.text("#saved code"), "docker compose up -d")
	wantEqual(t, "what Compose reads", realloader.Read(t, "compose", p.read(".env"))["FOOTER"], "Corner Shop on 3000")
}

func TestRulesActAsThePersonTypes(t *testing.T) {
	p := newProject(t, "# @type=number\nSIZE=10\n# @type=number @assert=lt($OVERLAP, $SIZE)\nOVERLAP=2\nMAIL=true\n# @shownWhen=$MAIL\nSENDER=me\n")
	p.write(".env", "SIZE=10\nOVERLAP=2\nMAIL=true\nSENDER=kept\n")
	b := visit(t, p.start("serve").link)
	b.typeInto(control("SIZE"), "1")
	b.waitForTextIn(row("SIZE")+" .problems", "OVERLAP")
	b.waitForTextIn(row("OVERLAP")+" .problems", "SIZE")
	b.typeInto(control("OVERLAP"), "0")
	b.click(row("MAIL") + " [value=false]")
	b.waitForRows("SIZE OVERLAP MAIL")
	b.waitUntil(`!document.querySelector(".row .problems")`)
	b.reviewAndSave()
	p.wantEnv("SIZE=1\nOVERLAP=0\nMAIL=false\nSENDER=kept\n")
}

func TestAVeryLongPageSavesItsLastRow(t *testing.T) {
	template := manyKeys(2500)
	p := newProject(t, template)
	p.write(".env", template)
	b := visit(t, p.start("serve").link)
	b.typeInto("#search", "NAME_2499")
	b.typeInto(control("NAME_2499"), "last")
	b.reviewAndSave()
	p.wantEnv(replaced(template, "NAME_2499=value", "NAME_2499=last"))
}

func TestARowFarDownGetsItsNoteWhenItComesNear(t *testing.T) {
	template := manyKeys(1200) + "GREETING=${NAME_3}\n"
	p := newProject(t, template)
	p.write(".env", template)
	p.write("compose.yaml", "")
	b := visit(t, p.start("serve").link)
	b.typeInto(control("NAME_3"), "fresh")
	b.typeInto(control("PORT_0"), "x")
	b.waitForTextIn(row("PORT_0")+" .problems", "port")
	wantEqual(t, "the far row's controls", evaluate[int](b, `document.querySelectorAll("#c-GREETING").length`), 0)
	b.typeInto("#search", "GREETING")
	b.waitForText("Resolves to: fresh")
}

func TestWhatHasTheFocusIsInSight(t *testing.T) {
	const inSight = `(({top, bottom}) => top >= document.querySelector(".toolbar").getBoundingClientRect().bottom &&
		bottom <= document.querySelector(".bar").getBoundingClientRect().top)(document.activeElement.getBoundingClientRect())`
	template := manyKeys(2500)
	p := newProject(t, template)
	p.write(".env", template)
	b := visit(t, p.start("serve").link)
	evaluate[string](b, `location.hash = "#k-NAME_1803"`)
	b.waitUntil(`document.activeElement.id === "c-NAME_1803"`)
	evaluate[bool](b, `new Promise((done) => setTimeout(done, 500, true))`) // the rows round it get their height
	for range 50 {
		b.waitUntil(inSight)
		b.press(kb.Tab)
	}
}

func manyKeys(count int) string {
	var template strings.Builder
	for n := range count {
		if n%10 == 0 {
			fmt.Fprintf(&template, "\n# ----- Part %d -----\n", n/10)
		}
		kind := []string{"PORT_%d=8080", "ENABLE_%d=true", "PASSWORD_%d=", "NAME_%d=value"}[n%4]
		fmt.Fprintf(&template, "# What setting %d is for.\n"+kind+"\n", n, n)
	}
	return template.String()
}

func example(t testing.TB, name string) string {
	t.Helper()
	template, err := os.ReadFile("../examples/" + name + "/.env.example")
	if err != nil {
		t.Fatal(err)
	}
	return string(template)
}

func TestARowDoesNotResolveWhatComesFromTheEnvironment(t *testing.T) {
	const file = "DATA=${HOME}/data\n"
	_, b := openWith(t, file, file, true)
	b.waitForTextIn(row("DATA"), "names something that the file does not set")
}
