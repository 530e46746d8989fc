package e2e

import (
	"strings"
	"testing"
)

func (f *firefox) answerStack() {
	f.t.Helper()
	f.click(atAnAddress)
	f.typeInto("#url", stackAddress)
	f.typeInto(control("LICENCE_KEY"), stackLicence)
}

func TestTheMainPathInFirefox(t *testing.T) {
	f := startFirefox(t)
	p := newStack(t)
	home, token, _ := strings.Cut(p.start("serve").link, "?token=")
	f.open(home)
	f.typeInto("#token", token)
	f.click("#sign-in")

	f.answerStack()
	f.click("#create")
	f.click(".sign-in label")
	app := p.wantWorkingStack(t)
	f.waitForText(app["ADMIN_PASSWORD"])

	f.click(".last #all-settings")
	f.click(button("SESSION_SECRET", "reveal"))
	f.waitForText(app["SESSION_SECRET"])
	f.click(button("SESSION_SECRET", "reveal"))

	// Masked text of one length is drawn alike, whatever it says.
	drawn := func(text string) string {
		f.typeInto(control("LICENCE_KEY"), text)
		f.click("#search")
		return f.picture(control("LICENCE_KEY"))
	}
	wantEqual(t, "whether two masked secrets look alike", drawn("first-4711") == drawn("other-0815"), true)
	f.click(button("LICENCE_KEY", "reveal"))
	wantEqual(t, "whether two shown secrets look alike", drawn("first-4711") == drawn("other-0815"), false)

	f.click(button("ADMIN_USER", "more"))
	f.click(row("ADMIN_USER") + " .menu [name=clear]")
	f.click("#review")
	f.click("#save")
	f.waitForText("Saved .env")
	if saved := p.read(".env"); !strings.Contains(saved, "LICENCE_KEY=other-0815\n") || !strings.Contains(saved, "ADMIN_USER=\n") {
		t.Errorf(".env is %s", saved)
	}

	f.click("#review")
	wantEqual(t, "the download", f.downloadBy("#download"), p.read(".env"))
}

func TestTheGeneratorInFirefox(t *testing.T) {
	f := startFirefox(t)
	p := newStack(t)
	f.open(p.site())
	f.answerStack()
	p.write(".env", f.downloadBy("#create"))
	f.click(".sign-in label")
	f.waitForText(p.wantWorkingStack(t)["ADMIN_PASSWORD"])
}
