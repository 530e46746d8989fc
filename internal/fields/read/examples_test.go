package read

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/fields"
)

func exampleText(t testing.TB, app, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "..", "examples", app, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func freshValues(schema *fields.Schema) fields.Values {
	values := fields.Values{}
	for _, f := range schema.Fields {
		if !f.Disabled {
			values[f.Key] = f.Default
		}
	}
	return values
}

func errorsIn(schema *fields.Schema, layers ...fields.Values) (keys []string) {
	values := fields.Values{}
	for _, layer := range layers {
		maps.Copy(values, layer)
	}
	for _, p := range schema.Problems(values) {
		if p.Error {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

func TestEachDecoratorOfSetupIsUsedInAnExample(t *testing.T) {
	var text string
	for _, app := range []string{"shop", "afterglow", "fim-one", "faimulus", "openmlr", "pimcore-agent"} {
		text += exampleText(t, app, ".env.example")
	}
	for _, decorator := range []string{"@role", "@link", "@derived", "@address", "@feature"} {
		if !strings.Contains(text, decorator) {
			t.Errorf("no example uses %s", decorator)
		}
	}
}

func TestExamples(t *testing.T) {
	key32 := strings.Repeat("A", 43) + "="
	for app, c := range map[string]struct {
		keys    int
		flagged string            // all that a new user must fill in
		faults  map[string]string // further settings, and the keys that they put in error
	}{
		"afterglow": {240, "SELF_NAME=a FRIEND_NAME=b OPENAI_API_KEY=k EMBEDDING_API_KEY=k XUWEN_API_KEY=k", map[string]string{
			"RELATIONSHIP_TYPE=custom":                            "RELATIONSHIP_DESCRIPTION",
			"WINDOW_SIZE=3":                                       "WINDOW_OVERLAP WINDOW_SIZE",
			"ADAPTIVE_CHUNK_MAX_CHARS=699":                        "ADAPTIVE_CHUNK_MAX_CHARS ADAPTIVE_CHUNK_TARGET_CHARS",
			"VISION_ENABLED=true":                                 "VISION_API_URL VISION_API_KEY",
			"VISION_ENABLED=true CHAT_MODEL_SUPPORTS_VISION=true": "",
			"API_AUTH_REQUIRED=false XUWEN_API_KEY=":              "",
			"OPENAI_BASE_URL=https://a.test/v1/chat/completions":  "OPENAI_BASE_URL",
			"CONFIG_UI_PATH_PREFIX=/v1/setup":                     "CONFIG_UI_PATH_PREFIX",
			"PERSONA_TEMPLATE=mine.md.j2":                         "PERSONA_TEMPLATE",
			"PERSONA_TEMPLATE=/srv/mine.md.j2":                    "",
			"ANALYSIS_EXPERIMENTAL_PROMPT_ENABLED=true":           "ANALYSIS_EXPERIMENTAL_PROMPT_ENABLED ANALYSIS_EXPERIMENTAL_ENABLED",
		}},
		"fim-one": {156, "LLM_API_KEY=k", map[string]string{
			"WORKERS=2":                     "REDIS_URL",
			"MAX_UPLOAD_SIZE_MB=80":         "NEXT_PUBLIC_MAX_UPLOAD_SIZE_MB MAX_UPLOAD_SIZE_MB",
			"STRIPE_SECRET_KEY=sk_test_1":   "STRIPE_SECRET_KEY STRIPE_WEBHOOK_SECRET",
			"SMTP_HOST=mail.test":           "SMTP_HOST SMTP_USER SMTP_PASS",
			"FRONTEND_URL=https://app.test": "CORS_ORIGINS",
			"WEB_SEARCH_PROVIDER=exa":       "EXA_API_KEY",
			"LLM_BASE_URL=https://api.anthropic.com/v1/ LLM_REASONING_EFFORT=low":                     "LLM_REASONING_EFFORT LLM_BASE_URL LLM_TEMPERATURE",
			"LLM_BASE_URL=https://api.anthropic.com/v1/ LLM_REASONING_EFFORT=low LLM_TEMPERATURE=1.0": "",
		}},
		"faimulus": {21, "APPLICATION_API_KEY=k", map[string]string{
			"NODE_ENV=test APPLICATION_API_KEY=":               "",
			"CHANNEL_SECRET_KEY=" + key32:                      "CHANNEL_SECRET",
			"CHANNEL_SECRET=short":                             "",
			"CHANNEL_SECRET=short CHANNEL_SECRET_KEY=" + key32: "CHANNEL_SECRET_KEY CHANNEL_SECRET",
			`CHANNEL_INTEGRATIONS=[{"id":"a","secret":"b"}]`:   "CHANNEL_INTEGRATIONS",
			`WORKSPACE_SOURCES=[{"id":"a","path":".","priority":0,"readonly":true,"writeTarget":true}]`: "WORKSPACE_SOURCES",
		}},
		"openmlr": {28, "DATABASE_URL=postgresql+asyncpg://u:p@db/x", map[string]string{
			"ENVIRONMENT=production":              "JWT_SECRET_KEY",
			"USE_BACKGROUND_JOBS=true":            "",
			"USE_BACKGROUND_JOBS=true REDIS_URL=": "REDIS_URL",
		}},
		"pimcore-agent": {31, "AGENT_SERVER_GH_TOKEN=k", map[string]string{
			"AGENT_SERVER_GH_TOKEN= AGENT_SERVER_ADAPTER=dummy": "",
			"AGENT_SERVER_GH_TOKEN= ANTHROPIC_API_KEY=k":        "",
			"AGENT_SERVER_UPLOAD_DIR=/up":                       "AGENT_NODE_STAGING_BASE_DIR AGENT_SERVER_UPLOAD_DIR",
			"MERCURE_JWT_KEY=short":                             "MERCURE_JWT_KEY",
		}},
	} {
		t.Run(app, func(t *testing.T) {
			schema := readCleanly(t, exampleText(t, app, ".env.example"))
			fresh, flagged := freshValues(schema), valuesOf(c.flagged)
			if got := errorsIn(schema, fresh); len(got) != len(flagged) || len(errorsIn(schema, fresh, flagged)) > 0 || len(schema.Fields) != c.keys {
				t.Errorf("%d keys, of which %v are flagged", len(schema.Fields), got)
			}
			for settings, want := range c.faults {
				if got := strings.Join(errorsIn(schema, fresh, flagged, valuesOf(settings)), " "); got != want {
					t.Errorf("%s faults %q, want %q", settings, got, want)
				}
			}
			for _, f := range schema.Fields {
				if f.Description == "" || len(f.Section) == 0 || f.Secret != (f.Secret && f.Declares(fields.AboutSecrecy)) {
					t.Errorf("%s lacks help or a section, or is masked by a guess", f.Key)
				}
				for _, value := range []string{f.Default, f.Example, f.Assumed} {
					if value != "" && !fields.PassesAll(f.Checks, value) {
						t.Errorf("%s refuses its own %q", f.Key, value)
					}
				}
			}
		})
	}
}

func TestExamplesMaskSecretsInsideJSON(t *testing.T) {
	for key, app := range map[string]string{"CHANNEL_INTEGRATIONS": "faimulus", "WORKFLOW_RUNNERS": "faimulus", "MCP_SERVERS": "fim-one"} {
		if f := readCleanly(t, exampleText(t, app, ".env.example")).Field(key); !f.Secret || f.Type != fields.JSON {
			t.Errorf("%s is %+v", key, f)
		}
	}
}

func TestExampleTranslation(t *testing.T) {
	schema := readCleanly(t, exampleText(t, "afterglow", ".env.example"))
	file := envfile.Parse(exampleText(t, "afterglow", ".env.example.zh-CN"))
	translated := Translation(schema, file)
	for _, e := range file.Entries {
		if e.Kind != envfile.Assignment {
			continue
		}
		if f, original := translated.Field(e.Key), schema.Field(e.Key); f == nil || f.Default != e.Text() || f.Description == original.Description {
			t.Errorf("%s is translated as %+v", e.Key, f)
		}
	}
}

func BenchmarkReadExample(b *testing.B) {
	template := envfile.Parse(exampleText(b, "afterglow", ".env.example"))
	for b.Loop() {
		Schema(template, nil)
	}
}

func BenchmarkProblems(b *testing.B) {
	schema := readCleanly(b, exampleText(b, "afterglow", ".env.example"))
	values := freshValues(schema)
	for b.Loop() {
		schema.Problems(values)
	}
}
