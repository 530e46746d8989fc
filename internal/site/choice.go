package site

import (
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/store"
)

// choice is how one set of loaders reads and spells. Whatever envfile has no table for is found out by asking it.
type choice struct {
	Names    []string              `json:"names"`
	Spelling envfile.SpellingTable `json:"spelling"`
	Start    firstFile             `json:"start"`
	Readings []reading             `json:"readings"`

	// The template's own expressions, and plain references alone and beside a space.
	Expressions     []spelt `json:"expressions"`
	BareReference   spelt   `json:"bareReference"`
	QuotedReference spelt   `json:"quotedReference"`
	RefusedKeys     []spelt `json:"refusedKeys"`

	KeepsUndefined bool `json:"keepsUndefined,omitempty"` // ${NOPE} stays as it is
	EmptyIsSet     bool `json:"emptyIsSet,omitempty"`     // ${EMPTY:-x} is empty
	LoneCR         bool `json:"loneCR,omitempty"`         // a CR alone ends a line

	loaders envfile.Loaders
}

// reading is what the loaders make of one of the template's entries, wherever that turns up.
type reading struct {
	Entry      string `json:"entry"` // without its line end
	Text       string `json:"text,omitempty"`
	Expression string `json:"expression,omitempty"`
}

// spelt is how something typed is written, or why it is not.
type spelt struct {
	Typed    string       `json:"typed"`
	Spelling string       `json:"spelling,omitempty"`
	Refusal  message.Text `json:"refusal,omitzero"`
}

func compileChoice(loaders envfile.Loaders, snapshot *store.Snapshot) choice {
	valueOf := func(text string) envfile.Value { return loaders.Read(envfile.Parse(text))["K"] }
	undefined := valueOf("K=${NOPE}")
	withCR, _ := loaders.Apply(envfile.Parse("K=1\r"), nil, []envfile.Change{{Key: "K", Value: "2"}})
	c := choice{
		loaders: loaders, Names: loaders.Names(), Spelling: loaders.Table(),
		Readings: []reading{}, Expressions: []spelt{}, RefusedKeys: []spelt{},
		BareReference:   spellExpression(loaders, "${NAME}"),
		QuotedReference: spellExpression(loaders, "${NAME} x"),
		KeepsUndefined:  undefined.Expression != "" && undefined.Text != "",
		EmptyIsSet:      valueOf("EMPTY=\nK=${EMPTY:-x}").Text == "",
		LoneCR:          strings.HasSuffix(withCR.String(), "\r"),
	}
	start := envfile.Parse("")
	if !snapshot.InEffect() {
		start = loaders.Start(snapshot.Template)
	}
	c.Start = differenceFrom(snapshot.Template.String(), start.String())
	c.addReadings(snapshot.Template, start)
	for _, f := range snapshot.Schema.Fields {
		if isOrdinary(f.Key) {
			continue
		}
		if _, refusals := loaders.Apply(envfile.Parse(""), nil, []envfile.Change{{Key: f.Key}}); len(refusals) > 0 {
			c.RefusedKeys = append(c.RefusedKeys, spelt{Typed: f.Key, Refusal: refusals[0].Message})
		}
	}
	return c
}

// addReadings leaves out the lines of the form KEY=word, which the script reads by itself.
func (c *choice) addReadings(files ...*envfile.File) {
	entries, expressions := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		values := c.loaders.Read(file)
		for _, entry := range file.Entries {
			value, body := values[entry.Key], strings.TrimRight(entry.Raw, "\r\n")
			if value.Line != entry.Line || entries[body] || body == entry.Key+"="+value.Text && c.isBare(value.Text) {
				continue
			}
			entries[body] = true
			if value.Expression == "" {
				c.Readings = append(c.Readings, reading{Entry: body, Text: value.Text})
				continue
			}
			c.Readings = append(c.Readings, reading{Entry: body, Expression: value.Expression})
			if !expressions[value.Expression] {
				expressions[value.Expression] = true
				c.Expressions = append(c.Expressions, spellExpression(c.loaders, value.Expression))
			}
		}
	}
}

func (c *choice) isBare(value string) bool {
	spelling, err := c.loaders.Spell(value)
	return err == nil && spelling == value && !strings.Contains(value, "$")
}

func spellExpression(loaders envfile.Loaders, expression string) spelt {
	file, refusals := loaders.Apply(envfile.Parse(""), nil, []envfile.Change{{Key: "K", Value: expression, Expand: true}})
	if len(refusals) > 0 {
		return spelt{Typed: expression, Refusal: refusals[0].Message}
	}
	return spelt{Typed: expression, Spelling: file.Entries[0].Spelling}
}

// isOrdinary reports a key that every loader takes.
func isOrdinary(key string) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return strings.ContainsAny(key[:1], letters) && strings.Trim(key, letters+"0123456789_") == ""
}

// firstFile is the first .env, as its difference from the template.
type firstFile struct {
	LF     bool    `json:"lf,omitempty"` // the template's line ends become LF first
	Pieces []piece `json:"pieces"`
}

// piece is the template's lines From up to To, counted from 0, and then Text.
type piece struct {
	From int    `json:"from,omitempty"`
	To   int    `json:"to,omitempty"`
	Text string `json:"text,omitempty"`
}

func differenceFrom(template, start string) firstFile {
	// A line that is not found this near is spelt out, which costs room and nothing else.
	const lookAhead = 32
	first := firstFile{LF: strings.Contains(template, "\r") && !strings.Contains(start, "\r"), Pieces: []piece{}}
	if first.LF {
		template = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(template)
	}
	lines := slices.Collect(strings.Lines(template))
	var current piece
	for line := range strings.Lines(start) {
		skipped := slices.Index(lines[current.To:min(current.To+lookAhead, len(lines))], line)
		switch {
		case skipped < 0:
			current.Text += line
		case skipped == 0 && current.Text == "":
			current.To++
		default:
			first.Pieces = append(first.Pieces, current)
			current = piece{From: current.To + skipped, To: current.To + skipped + 1}
		}
	}
	first.Pieces = append(first.Pieces, current)
	return first
}
