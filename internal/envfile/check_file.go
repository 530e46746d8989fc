package envfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"configui/internal/message"
)

func (c *checker) checkEncoding() {
	var found *finding
	switch c.file.Encoding {
	case UTF8:
		return
	case UTF16:
		found = c.add("encoding", nil, "", message.New("The file is in UTF-16, which loaders cannot read. Any save turns it into UTF-8."))
		found.Broken = true
	case UTF8WithBOM:
		found = c.add("encoding", nil, "", message.New("The file starts with a byte order mark, which some loaders fail on or take as part of the first key. Any save removes it."))
		found.Broken = c.isFatal(func(l *Loader) bool { return l.skipsBOM })
	}
	found.Repair = message.New("Save the file as plain UTF-8.")
}

func (c *checker) checkLineEnds() {
	keeper := c.loaders.first(func(l *Loader) bool { return l.keepsCR })
	joiner := c.loaders.first(func(l *Loader) bool { return !l.splitsAtCR })
	for i := range c.file.Entries {
		e := &c.file.Entries[i]
		var found *finding
		switch {
		case joiner != nil && strings.HasSuffix(e.Raw, "\r"):
			found = c.add("cr", nil, "", message.New("Lines end in a lone carriage return, which {0} does not take as a line end.", joiner.Title))
			found.Broken, joiner = c.isFatal(func(l *Loader) bool { return l.splitsAtCR }), nil
		case keeper != nil && strings.HasSuffix(e.Raw, "\r\n"):
			found = c.add("crlf", nil, "", message.New("Lines end in CRLF, and {0} takes the carriage return as part of each value.", keeper.Title))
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
		if e.Kind == Blank {
			body, end = "", e.Raw
		}
		out.WriteString(crlfToLF(body) + breaksToLF(end))
	}
	return out.String()
}

func (c *checker) checkComment(at int, near string) {
	e := &c.file.Entries[at]
	body := e.body()
	if needer := c.needsUTF8; needer != nil && !utf8.ValidString(body) {
		// No repair, since only the author knows the encoding. A first file must be readable, and its template keeps the bytes.
		found := c.addStrayBytes(e, near)
		found.edits, found.atStart = map[int][]string{at: {defuseComment(escapeStrayBytes(body))}}, true
		return
	}
	if strings.HasSuffix(body, `\`) {
		c.checkContinuedComment(at, near)
	}
	if !strings.Contains(body, `="`) {
		return
	}
	if l := c.loaders.first(func(l *Loader) bool { return l.opensValue != nil && l.opensValue(body) }); l != nil {
		found := c.add("open-comment", e, near, message.New("This comment has a quote that is not closed, and some releases of {0} then skip the lines after it.", l.Title))
		found.setRepair(message.New("Put a space before the quote."), at, []string{defuseComment(body)})
		found.atStart = true
	}
}

// checkContinuedComment finds a final backslash that hides a setting. Before another comment it does no harm.
func (c *checker) checkContinuedComment(at int, near string) {
	l := c.loaders.first(func(l *Loader) bool { return l.joinsComments })
	if entries := c.file.Entries; l != nil && at+1 < len(entries) && entries[at+1].Kind == Assignment {
		found := c.add("continued-comment", &entries[at], near, message.New("This comment ends in a backslash, and some releases of {0} then skip the line after it.", l.Title))
		found.setRepair(message.New("Put a space after the backslash."), at, []string{defuseComment(entries[at].body())})
		found.atStart = true
	}
}

func (c *checker) addStrayBytes(e *Entry, near string) *finding {
	if c.needsUTF8 == nil {
		return c.add("bytes", e, near, message.New("This line has bytes that are not UTF-8. Type it again, or save the file as UTF-8."))
	}
	found := c.add("bytes", e, near, message.New("This line has bytes that are not UTF-8, so {0} cannot read the file. Type it again, or save the file as UTF-8.", c.needsUTF8.Title))
	found.Broken = c.isFatal(func(l *Loader) bool { return !l.needsUTF8 })
	return found
}

// escapeStrayBytes writes each byte that is not UTF-8 as \xE9.
func escapeStrayBytes(s string) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&out, `\x%02X`, s[0])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}
