package fields

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/message"
)

// Operator is what a node of a Rule does.
type Operator string

// The operators. Each gives a text, or is undecided. A test gives "true" or "false", and takes any
// text for true but the empty one and the usual words for false.
const (
	OpKey    Operator = "key"    // the effective value of Key
	OpText   Operator = "text"   // Text itself
	OpFilled Operator = "filled" // its argument is not empty
	OpPasses Operator = "passes" // its argument is not empty and passes Checks
	OpEqual  Operator = "eq"     // its two arguments are the same text or the same number
	OpLess   Operator = "lt"     // the first is the smaller number; undecided unless both are numbers
	OpCount  Operator = "count"  // how many arguments are true
	OpNot    Operator = "not"
	OpAnd    Operator = "and" // false if any argument is, even beside an undecided one
	OpOr     Operator = "or"  // true if any argument is, likewise
)

// Rule is a condition on one or more keys. A condition applies only if it is true, and an assertion
// fails only if it is false: an undecided one does neither.
type Rule struct {
	Op     Operator
	Key    string
	Text   string
	Checks []Check
	Args   []*Rule
}

// Assertion is a declared rule across keys.
type Assertion struct {
	Rule    *Rule
	Keys    []string // all that Rule names
	Advice  bool     // breaking it gives a Recommendation only
	Message message.Text
}

// KeyIsOn is the condition that a key holds something other than a word for false.
func KeyIsOn(key string) *Rule { return &Rule{Op: OpKey, Key: key} }

// KeyIsOneOf is the condition that a key holds one of some values.
func KeyIsOneOf(key string, values ...string) *Rule {
	return &Rule{Op: OpPasses, Args: []*Rule{KeyIsOn(key)}, Checks: []Check{{Kind: OneOf, Choices: values}}}
}

// AnyHolds is the condition that at least one of some conditions is true.
func AnyHolds(conditions ...*Rule) *Rule {
	if len(conditions) == 1 {
		return conditions[0]
	}
	return &Rule{Op: OpOr, Args: conditions}
}

// Keys lists the keys that a rule names, each once.
func (r *Rule) Keys() []string { return r.appendKeys(nil) }

func (r *Rule) appendKeys(keys []string) []string {
	if r.Op == OpKey && !slices.Contains(keys, r.Key) {
		keys = append(keys, r.Key)
	}
	for _, arg := range r.Args {
		keys = arg.appendKeys(keys)
	}
	return keys
}

// outcome is what a rule gives. The zero value is undecided.
type outcome struct {
	text    string
	decided bool
}

func verdict(holds bool) outcome { return outcome{strconv.FormatBool(holds), true} }

func (o outcome) isTrue() bool { return o.decided && o.text != "" && !MeansFalse(o.text) }

func (o outcome) isFalse() bool { return o.decided && !o.isTrue() }

// MeansFalse reports whether a text is one of the usual ways to write false.
func MeansFalse(text string) bool {
	return slices.ContainsFunc([]string{"false", "0", "no", "off", "f", "n"}, func(word string) bool {
		return equalIgnoringASCIICase(word, text)
	})
}

func (r *Rule) evaluate(lookup func(key string) outcome) outcome {
	args := make([]outcome, len(r.Args))
	for i, arg := range r.Args {
		args[i] = arg.evaluate(lookup)
	}
	switch {
	case r.Op == OpKey:
		return lookup(r.Key)
	case r.Op == OpText:
		return outcome{r.Text, true}
	case r.Op == OpAnd && slices.ContainsFunc(args, outcome.isFalse):
		return verdict(false)
	case r.Op == OpOr && slices.ContainsFunc(args, outcome.isTrue):
		return verdict(true)
	case slices.Contains(args, outcome{}):
		return outcome{}
	}
	return r.apply(args)
}

// apply is given only decided arguments, none of which settles an "and" or an "or" early.
func (r *Rule) apply(args []outcome) outcome {
	switch r.Op {
	case OpFilled:
		return verdict(args[0].text != "")
	case OpPasses:
		return verdict(args[0].text != "" && PassesAll(r.Checks, args[0].text))
	case OpNot:
		return verdict(args[0].isFalse())
	case OpCount:
		return outcome{strconv.Itoa(len(slices.DeleteFunc(args, outcome.isFalse))), true}
	case OpEqual, OpLess:
		a, aIsNumber := Decimal(args[0].text)
		b, bIsNumber := Decimal(args[1].text)
		switch numbers := aIsNumber && bIsNumber; {
		case r.Op == OpEqual:
			return verdict(args[0] == args[1] || numbers && a == b)
		case numbers:
			return verdict(a < b)
		}
		return outcome{}
	}
	return verdict(r.Op == OpAnd)
}

// Comparison reports whether a rule says no more than that one key has one value.
func (r *Rule) Comparison() (key, value string, ok bool) {
	if r.Op != OpPasses || r.Args[0].Op != OpKey || len(r.Checks) != 1 || len(r.Checks[0].Choices) != 1 {
		return "", "", false
	}
	return r.Args[0].Key, r.Checks[0].Choices[0], true
}

// MeansTrue reports whether a text is one of the usual words for "on".
func MeansTrue(text string) bool {
	return slices.Contains([]string{"true", "1", "yes", "on"}, strings.ToLower(text))
}
