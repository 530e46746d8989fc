package site

import (
	"path/filepath"
	"unicode/utf8"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/internal/project"
	"configui/internal/store"
	"configui/web/offline"
)

// bundleOf names each thing that is published, so that nothing gets in by being added to a snapshot.
func bundleOf(options project.Options, title string) (offline.Bundle, error) {
	options.DownloadOnly, options.Public = true, true
	p, err := store.Open(options)
	if err != nil {
		return offline.Bundle{}, err
	}
	s, err := p.Load()
	if err != nil {
		return offline.Bundle{}, err
	}
	bundle := offline.Bundle{
		Names:   edit.Names{Project: title, Env: filepath.Base(p.EnvPath), Template: filepath.Base(p.TemplatePath)},
		Compose: s.Compose, Packages: s.Packages, OverTemplate: s.OverTemplate(),
		Loaders: s.Loaders.Names(), LoaderBasis: s.LoaderBasis, LoadersAssumed: s.LoadersAssumed, Symfony: s.Loaders.Symfony(),
	}
	if bundle.Template, err = textOf(s.Template, s.Names.Template); err != nil {
		return bundle, err
	}
	if options.Rules != "" {
		bundle.Names.Rules = filepath.Base(options.Rules)
		if bundle.Rules, err = readText(p, rulesPath(options)); err != nil {
			return bundle, err
		}
	}
	bundle.Translations = translationsOf(p)
	for _, f := range s.Schema.Fields {
		if f.Line == 0 {
			bundle.Allowed = append(bundle.Allowed, f.Key)
		}
	}
	return bundle, nil
}

// translationsOf leaves out one that cannot be read, as the served page does.
func translationsOf(p *store.Project) map[string]string {
	translations := map[string]string{}
	for _, language := range locale.All {
		if text, err := readText(p, p.TemplatePath+"."+language.Tag); err == nil && text != "" {
			translations[language.Tag] = text
		}
	}
	return translations
}

func readText(p *store.Project, path string) (string, error) {
	besideTemplate := filepath.Join(filepath.Dir(p.TemplatePath), ".env")
	if atomicfile.SameFile(path, p.EnvPath) || atomicfile.SameFile(path, besideTemplate) {
		return "", message.New("{0} is the app's own settings file, whose values must not be published.", p.Display(path))
	}
	raw, _, err := project.ReadOptional(path)
	if err != nil {
		return "", p.CannotRead(path, err)
	}
	file, err := envfile.Decode(raw)
	if err != nil {
		return "", p.CannotRead(path, err)
	}
	return textOf(file, p.Display(path))
}

func textOf(file *envfile.File, name string) (string, error) {
	for _, entry := range file.Entries {
		if !utf8.ValidString(entry.Raw) {
			return "", message.New("{0}:{1} has bytes that are not UTF-8, which a web page cannot carry. Save the file as UTF-8.", name, entry.Line)
		}
	}
	return file.String(), nil
}

func rulesPath(options project.Options) string {
	if filepath.IsAbs(options.Rules) {
		return options.Rules
	}
	return filepath.Join(options.Dir, options.Rules)
}
