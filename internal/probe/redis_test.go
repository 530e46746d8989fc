//go:build unix

package probe

import (
	"fmt"
	"os/exec"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/testenv"
)

func startRedis(t *testing.T, args ...string) int {
	t.Helper()
	port := freePort(t)
	server := exec.Command(testenv.Program(t, "redis-server"), append([]string{"--bind", "127.0.0.1", "--port", fmt.Sprint(port), "--save", ""}, args...)...)
	server.Dir = t.TempDir()
	start(t, server, "Ready to accept connections")
	return port
}

func TestRedis(t *testing.T) {
	c, dir, tlsPort := newCertificate(t, time.Hour), t.TempDir(), freePort(t)
	ports := map[string]int{
		"open": startRedis(t),
		"tls":  tlsPort,
		"locked": startRedis(t, "--requirepass", rightSecret,
			"--user", "app", "on", ">"+rightSecret, "+@all", "--user", "idle", "on", ">"+rightSecret,
			"--tls-port", fmt.Sprint(tlsPort), "--tls-auth-clients", "no",
			"--tls-cert-file", writeFile(t, dir, "cert", c.certPEM), "--tls-key-file", writeFile(t, dir, "key", c.keyPEM)),
		"boastful": serve(t, answering("*99999999999\r\n")),
		"loading":  serve(t, answering("-LOADING "+wrongSecret+"\r\n")),
	}
	play(t, loopback(c.roots), ports, []scenario{
		{"open", "REDIS_URL=redis://server.test:{open}/3", "", "answers"},
		{"null is no password", "REDIS_HOST=server.test; REDIS_PORT={open}; REDIS_PASSWORD=null", "", ""},
		{"password", "CELERY_BROKER=redis://:RIGHT@server.test:{locked}", "", ""},
		{"user", "REDIS_ADDR=server.test:{locked}; REDIS_USERNAME=app; REDIS_PASSWORD=RIGHT", "", ""},
		{"TLS", "REDIS_URL=rediss://:RIGHT@server.test:{tls}", "", ""},
		{"TLS by a key", "REDIS_HOST=server.test; REDIS_PORT={tls}; REDIS_PASSWORD=RIGHT; REDIS_USE_TLS=true", "", ""},
		{"unverified", "REDIS_URL=rediss://:RIGHT@other.test:{tls}?ssl_cert_reqs=CERT_NONE", "", ""},
		{"another name", "REDIS_URL=rediss://:RIGHT@other.test:{tls}", connection.CauseCertificate, "another name"},
		{"TLS left out", "REDIS_URL=redis://:RIGHT@server.test:{tls}", connection.CauseProtocol, "encryption setting"},
		{"wrong password", "REDIS_URL=redis://:WRONG@server.test:{locked}", connection.CauseCredentials, "refused the credentials"},
		{"no password", "REDIS_URL=redis://server.test:{locked}", connection.CauseCredentials, "none is filled in"},
		{"no rights", "REDIS_URL=redis://idle:RIGHT@server.test:{locked}", connection.CauseCredentials, "does not let this user"},
		{"no such database", "REDIS_URL=redis://server.test:{open}/99", connection.CauseDatabase, "no database"},
		{"huge reply announced", "REDIS_URL=redis://server.test:{boastful}", connection.CauseProtocol, "longer reply"},
		{"starting", "REDIS_URL=redis://server.test:{loading}", connection.CauseServer, "cannot serve"},
	})
}
