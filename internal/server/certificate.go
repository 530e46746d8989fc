package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"
	"unicode"
)

func loadCertificate(certFile, keyFile string) (*tls.Certificate, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot use the certificate %s with the key %s (%w): --tls-cert takes a PEM certificate chain, and --tls-key its unencrypted PEM key", certFile, keyFile, err)
	}
	switch leaf, now := certificate.Leaf, time.Now(); {
	case now.After(leaf.NotAfter):
		return nil, fmt.Errorf("the certificate %s expired on %s: renew it, or leave out --tls-cert and --tls-key", certFile, leaf.NotAfter.Format(time.DateOnly))
	case now.Before(leaf.NotBefore):
		return nil, fmt.Errorf("the certificate %s is not valid until %s: check this machine's clock", certFile, leaf.NotBefore.Format(time.RFC3339))
	}
	return &certificate, nil
}

// selfSign makes a certificate for this run. Its key never leaves memory.
func selfSign(hosts []string, addresses []netip.Addr) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "configui"},
		NotBefore:             time.Now().AddDate(0, 0, -1), // the laptop's clock may be behind
		NotAfter:              time.Now().AddDate(1, 0, 0),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
		DNSNames:              []string{"localhost"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
	}
	for _, address := range addresses {
		template.IPAddresses = append(template.IPAddresses, address.AsSlice())
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else if !strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII }) {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, fmt.Errorf("cannot make a certificate (%w): give one with --tls-cert and --tls-key", err)
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

// fingerprint is the certificate's SHA-256 digest, spelt as openssl spells it.
func fingerprint(certificate *tls.Certificate) string {
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(certificate.Certificate[0])), " ", ":")
}
