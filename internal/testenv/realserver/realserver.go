// Package realserver runs real servers on loopback for the length of a test.
package realserver

import (
	"net"
	"testing"
)

// Certificate is a server's, in PEM. Without one the server offers no TLS.
type Certificate struct{ Cert, Key []byte }

// FreePort is a port of 127.0.0.1 on which nothing listens.
func FreePort(t testing.TB) int { return freePorts(t, 1)[0] }

// freePorts holds each port until it has them all, so that they differ.
func freePorts(t testing.TB, count int) []int {
	t.Helper()
	ports := make([]int, count)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
