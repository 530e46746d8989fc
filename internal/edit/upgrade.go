package edit

import (
	"configui/internal/envfile"
	"configui/internal/message"
)

// Upgrade is how the template has moved on from the file.
type Upgrade struct {
	New      []string        // keys that the file lacks, and was never seen to have
	Gone     []Gone          // keys in the file that left the template or are deprecated
	Defaults []DefaultChange // since the last save, and not yet acknowledged
}

// Gone is a key that the file need not have any more.
type Gone struct {
	Key     string
	Message message.Text
}

// Upgrade compares the template with the file, and with the template as it was at the last save.
func (s *Snapshot) Upgrade() Upgrade {
	if !s.Exists {
		return Upgrade{}
	}
	known := s.baseline()
	upgrade := Upgrade{New: s.newKeys(known), Defaults: s.changedDefaults()}
	for _, lacking := range s.UnknownKeys() {
		_, removed := s.Schema.Removal(lacking.Key)
		switch _, wasListed := known.Defaults[s.fold(lacking.Key)]; {
		case wasListed && !removed:
			upgrade.Gone = append(upgrade.Gone, Gone{lacking.Key, message.New("{0} is no longer in {1}. Its line is kept.", lacking.Key, s.Names.Template)})
		case removed || known.Defaults == nil:
			upgrade.Gone = append(upgrade.Gone, Gone{lacking.Key, s.notInTemplate(lacking)})
		}
	}
	for _, f := range s.Schema.Fields {
		if f.Deprecated != "" && s.written(f.Key).text != "" {
			upgrade.Gone = append(upgrade.Gone, Gone{f.Key, f.DeprecatedMessage()})
		}
	}
	return upgrade
}

// newKeys leaves out a key that the file had at an earlier save: somebody took it out on purpose.
func (s *Snapshot) newKeys(known Baseline) []string {
	if s.OverTemplate() {
		return nil
	}
	var keys []string
	mentioned, seen := s.mentioned(), setOf(known.Seen)
	for _, f := range s.Schema.Fields {
		if key := s.fold(f.Key); !mentioned[key] && !seen[key] && f.Deprecated == "" {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// mentioned gives the folded keys that have a line in the file, whether set, commented out or broken.
func (s *Snapshot) mentioned() map[string]bool {
	keys := make(map[string]bool, len(s.Schema.Fields))
	for i := range s.File.Entries {
		if key := s.File.Entries[i].Key; key != "" {
			keys[s.fold(key)] = true
		}
	}
	return keys
}

func (pl *plan) sync(file *envfile.File) *envfile.File {
	s := pl.before
	if !pl.edit.Sync {
		return file
	}
	if pl.adopted = s.newKeys(s.baseline()); len(pl.adopted) == 0 {
		return file
	}
	lines := make([]int, len(pl.adopted))
	for i, key := range pl.adopted {
		lines[i] = s.Schema.Field(key).Line
	}
	file, err := s.Loaders.Adopt(file, s.Template, lines)
	if err != nil {
		pl.adopted = nil
		pl.object("", Refused, message.Of(err))
	}
	return file
}
