package clue

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
	"configui/internal/secret"
)

// Size is how long the prose says that a secret is.
type Size struct {
	Amount  int // 0 if it does not say
	InBytes bool
	Limit   Limit
	Most    int // characters, where it gives an upper end too
}

// Limit says how an amount is meant.
type Limit uint8

// The ways to mean an amount.
const (
	Plainly Limit = iota // "32 characters", which often stands for the least
	AtLeast
	Exactly
)

// Size reads "at least 32 characters", "a 32-byte key", "256 bits" and the like.
func (p Prose) Size() Size {
	var size Size
	amount, at := p.amountOf("characters", "character", "chars", "char", "digits", "zeichen", "caracteres", "caratteri")
	if amount == 0 {
		amount, at = p.amountOf("bytes", "byte")
		size.InBytes = true
	}
	if amount == 0 {
		amount, at = p.amountOf("bits", "bit")
		amount /= 8
	}
	if amount < shortestSecret {
		return p.foreignSize()
	}
	before, after := p.sentence(at)
	around := slices.Concat(before, after)
	switch size.Amount = amount; {
	case hasAny(before[max(0, len(before)-3):], "max", "maximum", "most", "up", "under", "first"), p.is(at+2, "max", "maximum"):
		if size.InBytes || hasAny(before, "first") {
			return Size{}
		}
		return Size{Most: amount}
	case p.is(at+1, "-", "and", "to") && p.size(at+2) > amount:
		size.Limit, size.Most = AtLeast, p.size(at+2)
	case hasAny(around, "exactly", "exact", "genau"):
		size.Limit = Exactly
	case hasAny(around, "least", "minimum", "min", "more", "longer", "mindestens", ">") || p.is(at+1, "+") || strings.Contains(p.text, "≥"):
		size.Limit = AtLeast
	}
	return size
}

const shortestSecret = 6

// foreignSize reads an amount with a Chinese, Japanese, French or Russian unit.
func (p Prose) foreignSize() Size {
	if !p.hasForeign("字节", "字符", "位", "文字", "caractères", "символ") {
		return Size{}
	}
	found := patterns.Compiled(`(\d+) ?个?(字节|字符|位|文字|caractères|символ)`).FindStringSubmatch(p.text)
	if found == nil {
		return Size{}
	}
	const fewestBits = 128 // 位 counts bits as well as characters
	size := Size{Amount: size(found[1]), InBytes: found[2] == "字节"}
	if found[2] == "位" && size.Amount >= fewestBits {
		size.Amount, size.InBytes = size.Amount/8, true
	}
	switch {
	case p.hasForeign("最多", "不超过", "以内", "以下"):
		return Size{}
	case p.hasForeign("至少", "不少于", "以上", "最少", "≥", "au moins", "не менее", "минимум"):
		size.Limit = AtLeast
	case p.hasForeign("必须", "恰好", "正好", "exactement"):
		size.Limit = Exactly
	}
	return size
}

// Encoding is the one way in which the prose says that a secret is written, or "".
// The "-hex" of a command is only how that command writes it.
func (p Prose) Encoding() secret.Encoding {
	isOfCommand := func(i int) bool {
		return p.is(i-1, "|", "(") || p.is(i-1, "-", ".") && !p.is(i+1, "-", "encoded", "string", "characters")
	}
	names := func(words ...string) bool {
		for i := range p.words {
			if p.is(i, words...) && !isOfCommand(i) {
				return true
			}
		}
		return false
	}
	isHex, isBase64 := names("hex", "hexadecimal") || p.hasForeign("十六进制"), names("base64", "base64url")
	switch {
	case isHex && !isBase64:
		return secret.Hex
	case isBase64 && !isHex:
		return secret.Base64
	case p.has("uuid", "uuidv4", "guid"):
		return secret.UUID
	}
	return ""
}

// Alphabet gives the characters that the prose limits a secret to, or "".
func (p Prose) Alphabet() string {
	if p.has("only", "allowed", "consist", "consists") {
		if strings.Contains(p.text, "0-9") {
			return p.listedAlphabet()
		}
		namesOthers := p.has("underscores", "underscore", "hyphens", "hyphen", "dashes", "symbols", "special")
		if !namesOthers && (p.has("alphanumeric", "alphanumerics") || p.has("letters") && p.has("numbers", "digits")) {
			return secret.LettersAndDigits
		}
	}
	forbidsSpecial := p.hasPhrase("no", "special") || p.hasPhrase("without", "special")
	if forbidsSpecial && !p.has("like", "such", "e.g.") {
		return secret.LettersAndDigits
	}
	return ""
}

// listedAlphabet reads a set such as "A-Za-z0-9" or "a-z, 0-9, _".
func (p Prose) listedAlphabet() string {
	set := patterns.Compiled(`(?:(?:A-Z|a-z|A-F|a-f|0-9)[, ]*(?:and )?)+[_.,\- ]*`).FindString(p.text)
	alphabet := lettersAndDigitsIn(strings.ReplaceAll(set, "and ", ""))
	if len(alphabet) <= len("0123456789") {
		return ""
	}
	marks := set[strings.LastIndexAny(set, "ZzFf9")+1:]
	if strings.Contains(marks, "_") || p.has("underscore", "underscores") {
		alphabet += "_"
	}
	if strings.Contains(marks, "-") || p.has("hyphen", "hyphens", "dash", "dashes") {
		alphabet += "-"
	}
	return alphabet
}

// WantsSymbol reports whether the prose says that a password needs a character that is no letter or digit.
func (p Prose) WantsSymbol() bool {
	namesOne := p.hasPhrase("special", "character", "characters", "char") || p.has("symbol", "symbols")
	demands := p.has("must", "least", "requires", "needs") && !p.has("no", "not", "avoid", "without", "don't")
	return namesOne && demands && p.has("uppercase", "upper", "capital")
}

// Prefix reads the "sk-" of "must start with sk-".
func (p Prose) Prefix() string {
	if !p.has("must") {
		return ""
	}
	for _, lead := range [...]string{"start with ", "begin with ", "prefixed with "} {
		if _, after, found := strings.Cut(p.text, lead); found {
			after = strings.TrimLeft(after, "`'\"")
			if n := ascii.Span(after, ascii.IsLetter); n > 0 && n < len(after) && strings.IndexByte("-_", after[n]) >= 0 {
				return after[:n+1]
			}
		}
	}
	return ""
}

// Hash is the kind of password hash that the prose says to enter, or "". That the app hashes a password itself is another matter.
func (p Prose) Hash() secret.Hash {
	appHashes := p.hasPhrase("be", "hashed", "stored") || p.hasPhrase("is", "hashed", "stored") || p.has("automatically")
	if appHashes || p.has("base64", "rounds", "cost", "salt", "pepper") {
		return ""
	}
	return p.NamedHash()
}

// NamedHash is the kind of password hash that the prose mentions, or "".
func (p Prose) NamedHash() secret.Hash {
	switch {
	case p.has("htpasswd") && !patterns.ContainsAny(p.text, "cut -d", "tr -d"): // which take the user off again
		return secret.Htpasswd
	case p.has("argon2", "argon2id"):
		return secret.Argon2
	case p.has("bcrypt", "htpasswd") || strings.Contains(p.text, "caddy hash-password"):
		return secret.Bcrypt
	}
	return ""
}

// Mentions reports whether the prose has one of the words, which are in lower case.
func (p Prose) Mentions(words ...string) bool { return p.has(words...) }

// SampleAsProse reads a placeholder that describes its value, such as "your-32-character-key" or "Random32CharsExactly".
func SampleAsProse(sample string) Prose {
	var spaced strings.Builder
	for i := range len(sample) {
		if i > 0 && (ascii.IsDigit(sample[i]) != ascii.IsDigit(sample[i-1]) || ascii.IsUpper(sample[i]) && ascii.IsLower(sample[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(sample[i])
	}
	return ReadProse(strings.NewReplacer("_", " ", "-", " ", "base 64", "base64").Replace(spaced.String()))
}

// WarnsOff reports whether the prose says to leave the setting alone.
func (p Prose) WarnsOff() bool {
	return (p.hasPhrase("not", "use", "set") || p.hasPhrase("don't", "use", "set")) && p.has("unless")
}

// AsksForRandom reports whether the prose says that any random text will do.
func (p Prose) AsksForRandom() bool {
	asksForGoodOne := func(quality string) bool { return p.hasPhrase(quality, "password", "passwords", "secret") }
	return p.has("random", "randomly") || slices.ContainsFunc([]string{"strong", "good", "unique"}, asksForGoodOne) || p.hasForeign("随机")
}

// SendsToVendor reports whether the prose says to fetch the value from somewhere.
func (p Prose) SendsToVendor() bool {
	return p.has("dashboard", "console", "portal", "obtain", "obtained") || p.hasPhrase("get", "your", "it", "one", "from", "this", "key", "api", "yours") ||
		p.hasPhrase("provided", "by") || p.hasPhrase("issued", "by")
}
