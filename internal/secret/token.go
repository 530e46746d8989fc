package secret

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"hash"
	"strconv"
	"strings"
	"time"
)

// token is a JWT that is signed with a shared secret.
type token struct {
	header, claims, signature string // as written
	hash                      func() hash.Hash
}

func parseToken(text string) (t token, ok bool) {
	if !strings.HasPrefix(text, "ey") || strings.Count(text, ".") != 2 {
		return t, false
	}
	parts := strings.Split(text, ".")
	t = token{header: parts[0], claims: parts[1], signature: parts[2]}
	var header struct{ Alg string }
	if decoded, _ := decodeBase64(t.header); json.Unmarshal(decoded, &header) != nil {
		return t, false
	}
	switch header.Alg {
	case "HS256":
		t.hash = sha256.New
	case "HS384":
		t.hash = sha512.New384
	case "HS512":
		t.hash = sha512.New
	}
	return t, t.hash != nil
}

func (t token) signatureBy(key string) string {
	mac := hmac.New(t.hash, []byte(key))
	mac.Write([]byte(t.header + "." + t.claims))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// IsToken reports whether a text is a JWT of the kind that a shared secret signs: HS256, HS384 or HS512.
func IsToken(text string) bool {
	_, ok := parseToken(text)
	return ok
}

// Signed reports whether a key signed a token.
func Signed(text, key string) bool {
	t, ok := parseToken(text)
	return ok && hmac.Equal([]byte(t.signatureBy(key)), []byte(t.signature))
}

// SignAgain signs a token's claims with another key. The dates that it has start from now.
func SignAgain(text, key string, now time.Time) (string, bool) {
	t, ok := parseToken(text)
	if !ok {
		return "", false
	}
	claims, _ := decodeBase64(t.claims)
	return t.sign(claims, key, now)
}

func (t token) sign(claims []byte, key string, now time.Time) (string, bool) {
	// A token in a settings file is not renewed by anything, so it must outlast the install.
	const years, clockSkew = 10, time.Hour
	var members map[string]json.RawMessage
	if json.Unmarshal(claims, &members) != nil || members == nil {
		return "", false
	}
	issued := now.Add(-clockSkew)
	for name, date := range map[string]time.Time{"iat": issued, "nbf": issued, "exp": now.AddDate(years, 0, 0)} {
		if members[name] != nil {
			members[name] = strconv.AppendInt(nil, date.Unix(), 10)
		}
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(members) != nil {
		return "", false
	}
	t.claims = base64.RawURLEncoding.EncodeToString(bytes.TrimSpace(encoded.Bytes()))
	return t.header + "." + t.claims + "." + t.signatureBy(key), true
}
