package connection

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/message"
)

// readAuthority notes the certificates that the app trusts besides the system's, or in their place.
func (t *Target) readAuthority(s settings) {
	own := cmp.Or(s.get(s.authority), t.option("sslrootcert", "sslcert", "ssl-ca", "ssl_ca", "sslca", "ssl_ca_certs"))
	if t.NamesAuthority = own != "" && own != "system"; strings.Contains(own, "-----BEGIN CERTIFICATE-----") {
		t.Authority = strings.ReplaceAll(own, `\n`, "\n")
	}
	appWide := []string{"NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE", "DENO_CERT"}
	t.MayTrustMore = slices.ContainsFunc(appWide, func(key string) bool { return s.get(key) != "" }) || s.get("NODE_TLS_REJECT_UNAUTHORIZED") == "0"
}

// doubtAuthority keeps a test from passing on the system's authorities where the app goes by a file instead.
func (t *Target) doubtAuthority() {
	isUnread := t.NamesAuthority && t.Authority == ""
	if isUnread && t.Encryption >= Upgraded && t.Trust != CheckNothing {
		t.Doubt = Both(t.Doubt, message.New("The app checks the certificate against a file named in the settings, which this test does not read."))
	}
}
