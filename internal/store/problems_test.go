package store

import (
	"encoding/json"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/project"
)

func summary(s *edit.Snapshot) []string {
	return mapped(s.Report().Problems, func(p edit.ReportedProblem) string { return p.Severity + " " + p.Place + " " + p.Key })
}

func TestProblemsNameTheirPlaceAndWeight(t *testing.T) {
	const template = "PORT=3000\n\n# @type=port\nADMIN_PORT=1\n\n# @required\nNAME=\n\n# @nonsense\nTITLE=\n"
	a := openWith(t, template, "PORT=80a\nADMIN_PORT=x\nask the admin\nTITEL=x\n")
	wantList(t, summary(a.load()),
		"error .env:3 ", "warning .env:1 PORT", "error .env:2 ADMIN_PORT", "error  NAME", "warning .env:4 TITEL", "warning .env.example:9 ")
	if s := a.load(); s.Report().OK || s.UnknownKeys()[0] != (edit.UnknownKey{Key: "TITEL", Nearest: "TITLE"}) {
		t.Errorf("got %+v and %+v", s.Report(), s.UnknownKeys())
	}
}

func TestAnInvisibleCharacterIsOneProblem(t *testing.T) {
	wantList(t, summary(openWith(t, "TITLE=\n", "TITLE=a\u200bb\n").load()), "warning .env:1 TITLE")
}

func TestAMissingFileIsAWarning(t *testing.T) {
	wantList(t, summary(open(t, files{".env.example": "TITLE=x\n"}).load()), "warning  ")
}

func TestTheEnvironment(t *testing.T) {
	contents := files{".env.example": "TITLE=\nSAME=\n\n# @required\nNAME=\n\n# @type=port\nPORT=\n", ".env": "TITLE=file\nSAME=1\nPORT=80\n"}
	environ := []string{"TITLE=" + storedSecret, "SAME=1", "NAME=given", "PORT=x", "PATH=/bin"}

	s := open(t, contents, func(o *project.Options) { o.Environ = environ }).load()
	wantList(t, summary(s), "error  NAME", "warning .env:1 TITLE", "warning .env:3 PORT")

	s = open(t, contents, func(o *project.Options) { o.Environ, o.Loaders = environ, []string{"docker"} }).load()
	wantList(t, summary(s), "error  NAME")

	s = open(t, contents, func(o *project.Options) { o.Environ, o.EnvironCounts = environ, true }).load()
	wantList(t, summary(s), "error  PORT", "warning .env:1 TITLE", "warning .env:3 PORT")
	if report, _ := json.Marshal(s.Report()); strings.Contains(string(report), storedSecret) {
		t.Errorf("the report shows a variable's value: %s", report)
	}
}

func TestAReferenceToTheEnvironmentCountsWhereTheEnvironmentDoes(t *testing.T) {
	contents := files{".env.example": "GIVEN=\n\n# @required @type=port\nPORT=\n", ".env": "GIVEN=${PLATFORM_PORT}\nPORT=${GIVEN}\n", "compose.yaml": ""}
	for variable, want := range map[string]bool{"PLATFORM_PORT=80": true, "PLATFORM_PORT=x": false, "OTHER=80": false} {
		s := open(t, contents, func(o *project.Options) { o.Environ, o.EnvironCounts = []string{variable}, true }).load()
		if s.Report().OK != want {
			t.Errorf("%s: got %+v", variable, s.Report())
		}
	}
}

func TestJSONHasListsWhereListsAreEmpty(t *testing.T) {
	s := openWith(t, "TITLE=x\n", "TITLE=y\n").load()
	got, err := json.Marshal([]any{s.Report(), s.Outline()})
	must(t, err)
	wantList(t, []string{string(got)}, `[{"ok":true,"problems":[]},{"fields":[{"key":"TITLE","section":[],"description":"",`+
		`"type":"string","options":[],"default":"x","required":false,"secret":false}]}]`)
}

func TestSettingsTellUnsetFromEmptyAndEndWithUserNamedKeys(t *testing.T) {
	a := openWith(t, "# @allowKeys(MCP_*)\n# ---\n\nA=\nB=\nC=\n", "MCP_Z=1\nB=\nC=1\nOTHER=1\n")
	a.save(set("MCP_A=2"))
	states := mapped(a.load().Settings(), func(s edit.Setting) string { return s.Field.Key + " " + []string{"unset", "empty", "filled"}[s.State] })
	wantList(t, states, "A unset", "B empty", "C filled", "MCP_Z filled", "MCP_A filled")
}

func TestADeprecatedKeyIsNoQuestion(t *testing.T) {
	a := open(t, files{".env.example": "OLD_TOKEN=your-token # deprecated\nNEW_TOKEN=your-token\n"})
	wantList(t, mapped(a.load().Questions(), func(q edit.Question) string { return q.Key }), "NEW_TOKEN")
}
