package offline

import (
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
	"configui/internal/message"
)

// project is a bundle, with the file that the person opened and the loaders that they chose.
type project struct {
	published    edit.Sources
	translations map[string]string
	opened       []byte // nil until a file is opened
	chosen       envfile.Loaders
	snapshot     *edit.Snapshot
}

func newProject(bundle Bundle) (*project, error) {
	sources, err := bundle.sources()
	if err != nil {
		return nil, err
	}
	p := &project{published: sources, translations: bundle.Translations}
	return p, p.use(nil, nil)
}

// use changes nothing if the file cannot be read.
func (p *project) use(opened []byte, chosen envfile.Loaders) error {
	sources := p.published
	sources.Raw, sources.Exists = opened, opened != nil
	loaders := chosen
	if len(loaders) == 0 {
		loaders = envfile.ChosenIn(opened)
	}
	if len(loaders) > 0 {
		sources.Loaders = loaders.ForSymfony(p.published.Loaders.Symfony())
		sources.LoaderBasis, sources.LoadersAssumed, sources.LoadersChosen = message.New("Your choice."), false, true
	}
	snapshot, err := edit.Open(sources)
	if err == nil {
		p.opened, p.chosen, p.snapshot = opened, chosen, snapshot
	}
	return err
}

func (p *project) Open(content []byte) error { return p.use(content, p.chosen) }

func (p *project) ChooseLoaders(names []string) error {
	if len(names) == 0 {
		return p.use(p.opened, nil)
	}
	loaders, err := envfile.Named(names...)
	if err != nil {
		return err
	}
	return p.use(p.opened, loaders)
}

func (p *project) Load() (*edit.Snapshot, error) { return p.snapshot, nil }

func (p *project) Try(e edit.Edit) (*edit.Review, error) {
	return edit.Plan(p.snapshot, e, edit.Facts{})
}

// Review has no git to ask, so it is Try.
func (p *project) Review(e edit.Edit) (*edit.Review, error) { return p.Try(e) }

func (p *project) Translated(s *edit.Snapshot, language string) *fields.Schema {
	if text, ok := p.translations[language]; ok {
		return read.Translation(s.Schema, envfile.Parse(text))
	}
	return s.Schema
}
