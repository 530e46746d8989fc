// Package guess works out what a template says of its keys through names, values and prose.
// docs/contributing/guessing.md lists the rules.
package guess

import (
	"slices"
	"sync"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/fields/outline"
	"configui/internal/message"
)

// Schema reads a template as if it had no decorators.
func Schema(template *envfile.File) *fields.Schema {
	keys := outline.Read(template)
	g := newGuesser(keys)
	g.forEachKey(func(s *subject) {
		s.guessSecret()
		s.guessType()
		s.guessRecipe()
		s.guessPlaceholder()
		s.guessFallbacks()
		s.guessLevel()
	})
	all := make([]*fields.Field, len(keys))
	for i := range all {
		all[i] = &g.fields[i]
	}
	g.followReferences()
	g.guessEssentials()
	g.guessFeatures()
	schema := fields.NewSchema(all, Field)
	schema.Intros = Intros(keys)
	return schema
}

// Intros collects the help of each heading. Of two headings with one title, the first has its say.
func Intros(keys []outline.Key) map[fields.Heading]string {
	intros := map[fields.Heading]string{}
	for i := range keys {
		var path fields.Heading
		for depth, heading := range keys[i].Headings {
			if path[depth] = heading.Title; heading.Help != "" && intros[path] == "" {
				intros[path] = heading.Help
			}
		}
	}
	return intros
}

// Field describes a key that the template lacks. With only a name to go by, it is masked unless that tells its type.
func Field(key string) *fields.Field {
	f := Schema(envfile.Parse(key + "=\n")).Fields[0]
	f.Line, f.Level, f.Feature = 0, fields.Optional, nil
	f.Facts = slices.DeleteFunc(f.Facts, func(fact fields.Fact) bool {
		return fact.Topic != fields.AboutType && fact.Topic != fields.AboutSecrecy
	})
	f.Secret = f.Secret || f.Type == fields.String
	return f
}

// guesser holds what a rule may need to know of the whole template.
type guesser struct {
	keys      []outline.Key
	fields    []fields.Field
	stems     []clue.Name // of each key, without the app's prefix
	needs     []clue.Need // what each key's own comment says
	positions map[string]int
	appPrefix string           // the first word of most keys, if they share one
	booleans  [2]string        // how the template mostly spells true and false
	batches   []sync.WaitGroup // each is done once its keys are guessed
}

// comments holds the prose that one goroutine read last.
type comments struct {
	own                     clue.Prose
	shared, intro, headings lastProse
}

// lastProse saves reading a comment again for each key that it covers.
type lastProse struct {
	text  string
	prose clue.Prose
	need  clue.Need
}

func (l *lastProse) read(text string) *lastProse {
	if text != l.text {
		l.text, l.prose = text, l.prose.Reuse(text)
		l.need = l.prose.Need()
	}
	return l
}

func newGuesser(keys []outline.Key) *guesser {
	g := &guesser{keys: keys, fields: make([]fields.Field, len(keys)), positions: make(map[string]int, len(keys)), booleans: [2]string{"true", "false"}}
	for i := len(keys) - 1; i >= 0; i-- {
		g.positions[keys[i].Name] = i
		if yes, no, ok := clue.BooleanWords(keys[i].Default); ok && len(yes) == len("true") {
			g.booleans = [2]string{yes, no}
		}
	}
	g.appPrefix = commonPrefix(keys)
	g.stems, g.needs = make([]clue.Name, len(keys)), make([]clue.Need, len(keys))
	return g
}

// commonPrefix finds the first word that more than half of the keys have, by majority vote.
func commonPrefix(keys []outline.Key) string {
	const fewest = 5
	prefix, lead, count := "", 0, 0
	for i := range keys {
		switch first := firstWord(keys[i].Name); {
		case lead == 0:
			prefix, lead = first, 1
		case first == prefix:
			lead++
		default:
			lead--
		}
	}
	for i := range keys {
		if firstWord(keys[i].Name) == prefix {
			count++
		}
	}
	if count < fewest || count*2 <= len(keys) {
		return ""
	}
	return prefix
}

func (g *guesser) field(key string) *fields.Field {
	if i, found := g.positions[key]; found {
		return &g.fields[i]
	}
	return nil
}

// subject is a field in the making, with the evidence about it.
type subject struct {
	*fields.Field
	template *guesser
	comments *comments
	index    int
	source   *outline.Key
	name     clue.Name
	prose    clue.Prose // its own comments
	sample   string     // the value that best shows its type, or ""
	blank    bool       // no sample shows the value's form, so the name has to tell
	samples  []string   // every value that the template shows for it
	listed   []string   // the values that its comment lists
}

func (g *guesser) subject(i int, read *comments) subject {
	k := &g.keys[i]
	read.own = read.own.Reuse(k.Own)
	g.fields[i] = fields.Field{Key: k.Name, Line: k.Line, Section: k.Titles(), Headings: k.Section, Description: k.Help(), Type: fields.String, Default: k.Default, Disabled: k.Disabled}
	g.fields[i].OwnHelp, g.fields[i].SharedHelp = k.HelpInParts()
	s := subject{Field: &g.fields[i], template: g, comments: read, index: i, source: k, name: clue.ParseName(k.Name), prose: read.own}
	g.stems[i], g.needs[i] = s.name.Stem(g.appPrefix), s.prose.Need()
	others := k.Alternatives
	if len(others) == 1 {
		others = nil
	}
	for _, values := range [...][]string{{k.Default}, others, k.Examples, s.prose.Assignments(k.Name)} {
		for _, value := range values {
			if value = clue.Literal(value); value != "" && len(s.samples) < mostSamples && !slices.Contains(s.samples, value) {
				s.samples = append(s.samples, value)
			}
		}
	}
	if len(s.samples) > 0 {
		s.sample = s.samples[0]
	}
	s.blank = !slices.ContainsFunc(s.samples, func(sample string) bool { return !s.isStandIn(sample) })
	return s
}

const mostSamples = 100

func (s *subject) sharedProse() clue.Prose { return s.comments.shared.read(s.source.Shared).prose }

func (s *subject) because(topic fields.Topic, reason message.Text) {
	s.Learn(topic, fields.Source{Reason: reason})
}

// basis is what a guess went by.
type basis uint8

const (
	byName basis = iota
	byValue
	byComment
	byAlternatives
)

// explain adds the basis of a guess to a sentence that says what is wanted.
func (b basis) explain(wanted message.Text) message.Text {
	switch b {
	case byName:
		return message.New("{0} This is a guess from the key's name.", wanted)
	case byValue:
		return message.New("{0} This is a guess from the template's value.", wanted)
	case byAlternatives:
		return message.New("{0} This is a guess from the template's commented-out lines.", wanted)
	}
	return message.New("{0} This is a guess from the template's comment.", wanted)
}

func (b basis) suggests(t fields.Type) message.Text {
	name := message.Verbatim(string(t))
	switch b {
	case byName:
		return message.New("The name suggests the type {0}.", name)
	case byValue:
		return message.New("The template's value suggests the type {0}.", name)
	case byAlternatives:
		return message.New("The commented-out lines suggest the type {0}.", name)
	}
	return message.New("The comment suggests the type {0}.", name)
}
