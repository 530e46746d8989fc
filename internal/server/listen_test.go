package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOnlyTheLocalDefaultMoves(t *testing.T) {
	first, err := listen(Options{})
	must(t, err)
	defer first.Close()
	second, err := listen(Options{})
	must(t, err)
	defer second.Close()
	if address := second.Addr().String(); address == first.Addr().String() || !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("the second server is on %s", address)
	}
	for name, o := range map[string]Options{
		"a chosen address":   {Listen: first.Addr().String()},
		"a proxy's upstream": {PublicURL: &url.URL{Scheme: "https", Host: "setup.test"}},
	} {
		if moved, err := listen(o); err == nil {
			t.Errorf("%s moved to %s", name, moved.Addr())
			moved.Close()
		}
	}
}

func TestUnusableAddresses(t *testing.T) {
	for address, advice := range map[string]string{
		"0.0.0.0:8765": "--remote", ":8765": "--remote", "[::]:8765": "--remote", "192.0.2.1:8765": "--remote",
		"8765": "HOST:PORT", "127.0.0.1": "HOST:PORT", "127.0.0.1:99999": "HOST:PORT", "http://127.0.0.1:80": "HOST:PORT",
	} {
		if _, err := New(Options{Listen: address}); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

// writeCertificate makes a certificate that is valid for two hours from now plus offset.
func writeCertificate(t *testing.T, offset time.Duration) (certFile, keyFile string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	from := time.Now().Add(offset)
	template := &x509.Certificate{NotBefore: from, NotAfter: from.Add(2 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	dir := t.TempDir()
	certFile, keyFile = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	must(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certFile, keyFile
}

func TestAGivenCertificate(t *testing.T) {
	cert, key := writeCertificate(t, -time.Hour)
	if server := start(t, Options{CertFile: cert, KeyFile: key}, nil); server.certificate == nil || server.get(testToken, "") != 200 {
		t.Error("it is not served")
	}
	expiredCert, expiredKey := writeCertificate(t, -3*time.Hour)
	earlyCert, earlyKey := writeCertificate(t, time.Hour)
	for cause, files := range map[string][2]string{
		"expired":         {expiredCert, expiredKey},
		"not valid until": {earlyCert, earlyKey},
		"does not match":  {cert, expiredKey},
		"switched":        {key, cert},
		"open ":           {cert, key + ".missing"},
	} {
		_, err := New(Options{Listen: "127.0.0.1:0", CertFile: files[0], KeyFile: files[1]})
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), files[0]) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}
