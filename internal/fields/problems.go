package fields

import (
	"cmp"
	"slices"

	"configui/internal/message"
	"configui/internal/secret"
)

// ProblemKind says what is wrong. Only Invalid stops a save.
type ProblemKind uint8

// The kinds of problem.
const (
	Missing ProblemKind = iota
	Invalid
	Placeholder
	Recommendation
	Deprecated
)

// Problem is something about a key that needs attention.
type Problem struct {
	Key      string
	Involved []string // all keys of a rule across keys; one Problem is given for each
	Kind     ProblemKind
	Error    bool   // something declared is broken; all else is a warning
	Source   Source // of the need or the check
	Message  message.Text
	// Corrected is the whole value as it was probably meant, or "". It is as secret as the value itself.
	Corrected string
}

// Problems lists the problems of each field in the template's order, then those of keys allowed by a
// pattern, then those of the rules across keys.
func (s *Schema) Problems(values Values) []Problem {
	c := newChecker(s, values)
	for _, f := range s.Fields {
		c.field(f)
	}
	for _, key := range s.userNamedKeys(values) {
		c.value(s.Field(key), values[key])
	}
	for _, assertion := range s.Rules {
		c.assertion(assertion)
	}
	return c.problems
}

// Shown reports whether a field's switch, if it has one, is on.
func (s *Schema) Shown(f *Field, values Values) bool {
	return f.ShownWhen == nil || s.Holds(f.ShownWhen, values)
}

// Holds reports whether a condition is true.
func (s *Schema) Holds(condition *Rule, values Values) bool {
	c := checker{schema: s, values: values}
	return condition.evaluate(c.lookup).isTrue()
}

func (s *Schema) userNamedKeys(values Values) []string {
	if len(s.Patterns) == 0 {
		return nil
	}
	var keys []string
	for key := range values {
		if s.Listed(key) == nil && s.Field(key) != nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

type checker struct {
	schema   *Schema
	values   Values
	problems []Problem
	showing  map[string]bool // many rules may ask about one key
	inUse    map[*Feature]bool
	neededBy map[string]*Feature
}

func newChecker(s *Schema, values Values) *checker {
	return &checker{schema: s, values: values, showing: map[string]bool{}, inUse: map[*Feature]bool{}, neededBy: map[string]*Feature{}}
}

// chosen reports whether a feature is in use. It notes the keys that this makes needed.
func (c *checker) chosen(feature *Feature) bool {
	inUse, known := c.inUse[feature]
	if known {
		return inUse
	}
	if inUse = c.schema.InUse(feature, c.values); inUse {
		for _, key := range feature.Needs {
			c.neededBy[key] = feature
		}
	}
	c.inUse[feature] = inUse
	return inUse
}

// unused reports whether a field belongs to a feature that is not chosen, and so needs no attention.
func (c *checker) unused(f *Field) bool {
	return f.Feature != nil && f.restsWithFeature() && !c.chosen(f.Feature)
}

// neededByFeature lets better evidence that a key is optional overrule its feature's Needs.
func (c *checker) neededByFeature(f *Field) bool {
	needed := f.Feature != nil && c.chosen(f.Feature) && c.neededBy[f.Key] == f.Feature
	return needed && f.Source(AboutNeed).Evidence <= f.Source(AboutFeature).Evidence
}

func (c *checker) shown(key string) bool {
	f := c.schema.Listed(key)
	if f == nil || f.ShownWhen == nil {
		return true
	}
	shown, known := c.showing[key]
	if !known {
		shown = c.schema.Shown(f, c.values)
		c.showing[key] = shown
	}
	return shown
}

func (c *checker) add(f *Field, kind ProblemKind, source Source, why message.Text) {
	c.problems = append(c.problems, Problem{Key: f.Key, Kind: kind, Error: source.Evidence == Declared, Source: source, Message: why})
}

func (c *checker) lookup(key string) outcome {
	value, _ := c.schema.Effective(key, c.values)
	return outcome{value, true}
}

// lookupHoping leaves an empty key undecided, since it may yet be filled in.
func (c *checker) lookupHoping(key string) outcome {
	o := c.lookup(key)
	o.decided = o.text != ""
	return o
}

func (c *checker) field(f *Field) {
	value := c.values[f.Key]
	if value == "" {
		c.absence(f)
		return
	}
	c.value(f, value)
	if f.Deprecated != "" {
		c.add(f, Deprecated, Source{}, f.DeprecatedMessage())
	}
}

func (c *checker) absence(f *Field) {
	mayBeWanted := f.Level != Optional || f.RequiredWhen != nil || f.Feature != nil
	if !mayBeWanted || c.lookup(f.Key).text != "" || !c.shown(f.Key) {
		return
	}
	switch {
	case f.RequiredWhen != nil && f.RequiredWhen.evaluate(c.lookup).isTrue():
		c.add(f, Missing, f.Source(AboutNeed), f.MissingMessage())
	case c.unused(f):
	case f.Level == Required:
		c.add(f, Missing, f.Source(AboutNeed), f.MissingMessage())
	case c.neededByFeature(f):
		source := f.Source(AboutFeature)
		source.Evidence = min(source.Evidence, f.Source(AboutNeed).Evidence)
		c.add(f, Missing, source, message.New("This is needed for {0}. Fill it in.", f.Feature.Name))
	case f.Level == Recommended:
		c.add(f, Recommendation, Source{}, RecommendationMessage())
	}
}

// value gives a value at most one problem: a broken declaration, else a failed guess, else a placeholder.
func (c *checker) value(f *Field, value string) {
	if value == "" {
		return
	}
	failed := f.Broken(value)
	// The template's own value is no slip of the user's, whatever was guessed.
	if failed != nil || value != f.Default {
		if failed == nil {
			failed = cmp.Or(f.misshapen(value), firstFailed(f.Checks, false, value))
		}
		if c.invalid(f, value, failed) {
			return
		}
	}
	if f.IsSample(value) && c.shown(f.Key) && !c.unused(f) {
		c.add(f, Placeholder, Source{}, f.PlaceholderMessage())
	}
}

// invalid reports a failed check, which may be nil, or a slip. A slip goes first, since it tells why a value that looks right is not.
func (c *checker) invalid(f *Field, value string, failed *Check) bool {
	var why Check
	if failed != nil {
		why = *failed
	}
	found, nearest := findSlip(value), ""
	if failed != nil || f.OpenOptions {
		nearest = f.nearMiss(value)
	}
	switch {
	case found != nil:
	case nearest != "" && failed != nil:
		found = &slip{message.New("Did you mean {0}? {1}", nearest, why.Message), nearest}
	case nearest != "":
		found = &slip{message.New("Did you mean {0}?", nearest), nearest}
	case failed != nil:
		found = &slip{why: why.Message}
	default:
		return false
	}
	c.add(f, Invalid, why.Source, found.why)
	c.problems[len(c.problems)-1].Corrected = found.corrected
	return true
}

// IsSample reports whether a value is the template's placeholder, or a URL that still has the template's password.
func (f *Field) IsSample(value string) bool {
	if !f.Placeholder || value == f.Default {
		return f.Placeholder
	}
	password := secret.Password(f.Default)
	return password != "" && secret.Password(value) == password
}

func (c *checker) assertion(a Assertion) {
	if !a.Rule.evaluate(c.lookup).isFalse() {
		return
	}
	kind := Missing
	if a.Rule.evaluate(c.lookupHoping).isFalse() {
		kind = Invalid
	} else if !slices.ContainsFunc(a.Keys, func(key string) bool { return c.lookup(key).text == "" && c.shown(key) }) {
		return
	}
	if a.Advice {
		kind = Recommendation
	}
	for _, key := range a.Keys {
		if kind == Invalid || c.shown(key) {
			c.problems = append(c.problems, Problem{Key: key, Involved: a.Keys, Kind: kind, Error: !a.Advice, Source: Source{Evidence: Declared}, Message: a.Message})
		}
	}
}
