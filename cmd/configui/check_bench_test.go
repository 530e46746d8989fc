package main

import (
	"io"
	"testing"
)

// BenchmarkCheck is all that `configui check` does once the process has started.
func BenchmarkCheck(b *testing.B) {
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	args := []string{"check", "--example", "../../examples/fim-one/.env.example", "--env", b.TempDir() + "/.env"}
	a := &app{stdout: io.Discard, stderr: b.Output()}
	if a.execute(append([]string{"init"}, args[1:]...)) != 0 {
		b.FailNow()
	}
	b.ReportAllocs()
	for b.Loop() {
		a.execute(args)
	}
}
