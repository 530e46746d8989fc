package envspec

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"configui/internal/testenv"
)

func TestPatternsThatAreRefused(t *testing.T) {
	for _, written := range []string{
		`(?=a)`, `(?<!a)b`, `(a)\1`, `a\`, `(`, `[a`, `a**`, `[z-a]`, "\xff",
		`(a{1000}){1000}`, strings.Repeat(`a{900}`, 3), strings.Repeat("a", 2000),
	} {
		if p, err := ReadPattern(written); err == nil {
			t.Errorf("%.40s is taken, as %.40s", written, p.Source)
		}
	}
}

// Node reads the pattern as its maintainer meant it.
func TestPatternsMeanTheSameInJavaScript(t *testing.T) {
	type trial struct {
		Written, Flags string
		Matches        []bool
	}
	values := []string{"", "a", "A", "ab", "a b", "a\u00a0b", "a\vb", "a\nb", "a\n", "a-b", "a.b", "é", "É", "{", "a{,2}", "]", "[", "/", "_", "12", "aa"}
	written := []string{`^a.b$`, `a\sb`, `^\S+$`, `[\s\S]`, `[^\s]`, `^[\w-.]+$`, `^[.-\w]+$`, `a\-b`, `\_`, `a{,2}`, `{`, `]`, `[[]`, `\/`, `\u00e9`, `\xe9`,
		`(?<name>a)b`, `^a$`, `\ba\b`, `^\d{1,2}$`, `^[a-z]+(\.[a-z]+)*$`}
	mustTake := len(written)
	pieces := strings.Fields(`a b é . \s \S \w \d \b \. \- - [ [^ ] ( (?: ) | ^ $ * + ? { } {2} {1,} ,`)
	for seed := range 2000 {
		written = append(written, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Example(seed), ""))
	}
	var trials []trial
	for i, source := range written {
		for _, flags := range []string{"", "i", "s", "m", "y"} {
			p, err := ReadPattern("/" + source + "/" + flags)
			if err != nil && i < mustTake {
				t.Errorf("%s: %v", source, err)
			}
			if err != nil {
				continue
			}
			prefix := ""
			if p.IgnoreCase {
				prefix = "(?i)"
			}
			re, matches := regexp.MustCompile(prefix+p.Source), make([]bool, len(values))
			for j, value := range values {
				matches[j] = re.MatchString(value)
			}
			trials = append(trials, trial{source, flags, matches})
		}
	}
	input, err := json.Marshal([]any{values, trials})
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command(testenv.Program(t, "node"), "-e", `
		const [values, trials] = JSON.parse(require("fs").readFileSync(0, "utf8"));
		for (const t of trials) try {
			const re = new RegExp(t.Written, t.Flags);
			values.forEach((v, i) => v.search(re) >= 0 == t.Matches[i] || console.log(t.Written, re, JSON.stringify(v)));
		} catch {} // Go also takes some patterns that JavaScript does not`)
	node.Stdin = bytes.NewReader(input)
	if differences, err := node.CombinedOutput(); err != nil || len(differences) > 0 {
		t.Errorf("%v\n%.2000s", err, differences)
	}
}
