package compose

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// load reads the text as compose.yaml. More is a name and a text, for each other file.
func load(text string, more ...string) (*Project, error) {
	files := append([]string{"compose.yaml", text}, more...)
	return Load(Options{Files: files[:1], Read: func(name string) ([]byte, error) {
		if at := slices.Index(files, name); at >= 0 && at%2 == 0 {
			return []byte(files[at+1]), nil
		}
		return nil, fs.ErrNotExist
	}})
}

const sample = `x-unused: ${LICENCE:?}
services:
  app:
    image: ${REGISTRY:-ghcr.io}/team/app:1
    container_name: notes
    env_file: [.env, late.env]
    environment:
      URL: postgres://app:${PASSWORD:-sample}@db/app
      MODE: fixed
      TITLE: ${TITLE-Notes}
      TOKEN: ${TOKEN:-${OLD_TOKEN}}
    secrets: [key]
  db:
    image: docker.io/library/postgres:17
    environment:
      - POSTGRES_PASSWORD=${PASSWORD:?set it}
      - TZ
secrets:
  key:
    environment: KEY
`

func loadSample(t *testing.T) *Project {
	t.Helper()
	p, err := load(sample)
	if err != nil {
		t.Fatal(err)
	}
	p.Others = map[string]map[string]string{"late.env": {"LATE": "1"}}
	return p
}

func TestUses(t *testing.T) {
	var got []string
	for _, u := range loadSample(t).Uses {
		line := fmt.Sprintf("%s %s/%s/%s %s", u.Key, u.Service, u.Field, u.Name, u.Text.Place)
		for i, holds := range []bool{u.Whole, u.Required, u.WhenEmpty, u.HasFallback} {
			if holds {
				line += []string{" whole", " required", " colon", " else " + u.Fallback}[i]
			}
		}
		got = append(got, line)
	}
	want := []string{
		"KEY app/secrets//run/secrets/key compose.yaml:20 whole",
		"LICENCE // compose.yaml:1 whole required colon",
		"OLD_TOKEN app/environment/TOKEN compose.yaml:11 whole",
		"PASSWORD app/environment/URL compose.yaml:8 colon else sample",
		"PASSWORD db/environment/POSTGRES_PASSWORD compose.yaml:16 whole required colon",
		"REGISTRY app/image/ compose.yaml:4 colon else ghcr.io",
		"TITLE app/environment/TITLE compose.yaml:10 whole else Notes",
		"TOKEN app/environment/TOKEN compose.yaml:11 whole colon else ${OLD_TOKEN}",
		"TZ db/environment/TZ compose.yaml:17 whole",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestDeliveriesAndOverrides(t *testing.T) {
	p := loadSample(t)
	for key, want := range map[string]string{
		"PASSWORD": "app:PASSWORD app:URL db:POSTGRES_PASSWORD ",
		"TITLE":    "app:TITLE ",
		"MODE":     "beaten at compose.yaml:9",
		"LATE":     "beaten at late.env",
	} {
		got := ""
		for _, d := range p.Deliveries(key) {
			got += d.Service + ":" + d.Name + " "
		}
		for _, o := range p.Overrides(key) {
			got += "beaten at " + o.String()
		}
		if got != want {
			t.Errorf("%s: %q, want %q", key, got, want)
		}
	}
	if got := p.For("other.env", nil).Deliveries("PASSWORD"); got != nil {
		t.Errorf("a file that Compose does not read reaches %v", got)
	}
}

func TestNames(t *testing.T) {
	p := loadSample(t)
	if app, db := p.Service("notes").ImageName(), p.Service("db").ImageName(); app != "team/app" || db != "postgres" {
		t.Errorf("images %q and %q", app, db)
	}
}

func TestAMissingKeyThatIsInsistedOnCountsAsEmpty(t *testing.T) {
	got := Text{Raw: "${USER:?}:${PASSWORD:?set ${IT}}@${HOST:-db}"}.Resolve(func(key string) (string, bool) {
		return map[string]string{"USER": "app"}[key], key == "USER"
	})
	if got != "app:@db" {
		t.Error(got)
	}
}

func TestSurvivesJSON(t *testing.T) {
	p, carried := loadSample(t), &Project{}
	raw, _ := json.Marshal(p)
	if err := json.Unmarshal(raw, carried); err != nil || !reflect.DeepEqual(p, carried) {
		t.Errorf("%v\n%+v", err, carried)
	}
}

func TestMountsAndBuildsCarryFiles(t *testing.T) {
	for _, c := range []struct {
		dir, file string
		want      bool
	}{
		{".env", ".env", true}, {".", "app/.env", true}, {"..", ".env", true}, {"app", "app/.env", true}, {"..", "../.env", true},
		{".", "../.env", false}, {"app", ".env", false}, {"app", "apple/.env", false}, {"/", ".env", false},
	} {
		if holds(c.dir, c.file) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	doubling := "x-0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		doubling += fmt.Sprintf("x-%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	var fanOut []string
	for i := range 40 {
		fanOut = append(fanOut, fmt.Sprint(i, ".yml"), fmt.Sprintf("include: [%d.yml, %d.yml]", i+1, i+1))
	}
	fanOut = append(fanOut, "40.yml", "services: {a: {image: x}}")
	for _, c := range []struct {
		text, want string
		more       []string
	}{
		{text: "services:\n  a:\n    image: x\n   hunter2: y\n", want: "It is not valid YAML"},
		{text: "- hunter2\n", want: "compose.yaml:1: It is not a Compose file"},
		{text: "services:\n  a:\n    image: hunter2${\n", want: "compose.yaml:3: A reference is malformed"},
		{text: "services: {a: {extends: {file: gone.yml, service: a}}}\n", want: "gone.yml: It does not exist"},
		{text: "include: [compose.yaml]\n", want: "compose.yaml:1: It includes or extends itself"},
		{text: "services: {a: {extends: b}, b: {extends: a}}\n", want: "It includes or extends itself"},
		{text: "services: {a: {extends: b}}\n", want: "does not exist"},
		{text: "x: &a [*a]\n", want: "too large"},
		{text: doubling, want: "too large"},
		{text: "x: " + strings.Repeat("${A:-b}", 1000), want: "too large"},
		{text: strings.Repeat("#", MaxFileSize+1), want: "too large"},
		{text: "include: [0.yml]", more: fanOut, want: "too large"},
	} {
		_, err := load(c.text, c.more...)
		if _, typed := errors.AsType[*Error](err); !typed || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.60q: %v, want %q", c.text, err, c.want)
		}
	}
}

func TestRemoteAndAbsentIncludesAreLeftOut(t *testing.T) {
	p, err := load("include: ['oci://example.org/app', 'git@example.org:app.git', gone.yml]\nservices: {a: {image: x}}\n")
	if err != nil || len(p.Services) != 1 || len(p.Absent) != 1 || !p.Partial {
		t.Errorf("%v, %v", p, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(sample, "services: {base: {image: x}}")
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		archive, _ := txtar.ParseFile(name)
		for _, file := range archive.Files {
			f.Add(string(file.Data), sample)
			f.Add("include: [other.yml]\n"+sample, string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text, other string) {
		p, err := load(text, "other.yml", other)
		if err != nil {
			if _, typed := errors.AsType[*Error](err); !typed {
				t.Fatalf("untyped error %v", err)
			}
			return
		}
		p.Containers(map[string]string{"PASSWORD": "x"})
		for _, key := range p.Keys() {
			if len(p.UsesOf(key)) == 0 {
				t.Fatalf("%q is listed and has no use", key)
			}
			p.Deliveries(key)
			p.Overrides(key)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	text := "services:\n"
	for service := range 12 {
		text += fmt.Sprintf("  app%d:\n    image: example/app\n    environment:\n", service)
		for key := range 25 {
			text += fmt.Sprintf("      - KEY%d=${KEY_%d_%d:-fallback}\n", key, service, key)
		}
	}
	for b.Loop() {
		if _, err := load(text); err != nil {
			b.Fatal(err)
		}
	}
}
