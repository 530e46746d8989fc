package fields

import (
	"slices"

	"configui/internal/message"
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
	Key      string       `json:"key"`
	Involved []string     `json:"involved,omitempty"` // all keys of a rule across keys; one Problem is given for each
	Kind     ProblemKind  `json:"kind"`
	Declared bool         `json:"declared,omitempty"` // a declared requirement is broken: an error, not a warning
	Message  message.Text `json:"message"`
}

// Judge lists the problems of each field in the template's order, then those of keys allowed by a
// pattern, then those of the rules across keys.
func (s *Schema) Judge(values Values) []Problem {
	j := judgement{schema: s, values: values, showing: map[string]bool{}}
	for _, f := range s.Fields {
		j.field(f)
	}
	for _, key := range s.userNamedKeys(values) {
		j.value(s.Field(key), values[key])
	}
	for _, assertion := range s.Rules {
		j.assertion(assertion)
	}
	return j.problems
}

// Effective gives the value that the app works with: the key's own, else its Assumed one while it is
// unset, else the first that its fallbacks have. from is the key that it fell back to, or "".
func (s *Schema) Effective(key string, values Values) (value, from string) {
	f := s.listed(key)
	if f == nil {
		return values[key], ""
	}
	if value = f.ownValue(values); value != "" {
		return value, ""
	}
	for _, fallback := range f.FallsBackTo {
		if other := s.listed(fallback); other != nil && other.ownValue(values) != "" {
			return other.ownValue(values), other.Key
		}
	}
	return "", ""
}

func (f *Field) ownValue(values Values) string {
	if value, set := values[f.Key]; set {
		return value
	}
	return f.Assumed
}

// Shown reports whether a field's switch, if it has one, is on.
func (s *Schema) Shown(f *Field, values Values) bool {
	j := judgement{schema: s, values: values}
	return f.ShownWhen == nil || f.ShownWhen.evaluate(j.lookup).isTrue()
}

func (s *Schema) userNamedKeys(values Values) []string {
	if len(s.Patterns) == 0 {
		return nil
	}
	var keys []string
	for key := range values {
		if s.listed(key) == nil && s.Field(key) != nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

type judgement struct {
	schema   *Schema
	values   Values
	problems []Problem
	showing  map[string]bool // many rules may ask about one key
}

func (j *judgement) shown(key string) bool {
	f := j.schema.listed(key)
	if f == nil || f.ShownWhen == nil {
		return true
	}
	shown, known := j.showing[key]
	if !known {
		shown = j.schema.Shown(f, j.values)
		j.showing[key] = shown
	}
	return shown
}

func (j *judgement) add(f *Field, kind ProblemKind, declared bool, why message.Text) {
	j.problems = append(j.problems, Problem{Key: f.Key, Kind: kind, Declared: declared, Message: why})
}

func (j *judgement) lookup(key string) outcome {
	value, _ := j.schema.Effective(key, j.values)
	return outcome{value, true}
}

// lookupHoping leaves an empty key undecided, since it may yet be filled in.
func (j *judgement) lookupHoping(key string) outcome {
	o := j.lookup(key)
	o.decided = o.text != ""
	return o
}

func (j *judgement) field(f *Field) {
	value := j.values[f.Key]
	if value == "" {
		j.absence(f)
		return
	}
	j.value(f, value)
	if f.Deprecated != "" {
		j.add(f, Deprecated, false, f.DeprecatedMessage())
	}
}

func (j *judgement) absence(f *Field) {
	if f.Level == Optional && f.RequiredWhen == nil || j.lookup(f.Key).text != "" || !j.shown(f.Key) {
		return
	}
	switch {
	case f.Level == Required, f.RequiredWhen != nil && f.RequiredWhen.evaluate(j.lookup).isTrue():
		j.add(f, Missing, f.LevelDeclared, f.MissingMessage())
	case f.Level == Recommended:
		j.add(f, Recommendation, false, RecommendationMessage())
	}
}

// value gives a value at most one problem: a broken declaration, else a placeholder, else a failed guess.
func (j *judgement) value(f *Field, value string) {
	if value == "" {
		return
	}
	accident := firstFailed(accidentChecks(value), false, value)
	if broken := firstFailed(f.Checks, true, value); broken != nil {
		if accident != nil {
			// It tells why a value that looks right is not.
			broken = accident
		}
		j.add(f, Invalid, true, broken.Message)
		return
	}
	if value == f.Default {
		// The template's own value is no slip of the user's, whatever was guessed.
		if f.Placeholder && j.shown(f.Key) {
			j.add(f, Placeholder, false, f.PlaceholderMessage())
		}
		return
	}
	if accident == nil {
		accident = firstFailed(f.Checks, false, value)
	}
	if accident != nil {
		j.add(f, Invalid, false, accident.Message)
	}
}

func firstFailed(checks []Check, declared bool, value string) *Check {
	for i := range checks {
		if c := &checks[i]; c.Declared == declared && !c.Passes(value) {
			return c
		}
	}
	return nil
}

func (j *judgement) assertion(a Assertion) {
	if !a.Rule.evaluate(j.lookup).isFalse() {
		return
	}
	kind := Missing
	if a.Rule.evaluate(j.lookupHoping).isFalse() {
		kind = Invalid
	} else if !slices.ContainsFunc(a.Keys, func(key string) bool { return j.lookup(key).text == "" && j.shown(key) }) {
		return
	}
	if a.Advice {
		kind = Recommendation
	}
	for _, key := range a.Keys {
		if kind == Invalid || j.shown(key) {
			j.problems = append(j.problems, Problem{Key: key, Involved: a.Keys, Kind: kind, Declared: !a.Advice, Message: a.Message})
		}
	}
}
