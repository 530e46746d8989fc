package clue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"configui/internal/patterns"
	"configui/internal/secret"
)

// Command reads the recipe out of a command that the prose suggests, following its whole pipeline. Nothing is run.
func (p Prose) Command() (secret.Recipe, bool) {
	if !p.mayHaveCommand() {
		return secret.Recipe{}, false
	}
	for line := range strings.Lines(p.text) {
		for part := range strings.SplitSeq(line, "`") {
			if recipe, found := readPipeline(part); found {
				if recipe.Encoding == secret.Base64 && strings.Contains(line, "base64:") {
					recipe.Prefix = "base64:"
				}
				return recipe, true
			}
		}
	}
	return secret.Recipe{}, false
}

// mayHaveCommand spares most comments a second reading.
func (p Prose) mayHaveCommand() bool {
	for _, word := range p.words {
		switch word {
		case "|", "openssl", "pwgen", "uuidgen", "urandom", "artisan", "rails", "rake", "mix", "npx", "fernet", "gpg", "vapid":
			return true
		}
	}
	// A call has its bracket right after the name, and a remark has a space there.
	return strings.Count(p.text, "(") > strings.Count(p.text, " (")
}

func readPipeline(text string) (secret.Recipe, bool) {
	var out stream
	started := false
	for stage := range strings.SplitSeq(text, "|") {
		args := arguments(stage)
		switch {
		case started:
			out = out.through(args)
		case len(args) > 0:
			// A digest has its shape whatever goes into it, unless that is a password which the person must know.
			if out, started = source(args); !started && digestSize(args) > 0 && patterns.ContainsAny(text, "date ", "date|", "$RANDOM") {
				out, started = out.through(args), true
			}
		}
	}
	if out.isRaw {
		return secret.Recipe{Length: max(out.Bytes, secret.UsualSize), Encoding: secret.Alphanumeric}, started
	}
	return out.Recipe, started
}

// args are the words of one command, with the prose around it.
type args []string

func arguments(stage string) args {
	words := strings.FieldsFunc(stage, func(r rune) bool { return r > '~' || strings.ContainsRune(" \t\r\n()<>;,'\"", r) })
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".")
	}
	return words
}

func (a args) has(words ...string) bool { return hasAny(a, words...) }

// mentions also finds a function that is named with its module, as in "secrets.token_hex".
func (a args) mentions(endings ...string) int {
	return slices.IndexFunc(a, func(word string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

// numberAfter finds the first size among the few words after one.
func (a args) numberAfter(at int) int {
	const reach = 4
	for _, word := range a[at+1 : min(len(a), at+1+reach)] {
		if n := size(word); n > 0 {
			return n
		}
	}
	return 0
}

// option reads the size in "-c 32", "-c32" or "-c1-32".
func (a args) option(names ...string) int {
	for i, word := range a {
		for _, name := range names {
			if value, found := strings.CutPrefix(word, name); found {
				if value == "" && i+1 < len(a) {
					value = a[i+1]
				}
				return size(value[strings.LastIndexAny(value, "-=")+1:])
			}
		}
	}
	return 0
}

func size(word string) int {
	const smallest, largest = 6, 8192
	if n, err := strconv.Atoi(strings.TrimRight(word, "]}")); err == nil && n >= smallest && n <= largest {
		return n
	}
	return 0
}

// generators are the commands and functions that make a whole secret. A size after one replaces that of its recipe.
var generators = [...]struct {
	name, after string // a word that ends in name, and if need be a word that comes with it
	recipe      secret.Recipe
	takesSize   bool
}{
	{name: "token_hex", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Hex}, takesSize: true},
	{name: "token_urlsafe", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Base64URL}, takesSize: true},
	{name: "SecureRandom.hex", recipe: secret.Recipe{Bytes: 16, Encoding: secret.Hex}, takesSize: true},
	{name: "SecureRandom.base64", recipe: secret.Recipe{Bytes: 16, Encoding: secret.Base64}, takesSize: true},
	{name: "--gen-random", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Base64}, takesSize: true},
	{name: "pwgen", recipe: secret.Recipe{Length: 32, Encoding: secret.Alphanumeric}, takesSize: true},
	{name: "phx.gen.secret", recipe: secret.Recipe{Length: 64, Encoding: secret.Alphanumeric}, takesSize: true},
	{name: "get_random_secret_key", recipe: secret.Recipe{Length: 50, Encoding: secret.Alphanumeric}},
	{name: "Fernet", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Fernet}},
	{name: "fernet", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Fernet}},
	{name: "Fernet.generate_key", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Fernet}},
	{name: "uuidgen", recipe: secret.Recipe{Encoding: secret.UUID}},
	{name: "randomUUID", recipe: secret.Recipe{Encoding: secret.UUID}},
	{name: "key:generate", after: "artisan", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Base64, Prefix: "base64:"}},
	{name: "rails", after: "secret", recipe: secret.Recipe{Bytes: 64, Encoding: secret.Hex}},
	{name: "rake", after: "secret", recipe: secret.Recipe{Bytes: 64, Encoding: secret.Hex}},
	{name: "auth", after: "secret", recipe: secret.Recipe{Bytes: 32, Encoding: secret.Base64}},
	{name: "generate-vapid-keys", recipe: secret.Recipe{Encoding: secret.VAPID}},
}

// source reads the command that a pipeline starts with.
func source(a args) (stream, bool) {
	if at := slices.Index(a, "openssl"); at >= 0 && at+1 < len(a) {
		if out, found := opensslSource(a[at+1:]); found {
			return out, true
		}
	}
	if a.mentions("/dev/urandom", "/dev/random") >= 0 {
		return stream{Recipe: secret.Recipe{Bytes: a.option("bs=", "-N", "-l")}, isRaw: true}.through(a), true
	}
	if at := a.mentions("randomBytes", "random_bytes", "os.urandom", "token_bytes"); at >= 0 {
		raw := stream{Recipe: secret.Recipe{Bytes: cmp.Or(a.numberAfter(at), secret.UsualSize)}, isRaw: true}
		return raw.encoded(encodingNamedIn(a)), true
	}
	for _, g := range &generators {
		at := a.mentions(g.name)
		isAccompanied := g.after == "" || a[max(0, at-1):min(len(a), at+2)].has(g.after)
		if at < 0 || !isAccompanied || g.name == "auth" && !a.has("npx") {
			continue
		}
		if n := a.numberAfter(at); g.takesSize && n > 0 && g.recipe.Length > 0 {
			g.recipe.Length = n
		} else if g.takesSize && n > 0 {
			g.recipe.Bytes = n
		}
		return stream{Recipe: g.recipe}, true
	}
	return stream{}, false
}

func opensslSource(a args) (stream, bool) {
	switch {
	case a[0] == "rand":
		a = a[:min(len(a), 4)]
		raw := stream{Recipe: secret.Recipe{Bytes: cmp.Or(a.numberAfter(0), secret.UsualSize)}, isRaw: true}
		return raw.encoded(encodingNamedIn(a)), true
	case a[0] == "genrsa", a[0] == "genpkey" && a.has("RSA", "rsa"):
		bits := 2048
		if a.mentions("4096") >= 0 {
			bits = 4096
		}
		return stream{Recipe: secret.Recipe{Encoding: secret.RSA, Bits: bits}}, true
	case a[0] == "genpkey" && a.has("ed25519", "Ed25519", "ED25519"):
		return stream{Recipe: secret.Recipe{Encoding: secret.Ed25519}}, true
	case a[0] == "ecparam" && a.has("prime256v1"), a[0] == "genpkey" && a.mentions("P-256") >= 0:
		return stream{Recipe: secret.Recipe{Encoding: secret.EC}}, true
	}
	return stream{}, false
}

func encodingNamedIn(a args) secret.Encoding {
	switch {
	case a.mentions("hex", "hexlify") >= 0:
		return secret.Hex
	case a.mentions("base64url") >= 0:
		return secret.Base64URL
	case a.mentions("urlsafe_b64encode") >= 0:
		return secret.Fernet
	case a.mentions("base64", "base64_encode", "b64encode") >= 0:
		return secret.Base64
	}
	return ""
}
