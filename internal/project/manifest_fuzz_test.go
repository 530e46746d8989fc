package project

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func FuzzManifests(f *testing.F) {
	for _, seed := range []string{
		`{"dependencies": {"Next": "1"}, "require": {"a/b": "*"}, "workspaces": ["apps/*"]}`, "[project]\ndependencies = [\"python-dotenv>=1\"]\n",
		"gem 'dotenv-rails', '~> 2'\n", "require (\n\tgithub.com/joho/godotenv v1.5.1\n)\n", "Django[argon2]==5 # web\n",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"package.json", "composer.json", "pyproject.toml", "requirements.txt", "Pipfile", "Gemfile", "go.mod"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if first, second := Packages(dir), Packages(dir); !slices.Equal(first, second) {
			t.Errorf("two readings give %q and %q", first, second)
		}
	})
}
