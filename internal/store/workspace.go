package store

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/internal/project"
)

// Workspace is all the env files of a project. The working folder's own comes first, if it has one.
type Workspace struct{ Members []*Member }

// Member is one template and its file.
type Member struct {
	ID             string // stands for the file in a request, so that no path comes from a browser
	Name, Template string // as messages name them; Name is Template where the file is not known
	Project        *Project
	Err            error // why there is no Project
}

// OpenWorkspace finds and opens every template in and below the working folder.
func OpenWorkspace(o project.Options) (*Workspace, error) {
	all, err := project.FindAll(o)
	if err != nil {
		return nil, err
	}
	w := &Workspace{}
	for _, found := range all {
		if found.Err != nil {
			w.Members = append(w.Members, &Member{ID: idOf(found.Template), Name: found.Template, Template: found.Template, Err: found.Err})
			continue
		}
		p, err := openFiles(found.Files, o)
		if err != nil {
			return nil, err
		}
		w.Members = append(w.Members, memberOf(p))
	}
	return w, nil
}

// Single is the workspace of one file.
func Single(p *Project) *Workspace { return &Workspace{Members: []*Member{memberOf(p)}} }

func memberOf(p *Project) *Member {
	return &Member{ID: idOf(p.EnvName()), Name: p.EnvName(), Template: p.Display(p.TemplatePath), Project: p}
}

func idOf(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:6])
}

// Load reads the member's files, or says why that cannot be done.
func (m *Member) Load() (*edit.Snapshot, error) {
	if m.Err != nil {
		return nil, m.Err
	}
	return m.Project.Load()
}

// State sums up a member. One that cannot be read has one error.
type State struct {
	Exists           bool
	Errors, Warnings int
}

// State reads the member's files again.
func (m *Member) State() State {
	s, err := m.Load()
	if err != nil {
		return State{Errors: 1}
	}
	state := State{Exists: s.Exists}
	for _, problem := range edit.EachRuleOnce(s.Problems()) {
		if problem.Error {
			state.Errors++
		} else {
			state.Warnings++
		}
	}
	return state
}

// LoadSibling reads one of Siblings by the same template, for a comparison.
func (p *Project) LoadSibling(name string) (*edit.Snapshot, error) {
	if !slices.Contains(p.Siblings(), name) {
		return nil, message.New("That is not one of the env files beside {0}.", p.EnvName())
	}
	return p.LoadOther(filepath.Join(filepath.Dir(p.EnvPath), name))
}

// LoadOther is LoadSibling for any absolute path, so the path must not come from a request.
func (p *Project) LoadOther(path string) (*edit.Snapshot, error) {
	s, err := p.Load()
	if err != nil {
		return nil, err
	}
	raw, exists, err := project.ReadOptional(path)
	if err == nil && !exists {
		return nil, message.New("There is no {0}.", p.Display(path))
	}
	if err == nil {
		s, err = s.Beside(p.Display(path), raw)
	}
	if err != nil {
		return nil, p.CannotRead(path, err)
	}
	return s, nil
}
