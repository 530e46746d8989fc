package probe

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/smtp"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/connection/connectiontest"
)

// postOffice follows RFC 5321, 3207 (STARTTLS) and 4954 (AUTH) as far as signing in.
type postOffice struct {
	t                  *testing.T
	implicit, startTLS *tls.Config
	mechanism          string // offered only after STARTTLS, where there is that
}

func (p postOffice) talk(conn net.Conn) {
	if p.implicit != nil {
		conn = tls.Server(conn, p.implicit)
	}
	text := textproto.NewConn(conn)
	_ = text.PrintfLine("220 server.test ESMTP")
	for {
		line, err := text.ReadLine()
		if err != nil {
			return
		}
		switch words := append(strings.Fields(line), "", "", ""); words[0] {
		case "EHLO":
			extension := "AUTH " + p.mechanism
			if p.startTLS != nil {
				extension = "STARTTLS"
			}
			_ = text.PrintfLine("250-server.test\r\n250 %s", extension)
		case "STARTTLS":
			_ = text.PrintfLine("220 2.0.0 Go ahead")
			text, p.startTLS = textproto.NewConn(tls.Server(conn, p.startTLS)), nil
		case "AUTH":
			if words[1] == p.mechanism && p.accepts(text, words[2]) {
				_ = text.PrintfLine("235 2.7.0 Accepted")
			} else {
				_ = text.PrintfLine("535 5.7.8 Not %s", wrongSecret)
			}
		case "QUIT":
			_ = text.PrintfLine("221 2.0.0 Bye")
			return
		case "MAIL", "RCPT", "DATA":
			p.t.Errorf("the test sent %s", words[0])
			return
		default:
			_ = text.PrintfLine("500 5.5.2 Unknown command")
		}
	}
}

func (p postOffice) accepts(text *textproto.Conn, first string) bool {
	decode := func(line string) string {
		decoded, _ := base64.StdEncoding.DecodeString(line)
		return string(decoded)
	}
	ask := func(question string) string {
		_ = text.PrintfLine("334 %s", base64.StdEncoding.EncodeToString([]byte(question)))
		line, _ := text.ReadLine()
		return decode(line)
	}
	switch p.mechanism {
	case "LOGIN":
		return ask("Username:")+"/"+ask("Password:") == "app/"+rightSecret
	case "CRAM-MD5":
		digest := hmac.New(md5.New, []byte(rightSecret))
		digest.Write([]byte("<1@server.test>"))
		return ask("<1@server.test>") == fmt.Sprintf("app %x", digest.Sum(nil))
	}
	return decode(first) == "\x00app\x00"+rightSecret
}

func TestSMTP(t *testing.T) {
	c, expired, unknown := newCertificate(t, time.Hour), newCertificate(t, -time.Hour), newCertificate(t, time.Hour)
	c.roots.AppendCertsFromPEM(expired.pem.Cert)
	ports := map[string]int{
		"plain":    serve(t, postOffice{t: t, mechanism: "PLAIN"}.talk),
		"starttls": serve(t, postOffice{t: t, startTLS: c.server, mechanism: "LOGIN"}.talk),
		"implicit": serve(t, postOffice{t: t, implicit: c.server, mechanism: "CRAM-MD5"}.talk),
		"expired":  serve(t, postOffice{t: t, implicit: expired.server}.talk),
		"unknown":  serve(t, postOffice{t: t, startTLS: unknown.server, mechanism: "PLAIN"}.talk),
		"oauth":    serve(t, postOffice{t: t, mechanism: "XOAUTH2"}.talk),
		"relay":    serve(t, postOffice{t: t}.talk),
		"busy":     serve(t, func(conn net.Conn) { _, _ = io.WriteString(conn, "421 4.3.2 Later\r\n") }),
		"endless":  serve(t, func(conn net.Conn) { _, _ = io.WriteString(conn, strings.Repeat("2", replyLimit+1)) }),
	}
	const (
		keys    = "SMTP_HOST=server.test; SMTP_USER=app; SMTP_PASS=RIGHT; SMTP_PORT="
		django  = "EMAIL_HOST=server.test; EMAIL_HOST_USER=app; EMAIL_HOST_PASSWORD=RIGHT; EMAIL_PORT="
		laravel = "uses laravel/framework; MAIL_HOST=server.test; MAIL_USERNAME=app; MAIL_PASSWORD=RIGHT; MAIL_ENCRYPTION=tls; MAIL_PORT="
		on465   = "publishes {implicit}:465; "
	)
	play(t, loopback(c.roots), ports, []scenario{
		{"plain", keys + "{plain}", "", "No mail was sent"},
		{"STARTTLS when offered", keys + "{starttls}", "", "Signed in"},
		{"STARTTLS", keys + "{starttls}; SMTP_SSL=tls", "", "Signed in"},
		{"implicit TLS", keys + "{implicit}; SMTP_SECURE=true", "", "Signed in"},
		{"url", "MAILER_DSN=smtps://app:RIGHT@server.test:{implicit}", "", "Signed in"},
		{"no user", "MAIL_HOST=server.test; MAIL_PORT={relay}; MAIL_USERNAME=null", "", "was not tried"},
		{"unverified", keys + "{unknown}; SMTP_VERIFY_PEER=false", "", "Signed in"},
		{"unknown authority", keys + "{unknown}", connection.CauseCertificate, "not signed"},
		{"expired", keys + "{expired}; SMTP_SSL=ssl", connection.CauseCertificate, "expired"},
		{"another name", "MAILER_DSN=smtp://app:RIGHT@other.test:{starttls}", connection.CauseCertificate, "another name"},
		{"no STARTTLS", keys + "{plain}; SMTP_TLS=true", connection.CauseEncryption, "does not offer"},
		{"no implicit TLS", keys + "{starttls}; SMTP_SSL=ssl", connection.CauseEncryption, "does not offer"},
		{"encryption wanted", keys + "{starttls}; SMTP_SECURITY=off", connection.CauseEncryption, "Switch on STARTTLS"},
		{"wrong password", "MAILER_DSN=smtp://app:WRONG@server.test:{starttls}", connection.CauseCredentials, "refused the credentials"},
		{"no signing in", keys + "{relay}", connection.CauseCredentials, "empty the user name"},
		{"no passwords", keys + "{oauth}", connection.CauseCredentials, "with a password"},
		{"Django does not upgrade", django + "{starttls}; EMAIL_USE_TLS=False", connection.CauseEncryption, "Switch on STARTTLS"},
		{"Django upgrades", django + "{starttls}; EMAIL_USE_TLS=True", "", "Signed in"},
		{"Django on 465", on465 + "EMAIL_HOST=inside; EMAIL_PORT=465; EMAIL_USE_TLS=True", connection.CauseTimeout, "starts in the clear"},
		{"Django's two switches", django + "{starttls}; EMAIL_USE_TLS=True; EMAIL_USE_SSL=True", connection.CauseSettings, "Django refuses"},
		{"Nodemailer on 465", on465 + "SMTP_HOST=inside; SMTP_PORT=465; SMTP_SECURE=false", connection.CauseTimeout, "starts in the clear"},
		{"Laravel without STARTTLS", laravel + "{plain}", "", "Signed in"},
		{"Laravel with it", laravel + "{starttls}", "", "Signed in"},
		{"Laravel checks the certificate", laravel + "{unknown}", connection.CauseCertificate, "not signed"},
		{"django-environ's smtps", "EMAIL_URL=smtps://app:RIGHT@server.test:{starttls}", "", "Signed in"},
		{"is not implicit", "uses django-environ; EMAIL_URL=smtps://app:RIGHT@server.test:{implicit}", connection.CauseTimeout, ""},
		{"as Nodemailer's is", "uses nodemailer; EMAIL_URL=smtps://app:RIGHT@server.test:{implicit}", "", "Signed in"},
		{"busy", keys + "{busy}", connection.CauseServer, "cannot serve"},
		{"endless greeting", keys + "{endless}", connection.CauseProtocol, ""},
	})
}

func TestPasswordCrossesNoNetworkInTheClearUnasked(t *testing.T) {
	port := serve(t, postOffice{t: t, mechanism: "PLAIN"}.talk)
	for choice, sent := range map[string]bool{"": false, "SMTP_SECURE=false": false, "SMTP_USE_TLS=False": true, "SMTP_SECURITY=none": true} {
		client, err := smtp.Dial(fmt.Sprint("127.0.0.1:", port))
		if err != nil {
			t.Fatal(err)
		}
		server, _ := connectiontest.Find("SMTP_HOST=server.test; SMTP_USER=app; SMTP_PASS=" + rightSecret + "; " + choice)[0].Target()
		err = signInToMail(client, server, false)
		if (err == nil) != sent {
			t.Errorf("with %q: %v", choice, err)
		}
		_ = client.Close()
	}
}
