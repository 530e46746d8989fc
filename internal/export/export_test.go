package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/compose-spec/compose-go/v2/dotenv"
	"github.com/joho/godotenv"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/project"
	"configui/internal/store"
	"configui/internal/testenv"
)

func load(t *testing.T, template, env string) *edit.Snapshot {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{".env.example": template, ".env": env} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	project, err := store.Open(project.Options{Dir: dir, StateDir: t.TempDir(), Loaders: []string{"compose"}})
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := project.Load()
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

// holding is a project whose template lists the keys of these values.
func holding(t *testing.T, values map[string]string) *edit.Snapshot {
	t.Helper()
	s := load(t, strings.Join(slices.Sorted(maps.Keys(values)), "=\n")+"=\n", "")
	s.Values = map[string]envfile.Value{}
	for key, value := range values {
		s.Values[key] = envfile.Value{Text: value}
	}
	return s
}

// ofTemplate makes the values the template's own, which a ConfigMap takes.
func ofTemplate(s *edit.Snapshot) *edit.Snapshot {
	for _, f := range s.Schema.Fields {
		f.Default = s.Values[f.Key].Text
	}
	return s
}

var hardValues = map[string]string{
	"NO": "no", "ON": "y", "OCTAL": "007", "FLOAT": "1e3", "CLOCK": "12:30:45", "NULL": "~", "DATE": "2026-01-02", "EMPTY": "",
	"LINES": "a\n---\nkind: Pod\n", "MARKUP": "<b> & *x: {y} #z", "QUOTES": `it's "so" here`, "DOLLAR": "p@ss$word ${NO}",
	"SPACES": "  a  ", "WIDE": "é中😀", "LONG": strings.Repeat("some  words ", 30), "API_KEY": "k8d7\n#'",
}

func write(t *testing.T, format string, s *edit.Snapshot) []byte {
	t.Helper()
	out, err := Write(format, s, false)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestRealReadersGetTheValues(t *testing.T) {
	for format, read := range map[string]func([]byte) (map[string]string, error){
		"json":     func(raw []byte) (values map[string]string, err error) { return values, json.Unmarshal(raw, &values) },
		"godotenv": godotenv.UnmarshalBytes,
		"compose":  func(raw []byte) (map[string]string, error) { return dotenv.Parse(bytes.NewReader(raw)) },
	} {
		if got, err := read(write(t, format, holding(t, hardValues))); err != nil || !maps.Equal(got, hardValues) {
			t.Errorf("%s reads %q, %v", format, got, err)
		}
	}
}

// readByKubectl decodes manifests as Kubernetes does, with no server.
func readByKubectl(t *testing.T, manifests []byte) (name string, plain, secret map[string]string) {
	t.Helper()
	kubectl := exec.Command(testenv.Program(t, "kubectl"), "label", "--local", "--filename=-", "--output=json", "read=yes")
	kubectl.Stdin, kubectl.Stderr, kubectl.Env = bytes.NewReader(manifests), t.Output(), []string{"HOME=" + t.TempDir()}
	out, err := kubectl.Output()
	if err != nil {
		t.Fatal(err)
	}
	var configMap struct {
		Metadata struct{ Name string }
		Data     map[string]string
	}
	var secrets struct{ Data map[string][]byte }
	decoder := json.NewDecoder(bytes.NewReader(out))
	for _, object := range []any{&configMap, &secrets} {
		if err := decoder.Decode(object); err != nil {
			t.Fatal(err)
		}
	}
	secret = map[string]string{}
	for key, value := range secrets.Data {
		secret[key] = string(value)
	}
	return configMap.Metadata.Name, configMap.Data, secret
}

func TestKubernetesGetsTheValues(t *testing.T) {
	values := maps.Clone(hardValues)
	values["BREAKS"] = "a\u0085b\u2028c\r\x1b\t\\n"
	s := ofTemplate(holding(t, values))
	s.Names.Project = "My App"
	name, plain, secret := readByKubectl(t, write(t, "kubernetes", s))
	if name != "my-app-env" || len(secret) != 1 {
		t.Errorf("%s has the secrets %q", name, secret)
	}
	if maps.Copy(plain, secret); !maps.Equal(plain, values) {
		t.Errorf("kubectl reads %q", plain)
	}
}

func TestTheConfigMapTakesOnlyWhatIsKnownToBePlain(t *testing.T) {
	s := load(t, "NAME=shop\nTITLE=${NAME}\nPORT=80\nWORKERS=1\nDEBUG=false\n# One of: fast, slow\nMODE=fast\nNOTE=\nARGS=\nLINE=a ${ARGS}\n"+
		"DB_PASSWORD=sample\nCOPY=${DB_PASSWORD}\nSTORE=redis://:sample@db\nPIN=1\nLINK=\n",
		"NAME=shop\nTITLE=${NAME}\nPORT=81\nWORKERS=k8d7\nDEBUG=true\nMODE=slow\nNOTE=\nARGS=open sesame\nLINE=a ${ARGS}\n"+
			"DB_PASSWORD=sample\nCOPY=${DB_PASSWORD}\nSTORE=redis://:sample@db\nPIN=1\nLINK=redis://:${PIN}@db\nUNKNOWN=1\n")
	plain, want := plainKeys(s), []string{"NAME", "TITLE", "PORT", "DEBUG", "MODE", "NOTE"}
	if got := slices.DeleteFunc(keysInFileOrder(s), func(key string) bool { return !plain[key] }); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnresolvedReferenceNeedsConfirming(t *testing.T) {
	s := load(t, "", "A=${HOME}/a\nB=${A}/b\nC=${UNSET:-c}\nD=${C}\n")
	for _, format := range Formats() {
		out, err := Write(format.Name, s, false)
		if unresolved, ok := errors.AsType[*Unresolved](err); out != nil || !ok || !slices.Equal(unresolved.Keys, []string{"A", "B"}) {
			t.Errorf("%s: got %q, %v", format.Name, out, err)
		}
	}
	if out, err := Write("json", s, true); err != nil || !bytes.Contains(out, []byte(`"/a/b"`)) {
		t.Errorf("once confirmed: got %q, %v", out, err)
	}
}

func TestObjectName(t *testing.T) {
	for project, want := range map[string]string{
		"shop": "shop-env", "_My.Shop 2_": "my-shop-2-env", "商店": "app-env",
		strings.Repeat("a", 58) + " bc": strings.Repeat("a", 58) + "-env",
	} {
		if got := objectName(project); got != want {
			t.Errorf("objectName(%q) = %q, want %q", project, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	large := strings.Repeat("k8d7", envfile.MaxValueSize/4)
	for _, c := range []struct {
		format string
		s      *edit.Snapshot
		says   string
	}{
		{"xml", load(t, "A=\n", "A=k8d7\n"), "no export format"},
		{"json", load(t, "A=\n", "A=1\nB='k8d7\n"), "Line 2"},
		{"json", holding(t, map[string]string{"A": "k8d7\xe9"}), "not UTF-8"},
		{"kubernetes", ofTemplate(holding(t, map[string]string{"A": "k8d7\xe9"})), "not UTF-8"},
		{"kubernetes", holding(t, map[string]string{"A[0]": "k8d7"}), "A[0] as a key"},
		{"kubernetes", holding(t, map[string]string{"A": large, "B": large, "C": large, "D": large, "E": "x"}), "1 MiB"},
		{"docker", holding(t, map[string]string{"A": "k8d7\nk8d7"}), "A cannot be exported"},
		{"shell", holding(t, map[string]string{"a.b": "k8d7"}), "a.b cannot be exported"},
	} {
		out, err := Write(c.format, c.s, true)
		if out != nil || err == nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "k8d7") {
			t.Errorf("%s: got %d bytes and %v, want a refusal saying %q", c.format, len(out), err, c.says)
		}
	}
}

func TestEveryFormatWrites(t *testing.T) {
	s := load(t, "NAME=value\n", "NAME=value\n")
	for _, format := range Formats() {
		if out := write(t, format.Name, s); !bytes.Contains(out, []byte("value")) {
			t.Errorf("%s gives %q", format.Name, out)
		}
	}
}
