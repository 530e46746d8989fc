package fields

import (
	"cmp"

	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// A type that holds others gets one check for each check of theirs, so that a message can say just what is wrong.

func shapeCheck(shape Shape, why message.Text) Check {
	return Check{Kind: IsJSON, Shape: &shape, Message: why}
}

// inJSON gives the checks of a type for a value inside a JSON text.
func (t declaredType) inJSON() []Check {
	var first Check
	switch t.kind {
	case JSON:
		return t.checks
	case Boolean:
		return []Check{shapeCheck(Shape{Kind: JSONBoolean}, message.New("Enter true or false, without quotes."))}
	case Integer, Number, Port:
		first = shapeCheck(Shape{Kind: JSONNumber}, message.New("Enter a number, without quotes."))
	default:
		first = shapeCheck(Shape{Kind: JSONString}, message.New("Enter text in double quotes."))
	}
	checks := []Check{first}
	for _, c := range t.checks {
		checks = append(checks, shapeCheck(Shape{Kind: first.Shape.Kind, Checks: []Check{c}}, c.Message))
	}
	return checks
}

// itemType reads the one argument without a name, which may be left out.
func (o *typeOptions) itemType() (t declaredType, given bool, err error) {
	if len(o.positional) == 0 {
		return declaredType{}, false, nil
	}
	t, err = o.readType(o.positional[0])
	o.positional = o.positional[1:]
	return t, true, err
}

func countMessage(low, high *float64) message.Text {
	switch {
	case high == nil:
		return message.New("The number of items must be at least {0}.", plainNumber(low))
	case *low == *high:
		return message.New("The number of items must be exactly {0}.", plainNumber(low))
	}
	return message.New("The number of items must be from {0} to {1}.", plainNumber(low), plainNumber(high))
}

// collectionChecks are for an array or a record. As in varlock, it needs one item unless told otherwise.
func collectionChecks(kind ShapeKind, why message.Text, low, high *float64, items []Check) []Check {
	low = cmp.Or(low, new(1.0))
	count := Shape{Kind: kind, Min: int(*low)}
	if high != nil {
		count.Max = new(int(*high))
	}
	checks := []Check{shapeCheck(Shape{Kind: kind}, why), shapeCheck(count, countMessage(low, high))}
	for _, c := range items {
		checks = append(checks, shapeCheck(Shape{Kind: kind, Items: c.Shape}, message.New("An item is wrong. {0}", c.Message)))
	}
	return checks
}

func (o *typeOptions) array() (declaredType, error) {
	item, typed, err := o.itemType()
	if err != nil {
		return item, err
	}
	var itemChecks []Check
	if typed {
		itemChecks = item.inJSON()
	}
	low, high := o.bounds("minLength", "maxLength", "isLength")
	asJSON := collectionChecks(JSONArray, message.New("Enter a valid JSON array, in square brackets."), low, high, itemChecks)
	format := o.text("format")
	if format == "json" || item.kind == JSON {
		return declaredType{kind: JSON, checks: append(asJSON, o.primaryChecks()...)}, nil
	}

	separator := cmp.Or(o.text("separator"), ",")
	var checks []Check
	add := func(c Check, why message.Text) {
		c.Kind, c.Separator, c.Message = EachItem, separator, why
		if format == "" {
			// varlock also takes a JSON array, so this check steps aside for one.
			c = Check{Kind: AnyOf, Items: []Check{c, asJSON[0]}, Message: why}
		}
		checks = append(checks, c)
	}
	if low != nil || high != nil {
		add(Check{Min: low, Max: high}, countMessage(cmp.Or(low, new(1.0)), high))
	}
	for _, c := range item.checks {
		add(Check{Items: []Check{c}}, message.New("An item is wrong. {0} Put “{1}” between items.", c.Message, separator))
	}
	if o.flag("unique") {
		add(Check{Unique: true}, message.New("Give each item only once."))
	}
	if format == "" && (typed || low != nil || high != nil) {
		for _, c := range asJSON[1:] {
			checks = append(checks, Check{Kind: AnyOf, Items: []Check{{Kind: Avoids, Pattern: `^\[`}, c}, Message: c.Message})
		}
	}
	return declaredType{kind: List, options: item.options, checks: checks}, nil
}

// primaryChecks reads primary={flag=main, highest=rank, unless=readonly}.
func (o *typeOptions) primaryChecks() []Check {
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
	var checks []Check
	add := func(p Primary, why message.Text) {
		checks = append(checks, shapeCheck(Shape{Kind: JSONArray, Primary: &p}, why))
	}
	add(Primary{Flag: flag}, message.New("Only one item may have “{0}” true.", flag))
	if highest != "" {
		add(Primary{Flag: flag, Highest: highest}, message.New("The item with “{0}” true needs a greater “{1}” than all others.", flag, highest))
	}
	if unless != "" {
		add(Primary{Flag: flag, Unless: unless}, message.New("The item with “{0}” true cannot have “{1}” true.", flag, unless))
	}
	return checks
}

func wantObject() message.Text { return message.New("Enter a valid JSON object, in curly brackets.") }

func (o *typeOptions) record() (declaredType, error) {
	item, typed, err := o.itemType()
	if err != nil {
		return item, err
	}
	var itemChecks []Check
	if typed {
		itemChecks = item.inJSON()
	}
	low, high := o.bounds("entriesMinLength", "entriesMaxLength", "entriesIsLength")
	checks := collectionChecks(JSONObject, wantObject(), low, high, itemChecks)
	if option, given := o.take("keyType"); given {
		names, err := o.readType(option)
		if err != nil {
			o.ignore(option, err)
		}
		for _, c := range names.checks {
			checks = append(checks, shapeCheck(Shape{Kind: JSONObject, Names: []Check{c}}, message.New("A member's name is wrong. {0}", c.Message)))
		}
	}
	return declaredType{kind: JSON, checks: checks}, nil
}

// object reads object(id=string, weight=optional(number)).
func (o *typeOptions) object() (declaredType, error) {
	checks := []Check{shapeCheck(Shape{Kind: JSONObject}, wantObject())}
	add := func(m Member, why message.Text) {
		checks = append(checks, shapeCheck(Shape{Kind: JSONObject, Members: []Member{m}}, why))
	}
	for _, member := range o.unread {
		name := member.Name
		if member.Kind == envspec.Call && member.Text == "optional" && len(member.Args) == 1 {
			member = member.Args[0]
		} else {
			add(Member{Name: name}, message.New("The member “{0}” is missing.", name))
		}
		t, err := o.readType(member)
		if err != nil {
			return t, err
		}
		for _, c := range t.inJSON() {
			add(Member{Name: name, Optional: true, Shape: c.Shape}, message.New("The member “{0}” is wrong. {1}", name, c.Message))
		}
	}
	o.unread = nil
	return declaredType{kind: JSON, checks: checks}, nil
}
