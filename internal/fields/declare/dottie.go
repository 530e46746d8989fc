package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

const (
	maxDottieLength = 4096
	maxDottieKeys   = 16
)

// dottie follows a list of go-playground/validator tags: all that commas part must hold, and one of those that bars part.
func (d *declarer) dottie(f *fields.Field, decorator envspec.Decorator) error {
	if len(decorator.Value.Text) > maxDottieLength {
		return message.New("It is longer than {0} characters.", maxDottieLength)
	}
	var declared declaredType
	var mayBeEmpty bool
	level, conditions := fields.Optional, []*fields.Rule(nil)
	for tag := range strings.SplitSeq(decorator.Value.Text, ",") {
		name, parameter, _ := strings.Cut(strings.TrimSpace(tag), "=")
		var err error
		switch {
		case name == "omitempty":
			mayBeEmpty = true
		case name == "required":
			// dottie passes over a key that is commented out, so the app can do without it.
			level = levelIf(!f.Disabled, fields.Required)
		case strings.HasPrefix(name, "required_"), strings.HasPrefix(name, "excluded_"):
			var when *fields.Rule
			if when, err = d.dottieCondition(name, parameter); err == nil && name[0] == 'r' {
				conditions = append(conditions, when)
			} else if err == nil {
				d.exclude(f, when)
			}
		default:
			var t declaredType
			t, err = dottieAlternatives(strings.TrimSpace(tag))
			declared.add(t)
			// dottie checks an empty value like any other, unless omitempty came first.
			if !mayBeEmpty && !f.Disabled && len(conditions) == 0 && !fields.PassesAll(t.checks, "") {
				level = fields.Required
			}
		}
		if err != nil {
			d.note(message.New("The rule {0} is ignored. {1}", name, message.Of(err)))
		}
	}
	switch len(conditions) {
	case 0:
		declareLevel(f, level, nil, d.source())
	case 1:
		declareLevel(f, level, conditions[0], d.source())
	default:
		declareLevel(f, level, operation(fields.OpOr, conditions...), d.source())
	}
	if declared.kind != "" {
		declareType(f, declared, d.source())
		return nil
	}
	// With no word on the type, the guess at it stands.
	for _, c := range declared.checks {
		c.Source = d.source()
		f.Checks = append(f.Checks, c)
	}
	return nil
}

func (t *declaredType) add(other declaredType) {
	if t.kind == "" || t.kind == fields.String && other.kind != "" || other.kind == fields.Choice {
		t.kind, t.options = other.kind, other.options
	}
	t.checks = append(t.checks, other.checks...)
}

func (d *declarer) exclude(f *fields.Field, when *fields.Rule) {
	rule := implication(when, operation(fields.OpNot, operation(fields.OpFilled, fields.KeyIsOn(f.Key))))
	d.schema.Rules = append(d.schema.Rules, fields.Assertion{Rule: rule, Keys: rule.Keys(),
		Message: message.New("Leave {0} empty, because of what is set for {1}.", f.Key, strings.Join(when.Keys(), ", "))})
}

func (d *declarer) dottieCondition(name, parameter string) (*fields.Rule, error) {
	_, variant, _ := strings.Cut(name, "_")
	words, step := dottieWords(parameter), 1
	if variant == "if" || variant == "unless" {
		step = 2
	}
	if len(words) == 0 || len(words)%step != 0 || len(words) > maxDottieKeys*step {
		return nil, errNeedsForm("required_if=KEY value, required_with=KEY")
	}
	var parts []*fields.Rule
	for part := range slices.Chunk(words, step) {
		other := d.schema.Listed(part[0])
		switch {
		case other == nil:
			return nil, d.unknownKey(part[0])
		case step == 2:
			parts = append(parts, fields.KeyIsOneOf(other.Key, part[1]))
		default:
			parts = append(parts, operation(fields.OpFilled, fields.KeyIsOn(other.Key)))
		}
	}
	all, some := parts[0], parts[0]
	if len(parts) > 1 {
		all, some = operation(fields.OpAnd, parts...), operation(fields.OpOr, parts...)
	}
	switch variant {
	case "if", "with_all":
		return all, nil
	case "with":
		return some, nil
	case "unless", "without_all":
		return operation(fields.OpNot, some), nil
	case "without":
		return operation(fields.OpNot, all), nil
	}
	return nil, errDottieUnsupported()
}

func errDottieUnsupported() error { return message.New("It is not one that configui supports.") }

// dottieWords splits at spaces, except inside single quotes.
func dottieWords(parameter string) []string {
	var words []string
	for i, part := range strings.Split(parameter, "'") {
		if i%2 == 1 {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	return words
}

func dottieAlternatives(tag string) (declaredType, error) {
	if !strings.Contains(tag, "|") {
		return dottieTag(tag)
	}
	either := fields.Check{Kind: fields.AnyOf, Message: message.New("Enter a value that meets one of these rules: {0}.", strings.ReplaceAll(tag, "|", ", "))}
	for alternative := range strings.SplitSeq(tag, "|") {
		t, err := dottieTag(alternative)
		if err != nil || len(t.checks) == 0 {
			return declaredType{}, err
		}
		either.Items = append(either.Items, t.checks...)
	}
	return declaredType{kind: fields.String, checks: []fields.Check{either}}, nil
}

// dottieTag gives at most one check, and no kind for a tag that says nothing about the type.
func dottieTag(tag string) (declaredType, error) {
	name, parameter, _ := strings.Cut(tag, "=")
	parameter = strings.NewReplacer("0x2C", ",", "0x7C", "|").Replace(parameter)
	one := func(kind fields.Type, c fields.Check) (declaredType, error) {
		return declaredType{kind: kind, checks: []fields.Check{c}}, nil
	}
	switch name {
	case "string":
		return declaredType{kind: fields.String}, nil
	case "dir", "dirpath", "file", "filepath":
		// Whether it exists is not asked: it may be inside a container, or made at the first start.
		return declaredType{kind: fields.Path}, nil
	case "boolean":
		return one(fields.Boolean, fields.Check{Kind: fields.OneOf, Choices: strings.Fields("true false 1 0 t f T F True False TRUE FALSE"), Message: fields.TypeChecks(fields.Boolean)[0].Message})
	case "number":
		return one(fields.Integer, fields.Check{Kind: fields.Matches, Pattern: `^\d+$`, Message: message.New("Enter a whole number, in digits alone.")})
	case "numeric":
		return one(fields.Number, fields.Check{Kind: fields.Matches, Pattern: `^[-+]?\d+(?:\.\d+)?$`, Message: message.New("Enter a number, such as 5 or -0.5.")})
	case "url":
		return one(fields.URL, fields.Check{Kind: fields.ParsesAsURL, Message: message.New("Enter a full URL, with a scheme such as https://.")})
	case "timezone", "json", "port":
		return one(fields.Type(name), fields.TypeChecks(fields.Type(name))[0])
	case "http_url":
		return one(fields.URL, webURLCheck("http", "https"))
	case "https_url":
		return one(fields.URL, webURLCheck("https"))
	case "oneof", "oneofci":
		if choices := dottieWords(parameter); len(choices) > 0 {
			return declaredType{kind: fields.Choice, options: choices, checks: []fields.Check{choiceCheck(choices, name == "oneofci")}}, nil
		}
	case "eq":
		return one("", choiceCheck([]string{parameter}, false))
	case "ne":
		return one("", fields.Check{Kind: fields.Avoids, Pattern: "^" + quotePattern(parameter) + "$", Message: message.New("The template rules this value out. Enter one of your own.")})
	case "startswith":
		return one("", startCheck(parameter))
	case "endswith":
		return one("", endCheck(parameter))
	case "contains":
		return one("", fields.Check{Kind: fields.Matches, Pattern: quotePattern(parameter), Message: message.New("Enter a value that contains {0}.", parameter)})
	case "excludes":
		return one("", fields.Check{Kind: fields.Avoids, Pattern: quotePattern(parameter), Message: message.New("Enter a value that does not contain {0}.", parameter)})
	case "len", "min", "max", "gt", "gte", "lt", "lte":
		if n, ok := fields.Decimal(parameter); ok {
			return one("", dottieLength(name, n))
		}
	}
	if t := formatType(name); t.kind != "" {
		return t, nil
	}
	return declaredType{}, errDottieUnsupported()
}

// dottieLength counts characters even beside the tag number, since dottie hands every value over as a string.
func dottieLength(name string, n float64) fields.Check {
	switch name {
	case "len":
		return lengthChecks(&n, &n)[0]
	case "gt":
		return lengthChecks(new(n+1), nil)[0]
	case "lt":
		return lengthChecks(nil, new(n-1))[0]
	case "min", "gte":
		return lengthChecks(&n, nil)[0]
	}
	return lengthChecks(nil, &n)[0]
}

func webURLCheck(schemes ...string) fields.Check {
	return fields.Check{Kind: fields.ParsesAsURL, Choices: schemes, Message: schemeCheck(schemes...).Message}
}
