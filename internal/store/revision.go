package store

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
)

// revisions numbers the states of the file that this run has seen. A revision is the run's id and
// a counter, so unlike a hash it says nothing about any value.
type revisions struct {
	run       string
	counter   uint64
	changedAt map[string]uint64 // by folded key; no entry means not since the run began
}

// wholeFile stands in changedAt for the deletion of the file. No key is empty.
const wholeFile = ""

// advance records what changed between two reads, and names the second.
func (r *revisions) advance(previous, next *edit.Snapshot) string {
	r.counter++
	// Keys that come and go would grow the map for ever. A fresh run is safe: its revisions are stricter.
	if previous == nil || len(r.changedAt) > 2*envfile.MaxKeys {
		r.run, r.changedAt = strconv.FormatUint(rand.Uint64(), 36), map[string]uint64{}
	} else {
		if previous.Exists && !next.Exists {
			r.changedAt[wholeFile] = r.counter
		}
		for _, key := range next.ChangedKeys(previous) {
			r.changedAt[key] = r.counter
		}
	}
	return r.run + "-" + strconv.FormatUint(r.counter, 10)
}

// changedSince tells which keys changed after a revision, and whether that can be known at all.
func (p *Project) changedSince(revision string) (changed map[string]bool, known bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	number, ours := strings.CutPrefix(revision, p.revisions.run+"-")
	counter, err := strconv.ParseUint(number, 10, 64)
	if !ours || err != nil || counter > p.revisions.counter {
		return nil, false
	}
	changed = map[string]bool{}
	for key, at := range p.revisions.changedAt {
		if at > counter {
			changed[key] = true
		}
	}
	return changed, true
}
