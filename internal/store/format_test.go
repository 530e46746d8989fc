package store

import (
	"os"
	"testing"
	"time"

	"configui/internal/edit"
	"configui/internal/secret"
)

// testdata/state-1 is a state folder as format 1 has it. Every later release must open it, so it is never regenerated.
func TestAStateFolderOfFormat1OpensWhole(t *testing.T) {
	const template = "PORT=8080\nAPI_KEY=\nTITLE=\nDEBUG=false\nFRESH=1\n"
	a := open(t, files{".env.example": template, ".env": "PORT=81\nAPI_KEY=second\nTITLE='My shop'\n"})
	must(t, os.CopyFS(a.state().Path(), os.DirFS("testdata/state-1")))

	s := a.load()
	wantList(t, s.Loaders.Names(), "compose", "php")
	upgrade := s.Upgrade()
	wantList(t, upgrade.New, "FRESH")
	wantList(t, mapped(upgrade.Defaults, func(d edit.DefaultChange) string { return d.Key + " " + d.Before }), "PORT 3000")

	versions := a.history()
	wantList(t, mapped(versions, func(v edit.Version) string { return v.ID + " " + v.Time.UTC().Format(time.TimeOnly) }),
		"5 09:05:00", "4 09:04:00", "3 09:03:00")
	wantList(t, diff(versions[0].Differences), "changed API_KEY: "+secret.Mask+" > "+secret.Mask, "removed DEBUG: false > ")
	wantList(t, diff(versions[1].Differences), "repaired TITLE:  > ")
	wantList(t, diff(versions[2].Differences), "changed PORT: 3000 > 81", "changed API_KEY:  > "+secret.Mask, "added TITLE:  > My shop")
	wantList(t, []string{versions[1].Differences[0].Note.String(), a.Interrupted()}, "Rewrite the line so that it is read as it was meant.", "5")
	if !versions[2].Created {
		t.Error("the first save did not create the file")
	}

	for id, want := range map[string]string{"5": "81 first My shop", "4": "81 first My shop", "3": "3000  "} {
		review, err := a.Review(edit.Edit{Restore: id})
		must(t, err)
		values := review.After.Plain()
		wantList(t, []string{values["PORT"] + " " + values["API_KEY"] + " " + values["TITLE"], values["DEBUG"]}, want, "false")
	}
	wantList(t, []string{a.save(set("PORT=82")).Saved.HistoryID}, "6")
}
