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

func TestFoldKeepsEveryLine(t *testing.T) {
	if lead, rest := Fold("a\nb"); lead != "a\nb" || rest != "" {
		t.Errorf("short help was folded: %q, %q", lead, rest)
	}
	if lead, rest := Fold("1\n2\n3\n4\n5\n6\n7"); lead != "1\n2\n3\n4" || rest != "5\n6\n7" {
		t.Errorf("long help: %q, %q", lead, rest)
	}
}
