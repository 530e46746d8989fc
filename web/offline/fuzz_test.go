package offline

import (
	"net/http"
	"testing"

	"configui/internal/compose"
	"configui/internal/edit"
	"configui/web/actions"
)

// FuzzActions reaches the parsers of the page's form, of addresses, connection strings and imports.
func FuzzActions(f *testing.F) {
	const stack = "services:\n  db:\n    image: postgres\n    ports: ['${DB_PORT:-5432}:5432']\n    environment: {POSTGRES_PASSWORD: '${DB_PASSWORD}'}\n" +
		"  app: {image: x, env_file: .env, command: 'run --key ${JWT_SECRET}'}\n"
	f.Add("APP_URL=http://localhost:3000\nDB_PASSWORD=changeme\nDATABASE_URL=postgres://u:changeme@db:5432/x\nJWT_SECRET=\n", stack, "v..DB_PASSWORD=a%40b&show=all", `{"JWT_SECRET": "a"}`)
	f.Add("ALLOWED_HOSTS=[\"localhost\"]\nDSN=host=db password=x\n# one of: s3, local\nSTORAGE=local\nS3_BUCKET=\n", "", "v..STORAGE=s3&revision=1&url=https://a.test", "A='b\nS3_BUCKET=${A:-c}\n")
	f.Fuzz(func(t *testing.T, template, composeFile, form, upload string) {
		bundle := Bundle{Names: edit.Names{Env: ".env", Template: ".env.example"}, Template: template, Loaders: []string{"compose"}}
		bundle.Compose, _ = compose.Load(compose.Options{
			Files: []string{"compose.yaml"}, Read: func(string) ([]byte, error) { return []byte(composeFile), nil },
			Lookup: func(string) (string, bool) { return "", false },
		})
		if bundle.Compose != nil {
			bundle.Compose.Target, bundle.Compose.Sources = ".env", []string{".env"}
		}
		engine, err := New(bundle, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{"./", "review", "import", "download", "open-file", "download"} {
			answer, _ := engine.Answer(Call{Path: path, Form: form, Upload: &actions.File{Name: "upload", Content: []byte(upload)}})
			if answer.Status == http.StatusInternalServerError {
				t.Fatalf("%s failed", path)
			}
		}
	})
}
