package views

import (
	"strings"
	"testing"
)

func TestSpans(t *testing.T) {
	for help, want := range map[string]string{
		"See https://a.test/x?y=1.":        "See <https://a.test/x?y=1>.",
		"(at http://a.test/b), or not":     "(at <http://a.test/b>), or not",
		"https://a.test/Set_(maths) is it": "<https://a.test/Set_(maths)> is it",
		"见https://a.test/文档":               "见<https://a.test/>文档",
		"Starts with https:// always":      "Starts with https:// always",
		"javascript:alert(1)":              "javascript:alert(1)",
		"Run `go https://a.test` first":    "Run [go https://a.test] first",
		"One ` alone":                      "One ` alone",
		"Not `code\nat` all":               "Not `code\nat` all",
	} {
		var got strings.Builder
		for _, span := range Spans(help) {
			switch {
			case span.Link:
				got.WriteString("<" + span.Text + ">")
			case span.Code:
				got.WriteString("[" + span.Text + "]")
			default:
				got.WriteString(span.Text)
			}
		}
		if got.String() != want {
			t.Errorf("Spans(%q) = %q, want %q", help, got.String(), want)
		}
	}
}

func TestHelpIsFoldedPastTwoLines(t *testing.T) {
	for help, want := range map[string]bool{
		"a\nb": false, "a\nb\nc": true,
		strings.Repeat("word ", 20): false, strings.Repeat("word ", 30): true,
		strings.Repeat("文", 50): false, strings.Repeat("文", 80): true,
	} {
		if got := IsLong(help, false); got != want {
			t.Errorf("IsLong(%q) = %v", help, got)
		}
	}
}

func TestReflowKeepsListsAndExamples(t *testing.T) {
	const full = "A line of a comment that runs on until it reaches the margin and"
	for help, want := range map[string]string{
		full + "\ngoes on.":     full + " goes on.",
		full + "\n- an item":    full + "\n- an item",
		full + "\nKEY=value":    full + "\nKEY=value",
		full + "\nNote: this":   full + "\nNote: this",
		full + ":\nrun this":    full + ":\nrun this",
		full + "\n\nParagraph.": full + "\nParagraph.",
		"Docs:\nhttps://a.test": "Docs: https://a.test",
		"Short\nlines":          "Short\nlines",
	} {
		if got := Reflow(help); got != want {
			t.Errorf("Reflow(%q) = %q, want %q", help, got, want)
		}
	}
}
