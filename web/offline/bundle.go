// Package offline runs the page's actions on a project that is held in memory. It is the generator's
// engine, which cmd/engine builds as WebAssembly.
package offline

import (
	"configui/internal/compose"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
	"configui/internal/message"
)

// Bundle is all that a generator publishes of a project. Files are text, so that a secret scanner sees them.
type Bundle struct {
	Names        edit.Names        `json:"names"`
	Template     string            `json:"template"`
	Rules        string            `json:"rules,omitempty"`
	Translations map[string]string `json:"translations,omitempty"` // of the template, by language
	OverTemplate bool              `json:"overTemplate,omitempty"` // the app reads the template too
	Allowed      []string          `json:"allowed,omitempty"`      // keys that the template lacks
	Compose      *compose.Project  `json:"compose,omitempty"`
	Packages     []string          `json:"packages,omitempty"`

	Loaders        []string           `json:"loaders"`
	LoaderBasis    message.Text       `json:"loaderBasis"`
	LoadersAssumed bool               `json:"loadersAssumed,omitempty"`
	Symfony        envfile.SymfonyApp `json:"symfony,omitzero"`
}

func (b Bundle) sources() (edit.Sources, error) {
	sources := edit.Sources{
		Names: b.Names, Template: envfile.Parse(b.Template), DownloadOnly: true, Compose: b.Compose, Packages: b.Packages,
		LoaderBasis: b.LoaderBasis, LoadersAssumed: b.LoadersAssumed,
	}
	var rules *envfile.File
	if b.Rules != "" {
		rules = envfile.Parse(b.Rules)
	}
	schema := read.Widen(read.Schema(sources.Template, rules), b.Allowed, b.Names.Template)
	sources.TemplateSchema = func() *fields.Schema { return schema }
	if b.OverTemplate {
		sources.Layers = []edit.Layer{{Name: b.Names.Template, Raw: []byte(b.Template), File: sources.Template, IsTemplate: true}}
	}
	loaders, err := envfile.Named(b.Loaders...)
	sources.Loaders = loaders.ForSymfony(b.Symfony)
	return sources, err
}
