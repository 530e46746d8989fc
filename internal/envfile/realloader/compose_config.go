package realloader

import (
	"bytes"
	"os/exec"
	"slices"
	"testing"
)

// ComposeConfig gives what "docker compose config" makes of a folder, as JSON, with every profile on.
// The flags are Compose's own, such as -f.
func ComposeConfig(t testing.TB, dir string, flags ...string) []byte {
	t.Helper()
	args := slices.Concat(flags, []string{"--profile", "*", "config", "--format", "json"})
	cmd := exec.CommandContext(t.Context(), program(t, "compose", "docker-compose"), args...)
	var complaints bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"HOME=" + t.TempDir(), "PWD=" + dir}, &complaints
	config, err := cmd.Output()
	if err != nil {
		t.Fatalf("docker compose config: %v: %s", err, &complaints)
	}
	return bytes.ReplaceAll(config, []byte("$$"), []byte("$"))
}
