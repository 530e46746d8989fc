package edit

import (
	"maps"
	"slices"
)

// Baseline is what was known of the template at the last save, by folded key. It holds nothing from
// the file that is not public or a digest of something random.
type Baseline struct {
	Defaults map[string]string     `json:"defaults"`
	Seen     []string              `json:"seen"`              // the template's keys that the file has had a line for
	Samples  map[string]string     `json:"samples,omitempty"` // published secrets that the file still has
	Made     map[string]MadeSecret `json:"made,omitempty"`    // in the last minutes
}

// Equal reports whether two baselines say the same.
func (b Baseline) Equal(other Baseline) bool {
	sameSecret := func(a, b MadeSecret) bool { return a.At.Equal(b.At) && a.Digest == b.Digest }
	return maps.Equal(b.Defaults, other.Defaults) && slices.Equal(b.Seen, other.Seen) &&
		maps.Equal(b.Samples, other.Samples) && maps.EqualFunc(b.Made, other.Made, sameSecret)
}

func (s *Snapshot) baseline() Baseline {
	if s.Baseline == nil || !s.Exists {
		return Baseline{}
	}
	return *s.Baseline
}

// NextBaseline is what to remember once the plan is saved.
func (r *Review) NextBaseline() Baseline {
	known := r.Before.baseline()
	return Baseline{Defaults: r.plan.nextDefaults(known), Seen: r.plan.nextSeen(known), Samples: r.After.samplesInFile(known), Made: r.plan.nextMade(known)}
}

func (pl *plan) nextSeen(known Baseline) []string {
	var keys []string
	seen, unadopted := setOf(known.Seen), setOf(pl.unadopted)
	before, after := pl.before.mentioned(), pl.after.mentioned()
	for _, f := range pl.after.Schema.Fields {
		key := pl.after.fold(f.Key)
		_, edited := pl.position[key]
		wasThere := seen[key] || before[key] || edited
		if after[key] || wasThere && !unadopted[f.Key] {
			keys = append(keys, key)
		}
	}
	return keys
}

// nextDefaults keeps an old default, and so the news of its change, until somebody has dealt with it.
func (pl *plan) nextDefaults(known Baseline) map[string]string {
	s := pl.after
	defaults := make(map[string]string, len(s.Schema.Fields))
	for _, f := range s.Schema.Fields {
		defaults[s.fold(f.Key)] = f.Default
	}
	mentioned := s.mentioned()
	declined := map[string]bool{}
	for _, key := range pl.edit.KeepDefaults {
		declined[s.fold(key)] = true
	}
	for key, old := range known.Defaults {
		now, listed := defaults[key]
		if _, edited := pl.position[key]; edited || declined[key] || listed && now == old {
			continue
		}
		switch f := s.Schema.Field(key); {
		case !listed:
			if mentioned[key] && !pl.edit.Sync {
				defaults[key] = old
			}
		case s.isUntouched(f, old), !pl.edit.Sync && !s.holdsDefault(key, now):
			defaults[key] = old
		}
	}
	return defaults
}
