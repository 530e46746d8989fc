package envfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/message"
)

func (c *checker) checkBroken(at int, near string) {
	e := &c.file.Entries[at]
	body := e.body()
	visible := withoutInvisible(body)
	h, assigns := parseHead(body)
	bareKey := e.Key != "" && !assigns && !h.exported && visible == body
	var found *finding
	switch {
	case visible != body && (visible == "" || Parse(visible).Entries[0].Kind != Broken):
		found = c.add("invisible", e, near, message.New("This line has the invisible character {0}, which keeps loaders from reading it.", firstInvisible(body)))
		found.setRepair(message.New("Remove the invisible characters."), at, []string{visible})
	case strings.HasPrefix(skipBlanks(body), ";") && c.loaders.all(func(l *Loader) bool { return l.semicolonComments }):
		return
	case assigns:
		found = c.add("unclosed", e, near, message.New("The value of {0} opens a quote that is never closed. Close it, or set the key again.", e.Key))
		closed := strings.TrimRight(body, " \t") + body[h.valueAt:h.valueAt+1]
		found.setRepair(message.New("Close the quote at the end of the line."), at, []string{closed})
	case bareKey && c.loaders.all(func(l *Loader) bool { return l.bareKeys }):
		return // a key alone asks for its value from the environment
	default:
		found = c.add("broken", e, near, message.New("This line is neither KEY=value nor a comment. Correct it, or turn it into a comment."))
		found.setRepair(message.New("Turn the line into a comment."), at, e.commentedOut())
	}
	found.Broken, found.atStart = c.isFatal(func(l *Loader) bool { return bareKey && l.bareKeys }), true
}

func firstInvisible(s string) message.Text {
	return nameCharacter(firstRune(s[strings.IndexFunc(s, isInvisible):]))
}

func (c *checker) checkAssignment(at int, v *outcome) {
	e := v.entry
	if c.owner != nil && slices.Contains(c.owner.ownKeys, e.Key) {
		c.add("reserved", e, "", message.New("The loader {1} keeps the name {0} for itself, and does not take this value. If the app uses another loader, choose that one.", e.Key, c.owner.Title))
	}
	if c.symfony.resolves(e.Key) && losesPercent(v.text) {
		c.addLostPercent(at, v)
	}
	switch {
	case isPlainAssignment(e):
		return
	case !utf8.ValidString(e.Raw):
		c.addStrayBytes(e, "")
		return
	case c.isCall(e):
		found := c.add("call", e, "", message.New("The value of {0} is a function call, which loaders do not work out. Set a value in its place.", e.Key))
		found.setRepair(message.New("Comment the key out."), at, e.commentedOut())
		found.Broken, found.atStart = c.failsFatally(v), true
		return
	}
	if c.checkCurlyQuotes(at, e) {
		return
	}
	if len(e.Key) == 1 && v.fault != fails && v.fault != skips {
		c.checkExport(v)
	}
	if v.loader != nil {
		c.addMisread(at, v)
	}
	if strings.ContainsFunc(e.Spelling, isInvisible) {
		found := c.add("invisible", e, "", message.New("The value of {0} has the invisible character {1}, which was probably pasted by mistake.", e.Key, firstInvisible(e.Spelling)))
		if cleaned := Parse(withoutInvisible(e.Raw)).Entries; len(cleaned) == 1 && cleaned[0].Kind == Assignment {
			if lines, err := c.writer().assignment(e.Key, c.meant(&cleaned[0]), e); err == nil {
				found.setRepair(message.New("Remove the invisible characters."), at, lines)
			}
		}
	}
	if line := e.swallowedLine(); line > 0 {
		c.add("swallows", e, "", message.New("The quoted value of {0} takes in line {1}, which looks like a setting of its own. Check that the quote closes where it should.", e.Key, line))
	}
}

func (c *checker) addLostPercent(at int, v *outcome) {
	e := v.entry
	found := c.add("percent", e, "", message.New("Symfony reads {0} through resolve:, which takes the text between two “%” in it for a parameter's name, and fails.", e.Key))
	found.Broken = true
	written := c.meant(e)
	doubled := c.symfony.forKey(e.Key, written)
	if lines, err := c.writer().assignment(e.Key, doubled, e); err == nil && !doubled.equal(written) {
		found.setRepair(message.New("Double each “%”."), at, lines)
		found.atStart = true
	}
}

// checkCurlyQuotes finds the quotes that a word processor or a chat program makes, which no loader takes off.
func (c *checker) checkCurlyQuotes(at int, e *Entry) (found bool) {
	const curly = "“”„‘’‚"
	first, from := utf8.DecodeRuneInString(e.Spelling)
	last, size := utf8.DecodeLastRuneInString(e.Spelling[from:])
	if !strings.ContainsRune(curly, first) || !strings.ContainsRune(curly, last) {
		return false
	}
	inner := Entry{Spelling: e.Spelling[from : len(e.Spelling)-size]}
	if strings.ContainsAny(inner.Spelling, "“”„") {
		return false // prose that starts and ends with a quotation
	}
	finding := c.add("curly", e, "", message.New("The value of {0} has curly quotes round it, which the app gets as part of the value.", e.Key))
	if lines, err := c.writer().assignment(e.Key, c.meant(&inner), e); err == nil {
		finding.setRepair(message.New("Remove the curly quotes."), at, lines)
		finding.atStart = true
	}
	return true
}

// checkExport finds a loader that knows "export" before longer keys only. Its readings leave that
// out, so that an edit for assumed loaders can keep the word.
func (c *checker) checkExport(v *outcome) {
	if _, exported, _, _ := v.entry.trimmings(); exported {
		if l := c.loaders.first(func(l *Loader) bool { return matches(l.exportLimit, v.entry.Key) }); l != nil {
			v.loader, v.fault, v.misreading = l, fails, 0
		}
	}
}

func (c *checker) failsFatally(v *outcome) bool {
	if v.fault != fails || !c.loaders.Assumed() {
		return v.fault == fails
	}
	return !slices.ContainsFunc(c.loaders.readings(v.entry), func(r reading) bool { return r.fault == 0 })
}

func (c *checker) addMisread(at int, v *outcome) {
	e := v.entry
	if v.misreading == ignoresReferences {
		if c.counts["references"] == 0 {
			found := c.add("references", nil, "", message.New("The loader {1} does not expand references, so it gets those in {0} and any later ones as plain text. Choose the loader that the app uses, or type the values themselves.", e.Key, v.loader.Title))
			found.Key, found.Line = e.Key, e.Line
		}
		return
	}
	found := c.add("misread", e, "", describe(v))
	found.Broken = c.failsFatally(v)
	if v.fault != 0 && strings.ContainsAny(e.Spelling, "~$") && v.wantsShell(c.loaders) {
		return
	}
	// A repair tries each style on each loader, which is too much work for a value or a file that
	// nobody wrote by hand. Once the first repairs are made, the next check offers more.
	const mostParts, mostRepairs = 1000, MaxKeys / 2
	if len(v.expression) > mostParts || len(c.findings) > mostRepairs {
		return
	}
	meant := c.meant(e)
	if !c.writer().lenient {
		meant = literal(meant.unresolved()) // references stay, though no loader expands them
	}
	repair := message.New("Rewrite the line so that it is read as it was meant.")
	lines, err := c.writer().assignment(e.Key, meant, e)
	if v.misreading == takesComment && len(lines) > 1 {
		repair = message.New("Move the comment above the line.")
	}
	if err != nil && meant.hasReferences() {
		repair = message.New("Rewrite the line with plain references that give the same value.")
		lines, err = c.writer().assignment(e.Key, c.simplify(meant), e)
	}
	if err == nil && (len(lines) > 1 || lines[0] != e.body()) {
		found.setRepair(repair, at, lines)
		found.atStart = true
	}
}

// simplify settles each operator by the values above, and leaves only ${NAME}. It never copies
// a value, which might be a secret, from one key to another.
func (c *checker) simplify(x expression) expression {
	var b builder
	for _, p := range x {
		if value, set := c.above[p.name]; p.name != "" && p.usesOperand(value, set) {
			b.add(c.simplify(p.operand)...)
		} else if !strings.HasSuffix(p.operator, "+") {
			b.add(part{text: p.text, name: p.name})
		}
	}
	return b.done()
}

func describe(v *outcome) message.Text {
	key, loader := v.entry.Key, v.loader.Title
	if isMultiLine(v.entry.Spelling) && !isQuote(v.entry.Spelling[0]) {
		return message.New("The value of {0} has several lines but no quotes round it, so no loader reads it whole.", key)
	}
	switch v.fault {
	case fails:
		return message.New("The loader {1} fails on {0} as it is written.", key, loader)
	case skips:
		return message.New("The loader {1} skips {0} as it is written.", key, loader)
	case splits:
		return message.New("The loader {1} reads only the first line of {0}.", key, loader)
	case spills:
		return message.New("The loader {1} may take the lines after {0} as part of its value.", key, loader)
	case looksUp:
		return message.New("The loader {1} takes the value of {0} for the name of another variable, because it starts with “$”.", key, loader)
	case computes:
		return message.New("The loader {1} takes part of {0} as a command to run or an expression to work out.", key, loader)
	case expandsHome:
		return message.New("The loader {1} replaces the “~” in {0} with a home folder, and other loaders do not. Type the full path to suit them all.", key, loader)
	}
	switch v.misreading {
	case takesComment:
		return message.New("The loader {1} takes the comment after {0} as part of its value.", key, loader)
	case keepsQuotes:
		return message.New("The loader {1} keeps the quotes round {0} as part of its value.", key, loader)
	case keepsBlanks:
		return message.New("The loader {1} keeps the spaces round {0} as part of its value.", key, loader)
	case cutsAtHash:
		return message.New("The loader {1} cuts the value of {0} short at “#”.", key, loader)
	case takesDollar:
		return message.New("The loader {1} takes a “$” in {0} as the start of a reference, and drops part of the value.", key, loader)
	case garblesReference:
		return message.New("The loader {1} does not understand the form of reference in {0}.", key, loader)
	}
	return message.New("The loaders disagree on the value of {0}: {1} does not read it as it seems to be meant.", key, loader)
}
