package probe

import (
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"configui/internal/connection"
)

// answering gives the same reply to all that it hears.
func answering(reply string) func(net.Conn) {
	return func(conn net.Conn) {
		for heard := make([]byte, 4096); ; {
			if _, err := conn.Read(heard); err != nil {
				return
			}
			_, _ = io.WriteString(conn, reply)
		}
	}
}

func TestForbidden(t *testing.T) {
	for address, want := range map[string]bool{
		"169.254.169.254": true, "169.254.0.1": true, "::ffff:169.254.169.254": true, "64:ff9b::a9fe:a9fe": true,
		"fe80::1": true, "fe80::1%eth0": true, "febf::1": true, "ff02::1": true,
		"fd00:ec2::254": true, "fd00:ec2::254%eth0": true, "100.100.100.200": true, "::ffff:100.100.100.200": true,
		"127.0.0.1": false, "::1": false, "10.0.0.5": false, "169.253.255.255": false, "fd00::1": false, "64:ff9b::c000:201": false,
	} {
		if got := forbidden(netip.MustParseAddr(address)); got != want {
			t.Errorf("forbidden(%s) = %v", address, got)
		}
	}
}

func TestEveryKindExplainsTheNetwork(t *testing.T) {
	ports := map[string]int{
		"silent": serve(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }),
		"imap": serve(t, func(conn net.Conn) {
			_, _ = io.WriteString(conn, "* OK IMAP4rev1 "+wrongSecret+"\r\n")
			_ = conn.SetReadDeadline(time.Now().Add(time.Second)) // a client of MySQL speaks second
			_, _ = conn.Read(make([]byte, 4096))
		}),
	}
	for kind, settings := range map[connection.Kind]string{
		connection.Postgres: "DATABASE_URL=postgres://app:RIGHT@HERE/app?sslmode=disable",
		connection.MySQL:    "DATABASE_URL=mysql://app:RIGHT@HERE/app",
		connection.S3:       "S3_ENDPOINT=http://HERE; S3_BUCKET=b; S3_ACCESS_KEY=app; S3_SECRET_KEY=RIGHT",
		connection.Redis:    "REDIS_URL=redis://:RIGHT@HERE",
		connection.SMTP:     "MAILER_DSN=smtp://app:RIGHT@HERE",
		connection.HTTP:     "SEARCH_API_URL=http://app:RIGHT@HERE",
		connection.OpenAI:   "LLM_BASE_URL=http://HERE/v1; LLM_API_KEY=RIGHT",
	} {
		at := func(address string) string { return strings.Replace(settings, "HERE", address, 1) }
		t.Run(string(kind), func(t *testing.T) {
			play(t, loopback(nil), ports, []scenario{
				{"name", at("missing.test"), connection.CauseName, "spelling"},
				{"service name", at("db"), connection.CauseName, "only inside Compose"},
				{"port", at("server.test:{closed}"), connection.CausePort, "Nothing listens"},
				{"silence", at("server.test:{silent}"), connection.CauseTimeout, "in time"},
				{"another protocol", at("server.test:{imap}"), connection.CauseProtocol, "does not answer as"},
			})
		})
	}
}
