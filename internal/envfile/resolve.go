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

// NamesIn lists the keys that Resolve looks up while none is set.
func NamesIn(expression string) (names []string) {
	Resolve(expression, func(name string) (string, bool) {
		names = append(names, name)
		return "", false
	})
	return names
}

type evaluator struct {
	lookup                     func(reference part) (string, bool)
	keepsUndefined, emptyIsSet bool
}

// evaluate fails on a result past MaxValueSize, before making it.
func (ev evaluator) evaluate(x expression) (string, bool) {
	pieces := ev.collect(make([]string, 0, len(x)), x)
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

// resolver works out the references of one file.
type resolver struct {
	resolution
	outcomes  []outcome
	evaluator evaluator
	strict    *Loader // one that keeps an empty value where the others take the default
	rescanner *Loader

	at        int            // the outcome in hand
	latest    map[string]int // the outcome that a name stands for there
	abandoned map[int]bool
	hasDollar []bool
	budget    int
}

// resolve sets the text of each outcome that has references, from the top down as loaders do.
// So no chain, however long or circular, is followed more than one step.
func (ls Loaders) resolve(outcomes []outcome) resolution {
	if !slices.ContainsFunc(outcomes, func(v outcome) bool { return v.expression != nil }) {
		return resolution{}
	}
	r := ls.resolver(outcomes)
	if ls.Symfony().LateReferences {
		r.resolveLate()
		return r.resolution
	}
	for at := range outcomes {
		r.resolveAt(at)
	}
	return r.resolution
}

func (ls Loaders) resolver(outcomes []outcome) *resolver {
	r := &resolver{
		resolution: resolution{used: map[int]bool{}}, outcomes: outcomes, budget: maxResolved,
		latest: make(map[string]int, len(outcomes)), abandoned: map[int]bool{}, hasDollar: make([]bool, len(outcomes)),
	}
	expanding := ls.expanding()
	all := func(test func(*Loader) bool) bool { return len(expanding) > 0 && expanding.all(test) }
	r.evaluator = evaluator{
		lookup:         r.lookup,
		keepsUndefined: all(func(l *Loader) bool { return l.keepsUndefined }),
		emptyIsSet:     all(func(l *Loader) bool { return l.emptyIsSet }),
	}
	r.strict = expanding.first(func(l *Loader) bool { return l.emptyIsSet && !r.evaluator.emptyIsSet })
	r.rescanner = expanding.first(func(l *Loader) bool { return l.rescans })
	return r
}

// resolveLate takes each key after the keys that it refers to, so that a reference sees the last
// value. A key that refers to itself still sees its own earlier line.
func (r *resolver) resolveLate() {
	pending := map[string][]int{}
	for at := range r.outcomes {
		key := r.outcomes[at].entry.Key
		pending[key] = append(pending[key], at)
	}
	var visit func(key string)
	visit = func(key string) {
		own := pending[key]
		delete(pending, key)
		for _, at := range own {
			r.outcomes[at].expression.eachReference(func(p part) { visit(p.name) })
			r.resolveAt(at)
		}
	}
	for at := range r.outcomes {
		visit(r.outcomes[at].entry.Key)
	}
}

func (r *resolver) resolveAt(at int) {
	r.at = at
	v := &r.outcomes[at]
	if v.expression != nil {
		text, ok := r.evaluator.evaluate(v.expression)
		r.budget -= len(text)
		if ok && r.budget >= 0 && !r.abandoned[at] {
			v.text = text
		} else {
			if len(r.abandoned) == 0 {
				r.addFault(tooLarge, "", nil)
			}
			r.abandoned[at], v.incomplete = true, true
		}
	}
	r.hasDollar[at] = r.rescanner != nil && strings.Contains(v.text, "$")
	r.latest[v.entry.Key] = at
}

func (r *resolver) lookup(p part) (string, bool) {
	v := &r.outcomes[r.at]
	at, set := r.latest[p.name]
	if !set {
		if p.operator == "" || strings.HasSuffix(p.operator, "?") {
			r.addFault(undefined, p.name, nil)
			v.incomplete = true
		}
		return "", false
	}
	source := &r.outcomes[at]
	r.used[at] = true
	v.incomplete = v.incomplete || source.incomplete
	hasDefault := p.operator == ":-" && p.operand != nil
	switch {
	case r.abandoned[at]:
		r.abandoned[r.at] = true
	case r.strict != nil && hasDefault && source.text == "":
		r.addFault(emptyDefault, p.name, r.strict)
	case r.hasDollar[at]:
		r.addFault(expandedAgain, p.name, r.rescanner)
	}
	return source.text, true
}

func (r *resolver) addFault(kind referenceFaultKind, name string, l *Loader) {
	r.faults = append(r.faults, referenceFault{kind, r.at, name, l})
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
