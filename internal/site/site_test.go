package site

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/store"
)

func folderWith(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "private-folder")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func build(t testing.TB, options store.Options) []byte {
	t.Helper()
	html, err := Build(t.Context(), options, "")
	if err != nil {
		t.Fatal(err)
	}
	return html
}

// translatedAfterglow has Chinese help for every key, of as many bytes as the English and a quarter.
func translatedAfterglow(t testing.TB) store.Options {
	t.Helper()
	template, err := os.ReadFile("../../examples/afterglow/.env.example")
	if err != nil {
		t.Fatal(err)
	}
	var translated strings.Builder
	for line := range strings.Lines(string(template)) {
		if words, isComment := strings.CutPrefix(line, "# "); isComment && !strings.ContainsAny(words, "@=") {
			line = "# " + strings.Repeat("说", len(words)*5/12) + "。\n"
		}
		translated.WriteString(line)
	}
	return store.Options{Dir: folderWith(t, map[string]string{".env.example": string(template), ".env.example.zh-CN": translated.String()})}
}

func TestATranslatedTemplateOf240KeysStaysUnder300KB(t *testing.T) {
	html := build(t, translatedAfterglow(t))
	if translated := bytes.Count(html, []byte("说。")); translated < 200 {
		t.Fatalf("only %d settings have Chinese help", translated)
	}
	if t.Logf("%d bytes", len(html)); len(html) >= 300_000 {
		t.Error("the page is too large")
	}
}

func TestAWordyTemplateOf240KeysStaysUnder300KB(t *testing.T) {
	var template strings.Builder
	for i := range 240 {
		fmt.Fprintf(&template, "# How long worker %[1]d waits for the queue before it gives up and reports the job as failed.\n"+
			"# See https://example.com/docs/workers/%[1]d for more.\n"+
			"# @type=number(min=1, max=%[2]d)\nWORKER_%[1]d_TIMEOUT=\"%[2]d\"\n\n", i, i+10)
	}
	html := build(t, store.Options{Dir: folderWith(t, map[string]string{".env.example": template.String()})})
	if t.Logf("%d bytes from a template of %d", len(html), template.Len()); len(html) >= 300_000 {
		t.Error("the page is too large")
	}
}

func TestASearchOfThePageFindsTheValuesThatItPublishes(t *testing.T) {
	html := build(t, store.Options{Dir: folderWith(t, map[string]string{".env.example": "API_KEY=left-in-by-mistake\n"})})
	if !bytes.Contains(html, []byte("API_KEY=left-in-by-mistake")) {
		t.Error("the template's text is hidden from a secret scanner")
	}
}

func TestThePageDependsOnTheTemplateAlone(t *testing.T) {
	const template = "# The key.\nAPI_KEY=\nNAME=${USER}\n"
	// A search cannot see into the compressed tables, so the two folders differ in name as well.
	dir := folderWith(t, map[string]string{".env.example": template})
	if err := os.Rename(dir, dir+"-2"); err != nil {
		t.Fatal(err)
	}
	want := build(t, store.Options{Dir: dir + "-2"})

	used := store.Options{
		Dir:      folderWith(t, map[string]string{".env.example": template, ".env": "API_KEY=stored\nOWN=1\n"}),
		StateDir: t.TempDir(), Environ: []string{"API_KEY=inherited", "USER=someone"}, EnvironCounts: true,
	}
	project, err := store.Open(used)
	if err == nil {
		err = project.ChooseLoaders([]string{"ruby"})
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := build(t, used); !bytes.Equal(got, want) || bytes.Contains(got, []byte("private-folder")) {
		t.Error("the page has something from .env, the state, the environment or a path")
	}
}

func TestATemplateThatIsNotUTF8IsRefusedByLine(t *testing.T) {
	_, err := Build(t.Context(), store.Options{Dir: folderWith(t, map[string]string{".env.example": "A=1\n# caf\xE9\n"})}, "")
	if err == nil || !strings.HasPrefix(err.Error(), ".env.example:2 ") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkBuild(b *testing.B) {
	options := translatedAfterglow(b)
	for b.Loop() {
		build(b, options)
	}
}
