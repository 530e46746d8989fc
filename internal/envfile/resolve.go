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
	return set && operator == "+" || !set && (operator == "-" || operator == "=")
}

// snag is something wrong with a reference.
type snag struct {
	kind   snagKind
	at     int // the verdict
	name   string
	loader *Loader
}

type snagKind uint8

const (
	unset        snagKind = iota // nothing above sets the name
	tooLarge                     // the first value that was left unresolved
	emptyDefault                 // the loaders differ on ${EMPTY:-x}
	expandedAgain
)

// resolution is what resolve learns on its way.
type resolution struct {
	snags []snag
	used  map[int]bool // the verdicts that a reference reads
}

// resolve sets the text of each verdict that has references, from the top down as loaders do.
// So no chain, however long or circular, is followed more than one step.
func (ls Loaders) resolve(verdicts []verdict) resolution {
	if !slices.ContainsFunc(verdicts, func(v verdict) bool { return v.expression != nil }) {
		return resolution{}
	}
	expanding := ls.expanding()
	all := func(test func(*Loader) bool) bool {
		return len(expanding) > 0 && expanding.first(func(l *Loader) bool { return !test(l) }) == nil
	}
	ev := evaluator{
		keepsUndefined: all(func(l *Loader) bool { return l.keepsUndefined }),
		emptyIsSet:     all(func(l *Loader) bool { return l.emptyIsSet }),
	}
	strict := expanding.first(func(l *Loader) bool { return l.emptyIsSet && !ev.emptyIsSet })
	rescanner := expanding.first(func(l *Loader) bool { return l.rescans })

	result := resolution{used: map[int]bool{}}
	latest := make(map[string]int, len(verdicts))
	abandoned, hasDollar := map[int]bool{}, make([]bool, len(verdicts))
	at, budget := 0, maxResolved
	ev.lookup = func(p part) (string, bool) {
		source, ok := latest[p.name]
		if !ok {
			if p.operator == "" || strings.HasSuffix(p.operator, "?") {
				result.snags = append(result.snags, snag{unset, at, p.name, nil})
				verdicts[at].incomplete = true
			}
			return "", false
		}
		result.used[source] = true
		verdicts[at].incomplete = verdicts[at].incomplete || verdicts[source].incomplete
		switch {
		case abandoned[source]:
			abandoned[at] = true
		case strict != nil && p.operator == ":-" && p.operand != nil && verdicts[source].text == "":
			result.snags = append(result.snags, snag{emptyDefault, at, p.name, strict})
		case hasDollar[source]:
			result.snags = append(result.snags, snag{expandedAgain, at, p.name, rescanner})
		}
		return verdicts[source].text, true
	}
	for ; at < len(verdicts); at++ {
		v := &verdicts[at]
		if v.expression != nil {
			text, ok := ev.evaluate(v.expression)
			budget -= len(text)
			if ok && budget >= 0 && !abandoned[at] {
				v.text = text
			} else {
				if len(abandoned) == 0 {
					result.snags = append(result.snags, snag{kind: tooLarge, at: at})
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
func circles(verdicts []verdict) map[string]int {
	edges := map[string][]string{}
	for i := range verdicts {
		if v := &verdicts[i]; v.expression != nil {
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
