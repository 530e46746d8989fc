package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// style is the parameter of an ANSI graphics sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// page gathers text for a person. All of it goes through printable, since most comes from files.
type page struct {
	to     io.Writer
	colour bool
	text   bytes.Buffer
}

func newPage(to io.Writer) *page {
	return &page{to: to, colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(to) && enableColour(to)}
}

func (p *page) add(s style, text string) *page {
	text = printable(text, "")
	if p.colour && s != plain {
		text = "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	p.text.WriteString(text)
	return p
}

// line adds the end of a line.
func (p *page) line(s style, text string) *page {
	p.add(s, text).text.WriteByte('\n')
	return p
}

func (p *page) print() error {
	_, err := p.text.WriteTo(p.to)
	return err
}

// printable spells out the characters that could drive a terminal or reorder a line, except those to keep.
func printable(text, keep string) string {
	unsafe := func(r rune) bool {
		return (unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)) && !strings.ContainsRune(keep, r)
	}
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case !unsafe(r):
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		default:
			fmt.Fprintf(&out, `\u%04x`, r) // which leaves JSON valid
		}
	}
	return out.String()
}

// emit writes a command's product: exactly to a file or a pipe, and safely to a terminal.
func (a *app) emit(product []byte) error {
	if isTerminal(a.stdout) {
		product = []byte(printable(string(product), "\n\t"))
	}
	_, err := a.stdout.Write(product)
	return err
}

func (a *app) emitJSON(value any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return a.emit(out.Bytes())
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
