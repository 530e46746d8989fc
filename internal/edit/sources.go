package edit

import (
	"bytes"
	"slices"

	"configui/internal/ahead"
	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/setup"
)

// Sources is all that was read of a project.
type Sources struct {
	// TemplateSchema waits for the template's schema, which may still be in the making. It always gives the same one.
	TemplateSchema func() *fields.Schema

	Names    Names
	Template *envfile.File
	Raw      []byte // the edited file as it is stored
	Exists   bool
	Layers   []Layer   // the other files that the app reads, in its order
	Baseline *Baseline // nil before the first save

	Loaders        envfile.Loaders
	LoaderBasis    message.Text // why these loaders
	LoadersAssumed bool
	LoadersChosen  bool // by the person and for good, so a save notes them in the file

	DownloadOnly  bool
	Environ       []string // the variables that the app would inherit, as KEY=value
	EnvironCounts bool     // they win over the file and count towards completeness

	Compose   *compose.Project // nil without Compose
	Packages  []string         // that the manifests depend on, in lower case
	Committed bool             // the edited file is in git, and nobody has changed it

	ComposeError *compose.Error // why Compose is nil although there is a Compose file
	Readers      *Readers       // of the edited file, if a container mounts it and not everyone can read it
	Cache        string         // SymfonyCache or LaravelCache, if that file exists

	// Open fills these in.
	Setup  *setup.Setup
	Schema *fields.Schema // the fuller one that Setup has
}

// Names are what messages call a project and its files.
type Names struct{ Project, Env, Template, Rules string }

// Equal reports whether two reads of one project found the same.
func (s *Sources) Equal(other *Sources) bool {
	return s.Baseline == other.Baseline && s.Cache == other.Cache && s.Readers.equal(other.Readers) && s.givesSameValues(other)
}

func (s *Sources) givesSameValues(other *Sources) bool {
	sameFile := s.Exists == other.Exists && bytes.Equal(s.Raw, other.Raw)
	sameLoaders := s.Loaders.Equal(other.Loaders) && s.LoaderBasis.String() == other.LoaderBasis.String()
	sameEvidence := s.sameEvidence(other) && s.ComposeError == other.ComposeError
	return sameEvidence && sameFile && sameLoaders && slices.EqualFunc(s.Layers, other.Layers, Layer.equal)
}

// Open makes a snapshot. It fails only where the edited file is not text, or is past a limit.
func Open(sources Sources) (*Snapshot, error) {
	if !sources.Exists {
		sources.study()
		s := &Snapshot{Sources: sources}
		s.File = s.firstFile()
		s.readValues()
		return s, nil
	}
	sources.Schema = sources.TemplateSchema() // which keeps every processor busy
	s := &Snapshot{Sources: sources}
	read := ahead.Start(s.readFile)
	sources.study()
	if err := read(); err != nil {
		return nil, err
	}
	s.Sources = sources
	return s, nil
}

// A file of up to this many entries is checked in the time that study takes, so little is lost if nobody asks.
const mostCheckedAhead = 2000

// readFile needs nothing that study adds.
func (s *Snapshot) readFile() error {
	file, err := envfile.Decode(s.Raw)
	if err != nil {
		return err
	}
	s.File = file
	s.readValues()
	if loaders := s.Loaders; len(file.Entries) <= mostCheckedAhead {
		s.checkedAhead = ahead.Start(func() []envfile.Finding { return loaders.CheckLines(file) })
	}
	return nil
}

// Reopen is Open, but does not parse again what a snapshot holds already, as after a save.
func Reopen(sources Sources, known *Snapshot) (*Snapshot, error) {
	if known == nil || !known.givesSameValues(&sources) {
		return Open(sources)
	}
	sources.Setup, sources.Schema = known.Setup, known.Schema
	return &Snapshot{Sources: sources, File: known.File, reading: known.reading}, nil
}
