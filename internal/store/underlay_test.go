package store

import (
	"testing"

	"configui/internal/edit"
)

func TestANewLocalFileDoesNotHideTheEnvBesideIt(t *testing.T) {
	const under = "PORT=4000\nSECRET_KEY=in-use-8f2k\nURL=\"x:${PORT}\"\nOWN=1\n"
	a := open(t, files{".env.example": "# @target=.env.local\n\nPORT=3000\nNAME=\nSECRET_KEY=CHANGE_ME\n# URL=\n", ".env": under})
	a.wantObjection(edit.Edit{Changes: []edit.Change{{Key: "SECRET_KEY", Value: "fresh-1", Generated: true}}}, "SECRET_KEY", edit.Unconfirmed, "stored here already")
	_, err := a.Save(edit.Edit{Init: true, Setup: true})
	must(t, err)
	wantList(t, []string{a.value("PORT"), a.value("SECRET_KEY"), a.value("URL"), a.value("OWN"), a.read(".env")}, "4000", "in-use-8f2k", "x:4000", "1", under)
}
