package declare

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/connection"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// maxListed limits the patterns and the removed keys, which are searched for every key that the template lacks.
const maxListed = 500

// rootDefaults speak for the keys that have no decorator of their own on the matter.
type rootDefaults struct {
	required                func(*fields.Field) bool
	sensitive               func(*fields.Field) bool
	requiredBy, sensitiveBy fields.Source
	assumed                 bool
	environment             *fields.Field // what forEnv asks
}

func (r rootDefaults) apply(f *fields.Field, declared *declaration) {
	if r.required != nil && !f.Declares(fields.AboutNeed) {
		declareLevel(f, levelIf(!f.Disabled && r.required(f), fields.Required), nil, r.requiredBy)
	}
	if r.sensitive != nil && !f.Declares(fields.AboutSecrecy) {
		declareSecret(f, r.sensitive(f), r.sensitiveBy)
	}
	if r.assumed && !declared.assumed && !f.Placeholder && !strings.Contains(f.Default, "${") {
		f.Assumed = f.Default
	}
	if f.Declares(fields.AboutSecrecy) && !f.Secret && declared.recipeAt == nil {
		f.Generate = nil
	}
}

func (d *declarer) defaultRequired(decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok && decorator.Value.Text != "infer" {
		return message.New("It takes true, false or infer.")
	}
	d.defaults.requiredBy = d.source()
	d.defaults.required = func(f *fields.Field) bool { return on || !ok && f.Default != "" }
	return nil
}

func (d *declarer) defaultSensitive(decorator envspec.Decorator) error {
	v := decorator.Value
	if on, ok := v.Bool(); ok {
		d.defaults.sensitiveBy = d.source()
		d.defaults.sensitive = func(*fields.Field) bool { return on }
		return nil
	}
	prefixes, ok := literals(v.Args)
	if !ok || v.Text != "inferFromPrefix" || len(prefixes) != 1 {
		return message.New("It takes true, false or inferFromPrefix(PUBLIC_).")
	}
	d.defaults.sensitiveBy = d.source()
	d.defaults.sensitive = func(f *fields.Field) bool { return !strings.HasPrefix(f.Key, prefixes[0]) }
	return nil
}

func (d *declarer) valuesAreDefaults(decorator envspec.Decorator) error {
	return setFlag(&d.defaults.assumed, decorator)
}

func (d *declarer) caseInsensitive(decorator envspec.Decorator) error {
	var on bool
	err := setFlag(&on, decorator)
	if on && !d.schema.CaseInsensitive {
		d.schema.IgnoreCase()
	}
	return err
}

func setFlag(target *bool, decorator envspec.Decorator) error {
	on, ok := decorator.Value.Bool()
	if !ok {
		return errNeedsForm("@" + decorator.Name)
	}
	*target = on
	return nil
}

func (d *declarer) currentEnv(decorator envspec.Decorator) (err error) {
	d.defaults.environment, err = d.key(decorator.Value)
	return err
}

// target keeps a template from having a save overwrite anything but an environment file beside it.
func (d *declarer) target(decorator envspec.Decorator) error {
	name, err := textOf(decorator)
	if err != nil {
		return err
	}
	plain := !strings.ContainsFunc(name, func(r rune) bool {
		return r > 'z' || !ascii.IsLetter(byte(r)) && !ascii.IsDigit(byte(r)) && !strings.ContainsRune("._-", r)
	})
	if !plain || !envfile.IsTargetName(name) || strings.HasSuffix(name, ".") {
		return message.New("The target must be a plain file name such as .env.local or app.env, and not a template's.")
	}
	d.schema.Target = name
	return nil
}

func (d *declarer) allowKeys(decorator envspec.Decorator) error {
	if d.inRules {
		return message.New("Only the template may allow further keys.")
	}
	args, _ := decorator.Args()
	patterns, ok := literals(args)
	if !ok {
		return errNeedsForm("@allowKeys(MCP_*)")
	}
	for _, pattern := range patterns {
		prefix, suffix, starred := strings.Cut(pattern, "*")
		if !starred || len(prefix) < 2 || !fields.IsKey(prefix+suffix) {
			return message.New("A pattern needs a prefix of at least two characters and then one *, as MCP_* has.")
		}
	}
	if len(d.schema.Patterns)+len(patterns) > maxListed {
		return errTooMany()
	}
	d.schema.Patterns = append(d.schema.Patterns, patterns...)
	return nil
}

func errTooMany() error { return message.New("A template may have up to {0} of these.", maxListed) }

func (d *declarer) removed(decorator envspec.Decorator) error {
	args, named := decorator.Args()
	if len(args) != 1 || !fields.IsKey(args[0].Text) || !atMost(named, "use") {
		return errNeedsForm("@removed(OLD_KEY, use=$NEW_KEY)")
	}
	removal := fields.Removal{Key: args[0].Text}
	switch {
	case d.schema.Listed(removal.Key) != nil:
		return message.New("The template still has {0}. Take it out, or mark it @deprecated.", removal.Key)
	case len(d.schema.Removed) == maxListed:
		return errTooMany()
	case len(named) == 1 && named[0].Kind == envspec.Quoted:
		removal.Replacement = named[0].Text
	case len(named) == 1:
		replacement, err := d.key(named[0])
		if err != nil {
			return err
		}
		removal.Replacement = replacement.Key
	}
	d.schema.Removed = append(d.schema.Removed, removal)
	return nil
}

func (d *declarer) preset(decorator envspec.Decorator) error {
	const form = `@preset("Name", group="Provider", KEY=value)`
	args, named := decorator.Args()
	names, ok := literals(args)
	if _, plain := literals(named); !ok || !plain || len(names) != 1 {
		return errNeedsForm(form)
	}
	preset := fields.Preset{Name: names[0]}
	for _, arg := range named {
		if arg.Name == "group" {
			preset.Group = arg.Text
			continue
		}
		f := d.schema.Listed(arg.Name)
		if f == nil {
			return d.unknownKey(arg.Name)
		}
		if broken := f.Broken(arg.Text); arg.Text != "" && broken != nil {
			return message.New("Its value for {0} does not fit. {1}", f.Key, broken.Message)
		}
		preset.Values = append(preset.Values, fields.Assignment{Key: f.Key, Value: arg.Text})
	}
	if len(preset.Values) == 0 {
		return errNeedsForm(form)
	}
	d.schema.Presets = append(d.schema.Presets, preset)
	return nil
}

func (d *declarer) connection(decorator envspec.Decorator) error {
	args, named := decorator.Args()
	if len(args) != 1 || !args[0].IsLiteral() {
		return errNeedsForm("@connection(postgres, url=$DATABASE_URL)")
	}
	if kinds := connection.Kinds(); !slices.Contains(kinds, args[0].Text) {
		return unknownWord(args[0].Text, strings.Join(kinds, " "))
	}
	declared := fields.Connection{Kind: args[0].Text, Keys: map[string]string{}}
	for _, arg := range named {
		if roles := connection.Roles(); !slices.Contains(roles, arg.Name) {
			return unknownWord(arg.Name, strings.Join(roles, " "))
		}
		f, err := d.key(arg)
		if err != nil {
			return err
		}
		declared.Keys[arg.Name] = f.Key
	}
	if err := connection.CheckDeclared(declared); err != nil {
		return err
	}
	d.schema.Connections = append(d.schema.Connections, declared)
	return nil
}
