package realloader

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// readWithDocker needs the docker command but no daemon: it has the command create a container at
// a stand-in on loopback, which notes the environment that it is sent.
func readWithDocker(t testing.TB, texts []string) []map[string]string {
	t.Helper()
	docker := program(t, "docker", "docker")
	sent := make(chan []string, 1)
	daemon := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var container struct{ Env []string }
		if strings.HasSuffix(r.URL.Path, "/containers/create") && json.NewDecoder(r.Body).Decode(&container) == nil {
			sent <- container.Env
			fmt.Fprint(w, `{"Id": "0"}`)
		}
	}))
	defer daemon.Close()

	results := make([]map[string]string, len(texts))
	for i, text := range texts {
		cmd := command(t, []string{text}, docker, "--config", ".", "--host", "tcp://"+daemon.Listener.Addr().String(), "create", "--env-file", "0.env", "image")
		if cmd.Run() != nil {
			continue
		}
		results[i] = map[string]string{}
		for _, variable := range <-sent {
			if key, value, assigns := strings.Cut(variable, "="); assigns {
				results[i][key] = value
			}
		}
	}
	return results
}
