package fields

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"

	"configui/internal/ascii"
)

// Encoding is how a generated secret is written.
type Encoding string

// The encodings of a Recipe. The zero value means Base64URL.
const (
	Hex          Encoding = "hex"
	Base64       Encoding = "base64"           // padded, as `openssl rand -base64` writes it
	Base64URL    Encoding = "base64url"        // not padded, so it is safe inside a URL
	Fernet       Encoding = "base64url-padded" // what Python's Fernet takes for a key
	Alphanumeric Encoding = "alphanumeric"     // one character for each of Bytes
	UUID         Encoding = "uuid"             // version 4; has no size
)

const defaultSecretBytes = 32

// Recipe says how to make a secret: of so many random Bytes, or else of a Length in characters, or else of 32 bytes.
type Recipe struct {
	Bytes    int      `json:"bytes,omitempty"`
	Length   int      `json:"length,omitempty"` // does not count Prefix
	Encoding Encoding `json:"encoding,omitempty"`
	Prefix   string   `json:"prefix,omitempty"`
}

// New makes a fresh secret.
func (r Recipe) New() string { return r.from(randomBytes) }

// specimen looks like a secret of the recipe, and is always the same. It begins with the rarest
// characters of base64, so that a check which refuses them is found out.
func (r Recipe) specimen() string {
	count := 0
	return r.from(func(n int) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = byte(count * 37)
			if count++; count <= 2 {
				b[i] = 0xfb
			}
		}
		return b
	})
}

func (r Recipe) from(source func(n int) []byte) string {
	switch {
	case r.Encoding == UUID:
		b := source(16)
		b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
		return fmt.Sprintf("%s%x-%x-%x-%x-%x", r.Prefix, b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	case r.Bytes > 0:
		return r.Prefix + r.Encoding.encode(source, r.Bytes)
	case r.Length > 0:
		return r.Prefix + r.Encoding.encode(source, r.Length)[:r.Length]
	}
	return r.Prefix + r.Encoding.encode(source, defaultSecretBytes)
}

// encode takes n bytes, which gives at least n characters.
func (e Encoding) encode(source func(n int) []byte, n int) string {
	switch e {
	case Hex:
		return hex.EncodeToString(source(n))
	case Base64:
		return base64.StdEncoding.EncodeToString(source(n))
	case Fernet:
		return base64.URLEncoding.EncodeToString(source(n))
	case Alphanumeric:
		// Dropping the other bytes, unlike a remainder, keeps every character equally likely.
		text := make([]byte, 0, n)
		for len(text) < n {
			for _, c := range source(n) {
				if c &= 0x7f; ascii.IsLetter(c) || ascii.IsDigit(c) {
					text = append(text, c)
				}
			}
		}
		return string(text[:n])
	}
	return base64.RawURLEncoding.EncodeToString(source(n))
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // documented never to fail
	return b
}
