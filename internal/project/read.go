package project

import (
	"bytes"
	"path/filepath"
	"strings"

	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

// template is a parsed template, with the bytes that tell whether it is still current.
type template struct {
	raw, rawRules []byte
	file          *envfile.File
	schema        *fields.Schema
}

// Read reads the files again. The caller adds the loaders and what is remembered.
func (p *Files) Read() (edit.Sources, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.readTemplate(); err != nil {
		return edit.Sources{}, err
	}
	s := edit.Sources{
		Names: p.names(), Schema: p.template.schema, Template: p.template.file, Layers: p.readLayers(),
		DownloadOnly: p.DownloadOnly, Environ: p.options.Environ, EnvironCounts: p.options.EnvironCounts,
	}
	if !p.DownloadOnly {
		var err error
		if s.Raw, s.Exists, err = ReadOptional(p.EnvPath); err != nil {
			return s, p.CannotRead(p.EnvPath, err)
		}
	}
	s.Packages = Packages(filepath.Dir(p.TemplatePath))
	p.readCompose(&s)
	return s, nil
}

func (p *Files) readLayers() []edit.Layer {
	var layers []edit.Layer
	for _, path := range p.layerPaths {
		if path == p.TemplatePath {
			layers = append(layers, edit.Layer{Name: p.Display(path), Raw: p.template.raw, File: p.template.file, IsTemplate: true})
		} else if !p.DownloadOnly {
			raw, _ := readFile(path) // it may be missing, or a Python environment's folder
			if file, err := envfile.Decode(raw); len(raw) > 0 && err == nil {
				layers = append(layers, edit.Layer{Name: p.Display(path), Raw: raw, File: file})
			}
		}
	}
	return layers
}

// readTemplate brings p.template up to date.
func (p *Files) readTemplate() error {
	var t template
	var err error
	if t.raw, err = readFile(p.TemplatePath); err != nil {
		return p.CannotRead(p.TemplatePath, err)
	}
	if p.rulesPath != "" {
		if t.rawRules, err = readFile(p.rulesPath); err != nil {
			return p.CannotRead(p.rulesPath, err)
		}
	}
	if p.template != nil && bytes.Equal(t.raw, p.template.raw) && bytes.Equal(t.rawRules, p.template.rawRules) {
		return nil
	}
	if t.file, err = envfile.Decode(t.raw); err != nil {
		return p.CannotRead(p.TemplatePath, err)
	}
	var rules *envfile.File
	if p.rulesPath != "" {
		if rules, err = envfile.Decode(t.rawRules); err != nil {
			return p.CannotRead(p.rulesPath, err)
		}
	}
	t.schema = read.Schema(t.file, rules)
	p.template = &t
	return nil
}

type translation struct {
	raw            []byte
	source, schema *fields.Schema
}

// Translated gives the schema with the help and headings of a translated template, such as
// .env.example.zh-CN beside the main one. Without a readable one it gives s.Schema.
func (p *Files) Translated(s *edit.Snapshot, language string) *fields.Schema {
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
	p.translations[language] = translation{raw, s.Schema, read.Translation(s.Schema, file)}
	return p.translations[language].schema
}
