package guess

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields/clue"
	"configui/internal/secret"
)

// statedShape is what the template says of a secret's form. Secrets are made to fit all of it, but a typed
// value is held only to the part that the app surely insists on.
type statedShape struct {
	size     clue.Size
	encoding secret.Encoding
	accepts  secret.Shape
}

func (s *subject) statedShape() statedShape {
	stated := statedShape{size: s.prose.Size(), encoding: s.prose.Encoding()}
	if stated.size == (clue.Size{}) && strings.ContainsAny(s.sample, "123456") && !secret.LooksRandom(s.sample) {
		described := clue.SampleAsProse(s.sample)
		stated.size, stated.encoding = described.Size(), cmp.Or(stated.encoding, described.Encoding())
	}
	size := &stated.size
	// A cipher takes keys of one size only.
	if size.Limit == clue.Plainly && s.isCipherKey() && slices.Contains([]int{16, 24, 32, 64}, size.Amount) {
		size.Limit = clue.Exactly
	}
	a := &stated.accepts
	a.Prefix, a.Alphabet, a.Max = s.prose.Prefix(), s.prose.Alphabet(), size.Most
	a.Symbol = a.Alphabet == "" && s.prose.WantsSymbol()
	isEncoded := stated.encoding == secret.Hex || stated.encoding == secret.Base64
	switch {
	case size.Amount == 0:
	case size.InBytes && isEncoded:
		if a.Max = 0; size.Limit == clue.Exactly {
			a.Encoding, a.Bytes = stated.encoding, size.Amount
		}
	case size.InBytes:
		// With no encoding named, the text itself is the key if the sample has that length.
		if a.Min = size.Amount; size.Limit == clue.Exactly && len(s.sample) == size.Amount {
			a.Max = size.Amount
		}
	case size.Limit == clue.Exactly:
		if a.Min, a.Max = size.Amount, size.Amount; stated.encoding == secret.Hex {
			a.Encoding = secret.Hex
		}
	default:
		a.Min = size.Amount
	}
	if s.Key == "APP_KEY" {
		a.Max = 0 // frameworks take it in base64 too
	}
	return stated
}

func (s *subject) isCipherKey() bool {
	return s.name.Has("ENCRYPTION", "ENCRYPT", "ENC", "AES", "CRYPTO", "CIPHER", "IV") || s.prose.Mentions("aes", "aes256", "encryption")
}

// sampleRecipe goes by the sample alone. A short key of a cipher keeps its length.
func (s *subject) sampleRecipe() secret.Recipe {
	const blockSize = 16
	recipe := secret.Default(s.sample)
	isShortKey := len(s.sample) == blockSize && strings.ContainsAny(s.sample, "0123456789") && !clue.IsPlaceholder(s.sample)
	if recipe.Encoding == secret.Alphanumeric && (s.name.EndsIn("IV") || isShortKey && s.isCipherKey()) {
		recipe.Length = blockSize
	}
	return recipe
}

// recipe changes the sample's recipe as far as the words call for.
func (st statedShape) recipe(r secret.Recipe) secret.Recipe {
	size := st.size
	// "8 characters" is a password's least length, but "16 characters" may well be the only one that works.
	isFixed := size.Limit == clue.Exactly || size.Limit == clue.Plainly && size.Amount >= secret.UsualSize/2
	if st.encoding != "" && st.encoding != r.Encoding {
		r = secret.Recipe{Bytes: secret.UsualSize, Encoding: st.encoding, Prefix: r.Prefix}
	}
	isEncoded := r.Encoding == secret.Hex || r.Encoding == secret.Base64
	switch {
	case size.Amount == 0 || r.Encoding == secret.UUID:
	case size.InBytes && isEncoded && (st.encoding != "" || r.Length != size.Amount):
		if r.Length, r.Bytes = 0, size.Amount; !isFixed {
			r.Bytes = max(r.Bytes, secret.UsualSize)
		}
	case isFixed && len(r.Specimen())-len(r.Prefix) != size.Amount:
		if r.Bytes, r.Length = 0, size.Amount; r.Encoding != secret.Hex {
			r.Encoding = secret.Alphanumeric
		}
	}
	return r.Within(st.accepts)
}

// withCommand follows the comment's own command, which its author has run. Where that does not make the stated
// size, the size counts something else, such as the key before it is encoded, and is no test of a typed value.
func (st statedShape) withCommand(command secret.Recipe) (secret.Recipe, statedShape) {
	a := &st.accepts
	command.Prefix = cmp.Or(command.Prefix, a.Prefix)
	specimen := command.Specimen()
	sizeAlone := secret.Shape{Min: a.Min, Max: a.Max, Bytes: a.Bytes, Encoding: a.Encoding, Prefix: a.Prefix}
	if _, fits := sizeAlone.Check(specimen); !fits && st.size.Limit != clue.AtLeast {
		a.Min, a.Max, a.Bytes, a.Encoding = min(a.Min, len(specimen)), 0, 0, ""
	}
	return command.Within(*a), st
}
