package envfile

import (
	"slices"
	"strings"
)

// maxResolved bounds the text that all the references of a file may produce.
const maxResolved = 8 * MaxFileSize

// Resolve works out an expression as typed for Change.Expand. One that is malformed, or whose
// result is past the limit on a value, comes back as it is.
func Resolve(expression string, lookup func(key string) (string, bool)) string {
	x, ok := parseTyped(expression)
	if !ok {
		return expression
	}
	text, ok := evaluator{lookup: func(p part) (string, bool) { return lookup(p.name) }}.evaluate(x)
	if !ok {
		return expression
	}
	return text
}

type evaluator struct {
	lookup                     func(reference part) (string, bool)
	keepsUndefined, emptyIsSet bool
}

// evaluate fails on a result past MaxValueSize, before making it.
func (ev evaluator) evaluate(x expression) (string, bool) {
	pieces := ev.collect(nil, x)
	size := 0
	for _, piece := range pieces {
		if size += len(piece); size > MaxValueSize {
			return "", false
		}
	}
	return strings.Join(pieces, ""), true
}

func (ev evaluator) collect(pieces []string, x expression) []string {
	for _, p := range x {
		if p.name == "" {
			pieces = append(pieces, p.text)
			continue
		}
		value, set := ev.lookup(p)
		if ev.emptyIsSet {
			p.operator = strings.TrimPrefix(p.operator, ":")
		}
		switch {
		case p.usesOperand(value, set):
			pieces = ev.collect(pieces, p.operand)
		case !set && ev.keepsUndefined:
			pieces = append(pieces, "${"+p.name+"}")
		default:
			pieces = append(pieces, value)
		}
	}
	return pieces
}

// usesOperand reports whether the reference gives its operand in place of the key's value.
func (p part) usesOperand(value string, set bool) bool {
	operator, colon := strings.CutPrefix(p.operator, ":")
	if colon {
		set = value != ""
	}
	if set {
		return operator == "+"
	}
	return operator == "-" || operator == "="
}

// referenceFault is something wrong with a reference.
type referenceFault struct {
	kind   referenceFaultKind
	at     int // the outcome
	name   string
	loader *Loader
}

// referenceFaultKind is also the start of its finding's ID.
type referenceFaultKind string

const (
	undefined     referenceFaultKind = "undefined"     // nothing above sets the name
	setLater      referenceFaultKind = "later"         // but a line below does
	cycle         referenceFaultKind = "cycle"         // and that line leads back here
	tooLarge      referenceFaultKind = "too-large"     // the first value that was left unresolved
	emptyDefault  referenceFaultKind = "empty-default" // the loaders differ on ${EMPTY:-x}
	expandedAgain referenceFaultKind = "expanded-again"
)

// resolution is what resolve learns on its way.
type resolution struct {
	faults []referenceFault
	used   map[int]bool // the outcomes that a reference reads
}

// resolve sets the text of each outcome that has references, from the top down as loaders do.
// So no chain, however long or circular, is followed more than one step.
func (ls Loaders) resolve(outcomes []outcome) resolution {
	if !slices.ContainsFunc(outcomes, func(v outcome) bool { return v.expression != nil }) {
		return resolution{}
	}
	expanding := ls.expanding()
	all := func(test func(*Loader) bool) bool { return len(expanding) > 0 && expanding.all(test) }
	ev := evaluator{
		keepsUndefined: all(func(l *Loader) bool { return l.keepsUndefined }),
		emptyIsSet:     all(func(l *Loader) bool { return l.emptyIsSet }),
	}
	strict := expanding.first(func(l *Loader) bool { return l.emptyIsSet && !ev.emptyIsSet })
	rescanner := expanding.first(func(l *Loader) bool { return l.rescans })

	result := resolution{used: map[int]bool{}}
	latest := make(map[string]int, len(outcomes))
	abandoned, hasDollar := map[int]bool{}, make([]bool, len(outcomes))
	at, budget := 0, maxResolved
	ev.lookup = func(p part) (string, bool) {
		source, ok := latest[p.name]
		if !ok {
			if p.operator == "" || strings.HasSuffix(p.operator, "?") {
				result.faults = append(result.faults, referenceFault{undefined, at, p.name, nil})
				outcomes[at].incomplete = true
			}
			return "", false
		}
		result.used[source] = true
		outcomes[at].incomplete = outcomes[at].incomplete || outcomes[source].incomplete
		switch {
		case abandoned[source]:
			abandoned[at] = true
		case strict != nil && p.operator == ":-" && p.operand != nil && outcomes[source].text == "":
			result.faults = append(result.faults, referenceFault{emptyDefault, at, p.name, strict})
		case hasDollar[source]:
			result.faults = append(result.faults, referenceFault{expandedAgain, at, p.name, rescanner})
		}
		return outcomes[source].text, true
	}
	for ; at < len(outcomes); at++ {
		v := &outcomes[at]
		if v.expression != nil {
			text, ok := ev.evaluate(v.expression)
			budget -= len(text)
			if ok && budget >= 0 && !abandoned[at] {
				v.text = text
			} else {
				if len(abandoned) == 0 {
					result.faults = append(result.faults, referenceFault{kind: tooLarge, at: at})
				}
				abandoned[at], v.incomplete = true, true
			}
		}
		hasDollar[at] = rescanner != nil && strings.Contains(v.text, "$")
		latest[v.entry.Key] = at
	}
	return result
}

// circles numbers the keys so that two share a number only if each leads to the other by
// references. It is Tarjan's algorithm for strongly connected components.
func circles(outcomes []outcome) map[string]int {
	edges := map[string][]string{}
	for i := range outcomes {
		if v := &outcomes[i]; v.expression != nil {
			edges[v.entry.Key] = append(edges[v.entry.Key], v.expression.names()...)
		}
	}
	circle, order := map[string]int{}, map[string]int{}
	var stack []string
	var visit func(key string) int
	visit = func(key string) int {
		if circle[key] != 0 {
			return len(order) + 1
		}
		if order[key] != 0 {
			return order[key]
		}
		depth, low := len(stack), len(order)+1
		order[key], stack = low, append(stack, key)
		for _, name := range edges[key] {
			low = min(low, visit(name))
		}
		if low == order[key] {
			for _, member := range stack[depth:] {
				circle[member] = low
			}
			stack = stack[:depth]
		}
		return low
	}
	for key := range edges {
		visit(key)
	}
	return circle
}
