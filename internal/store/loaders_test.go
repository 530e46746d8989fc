package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/edit"
)

func TestTheChoiceOfLoaderTravelsWithTheFile(t *testing.T) {
	a := openWith(t, "A=\n", "A=1\n")
	must(t, a.ChooseLoaders([]string{"docker"}))
	moved := open(t, files{".env.example": "A=\n", "compose.yaml": "", ".env": a.read(".env")})
	moved.save(set("A=p$x y"))
	if got := moved.read(".env"); got != "A=p$x y\n# configui loader: docker\n" {
		t.Errorf("after the move the file holds %q", got)
	}
	must(t, moved.ChooseLoaders(nil))
	wantList(t, []string{moved.read(".env"), moved.load().Loaders.Names()[0]}, "A=p$x y\n", "compose")
	if len(a.history()) > 0 {
		t.Error("the choice made a version")
	}
}

func TestARememberedChoiceGoesIntoTheFileAtTheNextSave(t *testing.T) {
	for _, contents := range []files{{".env.example": "A=\n"}, {".env.example": "A=\n", ".env": "A=1\n"}} {
		a := open(t, contents)
		must(t, a.state().RememberLoaders([]string{"docker"}))
		wantNote(t, a.save(set("A=x y")), "names the loader")
		if got := a.read(".env"); got != "A=x y\n# configui loader: docker\n" {
			t.Errorf("the file holds %q", got)
		}
	}
}

func TestAChoiceIsNotedInAFileThatCannotBeReplaced(t *testing.T) {
	a := openWith(t, "A=\n", "A=1\n")
	must(t, os.Link(a.EnvPath, filepath.Join(a.options.Dir, "twin")))
	must(t, a.ChooseLoaders([]string{"bun"}))
	if got := a.read("twin"); got != "A=1\n# configui loader: bun\n" || len(a.history()) > 0 {
		t.Errorf("the other link holds %q", got)
	}
}

func TestATemplateCanNameTheLoader(t *testing.T) {
	a := openWith(t, "# configui loader: systemd\n\nA=\n", "A='# configui loader: docker\n# configui loader: docker\n'\n")
	wantList(t, a.load().Loaders.Names(), "systemd")
}

func TestASaveSaysWhenQuotesRestOnAGuess(t *testing.T) {
	a := open(t, files{".env.example": "A=\nB=\n", ".env": "A=\nB=\n"})
	if notes := a.save(set("B=plain")).Saved.Notes; len(notes) > 0 {
		t.Errorf("got %v", notes)
	}
	wantNote(t, a.save(set("A=two words")), "configui loader")
}

func TestValuesThatLaravelConverts(t *testing.T) {
	a := open(t, files{
		".env.example":  "APP_DEBUG=true\nAPP_NAME=Shop\nDB_PASSWORD=\nMAIL_PASSWORD=null\n",
		".env":          "APP_DEBUG=true\nAPP_NAME=Shop\nDB_PASSWORD=\nMAIL_PASSWORD=\n",
		"composer.json": `{"require": {"laravel/framework": "12"}}`,
	})
	if notes := a.save(set("APP_DEBUG=false", "MAIL_PASSWORD=null")).Saved.Notes; len(notes) > 0 {
		t.Errorf("got %v", notes)
	}
	wantNote(t, a.save(set("APP_NAME=Empty")), "env()")
	for _, change := range []string{"DB_PASSWORD=true", `APP_NAME="Shop"`} {
		review, err := a.Review(set(change))
		must(t, err)
		if len(review.Objections) != 1 || review.Objections[0].Kind != edit.Guessed || !strings.Contains(review.Objections[0].Message.String(), "env()") {
			t.Errorf("%s: got %v", change, review.Objections)
		}
	}
}

func TestAnEncodedPasswordGetsPastSymfonysResolve(t *testing.T) {
	a := open(t, files{
		".env": "DATABASE_URL=\n", "composer.json": symfonyManifest,
		"config/packages/doctrine.yaml": "doctrine: {dbal: {url: '%env(resolve:DATABASE_URL)%'}}\n",
	})
	a.save(edit.Edit{Changes: []edit.Change{{Key: "DATABASE_URL", Value: "mysql://app@db/app", Password: new("p@ss#word")}}})
	a.save(edit.Edit{Changes: []edit.Change{{Key: "DATABASE_URL", Value: "mysql://app@db/other", KeepPassword: true}}})
	wantList(t, []string{a.read(".env.local"), a.value("DATABASE_URL")},
		"DATABASE_URL=mysql://app:p%%40ss%%23word@db/other\n", "mysql://app:p%40ss%23word@db/other")
}
