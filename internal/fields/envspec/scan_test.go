package envspec

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
)

func scan(text string) Document {
	return Scan(envfile.Parse(text), func(name string) bool { return name == "deprecated" })
}

func TestScanReadsDecorators(t *testing.T) {
	for comment, want := range map[string]string{
		`# @a`:                `a=true`,
		`#@a @b=false	@c=1.5`: `a=true b=false c=1.5`,
		`## @a`:               `a=true`,
		`# @a="two words" @b='it\'s' @c=` + "`x`":      `a="two words" b="it's" c="x"`,
		`# @a="one\ntwo" @b='one\ntwo'`:                `a="one\ntwo" b="one\\ntwo"`,
		`# @a=f(x, k=v, n=g($K, ${L}),)`:               `a=f(x, k=v, n=g($K, $L))`,
		`# @a("$K", '$K')`:                             `a=($K, "$K")`,
		`# @a={k=[1, ${B}], l={}}`:                     `a={k=[1, $B], l={}}`,
		`# @a(https://x.test/a?b=c#d)`:                 `a=(https://x.test/a?b=c#d)`,
		`# @a=f(m=/^(a|b){1,2}[/)]$/i, n=1)`:           `a=f(m=/^(a|b){1,2}[/)]$/i, n=1)`,
		`# @a=f(/v1, /v2)`:                             `a=f(/v1, /v2)`,
		`# @a # not @b`:                                `a=true`,
		`# @a=1 some words @b`:                         `a=1 b=true`,
		"# @a(\n#  x, # why\n#  # y,\n#  K=z,\n# ) @b": `a=(x, K=z) b=true`,
		"# @a(x,\r\n#  y)\r":                           `a=(x, y)`,
		`K=1 # @a`:                                     `a=true`,
		`# K=1 # @a`:                                   `a=true`,
		`# @dottie/validate required,ne=My Site`:       `dottie/validate="required,ne=My Site"`,
		`# @deprecated: use the other one`:             `deprecated=true`,
		`# Write to ops@example.com`:                   ``,
		`# Ask @alice`:                                 ``,
		`# @alice wrote this`:                          ``,
		`# @alice, @bob`:                               ``,
		`# @todo: tidy up`:                             ``,
		`# @example.com addresses only`:                ``,
		`# @scope/package`:                             ``,
		`K="# @a"`:                                     ``,
	} {
		var got []string
		for _, d := range scan(comment + "\n").Decorators {
			if d.Err != nil {
				t.Errorf("%q: %v", comment, d.Err)
			}
			got = append(got, d.Name+"="+d.Value.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %s, want %s", comment, got, want)
		}
	}
}

func TestScanReportsBadSyntax(t *testing.T) {
	for comment, want := range map[string]string{
		`# @a=f(x`:                               "closing )",
		`# @a="x`:                                `closing "`,
		`# @a=`:                                  "value is missing",
		`# @a(x,,y)`:                             "value is missing",
		`# @a(two words)`:                        "quotes around",
		"# @a(x,\n# @b(y)":                       "closing )",
		"# @a=" + strings.Repeat("f(", 100_000):  "deep",
		"# @a=" + strings.Repeat("[", 100_000):   "deep",
		"# @a(" + strings.Repeat("/[,", 100_000): "values",
	} {
		doc := scan(comment + "\nK=1\n")
		if err := doc.Decorators[0].Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %q", comment, err, want)
		}
		if got := doc.Prose.String(); got != "K=1\n" {
			t.Errorf("%.30q leaves %.30q", comment, got)
		}
	}
}

func TestProseKeepsAllButDecorators(t *testing.T) {
	for text, want := range map[string]string{
		"# Help\n# @a(\n#   K=1,\n# )\n# More\nL=2\n": "# Help\n# More\nL=2\n",
		"# @a(x\n# Some help\n# K=1\n":                "# Some help\n# K=1\n",
		"# @deprecated since 2\nL=2\n":                "# @deprecated since 2\nL=2\n",
	} {
		if got := scan(text).Prose.String(); got != want {
			t.Errorf("%q leaves %q, want %q", text, got, want)
		}
	}
}

func TestOwners(t *testing.T) {
	doc := scan("# @a\n\n# @b\n# ---\n# @c\n# Help\n# PROSE=x\nK=1 # @d\n# @e\n# L=2\n# @f\n")
	var got []string
	for _, owner := range doc.Owners(func(key string) bool { return key != "PROSE" }) {
		if owner == nil {
			owner = &envfile.Entry{Key: "-"}
		}
		got = append(got, owner.Key)
	}
	if want := []string{"-", "-", "K", "K", "L", "-"}; !slices.Equal(got, want) {
		t.Errorf("owners are %v, want %v", got, want)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("# @a=f(x, [1], {k=/a/i},\n# 'q') @b words\nK=1 # @c(${D})\n")
	f.Fuzz(func(t *testing.T, text string) {
		doc := scan(text)
		if owners := doc.Owners(func(string) bool { return true }); len(owners) != len(doc.Decorators) {
			t.Errorf("%d owners for %d decorators", len(owners), len(doc.Decorators))
		}
	})
}

func FuzzParseLiteral(f *testing.F) {
	f.Add("[a, \"b c\", {k=[1, ref(A)]}, # note\n ${B},\n]")
	f.Fuzz(func(t *testing.T, text string) {
		if v, ok := ParseLiteral(text); ok && v.Kind != Array && v.Kind != Object {
			t.Errorf("%q gives %+v", text, v)
		}
	})
}

func FuzzReadPattern(f *testing.F) {
	f.Add(`/^[\s-\w[]+\u00e9(?<n>\S){1,3}[^]$/imsy`)
	f.Fuzz(func(t *testing.T, written string) {
		if p, err := ReadPattern(written); err == nil {
			if _, err := regexp.Compile("(?i)" + p.Source); err != nil {
				t.Errorf("%q is taken as %q: %v", written, p.Source, err)
			}
		}
	})
}
