package declare

import (
	"cmp"
	"slices"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// A type that holds others gets one check for each check of theirs, so that a message can say just what is wrong.

func shapeCheck(shape fields.Shape, why message.Text) fields.Check {
	return fields.Check{Kind: fields.IsJSON, Shape: &shape, Message: why}
}

// inJSON gives the checks of a type for a value inside a JSON text.
func (t declaredType) inJSON() []fields.Check {
	var first fields.Check
	switch t.kind {
	case fields.JSON:
		return t.checks
	case fields.List:
		return t.nested
	case fields.Boolean:
		return []fields.Check{shapeCheck(fields.Shape{Kind: fields.JSONBoolean}, message.New("Enter true or false, without quotes."))}
	case fields.Integer, fields.Number, fields.Port:
		first = shapeCheck(fields.Shape{Kind: fields.JSONNumber}, message.New("Enter a number, without quotes."))
	default:
		first = shapeCheck(fields.Shape{Kind: fields.JSONString}, message.New("Enter text in double quotes."))
	}
	checks := []fields.Check{first}
	for _, c := range t.checks {
		checks = append(checks, shapeCheck(fields.Shape{Kind: first.Shape.Kind, Checks: []fields.Check{c}}, c.Message))
	}
	return checks
}

// itemType reads the one argument without a name, which may be left out.
func (o *typeOptions) itemType() (t declaredType, inJSON []fields.Check, err error) {
	if len(o.positional) == 0 {
		return declaredType{}, nil, nil
	}
	t, err = o.readType(o.positional[0])
	o.positional = o.positional[1:]
	return t, t.inJSON(), err
}

func countMessage(low, high *float64) message.Text {
	switch {
	case high == nil:
		return message.New("The number of items must be at least {0}.", plainNumber(low))
	case *low == *high:
		return message.New("The number of items must be exactly {0}.", plainNumber(low))
	case *low == 0:
		return message.New("The number of items must be at most {0}.", plainNumber(high))
	}
	return message.New("The number of items must be from {0} to {1}.", plainNumber(low), plainNumber(high))
}

// withLiterals lets checks for JSON take varlock's literals too, in a template that is written for varlock.
// Elsewhere the app's own JSON parser reads the value.
func (d *declarer) withLiterals(checks []fields.Check) []fields.Check {
	for i := range checks {
		checks[i].Literals = d.forVarlock
	}
	return checks
}

// collectionChecks are for an array or a record.
func collectionChecks(kind fields.ShapeKind, why message.Text, low, high *float64, items []fields.Check) []fields.Check {
	count := fields.Shape{Kind: kind, Min: int(*low)}
	if high != nil {
		count.Max = new(int(*high))
	}
	checks := []fields.Check{shapeCheck(fields.Shape{Kind: kind}, why), shapeCheck(count, countMessage(low, high))}
	for _, c := range items {
		checks = append(checks, shapeCheck(fields.Shape{Kind: kind, Items: c.Shape}, message.New("An item is wrong. {0}", c.Message)))
	}
	return checks
}

func (o *typeOptions) array() (declaredType, error) {
	item, itemChecks, err := o.itemType()
	if err != nil {
		return item, err
	}
	low, high := o.bounds("minLength", "maxLength", "isLength")
	low = cmp.Or(low, new(1.0))
	unique, onlyOnce := o.flag("unique"), message.New("Give each item only once.")
	bracketed := collectionChecks(fields.JSONArray, message.New("Enter a valid JSON array, in square brackets."), low, high, itemChecks)
	if unique {
		bracketed = append(bracketed, shapeCheck(fields.Shape{Kind: fields.JSONArray, Unique: true}, onlyOnce))
	}
	format := o.text("format")
	if format == "json" || item.kind == fields.JSON || item.kind == fields.List {
		return declaredType{kind: fields.JSON, checks: append(o.withLiterals(bracketed), o.primaryChecks()...)}, nil
	}

	nested := slices.Clone(bracketed)
	separator := cmp.Or(o.text("separator"), ",")
	each := func(c fields.Check, why message.Text) fields.Check {
		c.Kind, c.Separator, c.Message = fields.EachItem, separator, why
		return c
	}
	checks := []fields.Check{each(fields.Check{Min: low, Max: high}, countMessage(low, high))}
	for _, c := range item.checks {
		checks = append(checks, each(fields.Check{Items: []fields.Check{c}}, message.New("An item is wrong. {0} Put “{1}” between items.", c.Message, separator)))
	}
	if unique {
		checks = append(checks, each(fields.Check{Unique: true}, onlyOnce))
	}
	if format == "" {
		// As in varlock, the first character decides which of the two forms a value has.
		if item.kind == "" || item.kind == fields.String {
			unsplit := &fields.Shape{Kind: fields.JSONString, Checks: []fields.Check{{Kind: fields.Avoids, Pattern: quotePattern(separator)}}}
			bracketed = append(bracketed, shapeCheck(fields.Shape{Kind: fields.JSONArray, Items: unsplit}, message.New("An item cannot hold “{0}”, since the app would split it there.", separator)))
		}
		for i := range bracketed {
			bracketed[i].Literals = true
		}
		bracketed[0].Message = message.New("Close the square bracket, and put commas between the items.")
		checks = append(unless(fields.Matches, checks), unless(fields.Avoids, bracketed)...)
	}
	return declaredType{kind: fields.List, options: item.options, checks: checks, nested: nested}, nil
}

// unless makes checks step aside for a value that does, or does not, open with a square bracket.
func unless(opens fields.CheckKind, checks []fields.Check) []fields.Check {
	for i, c := range checks {
		checks[i] = fields.Check{Kind: fields.AnyOf, Items: []fields.Check{{Kind: opens, Pattern: `^\[`}, c}, Message: c.Message}
	}
	return checks
}

// primaryChecks reads primary={flag=main, highest=rank, unless=readonly}.
func (o *typeOptions) primaryChecks() []fields.Check {
	option, given := o.take("primary")
	if !given {
		return nil
	}
	parts := typeOptions{declarer: o.declarer, unread: option.Args}
	flag, highest, unless := parts.text("flag"), parts.text("highest"), parts.text("unless")
	if flag == "" || len(parts.unread) > 0 {
		o.ignore(option, errNeedsForm("primary={flag=main, highest=rank, unless=readonly}"))
		return nil
	}
	var checks []fields.Check
	add := func(p fields.Primary, why message.Text) {
		checks = append(checks, shapeCheck(fields.Shape{Kind: fields.JSONArray, Primary: &p}, why))
	}
	add(fields.Primary{Flag: flag}, message.New("Only one item may have “{0}” true.", flag))
	if highest != "" {
		add(fields.Primary{Flag: flag, Highest: highest}, message.New("The item with “{0}” true needs a greater “{1}” than all others.", flag, highest))
	}
	if unless != "" {
		add(fields.Primary{Flag: flag, Unless: unless}, message.New("The item with “{0}” true cannot have “{1}” true.", flag, unless))
	}
	return checks
}

func wantObject() message.Text { return message.New("Enter a valid JSON object, in curly brackets.") }

// record needs the fewest members that are given, unless an option says otherwise.
func (o *typeOptions) record(fewest float64) (declaredType, error) {
	item, itemChecks, err := o.itemType()
	if err != nil {
		return item, err
	}
	low, high := o.bounds("entriesMinLength", "entriesMaxLength", "entriesIsLength")
	low = cmp.Or(low, &fewest)
	checks := collectionChecks(fields.JSONObject, wantObject(), low, high, itemChecks)
	if option, given := o.take("keyType"); given {
		names, err := o.readType(option)
		if err != nil {
			o.ignore(option, err)
		}
		for _, c := range names.checks {
			checks = append(checks, shapeCheck(fields.Shape{Kind: fields.JSONObject, Names: []fields.Check{c}}, message.New("A member's name is wrong. {0}", c.Message)))
		}
	}
	return declaredType{kind: fields.JSON, checks: o.withLiterals(checks)}, nil
}

// object reads object(id=string, weight=optional(number)).
func (o *typeOptions) object() (declaredType, error) {
	checks := []fields.Check{shapeCheck(fields.Shape{Kind: fields.JSONObject}, wantObject())}
	add := func(m fields.Member, why message.Text) {
		checks = append(checks, shapeCheck(fields.Shape{Kind: fields.JSONObject, Members: []fields.Member{m}}, why))
	}
	for _, member := range o.unread {
		name := member.Name
		if member.Kind == envspec.Call && member.Text == "optional" && len(member.Args) == 1 {
			member = member.Args[0]
		} else {
			add(fields.Member{Name: name}, message.New("The member “{0}” is missing.", name))
		}
		t, err := o.readType(member)
		if err != nil {
			return t, err
		}
		for _, c := range t.inJSON() {
			add(fields.Member{Name: name, Optional: true, Shape: c.Shape}, message.New("The member “{0}” is wrong. {1}", name, c.Message))
		}
	}
	o.unread = nil
	return declaredType{kind: fields.JSON, checks: checks}, nil
}
