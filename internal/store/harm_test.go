package store

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"configui/internal/edit"
	"configui/internal/project"
	"configui/internal/secret"
)

func TestASampleStaysFlaggedAfterTheTemplateDropsIt(t *testing.T) {
	a := openWith(t, "DB_PASSWORD=oldsample1\nCACHE_URL=redis://app:oldsample2@cache\nPORT=1\n", "DB_PASSWORD=oldsample1\nCACHE_URL=redis://app:oldsample2@other\nPORT=1\n")
	a.save(set("PORT=2"))
	a.write(".env.example", "DB_PASSWORD=\nCACHE_URL=\nPORT=1\n")
	wantList(t, flagged(a), "DB_PASSWORD", "CACHE_URL")
	a.save(edit.Edit{Sync: true})
	wantList(t, flagged(a), "DB_PASSWORD", "CACHE_URL")
	a.save(forced(set("DB_PASSWORD=Xk29fjQ0zLm4Tt81")))
	wantList(t, flagged(a), "CACHE_URL")
}

func TestASaveDoesNotStartAgainUnaskedAfterTheFileWasDeleted(t *testing.T) {
	a := openWith(t, "A=1\nB=1\n", "A=5\nB=5\n")
	e := set("A=2")
	e.Revision = a.load().Revision
	must(t, os.Remove(a.EnvPath))
	review, err := a.Save(e)
	must(t, err)
	if !slices.ContainsFunc(review.Objections, func(o edit.Objection) bool { return o.Key == "" && o.Kind == edit.Unconfirmed }) {
		t.Fatalf("got %v", review.Objections)
	}

	a.save(set("A=3"))
	must(t, os.Remove(a.EnvPath))
	a.restart().wantObjection(set("B=2"), "", edit.Unconfirmed, "restore after-1")
	wantNote(t, a.save(edit.Edit{Init: true}), "restore after-1")
}

func TestABareUndoDoesNotReachPastAChangeWithoutHistory(t *testing.T) {
	a := openWith(t, "A=1\nB=1\n", "A=1\nB=1\n")
	a.save(set("A=2"))
	a.write(".env", "A=2\nB=2\n")
	a.wantObjection(edit.Edit{Undo: edit.LastSave}, "", edit.Unconfirmed, "undo 1")
	a.write(".env", "# Only a comment is new.\nA=2\nB=1\n")
	a.save(edit.Edit{Undo: edit.LastSave})
	a.wantEnv("# Only a comment is new.\nA=1\nB=1\n")
}

func TestAValueThatChangesThroughAReferenceIsListed(t *testing.T) {
	a := openWith(t, "SIZE=3000\nLINK=\nAPI_KEY=\nLINE=\n", "LINK=box:${SIZE:-443}\nAPI_KEY=first\nLINE=a-${API_KEY}\n")
	wantList(t, diff(a.save(edit.Edit{Sync: true}).Differences), "added SIZE:  > 3000", "changed LINK: box:443 > box:3000")
	wantList(t, diff(a.save(set("API_KEY=second")).Differences)[1:], "changed LINE: a-"+secret.Mask+" > a-"+secret.Mask)
}

func TestAPercentSignInAPasswordThatAURLUses(t *testing.T) {
	a := openWith(t, "DB_PASSWORD=\nDATABASE_URL=\n", "DB_PASSWORD=\nDATABASE_URL=postgres://u:${DB_PASSWORD}@h/d\n")
	a.wantObjection(set("DB_PASSWORD=100%41xQz8"), "DB_PASSWORD", edit.Guessed, "DATABASE_URL")
}

func TestAnImportAsksWhereALineCanBeReadInTwoWays(t *testing.T) {
	const hash = "$argon2id$v=19$m=65540$c2FsdA$aGFzaA"
	for _, c := range []struct{ manifest, content, text, read string }{{"package.json", `{"dependencies": {"dotenv": "16"}}`, "abc#def123", "abc"}, {"compose.yaml", "{}", hash, "=19=65540"}} {
		for reading, want := range map[edit.Reading]string{edit.AsWritten: c.text, edit.AsRead: c.read} {
			a := open(t, files{".env.example": "WORD=\n", ".env": "WORD=\n", c.manifest: c.content})
			e := edit.Edit{Import: []byte("WORD=" + c.text + "\n")}
			if review := a.wantObjection(forced(e), "WORD", edit.Undecided, "two ways"); len(review.Doubts) != 1 {
				t.Fatalf("got doubts %v", review.Doubts)
			}
			e.Readings = map[string]edit.Reading{"WORD": reading}
			a.save(e)
			wantList(t, []string{a.value("WORD")}, want)
		}
	}
}

func TestAnEditThatBreaksAReferenceIsStopped(t *testing.T) {
	a := openWith(t, "LINK=\nNAME=\n", "LINK=\nNAME=box\n")
	a.wantObjection(set("LINK:=${NAME}/x"), "LINK", edit.Guessed, "NAME")

	a = open(t, files{".env.example": "WORD=\nLINE=\n", ".env": "WORD=\nLINE=a-${WORD}-z\n", "package.json": `{"dependencies": {"next": "15"}}`})
	a.wantObjection(set("WORD=pa$sword1"), "WORD", edit.Guessed, "LINE")
}

func TestSettingsInsideAnAccidentalQuoteAreNotDeletedUnasked(t *testing.T) {
	a := openWith(t, "TITLE=\nSMTP_PASSWORD=\nSCREEN=\n", "TITLE=\"My app\nSMTP_PASSWORD=hunter2\nSCREEN=27\"\n")
	a.wantObjection(set("TITLE=New"), "TITLE", edit.Unconfirmed, "SMTP_PASSWORD, SCREEN")
	a.wantObjection(set("TITLE"), "TITLE", edit.Unconfirmed, ".env:1")
}

func TestARepairShowsItsLineMasked(t *testing.T) {
	a := open(t, files{".env.example": "TITLE=\nAPI_KEY=\n", ".env": "TITLE=My shop\nAPI_KEY=two words\n"}, func(o *project.Options) { o.Loaders = []string{"shell"} })
	repairs := mapped(a.load().Problems(), func(p edit.Problem) string { return p.RepairID })
	a.save(forced(edit.Edit{Repairs: repairs}))
	wantList(t, diff(a.history()[0].Differences)[:2],
		"repaired TITLE: TITLE=My shop > TITLE='My shop'", "repaired API_KEY: API_KEY="+secret.Mask+" > API_KEY='"+secret.Mask+"'")
}

func TestNullIsNoValueToLaravel(t *testing.T) {
	a := open(t, files{".env.example": "# @required\nNAME=\nOTHER=null\n", ".env": "NAME=null\nOTHER=null\n", "composer.json": `{"require": {"laravel/framework": "^12"}}`})
	wantList(t, flagged(a), "NAME")
}

func TestASecretInUseIsNotReplacedUnasked(t *testing.T) {
	const template, live = "ENCRYPTION_KEY=changeme\nOPENAI_API_KEY=\nPART=\n", "k8Jd02mZqp71LxW3nB5vC7xZ9aS1dF4g"
	a := openWith(t, template, "ENCRYPTION_KEY=changeme\nOPENAI_API_KEY=sk-"+live+"\n")
	first := a.save(set("ENCRYPTION_KEY="+live, "OPENAI_API_KEY=sk-other"+live)).Saved.HistoryID
	generate := edit.Edit{Changes: []edit.Change{{Key: "ENCRYPTION_KEY", Generate: true}}}
	for _, e := range []edit.Edit{
		set("ENCRYPTION_KEY=x" + live), set("ENCRYPTION_KEY="), set("ENCRYPTION_KEY"), generate,
		{Undo: first}, {Restore: first}, {Import: []byte("ENCRYPTION_KEY=x" + live)},
	} {
		a.wantObjection(e, "ENCRYPTION_KEY", edit.Unconfirmed, "cannot decrypt")
	}

	a.write(".env", "PART="+live+"\nENCRYPTION_KEY=${PART}\n")
	a.wantObjection(set("PART=x"+live), "ENCRYPTION_KEY", edit.Unconfirmed, "cannot decrypt")

	for _, loaders := range [][]string{{"compose"}, {"compose", "node"}} {
		must(t, a.ChooseLoaders(loaders))
		a.write(".env", "ENCRYPTION_KEY=k8Jd02mZ$qp71Lx\n")
		must(t, a.ChooseLoaders(loaders))
		a.wantObjection(edit.Edit{Repairs: []string{a.load().Problems()[0].RepairID}}, "ENCRYPTION_KEY", edit.Unconfirmed, "cannot decrypt")
	}
}

func TestASecretMadeAMomentAgoIsReplacedWithoutAsking(t *testing.T) {
	a := open(t, files{".env.example": "ENCRYPTION_KEY=changeme\n"})
	a.save(edit.Edit{})
	e := set("ENCRYPTION_KEY=k8Jd02mZqp71LxW3nB5vC7xZ9aS1dF4g")
	for later, want := range map[time.Duration]int{14 * time.Minute: 0, 16 * time.Minute: 1} {
		review, err := edit.Plan(a.load(), e, edit.Facts{Now: time.Now().Add(later)})
		if must(t, err); len(review.Objections) != want {
			t.Errorf("after %v got %v", later, review.Objections)
		}
	}
	a.write(".env", "ENCRYPTION_KEY=byHand02mZqp71LxW3nB5vC7xZ9aS1dF\n")
	a.wantObjection(e, "ENCRYPTION_KEY", edit.Unconfirmed, "cannot decrypt")
}

func TestSyncMakesANewSecretWhoseChangeHasAConsequence(t *testing.T) {
	a := openWith(t, "A=1\n\n# @role=own @generate=hex(32) @consequence=\"Stored files cannot be read.\"\nFILE_KEY=\n", "A=1\n")
	if a.save(edit.Edit{Sync: true}); len(a.value("FILE_KEY")) != 64 {
		t.Errorf("got %q", a.value("FILE_KEY"))
	}
	a.wantObjection(set("FILE_KEY="+strings.Repeat("ab", 32)), "FILE_KEY", edit.Unconfirmed, "Stored files")
}

func TestEachPlaceholderOfAnUnusedFeatureKeepsItsPlace(t *testing.T) {
	a := open(t, files{".env.example": "A=1\n\n# Optional: sign in with Slack\nSLACK_CLIENT_ID=your-id\nSLACK_CLIENT_SECRET=your-secret\n"})
	a.save(edit.Edit{})
	a.wantEnv("A=1\n\n# Optional: sign in with Slack\n# SLACK_CLIENT_ID=\n# SLACK_CLIENT_SECRET=\n")
}

func TestAConfirmedRotationStillSaysWhatToRun(t *testing.T) {
	a := open(t, files{".env.example": "POSTGRES_PASSWORD=\n", ".env": "POSTGRES_PASSWORD=Xk29fjQ0zLm4Tt81\n",
		"compose.yaml": "services: {db: {image: postgres, env_file: .env}}"})
	wantNote(t, a.save(forced(set("POSTGRES_PASSWORD=Pq71fjQ0zLm4Tt92"))), "ALTER")
}
