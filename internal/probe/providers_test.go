package probe

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"configui/internal/connection"
)

// providerSite answers as each provider is documented or reported to. The tests' resolver sends their names here.
func providerSite(t *testing.T) http.Handler {
	mux := http.NewServeMux()
	route := func(pattern, header, prefix, accepted string, status int, refused string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.Contains(r.URL.RawQuery, rightSecret):
				t.Error("a key is in a URL")
			case header != "" && r.Header.Get(header) != prefix+rightSecret:
				http.Error(w, refused, status)
			case strings.Contains(pattern, "anthropic") && r.Header.Get("Anthropic-Version") == "":
				http.Error(w, "anthropic-version: header is required", http.StatusBadRequest)
			default:
				_, _ = io.WriteString(w, accepted)
			}
		})
	}
	const badKey = `{"error":{"code":400,"message":"API key not valid. Please pass a valid API key.","status":"INVALID_ARGUMENT"}}`
	route("GET api.anthropic.com/v1/models", "X-Api-Key", "", `{"data":[{"id":"claude"}]}`, 401, `{"error":{"type":"authentication_error"}}`)
	route("GET /anthropic/v1/models", "Authorization", "Bearer ", `{"data":[{"id":"claude"}]}`, 401, "")
	route("GET /v1beta/models", "X-Goog-Api-Key", "", `{"models":[{"name":"models/gemini-pro"}]}`, 400, badKey)
	route("GET /v1beta/openai/models", "Authorization", "Bearer ", `{"data":[{"id":"models/gemini-pro"}]}`, 400, "["+badKey+"]")
	route("GET /xai/models", "Authorization", "Bearer ", `{"data":[]}`, 400, `{"error":"Incorrect API key provided."}`)
	route("GET /api/v1/models", "", "", `{"data":[{"id":"vendor/model","name":"Vendor: Model"}]}`, 0, "")
	route("GET /api/v1/key", "Authorization", "Bearer ", `{"data":{}}`, 401, "")
	route("GET /ollama/v1/models", "", "", `{"data":[{"id":"llama3.2:latest"},{"id":"qwen3:8b"}]}`, 0, "")
	route("GET /restricted/models", "Never", "", "", 403, `{"error":{"message":"Missing scopes: api.model.read."}}`)
	mux.HandleFunc("POST /unlisted/v1/chat/completions", func(http.ResponseWriter, *http.Request) { t.Error("text was generated") })
	return mux
}

func TestProviders(t *testing.T) {
	const (
		anthropic = "_BASE_URL=http://api.anthropic.com:{api}"
		gemini    = "_BASE_URL=http://generativelanguage.googleapis.com:{api}"
		own       = "_BASE_URL=http://server.test:{api}"
		listed    = "Models listed: 1. $"
	)
	play(t, loopback(nil), map[string]int{"api": serveHTTP(t, providerSite(t), nil)}, []scenario{
		{"Anthropic", "ANTHROPIC_API_KEY=RIGHT; ANTHROPIC_MODEL=claude; ANTHROPIC" + anthropic, "", listed},
		{"Anthropic as OpenAI", "OPENAI_API_KEY=RIGHT; OPENAI" + anthropic + "/v1/", "", listed},
		{"Anthropic's wrong key", "LLM_API_KEY=WRONG; LLM" + anthropic + "/v1", connection.CauseCredentials, "refused"},
		{"a gateway's token", "ANTHROPIC_AUTH_TOKEN=RIGHT; ANTHROPIC" + own + "/anthropic", "", listed},
		{"Gemini", "GEMINI_API_KEY=RIGHT; GEMINI_MODEL=gemini-pro; GEMINI" + gemini, "", listed},
		{"Gemini's wrong key", "GEMINI_API_KEY=WRONG; GEMINI" + gemini, connection.CauseCredentials, "refused"},
		{"Gemini as OpenAI", "LLM_API_KEY=RIGHT; LLM_MODEL=gemini-pro; LLM" + gemini + "/v1beta/openai/", "", listed},
		{"Gemini's wrong key as OpenAI", "LLM_API_KEY=WRONG; LLM" + gemini + "/v1beta/openai/", connection.CauseCredentials, "refused"},
		{"xAI's wrong key", "LLM_API_KEY=WRONG; LLM" + own + "/xai", connection.CauseCredentials, "refused"},
		{"OpenRouter", "LLM_API_KEY=RIGHT; LLM_MODEL=vendor/model; LLM_BASE_URL=http://openrouter.ai:{api}/api/v1", "", listed},
		{"OpenRouter's wrong key", "LLM_API_KEY=WRONG; LLM_BASE_URL=http://openrouter.ai:{api}/api/v1", connection.CauseCredentials, "refused"},
		{"Ollama's latest", "LLM_MODEL=llama3.2; LLM" + own + "/ollama/v1", "", "Models listed: 2. $"},
		{"Ollama's other tag", "LLM_MODEL=qwen3; LLM" + own + "/ollama/v1", "", "not among those listed"},
		{"Ollama takes any key", "LLM_API_KEY=WRONG; LLM" + own + "/ollama/v1", "", "key itself is untested"},
		{"a restricted key", "LLM_API_KEY=RIGHT; LLM" + own + "/restricted", connection.CauseUnsupported, "knows the key"},
		{"no list", "LLM_API_KEY=RIGHT; LLM" + own + "/unlisted/v1", connection.CauseUnsupported, "lists no models"},
	})
}
