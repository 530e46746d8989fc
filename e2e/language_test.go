package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

func (b *tab) chooseLanguage(language string) {
	b.t.Helper()
	b.click("[popovertarget=tools]")
	b.follow("#tools [lang=" + language + "]")
}

// visitIn opens a link in a new profile whose browser asks for these languages, best first.
func visitIn(t *testing.T, languages, link string) *tab {
	t.Helper()
	b := newTab(t)
	b.askFor(languages)
	b.open(link)
	return b
}

func (b *tab) askFor(languages string) {
	b.t.Helper()
	agent := evaluate[string](b, "navigator.userAgent")
	send(b, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: agent, AcceptLanguage: languages})
}

func (b *tab) wantLanguage(tag string) {
	b.t.Helper()
	b.waitUntil(fmt.Sprintf("document.documentElement.lang === %q", tag))
	b.waitForTextIn("#review", map[string]string{"en": "Review and save", "zh-CN": "核对并保存"}[tag])
}

func openShopIn(t *testing.T, languages string) (*project, *tab) {
	t.Helper()
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	return p, visitIn(t, languages, p.start("serve").link)
}

func TestThePageFollowsTheBrowsersLanguage(t *testing.T) {
	_, b := openShopIn(t, "zh-CN,en")
	b.wantLanguage("zh-CN")
	for languages, want := range map[string]string{"en-GB,zh-CN": "en", "fr,zh": "zh-CN", "fr": "en"} {
		b.askFor(languages)
		b.open(b.location())
		b.wantLanguage(want)
	}
}

func TestTheLanguageSwitchIsRemembered(t *testing.T) {
	_, b := openShopIn(t, "en")
	home := b.location() // names no language, unlike the address that the switch leads to
	b.chooseLanguage("zh-CN")
	b.wantLanguage("zh-CN")
	b.open(home)
	b.wantLanguage("zh-CN")

	b.askFor("zh-CN")
	b.chooseLanguage("en")
	b.wantLanguage("en")
	b.open(home)
	b.wantLanguage("en")
}

func TestTypedInputSurvivesTheLanguageSwitch(t *testing.T) {
	p, b := openShopIn(t, "en")
	b.typeInto(control("SHOP_NAME"), "街角小店")
	b.typeInto(control("API_KEY"), "typed-key-7730")
	b.click(row("DEBUG") + " [value=true]")
	b.chooseLanguage("zh-CN")
	b.waitForText("3 项更改未保存")
	wantEqual(t, "the typed name", b.value(control("SHOP_NAME")), "街角小店")
	p.wantEnv(shopEnv)

	b.reviewAndSave()
	b.waitForTextIn("#saved", "已保存 .env。")
	p.wantEnv(replaced(shopEnv, "Corner", "'街角小店'", "stored-key-5521", "typed-key-7730", "DEBUG=false", "DEBUG=true"))
}

func TestAValidationMessageArrivesInChinese(t *testing.T) {
	const nestedSentences = "请输入端口号：不大于 65535 的整数。这是根据配置项名称推测的。"
	_, b := openShopIn(t, "zh-CN")
	b.typeInto(control("PORT"), "80a")
	b.waitForTextIn(row("PORT")+" .problems", nestedSentences)
	b.click("#review")
	b.waitForTextIn(".objections", nestedSentences)
}

// Besides its words, this differs from shopTemplate in keys, values and rules.
const chineseShopTemplate = `# ----- 店铺 -----
# 门头上的名字。
SHOP_NAME=译文里的店名
# 监听的端口。
# @required @type=enum(9999)
PORT=9999
# 模板里没有的配置项。
ONLY_IN_CHINESE=1

# ----- 服务 -----
API_KEY=
`

func TestATranslatedTemplateSuppliesOnlyHelpAndHeadings(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env.example.zh-CN", chineseShopTemplate)
	b := visitIn(t, "zh-CN", p.start("serve").link)
	b.waitForRows("SHOP_NAME DATABASE_URL") // required in the template alone
	b.follow("#all-settings")
	b.waitForRows("SHOP_NAME PORT LOG_LEVEL DEBUG FOOTER API_KEY DATABASE_URL")
	headings := `[...document.querySelectorAll("section h2")].map(heading => heading.textContent).join(" ")`
	wantEqual(t, "the headings", evaluate[string](b, headings), "店铺 服务")
	wantEqual(t, "translated help", b.text("#h-PORT"), "监听的端口。")
	wantEqual(t, "help that the translation lacks", b.text("#h-FOOTER"), "Words for the foot of each page.")
	for key, want := range map[string]string{"SHOP_NAME": "", "PORT": "3000"} {
		wantEqual(t, "the value of "+key, b.value(control(key)), want)
	}

	b.typeInto(control("SHOP_NAME"), "Corner")
	b.typeInto(control("PORT"), "8080")
	b.typeInto(control("DATABASE_URL"), "sqlite:///shop.db")
	b.click("#review")
	b.click("#save")
	b.follow(".last #all-settings")
	p.wantEnv(replaced(shopTemplate, "SHOP_NAME=", "SHOP_NAME=Corner", "3000", "8080", "DATABASE_URL=", "DATABASE_URL=sqlite:///shop.db"))

	b.chooseLanguage("en")
	wantEqual(t, "the English headings", evaluate[string](b, headings), "Shop Services")
	wantEqual(t, "the English help", b.text("#h-PORT"), "The port to listen on.")
}
