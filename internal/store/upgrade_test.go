package store

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/secret"
)

func news(a *app) []string {
	a.t.Helper()
	upgrade := a.load().Upgrade()
	words := mapped(upgrade.New, func(key string) string { return "new " + key })
	words = append(words, mapped(upgrade.Gone, func(g edit.Gone) string { return "gone " + g.Key })...)
	return append(words, mapped(upgrade.Defaults, func(d edit.DefaultChange) string { return d.Key + ": " + d.Before + " > " + d.After })...)
}

func TestUpgrade(t *testing.T) {
	a := open(t, files{".env.example": "BLANKED=a\nUNSET=a\nOFF=a\nDELETED=a\nSIZE=1\nOLD=a\nAPI_KEY=sample\nAGED=a\n"})
	a.save(set("BLANKED=", "UNSET"))
	edited := strings.NewReplacer("OFF=a", "# OFF=a", "DELETED=a\n", "").Replace(a.read(".env")) + "MINE=1\n"
	a.write(".env", edited)
	wantList(t, news(a))

	a.write(".env.example", "BLANKED=a\nUNSET=a\nOFF=a\nDELETED=a\nSIZE=2\n\n# About the new one.\nFRESH=x\n# OPTIONAL=y\n\nAPI_KEY=other\n\n# @deprecated\nAGED=a\n")
	all := []string{"new FRESH", "new OPTIONAL", "gone OLD", "gone AGED", "SIZE: 1 > 2", "API_KEY: " + secret.Mask + " > " + secret.Mask}
	wantList(t, news(a), all...)
	a.save(edit.Edit{Undo: a.save(set("OFF=b")).Saved.HistoryID})
	wantList(t, news(a), all...)

	wantList(t, diff(a.save(edit.Edit{Sync: true}).Differences), "added FRESH:  > x", "added OPTIONAL:  > ")
	wantList(t, news(a), "gone AGED", "SIZE: 1 > 2")
	synced := a.read(".env")
	for line := range strings.Lines(edited + "# About the new one.\n# OPTIONAL=y\n") {
		if !strings.Contains(synced, line) {
			t.Errorf("%q is missing from %q", line, synced)
		}
	}
	wantList(t, slices.Sorted(maps.Keys(a.load().Values)), "AGED", "API_KEY", "BLANKED", "FRESH", "MINE", "OLD", "SIZE")
}

func TestANewDefaultIsNewsUntilItIsTakenOrDeclined(t *testing.T) {
	a := open(t, files{".env.example": "SIZE=1\nLIMIT=1\nOWN=1\nHOST=a\nLINK=x\n", "compose.yaml": ""})
	a.save(set("OWN=7"))
	a.write(".env.example", "SIZE=2\nLIMIT=2\nOWN=2\nHOST=a\nLINK=${HOST}/y\n")
	wantList(t, news(a), "SIZE: 1 > 2", "LIMIT: 1 > 2", "OWN: 1 > 2", "LINK: x > ${HOST}/y")
	a.save(edit.Edit{Sync: true})
	wantList(t, flagged(a), "SIZE", "LIMIT", "LINK")
	a.save(edit.Edit{KeepDefaults: []string{"LIMIT"}})
	wantList(t, flagged(a), "SIZE", "LINK")
	a.save(edit.Edit{TakeDefaults: []string{"SIZE", "LINK"}})
	wantList(t, news(a))
	wantList(t, []string{a.value("SIZE"), a.value("LIMIT"), a.value("OWN"), a.value("LINK")}, "2", "1", "7", "a/y")
}

func flagged(a *app) []string {
	a.t.Helper()
	return mapped(a.load().Problems(), func(p edit.Problem) string { return p.Key })
}

func TestUpgradeOfAFileThatWasNeverSavedHere(t *testing.T) {
	a := openWith(t, "A=1\nB=2\n", "A=1\nOLD=1\n")
	wantList(t, news(a), "new B", "gone OLD")
	a.save(set("A=2"))
	wantList(t, news(a), "new B")
}

func TestImport(t *testing.T) {
	const template = "A=\nB=\nSAME=\nLINK=\n\n# @type=port\nADMIN_PORT=\n\nPORT=3000\nAPI_KEY=sample\n"
	a := openWith(t, template, "A=1\nSAME=1\nAPI_KEY=real\n")
	review := a.save(edit.Edit{Import: []byte("\uFEFFexport A=2\r\nB='two words'\r\nSAME=1\r\nLINK=${A}/x\r\nADMIN_PORT=x\r\nOTHER=1\r\n")})
	wantList(t, diff(review.Differences), "changed A: 1 > 2", "added B:  > two words", "added LINK:  > ${A}/x")
	wantList(t, skipped(review), "SAME", "OTHER", "refused ADMIN_PORT")

	a.wantObjection(edit.Edit{Import: []byte("PORT=80a\n")}, "PORT", edit.Guessed, "")
	a.wantObjection(edit.Edit{Import: []byte("API_KEY=sample\n")}, "API_KEY", edit.Unconfirmed, "stored secret")
	a.wantObjection(edit.Edit{Import: []byte("A=3\nB=\"never closed\n")}, "", edit.Refused, "Line 2")
	a.wantObjection(edit.Edit{Import: []byte{}}, "", edit.Refused, "no settings")
	_, err := a.Save(edit.Edit{Import: make([]byte, envfile.MaxFileSize+1)})
	wantError(t, err, "Nothing was imported", "4 MiB")
}

func TestAnImportedReferenceMustGiveWhatItGave(t *testing.T) {
	a := openWith(t, "EARLY=\nHOST=a\nLATE=\nPASS=\n", "EARLY=\nHOST=a\nLATE=\nPASS=\n")
	review := a.save(edit.Edit{Import: []byte("HOST=b\nOTHER=x\nEARLY=${HOST}/e\nLATE=${HOST}/l\nPASS=${OTHER}\n")})
	wantList(t, skipped(review), "OTHER", "refused EARLY", "refused PASS")
	wantList(t, []string{a.value("EARLY"), a.value("LATE"), a.value("PASS")}, "", "b/l", "")
}

func TestKeysAreNewAgainOnceTheirSyncIsUndone(t *testing.T) {
	a := openWith(t, "A=1\nB=2\n", "A=1\n")
	a.save(edit.Edit{Undo: a.save(edit.Edit{Sync: true}).Saved.HistoryID})
	wantList(t, news(a), "new B")
}
