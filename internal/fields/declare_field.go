package fields

import (
	"slices"
	"strings"

	"configui/internal/fields/envspec"
	"configui/internal/message"
)

const (
	maxSecretSize = 1024
	maxLinks      = 20
)

func errNeedsForm(form string) error { return message.New("Write it like this: {0}", form) }

func (d *declarer) required(f *Field, decorator envspec.Decorator) error {
	negated := decorator.Name == "optional"
	if on, ok := decorator.Value.Bool(); ok {
		f.declareLevel(levelIf(on != negated, Required), nil)
		return nil
	}
	when, because, err := d.explainedCondition(decorator)
	if err != nil {
		return err
	}
	if negated {
		when = negation(when)
	}
	level := Optional
	if f.LevelDeclared && f.Level == Recommended {
		level = Recommended
	}
	f.declareLevel(level, when)
	f.RequiredBecause = because
	return nil
}

func (d *declarer) recommended(f *Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok {
		return errNeedsForm("@recommended")
	}
	var when *Rule
	if f.LevelDeclared {
		when = f.RequiredWhen
	}
	f.declareLevel(levelIf(on, Recommended), when)
	return nil
}

func levelIf(on bool, level Level) Level {
	if on {
		return level
	}
	return Optional
}

func (f *Field) declareLevel(level Level, requiredWhen *Rule) {
	f.Level, f.RequiredWhen, f.LevelDeclared = level, requiredWhen, true
}

// sensitive masks a value that is secret only under a condition all the time: once shown, it stays seen.
func (d *declarer) sensitive(f *Field, decorator envspec.Decorator) error {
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
	f.declareSecret(!ok || on == (decorator.Name == "sensitive"))
	return nil
}

func (f *Field) declareSecret(secret bool) {
	f.Secret, f.SecretDeclared, f.PasswordOnly = secret, true, false
}

// textOf reads @name=text, @name(text) and `@name text` alike.
func textOf(decorator envspec.Decorator) (string, error) {
	if decorator.Bare && decorator.Words != "" {
		return decorator.Words, nil
	}
	args, named := decorator.Args()
	if len(args) != 1 || len(named) > 0 || !args[0].IsLiteral() || decorator.Words != "" && args[0].Kind == envspec.Word {
		return "", errNeedsForm("@" + decorator.Name + `="some text"`)
	}
	return args[0].Text, nil
}

func (d *declarer) example(f *Field, decorator envspec.Decorator) error {
	return setText(&f.Example, decorator)
}

func (d *declarer) unit(f *Field, decorator envspec.Decorator) error {
	return setText(&f.Unit, decorator)
}

func (d *declarer) consequence(f *Field, decorator envspec.Decorator) error {
	return setText(&f.Consequence, decorator)
}

func (d *declarer) assumed(f *Field, decorator envspec.Decorator) error {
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

func (d *declarer) deprecated(f *Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	switch {
	case !ok || decorator.Bare && decorator.Words != "":
		return setText(&f.Deprecated, decorator)
	case on:
		f.Deprecated = deprecatedWithoutAdvice
	default:
		f.Deprecated = ""
	}
	return nil
}

func (d *declarer) docs(f *Field, decorator envspec.Decorator) error {
	link, _, _ := strings.Cut(decorator.Words, " ")
	if args, _ := decorator.Args(); len(args) > 0 {
		link = args[len(args)-1].Text
	}
	switch {
	case strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://"):
		if len(f.Docs) < maxLinks && !slices.Contains(f.Docs, link) {
			f.Docs = append(f.Docs, link)
		}
	case !decorator.Bare || decorator.Words == "":
		return message.New("It needs a link that begins with https:// or http://.")
	}
	return nil
}

func (d *declarer) sample(f *Field, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok {
		return errNeedsForm("@sample")
	}
	f.Placeholder = on && f.Default != ""
	return nil
}

func (d *declarer) suggest(f *Field, decorator envspec.Decorator) error {
	args, _ := decorator.Args()
	options, ok := literals(args)
	switch {
	case !ok:
		return errNeedsForm("@suggest(one, two)")
	case f.Type == Boolean || f.Type == Choice:
		if slices.ContainsFunc(f.Checks, func(c Check) bool { return c.Declared }) {
			return message.New("The key's type already lists its values.")
		}
		f.Type, f.Checks = String, nil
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

func (d *declarer) fallback(f *Field, decorator envspec.Decorator) error {
	if on, ok := decorator.Value.Bool(); ok && !on {
		f.FallsBackTo = nil
		return nil
	}
	args, _ := decorator.Args()
	if len(args) == 0 {
		return errNeedsForm("@fallback($FIRST, $SECOND)")
	}
	var keys []string
	for _, arg := range args {
		other, err := d.key(arg)
		if err != nil {
			return err
		}
		keys = append(keys, other.Key)
	}
	f.FallsBackTo = keys
	return nil
}

func (d *declarer) shownWhen(f *Field, decorator envspec.Decorator) error {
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

func (d *declarer) generate(f *Field, decorator envspec.Decorator) error {
	v := decorator.Value
	recipe := &Recipe{Encoding: Encoding(v.Text)}
	if on, ok := v.Bool(); ok && !on {
		f.Generate = nil
		return nil
	} else if ok {
		recipe = &Recipe{Encoding: Base64URL}
	}
	switch recipe.Encoding {
	case "fernet":
		recipe.Encoding = Fernet
	case Hex, Base64, Base64URL, Alphanumeric, UUID:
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
	f.Generate = recipe
	d.about(f).recipeAt = &Note{InRules: d.inRules, Line: decorator.Line}
	if !f.SecretDeclared {
		f.Secret, f.PasswordOnly = true, false
	}
	return nil
}
