package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/secret"
)

// stream is what a pipeline has made so far.
type stream struct {
	secret.Recipe
	isRaw bool // Bytes of them, or without end if that is 0
}

func (s stream) encoded(encoding secret.Encoding) stream {
	switch {
	case encoding == "":
		return s
	case s.IsKeyPair():
		s.Wrap = secret.InBase64
		return s
	case !s.isRaw:
		return stream{Recipe: secret.Recipe{Bytes: s.length(), Encoding: encoding}}
	}
	return stream{Recipe: secret.Recipe{Bytes: s.Bytes, Encoding: encoding}}
}

// length counts the characters so far. It is 0 for a stream without end.
func (s stream) length() int {
	if s.isRaw || s.Bytes == 0 && s.Encoding != secret.UUID {
		return s.Length
	}
	return len(s.Specimen())
}

// through applies one filter of a pipeline. One that is not known, such as `awk '{print $1}'`, changes nothing.
func (s stream) through(a args) stream {
	switch {
	case a.has("tr") && !s.IsKeyPair():
		return s.translated(a[slices.Index(a, "tr")+1:])
	case a.has("head", "cut", "fold", "tail"):
		return s.cutTo(a.option("-c", "-w", "-b", "--bytes"))
	case digestSize(a) > 0:
		return stream{Recipe: secret.Recipe{Bytes: digestSize(a), Encoding: secret.Hex}}
	case a.has("xxd", "od", "hexdump"):
		return s.cutTo(a.option("-n")).encoded(secret.Hex)
	case a[:min(len(a), 3)].has("base64", "-base64"):
		return s.encoded(secret.Base64)
	}
	return s
}

func digestSize(a args) int {
	switch a = a[:min(len(a), 3)]; {
	case a.has("md5sum", "md5", "-md5"):
		return 16
	case a.has("sha256sum", "sha256", "-sha256"), a.has("shasum") && a.has("256"):
		return 32
	case a.has("sha512sum", "sha512", "-sha512"), a.has("shasum") && a.has("512"):
		return 64
	case a.has("sha1sum", "sha1", "shasum"):
		return 20
	}
	return 0
}

func (s stream) cutTo(n int) stream {
	switch {
	case n == 0 || s.IsKeyPair():
	case s.isRaw:
		s.Bytes = n
	case s.length() == 0 || n < s.length():
		if s.Bytes, s.Length = 0, n; s.Encoding != secret.Hex {
			s.Encoding = secret.Alphanumeric // which is a part of every base64 alphabet
		}
	}
	return s
}

// translated follows tr. Of a set that it keeps, the letters and digits are enough.
func (s stream) translated(a args) stream {
	sets := slices.DeleteFunc(slices.Clone(a), func(word string) bool {
		return word == "--" || len(word) > 1 && word[0] == '-' && ascii.IsLower(word[1])
	})
	if len(sets) == 0 {
		return s
	}
	switch deletes := a.has("-d", "-dc", "-cd"); {
	case deletes && a.has("-dc", "-cd", "-c"):
		kept := secret.Recipe{Length: s.length(), Encoding: secret.Alphanumeric}
		if alphabet := lettersAndDigitsIn(sets[0]); alphabet != secret.LettersAndDigits {
			kept.Alphabet = alphabet
		}
		return stream{Recipe: kept}
	case deletes && s.Encoding == secret.UUID:
		return stream{Recipe: secret.Recipe{Bytes: 16, Encoding: secret.Hex}}
	case deletes && strings.Contains(sets[0], "=") && s.Bytes > 0 && s.Encoding != secret.Hex:
		s.Encoding = secret.Base64URL // it has no padding
	}
	return s
}

// lettersAndDigitsIn expands a set such as "a-f0-9" or "[:alnum:]".
func lettersAndDigitsIn(set string) string {
	set = strings.NewReplacer("[:alnum:]", "A-Za-z0-9", "[:alpha:]", "A-Za-z", "[:digit:]", "0-9", "[:xdigit:]", "0-9a-f",
		"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:graph:]", "!-~", "[:print:]", "!-~").Replace(set)
	return strings.Map(func(r rune) rune {
		for i := range len(set) {
			isRange := i+2 < len(set) && set[i+1] == '-'
			if byte(r) == set[i] || isRange && set[i] <= byte(r) && byte(r) <= set[i+2] {
				return r
			}
		}
		return -1
	}, secret.LettersAndDigits)
}
