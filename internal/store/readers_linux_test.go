package store

import (
	"os"
	"os/exec"
	"testing"

	"configui/internal/testenv"
)

func TestAMountedFileThatTheContainersUserCannotRead(t *testing.T) {
	a := withCompose(t, "user: '82:82', volumes: ['./.env:/app/.env']", nil)
	wantList(t, []string{a.problemText()}, "")
	must(t, os.Chmod(a.EnvPath, 0o600))
	wantWords(t, a.problemText(), "compose.yaml:2", "`setfacl -m u:82:r .env`")
	if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "setfacl"), "-m", "u:82:r", a.EnvPath).CombinedOutput(); err != nil {
		t.Skipf("no access lists here: %s", out)
	}
	a.save(set("TITLE=b"))
	wantList(t, []string{a.problemText()}, "")
}
