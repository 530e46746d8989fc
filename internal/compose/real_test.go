package compose

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/compose-spec/compose-go/v2/dotenv"
	"github.com/rogpeppe/go-internal/txtar"

	"configui/internal/envfile/realloader"
)

func TestAgreesWithDockerCompose(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			dir := t.TempDir()
			if err != nil || txtar.Write(archive, dir) != nil {
				t.Fatal("cannot unpack", name)
			}
			compareWithReal(t, dir)
		})
	}
}

type realService struct {
	Image, User string
	Command     []string
	Profiles    []string
	Environment map[string]*string
	Build       *struct{ Context string }
	Ports       []struct {
		HostIP              string `json:"host_ip"`
		Published, Protocol string
		Target              int
	}
	Volumes []struct {
		Type, Source, Target string
		ReadOnly             bool `json:"read_only"`
	}
}

func (r realService) facts() []string {
	facts := []string{"image " + r.Image, "user " + r.User, fmt.Sprint("command ", r.Command), fmt.Sprint("profiles ", r.Profiles)}
	for name, value := range r.Environment {
		if value != nil {
			facts = append(facts, name+"="+*value)
		}
	}
	if r.Build != nil {
		facts = append(facts, "build "+r.Build.Context)
	}
	for _, p := range r.Ports {
		facts = append(facts, fmt.Sprint("port ", Port{p.HostIP, p.Published, fmt.Sprint(p.Target), cmp.Or(p.Protocol, "tcp")}))
	}
	for _, v := range r.Volumes {
		facts = append(facts, fmt.Sprint("mount ", v.Source, " ", v.Target, " ", v.Type == "bind", v.ReadOnly))
	}
	return facts
}

func ourFacts(dir string, s Service, c Container) []string {
	absolute := func(path string) string { return filepath.FromSlash(join(dir, path)) }
	facts := []string{"image " + c.Image, "user " + c.User, fmt.Sprint("command ", c.Command), fmt.Sprint("profiles ", s.Profiles)}
	for name, value := range c.Environment {
		facts = append(facts, name+"="+value.Text)
	}
	if s.Build != nil {
		facts = append(facts, "build "+absolute(s.Build.Context))
	}
	for _, p := range c.Ports {
		facts = append(facts, fmt.Sprint("port ", p))
	}
	for _, m := range s.Mounts {
		if m.Bind {
			m.Source = absolute(m.Source)
		}
		facts = append(facts, fmt.Sprint("mount ", m.Source, " ", m.Target, " ", m.Bind, m.ReadOnly))
	}
	return facts
}

func compareWithReal(t *testing.T, dir string) {
	t.Helper()
	var config struct{ Services map[string]realService }
	if err := json.Unmarshal(realloader.ComposeConfig(t, dir), &config); err != nil {
		t.Fatal(err)
	}
	read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }
	values, _ := dotenv.Read(filepath.Join(dir, ".env"))
	lookup := func(key string) (string, bool) { value, ok := values[key]; return value, ok }
	files := NamedFiles(lookup, ":")
	if files == nil {
		files = DefaultFiles(".", func(name string) bool { _, err := read(name); return err == nil })
	}
	p, err := Load(Options{Files: files, Read: read, Lookup: lookup})
	if err != nil {
		t.Fatal(err)
	}
	p.Others = map[string]map[string]string{}
	for _, file := range p.EnvFiles() {
		p.Others[file], _ = dotenv.Read(filepath.Join(dir, file))
	}
	if len(p.Services) != len(config.Services) {
		t.Errorf("%d services, and Compose has %v", len(p.Services), slices.Sorted(maps.Keys(config.Services)))
	}
	for i, c := range p.Containers(values) {
		ours, theirs := ourFacts(dir, p.Services[i], c), config.Services[c.Service].facts()
		onlyOurs := slices.DeleteFunc(slices.Clone(ours), func(fact string) bool { return slices.Contains(theirs, fact) })
		onlyTheirs := slices.DeleteFunc(slices.Clone(theirs), func(fact string) bool { return slices.Contains(ours, fact) })
		if len(onlyOurs) > 0 || len(ours) != len(theirs) {
			t.Errorf("%s:\nonly ours: %s\nonly Compose's: %s", c.Service, strings.Join(onlyOurs, "; "), strings.Join(onlyTheirs, "; "))
		}
	}
}
