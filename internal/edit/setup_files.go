package edit

import (
	"slices"

	"configui/internal/setup"
)

// FileEdit is one file's share of an edit across a project's env files.
type FileEdit struct {
	Name   string // its path from the project's root
	Edit   Edit
	Review *Review
}

// otherFiles is what an Edit knows of the files that are edited with it.
type otherFiles struct {
	file   string
	shared []setup.Shared
	made   map[string]bool // the values that were made up in any of them
}

// PlanTogether reviews the files' edits as one, so that a secret which several of them hold stays the same in all.
// Each Edit is completed so that saving it gives its Review.
func PlanTogether(files []FileEdit, plan func(i int, e Edit) (*Review, error)) error {
	var shared []setup.Shared
	seen := map[setup.Shared]bool{}
	made := map[string]bool{}
	origin := map[string]int{} // the file that first had a new secret
	// A file can follow one that comes after it, which takes a second round.
	for range 2 {
		for i := range files {
			f := &files[i]
			isOwn := func(s setup.Shared) bool { return origin[s.New] == i || s.File == f.Name }
			f.Edit.others = &otherFiles{file: f.Name, shared: slices.DeleteFunc(slices.Clone(shared), isOwn), made: made}
			var err error
			if f.Review, err = plan(i, f.Edit); err != nil {
				return err
			}
			f.Edit.Made = f.Review.Made
			for _, value := range f.Review.Made {
				made[value] = true
			}
			for _, s := range f.shared() {
				if _, known := origin[s.New]; !known {
					origin[s.New] = i
				}
				if !seen[s] {
					seen[s], shared = true, append(shared, s)
				}
			}
		}
	}
	return nil
}

// shared lists what other files may have to follow: the secrets that the edit changes, or else those that the file has.
func (f *FileEdit) shared() []setup.Shared {
	before := f.Review.Before
	if f.Review.ChangesFile || before.IsFirstRun() {
		return f.Review.plan.draft.Shared(f.Name)
	}
	return before.standingSecrets(f.Name)
}

// standingSecrets leaves out those of a file that is its own template and shows no sample, since nothing ties them to another's.
func (s *Snapshot) standingSecrets(name string) []setup.Shared {
	isOwnTemplate := s.Names.Template == s.Names.Env
	return slices.DeleteFunc(s.Setup.Standing(name, s.setupValues()), func(secret setup.Shared) bool { return isOwnTemplate && secret.Old == "" })
}

// Agreement holds a project's env files against each other, one after another.
type Agreement struct{ earlier []setup.Shared }

// Add finds the secrets of a file that have parted from those of the files before it.
func (a *Agreement) Add(name string, s *Snapshot) []Problem {
	if !s.Exists {
		return nil
	}
	own := s.standingSecrets(name)
	var problems []Problem
	for _, p := range setup.PartedFrom(own, a.earlier) {
		problems = append(problems, Problem{Key: p.Key, Place: s.PlaceOf(p.Key), Message: p.Message})
	}
	a.earlier = append(a.earlier, own...)
	return problems
}
