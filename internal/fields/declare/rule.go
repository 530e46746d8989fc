package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

const (
	// maxRuleSize counts a shared node each time, since nesting if() doubles the work at each level.
	maxRuleSize   = 300
	functionNames = "eq ne lt lte gt gte not and or if implies isEmpty oneOf matches includes forEnv ref " +
		"allOrNone atLeastOne atMostOne exactlyOne"
)

func operation(op fields.Operator, args ...*fields.Rule) *fields.Rule {
	return &fields.Rule{Op: op, Args: args}
}

func constant(text string) *fields.Rule { return &fields.Rule{Op: fields.OpText, Text: text} }

func passing(subject *fields.Rule, checks ...fields.Check) *fields.Rule {
	return &fields.Rule{Op: fields.OpPasses, Args: []*fields.Rule{subject}, Checks: checks}
}

func implication(condition, consequence *fields.Rule) *fields.Rule {
	return operation(fields.OpOr, operation(fields.OpNot, condition), consequence)
}

func negation(r *fields.Rule) *fields.Rule {
	if r.Op == fields.OpNot && r.Args[0].Op == fields.OpFilled {
		return r.Args[0]
	}
	return operation(fields.OpNot, r)
}

// explainedCondition reads @name=condition, or @name(condition, message="text").
func (d *declarer) explainedCondition(decorator envspec.Decorator) (rule *fields.Rule, explanation string, err error) {
	args, named := decorator.Args()
	if len(args) != 1 || !atMost(named, "message") || len(named) == 1 && !named[0].IsLiteral() {
		return nil, "", errNeedsForm("@" + decorator.Name + `(eq($KEY, value), message="some text")`)
	}
	if len(named) == 1 {
		explanation = named[0].Text
	}
	rule, err = d.wholeRule(args[0])
	return rule, explanation, err
}

func (d *declarer) wholeRule(v envspec.Value) (*fields.Rule, error) {
	rule, err := d.rule(v)
	switch {
	case err != nil:
		return nil, err
	case spend(rule, maxRuleSize) < 0:
		return nil, message.New("The condition is too large. Split it up.")
	case len(rule.Keys()) == 0:
		return nil, message.New("The condition names no key. Write a key with a dollar sign, as in $PORT.")
	}
	return rule, nil
}

// spend takes the rule's nodes off a budget, and stops once that is overdrawn.
func spend(r *fields.Rule, budget int) int {
	budget--
	for _, arg := range r.Args {
		if budget >= 0 {
			budget = spend(arg, budget)
		}
	}
	return budget
}

func (d *declarer) rule(v envspec.Value) (*fields.Rule, error) {
	switch {
	case v.Kind == envspec.Word && v.Text == "undefined":
		return constant(""), nil
	case v.IsLiteral():
		return constant(v.Text), nil
	case v.Kind != envspec.Call || v.Text == "ref":
		f, err := d.key(v)
		if err != nil {
			return nil, err
		}
		return fields.KeyIsOn(f.Key), nil
	case !slices.Contains(strings.Fields(functionNames), v.Text):
		return nil, unknownWord(v.Text, functionNames)
	}
	args := make([]*fields.Rule, len(v.Args))
	for i, arg := range v.Args {
		var err error
		if args[i], err = d.rule(arg); err != nil {
			return nil, err
		}
	}
	rule, err := d.function(v.Text, args)
	if rule == nil && err == nil {
		err = message.New("The arguments of {0} do not fit. Check their number, and that each key has a dollar sign.", v.Text+"()")
	}
	return rule, err
}

// function gives no rule and no error if the arguments do not fit.
func (d *declarer) function(name string, args []*fields.Rule) (*fields.Rule, error) {
	n := len(args)
	texts, allTexts := constants(args[min(1, n):])
	switch {
	case n == 0:
	case name == "not" && n == 1:
		return negation(args[0]), nil
	case name == "isEmpty" && n == 1:
		return operation(fields.OpNot, operation(fields.OpFilled, args[0])), nil
	case name == "and" || name == "or":
		return operation(fields.Operator(name), args...), nil
	case name == "implies" && n == 2:
		return implication(args[0], args[1]), nil
	case name == "if" && n <= 2:
		return operation(fields.OpAnd, args...), nil
	case name == "if" && n == 3:
		return operation(fields.OpOr, operation(fields.OpAnd, args[0], args[1]), operation(fields.OpAnd, operation(fields.OpNot, args[0]), args[2])), nil
	case name == "eq" && n == 2:
		return d.equality(args[0], args[1]), nil
	case name == "ne" && n == 2:
		return negation(d.equality(args[0], args[1])), nil
	case name == "forEnv":
		return d.forEnv(args)
	case name == "oneOf" && allTexts && args[0].Op == fields.OpKey:
		return d.among(args[0].Key, texts...), nil
	case name == "includes" && n == 2 && allTexts:
		checks, err := d.patternChecks(`(?:^|,)[ \t]*` + quotePattern(texts[0]) + `[ \t]*(?:,|$)`)
		return passing(args[0], checks...), err
	case name == "matches" && n == 2 && allTexts:
		checks, err := d.patternChecks(texts[0])
		return passing(args[0], checks...), err
	case n == 2 && slices.Contains([]string{"lt", "lte", "gt", "gte"}, name):
		return comparison(name, args[0], args[1]), nil
	case n >= 2:
		return tally(name, args), nil
	}
	return nil, nil
}

func constants(rules []*fields.Rule) ([]string, bool) {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		if rule.Op != fields.OpText {
			return nil, false
		}
		texts[i] = rule.Text
	}
	return texts, len(texts) > 0
}

func (d *declarer) forEnv(args []*fields.Rule) (*fields.Rule, error) {
	names, ok := constants(args)
	if d.defaults.environment == nil || !ok {
		return nil, message.New("To use forEnv(production), name the key that holds the environment with @currentEnv=$APP_ENV.")
	}
	return d.among(d.defaults.environment.Key, names...), nil
}

// equality compares a key with a constant as the key's type would: to a Boolean, 1 and true are the same.
func (d *declarer) equality(a, b *fields.Rule) *fields.Rule {
	if a.Op == fields.OpText {
		a, b = b, a
	}
	_, isNumber := fields.Decimal(b.Text)
	switch {
	case a.Op != fields.OpKey || b.Op != fields.OpText:
		return operation(fields.OpEqual, a, b)
	case b.Text == "":
		return operation(fields.OpNot, operation(fields.OpFilled, a))
	case d.schema.Listed(a.Key).Type == fields.Boolean && fields.MeansFalse(b.Text):
		return operation(fields.OpAnd, operation(fields.OpFilled, a), operation(fields.OpNot, a))
	case d.schema.Listed(a.Key).Type == fields.Boolean && fields.PassesAll(fields.TypeChecks(fields.Boolean), b.Text):
		return a
	case isNumber:
		return operation(fields.OpEqual, a, b)
	}
	return d.among(a.Key, b.Text)
}

// among also finds a misspelt value, which would leave the condition false for ever.
func (d *declarer) among(key string, values ...string) *fields.Rule {
	rule := fields.KeyIsOneOf(key, values...)
	for _, c := range d.schema.Listed(key).Checks {
		if c.Kind != fields.OneOf {
			continue
		}
		rule.Checks[0].IgnoreCase = c.IgnoreCase
		if at := slices.IndexFunc(values, func(value string) bool { return !c.Passes(value) }); c.IsDeclared() && at >= 0 {
			d.note(message.New("{0} can never be {1}, since that is not among its values.", key, values[at]))
		}
	}
	return rule
}

func comparison(name string, a, b *fields.Rule) *fields.Rule {
	for _, side := range []*fields.Rule{a, b} {
		if _, isNumber := fields.Decimal(side.Text); side.Op == fields.OpText && !isNumber {
			return nil
		}
	}
	if name == "gt" || name == "lte" {
		a, b = b, a
	}
	if name == "lte" || name == "gte" {
		return operation(fields.OpNot, operation(fields.OpLess, a, b))
	}
	return operation(fields.OpLess, a, b)
}

// tally counts the keys that are filled in and the conditions that hold.
func tally(name string, args []*fields.Rule) *fields.Rule {
	for i, arg := range args {
		switch arg.Op {
		case fields.OpText:
			return nil
		case fields.OpKey:
			args[i] = operation(fields.OpFilled, arg)
		}
	}
	count := operation(fields.OpCount, args...)
	switch name {
	case "atLeastOne":
		return operation(fields.OpOr, args...)
	case "allOrNone":
		return implication(operation(fields.OpOr, args...), operation(fields.OpAnd, args...))
	case "atMostOne":
		return operation(fields.OpLess, count, constant("2"))
	case "exactlyOne":
		return operation(fields.OpEqual, count, constant("1"))
	}
	return nil
}
