package e2e

import (
	"fmt"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/crypto/bcrypt"
)

// masked is an expression for whether a control shows dots.
func masked(selector string) string {
	return fmt.Sprintf(`getComputedStyle(document.querySelector(%q)).webkitTextSecurity === "disc"`, selector)
}

func (b *tab) waitWithout(text string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf("!document.body.innerText.includes(%q)", text))
}

func TestAShownSecretGoesWhenItIsEmptiedOrReplaced(t *testing.T) {
	const template = "# Make one with `openssl rand -hex 32`.\nSECRET_KEY=\n"
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		_, b := openWith(t, template, "SECRET_KEY=stored-key-5521\n", scripts)
		show := func() {
			press(b, button("SECRET_KEY", "reveal"))
			b.waitForText("stored-key-5521")
			wantEqual(t, "the button", b.text(button("SECRET_KEY", "reveal")), "Hide")
		}
		choose := func(action string) {
			press(b, button("SECRET_KEY", "more"))
			press(b, button("SECRET_KEY", action))
		}
		show()
		press(b, button("SECRET_KEY", "reveal"))
		b.waitWithout("stored-key-5521")

		show()
		choose("clear")
		b.waitWithout("stored-key-5521")

		choose("revert")
		show()
		press(b, button("SECRET_KEY", "generate"))
		b.waitUntil(`document.querySelector("#c-SECRET_KEY").value.length === 64`)
		b.waitWithout("stored-key-5521")
		b.waitUntil(masked(control("SECRET_KEY")))
		press(b, button("SECRET_KEY", "reveal"))
		b.waitUntil("!(" + masked(control("SECRET_KEY")) + ")")
		b.waitWithout("stored-key-5521")
	})
}

func TestTextTypedOverAReferenceIsSavedAsItIs(t *testing.T) {
	const file = "HOST=db\nNAME=${HOST}\nDSN=postgresql://${HOST}/app\nLABEL=${HOST}\n"
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, file, file, scripts)
		p.write("compose.yaml", "services: {}\n")
		b.typeInto(control("NAME"), "Ca$h Shop")
		b.typeInto(control("DSN"), "postgresql://postgres:pa$$word@db/app")
		b.typeInto(control("LABEL"), "$$5 or $cash at ${HOST}")
		press(b, "#review")
		b.waitForTextIn(".differences [data-key=LABEL] ins", "$$5 or $cash at ${HOST}")
		b.save()
		wantEqual(t, "what Compose reads", fmt.Sprint(realloader.Read(t, "compose", p.read(".env"))), fmt.Sprint(map[string]string{
			"HOST": "db", "NAME": "Ca$h Shop", "DSN": "postgresql://postgres:pa$$word@db/app", "LABEL": "$$5 or $cash at db",
		}))
		wantEqual(t, "the saved text", b.value(control("LABEL")), "$$5 or $cash at ${HOST}")
	})
}

func TestAGuessedMenuOrSwitchTakesAnotherValue(t *testing.T) {
	const declared = "# @type=enum(a, b)\nMODE=a\n"
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, shopTemplate+declared, shopEnv+"MODE=a\n", scripts)
		wantEqual(t, "Other in a declared menu", evaluate[int](b, `document.querySelectorAll("#k-MODE .other").length`), 0)
		press(b, button("DEBUG", "more"))
		press(b, button("DEBUG", "other"))
		b.typeInto(control("DEBUG"), "app:*")
		perform(b, "focus the menu", chromedp.Focus(chromedp.CSS(control("LOG_LEVEL"))))
		b.press(kb.End)
		b.typeInto(`[name="o.LOG_LEVEL"]`, "trace")
		press(b, "#review")
		b.click("[name=force][value=LOG_LEVEL]")
		b.click("[name=force][value=DEBUG]")
		b.save()
		read := realloader.Read(t, "compose", p.read(".env"))
		wantEqual(t, "the values", read["LOG_LEVEL"]+" "+read["DEBUG"], "trace app:*")
	})
}

func TestASpaceDoesNotReplaceAStoredSecret(t *testing.T) {
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, shopTemplate, shopEnv, scripts)
		b.typeInto(control("API_KEY"), " ")
		b.typeInto("#w-DATABASE_URL", " ")
		b.typeInto(control("DATABASE_URL"), "postgres://shop@other/shop")
		press(b, "#review")
		b.save()
		p.wantEnv(replaced(shopEnv, "@db", "@other"))
	})
}

func TestAValueThatWasProbablyMeantIsOffered(t *testing.T) {
	const file = "# For example debug, info or warn.\nLOG_LEVEL=info\nDATABASE_URL=\n"
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, file, "LOG_LEVEL=wran\nDATABASE_URL=\n", scripts)
		b.typeInto(control("DATABASE_URL"), "postgres://shop:p#ss/1@db/shop")
		wantEqual(t, "the offer", b.text(button("LOG_LEVEL", "correct")), "Use “warn”")
		press(b, button("LOG_LEVEL", "correct"))
		wantEqual(t, "the offer for a secret", b.text(button("DATABASE_URL", "correct")), "Use the corrected value")
		press(b, button("DATABASE_URL", "correct"))
		b.waitUntil(`!document.querySelector(".row .problems")`)
		press(b, "#review")
		b.save()
		wantEqual(t, "what Compose reads", fmt.Sprint(realloader.Read(t, "compose", p.read(".env"))),
			"map[DATABASE_URL:postgres://shop:p%23ss%2F1@db/shop LOG_LEVEL:warn]")
	})
}

func TestACommentedOutSettingIsSwitchedOn(t *testing.T) {
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, shopTemplate, shopEnv, scripts)
		press(b, button("FOOTER", "enable"))
		press(b, "#review")
		b.save()
		p.wantEnv(replaced(shopEnv, "# FOOTER=none", "FOOTER=none"))
	})
}

func TestAURLWithAPasswordAndAReferenceStaysEditable(t *testing.T) {
	p, b := openWith(t, "HOST=db\nDATABASE_URL=\n", "HOST=db\nDATABASE_URL=postgres://shop:stored-pass@${HOST}/shop\n", true)
	wantEqual(t, "the URL", b.value(control("DATABASE_URL")), "postgres://shop@${HOST}/shop")
	if strings.Contains(evaluate[string](b, "document.documentElement.outerHTML"), "stored-pass") {
		t.Error("the page holds the stored password")
	}
	b.typeInto(control("DATABASE_URL"), "postgres://shop@${HOST}/other")
	b.reviewAndSave()
	wantEqual(t, "what Compose reads", realloader.Read(t, "compose", p.read(".env"))["DATABASE_URL"], "postgres://shop:stored-pass@db/other")
	b.click(button("DATABASE_URL", "reveal"))
	wantEqual(t, "the password", b.text(".revealed pre"), "stored-pass")
}

func TestARowsMenuByKeyboard(t *testing.T) {
	_, b := openShop(t)
	b.typeInto(control("PORT"), "1")
	b.press(kb.Tab + kb.Enter)
	b.waitUntil(`document.activeElement.name === "revert"`)
	b.press(kb.Escape)
	b.waitUntil(`document.activeElement.name === "more" && !document.querySelector(".row .menu")`)
	b.press(kb.Enter)
	b.waitUntil(`document.activeElement.name === "revert"`)
	b.press(kb.ArrowDown + kb.Enter)
	b.waitUntil(`document.activeElement.id === "c-PORT" && document.activeElement.value === "3000"`)
}

func TestSearchFindsHeadingsAndValuesAndPutsTheKeyFirst(t *testing.T) {
	const file = "# ----- Mail -----\nMAIL_PORT=25\nSENDER=shop\nAPI_KEY=\n# ----- Web -----\nPORT=3000\n# One of a, b, c.\nKIND=a\n"
	_, b := openWith(t, file, replaced(file, "API_KEY=", "API_KEY=hidden-words"), true)
	perform(b, "focus a menu", chromedp.Focus(chromedp.CSS(control("KIND"))))
	b.press("/")
	b.waitUntil(`document.activeElement.id === "search"`)
	for _, search := range [][2]string{{"web", "PORT KIND"}, {"3000", "PORT"}, {"hidden-words", ""}, {"port", "PORT MAIL_PORT"}, {"por", "MAIL_PORT PORT"}} {
		b.typeInto("#search", search[0])
		b.waitForRows(search[1])
	}
	b.typeInto("#search", "port")
	b.enter()
	b.waitUntil(`document.activeElement.id === "c-PORT"`)
}

func TestTheSearchStaysInReachOnAPhone(t *testing.T) {
	_, b := openWith(t, manyKeys(100), manyKeys(100), true)
	b.resize(360, 640)
	b.waitUntil(`(scrollTo(0, 3000), scrollY > 2000) && document.elementFromPoint(60, 25).id === "search"`)
}

func TestSixRowsFitALaptopsScreen(t *testing.T) {
	var template strings.Builder
	for n := range 10 {
		fmt.Fprintf(&template, "# %s\nNAME_%d=value\n\n", strings.Repeat(fmt.Sprint("Words about setting ", n, ". "), 12), n)
	}
	_, b := openWith(t, template.String(), template.String(), true)
	b.resize(1280, 800)
	b.waitUntil(`document.querySelector("#k-NAME_5").getBoundingClientRect().bottom <= document.querySelector(".bar").getBoundingClientRect().top`)
	folded := evaluate[float64](b, `document.querySelector("#h-NAME_0 p").offsetHeight`)
	b.click("#h-NAME_0 summary")
	b.waitUntil(fmt.Sprint(`document.querySelector("#h-NAME_0 p").offsetHeight > `, folded))
}

func TestSharedHelpStandsOnce(t *testing.T) {
	const file = "# Colours of the shop's sign.\nSIGN_TOP=red\nSIGN_MIDDLE=white\nSIGN_BOTTOM=blue\n\nOTHER=1\n"
	_, b := openWith(t, file, file, true)
	wantEqual(t, "how often the help stands", strings.Count(b.text("#settings"), "Colours of the shop"), 1)
	b.typeInto("#search", "colours")
	b.waitForRows("SIGN_TOP SIGN_MIDDLE SIGN_BOTTOM")
	b.typeInto("#search", "othe")
	b.waitWithout("Colours of the shop")
}

func TestWithoutScriptsLinksAndGenerateLeaveRowsInSight(t *testing.T) {
	p := newProject(t, shopTemplate+"# Make one with `openssl rand -hex 32`.\nSECRET_KEY=CHANGE_ME\n# ----- Extras -----\nCOLOUR=red\n")
	p.write(".env", replaced(shopEnv, "Corner", "")+"SECRET_KEY=CHANGE_ME\nCOLOUR=red\n")
	b := newTab(t)
	b.disableScripts()
	b.open(p.start("serve").link)
	b.waitForRows("SHOP_NAME SECRET_KEY")
	b.typeInto(control("SHOP_NAME"), "Corner")
	b.follow(button("SECRET_KEY", "generate"))
	b.waitForRows("SHOP_NAME SECRET_KEY")
	b.click(`#sections [href="#s-2"]`)
	b.typeInto(control("COLOUR"), "blue")
	b.follow("#review")
	b.waitForTextIn(".differences", "blue")
}

func TestARowShowsWhatIsInEffectAndWhereItComesFrom(t *testing.T) {
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, "WORKERS=\nNAME=\n", "WORKERS=\nNAME=\n", scripts)
		p.write("compose.yaml", "services:\n  web:\n    image: shop\n    environment:\n      POOL: ${WORKERS:-4}\n      NAME: ${NAME}\n")
		b.open(b.location())
		wantEqual(t, "the note", b.text(row("WORKERS")+" .effective"), "In effect, from compose.yaml:5: 4")
		b.typeInto(control("NAME"), "kept")
		press(b, button("WORKERS", "more"))
		press(b, button("WORKERS", "key"))
		b.waitForTextIn(".origins li:has(.badge)", "compose.yaml:5")
		b.waitForText("web as POOL")
		press(b, "#back")
		wantEqual(t, "what was typed", b.value(control("NAME")), "kept")
	})
}

func TestAPasswordIsTypedAndItsHashStored(t *testing.T) {
	const hash = "$2y$05$abcdefghijklmnopqrstuu5s2v8.iXieOjg/.AySBTTZIIVFJeBui"
	withAndWithoutScripts(t, func(t *testing.T, scripts bool, press func(*tab, string)) {
		p, b := openWith(t, "# @derived=bcrypt\nADMIN_HASH=\n# @derived=bcrypt\nGUEST_HASH=\n", "ADMIN_HASH=\nGUEST_HASH=\n", scripts)
		b.waitUntil(`document.querySelector("#c-ADMIN_HASH").placeholder === "Type a password"`)
		b.typeInto(control("ADMIN_HASH"), "open $esame")
		b.typeInto(control("GUEST_HASH"), hash)
		press(b, "#review")
		b.save()
		read := realloader.Read(t, "compose", p.read(".env"))
		must(t, bcrypt.CompareHashAndPassword([]byte(read["ADMIN_HASH"]), []byte("open $esame")))
		wantEqual(t, "a hash that was pasted", read["GUEST_HASH"], hash)
	})
}
