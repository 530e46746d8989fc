package static

import (
	"regexp"
	"strings"
)

// InlineStyles is the style sheet for the offline generator, which holds it in its one file.
func InlineStyles() string { return withoutComments(Styles().Content) }

// InlineScript is the offline generator's script.
func InlineScript() string {
	return `"use strict";` + "\n" + withoutComments(asset("", "", "js/page/*.js", "js/offline/*.js")().Content)
}

// withoutComments drops indents, blank lines, block comments, and the line comments that stand alone.
// It needs no parser, since no string in these files has several lines or looks like a comment.
func withoutComments(source []byte) string {
	var kept strings.Builder
	for line := range strings.Lines(regexp.MustCompile(`(?s)/\*\*? .*?\*/ ?|/\*\*\r?\n.*?\*/`).ReplaceAllString(string(source), "")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}
