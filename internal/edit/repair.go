package edit

import (
	"cmp"
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/secret"
)

func (pl *plan) repair(file *envfile.File) *envfile.File {
	if len(pl.edit.Repairs) == 0 {
		return file
	}
	s, wanted := pl.before, setOf(pl.edit.Repairs)
	var findings []envfile.Finding
	var ids []string
	for _, finding := range s.findings() {
		if wanted[s.repairID(finding)] && !finding.Repair.IsZero() {
			findings, ids = append(findings, finding), append(ids, finding.ID)
		}
	}
	if len(ids) < len(wanted) {
		pl.skip("", message.New("A repair is left out, because its line has changed or is right by now."))
	}
	rewrites := s.Loaders.PreviewRepairs(file, ids)
	for _, finding := range findings {
		shown := s.showRewrite(finding.Key, rewrites[finding.ID])
		pl.repairs = append(pl.repairs, Difference{
			Key: cmp.Or(finding.Key, s.place(finding.Line)), Kind: Repaired, Before: shown.Before, After: shown.After, Note: finding.Repair,
		})
	}
	return s.Loaders.Repair(file, ids)
}

// showRewrite masks all but a single line of a plain key, since a misread line can hold any neighbour's secret.
func (s *Snapshot) showRewrite(key string, r envfile.Rewrite) envfile.Rewrite {
	holdsSecret := s.IsSecret(key) || secret.Holds("", r.Before) || secret.Holds("", r.After)
	if holdsSecret || strings.Contains(r.Before, "\n") {
		return r.Masked(secret.Mask)
	}
	return r
}
