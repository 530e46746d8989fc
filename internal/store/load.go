package store

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// template is a parsed template, with the bytes that tell whether it is still current.
type template struct {
	raw, rawRules []byte
	file          *envfile.File
	schema        *fields.Schema
}

// Load reads the files anew. While their bytes stay the same, all callers share one Snapshot.
func (p *Project) Load() (*Snapshot, error) { return p.load(nil) }

// load need not parse a file that holds what was just saved.
func (p *Project) load(saved *Snapshot) (*Snapshot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.readTemplate(); err != nil {
		return nil, err
	}
	choice := p.currentLoaders()
	s := &Snapshot{
		Schema: p.template.schema, Template: p.template.file, Loaders: choice.loaders, LoaderBasis: choice.basis,
		project: p, loadersAssumed: choice.assumed,
	}
	var err error
	if !p.DownloadOnly {
		if s.raw, s.Exists, err = readOptional(p.EnvPath); err != nil {
			return nil, p.cannotRead(p.EnvPath, err)
		}
		if !s.Exists && p.underPath != "" {
			s.rawUnder, _ = readFile(p.underPath) // it may be missing, or a Python environment's folder
		}
	}
	if p.latest != nil && p.latest.hasSameSources(s) {
		return p.latest, nil
	}
	if saved != nil && saved.hasSameSources(s) {
		s.File, s.Values, s.spellings = saved.File, saved.Values, saved.spellings
	} else if err := s.parse(); err != nil {
		return nil, p.undecodable(err)
	}
	s.Revision = p.revisions.advance(p.latest, s)
	p.latest = s
	return s, nil
}

func (s *Snapshot) parse() (err error) {
	switch {
	case s.Exists:
		if s.File, err = envfile.Decode(s.raw); err != nil {
			return err
		}
	case s.project.layered:
		s.File = envfile.Parse("")
	default:
		s.File = s.firstFile()
	}
	s.readValues()
	return nil
}

// firstFile is what a first save starts from. A new .env.local takes over the values of the .env
// beside it, which the template's defaults would otherwise hide from the app.
func (s *Snapshot) firstFile() *envfile.File {
	file := s.Loaders.Start(s.Template)
	under, err := envfile.Decode(s.rawUnder)
	if len(s.rawUnder) == 0 || err != nil {
		return file
	}
	values := s.Loaders.Read(under)
	var changes []envfile.Change
	for _, f := range s.Schema.Fields {
		if value, set := values[f.Key]; set {
			changes = append(changes, envfile.Change{
				Key: f.Key, Value: cmp.Or(value.Expression, value.Text), Expand: value.Expression != "", TemplateLine: f.Line,
			})
		}
	}
	taken, refusals := s.Loaders.Apply(file, s.Template, changes)
	// A value that cannot be spelt is left to .env.
	changes = changes[:0]
	for _, refusal := range refusals {
		changes = append(changes, envfile.Change{Key: refusal.Key, Unset: true})
	}
	taken, _ = s.Loaders.Apply(taken, s.Template, changes)
	return taken
}

// undecodable points to the copy where a write in place was cut short, since a power cut can leave NUL bytes.
func (p *Project) undecodable(err error) error {
	if path := p.state().interruptedCopy(); path != "" {
		return message.New("Cannot read {0}, because a write was cut short. To go back to the file as it was, copy {1} over it.", p.envName(), path)
	}
	return p.cannotRead(p.EnvPath, err)
}

func (s *Snapshot) hasSameSources(other *Snapshot) bool {
	return s.Schema == other.Schema && s.Exists == other.Exists && bytes.Equal(s.raw, other.raw) && bytes.Equal(s.rawUnder, other.rawUnder) &&
		slices.Equal(s.Loaders.Names(), other.Loaders.Names()) && s.LoaderBasis.String() == other.LoaderBasis.String()
}

// readTemplate brings p.template up to date.
func (p *Project) readTemplate() error {
	var t template
	var err error
	if t.raw, err = readFile(p.TemplatePath); err != nil {
		return p.cannotRead(p.TemplatePath, err)
	}
	if p.rulesPath != "" {
		if t.rawRules, err = readFile(p.rulesPath); err != nil {
			return p.cannotRead(p.rulesPath, err)
		}
	}
	if p.template != nil && bytes.Equal(t.raw, p.template.raw) && bytes.Equal(t.rawRules, p.template.rawRules) {
		return nil
	}
	if t.file, err = envfile.Decode(t.raw); err != nil {
		return p.cannotRead(p.TemplatePath, err)
	}
	var rules *envfile.File
	if p.rulesPath != "" {
		if rules, err = envfile.Decode(t.rawRules); err != nil {
			return p.cannotRead(p.rulesPath, err)
		}
	}
	t.schema = fields.Read(t.file, rules)
	p.template = &t
	return nil
}

type translation struct {
	raw            []byte
	source, schema *fields.Schema
}

// Translated gives the schema with the help and headings of a translated template, such as
// .env.example.zh-CN beside the main one. Without a readable one it gives s.Schema.
func (p *Project) Translated(s *Snapshot, language string) *fields.Schema {
	if language == "" || strings.ContainsAny(language, `/\.:`) {
		return s.Schema
	}
	path := p.TemplatePath + "." + language
	raw, err := readFile(path)
	if err != nil || atomicfile.SameFile(path, p.EnvPath) {
		return s.Schema
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := p.translations[language]; known.source == s.Schema && bytes.Equal(known.raw, raw) {
		return known.schema
	}
	file, err := envfile.Decode(raw)
	if err != nil {
		return s.Schema
	}
	if p.translations == nil {
		p.translations = map[string]translation{}
	}
	p.translations[language] = translation{raw, s.Schema, s.Schema.Translate(file)}
	return p.translations[language].schema
}
