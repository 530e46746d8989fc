package secret

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"strings"
)

// The encodings of a Recipe that make the private half of a key pair. All but VAPID are written as PKCS #8 in PEM.
const (
	VAPID   Encoding = "vapid" // a P-256 key for web push, in base64url
	RSA     Encoding = "rsa"
	Ed25519 Encoding = "ed25519"
	EC      Encoding = "ec" // P-256
)

// Wrap is how the lines of a PEM key are made into one value.
type Wrap string

// The ways to wrap a key. The zero value keeps its lines.
const (
	InBase64 Wrap = "base64"  // the whole text, encoded again
	Escaped  Wrap = "escaped" // a backslash and an n for each line end
)

// IsKeyPair reports whether the recipe makes a private key, which has a PublicKey.
func (r Recipe) IsKeyPair() bool {
	return r.Encoding == VAPID || r.Encoding == RSA || r.Encoding == Ed25519 || r.Encoding == EC
}

func (r Recipe) newPrivateKey() string {
	const usualBits = 2048
	var key crypto.PrivateKey
	switch r.Encoding {
	case VAPID:
		return base64.RawURLEncoding.EncodeToString(must(ecdh.P256().GenerateKey(rand.Reader)).Bytes())
	case EC:
		key = must(ecdh.P256().GenerateKey(rand.Reader))
	case RSA:
		key = must(rsa.GenerateKey(rand.Reader, max(r.Bits, usualBits)))
	default:
		key = ed25519.NewKeyFromSeed(randomBytes(ed25519.SeedSize))
	}
	return r.Wrap.write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

// must is for calls that fail only on a kind or size of key that is never passed here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w Wrap) write(kind string, der []byte) string {
	text := pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
	switch w {
	case InBase64:
		return base64.StdEncoding.EncodeToString(text)
	case Escaped:
		return strings.ReplaceAll(string(bytes.TrimSpace(text)), "\n", `\n`)
	}
	return string(bytes.TrimSpace(text))
}

// unwrap gives nil for a text that is no PEM.
func unwrap(text string) (*pem.Block, Wrap) {
	var wrap Wrap
	if decoded, ok := decodeBase64(text); ok {
		text, wrap = string(decoded), InBase64
	} else if strings.Contains(text, `\n`) {
		text, wrap = strings.ReplaceAll(text, `\n`, "\n"), Escaped
	}
	block, rest := pem.Decode([]byte(text))
	if block != nil && block.Type == "EC PARAMETERS" { // openssl ecparam writes them before the key
		block, _ = pem.Decode(rest)
	}
	return block, wrap
}

// KeyRecipe gives the recipe that makes private keys of the same kind as one in PEM, written the same way.
func KeyRecipe(private string) (Recipe, bool) {
	key, wrap := readPrivateKey(private)
	switch key := key.(type) {
	case nil:
		return Recipe{}, false
	case *rsa.PrivateKey:
		const mostBits = 4096
		return Recipe{Encoding: RSA, Bits: min(key.N.BitLen(), mostBits), Wrap: wrap}, true
	case ed25519.PrivateKey:
		return Recipe{Encoding: Ed25519, Wrap: wrap}, true
	}
	return Recipe{Encoding: EC, Wrap: wrap}, true
}

// readPrivateKey gives nil for a text that is no private key in PEM.
func readPrivateKey(text string) (crypto.Signer, Wrap) {
	const longest = 16 << 10 // checking a huge RSA key takes minutes
	if len(text) > longest {
		return nil, ""
	}
	block, wrap := unwrap(text)
	if block == nil {
		return nil, wrap
	}
	var key crypto.PrivateKey
	var err error
	switch block.Type {
	case "RSA PRIVATE KEY":
		key, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	case "EC PRIVATE KEY":
		key, err = x509.ParseECPrivateKey(block.Bytes)
	default:
		key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	if signer, ok := key.(crypto.Signer); ok && err == nil {
		return signer, wrap
	}
	return nil, wrap
}

// PublicKey gives the other half of a VAPID or PEM private key, written the same way.
func PublicKey(private string) (string, bool) {
	if scalar, ok := decodeBase64(private); ok {
		if key, err := ecdh.P256().NewPrivateKey(scalar); err == nil {
			return base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes()), true
		}
	}
	key, wrap := readPrivateKey(private)
	if key == nil {
		return "", false
	}
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	return wrap.write("PUBLIC KEY", der), err == nil
}

// Paired reports whether two keys belong together. That is not known of keys in a form that is not read here.
func Paired(private, public string) (paired, known bool) {
	derived, ok := PublicKey(private)
	want, got := publicBytes(derived), publicBytes(public)
	if !ok || got == nil {
		return false, false
	}
	return bytes.Equal(want, got), true
}

// publicBytes gives a public key in one form, however it is written, or nil.
func publicBytes(text string) []byte {
	const pointSize = 65
	block, _ := unwrap(text)
	switch block = cmp.Or(block, &pem.Block{}); block.Type {
	case "PUBLIC KEY":
		return block.Bytes
	case "RSA PUBLIC KEY":
		if key, err := x509.ParsePKCS1PublicKey(block.Bytes); err == nil {
			return must(x509.MarshalPKIXPublicKey(key))
		}
	}
	if point, _ := decodeBase64(text); len(point) == pointSize {
		return point
	}
	return nil
}
