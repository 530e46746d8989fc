package outline

import "strings"

// attachHelp hands each comment of a block to the keys that it is about.
func attachHelp(block []line, preface string) {
	var (
		last   *Key
		shared group
		below  = helpStandsBelow(block)
	)
	if preface != "" {
		shared = group{text: preface, lead: &block[0], opensBlock: true}
	}
	for at := 0; at < len(block); {
		start := at
		for at < len(block) && !block[at].assigns() {
			at++
		}
		above := render(block[start:at])
		if at == len(block) {
			last.add(above)
			return
		}
		l := &block[at]
		end := commentEnd(block, at, below)
		beside := renderBeside(l.text, block[at+1:end])
		switch {
		case l.key == last:
			l.key.addVariant(l, above, beside)
		case l.kind == setting && above != "", l.key.Own == "":
			l.key.Own = joinLines(above, beside)
		case l.kind == setting:
			l.key.add(beside)
		}
		if above != "" && l.key != last {
			shared = group{text: above, lead: l, opensBlock: last == nil, mereTitle: block[start].rank != 0 && above == block[start].text && !hasLongRemark(above)}
		} else if l.kind == setting && l.key != last && last != nil && shared.covers(l.key, beside != "") {
			l.key.Shared, shared.lead.key.leads = shared.text, shared.text
		}
		last, at = l.key, end
	}
}

// Remarks on further values stop being added to help this long.
const longestHelp = 2 << 10

func (k *Key) add(help string) {
	if len(k.Own) < longestHelp {
		k.Own = joinLines(k.Own, help)
	}
}

// addVariant adds what the template says of another value for the key, together with that value.
func (k *Key) addVariant(l *line, above, beside string) {
	if above == "" && beside == "" {
		return
	}
	k.add(joinLines(above, strings.TrimSpace(k.Name+"="+l.entry.Spelling+"  "+beside)))
}

// helpStandsBelow tells a block in which each comment follows its key.
func helpStandsBelow(block []line) bool {
	if len(block) == 0 || !block[0].assigns() || block[len(block)-1].kind != text {
		return false
	}
	for i := range block[1:] {
		if l, next := &block[i], &block[i+1]; l.assigns() && l.text == "" && next.assigns() && next.key != l.key {
			return false
		}
	}
	return true
}

// A comment indented this far under an inline comment carries it on.
const hangingIndent = 4

// commentEnd finds the end of the lines under an assignment that are still about it.
func commentEnd(block []line, at int, below bool) int {
	end := at + 1
	for end < len(block) && block[end].kind == text {
		l := &block[end]
		hangs := block[at].text != "" && l.indent >= hangingIndent
		ownExample := l.key == block[at].key && end == at+1
		if !below && !hangs && !ownExample {
			break
		}
		end++
	}
	return end
}

// renderBeside joins an inline comment and the lines under it. Their column is narrow, so any of them may be wrapped.
func renderBeside(inline string, under []line) string {
	if len(under) == 0 {
		return inline
	}
	if inline == "" {
		return render(under)
	}
	lines := append(append(make([]line, 0, len(under)+1), line{kind: text, text: inline}), under...)
	for i := range under {
		lines[i+1].text = strings.TrimLeft(under[i].text, "# ")
	}
	return renderWrapped(lines, 0)
}
