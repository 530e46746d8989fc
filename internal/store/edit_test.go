package store

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/secret"
)

func TestFirstSaveStartsFromTheTemplate(t *testing.T) {
	a := open(t, files{".env.example": "# The title.\nTITLE=x\n# COLOUR=red\nNAME=\n"})
	review := a.save(set("COLOUR=blue"))
	a.wantEnv("# The title.\nTITLE=x\nCOLOUR=blue\nNAME=\n")
	wantList(t, diff(review.Differences), "added COLOUR:  > blue")
	wantList(t, namesIn(t, a.options.Dir), ".env", ".env.example")
	if !review.Saved.Created || review.Revision != a.load().Revision {
		t.Errorf("got %+v", review)
	}
}

func TestReviewWritesNothing(t *testing.T) {
	a := openWith(t, "A=\nB=\nC=\n", "A=1\nB=2\n")
	review, err := a.Review(set("A=3", "B", "C=0", "C=4"))
	must(t, err)
	wantList(t, diff(review.Differences), "changed A: 1 > 3", "added C:  > 4", "removed B: 2 > ")
	a.wantEnv("A=1\nB=2\n")
	wantList(t, namesIn(t, a.options.StateDir))
}

func TestTheSameValueChangesNothing(t *testing.T) {
	const env = "\uFEFFA=\"1\"\nPORT=80a\n"
	a := openWith(t, "A=\nB=\nPORT=3000\n", env)
	review := a.save(set("A=1", "B", "PORT=80a"))
	if review.Saved.Written || len(review.Differences) > 0 || len(a.history()) > 0 {
		t.Errorf("got %+v", review)
	}
	a.wantEnv(env)
}

func TestTheSameValueIsRespeltWhereALoaderMisreadsIt(t *testing.T) {
	a := open(t, files{".env.example": "TITLE=\n", ".env": "TITLE=two words\n"})
	review := a.save(set("TITLE=two words"))
	if len(review.Differences) != 1 || len(a.load().Problems()) > 0 {
		t.Errorf("got %v, and the file holds %q", review.Differences, a.read(".env"))
	}
}

func TestOnlyWhatTheEditBringsAboutCanObject(t *testing.T) {
	const template = "PORT=3000\n\n# @type=port\nADMIN_PORT=1\n\n# @required\nNAME=\n\nTITLE=\n"
	a := openWith(t, template, "PORT=80a\nADMIN_PORT=none\nask the admin\nNAME=x\n")
	a.save(set("TITLE=x", "NAME="))

	a.wantObjection(set("TITLE=y", "PORT=80b"), "PORT", edit.Guessed, "")
	e := set("PORT=80b")
	e.Force = []string{"TITLE"}
	a.wantObjection(e, "PORT", edit.Guessed, "")
	e.Force = []string{"PORT"}
	a.save(e)

	a.wantObjection(forced(set("ADMIN_PORT=70000")), "ADMIN_PORT", edit.Refused, "")
	review := a.wantObjection(forced(set("TITLE=y", "TITEL=z")), "TITEL", edit.Refused, "Did you mean TITLE?")
	wantList(t, diff(review.Differences), "changed TITLE: x > y", "added TITEL:  > "+secret.Mask)
	a.wantObjection(set("TITLE=\u200babc"), "TITLE", edit.Guessed, "U+200B")
	a.wantObjection(set("TITLE="+strings.Repeat("x", envfile.MaxValueSize+1)), "TITLE", edit.Refused, "256 KiB")
}

func TestRulesAcrossKeysJudgeTheWholeEdit(t *testing.T) {
	a := openWith(t, "SIZE=10\n\n# @assert=lt($OVERLAP, $SIZE)\nOVERLAP=2\n\nTITLE=\n", "SIZE=10\nOVERLAP=2\n")
	a.wantObjection(forced(set("SIZE=2")), "SIZE", edit.Refused, "")
	a.save(set("OVERLAP=50", "SIZE=60"))
	a.write(".env", "SIZE=1\nOVERLAP=2\n")
	a.save(set("TITLE=unrelated"))
}

func TestValuesThatChangeThroughReferences(t *testing.T) {
	const template = "BASE=\n\n# @type=port\nLISTEN=\n\nDB_PASSWORD=\nDATABASE_URL=\n"
	a := openWith(t, template, "BASE=80\nLISTEN=${BASE}\nDB_PASSWORD=old\nDATABASE_URL=postgres://app:${DB_PASSWORD}@db/app\n")
	a.wantObjection(set("BASE=eighty"), "LISTEN", edit.Refused, "takes its value")
	a.wantObjection(set("DB_PASSWORD=p@ssw0rd-x7"), "DB_PASSWORD", edit.Guessed, "DATABASE_URL")
	a.save(set("DB_PASSWORD=passw0rd-x7"))

	a.write(".env", "BASE=x\nLISTEN=${BASE}\n")
	a.save(set("BASE=y")) // it was wrong before, so this is saving halfway
}

func TestTypedTextIsLiteral(t *testing.T) {
	a := openWith(t, "A=\nB=\n", "A=1\nB=${A}\n")
	wantList(t, diff(a.save(set("B=1")).Differences), "changed B: ${A} > 1")
	a.save(set("B=${A}"))
	wantList(t, []string{a.value("B")}, "${A}")
	a.save(set("B:=${A}0"))
	wantList(t, []string{a.value("B")}, "10")
}

func TestCaseInsensitiveKeysEditTheFilesSpelling(t *testing.T) {
	a := openWith(t, "# @caseInsensitive\n# ---\n\nLOG_NAME=\nTITLE=\n", "LOG_NAME=a\nlog_name=b\n")
	wantList(t, diff(a.save(set("Log_Name=c", "title=t")).Differences), "added TITLE:  > t", "changed LOG_NAME: b > c")
	if env := a.read(".env"); !strings.Contains(env, "LOG_NAME=a\n") || !strings.Contains(env, "log_name=c\n") || len(a.load().UnknownKeys()) > 0 {
		t.Fatalf("the file holds %q", env)
	}
	a.save(set("LOG_NAME"))
	if values := a.load().Values; len(values) != 1 {
		t.Errorf("still set: %v", values)
	}
}

func TestConsequencesNeedConfirming(t *testing.T) {
	const template = "# @consequence=\"Rebuild the index.\"\nMODEL=small\n\n# @consequence=\"Build again.\"\n# THEME=light\n"
	a := open(t, files{".env.example": template})
	a.save(set("MODEL=medium"))
	a.save(set("MODEL=medium", "THEME=light"))
	review := a.wantObjection(set("MODEL=large"), "MODEL", edit.Unconfirmed, "Rebuild the index.")
	wantList(t, []string{review.Differences[0].Note.String()}, "Rebuild the index.")
	a.save(forced(set("MODEL=large")))
}

func TestInit(t *testing.T) {
	const template = "# Generate with: openssl rand -hex 32\nSECRET_KEY=change-me\n\nOPENAI_API_KEY=\n\n# Generate with: openssl rand -hex 32\n# CRON_SECRET=\n"
	a := open(t, files{".env.example": template})
	review, err := a.Save(edit.Edit{Init: true, Setup: true})
	must(t, err)
	storedSecret := a.value("SECRET_KEY")
	if !review.Saved.Created || len(storedSecret) != 64 {
		t.Fatalf("got %q", storedSecret)
	}
	made := strings.Replace(template, "change-me", storedSecret, 1)
	a.wantEnv(made)

	review, err = a.Save(edit.Edit{Init: true, Setup: true})
	must(t, err)
	if review.Saved != nil || len(review.Objections) != 1 {
		t.Errorf("a second init gave %+v", review)
	}
	a.wantEnv(made)
}

func TestInitKeepsPasswordsAndTheirURLsInStep(t *testing.T) {
	a := open(t, files{"compose.yaml": "", ".env.example": "# @generate\nDB_PASSWORD=changeme\n\n# @generate\nSECRET_KEY=changeme\n\n" +
		"DATABASE_URL=postgres://app:changeme@db/app\n\n# Generate with: openssl rand -base64 300\nCACHE_PASSWORD=\n\nREDIS_URL=redis://:${CACHE_PASSWORD}@cache\n"})
	_, err := a.Save(edit.Edit{Init: true, Setup: true})
	must(t, err)
	password, cache := a.value("DB_PASSWORD"), a.value("CACHE_PASSWORD")
	wantList(t, []string{a.value("DATABASE_URL")}, "postgres://app:"+password+"@db/app")
	if password == "changeme" || password == a.value("SECRET_KEY") || cache == "" || strings.ContainsAny(cache, "/+") {
		t.Errorf("the file holds %q", a.read(".env"))
	}
}

func TestSwitchingAFeatureOffHidesItsKeysAndKeepsThem(t *testing.T) {
	a := openWith(t, "MAIL_ENABLED=true\n\n# @shownWhen=$MAIL_ENABLED\nMAIL_NAME=\n", "MAIL_ENABLED=true\nMAIL_NAME=kept\n")
	if setting, _ := a.save(set("MAIL_ENABLED=false")).After.Setting("MAIL_NAME"); !setting.Hidden {
		t.Errorf("got %+v", setting)
	}
	a.wantEnv("MAIL_ENABLED=false\nMAIL_NAME=kept\n")
}

func TestRepairs(t *testing.T) {
	a := openWith(t, "A=\n", "\uFEFFA=1\n")
	problem := a.load().Problems()[0]
	review := a.save(edit.Edit{Repairs: []string{problem.RepairID, "stale"}})
	a.wantEnv("A=1\n")
	if len(review.Differences) != 1 || review.Differences[0].Kind != edit.Repaired || len(review.Skipped) != 1 {
		t.Errorf("got %+v", review)
	}
}

func TestConflicts(t *testing.T) {
	a := openWith(t, "A=\nB=\nC=\nAPI_KEY=\n", "A=1\nB=${A}\nC=1\nAPI_KEY=first-secret\n")
	revision := a.load().Revision
	stale := func(assignments ...string) edit.Edit {
		e := forced(set(assignments...))
		e.Revision = revision
		return e
	}
	a.write(".env", "A=2\nB=${A}\nAPI_KEY=second-secret\n")
	a.wantObjection(stale("A=3"), "A", edit.Conflict, "“2”")
	a.wantObjection(stale("C=3"), "C", edit.Conflict, "unset")
	a.wantObjection(stale("API_KEY=mine"), "API_KEY", edit.Conflict, secret.Mask)
	a.save(stale("A=2", "B=mine"))
	a.wantEnv("A=2\nB=mine\nAPI_KEY=second-secret\n")

	revision = a.load().Revision
	later := a.restart()
	if later.load().Revision == revision {
		t.Error("the revision follows from the content, so guesses could be tested against it")
	}
	later.save(stale("A=2"))
	later.wantObjection(stale("A=2", "B=other"), "B", edit.Conflict, "restarted")
}

func TestRevisionsTakeBoundedMemory(t *testing.T) {
	a := openWith(t, "A=\n", "")
	for round := range 6 {
		var env strings.Builder
		for n := range envfile.MaxKeys * 3 / 4 {
			fmt.Fprintf(&env, "K%d_%d=\n", round, n)
		}
		a.write(".env", env.String())
		a.load()
	}
	if kept := len(a.revisions.changedAt); kept > 3*envfile.MaxKeys {
		t.Errorf("%d keys are remembered", kept)
	}
}

func TestConcurrentSavesAllSurvive(t *testing.T) {
	const writers = 16
	var template strings.Builder
	for n := range writers {
		fmt.Fprintf(&template, "KEY_%d=old\n", n)
	}
	a := open(t, files{".env.example": template.String()})
	runs := []*app{a, a.restart()}
	var group sync.WaitGroup
	for n := range writers {
		group.Go(func() {
			e := set(fmt.Sprintf("KEY_%d=new", n))
			if _, err := runs[n%2].Try(e); err != nil {
				t.Error(err)
			}
			if review, err := runs[n%2].Save(e); err != nil || review.Saved == nil {
				t.Error(review, err)
			}
		})
	}
	group.Wait()
	a.wantEnv(strings.ReplaceAll(template.String(), "old", "new"))
	if got := len(a.history()); got != writers {
		t.Errorf("the history has %d saves", got)
	}
}

func TestAWriteThatTakesNoLockIsMerged(t *testing.T) {
	a := openWith(t, "A=\nB=\n", "A=1\nB=1\n")
	var editor sync.Once
	_, err := a.Project.save(set("A=2"), func(e edit.Edit) (*edit.Review, error) {
		defer editor.Do(func() { a.write(".env", "A=1\nB=by-hand\n") })
		return a.Review(e)
	}, true)
	must(t, err)
	a.wantEnv("A=2\nB=by-hand\n")
	wantList(t, namesIn(t, a.historyPath()), "1")
	wantList(t, namesIn(t, a.options.Dir), ".env", ".env.example", "compose.yaml")
}

func TestAKeyPastedWithoutQuotesIsReplacedWhole(t *testing.T) {
	const pem = "-----BEGIN Q-----\r\nQUJD\r\nQQ==\r\n-----END Q-----\r\n"
	a := openWith(t, "TLS=\nB=\n", "TLS="+pem+pem+"B=1\r\n")
	a.save(set("TLS=new"))
	a.wantEnv("TLS=new\r\nB=1\r\n")
}

func TestSyncDoesNotCloseAnOpenQuote(t *testing.T) {
	a := openWith(t, "A=\n# Only the users'\nB=1\n", "A='open\n")
	a.wantObjection(edit.Edit{Sync: true}, "", edit.Refused, "line 1")
}

func TestAnExpressionIsListedWithTheDollarSignsThatTheAppGets(t *testing.T) {
	a := openWith(t, "HOST=db\nLABEL=x\n", "HOST=db\nLABEL=x\n")
	a.wantObjection(set("LABEL:=$$5 at ${HOST"), "LABEL", edit.Refused, "not complete")
	const want = "changed LABEL: x > $5 at ${HOST}"
	wantList(t, diff(a.save(set("LABEL:=$$5 at ${HOST}")).Differences), want)
	wantList(t, diff(a.history()[0].Differences), want)
}
