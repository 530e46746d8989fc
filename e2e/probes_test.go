package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

const modelTemplate = "OPENAI_BASE_URL=\nOPENAI_API_KEY=\nOPENAI_MODEL=\n"

func TestATestAppearsAsItsKeysAreTypedAndItsResultIsInSight(t *testing.T) {
	models := modelServer(t, "right")
	file := manyKeys(7) + modelTemplate
	_, b := openWith(t, file, file, true)
	b.resize(1280, 720)
	b.typeInto(control("OPENAI_API_KEY"), "right")
	b.typeInto(control("OPENAI_BASE_URL"), models.URL+"/v1")
	b.waitForTextIn(button("OPENAI_BASE_URL", "test"), models.Listener.Addr().String())
	b.click(button("OPENAI_BASE_URL", "test"))
	b.waitUntil(`document.querySelector(".probe .success") &&
		document.querySelector(".probe").getBoundingClientRect().bottom <= document.querySelector(".bar").getBoundingClientRect().top`)
}

func TestAResultIsDroppedIfTheValuesChangedMeanwhile(t *testing.T) {
	asked, answer := make(chan struct{}, 8), make(chan struct{})
	models := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		select {
		case <-answer:
			fmt.Fprint(w, `{"data": [{"id": "small"}]}`)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(models.Close)
	_, b := openWith(t, modelTemplate, "OPENAI_BASE_URL="+models.URL+"/v1\nOPENAI_API_KEY=first\n", true)
	b.click(button("OPENAI_BASE_URL", "test"))
	if !eventually(func() bool { return len(asked) > 0 }) {
		t.Fatal("the server was never asked")
	}
	b.typeInto(control("OPENAI_API_KEY"), "second")
	close(answer)
	b.waitUntil(`!document.querySelector(".probe [aria-disabled]")`)
	wantEqual(t, "the results on show", evaluate[int](b, `document.querySelectorAll(".probe .notice").length`), 0)
}

// modelServer answers as an OpenAI-compatible API that takes one key.
func modelServer(t *testing.T, key string) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			http.Error(w, `{"error": {"message": "Incorrect API key"}}`, http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `{"object": "list", "data": [{"id": "large"}, {"id": "small"}]}`)
	}))
	t.Cleanup(server.Close)
	return server
}
