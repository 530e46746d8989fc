package probe

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/connection/connectiontest"
	"configui/internal/testenv/realserver"
)

// The only secrets that tests send. No result may hold either.
const (
	rightSecret = "right-k8d7f6g5"
	wrongSecret = "wrong-h4j3k2l1"
)

// loopback resolves a few names to this machine and nothing else, so that no query leaves it.
func loopback(roots *x509.CertPool) network {
	names := []string{"server.test", "other.test", "127.0.0.1", "api.anthropic.com", "generativelanguage.googleapis.com", "openrouter.ai"}
	return network{roots: roots, lookup: func(_ context.Context, _, host string) ([]netip.Addr, error) {
		if slices.Contains(names, host) {
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		}
		return nil, &net.DNSError{Name: host, IsNotFound: true}
	}}
}

// scenario is some settings and what their test must say. No cause means that it passes, and "$" is the end of its words.
type scenario struct {
	name, settings string
	cause          connection.Cause
	says           string
}

// play runs scenarios. In their settings, RIGHT and WRONG stand for the secrets, and {name} for one of the ports.
func play(t *testing.T, n network, ports map[string]int, scenarios []scenario) {
	t.Helper()
	pairs := []string{"RIGHT", rightSecret, "WRONG", wrongSecret, "{closed}", fmt.Sprint(realserver.FreePort(t))}
	for name, port := range ports {
		pairs = append(pairs, "{"+name+"}", fmt.Sprint(port))
	}
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			tests := connectiontest.Find(strings.NewReplacer(pairs...).Replace(s.settings))
			if len(tests) != 1 {
				t.Fatalf("found %d tests, want 1", len(tests))
			}
			limit := timeLimit
			if s.cause == connection.CauseTimeout {
				limit = 200 * time.Millisecond
			}
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			defer cancel()
			result := n.run(ctx, tests[0])
			said := result.Message.String() + " " + result.Hint.String() + "$"
			if result.OK != (s.cause == "") || result.Cause != s.cause || !strings.Contains(said, s.says) {
				t.Errorf("got ok=%v cause=%q %q, want cause %q saying %q", result.OK, result.Cause, said, s.cause, s.says)
			}
			if all := fmt.Sprint(said, result.Models, tests[0].Host); strings.Contains(all, rightSecret) || strings.Contains(all, wrongSecret) {
				t.Errorf("a secret is shown: %s", all)
			}
		})
	}
}

func listen(t *testing.T) (net.Listener, int) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener, listener.Addr().(*net.TCPAddr).Port
}

// serve hands each connection to talk, and returns the port.
func serve(t *testing.T, talk func(net.Conn)) int {
	t.Helper()
	listener, port := listen(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				talk(conn)
			}()
		}
	}()
	return port
}

// certificate is self-signed, for server.test.
type certificate struct {
	pem    realserver.Certificate
	roots  *x509.CertPool
	server *tls.Config
}

func newCertificate(t *testing.T, expires time.Duration) certificate {
	t.Helper()
	key, keyErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), DNSNames: []string{"server.test"},
		NotBefore: time.Now().Add(-2 * time.Hour), NotAfter: time.Now().Add(expires),
	}
	der, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	keyDER, encodeErr := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(keyErr, certErr, encodeErr); err != nil {
		t.Fatal(err)
	}
	c := certificate{
		pem: realserver.Certificate{
			Cert: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
			Key:  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
		},
		roots:  x509.NewCertPool(),
		server: &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}},
	}
	c.roots.AppendCertsFromPEM(c.pem.Cert)
	return c
}

func writeFile(t *testing.T, dir, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
