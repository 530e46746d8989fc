package e2e

import (
	"strings"
	"testing"

	"configui/internal/envfile/realloader"
)

func (b *tab) importText(text string) {
	b.t.Helper()
	b.tool("import")
	b.typeInto("[name=pasted]", text)
	b.click("#upload")
}

func TestAnImportBecomesUnsavedRowsWithOneLeftOut(t *testing.T) {
	p, b := openShop(t)
	b.typeInto(control("FOOTER"), "typed")
	b.importText("export PORT=9000\nSHOP_NAME=Other\nAPI_KEY=imported-key\nSTRAY=1\n")
	b.waitForTextIn(".skipped", "STRAY")
	b.audit("the review of an import")
	b.click(change("SHOP_NAME") + " [name=leave-out]")
	b.waitUntil(`document.querySelectorAll(".differences li").length === 3`)
	b.waitForTextIn(".skipped", "STRAY")
	b.follow("#back")
	b.waitForRows("PORT FOOTER API_KEY")
	p.wantEnv(shopEnv)
	b.reviewAndSave()
	p.wantEnv(replaced(shopEnv, "3000", "9000", "# FOOTER=none", "FOOTER=typed", "stored-key-5521", "imported-key"))
}

func TestEditInAnImportsReviewLeadsToTheImportedRow(t *testing.T) {
	_, b := openShop(t)
	b.importText("PORT=90a\nSHOP_NAME=Other\n")
	b.follow("[data-row=PORT]")
	b.waitUntil(`document.activeElement.id === "c-PORT" && document.activeElement.value === "90a"`)
	wantEqual(t, "the other imported value", b.value(control("SHOP_NAME")), "Other")
}

func TestAnImportOutlivesTheSession(t *testing.T) {
	p := newProject(t, shopTemplate)
	p.write(".env", shopEnv)
	address := freeAddress(t)
	server := p.start("serve", "--listen", address)
	b := visit(t, server.link)
	b.tool("import")
	b.typeInto("[name=pasted]", "PORT=9000\nSHOP_NAME=Other\n")
	server.stop()
	server = p.start("serve", "--listen", address)
	b.click("#upload")
	b.typeInto("#token", server.link)
	b.click("#sign-in")
	b.save()
	wantEqual(t, "the imported port", realloader.Read(t, "node", p.read(".env"))["PORT"], "9000")
}

func TestAFailedImportKeepsThePastedText(t *testing.T) {
	_, b := openShop(t)
	const pasted = "PORT=9000\nSHOP_NAME='never closed\n"
	b.importText(pasted)
	b.waitForTextIn("#dialog .error", "Line 2")
	wantEqual(t, "the pasted text", b.value("[name=pasted]"), pasted)
}

func TestAnImportAsksWhereReadingAndMeaningDiffer(t *testing.T) {
	p := newProject(t, "DB_PASSWORD=\nADMIN_TOKEN=\nCOLOUR=\nAPI_KEY=\n")
	p.write(".env", "DB_PASSWORD=\nADMIN_TOKEN=\nCOLOUR=\nAPI_KEY=stored-key\n")
	b := visit(t, p.start("serve", "--loader", "node").link)
	b.importText("DB_PASSWORD=abc#def123\nADMIN_TOKEN=uvw#xyz\nCOLOUR=red#ish\nAPI_KEY=\n")
	b.waitForText("Which value do you mean?")
	b.audit("an import's questions")
	if shown := b.text("#dialog"); strings.Contains(shown, "def123") || !strings.Contains(shown, "red#ish") {
		t.Errorf("the questions show a secret, or hide a plain value:\n%s", shown)
	}
	for key, answer := range map[string]string{"DB_PASSWORD": "written", "ADMIN_TOKEN": "out", "COLOUR": "read", "API_KEY": "out"} {
		b.click("[name='answer." + key + "'][value=" + answer + "]")
	}
	b.click("#upload")
	b.save()
	read := realloader.Read(t, "node", p.read(".env"))
	for key, want := range map[string]string{"DB_PASSWORD": "abc#def123", "ADMIN_TOKEN": "", "COLOUR": "red", "API_KEY": "stored-key"} {
		wantEqual(t, key, read[key], want)
	}
}

func TestAnImportIntoAFirstFileKeepsASampleThatIsInUse(t *testing.T) {
	p := newStack(t)
	b := visit(t, p.start("serve").link)
	b.importText("LICENCE_KEY=lic-77\nADMIN_USER=admin\nPOSTGRES_PASSWORD=sample-pass\n")
	b.waitForTextIn("#panel-title", "Review the import")
	b.follow("#back")
	b.waitForRows("LICENCE_KEY POSTGRES_PASSWORD")
	b.click("#review")
	b.click("#save")
	b.waitUntil(`document.querySelector("[data-finished]")`)
	read := realloader.Read(t, "compose", p.read(".env"))
	wantEqual(t, "the password", read["POSTGRES_PASSWORD"], "sample-pass")
	wantEqual(t, "the URL", read["DATABASE_URL"], "postgres://shop:sample-pass@db:5432/shop")
	wantEqual(t, "a secret that was not imported is made", len(read["SESSION_SECRET"]), 64)
}
