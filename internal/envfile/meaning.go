package envfile

import "strings"

// Text is the value as its author meant it, with references left as written.
func (e Entry) Text() string {
	if !e.IsQuoted() {
		return crlfToLF(e.Spelling)
	}
	var out strings.Builder
	for _, p := range e.pieces() {
		if p.quote == '"' {
			p.text = unescape(p.text, "nrt\"\\$`", "\n\r\t\"\\$`")
		}
		out.WriteString(p.text)
	}
	return out.String()
}

// piece is a stretch of a value without the quotes round it.
type piece struct {
	quote byte // or 0
	text  string
}

func (e Entry) pieces() []piece {
	s := crlfToLF(e.Spelling)
	if quotes := tripleQuote(s); quotes != "" && strings.Contains(s, "\n") && strings.HasSuffix(s, quotes) {
		text := strings.ReplaceAll(s[len(quotes):len(s)-len(quotes)], `\`+quotes, quotes)
		if s[0] == '"' { // in @env-spec, \n stays two characters here
			text = strings.NewReplacer(`\$`, `\$`, `\`, `\\`).Replace(text)
		}
		return []piece{{s[0], text}}
	}
	if s == "" || !isQuote(s[0]) {
		return []piece{{0, s}}
	}
	if joined := joinedPieces(s); joined != nil {
		return joined
	}
	quote, body := s[0], s[1:]
	closing := unescapedIndex(body, quote)
	switch {
	case strings.HasSuffix(body, s[:1]) && (e.Kind != Disabled || closing < 0 || closing == len(body)-1):
		body = body[:len(body)-1]
	case e.Kind != Disabled:
		return []piece{{0, s}}
	case closing >= 0: // prose follows
		body = body[:closing]
	}
	if quote == '\'' {
		body = strings.ReplaceAll(body, `\'`, "'")
	}
	return []piece{{quote, body}}
}

// joinedPieces splits a value that is nothing but quoted strings and escaped apostrophes, as in a shell.
func joinedPieces(s string) []piece {
	var pieces []piece
	for s != "" {
		size := -1
		switch {
		case s[0] == '"':
			size = unescapedIndex(s[1:], '"')
		case s[0] == '\'':
			size = strings.IndexByte(s[1:], '\'')
		case strings.HasPrefix(s, `\'`):
			pieces, s = append(pieces, piece{'\'', "'"}), s[2:]
			continue
		}
		if size < 0 {
			return nil
		}
		pieces, s = append(pieces, piece{s[0], s[1 : 1+size]}), s[size+2:]
	}
	return pieces
}

// meant is the entry's value as its author most likely meant it, references included.
func (r *reader) meant(e *Entry) expression {
	if !strings.Contains(e.Spelling, "$") {
		return literal(e.Text())
	}
	syntax := dollars{bare: r.looksLikeKey, operators: allOperators, dots: true, balanced: true}
	syntax.doubled = !r.loaders.Assumed() && r.loaders.first(func(l *Loader) bool { return l.doublesDollars }) != nil
	var b builder
	pieces := e.pieces()
	for _, p := range pieces {
		switch p.quote {
		case '"':
			p.text = unescape(p.text, "nrt\"\\$`", "\n\r\t\"\\"+inertDollar+"`")
		case 0:
			p.text = strings.ReplaceAll(p.text, `\$`, inertDollar)
		default:
			b.addText(p.text)
			continue
		}
		x, _ := syntax.scan(p.text)
		if len(pieces) == 1 {
			return x
		}
		b.add(x...)
	}
	return b.done()
}

// looksLikeKey tells $DB_HOST, which is meant as a reference, from the end of pa$sword.
func (r *reader) looksLikeKey(name string) bool {
	if isSystemVariable(name) || isIdentifier(name) && strings.Contains(name, "_") && name == strings.ToUpper(name) {
		return true
	}
	if r.keys == nil {
		r.keys = map[string]bool{}
		for i := range r.file.Entries {
			r.keys[r.file.Entries[i].Key] = true
		}
	}
	return r.keys[name]
}

// isSystemVariable reports names that a file can expect from the environment.
func isSystemVariable(name string) bool {
	switch name {
	case "HOME", "PWD", "PATH", "USER", "UID", "GID", "HOSTNAME", "TMPDIR":
		return true
	}
	return false
}

// IsQuoted reports whether the value starts with a quote.
func (e *Entry) IsQuoted() bool { return e.Spelling != "" && isQuote(e.Spelling[0]) }
