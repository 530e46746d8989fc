package connection

import (
	"cmp"
	"net/url"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

func aimMySQL(s settings) (Target, error) {
	t, err := locateDatabase(s)
	if err != nil {
		return t, err
	}
	t.Port = cmp.Or(t.Port, 3306)
	t.User = cmp.Or(t.User, "root")
	if t.option("unix_socket", "socket", "socketPath") != "" {
		return t, usesSocket(s.addressKey())
	}
	if t.Host == "localhost" && s.uses("laravel/framework", "doctrine/dbal", "doctrine/orm", "mysqlclient") {
		t.Caveat = message.New("The app's client takes localhost to mean MySQL's Unix socket. For the port that was tested, write 127.0.0.1.")
	}
	mode := cmp.Or(t.option("ssl-mode", "ssl_mode", "sslmode", "sslMode", "tls", "ssl", "sslaccept", "useSSL"), s.securityChoice())
	switch mode = strings.ReplaceAll(mode, "_", "-"); {
	case mode == "" && t.NamesAuthority:
		t.Encryption = Upgraded
	case mode == "disabled", mode == "disable", isOff(mode), mode == "" && s.has(leavesMySQLPlain):
		t.Encryption = Never
	case mode == "", mode == "preferred", mode == "prefer":
		t.Encryption, t.Trust = IfOffered, CheckNothing
	case mode == "verify-ca":
		t.Encryption, t.Trust = Upgraded, min(t.Trust, CheckIssuer)
	case mode == "verify-identity", mode == "verify-full", mode == "strict", fields.MeansTrue(t.option("tls")):
		t.Encryption = Upgraded
	case strings.HasPrefix(mode, "{"): // the options of Node's mysql2, as JSON
		t.Encryption, t.Trust = Upgraded, min(t.Trust, CheckIssuer)
		if strings.Contains(strings.ReplaceAll(mode, " ", ""), `"rejectunauthorized":false`) {
			t.Trust = CheckNothing
		}
	case mode == "required", mode == "require", mode == "skip-verify", mode == "accept-invalid-certs", fields.MeansTrue(mode):
		t.Encryption, t.Trust = Upgraded, CheckNothing
	default:
		return t, Fail(CauseUnsupported, message.New("This test does not know the SSL mode for {0}.", s.addressKey()))
	}
	return t, nil
}

const goDriverMark = "@tcp("

// fromGoDriver spells the Go driver's user:password@tcp(host)/database as a URL. Other text stays as it is.
func fromGoDriver(address string) string {
	at := strings.LastIndex(address, goDriverMark)
	if at < 0 {
		return address
	}
	user, password, _ := strings.Cut(strings.TrimPrefix(address[:at], "mysql://"), ":")
	host, rest, _ := strings.Cut(address[at+len(goDriverMark):], ")")
	return "mysql://" + url.UserPassword(user, password).String() + "@" + host + rest
}
