package store

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"configui/internal/edit"
	"configui/internal/history"
)

func TestUndoRightAfterBringsTheBytesBack(t *testing.T) {
	const env = "export A = '1' # note\nB=\"${A}/x\"\nPORT=80a\n"
	a := openWith(t, "A=\nB=\n# LOG_NAME=\nPORT=3000\n", env)
	id := a.save(set("A", "B=2", "LOG_NAME=3", "PORT=80")).Saved.HistoryID
	changed := a.read(".env")
	undone := a.save(edit.Edit{Undo: id})
	a.wantEnv(env)
	a.save(edit.Edit{Undo: undone.Saved.HistoryID})
	a.wantEnv(changed)
}

func TestGoingBackBringsTheOldSpellingBack(t *testing.T) {
	// The first means more to a shell than its text, and no one spelling of the second suits all assumed loaders.
	const old = "DATA=~/data\nNOTE=\"it's $5\" # mine\n"
	a := open(t, files{".env.example": "DATA=\nNOTE=\nC=\n", ".env": old})
	id := a.save(set("DATA=/srv", "NOTE=free")).Saved.HistoryID
	a.save(set("C=1"))
	wantList(t, skipped(a.save(edit.Edit{Undo: id})))
	a.wantEnv(old + "C=1\n")
}

func TestUndoReversesARepairOfAnUnknownKey(t *testing.T) {
	const old = "A=1\nMINE=\"open\n"
	a := openWith(t, "A=\n", old)
	id := a.save(edit.Edit{Repairs: []string{"unclosed:MINE"}}).Saved.HistoryID
	wantList(t, skipped(a.save(edit.Edit{Undo: id})))
	a.wantEnv(old)
}

func TestUndoReversesThatSavesKeysAlone(t *testing.T) {
	a := openWith(t, "A=\nB=\nC=\nD=\n", "A=1\nB=${A}/x\nC=1\nD=1\n")
	id := a.save(set("B=2", "C=2")).Saved.HistoryID
	a.write(".env", "A=5\nB=2\nC=by-hand\nD=by-hand\nAPP_WROTE=this\n")
	review := a.save(edit.Edit{Undo: id})
	wantList(t, diff(review.Differences), "changed B: 2 > ${A}/x")
	wantList(t, skipped(review), "C")
	wantList(t, []string{a.value("B"), a.value("C"), a.value("D"), a.value("APP_WROTE")}, "5/x", "by-hand", "by-hand", "this")
}

func TestRestoreGoesByKeyAndCanBeUndone(t *testing.T) {
	a := openWith(t, "A=\nB=\n", "A=1\nMINE=old\n")
	id := a.save(set("A=2")).Saved.HistoryID
	const later = "A=3\nMINE=new\nB=3\n"
	a.write(".env", later)
	review := a.save(edit.Edit{Restore: id})
	wantList(t, diff(review.Differences), "changed A: 3 > 1", "removed B: 3 > ")
	wantList(t, skipped(review), "MINE")
	wantList(t, []string{a.value("MINE")}, "new")
	a.save(edit.Edit{Undo: review.Saved.HistoryID})
	a.wantEnv(later)
}

func TestUndoLeavesOutWhatADeclaredRuleRefuses(t *testing.T) {
	a := openWith(t, "# @type=port\nPORT=\n\nTITLE=\n", "PORT=x\nTITLE=a\n")
	review := a.save(edit.Edit{Undo: a.save(set("PORT=80", "TITLE=b")).Saved.HistoryID})
	wantList(t, skipped(review), "refused PORT")
	a.wantEnv("PORT=80\nTITLE=a\n")
}

func TestHistoryKeepsTheLastFiftyAndNeverReusesAnID(t *testing.T) {
	a := openWith(t, "A=\n", "A=0\n")
	for n := 1; n <= edit.KeptSaves+2; n++ {
		a.save(set("A=" + strconv.Itoa(n)))
	}
	versions := a.restart().history()
	if len(versions) != edit.KeptSaves || versions[0].ID != "52" || versions[edit.KeptSaves-1].ID != "3" {
		t.Fatalf("got %d versions, from %s", len(versions), versions[0].ID)
	}
	wantList(t, diff(versions[0].Differences), "changed A: 51 > 52")

	must(t, a.ClearHistory())
	wantList(t, namesIn(t, a.state().Path()), "last-cleared", "template.json")
	wantList(t, []string{a.save(set("A=x")).Saved.HistoryID}, "53")
	for _, id := range []string{"52", "0", "../history/53", "53.pending", "x"} {
		if _, err := a.Save(edit.Edit{Restore: id}); !errors.Is(err, edit.ErrNoSuchVersion) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}

func TestACopyThatAPowerCutLeftShortIsNotRestored(t *testing.T) {
	a := openWith(t, "A=\n", "A=0\n")
	id := a.save(set("A=1")).Saved.HistoryID
	must(t, os.Truncate(a.historyPath(id, "before.env"), 0))
	if _, err := a.Save(edit.Edit{Restore: id}); !errors.Is(err, edit.ErrNoSuchVersion) {
		t.Errorf("got %v", err)
	}
}

// crash leaves what a save from before to after leaves if it is killed when the file holds left.
func (a *app) crash(before, after, left string, inPlace bool) {
	a.t.Helper()
	_, err := a.state().Begin(history.Save{Record: history.Record{InPlace: inPlace}, Before: []byte(before), After: []byte(after)})
	must(a.t, err)
	a.write(".env", left)
}

func TestAKilledSaveIsInTheHistoryOnlyIfItHappened(t *testing.T) {
	for _, inPlace := range []bool{false, true} {
		for left, want := range map[string]int{"A=1\n": 0, "A=2\n": 1} {
			a := openWith(t, "A=\n", "")
			a.crash("A=1\n", "A=2\n", left, inPlace)
			if got := len(a.history()); got != want || a.Interrupted() != "" {
				t.Errorf("in place %t, left %q: %d versions, interrupted %q", inPlace, left, got, a.Interrupted())
			}
		}
	}
}

func TestAnInterruptedWriteIsOfferedAndNeverAppliedUnasked(t *testing.T) {
	const whole, torn = "# notes\nA=1\nMINE=kept\n", "# notes\nA=222\nMI"
	a := openWith(t, "A=\nB=\n", "")
	a.crash(whole, "# notes\nA=222\nMINE=kept\n", torn, true)
	id := a.restart().Conditions().Interrupted
	a.wantEnv(torn)
	wantNote(t, a.save(set("B=1")), "Version "+id)
	a.save(edit.Edit{Restore: id})
	a.wantEnv(whole)
	wantList(t, []string{id, a.Interrupted()}, "1", "")

	a.crash(whole, "A=3\n", torn, true)
	must(t, a.DismissInterrupted())
	if a.Interrupted() != "" || len(a.history()) != 4 {
		t.Errorf("got %q and %d versions", a.Interrupted(), len(a.history()))
	}
}

func TestAFileThatAPowerCutLeftUnreadablePointsToItsCopy(t *testing.T) {
	a := openWith(t, "A=\n", "")
	a.crash("A=1\n", "A=1000\n", "A=1\n\x00\x00\x00", true)
	_, err := a.Load()
	wantError(t, err, "cut short", a.historyPath("1.pending", "before.env"))
	_, err = a.Save(set("A=2"))
	wantError(t, err, "cut short", a.historyPath("1", "before.env"))
}

func TestHardLinksAreWrittenInPlace(t *testing.T) {
	a := openWith(t, "A=\n", "A=long-value\n")
	must(t, os.Link(a.EnvPath, a.path("twin")))
	wantNote(t, a.save(set("A=2")), "in place")
	wantList(t, []string{a.read("twin"), a.history()[0].ID}, "A=2\n", "1")

	a.options.StateDir = a.path(".env.example")
	_, err := a.restart().Save(set("A=3"))
	wantError(t, err, "no copy could be stored", "XDG_STATE_HOME")
	a.wantEnv("A=2\n")
}

func TestASaveNeedsNoStateFolder(t *testing.T) {
	a := openWith(t, "A=\n", "A=0\n")
	a.options.StateDir = ""
	t.Setenv("XDG_STATE_HOME", "")
	for n, home := range []string{"", a.options.Dir, filepath.Join(folderWith(t, files{"file": ""}), "file")} {
		t.Setenv("HOME", home)
		t.Setenv("LocalAppData", home)
		a = a.restart()
		wantNote(t, a.save(set("A=x"+strconv.Itoa(n))), "No history is kept")
		must(t, a.ChooseLoaders([]string{"ruby"}))
		wantList(t, a.load().Loaders.Names(), "ruby")
		wantList(t, namesIn(t, a.options.Dir), ".env", ".env.example", "compose.yaml")
	}
}

func TestADeletedFileComesBackWhole(t *testing.T) {
	a := openWith(t, "A=\nAPI_KEY=\n", "# mine\nA=1\nMINE=1\n")
	a.save(set("API_KEY=only-copy"))
	saved := a.read(".env")
	wantList(t, []string{a.LastCopy()}, "")
	must(t, os.Remove(a.EnvPath))
	a.save(edit.Edit{Restore: a.LastCopy()})
	a.wantEnv(saved)
}
