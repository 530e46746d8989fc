package store

import (
	"fmt"
	"strings"
	"testing"

	"configui/internal/secret"
)

func TestACredentialWithinAValueIsMaskedInEveryListing(t *testing.T) {
	for value, shown := range map[string]string{
		"--appendonly yes --requirepass hunter2": "--appendonly yes --requirepass " + secret.Mask,
		"postgres://app:2024%23hunter2@db/app":   "postgres://app:" + secret.Mask + "@db/app",
		"me:hunter2@proxy:3128":                  "me:" + secret.Mask + "@proxy:3128",
		`{"key":"hunter2"}`:                      `{"key":"` + secret.Mask + `"}`,
	} {
		a := openWith(t, "EXTRA=\n", "EXTRA=\n")
		wantList(t, diff(a.save(forced(set("EXTRA="+value))).Differences), "changed EXTRA:  > "+shown)
		wantList(t, diff(a.history()[0].Differences), "changed EXTRA:  > "+shown)
		if setting, _ := a.load().Setting("EXTRA"); strings.Contains(fmt.Sprint(setting.Text, setting.Resolved), "hunter2") {
			t.Errorf("%s: the page gets %q", value, setting.Text)
		}
	}
}
