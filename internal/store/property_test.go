package store

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"configui/internal/edit"
)

// Whatever is saved, the file agrees with a plain map, and undoing the saves in reverse goes back through the same states.
func TestRandomSavesAndTheirUndoing(t *testing.T) {
	keys := []string{"TITLE", "GREETING", "API_KEY", "FOOTER"}
	values := []string{"", "plain", "two words", "p@ss$word#1", `say "hi"`, "it's", "one\ntwo", " padded ", "${TITLE}", "é😀"}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		a := openWith(t, "# About it.\nTITLE=x\n# GREETING=hello\nAPI_KEY=\nFOOTER=\n", "# mine\nexport TITLE = 'x' # note\nMINE=1\nFOOTER=a\nFOOTER=b")
		states := []map[string]string{{"TITLE": "x", "FOOTER": "b"}}
		var ids []string
		wantState := func(want map[string]string) {
			if got := a.load().Plain(); !maps.Equal(got, want) || a.value("MINE") != "1" {
				t.Fatalf("seed %d: got %q, want %q, from %q", seed, got, want, a.read(".env"))
			}
		}
		for range 8 {
			e, state := edit.Edit{ForceAll: true}, maps.Clone(states[len(states)-1])
			for range 1 + random.IntN(3) {
				change := edit.Change{Key: keys[random.IntN(len(keys))], Value: values[random.IntN(len(values))], Unset: random.IntN(4) == 0}
				e.Changes = append(e.Changes, change)
				if state[change.Key] = change.Value; change.Unset {
					delete(state, change.Key)
				}
			}
			if id := a.save(e).Saved.HistoryID; id != "" {
				ids, states = append(ids, id), append(states, state)
			}
			wantState(state)
		}
		if seed%2 == 0 {
			a.write(".env", "# An edit by hand makes each undo go by key.\n"+a.read(".env"))
		}
		for i, id := range slices.Backward(ids) {
			a.save(edit.Edit{Undo: id, ForceAll: true})
			wantState(states[i])
		}
	}
}
