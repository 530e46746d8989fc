package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"configui/internal/message"
)

// Shape is what an app accepts for a secret. The zero value accepts anything.
type Shape struct {
	Prefix   string   `json:"prefix,omitempty"`
	Encoding Encoding `json:"encoding,omitempty"`
	Bytes    int      `json:"bytes,omitempty"`  // exactly, once decoded
	OrText   bool     `json:"orText,omitempty"` // plain text of exactly Bytes characters will do as well
	Min      int      `json:"min,omitempty"`    // characters, after Prefix
	Max      int      `json:"max,omitempty"`
	Alphabet string   `json:"alphabet,omitempty"`
	Symbol   bool     `json:"symbol,omitempty"` // it needs a character that is no letter or digit
}

// Check says what is wrong with a value, without quoting it.
func (s Shape) Check(value string) (problem message.Text, ok bool) {
	body, hasPrefix := strings.CutPrefix(value, s.Prefix)
	length := utf8.RuneCountInString(body)
	switch {
	case s.OrText && len(value) == s.Bytes && (s.Prefix == "" || !hasPrefix):
		return problem, true
	case !hasPrefix:
		return message.New("Start it with {0}", s.Prefix), false
	case s.Min > 0 && s.Min == s.Max && length != s.Min:
		return message.New("Enter exactly {0} characters.", s.Min), false
	case length < s.Min:
		return message.New("Enter at least {0} characters.", s.Min), false
	case s.Max > 0 && length > s.Max:
		return message.New("Enter at most {0} characters.", s.Max), false
	case s.Symbol && keepOnly(body, LettersAndDigits) == body:
		return message.New("Include a character that is no letter or digit."), false
	case s.Alphabet == LettersAndDigits && keepOnly(body, s.Alphabet) != body:
		return message.New("Use only letters and digits."), false
	case s.Alphabet != "" && keepOnly(body, s.Alphabet) != body:
		return message.New("Use only these characters: {0}", ranges(s.Alphabet)), false
	}
	return s.checkEncoding(body)
}

func (s Shape) checkEncoding(body string) (problem message.Text, ok bool) {
	switch s.Encoding {
	case Alphanumeric:
		return Shape{Alphabet: LettersAndDigits}.Check(body)
	case UUID:
		return message.New("Enter a UUID."), isUUID(body)
	case Hex:
		if s.Bytes > 0 {
			decoded, err := hex.DecodeString(body)
			return message.New("Enter exactly {0} hex characters (0-9 and a-f).", 2*s.Bytes), err == nil && len(decoded) == s.Bytes
		}
		return message.New("Use only hex characters (0-9 and a-f)."), isHex(body)
	case Base64, Base64URL, Fernet:
		decoded, isBase64 := decodeBase64(body)
		if s.Bytes > 0 {
			isPadded := s.Encoding != Fernet || len(body)%4 == 0
			return message.New("Enter {0} bytes in base64.", s.Bytes), isPadded && len(decoded) == s.Bytes
		}
		return message.New("Enter it in base64."), isBase64
	}
	return problem, true
}

// decodeBase64 takes either alphabet, with or without padding, as most decoders do.
func decodeBase64(text string) ([]byte, bool) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(text, "-_") {
		encoding = base64.RawURLEncoding
	}
	decoded, err := encoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, false
	}
	return decoded, true
}

// ranges writes an alphabet shortly, as in "a-z 0-9 _".
func ranges(alphabet string) string {
	return strings.TrimSpace(strings.NewReplacer(LettersAndDigits[:26], "A-Z ", LettersAndDigits[26:52], "a-z ", LettersAndDigits[52:], "0-9 ").Replace(alphabet))
}

// Recipe makes secrets of the shape.
func (s Shape) Recipe() Recipe {
	r := Recipe{Prefix: s.Prefix, Encoding: cmp.Or(s.Encoding, Alphanumeric), Bytes: s.Bytes, Symbol: s.Symbol}
	if r.Encoding == Alphanumeric && s.Alphabet != "" {
		if r.Alphabet = cmp.Or(keepOnly(LettersAndDigits, s.Alphabet), s.Alphabet); r.Alphabet == LettersAndDigits {
			r.Alphabet = ""
		}
	}
	if r.Bytes > 0 || r.Encoding == UUID {
		return r
	}
	usual := len(r.Specimen()) - len(r.Prefix)
	if length := min(max(usual, s.Min), cmp.Or(s.Max, usual+s.Min)); length != usual || r.Encoding == Alphanumeric {
		r.Length = length
	}
	return r
}

// Within gives the recipe itself if its secrets have the shape, and otherwise one whose secrets do.
func (r Recipe) Within(s Shape) Recipe {
	if _, ok := s.Check(r.Specimen()); ok || r.IsKeyPair() {
		return r
	}
	// The encoding is kept where the size alone is at fault.
	resized := s
	resized.Encoding = cmp.Or(s.Encoding, r.Encoding)
	if _, ok := s.Check(resized.Recipe().Specimen()); ok && r.Encoding == Hex {
		return resized.Recipe()
	}
	return s.Recipe()
}
