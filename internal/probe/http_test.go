package probe

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/connection/connectiontest"
	"configui/internal/testenv/realserver"
)

func serveHTTP(t *testing.T, handler http.Handler, secure *tls.Config) int {
	t.Helper()
	listener, port := listen(t)
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	server := &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	return port
}

// webSite answers /status/N with that status, and has OpenAI-compatible APIs of several tempers.
func webSite(t *testing.T) http.Handler {
	mux := http.NewServeMux()
	reply := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
	}
	guarded := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != rightSecret && r.Header.Get("Authorization") != "Bearer "+rightSecret {
				http.Error(w, "Incorrect key: "+r.Header.Get("Authorization"), http.StatusUnauthorized)
				return
			}
			next(w, r)
		}
	}
	embeddings := guarded(func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Model      string
			Dimensions int
		}
		_ = json.NewDecoder(r.Body).Decode(&asked)
		if asked.Model != "elastic" && (asked.Model != "fixed" || asked.Dimensions > 0) {
			http.Error(w, "no", http.StatusBadRequest)
			return
		}
		_, _ = fmt.Fprintf(w, `{"data":[{"embedding":[0.5%s]}]}`, strings.Repeat(",0.5", cmp.Or(asked.Dimensions, 8)-1))
	})
	mux.HandleFunc("/status/{code}/", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.PathValue("code"))
		w.Header().Set("Location", "/elsewhere")
		http.Error(w, wrongSecret, code)
	})
	mux.HandleFunc("/elsewhere", func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	mux.HandleFunc("/private", guarded(reply("")))
	mux.HandleFunc("GET /v1/models", guarded(reply(`{"object":"list","data":[{"id":"small"},{"id":"large"},{"id":"\u001b[2J"},{"id":"is `+rightSecret+`"}]}`)))
	mux.HandleFunc("POST /v1/embeddings", embeddings)
	mux.HandleFunc("POST /unlisted/embeddings", embeddings)
	mux.HandleFunc("GET /public/models", reply(`[{"id":"small"}]`))
	mux.HandleFunc("GET /page/models", reply("<!doctype html>"))
	mux.HandleFunc("GET /other/models", reply(`{"hello":"world"}`))
	mux.HandleFunc("GET /endless/models", reply(`{"data":"`+strings.Repeat("x", replyLimit)))
	return mux
}

func TestHTTP(t *testing.T) {
	c := newCertificate(t, time.Hour)
	ports := map[string]int{"http": serveHTTP(t, webSite(t), nil), "https": serveHTTP(t, webSite(t), c.server)}
	t.Setenv("HTTP_PROXY", fmt.Sprint("http://127.0.0.1:", realserver.FreePort(t)))
	const url = "SEARCH_API_URL=http://server.test:{http}"
	play(t, loopback(c.roots), ports, []scenario{
		{"answers", url + "/status/200/", "", "status 200"},
		{"declared by host", "# @connection(http, host=$WHERE, port=$DOOR); ; WHERE=server.test; DOOR={http}", "", "status 404"},
		{"TLS and a password", "SEARCH_API_URL=https://app:RIGHT@server.test:{https}/private", "", "status 200"},
		{"a base address", url + "/api", "", "usual for the base address"},
		{"redirect", url + "/status/302/", "", "does not follow"},
		{"the key is not sent", url + "/private; SEARCH_API_KEY=RIGHT", "", "does not send"},
		{"wrong password", "SEARCH_API_URL=http://app:WRONG@server.test:{http}/private", connection.CauseCredentials, "refused the credentials"},
		{"fault", url + "/status/502/", connection.CauseServer, "status 502"},
		{"another name", "SEARCH_API_URL=https://other.test:{https}", connection.CauseCertificate, "another name"},
		{"no TLS", "SEARCH_API_URL=https://server.test:{http}", connection.CauseEncryption, "does not offer"},
	})
}

func TestOpenAI(t *testing.T) {
	c := newCertificate(t, time.Hour)
	ports := map[string]int{"api": serveHTTP(t, webSite(t), c.server)}
	const (
		chat      = "LLM_API_KEY=RIGHT; LLM_BASE_URL=https://server.test:{api}"
		embedding = "EMBEDDING_API_KEY=RIGHT; EMBEDDING_API_URL=https://server.test:{api}"
	)
	play(t, loopback(c.roots), ports, []scenario{
		{"lists", chat + "/v1/; LLM_MODEL=small", "", "Models listed: 2"},
		{"an endpoint for a base", chat + "/v1/chat/completions", connection.CauseSettings, "Remove /chat/completions"},
		{"an endpoint that may be wanted", "LLM_API_KEY=RIGHT; LLM_API_URL=https://server.test:{api}/v1/chat/completions", "", "unless the app takes the full address"},
		{"an endpoint as in the template", "template LLM_BASE_URL=https://a/v1/chat/completions; " + chat + "/v1/chat/completions", "", "Models listed: 2. $"},
		{"the vendor's key", "OPENAI_API_KEY=RIGHT; CUSTOM_OPENAI_BASE_URL=https://server.test:{api}/v1", "", "Models listed: 2"},
		{"no version and an unlisted model", chat + "; LLM_MODEL=huge", "", "unless the app adds it. The model in LLM_MODEL"},
		{"no version and a dimension", embedding + "; EMBEDDING_MODEL=elastic; EMBEDDING_DIM=4", "", "unless the app adds it. The model gives"},
		{"no version for OpenAI's library", "uses openai; OPENAI_API_KEY=RIGHT; OPENAI_BASE_URL=https://server.test:{api}", connection.CauseSettings, "Add /v1"},
		{"no version", chat, "", "under /v1"},
		{"unlisted model", chat + "/v1; LLM_MODEL=huge", "", "LLM_MODEL is not among"},
		{"a public list", chat + "/public", connection.CauseUnsupported, "key itself is untested"},
		{"wrong key", "LLM_API_KEY=WRONG; LLM_BASE_URL=https://server.test:{api}/v1", connection.CauseCredentials, "refused the credentials"},
		{"no key", "LLM_BASE_URL=https://server.test:{api}/v1", connection.CauseCredentials, "none is filled in"},
		{"another name", "LLM_BASE_URL=https://other.test:{api}/v1", connection.CauseCertificate, "another name"},
		{"wrong path", chat + "/v2", connection.CauseProtocol, "status 404"},
		{"a web page", chat + "/page", connection.CauseProtocol, "not as an OpenAI-compatible API"},
		{"other JSON", chat + "/other", connection.CauseProtocol, "not as an OpenAI-compatible API"},
		{"endless", chat + "/endless", connection.CauseProtocol, "longer reply"},
		{"redirect", chat + "/status/307", connection.CauseProtocol, "does not follow"},
		{"no credit", chat + "/status/429", connection.CauseServer, "used up"},
		{"dimension", embedding + "/v1; EMBEDDING_MODEL=fixed; EMBEDDING_DIM=8", "", "8 dimensions"},
		{"no list", embedding + "/unlisted; EMBEDDING_MODEL=fixed", "", "8 dimensions"},
		{"dimension on request", embedding + "/v1; EMBEDDING_MODEL=elastic; EMBEDDING_DIM=4", "", "only if the app asks"},
		{"wrong dimension", embedding + "/v1; EMBEDDING_MODEL=fixed; EMBEDDING_DIM=4", connection.CauseModel, "Set EMBEDDING_DIM to 8"},
		{"unknown model", embedding + "/v1; EMBEDDING_MODEL=other", connection.CauseModel, "no embedding"},
	})

	test := connectiontest.Find(fmt.Sprintf("LLM_API_KEY=%s; LLM_BASE_URL=https://server.test:%d/v1; LLM_MODEL=", rightSecret, ports["api"]))[0]
	result := loopback(c.roots).run(t.Context(), test)
	if result.ModelKey != "LLM_MODEL" || !slices.Equal(result.Models, []string{"large", "small"}) {
		t.Errorf("offers %q for %s", result.Models, result.ModelKey)
	}
}
