package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

const (
	maxTypeBranches = 3
	maxTypeChecks   = 100
	maxChecks       = 100_000 // of all types together
	typeNames       = "string number integer boolean url enum email port ip semver isoDate uuid md5 simple-object duration " +
		"array record object json timezone base64 host path"
)

// declaredType is what a type with its options comes to.
type declaredType struct {
	kind    fields.Type
	options []string
	checks  []fields.Check
	nested  []fields.Check // of a List, for where it stands inside JSON
}

func (d *declarer) fieldType(f *fields.Field, decorator envspec.Decorator) error {
	args, _ := decorator.Args()
	if len(args) != 1 {
		return errNeedsForm("@type=url")
	}
	written, notes := args[0].String(), len(d.schema.Notes)
	t, known := d.types[written]
	var rules []fields.Assertion
	if !known {
		var err error
		if t, rules, err = d.branches(f, args[0], nil); err != nil {
			return err
		}
		if rules == nil && len(d.schema.Notes) == notes {
			d.types[written] = t
		}
	}
	declareType(f, t, d.source())
	d.about(f).typeRules, d.about(f).typed = rules, true
	return nil
}

// declareType replaces all that was guessed about the kind of value.
func declareType(f *fields.Field, t declaredType, source fields.Source) {
	f.Learn(fields.AboutType, source)
	if t.kind == fields.Boolean {
		if t.options = f.Options; f.Type != fields.Boolean {
			t.options = booleanWords(f.Default)
		}
	}
	if t.kind != fields.Integer && t.kind != fields.Number {
		f.Unit = ""
	}
	if t.kind == fields.Boolean || t.kind == fields.Choice && slices.Contains(t.options, f.Default) {
		// Its values are there for all to read.
		f.Placeholder, f.Generate, f.Secret = false, nil, f.Secret && f.Declares(fields.AboutSecrecy)
	}
	for i := range t.checks {
		t.checks[i].Source = fields.Source{Evidence: fields.Declared}
	}
	f.Type, f.Options, f.OpenOptions, f.Checks = t.kind, t.options, false, slices.Clip(t.checks)
}

// allowComputedValue lets the template's own function call stand, as in MODE=if(...). Only varlock
// can say what it comes to.
func allowComputedValue(f *fields.Field) {
	name, _, called := strings.Cut(f.Default, "(")
	if !called || len(name) > maxOptionLength || !fields.IsKey(name) || !strings.HasSuffix(f.Default, ")") {
		return
	}
	f.Checks = slices.Clone(f.Checks)
	for i, c := range f.Checks {
		f.Checks[i] = fields.Check{Kind: fields.AnyOf, Items: []fields.Check{c, startCheck(name + "(")}, Source: c.Source, Message: c.Message}
	}
}

func booleanWords(value string) []string {
	for _, pair := range [][]string{{"1", "0"}, {"True", "False"}, {"TRUE", "FALSE"}, {"yes", "no"}, {"on", "off"}} {
		if slices.Contains(pair, value) {
			return pair
		}
	}
	return []string{"true", "false"}
}

// branches reads a type that may hold if(condition, a, b), in place of itself or of an option. The
// checks of each branch then become rules across keys, and the first branch picks the control.
func (d *declarer) branches(f *fields.Field, v envspec.Value, conditions []*fields.Rule) (declaredType, []fields.Assertion, error) {
	choice, whenTrue, whenFalse := splitAtIf(v)
	if choice == nil {
		t, err := d.readType(v)
		if len(conditions) == 0 {
			return t, nil, err
		}
		var rules []fields.Assertion
		for _, c := range t.checks {
			value := fields.KeyIsOn(f.Key)
			rule := implication(operation(fields.OpAnd, append(slices.Clone(conditions), operation(fields.OpFilled, value))...), passing(value, c))
			rules = append(rules, fields.Assertion{Rule: rule, Keys: rule.Keys(), Message: message.New("{0} does not fit. {1}", f.Key, c.Message)})
		}
		return declaredType{kind: t.kind, options: t.options}, rules, err
	}
	if len(conditions) == maxTypeBranches {
		return declaredType{}, nil, message.New("A type may hold up to {0} conditions.", maxTypeBranches)
	}
	condition, err := d.wholeRule(*choice)
	if err != nil {
		return declaredType{}, nil, err
	}
	t, rules, err := d.branches(f, whenTrue, append(slices.Clone(conditions), condition))
	if err != nil {
		return t, nil, err
	}
	other, more, err := d.branches(f, whenFalse, append(slices.Clone(conditions), operation(fields.OpNot, condition)))
	if other.kind != t.kind || !slices.Equal(other.options, t.options) {
		t = declaredType{kind: fields.String}
	}
	return t, append(rules, more...), err
}

// splitAtIf finds the first if(condition, a, b), and gives the value with a and with b in its place.
func splitAtIf(v envspec.Value) (condition *envspec.Value, whenTrue, whenFalse envspec.Value) {
	if v.Kind == envspec.Call && v.Text == "if" && len(v.Args) == 3 {
		whenTrue, whenFalse = v.Args[1], v.Args[2]
		whenTrue.Name, whenFalse.Name = v.Name, v.Name
		return &v.Args[0], whenTrue, whenFalse
	}
	for i, arg := range v.Args {
		if condition, a, b := splitAtIf(arg); condition != nil {
			whenTrue, whenFalse = v, v
			whenTrue.Args, whenFalse.Args = slices.Clone(v.Args), slices.Clone(v.Args)
			whenTrue.Args[i], whenFalse.Args[i] = a, b
			return condition, whenTrue, whenFalse
		}
	}
	return nil, v, v
}

// readType notes an option that it cannot follow, and keeps the rest of the type.
func (d *declarer) readType(v envspec.Value) (declaredType, error) {
	if v.Kind != envspec.Call && !v.IsLiteral() {
		return declaredType{}, errNeedsForm("@type=url")
	}
	if d.checks > maxChecks {
		return declaredType{}, message.New("The template's types are too large when taken together.")
	}
	o := &typeOptions{declarer: d}
	o.positional, o.unread = v.Split()
	t, err := o.read(v.Text)
	if err != nil {
		return t, err
	}
	if d.checks += len(t.checks); len(t.checks) > maxTypeChecks {
		return t, message.New("The type is too large.")
	}
	for _, option := range o.unread {
		o.ignore(option, unknownWord(option.Name, strings.Join(o.asked, " ")))
	}
	if len(o.positional) > 0 {
		d.note(message.New("The type {0} takes no argument such as {1}. Give an option with its name, as in min=1.", v.Text, o.positional[0]))
	}
	return t, nil
}

func (o *typeOptions) read(name string) (declaredType, error) {
	switch name {
	case "string":
		return declaredType{kind: fields.String, checks: o.stringChecks()}, nil
	case "number", "integer", "port":
		return o.number(fields.Type(name)), nil
	case "boolean":
		checks := fields.TypeChecks(fields.Boolean)
		checks[0].Choices = append(checks[0].Choices, "t", "f")
		return declaredType{kind: fields.Boolean, checks: checks}, nil
	case "enum":
		return o.enum()
	case "url":
		return o.url(), nil
	case "duration":
		return o.duration(), nil
	case "array":
		return o.array()
	case "record":
		return o.record(1)
	case "simple-object":
		return o.record(0)
	case "object":
		return o.object()
	case "json", "timezone", "host":
		return declaredType{kind: fields.Type(name), checks: fields.TypeChecks(fields.Type(name))}, nil
	case "path":
		return o.path(), nil
	case "base64":
		return o.base64(), nil
	case "email":
		o.flag("normalize")
		return formatType("email"), nil
	case "ip":
		o.flag("normalize")
		if version := o.text("version"); version == "4" || version == "6" {
			name = "ipv" + version
		}
		return formatType(name), nil
	case "semver", "isoDate", "uuid", "md5":
		return formatType(name), nil
	}
	return declaredType{}, unknownWord(name, typeNames)
}
