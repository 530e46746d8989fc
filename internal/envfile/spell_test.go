package envfile

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"configui/internal/message"
	"configui/internal/testenv"
)

func TestSpell(t *testing.T) {
	for _, c := range []struct{ loaders, value, want string }{
		{"", "postgres://u:p%40@h:5432/db", "postgres://u:p%40@h:5432/db"},
		{"", "s3cr$t#1", "'s3cr$t#1'"},
		{"", "o'clock", `"o'clock"`},
		{"", "^[a-z']+$", `"^[a-z']+$"`},
		{"compose node", "that's $5", `"that's $5"`},
		{"compose node-expand", `^a\.b$`, `'^a\.b$'`},
		{"", "a\nb", "\"a\nb\""},
		{"", `{"k":"cQ=="}`, `'{"k":"cQ=="}'`},
		{"compose", "a\nb", `"a\nb"`},
		{"ruby", "a\nb", "'a\nb'"},
		{"compose python", "it's $X", `'it\'s $X'`},
		{"python", "${X}", `"${:-$}{X}"`},
		{"node-expand", "a$b", `"a\$b"`},
		{"node", `it's "#1"`, "`it's \"#1\"`"},
		{"godotenv", `C:\dir\`, `C:\dir\`},
		{"php", `a="b`, `"a=\"b"`},
		{"symfony", `it's \n`, `'it'\''s \n'`},
		{"docker", ` "a" #b`, ` "a" #b`},
	} {
		if got, err := named(t, c.loaders).Spell(c.value); got != c.want || err != nil {
			t.Errorf("%q for %q: got %s, %v", c.value, c.loaders, got, err)
		}
	}
}

func TestFewEverydayValuesAreRefused(t *testing.T) {
	for _, ls := range loaderSets() {
		if len(ls) > 1 && slices.Contains(ls, &docker) {
			continue // no quotes suit both
		}
		for _, value := range everydayValues {
			_, err := ls.Spell(value)
			needsOneLoader := len(ls) > 1 && strings.ContainsAny(value, "$\"\\")
			if err != nil && !needsOneLoader && (ls[0] != &docker || !isMultiLine(value)) {
				t.Errorf("%v refuse %q: %v", ls.Names(), value, err)
			}
		}
	}
}

func TestJavaScriptSpellsAlikeFromTheTable(t *testing.T) {
	type job struct {
		Table  SpellingTable `json:"table"`
		Values []string      `json:"values"`
	}
	type result struct {
		Spelling string
		Refusal  message.Text
	}
	values := append(hardValues(500), append(everydayValues, "\x00", strings.Repeat("é", 40<<10))...)
	sets := append(loaderSets(), All())
	var jobs []job
	for _, ls := range sets {
		jobs = append(jobs, job{ls.Table(), values})
	}
	input, err := json.Marshal(jobs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "testdata/spell.cjs")
	cmd.Stdin = bytes.NewReader(input)
	output, err := cmd.CombinedOutput()
	var results [][]result
	if err != nil || json.Unmarshal(output, &results) != nil {
		t.Fatalf("%v: %.500s", err, output)
	}
	for i, ls := range sets {
		for j, value := range values {
			var want result
			if want.Spelling, err = jobs[i].Table.spell(value); err != nil {
				want.Refusal = message.Of(err)
			}
			if !reflect.DeepEqual(results[i][j], want) {
				t.Fatalf("%q for %v: JavaScript gives %+v, Go %+v", value, ls.Names(), results[i][j], want)
			}
		}
	}
}
