package project

import (
	"os"
	"path/filepath"
	"testing"
)

func TestComposeFollowsEachChangeOfAnEnvFile(t *testing.T) {
	const service = "services: {app: {image: a, env_file: [.env, other.env]}}"
	p := filesWithTemplate(t, map[string]string{"one.yml": service, "two.yml": service})
	for _, c := range []struct{ file, other, want string }{
		{"one.yml", "B=1\n", "1"}, {"one.yml", "B=1\n", "1"}, {"two.yml", "B=2\n", "2"}, {"two.yml", "", ""}, {"one.yml", "B=1\n", "1"},
	} {
		for name, text := range map[string]string{".env": "COMPOSE_FILE=" + c.file + "\n", "other.env": c.other} {
			if err := os.WriteFile(filepath.Join(filepath.Dir(p.EnvPath), name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		s, err := p.Read()
		if err != nil || s.Compose == nil || s.Compose.Files[0] != c.file || s.Compose.Others["other.env"]["B"] != c.want {
			t.Errorf("%+v: got %+v, %v", c, s.Compose, err)
		}
	}
}
