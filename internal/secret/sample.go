package secret

import (
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

// Default is the recipe where nothing but a sample, which may be "", says what the app takes. It gives 32 letters and
// digits, or more of them, or the sample's own encoding, if that looks random. "user/password" keeps its user.
func Default(sample string) Recipe {
	const longest = 1024
	if recipe, isKey := KeyRecipe(sample); isKey {
		return recipe
	}
	r := Recipe{Length: UsualSize, Encoding: Alphanumeric, Prefix: prefixOf(sample)}
	sample = sample[len(r.Prefix):]
	decoded, isBase64 := decodeBase64(sample)
	isPadded := strings.HasSuffix(sample, "=") && len(sample)%4 == 0
	switch {
	case len(sample) > longest:
	case isUUID(sample):
		return Recipe{Encoding: UUID, Prefix: r.Prefix}
	case isHex(sample) && len(sample) >= UsualSize && strings.Trim(sample, "123456789") != "":
		r.Encoding, r.Length = Hex, len(sample)
	case r.Prefix == "base64:":
		return Recipe{Bytes: UsualSize, Encoding: Base64, Prefix: r.Prefix}
	case isBase64 && isPadded && len(decoded) >= UsualSize/2:
		return Recipe{Bytes: len(decoded), Encoding: Base64, Prefix: r.Prefix}
	case !LooksRandom(sample) && encodingNamedBy(sample) != "":
		return Recipe{Encoding: encodingNamedBy(sample), Prefix: r.Prefix}
	case !strings.Contains(sample, " ") && (LooksRandom(sample) || isShortToken(sample)):
		r.Length = max(r.Length, len(sample))
	}
	return r
}

// encodingNamedBy reads a placeholder such as "ChangeMe_UUIDv4", or gives "".
func encodingNamedBy(sample string) Encoding {
	for _, word := range words(sample) {
		switch {
		case patterns.HasAnyPrefix(word, "UUID", "GUID"):
			return UUID
		case strings.HasPrefix(word, "BASE64"):
			return Base64
		case word == "HEX":
			return Hex
		}
	}
	return ""
}

// prefixOf finds the start of a sample that is no part of the secret: a user's name, or a mark of its kind.
func prefixOf(sample string) string {
	const longestUser = 20
	if strings.HasPrefix(sample, "sk-") {
		return "sk-"
	}
	// Labels such as "k1.aes256." say which kind of key follows.
	labels := sample[:strings.LastIndexByte(sample, '.')+1]
	isLabel := func(c byte) bool { return ascii.IsLower(c) || ascii.IsDigit(c) || c == '.' }
	hasLabels := labels != "" && len(labels) <= longestUser && ascii.Span(labels, isLabel) == len(labels)
	if key := sample[len(labels):]; hasLabels && len(key) >= UsualSize && LooksRandom(key) {
		return labels
	}
	n := ascii.Span(sample, func(c byte) bool { return ascii.IsLower(c) || ascii.IsDigit(c) || c == '_' })
	if n < 2 || n > longestUser || n+1 >= len(sample) || strings.IndexByte("/:", sample[n]) < 0 {
		return ""
	}
	isLogin := !strings.ContainsAny(sample[n+1:], "/:@") && !LooksRandom(sample)
	if isLogin || sample[:n] == "base64" {
		return sample[:n+1]
	}
	return ""
}
