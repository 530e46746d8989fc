package secret

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
)

// Encoding is how a secret is written.
type Encoding string

// The encodings of random bytes. The zero value means Alphanumeric.
const (
	Alphanumeric Encoding = "alphanumeric" // one character for each of Bytes
	Hex          Encoding = "hex"
	Base64       Encoding = "base64"           // padded, as `openssl rand -base64` writes it
	Base64URL    Encoding = "base64url"        // not padded
	Fernet       Encoding = "base64url-padded" // what Python's Fernet takes for a key
	UUID         Encoding = "uuid"             // version 4; has no size
)

// LettersAndDigits is the alphabet that every loader, URL, shell and database takes as it stands.
const LettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// UsualSize is the number of bytes or characters in a secret of which nothing else is asked.
const UsualSize = 32

// Recipe says how to make a secret: of so many random Bytes, or else of a Length in characters, or else of 32 bytes.
type Recipe struct {
	Bytes    int      `json:"bytes,omitempty"`
	Length   int      `json:"length,omitempty"` // does not count Prefix
	Encoding Encoding `json:"encoding,omitempty"`
	Alphabet string   `json:"alphabet,omitempty"` // of ASCII characters, in place of letters and digits
	Symbol   bool     `json:"symbol,omitempty"`   // one character is a hyphen, for a server that insists on a special one
	Prefix   string   `json:"prefix,omitempty"`
	Bits     int      `json:"bits,omitempty"` // of an RSA key
	Wrap     Wrap     `json:"wrap,omitempty"` // of a key in PEM
}

// ForURL gives a recipe whose secrets need no escaping anywhere in a URL or a command.
func (r Recipe) ForURL() Recipe {
	if r.Encoding == Base64 && r.Prefix == "" {
		r.Encoding = Base64URL
	}
	return r
}

// New makes a fresh secret.
func (r Recipe) New() string {
	if r.IsKeyPair() {
		return r.Prefix + r.newPrivateKey()
	}
	// Many servers refuse a password that lacks a capital, a small letter or a digit.
	for {
		if made := r.from(randomBytes); !r.mixesClasses() || hasEachClass(made[len(r.Prefix):]) {
			return made
		}
	}
}

func (r Recipe) mixesClasses() bool {
	const shortest = 8
	isText := r.Encoding == "" || r.Encoding == Alphanumeric
	return isText && r.Alphabet == "" && cmp.Or(r.Bytes, r.Length, UsualSize) >= shortest
}

func hasEachClass(text string) bool {
	return text != strings.ToLower(text) && text != strings.ToUpper(text) && strings.ContainsAny(text, "0123456789")
}

// Specimen looks like a secret of the recipe, and is always the same. A key pair has none.
func (r Recipe) Specimen() string {
	if r.IsKeyPair() {
		return ""
	}
	count := 0
	return r.from(func(n int) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = byte(count * 37)
			count++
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
	case r.Bytes == 0 && r.Length > 0:
		return r.Prefix + r.encode(source, r.Length)[:r.Length]
	}
	return r.Prefix + r.encode(source, cmp.Or(r.Bytes, UsualSize))
}

// encode takes n bytes, which gives at least n characters.
func (r Recipe) encode(source func(n int) []byte, n int) string {
	switch r.Encoding {
	case Hex:
		return hex.EncodeToString(source(n))
	case Base64, Fernet:
		return base64.StdEncoding.EncodeToString(plainInBase64(source, n))
	case Base64URL:
		return base64.RawURLEncoding.EncodeToString(plainInBase64(source, n))
	}
	text := pick(source, n, cmp.Or(r.Alphabet, LettersAndDigits))
	if r.Symbol {
		return text[:n/2] + "-" + text[n/2+1:]
	}
	return text
}

// plainInBase64 gives bytes whose base64 has letters and digits alone, since a "/" or a "+" breaks a URL that the
// secret is pasted into. That costs under 1% of their randomness.
func plainInBase64(source func(n int) []byte, n int) []byte {
	return must(base64.RawStdEncoding.DecodeString(pick(source, base64.RawStdEncoding.EncodedLen(n), LettersAndDigits)))
}

func pick(source func(n int) []byte, n int, alphabet string) string {
	// Dropping the highest bytes keeps every character equally likely.
	limit := 256 - 256%len(alphabet)
	text := make([]byte, 0, 2*n)
	for len(text) < n {
		for _, c := range source(n) {
			if int(c) < limit {
				text = append(text, alphabet[int(c)%len(alphabet)])
			}
		}
	}
	return string(text[:n])
}

func keepOnly(text, allowed string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(allowed, r) {
			return r
		}
		return -1
	}, text)
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.Read(b) // documented never to fail
	return b
}
