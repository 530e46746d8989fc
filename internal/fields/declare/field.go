package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
	"configui/internal/patterns"
	"configui/internal/secret"
)

const (
	maxSecretSize = 1024
	maxLinks      = 20
)

func errNeedsForm(form string) error { return message.New("Write it like this: {0}", form) }

func (d *declarer) required(f *fields.Field, decorator envspec.Decorator) error {
	negated := decorator.Name == "optional"
	if on, ok := decorator.Value.Bool(); ok {
		declareLevel(f, levelIf(on != negated, fields.Required), nil, d.source())
		return nil
	}
	when, because, err := d.explainedCondition(decorator)
	if err != nil {
		return err
	}
	if negated {
		when = negation(when)
	}
	level := fields.Optional
	if f.Declares(fields.AboutNeed) && f.Level == fields.Recommended {
		level = fields.Recommended
	}
	declareLevel(f, level, when, d.source())
	f.RequiredBecause = because
	return nil
}

func (d *declarer) recommended(f *fields.Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok {
		return errNeedsForm("@recommended")
	}
	var when *fields.Rule
	if f.Declares(fields.AboutNeed) {
		when = f.RequiredWhen
	}
	declareLevel(f, levelIf(on, fields.Recommended), when, d.source())
	return nil
}

func levelIf(on bool, level fields.Level) fields.Level {
	if on {
		return level
	}
	return fields.Optional
}

func declareLevel(f *fields.Field, level fields.Level, requiredWhen *fields.Rule, source fields.Source) {
	f.Learn(fields.AboutNeed, source)
	f.Level, f.RequiredWhen = level, requiredWhen
}

// sensitive masks a value that is secret only under a condition all the time: once shown, it stays seen.
func (d *declarer) sensitive(f *fields.Field, decorator envspec.Decorator) error {
	v := decorator.Value
	if v.Kind == envspec.Object {
		v = envspec.Value{Text: "true"}
		for _, option := range decorator.Value.Args {
			if option.Name == "enabled" {
				v = option
			}
		}
	}
	on, ok := v.Bool()
	declareSecret(f, !ok || on == (decorator.Name == "sensitive"), d.source())
	return nil
}

func declareSecret(f *fields.Field, isSecret bool, source fields.Source) {
	f.Learn(fields.AboutSecrecy, source)
	f.Secret, f.PasswordOnly = isSecret, false
}

// textOf reads @name=text, @name(text) and `@name text` alike.
func textOf(decorator envspec.Decorator) (string, error) {
	if decorator.Bare && decorator.Words != "" {
		return decorator.Words, nil
	}
	args, named := decorator.Args()
	oneText := len(args) == 1 && len(named) == 0 && args[0].IsLiteral()
	if !oneText || decorator.Words != "" && args[0].Kind == envspec.Word {
		return "", errNeedsForm("@" + decorator.Name + `="some text"`)
	}
	return args[0].Text, nil
}

func (d *declarer) example(f *fields.Field, decorator envspec.Decorator) error {
	return setText(&f.Example, decorator)
}

func (d *declarer) unit(f *fields.Field, decorator envspec.Decorator) error {
	return setText(&f.Unit, decorator)
}

func (d *declarer) consequence(f *fields.Field, decorator envspec.Decorator) error {
	return setText(&f.Consequence, decorator)
}

func (d *declarer) assumed(f *fields.Field, decorator envspec.Decorator) error {
	if decorator.Bare {
		// Templates for dottie write `@default value` as a remark, and leave an empty value out.
		return nil
	}
	err := setText(&f.Assumed, decorator)
	d.about(f).assumed = err == nil
	return err
}

func setText(target *string, decorator envspec.Decorator) error {
	text, err := textOf(decorator)
	if err == nil {
		*target = text
	}
	return err
}

func (d *declarer) deprecated(f *fields.Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	switch {
	case !ok || decorator.Bare && decorator.Words != "":
		return setText(&f.Deprecated, decorator)
	case on:
		f.Deprecated = fields.DeprecatedWithoutAdvice
	default:
		f.Deprecated = ""
	}
	return nil
}

func (d *declarer) docs(f *fields.Field, decorator envspec.Decorator) error {
	link, _, _ := strings.Cut(decorator.Words, " ")
	if args, _ := decorator.Args(); len(args) > 0 {
		link = args[len(args)-1].Text
	}
	switch {
	case patterns.StartsWebAddress(link):
		if len(f.Docs) < maxLinks && !slices.Contains(f.Docs, link) {
			f.Docs = append(f.Docs, link)
		}
	case !decorator.Bare || decorator.Words == "":
		return message.New("It needs a link that begins with https:// or http://.")
	}
	return nil
}

func (d *declarer) sample(f *fields.Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok {
		return errNeedsForm("@sample")
	}
	f.Learn(fields.AboutPlaceholder, d.source())
	f.Placeholder = on && f.Default != ""
	return nil
}

func (d *declarer) suggest(f *fields.Field, decorator envspec.Decorator) error {
	args, _ := decorator.Args()
	options, ok := literals(args)
	switch {
	case !ok:
		return errNeedsForm("@suggest(one, two)")
	case f.Type == fields.Boolean || f.Type == fields.Choice:
		if slices.ContainsFunc(f.Checks, func(c fields.Check) bool { return c.IsDeclared() }) {
			return message.New("The key's type already lists its values.")
		}
		f.Type, f.Checks = fields.String, nil
	}
	f.Options, f.OpenOptions = options, true
	return nil
}

// literals gives the texts of one or more values, if all are plain text.
func literals(values []envspec.Value) ([]string, bool) {
	texts := make([]string, len(values))
	for i, v := range values {
		if !v.IsLiteral() {
			return nil, false
		}
		texts[i] = v.Text
	}
	return texts, len(texts) > 0
}

func (d *declarer) fallback(f *fields.Field, decorator envspec.Decorator) error {
	var others []*fields.Field
	if !isOff(decorator) {
		var err error
		if others, err = d.keys(decorator, "@fallback($FIRST, $SECOND)"); err != nil {
			return err
		}
	}
	f.Learn(fields.AboutFallback, d.source())
	f.FallsBackTo = nil
	for _, other := range others {
		f.FallsBackTo = append(f.FallsBackTo, other.Key)
	}
	return nil
}

func (d *declarer) shownWhen(f *fields.Field, decorator envspec.Decorator) error {
	if on, _ := decorator.Value.Bool(); on && !decorator.Bare {
		f.ShownWhen = nil
		return nil
	}
	when, _, err := d.explainedCondition(decorator)
	if err != nil {
		return err
	}
	if slices.Contains(when.Keys(), f.Key) {
		return message.New("A key cannot be its own switch, since it could never be shown again.")
	}
	f.ShownWhen = when
	return nil
}

func (d *declarer) generate(f *fields.Field, decorator envspec.Decorator) error {
	v := decorator.Value
	recipe := &secret.Recipe{Encoding: secret.Encoding(v.Text)}
	if on, ok := v.Bool(); ok && !on {
		f.Learn(fields.AboutRecipe, d.source())
		f.Generate = nil
		return nil
	} else if ok {
		recipe = &secret.Recipe{Encoding: secret.Base64URL}
	}
	switch recipe.Encoding {
	case "fernet":
		recipe.Encoding = secret.Fernet
	case secret.Hex, secret.Base64, secret.Base64URL, secret.Alphanumeric, secret.UUID:
	default:
		return errNeedsForm("@generate=hex(32)")
	}
	for _, arg := range v.Args {
		size, isSize := wholeNumber(arg)
		switch isSize = isSize && 0 < size && size <= maxSecretSize; {
		case arg.Name == "prefix" && arg.IsLiteral():
			recipe.Prefix = arg.Text
		case arg.Name == "length" && isSize:
			recipe.Length = size
		case (arg.Name == "" || arg.Name == "bytes") && isSize:
			recipe.Bytes = size
		default:
			return message.New("It takes a number of bytes or a length, up to {0}, and a prefix.", maxSecretSize)
		}
	}
	f.Learn(fields.AboutRecipe, d.source())
	f.Generate = recipe
	d.about(f).recipeAt = &fields.Note{InRules: d.inRules, Line: decorator.Line}
	if !f.Declares(fields.AboutSecrecy) {
		f.Secret, f.PasswordOnly = true, false
	}
	return nil
}
