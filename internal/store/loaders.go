package store

import (
	"configui/internal/envfile"
	"configui/internal/history"
	"configui/internal/message"
)

type loaderChoice struct {
	loaders envfile.Loaders
	basis   message.Text
	assumed bool
}

// currentLoaders goes by a flag, else the remembered choice, else the project's files. p.mu is held.
func (p *Project) currentLoaders(st history.Folder) loaderChoice {
	if len(p.pinned.loaders) > 0 {
		return p.pinned
	}
	if names := st.Loaders(); len(names) > 0 {
		if loaders, err := envfile.Named(names...); err == nil {
			return loaderChoice{loaders: loaders, basis: message.New("Your choice.")}
		}
	}
	loaders, basis, assumed := p.DetectLoaders()
	return loaderChoice{loaders, basis, assumed}
}

// ChooseLoaders says which loaders read the file, or with no names leaves it to the project's files
// again. The choice is remembered; where it cannot be, it holds until configui stops.
func (p *Project) ChooseLoaders(names []string) error {
	var loaders envfile.Loaders
	if len(names) > 0 {
		var err error
		if loaders, err = envfile.Named(names...); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pinned = loaderChoice{}
	if p.state().RememberLoaders(loaders.Names()) != nil {
		p.pinned = loaderChoice{loaders: loaders, basis: message.New("Your choice, until configui stops.")}
	}
	return nil
}
