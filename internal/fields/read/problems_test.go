package read

import (
	"strings"
	"testing"

	"configui/internal/fields"
	"configui/internal/secret"
)

// valuesOf reads "A=1 B=".
func valuesOf(settings string) fields.Values {
	values := fields.Values{}
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = value
	}
	return values
}

// summary writes "A:missing B:invalid?", with a question mark for what is not declared.
func summary(problems []fields.Problem) string {
	var parts []string
	for _, p := range problems {
		part := p.Key + ":" + [...]string{"missing", "invalid", "placeholder", "recommendation", "deprecated"}[p.Kind]
		if !p.Error {
			part += "?"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestProblems(t *testing.T) {
	const ab, both = "\n\nA=\nB=\n", "A:invalid B:invalid"
	for template, cases := range map[string]map[string]string{
		"# @required @type=port\nA=":                                   {"": "A:missing", "A=": "A:missing", "A=x": "A:invalid", "A=80": ""},
		"# @type=port\nA=":                                             {"A=": ""},
		"# Required.\nA=":                                              {"": "A:missing?"},
		"HTTP_PORT=80":                                                 {"HTTP_PORT=x": "HTTP_PORT:invalid?"},
		"# @recommended\nA=":                                           {"": "A:recommendation?", "A=1": ""},
		"# @deprecated\nA=":                                            {"": "", "A=1": "A:deprecated?"},
		"# @sample\nA=abc":                                             {"A=abc": "A:placeholder?", "A=abd": ""},
		"# @required @default=1\nA=":                                   {"": "", "A=": "A:missing"},
		"# @required @fallback($B)\nA=\nB=":                            {"": "A:missing", "A= B=1": ""},
		"# @required @shownWhen=$B @type=port\nA=\nB=":                 {"": "", "B=off": "", "B=on": "A:missing", "A=x": "A:invalid"},
		"# @sample @shownWhen=$B\nA=abc\nB=":                           {"A=abc": ""},
		"# @type=enum(x)\nA=if(eq($B, 1), x)\nB=":                      {"A=if(eq(,1),x)": "", "A=y": "A:invalid"},
		"# @allowKeys(MCP_*)\n\nA=":                                    {"MCP_A_URL=x OTHER_URL=x": "MCP_A_URL:invalid?"},
		"# @assert(lt($A, $B))" + ab:                                   {"A=2 B=10": "", "A=2 B=2": both, "A=2": "", "A=x B=1": ""},
		"# @assert=gte($A, $B)" + ab:                                   {"A=2 B=2": "", "A=1 B=2": both, "B=2": ""},
		"# @assert(eq($A, $B))" + ab:                                   {"A=1 B=1.0": "", "": "", "A=x B=y": both, "A=x": "A:missing B:missing"},
		"# @assert(allOrNone($A, $B))" + ab:                            {"": "", "A=0 B=0": "", "A=0": "A:missing B:missing"},
		"# @assert(atLeastOne($A, $B))" + ab:                           {"": "A:missing B:missing", "B=false": ""},
		"# @assert(atMostOne($A, $B))" + ab:                            {"": "", "A=1": "", "A=1 B=1": both},
		"# @assert(exactlyOne($A, $B))" + ab:                           {"": "A:missing B:missing", "A=1": "", "A=1 B=1": both},
		"# @assert(implies($A, $B))" + ab:                              {"A=no": "", "A=yes B=no": both, "A=yes": "A:missing B:missing"},
		"# @advise(lt($A, $B))" + ab:                                   {"A=2 B=1": "A:recommendation? B:recommendation?"},
		"# @valuesAreDefaults @assert(lt($A, $SIZE))\n\nA=1\n# SIZE=5": {"A=5": "A:invalid SIZE:invalid", "A=5 SIZE=6": "", "A=5 SIZE=": ""},
		"# @assert(lt($A, $B))\n\nA=\n# @fallback($C)\nB=\nC=":         {"A=5 C=5": both},
		"# @assert(allOrNone($A, $B))\n\nA=\n# @shownWhen=$C\nB=\nC=":  {"A=1": "", "A=1 C=1": "A:missing B:missing"},
		"# @type=string(minLength=if($B, 3, 1))\nA=\nB=":               {"A=x": "", "B=1": "", "A=x B=1": "B:invalid A:invalid", "A=xyz B=1": ""},
		"# @dottie/validate excluded_if=B x\nA=\nB=":                   {"A=1 B=y": "", "A=1 B=x": "B:invalid A:invalid"},
	} {
		schema := readCleanly(t, template+"\n")
		for settings, want := range cases {
			if got := summary(schema.Problems(valuesOf(settings))); got != want {
				t.Errorf("%q with %q gives %q, want %q", template, settings, got, want)
			}
		}
	}
}

func TestConditions(t *testing.T) {
	const keys = "# @currentEnv=$MODE\n\n# @type=enum(dev, prod, ignoreCase=true)\nMODE=\n# @type=boolean\nON=\nN=\n"
	for _, c := range []struct{ decorator, holds, fails, message string }{
		{`@required=$ON`, "ON=Yes", "ON=F", "while ON is on."},
		{`@required=eq($ON, true)`, "ON=1", "ON=0", "while ON is on."},
		{`@required=eq($ON, false)`, "ON=off", "", "set for ON."},
		{`@required=eq(prod, ref(MODE))`, "MODE=PROD", "MODE=dev", "while MODE is prod."},
		{`@required=forEnv(dev, prod)`, "MODE=dev", "", "set for MODE."},
		{`@optional=forEnv(dev)`, "", "MODE=dev", "unless MODE is dev."},
		{`@required=not(isEmpty($N))`, "N=0", "N=", "while N has a value."},
		{`@required=eq($N, undefined)`, "", "N=0", "set for N."},
		{`@required=gt($N, 1)`, "N=10", "", "while N is greater than 1."},
		{`@required=lte($N, 1)`, "N=1", "", "set for N."},
		{`@required=or(gt($N, 1), $ON)`, "ON=1", "ON=0", "set for N, ON."},
		{`@required=if($ON, eq($N, 1), eq($N, 2))`, "N=2.0", "N=2 ON=1", "set for ON, N."},
		{`@required=oneOf($N, a, b)`, "N=b", "N=c", "set for N."},
		{`@required=includes($N, b)`, "N=a,b", "N=a,bb", "set for N."},
		{`@required(matches($N, /^a/), message="Say why.")`, "N=ab", "N=ba", "Say why."},
		{`@dottie/validate required_if=MODE prod N 1`, "MODE=prod N=1", "MODE=prod", "set for MODE, N."},
		{`@dottie/validate required_unless=MODE dev`, "", "MODE=dev", "unless MODE is dev."},
		{`@dottie/validate required_with=ON N`, "ON=false", "", "set for ON, N."},
		{`@dottie/validate required_with_all=ON N`, "ON=1 N=1", "N=1", "set for ON, N."},
		{`@dottie/validate required_without=ON N`, "N=1", "ON=1 N=1", "set for ON, N."},
		{`@dottie/validate required_without_all=ON N`, "", "N=1", "set for ON, N."},
	} {
		schema := readCleanly(t, keys+"# "+c.decorator+"\nK=\n")
		if got := schema.Problems(valuesOf(c.holds)); summary(got) != "K:missing" || !strings.HasSuffix(got[0].Message.String(), c.message) {
			t.Errorf("%s with %q gives %v", c.decorator, c.holds, got)
		}
		if got := schema.Problems(valuesOf(c.fails)); len(got) > 0 {
			t.Errorf("%s with %q gives %v", c.decorator, c.fails, got)
		}
	}
}

func TestAssertionMessages(t *testing.T) {
	for rule, want := range map[string]string{
		`lt($A, $B)`:                 "A must be less than B.",
		`lte($A, 1)`:                 "A must be at most 1.",
		`and($A, not($B))`:           "These settings must meet the rule and($A, not($B)).",
		`eq($A, $B), message="Own."`: "Own.",
	} {
		problem := readCleanly(t, "# @assert("+rule+")\n\nA=\nB=\n").Problems(fields.Values{"A": "77", "B": "66"})[0]
		if problem.Message.String() != want || problem.Involved[0] != "A" {
			t.Errorf("%s gives %+v, want %q", rule, problem, want)
		}
	}
}

func TestAccidents(t *testing.T) {
	schema := readCleanly(t, "# @type=string\nK=\n# @type=enum(a)\nL=\n")
	for value, want := range map[string]string{
		"ab\u200bc": "U+200B", "\ufeffabc": "U+FEFF", "a\u00a0b": "U+00A0", "abc\u200d": "U+200D", "\u202eabc": "U+202E",
		"abc\n": "line break", "\r\nabc": "line break", secret.Mask: "dots", "x://u:" + secret.Mask + "@h": "dots",
		"sk-abc ": "space", "\tabc": "space", "x://u:pw%0A@h": "password begins", "x://:%20pw@h": "password begins", "x://u:%24%7BPW%7D@h": "reference",
		"[Shop] ": "", " - ": "", "x://u:a%20b@h": "",
		"one\ntwo\n": "", "👩\u200d💻": "", "می\u200cروم": "", "a • b": "", "往后": "",
	} {
		got := schema.Problems(fields.Values{"K": value})
		if want == "" && len(got) > 0 || want != "" && (summary(got) != "K:invalid?" || !strings.Contains(got[0].Message.String(), want)) {
			t.Errorf("%q gives %v, want %q", value, got, want)
		}
	}
	if got := schema.Problems(fields.Values{"L": "a\u200b"}); summary(got) != "L:invalid" || !strings.Contains(got[0].Message.String(), "U+200B") {
		t.Errorf("a declared check gives %v", got)
	}
}

func TestEffective(t *testing.T) {
	schema := readCleanly(t, "# @fallback($B)\nA=\n# @fallback($C, $A)\nB=\n# @default=c\nC=\n")
	for settings, want := range map[string][2]string{"A=a B=b": {"a", ""}, "A= B=b": {"b", "B"}, "": {"c", "C"}, "C=": {"", ""}} {
		if value, from := schema.Effective("A", valuesOf(settings)); [2]string{value, from} != want {
			t.Errorf("%q gives %q from %q, want %q", settings, value, from, want)
		}
	}
}

func TestNearest(t *testing.T) {
	schema := readCleanly(t, "HOST=\nDATABASE_URL=\nDATABASE_URLS=\n")
	for key, want := range map[string]string{
		"host": "HOST", "HSOT": "HOST", "DAABASE_URL": "DATABASE_URL", "DATABSE_URI": "DATABASE_URL", "DATABASE_URLZS": "DATABASE_URLS",
		"PORT": "", "DATABASE_NAME": "", "": "",
	} {
		if got := schema.Nearest(key); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", key, got, want)
		}
	}
}
