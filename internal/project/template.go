package project

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/ahead"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
	"configui/internal/history"
)

// template is a parsed template, with the bytes that tell whether it is still current.
type template struct {
	stored, rawRules []byte
	storedFile       *envfile.File

	// What may be shown and published of it. It is less than what is stored where that may be somebody's settings.
	raw         []byte
	file        *envfile.File
	schema      pendingSchema
	isCommitted bool
}

// readTemplate brings p.template up to date.
func (p *Files) readTemplate() error {
	var t template
	var err error
	if t.stored, err = readFile(p.TemplatePath); err != nil && (!errors.Is(err, fs.ErrNotExist) || !p.hasHistory(p.TemplatePath)) {
		return p.CannotRead(p.TemplatePath, err)
	}
	if p.rulesPath != "" {
		if t.rawRules, err = readFile(p.rulesPath); err != nil {
			return p.CannotRead(p.rulesPath, err)
		}
	}
	known := p.template
	sameRules := known != nil && bytes.Equal(t.rawRules, known.rawRules)
	if sameRules && bytes.Equal(t.stored, known.stored) {
		return nil
	}
	if t.storedFile, err = envfile.Decode(t.stored); err != nil {
		return p.CannotRead(p.TemplatePath, err)
	}
	t.raw, t.file = t.stored, t.storedFile
	if p.mayHoldSettings() {
		p.leaveSettingsOut(&t)
	}
	if sameRules && bytes.Equal(t.raw, known.raw) {
		t.file, t.schema, p.template = known.file, known.schema, &t
		return nil
	}
	var rules *envfile.File
	if p.rulesPath != "" {
		if rules, err = envfile.Decode(t.rawRules); err != nil {
			return p.CannotRead(p.rulesPath, err)
		}
	}
	t.schema = startSchema(t.file, rules)
	p.template = &t
	return nil
}

// pendingSchema is worked out while the other files are read.
type pendingSchema struct {
	Target string
	wait   func() *fields.Schema
}

// startSchema waits only if a decorator could name the target, which says what to read next.
func startSchema(file, rules *envfile.File) pendingSchema {
	schema := pendingSchema{wait: ahead.StartFirst(func() *fields.Schema { return read.Schema(file, rules) })}
	if rules != nil || slices.ContainsFunc(file.Entries, func(e envfile.Entry) bool { return strings.Contains(e.Raw, "@target") }) {
		schema.Target = schema.wait().Target
	}
	return schema
}

// mayHoldSettings reports whether the template is a file that somebody may have put real values in.
func (p *Files) mayHoldSettings() bool {
	name := filepath.Base(p.TemplatePath)
	if envfile.IsTemplateName(name) {
		return false
	}
	isLive := name == usualTarget || envfile.IsFileName(name) && envfile.Stage(name) != ""
	return !p.templateIsNamed || p.IsOwnTemplate() || isLive && repositoryOf(filepath.Dir(p.TemplatePath)) != ""
}

// leaveSettingsOut reduces a template to its committed version, or else to its keys. Without git nothing tells
// a shipped file from a private one, so one that is only read counts as shipped until it is to be published.
func (p *Files) leaveSettingsOut(t *template) {
	isOwn := p.IsOwnTemplate()
	dir, name := filepath.Split(p.TemplatePath)
	isSomebodys := isOwn || name == usualTarget && p.folderAt(dir).framework() == nil
	nothingTells := !isSomebodys && p.committedVersion(p.TemplatePath) == nil && !p.isKnownPrivate(p.TemplatePath)
	if nothingTells && !p.options.Public && !p.options.PrintsTemplate {
		return
	}
	public := &envfile.File{}
	if raw := p.committedVersion(p.TemplatePath); raw != nil {
		if file, err := envfile.Decode(raw); err == nil {
			public, t.raw, t.isCommitted = file, raw, true
		}
	}
	t.file = public
	if t.isCommitted && isOwn {
		return
	}
	// A file that is only read may have gained keys since its commit.
	text, listed := public.String(), map[string]bool{}
	for _, key := range keysIn(public) {
		listed[key] = true
	}
	var added bytes.Buffer
	for _, entry := range t.storedFile.Entries {
		// The padded end of a secret of several lines looks like a key with no value.
		isStray := entry.Key != strings.ToUpper(entry.Key) && strings.Trim(entry.Spelling, "=") == ""
		if entry.Kind == envfile.Assignment && !isStray && !listed[entry.Key] {
			listed[entry.Key] = true
			added.WriteString(entry.Key + "=\n")
		}
	}
	if isOwn { // keys that were unset can be set again
		for _, key := range slices.Sorted(maps.Keys(baselineOf(p.stateOf(p.EnvPath)).Defaults)) {
			if !listed[key] {
				added.WriteString("# " + key + "=\n")
			}
		}
	}
	if added.Len() > 0 && text != "" {
		text += "\n\n"
	}
	t.raw = append([]byte(text), added.Bytes()...)
	t.file = envfile.Parse(string(t.raw))
}

func baselineOf(state history.Folder) edit.Baseline {
	if baseline := new(history.BaselineCache).Read(state); baseline != nil {
		return *baseline
	}
	return edit.Baseline{}
}

// isUnchanged reports whether the edited file is one that the app ships with, and that nobody has changed.
func (p *Files) isUnchanged(s *edit.Sources) bool {
	if !s.Exists || p.IsOwnTemplate() {
		return s.Exists && p.template.isCommitted && sameText(s.Raw, p.template.raw)
	}
	if !p.commit.asked {
		p.commit.asked = true
		if repositoryOf(filepath.Dir(p.EnvPath)) != "" && !p.hasHistory(p.EnvPath) {
			p.commit.raw = p.committedVersion(p.EnvPath)
		}
	}
	return p.commit.raw != nil && sameText(s.Raw, p.commit.raw)
}

// sameText leaves aside the line ends, which git may convert at a checkout.
func sameText(a, b []byte) bool {
	return bytes.Equal(bytes.ReplaceAll(a, []byte("\r\n"), []byte("\n")), bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")))
}

// HasCommittedTemplate reports whether the template is a settings file, of which the committed version is used.
func (p *Files) HasCommittedTemplate() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.template.isCommitted
}
