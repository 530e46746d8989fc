package envfile

import (
	"strings"
	"unicode/utf8"

	"configui/internal/message"
)

func (in *inspection) checkEncoding() {
	var found *finding
	switch in.file.Encoding {
	case UTF8:
		return
	case UTF16:
		found = in.add("encoding", nil, "", message.New("The file is in UTF-16, which loaders cannot read. Any save turns it into UTF-8."))
		found.Broken = true
	case UTF8WithBOM:
		found = in.add("encoding", nil, "", message.New("The file starts with a byte order mark, which some loaders fail on or take as part of the first key. Any save removes it."))
		found.Broken = in.isFatal(func(l *Loader) bool { return l.skipsBOM })
	}
	found.Repair = message.New("Save the file as plain UTF-8.")
}

func (in *inspection) checkLineEnds() {
	keeper := in.loaders.first(func(l *Loader) bool { return l.keepsCR })
	joiner := in.loaders.first(func(l *Loader) bool { return !l.splitsAtCR })
	for i := range in.file.Entries {
		e := &in.file.Entries[i]
		var found *finding
		switch {
		case joiner != nil && strings.HasSuffix(e.Raw, "\r"):
			found = in.add("cr", nil, "", message.New("Lines end in a lone carriage return, which {0} does not take as a line end.", joiner.Title))
			found.Broken, joiner = in.isFatal(func(l *Loader) bool { return l.splitsAtCR }), nil
		case keeper != nil && strings.HasSuffix(e.Raw, "\r\n"):
			found = in.add("crlf", nil, "", message.New("Lines end in CRLF, and {0} takes the carriage return as part of each value.", keeper.Title))
			keeper = nil
		default:
			continue
		}
		found.Line, found.Repair, found.convert = e.Line, message.New("End every line with LF."), endLinesWithLF
	}
}

// endLinesWithLF leaves a lone CR inside a value alone.
func endLinesWithLF(text string) string {
	var out strings.Builder
	for _, e := range Parse(text).Entries {
		body, end := cutLineEnd(e.Raw)
		out.WriteString(crlfToLF(body) + breaksToLF(end))
	}
	return out.String()
}

func (in *inspection) checkComment(at int, near string) {
	e := &in.file.Entries[at]
	strayBytes := !utf8.ValidString(e.Raw)
	if !strayBytes && !strings.Contains(e.Raw, `="`) {
		return
	}
	mended := []string{defuseComment(strings.ToValidUTF8(e.body(), "\uFFFD"))}
	if strayBytes {
		found := in.addStrayBytes(e, near)
		found.offer(message.New("Replace those bytes in the comment."), at, mended)
	} else if l := in.loaders.first(func(l *Loader) bool { return l.opensValue != nil && l.opensValue(e.body()) }); l != nil {
		found := in.add("open-comment", e, near, message.New("This comment has a quote that is not closed, and some releases of {0} then skip the lines after it.", l.Title))
		found.offer(message.New("Put a space before the quote."), at, mended)
		found.atStart = true
	}
}

func (in *inspection) addStrayBytes(e *Entry, near string) *finding {
	l := in.loaders.first(func(l *Loader) bool { return l.needsUTF8 })
	if l == nil {
		return in.add("bytes", e, near, message.New("This line has bytes that are not UTF-8. Type it again, or save the file as UTF-8."))
	}
	found := in.add("bytes", e, near, message.New("This line has bytes that are not UTF-8, so {0} cannot read the file. Type it again, or save the file as UTF-8.", l.Title))
	found.Broken, found.atStart = in.isFatal(func(l *Loader) bool { return !l.needsUTF8 }), true
	return found
}
