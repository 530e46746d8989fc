package store

import (
	"slices"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

func TestAnotherFileFollowsAChangeAndItsUndoOnceThatIsConfirmed(t *testing.T) {
	o := project.Options{Dir: folderWith(t, monorepo), StateDir: t.TempDir()}
	all := batchOf(t, o, setUpAll)
	must(t, all.Save())
	first := all.valueIn(t, "db/.env", "POSTGRES_PASSWORD")
	w, err := OpenWorkspace(o)
	must(t, err)
	database := slices.IndexFunc(w.Members, func(m *Member) bool { return m.ID == idOf("db/.env") })
	linked := Linked{Project: w.Members[database].Project, Members: w.Members}
	wantPassword := func(want string) {
		t.Helper()
		password, url := all.valueIn(t, "db/.env", "POSTGRES_PASSWORD"), all.valueIn(t, "api/.env", "DATABASE_URL")
		if password != want || !strings.Contains(url, ":"+want+"@") {
			t.Fatalf("the files have %s and %s, want %s in both", password, url, want)
		}
	}
	saveConfirmed := func(e edit.Edit, before string) *edit.Review {
		t.Helper()
		asked, err := linked.Save(e)
		must(t, err)
		wantPassword(before)
		for _, objection := range asked.Objections {
			e.Force = append(e.Force, objection.Key)
		}
		saved, err := linked.Save(e)
		must(t, err)
		return saved
	}

	saved := saveConfirmed(set("POSTGRES_PASSWORD=Xk29fjQ0zLm4"), first)
	wantPassword("Xk29fjQ0zLm4")
	saveConfirmed(edit.Edit{Undo: saved.Saved.HistoryID}, "Xk29fjQ0zLm4")
	wantPassword(first)
}

func TestGoingBackOnAnEditAcrossFilesLeavesNoFileBehindUnasked(t *testing.T) {
	o := project.Options{StateDir: t.TempDir(), Dir: folderWith(t, files{
		"api/.env.example": "SITE=a\n", "api/.env": "SITE=a\n", "web/.env.example": "SITE=a\n", "web/.env": "SITE=a\n",
	})}
	all := batchOf(t, o, func(string) edit.Edit { return set("SITE=b") })
	must(t, all.Save())
	id := all.Files[0].Review.Saved.HistoryID
	w, err := OpenWorkspace(o)
	must(t, err)
	alone, served := Linked{Project: w.Members[0].Project}, Linked{Project: w.Members[0].Project, Members: w.Members}
	for _, c := range []struct {
		files Linked
		edit  edit.Edit
		words string
		after string
	}{
		{alone, edit.Edit{Undo: id}, "SITE was saved together with web/.env", "bb"},
		{served, edit.Edit{Restore: id}, "SITE was saved together with web/.env", "bb"},
		{served, edit.Edit{Undo: id}, "reversed here as well", "bb"},
		{served, edit.Edit{Undo: id, Force: []string{"web/.env"}}, "!save", "aa"},
	} {
		review, err := c.files.Save(c.edit)
		must(t, err)
		wantWords(t, strings.Join(mapped(review.Objections, func(o edit.Objection) string { return o.Message.String() }), " "), c.words)
		wantList(t, []string{all.valueIn(t, "api/.env", "SITE") + all.valueIn(t, "web/.env", "SITE")}, c.after)
	}
}
