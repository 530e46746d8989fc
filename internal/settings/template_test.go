package settings

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

const ownTemplate = "../../.env.example"

func readFile(t *testing.T, path string) string {
	t.Helper()
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func TestTheTemplateDocumentsEverySetting(t *testing.T) {
	schema := read.Schema(envfile.Parse(readFile(t, ownTemplate)), nil)
	for _, note := range schema.Notes {
		t.Errorf("line %d: %s", note.Line, note.Message)
	}
	var inCode, inTemplate []string
	for _, match := range regexp.MustCompile(`= NamePrefix \+ "(\w+)"`).FindAllStringSubmatch(readFile(t, "source.go"), -1) {
		inCode = append(inCode, NamePrefix+match[1])
	}
	values := fields.Values{}
	for _, f := range schema.Fields {
		inTemplate = append(inTemplate, f.Key)
		if f.Description == "" || len(f.Section) == 0 || f.Secret != (f.Key == SetupToken) {
			t.Errorf("%s: help %q, section %q, secret %v", f.Key, f.Description, f.Section, f.Secret)
		}
		if !f.Disabled {
			values[f.Key] = f.Default
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(inCode)), slices.Sorted(slices.Values(inTemplate))) {
		t.Fatalf("the code has %q\nthe template has %q", inCode, inTemplate)
	}
	for _, flag := range ServerFlags() {
		if !strings.Contains(schema.Field(flag.Setting).Description, "--"+flag.Name+".") {
			t.Errorf("the help of %s does not name --%s", flag.Setting, flag.Name)
		}
	}
	for _, problem := range schema.Problems(values) {
		t.Errorf("%s: %s", problem.Key, problem.Message)
	}
}

func TestTheTemplateHoldsTheDefaults(t *testing.T) {
	defaults, _ := Source{}.Serving()
	source := load(t, ownTemplate)
	if got, err := source.Serving(); err != nil || !reflect.DeepEqual(got, defaults) {
		t.Errorf("got %+v, %v", got, err)
	}
	if wizard, _ := source.Wizard(); wizard != WhenNeeded || source.Get(Example)+source.Get(Env)+source.Get(Rules)+source.Get(Loader) != "" {
		t.Error("the template sets what should be left to configui")
	}
}
