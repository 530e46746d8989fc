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

// Read reads the files again. The caller adds the loaders and what is remembered.
func (p *Files) Read() (edit.Sources, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	defer clear(p.commits)
	if err := p.readTemplate(); err != nil {
		return edit.Sources{}, err
	}
	s := edit.Sources{
		Names: p.names(), Template: p.template.file,
		DownloadOnly: p.DownloadOnly, Environ: p.options.Environ, EnvironCounts: p.options.EnvironCounts,
	}
	if !p.DownloadOnly {
		var err error
		if s.Raw, s.Exists, err = ReadOptional(p.EnvPath); err != nil {
			return s, p.CannotRead(p.EnvPath, err)
		}
		s.Cache = firstPresent(filepath.Dir(p.EnvPath), edit.SymfonyCache, edit.LaravelCache)
	}
	s.Packages = workspacePackages(filepath.Dir(p.TemplatePath), p.options.Public)
	s.Layers, s.Committed = p.readLayers(&s), p.isUnchanged(&s)
	p.readCompose(&s)
	return s, nil
}

type translation struct {
	raw            []byte
	source, schema *fields.Schema
}

// Translated gives the schema with the help and headings of a translated template, such as
// .env.example.zh-CN beside the main one. Without a readable one it gives s.Schema.
func (p *Files) Translated(s *edit.Snapshot, language string) *fields.Schema {
	if language == "" || p.mayHoldSettings() || strings.ContainsAny(language, `/\.:`) {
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
