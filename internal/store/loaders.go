package store

import (
	"configui/internal/atomicfile"
	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/history"
	"configui/internal/message"
	"configui/internal/project"
	"errors"
	"time"
)

// loaderChoice holds for one run: it is from a flag, or could not be stored.
type loaderChoice struct {
	loaders envfile.Loaders
	basis   message.Text
}

// addLoaders goes by a flag, else the file's own line, the remembered choice, the template's line,
// or the project's files. p.mu is held.
func (p *Project) addLoaders(s *edit.Sources, st history.Folder) {
	if len(p.pinned.loaders) > 0 {
		s.Loaders, s.LoaderBasis = p.pinned.loaders, p.pinned.basis
	} else if chosen := envfile.ChosenIn(s.Raw); chosen != nil {
		s.Loaders, s.LoaderBasis, s.LoadersChosen = chosen, message.New("Your choice, noted in {0}.", s.Names.Env), true
	} else if remembered, _ := envfile.Named(st.Loaders()...); len(remembered) > 0 {
		s.Loaders, s.LoaderBasis, s.LoadersChosen = remembered, message.New("Your choice."), true
	} else if declared := s.Template.ChosenLoaders(); declared != nil {
		s.Loaders, s.LoaderBasis = declared, message.New("Named in {0}.", s.Names.Template)
	} else {
		s.Loaders, s.LoaderBasis, s.LoadersAssumed = p.DetectLoaders(s)
	}
	s.Loaders = p.SetUpLoaders(s.Loaders)
}

// ChooseLoaders says which loaders read the file, or with no names leaves it to the project's files
// again. The choice is noted in the file, so that it travels with it, and remembered for while there
// is no file. Where neither can be done, it holds until configui stops.
func (p *Project) ChooseLoaders(names []string) error {
	loaders, err := envfile.Named(names...)
	if err != nil {
		return err
	}
	noteErr := p.noteLoaders(loaders)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pinned = loaderChoice{}
	remembered := p.state().RememberLoaders(loaders.Names()) == nil
	inFile := p.chosenInFile()
	switch {
	case inFile != nil && len(loaders) == 0:
		return p.cannotWrite(noteErr)
	case inFile == nil && !remembered, inFile != nil && !inFile.Equal(loaders):
		p.pinned = loaderChoice{loaders, message.New("Your choice, until configui stops.")}
	}
	return nil
}

func (p *Project) chosenInFile() envfile.Loaders {
	if p.DownloadOnly {
		return nil
	}
	raw, _, _ := project.ReadOptional(p.EnvPath)
	return envfile.ChosenIn(raw)
}

// noteLoaders writes the comment into a file that exists. It changes no value, so it makes no version in the history.
func (p *Project) noteLoaders(loaders envfile.Loaders) error {
	if p.DownloadOnly {
		return nil
	}
	path, unlock, err := p.lock()
	if err != nil {
		return err
	}
	defer unlock()
	raw, exists, err := project.ReadOptional(path)
	if !exists {
		return err
	}
	file, err := envfile.Decode(raw)
	if err != nil || file.ChosenLoaders().Equal(loaders) {
		return err
	}
	if err := errors.Join(p.RefuseOwnSources(), atomicfile.Writable(path)); err != nil {
		return err
	}
	noted := []byte(file.WithChosenLoaders(loaders).String())
	if err = atomicfile.Replace(path, noted); errors.Is(err, atomicfile.ErrInPlaceOnly) {
		return p.overwriteWithCopy(path, raw, noted)
	}
	return err
}

// overwriteWithCopy is for a file that cannot be replaced, such as a mount. The history has a copy while it is written.
func (p *Project) overwriteWithCopy(path string, before, after []byte) error {
	st := p.state()
	save := history.Save{Before: before, After: after}
	save.Record = history.Record{File: path, Time: time.Now().UTC()}
	save.InPlace = true
	id, err := st.Begin(save)
	if err != nil {
		return err
	}
	if err = atomicfile.Overwrite(path, before, after); errors.Is(err, atomicfile.ErrTorn) {
		settle(st, path)
	} else {
		st.Abandon(id)
	}
	return err
}
