// Package project finds a project's template, the file to edit and its layers, and reads them and
// what lies around them into plain facts.
package project

import (
	"path/filepath"
	"slices"
	"sync"

	"configui/internal/compose"
	"configui/internal/edit"
	"configui/internal/fields"
	"configui/internal/fields/read"
	"configui/internal/message"
)

// Options says where a project's files are. Every field may be left empty.
type Options struct {
	Dir                 string // where to look for the template, and what the other paths are relative to
	Example, Env, Rules string
	Loaders             []string
	Compose             []string // in place of the Compose files that Compose itself would take
	Allow               []string // keys that may be set although the template lacks them
	AllowCompose        bool     // so may all that the Compose files take
	Public              bool     // the result is published, so it takes nothing from a file that is not committed
	PrintsTemplate      bool     // the template's values are printed, so those of a file that may be private are left out
	DownloadOnly        bool     // neither read nor write a .env or any state
	Environ             []string // the variables that the app would inherit, as KEY=value
	EnvironCounts       bool     // they win over the file and count towards completeness
	StateDir            string   // stands in for the user's state folder
}

// Files is a template and the file made from it. It is safe for concurrent use.
type Files struct {
	Name                  string
	TemplatePath, EnvPath string // absolute
	DownloadOnly          bool

	options         Options
	rulesPath       string
	isOneOfMany     bool            // FindAll found it, so it may have nothing to do with the chosen Compose files
	tracked         map[string]bool // the env files that git tracks, while FindAll has them at hand
	templateIsNamed bool            // by the person, and not found

	mu           sync.Mutex
	template     *template
	translations map[string]translation
	widened      widened
	composeCache composeCache
	valuesCache  valuesCache
	commits      map[string][]byte // see committedVersion
	commit       struct {          // the edited file's committed version
		asked bool
		raw   []byte
	}
	compose *compose.Project // the same pointer for as long as the facts are the same
}

// Find finds the template and the file to edit, and reads the template.
func Find(o Options) (*Files, error) {
	p, err := newFiles(o)
	if err != nil {
		return nil, err
	}
	p.templateIsNamed = o.Example != ""
	if p.TemplatePath, err = p.findTemplate(); err != nil {
		return nil, err
	}
	return p.open()
}

func newFiles(o Options) (*Files, error) {
	read.Prepare()
	var err error
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return nil, err
	}
	// In a repository, what is printed may get committed. Outside one, the Compose files are taken to have come with the app.
	o.Public = o.Public || o.PrintsTemplate && repositoryOf(o.Dir) != ""
	if o.DownloadOnly || o.Public {
		o.Environ = nil
	}
	p := &Files{DownloadOnly: o.DownloadOnly, options: o, rulesPath: o.absolute(o.Rules), commits: map[string][]byte{}}
	if slices.ContainsFunc(o.Allow, func(key string) bool { return !fields.IsKey(key) }) {
		return nil, message.New("--allow takes the names of keys, with commas between them.")
	}
	for _, file := range o.Compose {
		if _, err := readFile(o.absolute(file)); err != nil {
			return nil, p.CannotRead(o.absolute(file), err)
		}
	}
	return p, nil
}

// open reads the template at TemplatePath, and finds its target.
func (p *Files) open() (*Files, error) {
	p.Name = projectName(filepath.Dir(p.TemplatePath))
	// How much of the template is public depends on the target, and the template may declare another.
	var err error
	p.EnvPath, err = p.findTarget("")
	if err := p.readTemplate(); err != nil {
		return nil, err
	}
	if declared := p.template.schema.Target; declared != "" {
		p.EnvPath, err = p.findTarget(declared)
	}
	if err == nil && !p.DownloadOnly {
		err = p.RefuseOwnSources()
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// EnvName is what messages call the edited file.
func (p *Files) EnvName() string { return p.Display(p.EnvPath) }

func (p *Files) names() edit.Names {
	return edit.Names{Project: p.Name, Env: p.EnvName(), Template: p.Display(p.TemplatePath), Rules: p.Display(p.rulesPath)}
}
