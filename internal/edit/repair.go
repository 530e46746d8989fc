package edit

import (
	"cmp"

	"configui/internal/envfile"
	"configui/internal/message"
)

func (pl *plan) repair(file *envfile.File) *envfile.File {
	if len(pl.edit.Repairs) == 0 {
		return file
	}
	wanted := setOf(pl.edit.Repairs)
	var ids []string
	for _, finding := range pl.before.findings() {
		if wanted[pl.before.repairID(finding)] && !finding.Repair.IsZero() {
			ids = append(ids, finding.ID)
			pl.repairs = append(pl.repairs, Difference{Key: cmp.Or(finding.Key, pl.before.place(finding.Line)), Kind: Repaired, Note: finding.Repair})
		}
	}
	if len(ids) < len(wanted) {
		pl.skip("", message.New("A repair is left out, because its line has changed or is right by now."))
	}
	return pl.before.Loaders.Repair(file, ids)
}
