package clue

import "slices"

// Recipe is how the prose says to make a secret. Its Encoding has the names that package fields gives them.
type Recipe struct {
	Bytes, Length    int
	Encoding, Prefix string
}

// Command reads the recipe out of a command that the prose suggests.
func (p Prose) Command() (Recipe, bool) {
	for i, word := range p.words {
		switch word {
		case "rand":
			if p.is(i-1, "openssl") {
				return p.opensslRecipe(i), true
			}
		case "token_hex":
			return Recipe{Bytes: p.size(i + 2), Encoding: "hex"}, true
		case "token_urlsafe":
			return Recipe{Bytes: p.size(i + 2), Encoding: "base64url"}, true
		case "randombytes", "random_bytes":
			return Recipe{Bytes: p.size(i + 2), Encoding: p.encoding()}, true
		case "fernet":
			return Recipe{Bytes: 32, Encoding: "base64url-padded"}, true
		case "uuidgen":
			return Recipe{Encoding: "uuid"}, true
		case "artisan":
			if p.is(i+1, "key") {
				return Recipe{Bytes: 32, Encoding: "base64", Prefix: "base64:"}, true
			}
		case "rails", "rake":
			if p.is(i+1, "secret") {
				return Recipe{Bytes: 64, Encoding: "hex"}, true
			}
		case "urandom", "pwgen":
			return p.filterRecipe(), true
		}
	}
	return Recipe{}, false
}

func (p Prose) opensslRecipe(at int) Recipe {
	_, args := p.sentence(at)
	r := Recipe{Encoding: "base64"}
	args = args[:min(len(args), 4)]
	if hasAny(args, "hex") {
		r.Encoding = "hex"
	}
	for i := range args {
		r.Bytes = max(r.Bytes, p.size(at+1+i))
	}
	return r
}

// filterRecipe reads a pipeline that cuts random data to a size.
func (p Prose) filterRecipe() Recipe {
	size := 0
	for i, word := range p.words {
		if word == "c" || word == "w" || word == "pwgen" || word == "s" {
			size = max(size, p.size(i+1))
		}
	}
	if p.has("tr", "pwgen") {
		return Recipe{Length: size, Encoding: "alphanumeric"}
	}
	return Recipe{Bytes: size, Encoding: p.encoding()}
}

func (p Prose) encoding() string {
	switch {
	case p.has("hex", "hexadecimal", "bin2hex", "xxd"):
		return "hex"
	case p.has("base64", "base64_encode"):
		return "base64"
	case p.has("alphanumeric"):
		return "alphanumeric"
	}
	return "base64url"
}

// Recipe reads the size and encoding that the prose describes. With none it is 32 bytes, safe in a URL.
func (p Prose) Recipe() Recipe {
	const usualBytes, usualLength = 32, 43
	r := Recipe{Encoding: p.encoding()}
	bytes, _ := p.amountOf("bytes", "byte")
	bits, _ := p.amountOf("bits", "bit")
	switch length := p.Length(); {
	case length.Min != nil && (*length.Min > usualLength || !p.allowsLonger()):
		r.Length = int(*length.Min)
	case bytes > 0 && r.Encoding == "base64url" && !p.has("least", "minimum", "min", "+"):
		r.Length = bytes // with no encoding named, the text itself is the key
	default:
		if r.Bytes = max(bytes, bits/8); r.Bytes == 0 || r.Encoding == "base64url" {
			r.Bytes = max(r.Bytes, usualBytes)
		}
	}
	return r
}

// allowsLonger looks in the sentence that gives the length, and not at "For more information".
func (p Prose) allowsLonger() bool {
	_, at := p.characters()
	before, after := p.sentence(at)
	return hasAny(slices.Concat(before, after), "least", "minimum", "min", "+", "more", "longer")
}

// WarnsOff reports whether the prose says to leave the setting alone.
func (p Prose) WarnsOff() bool {
	return (p.hasPhrase("not", "use", "set") || p.hasPhrase("don't", "use", "set")) && p.has("unless")
}

// AsksForRandom reports whether the prose says that any random text will do.
func (p Prose) AsksForRandom() bool {
	return p.has("random", "randomly") || p.hasPhrase("strong", "password", "passwords", "secret") || p.hasForeign("随机")
}

// SendsToVendor reports whether the prose says to fetch the value from somewhere.
func (p Prose) SendsToVendor() bool {
	return p.has("dashboard", "console", "portal", "obtain", "obtained") || p.hasPhrase("get", "your", "it", "one", "from", "this", "key", "api", "yours") ||
		p.hasPhrase("provided", "by") || p.hasPhrase("issued", "by")
}
