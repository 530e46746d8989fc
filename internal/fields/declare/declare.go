// Package declare lays the decorators of a template, and of a rules file, over a guessed schema.
package declare

import (
	"encoding/json"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

const maxNotes = 100

// Scan parts a file into its decorators and the prose that is left.
func Scan(file *envfile.File) envspec.Document { return envspec.Scan(file, takesWords) }

// Apply follows a template's decorators, then those of the rules file, which may be nil.
func Apply(schema *fields.Schema, template envspec.Document, rules *envfile.File) {
	d := declarer{schema: schema, declared: map[*fields.Field]*declaration{}, types: map[string]declaredType{},
		features: map[string]*fields.Feature{}, corrected: map[*fields.Feature]bool{}}
	d.forVarlock = isForVarlock(schema, template)
	d.follow(template)
	if rules != nil {
		d.inRules = true
		document := Scan(rules)
		d.follow(document)
		d.noteAddedKeys(document.Prose)
	}
	d.finish()
}

// isForVarlock tells a template that varlock reads, by a decorator that only it needs or by one of its literals.
func isForVarlock(schema *fields.Schema, template envspec.Document) bool {
	return slices.ContainsFunc(template.Decorators, func(d envspec.Decorator) bool {
		return d.Name == "import" || d.Name == "plugin" || strings.HasPrefix(d.Name, "generate") && d.Name != "generate"
	}) || len(template.Decorators) > 0 && slices.ContainsFunc(schema.Fields, func(f *fields.Field) bool {
		_, isLiteral := envspec.ParseLiteral(f.Default)
		return isLiteral && !json.Valid([]byte(f.Default))
	})
}

// source names the decorator that is being followed.
func (d *declarer) source() fields.Source {
	reason := message.New("Line {0} of the template says so, with @{1}.", d.current.Line, d.current.Name)
	if d.inRules {
		reason = message.New("Line {0} of the rules file says so, with @{1}.", d.current.Line, d.current.Name)
	}
	return fields.Source{Evidence: fields.Declared, Reason: reason}
}

// declarer holds what is known while decorators are followed.
type declarer struct {
	schema     *fields.Schema
	forVarlock bool
	inRules    bool
	current    envspec.Decorator
	defaults   rootDefaults
	declared   map[*fields.Field]*declaration
	types      map[string]declaredType    // by how they are written; most keys share theirs with others
	features   map[string]*fields.Feature // the declared ones, by name
	corrected  map[*fields.Feature]bool   // guessed ones that a decorator takes a key from; true if it goes to another
	// What the file has asked for so far, since a short decorator can cost much.
	patternSizes, checks int
}

// declaration is what must be remembered about a field until all decorators are read.
type declaration struct {
	typeRules []fields.Assertion // of a type that depends on other keys
	recipeAt  *fields.Note       // where @generate stands
	assumed   bool
	typed     bool // by @type
}

func (d *declarer) about(f *fields.Field) *declaration {
	if d.declared[f] == nil {
		d.declared[f] = &declaration{}
	}
	return d.declared[f]
}

// follow goes through a file's decorators in stages, since a condition needs the types of the keys
// that it names, and those need to know how keys are spelt.
func (d *declarer) follow(document envspec.Document) {
	owners := document.Owners(func(key string) bool { return d.inRules || d.schema.Listed(key) != nil })
	for stage := range stageCount {
		for i, decorator := range document.Decorators {
			if stageOf(decorator.Name) != stage {
				continue
			}
			d.current = decorator
			if err := d.followOne(owners[i]); err != nil {
				d.note(message.New("@{0} is ignored. {1}", decorator.Name, message.Of(err)))
			}
		}
	}
}

func (d *declarer) followOne(owner *envfile.Entry) error {
	decorator := d.current
	onFile, onField := fileDecorator(decorator.Name), fieldDecorator(decorator.Name)
	var f *fields.Field
	if owner != nil {
		f = d.schema.Listed(owner.Key)
	}
	switch {
	case onFile == nil && onField == nil:
		return unknownDecorator(decorator.Name)
	case decorator.Err != nil:
		if f != nil && decorator.Name == "sensitive" {
			declareSecret(f, true, d.source())
		}
		return decorator.Err
	case onFile != nil:
		return onFile(d, decorator)
	case f != nil:
		return onField(d, f, decorator)
	case decorator.Words != "", owner != nil && owner.Kind == envfile.Assignment:
		// Prose, or a key that noteAddedKeys reports.
		return nil
	case owner != nil:
		return d.unknownKey(owner.Key)
	}
	return message.New("It must stand directly above a key, with no blank line or divider between.")
}

func (d *declarer) noteAddedKeys(rules *envfile.File) {
	for _, e := range rules.Entries {
		d.current.Line = e.Line
		switch {
		case e.Kind == envfile.Broken:
			d.note(message.New("This line is neither a comment nor a key. Write a key as KEY= below its decorators."))
		case e.Kind == envfile.Assignment && d.schema.Listed(e.Key) == nil:
			d.note(message.New("A rules file cannot add keys. {0}", d.unknownKey(e.Key)))
		}
	}
}

func (d *declarer) note(why message.Text) {
	d.addNote(fields.Note{InRules: d.inRules, Line: d.current.Line, Message: why})
}

func (d *declarer) addNote(note fields.Note) {
	if len(d.schema.Notes) == maxNotes {
		note.Message = message.New("Further decorators are ignored too, but are not listed. Fix these first.")
	}
	if len(d.schema.Notes) <= maxNotes {
		d.schema.Notes = append(d.schema.Notes, note)
	}
}

// key finds the field that $KEY, ref(KEY) or KEY names.
func (d *declarer) key(v envspec.Value) (*fields.Field, error) {
	if v.Kind == envspec.Call && v.Text == "ref" && len(v.Args) == 1 {
		v = v.Args[0]
	}
	if v.Kind != envspec.Reference && !v.IsLiteral() {
		return nil, message.New("A key such as $PORT must stand in place of {0}.", v)
	}
	if f := d.schema.Listed(v.Text); f != nil {
		return f, nil
	}
	return nil, d.unknownKey(v.Text)
}

func (d *declarer) unknownKey(key string) message.Text {
	// The search goes through all keys, so it stops once nobody will see its result.
	if len(d.schema.Notes) < maxNotes {
		if nearest := d.schema.Nearest(key); nearest != "" {
			return message.New("The template has no key {0}. Did you mean {1}?", key, nearest)
		}
	}
	return message.New("The template has no key {0}.", key)
}

func (d *declarer) finish() {
	for _, f := range d.schema.Fields {
		declared := d.declared[f]
		if declared == nil {
			declared = &declaration{}
		}
		d.defaults.apply(f, declared)
		if f.Level == fields.Required && f.ShownWhen != nil {
			// Required is kept for what always holds.
			f.Level, f.RequiredWhen, f.RequiredBecause = fields.Optional, f.ShownWhen, ""
		}
		if declared.typed {
			allowComputedValue(f)
		}
		d.schema.Rules = append(d.schema.Rules, declared.typeRules...)
		if f.Generate != nil && f.Broken(f.Generate.Specimen()) != nil {
			f.Generate = nil
			if at := declared.recipeAt; at != nil {
				at.Message = message.New("@generate is ignored. What it makes does not fit the key's type.")
				d.addNote(*at)
			}
		}
	}
	d.finishFeatures()
	slices.SortStableFunc(d.schema.Notes, func(a, b fields.Note) int {
		switch {
		case a.InRules == b.InRules:
			return a.Line - b.Line
		case a.InRules:
			return 1
		}
		return -1
	})
}
