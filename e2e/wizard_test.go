package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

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

func TestRunGoesThroughTheWizardToTheCommand(t *testing.T) {
	const key = "k3y$with#signs"
	models := modelServer(t, key)
	p := newProject(t, example(t, "afterglow"))
	command := []string{"run", "--", "sh", "-c", `echo "seen: $SELF_NAME|$OPENAI_API_KEY|$CHAT_MODEL|${#XUWEN_API_KEY}"`}
	server := p.start(command...)
	b := visit(t, server.link)

	b.waitForText("Step 1 of")
	b.typeInto(control("SELF_NAME"), "O'Neil")
	b.typeInto(control("SELF_UID"), "1")
	b.typeInto(control("FRIEND_UID"), "2")
	b.typeInto(control("FRIEND_NAME"), "小林")
	b.reviewAndSave()

	b.filter("guide")
	b.waitForText("Step 2 of") // the first that is still open
	b.typeInto(control("OPENAI_BASE_URL"), models.URL+"/v1")
	b.typeInto(control("OPENAI_API_KEY"), "wrong")
	test := button("OPENAI_BASE_URL", "test")
	b.waitForTextIn(test, models.Listener.Addr().String())
	b.click(test)
	b.waitForTextIn(row("OPENAI_BASE_URL")+" .error", "key")
	b.typeInto(control("OPENAI_API_KEY"), key)
	b.waitUntil(`!document.querySelector(".probe .notice")`)
	b.click(test)
	b.click("[data-fills=CHAT_MODEL]")
	b.press("s" + kb.Enter)
	b.waitUntil(`document.querySelector("#c-CHAT_MODEL").value === "small"`)

	reach := func(key string) {
		for evaluate[bool](b, fmt.Sprintf(`!!document.querySelector(%q).closest("[hidden]")`, row(key))) {
			b.click("#step-next")
		}
	}
	reach("EMBEDDING_API_KEY")
	b.typeInto(control("EMBEDDING_API_KEY"), "e4e5e6")
	reach("XUWEN_API_KEY")
	b.click(button("XUWEN_API_KEY", "generate"))
	b.waitUntil(`document.querySelector("#c-XUWEN_API_KEY").value`)
	seen := fmt.Sprintf("seen: O'Neil|%s|small|%d\n", key, len(b.value(control("XUWEN_API_KEY"))))
	b.click("#step-review")
	b.click("#panel [name=finish]")
	b.waitForText("sh is starting")
	server.waitForOutput(seen)
	wantEqual(t, "the command's status", server.wait(), 0)

	second := p.spawn(command...)
	wantEqual(t, "the second start's status", second.wait(), 0)
	if output := second.output(); !strings.Contains(output, seen) || strings.Contains(output, "http") {
		t.Errorf("the second start printed %s", output)
	}
}

func TestAPresetFillsItsKeys(t *testing.T) {
	p := newProject(t, "# @preset(Local, URL=http://localhost:1/v1, MODEL=small)\n\nURL=\nMODEL=large\nOTHER=\n")
	b := visit(t, p.start("serve").link)
	b.waitForRows("URL MODEL")
	b.click("[name=preset]")
	b.reviewAndSave()
	if saved := p.read(".env"); !strings.HasSuffix(saved, "\nURL=http://localhost:1/v1\nMODEL=small\nOTHER=\n") {
		t.Errorf(".env is %s", saved)
	}
}

func TestTheGuideKeepsItsStepWhenThePageLoadsAgain(t *testing.T) {
	b := visit(t, newProject(t, example(t, "afterglow")).start("serve").link)
	b.click("#step-next")
	b.click(".chip")
	b.follow("[name=alone][value=python]")
	b.waitForText("Step 2 of")
	b.follow("button[lang=zh-CN]")
	b.waitForTextIn("#step", "第 2 步")
}

func TestTheWizardSaysWhyTheCommandDidNotStart(t *testing.T) {
	p := newProject(t, "# @required\nNAME=\n# @required\nAPI_KEY=\n")
	p.environ = append(p.environ, "NAME=given")
	b := visit(t, p.start("run", "--", "true").link)
	b.waitForTextIn(row("NAME"), "The environment supplies this.")
	b.click("#review")
	b.follow("#panel [name=finish]")
	b.waitForText("true cannot start until")
	b.waitForRows("API_KEY")
}
