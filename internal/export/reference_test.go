package export

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

func TestReference(t *testing.T) {
	schema := read.Schema(envfile.Parse("# @required\nNAME=\n# See https://docs.test/a_b_.\n# @type=enum(log, smtp)\nMAIL=log\n# @required=eq($MAIL, smtp) @sensitive\n# CODE=\n# RETRIES=3\n"), nil)
	for i, section := range [][]string{{"App"}, {"Mail", "Kind"}, {"Mail", "Server"}, {"Mail", "Server"}} {
		schema.Fields[i].Headings = section
	}
	const head = "\n| Key | Required | Default | Description |\n| --- | --- | --- | --- |\n"
	want := "# Settings\n\n## App\n" + head + "| `NAME` | Yes |  |  |\n" +
		"\n## Mail\n\n### Kind\n" + head + "| `MAIL` | No | `log` | See <https://docs.test/a_b_>. <br>Choices: `log`, `smtp`. |\n" +
		"\n### Server\n" + head + "| `CODE` | Depends on `MAIL` |  | *Secret.* |\n| `RETRIES` | No | `3` (commented out) |  |\n"
	if got := string(Reference(schema)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTemplateTextStaysText(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	blocks := regexp.MustCompile(`(?s)<(?:h2|td)>(.*?)</(?:h2|td)>`)
	harmless := regexp.MustCompile(`</?code>|<a href="(?:https?://|mailto:)[^"]*">|</a>`)
	pieces := rapid.SampledFrom([]string{
		"a", "é", " ", "|", `\`, "`", "``", "*", "_", "~~", "#", "$", "&lt;", "<script>", "<!--", "[x](javascript:y)", "![", "]", ">",
		"http://", "https://docs.test/", "www.docs.test", "me@docs.test", ".", ")", "- ", "1. ", "{", `"`,
	})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 8), func(parts []string) string {
		return strings.Join(strings.Fields(strings.Join(parts, "")), " ")
	})
	for seed := range 3000 {
		text := texts.Example(seed)
		var page bytes.Buffer
		source := Reference(&fields.Schema{Fields: []*fields.Field{{Key: "A", Headings: []string{text}, Default: text, Description: text + "\n\n"}}})
		if err := markdown.Convert(source, &page); err != nil {
			t.Fatal(err)
		}
		var shown []string
		for _, block := range blocks.FindAllStringSubmatch(page.String(), -1) {
			content := harmless.ReplaceAllString(block[1], "")
			if strings.Contains(content, "<") {
				t.Fatalf("%q became markup: %s", text, block[1])
			}
			shown = append(shown, html.UnescapeString(content))
		}
		if want := []string{text, "A", "No", text, text}; !slices.Equal(shown, want) {
			t.Fatalf("%q shows as %q, from\n%s", text, shown, source)
		}
	}
}

func TestParagraph(t *testing.T) {
	if got, want := paragraph("A sentence that\nruns on\n\n- An item"), "A sentence that runs on <br>- An item"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCodeQuotesWhatWouldBeLost(t *testing.T) {
	for want, value := range map[string]string{"`\"a\\nb\"`": "a\nb", "`\" a\"`": " a"} {
		if got := code(value); got != want {
			t.Errorf("code(%q) = %s, want %s", value, got, want)
		}
	}
}
