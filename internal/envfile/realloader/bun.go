package realloader

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"configui/internal/testenv"
)

// readWithBun starts Bun for each file, since it loads one only at its start.
func readWithBun(t testing.TB, texts []string) []map[string]string {
	t.Helper()
	bun := testenv.Program(t, filepath.Join(home(), "latest", "node_modules", "@oven", "bun-*", "bin", "bun"), "bun")
	return each(texts, func(text string) (values map[string]string, err error) {
		cmd := command(t, []string{text}, bun, "--env-file=0.env", "--print", "JSON.stringify({...process.env})")
		cmd.Env = []string{"DO_NOT_TRACK=1"}
		out, err := cmd.Output()
		if err == nil {
			err = json.Unmarshal(out, &values)
		}
		delete(values, "DO_NOT_TRACK")
		return values, err
	})
}
