//go:build unix

package probe

import (
	"fmt"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/testenv/realserver"
)

func TestRedis(t *testing.T) {
	c, dir, tlsPort := newCertificate(t, time.Hour), t.TempDir(), realserver.FreePort(t)
	ports := map[string]int{
		"open": realserver.Redis(t),
		"tls":  tlsPort,
		"locked": realserver.Redis(t, "--requirepass", rightSecret,
			"--user", "app", "on", ">"+rightSecret, "+@all", "--user", "idle", "on", ">"+rightSecret,
			"--tls-port", fmt.Sprint(tlsPort), "--tls-auth-clients", "no",
			"--tls-cert-file", writeFile(t, dir, "cert", c.pem.Cert), "--tls-key-file", writeFile(t, dir, "key", c.pem.Key)),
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
		{"no rights", "REDIS_URL=redis://idle:RIGHT@server.test:{locked}", connection.CauseUnsupported, "does not let this user"},
		{"a password where there is none", "REDIS_URL=redis://:WRONG@server.test:{open}", connection.CauseCredentials, "set up without a password"},
		{"which ioredis gets over", "uses ioredis; REDIS_URL=redis://:WRONG@server.test:{open}", "", "lets anyone in"},
		{"a lone word", "REDIS_URL=redis://RIGHT@server.test:{locked}", "", "Some clients take it for a user"},
		{"a wrong lone word", "REDIS_URL=redis://WRONG@server.test:{locked}", connection.CauseCredentials, "refused the credentials"},
		{"a lone word for Symfony", "uses symfony/cache; REDIS_URL=redis://RIGHT@server.test:{locked}", "", "answers. $"},
		{"a lone word for redis-py", "uses redis; REDIS_URL=redis://RIGHT@server.test:{locked}", connection.CauseCredentials, "put a colon before it"},
		{"a lone word for Ruby", "uses rails redis; REDIS_URL=redis://RIGHT@server.test:{locked}", "", "answers"},
		{"a user beside a password", "REDIS_URL=redis://app@server.test:{locked}; REDIS_PASSWORD=RIGHT", "", "answers"},
		{"Messenger's stream", "MESSENGER_TRANSPORT_DSN=redis://server.test:{locked}/messages?auth=RIGHT", "", "answers"},
		{"a stream by the manifest", "uses symfony/redis-messenger; JOBS=redis://server.test:{open}/messages", "", "answers"},
		{"Messenger's database", "MESSENGER_TRANSPORT_DSN=redis://server.test:{open}/messages?dbindex=99", connection.CauseDatabase, "no database"},
		{"no such database", "REDIS_URL=redis://server.test:{open}/99", connection.CauseDatabase, "no database"},
		{"huge reply announced", "REDIS_URL=redis://server.test:{boastful}", connection.CauseProtocol, "does not answer as"},
		{"starting", "REDIS_URL=redis://server.test:{loading}", connection.CauseServer, "cannot serve"},
	})
}
