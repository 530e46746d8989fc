// Package store is the one way to read and save a project's .env, shared by the page, the API and
// the command line: lock, re-read, merge by key, validate, write, and keep the history.
package store

import (
	"path/filepath"
	"strings"
	"sync"

	"configui/internal/envfile"
	"configui/internal/message"
)

// Options says where a project's files are. Every field may be left empty.
type Options struct {
	Dir                 string // where to look for the template, and what the other paths are relative to
	Example, Env, Rules string
	Loaders             []string
	DownloadOnly        bool     // neither read nor write a .env or any state
	Environ             []string // the variables that the app would inherit, as KEY=value
	EnvironCounts       bool     // they win over the file and count towards completeness
	StateDir            string   // stands in for the user's state folder
}

// Project is a template and the file made from it. It is safe for concurrent use.
type Project struct {
	Name                  string
	TemplatePath, EnvPath string // absolute
	DownloadOnly          bool

	options   Options
	rulesPath string
	underPath string // the .env that a .env.local is read over, if that is not the template
	layered   bool   // the app reads the template too, so the file holds only what differs from it

	mu           sync.Mutex // held while reading the files, so that revisions follow the order of the reads
	template     *template
	latest       *Snapshot
	revisions    revisions
	pinned       loaderChoice // from a flag, or a choice that could not be stored
	translations map[string]translation
}

// Open finds the template and the file to edit, and reads the template.
func Open(o Options) (*Project, error) {
	var err error
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return nil, err
	}
	if o.DownloadOnly {
		o.Environ = nil
	}
	p := &Project{DownloadOnly: o.DownloadOnly, options: o, rulesPath: o.absolute(o.Rules)}
	if len(o.Loaders) > 0 {
		if p.pinned.loaders, err = envfile.Named(o.Loaders...); err != nil {
			return nil, err
		}
		p.pinned.basis = message.New("Chosen when configui was started.")
	}
	if p.TemplatePath, err = findTemplate(o); err != nil {
		return nil, err
	}
	p.Name = filepath.Base(filepath.Dir(p.TemplatePath))
	if err := p.readTemplate(); err != nil {
		return nil, err
	}
	if err := p.findTarget(); err != nil {
		return nil, err
	}
	return p, nil
}

func (o Options) absolute(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(o.Dir, path)
}

// Display gives a path as messages name it: relative to the working folder if it lies in there.
func (p *Project) Display(path string) string {
	return strings.TrimPrefix(path, p.options.Dir+string(filepath.Separator))
}

func (p *Project) envName() string { return p.Display(p.EnvPath) }

func (p *Project) templateName() string { return p.Display(p.TemplatePath) }
