package envfile

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "seed of the generated inputs")
	scale = flag.Int("scale", 1, "multiplies the number of generated inputs")
)

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func join(r *rand.Rand, most int, from []string) string {
	var out strings.Builder
	for range 1 + r.IntN(most) {
		out.WriteString(pick(r, from))
	}
	return out.String()
}

// hardPieces are what loaders trip over. No run of them names a program or leaves a folder.
var hardPieces = []string{
	"q", "zq", "Q", "A", "7", "n", "r", "t", "0101", " ", " ", "\t", "\n", "\n", "\r", "\r\n", "'", "'", `"`, `"`, "`", `\`, `\`, `\\`,
	"$", "$", "${", "}", "{", "${A}", "$A", "$$", "$(", "(", ")", ":-", "#", " #", "=", `="`, ";", "&", "|", "<", "~", ":", "*", "!", "%", ",",
	"é", "語", "😀", "\u00A0", "\u0085", "\u2028", "\u3000", "\uFEFF", "\v", "\f", "\x01", "\x1F", "\x7F", "Q=1",
}

func hardValues(count int) []string {
	r := newRandom()
	values := make([]string, count**scale)
	for i := range values {
		values[i] = join(r, 6, hardPieces)
	}
	return values
}

// loneDollars put a dollar sign before each punctuation mark, in values that single quotes cannot carry.
func loneDollars() []string {
	var values []string
	for _, c := range "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ 5é\n" {
		values = append(values, "q'$"+string(c)+"q", `q\q$`+string(c)+"q")
	}
	return values
}

// everydayValues are hard in the ways that real settings are.
var everydayValues = []string{
	"", "0042", "Two Words", " padded ", "#336699", "x#y", "x # y", "s3cr$t!", "$2b$12$Qz.q/Zq", "${NOT_A_REFERENCE}", "5$", "$(zq)", "z`q`",
	"o'clock", `a "b"`, `"all quoted"`, `o'clock "sharp"`, "o'clock $Q", `{"key":"cQ=="}`, `{"pem": "a\nb"}`, "{\n  \"a\": [1]\n}",
	`D:\new\run`, `\\host\dir`, `^\w+$`, "-----BEGIN Q-----\ncXE=\n-----END Q-----\n", "x\nOTHER=1", "a\tb", "a&b;c", "~/q", "Ann <ann@example.org>", "日本語",
}

func named(t testing.TB, names string) Loaders {
	t.Helper()
	if names == "" {
		return Common()
	}
	ls, err := Named(strings.Fields(names)...)
	if err != nil {
		t.Fatal(err)
	}
	return ls
}

// loaderSets are each loader alone, each with Compose, and the common ones.
func loaderSets() []Loaders {
	sets := []Loaders{Common()}
	for _, l := range All() {
		sets = append(sets, Loaders{l})
		if l != &compose {
			sets = append(sets, Loaders{&compose, l})
		}
	}
	return sets
}

var linePieces = append([]string{"\nA=", "\nB=", "\nB=\"", "\n# C=", "\nexport C = ", "\n# help", "\n", "\n", "\"\n", "if(", "\n )", "\nB=[\n", " 1\n]", "\nA=-----BEGIN Q\n", "\n-----END Q-----\n", "\xE9", "\u200B"}, hardPieces...)
