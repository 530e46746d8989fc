package read

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"configui/internal/fields"
)

func TestDeclaredTypes(t *testing.T) {
	const sources = `@type=array(object(rank=number, locked=optional(boolean), main=optional(boolean)), primary={flag=main, highest=rank, unless=locked})`
	for _, c := range []struct{ decorator, good, bad string }{
		{`@type=string(minLength=2, maxLength=3)`, "ab|😀😀😀", "a|😀|abcd"},
		{`@type=string(isLength=2)`, "ab", "a|abc"},
		{`@type=string(startsWith=a., endsWith="$")`, "a.$", "ab$|a.b"},
		{`@type=string(startsWith=[sk_, rk_])`, "sk_1|rk_1", "pk_1"},
		{`@type=string(matches=/^a(b|c){1,2}$/i)`, "ab|ACB", "a|abcb|ab\n"},
		{`@type=string(matches="[0-9]")`, "a1b", "ab"},
		{`@type=string(matches=regex("^a"), toLowerCase=true)`, "Ab", "b"},
		{`@type=number`, "1|-1.5|+.5|5.|1e3", "x|1,5|0x10|1_000|Inf|NaN|1e999| 1|.|-|1e|٣"},
		{`@type=number(min=0, max=2)`, "0|2|1.5", "-0.1|2.01"},
		{`@type=number(above=0, below=1)`, "0.5", "0|1"},
		{`@type=number(max=2, coerceToMinMaxRange=true)`, "3", "x"},
		{`@type=number(isInt=true, isDivisibleBy=5)`, "10|-5", "7|10.0|1e1"},
		{`@type=number(precision=0)`, "1", "1.5"},
		{`@type=integer(min=1)`, "1|007", "0|1.0"},
		{`@type=port`, "0|65535", "65536|-1|80.0|http"},
		{`@type=port(min=1024)`, "1024", "80|70000"},
		{`@type=boolean`, "true|FALSE|t|f|yes|Off|1", "ture|2|y|falſe"},
		{`@type=enum(a, B, 1)`, "a|B|1", "A|b|1.0"},
		{`@type=enum(k, ignoreCase=true)`, "k|K", "\u212a"},
		{`@type=url`, "https://a.test/x?y|sqlite+aio:///./a.db", "a.test|https://|https://a b|localhost:80"},
		{`@type=url(prependHttps=true)`, "a.test/x|https://a.test", "a b"},
		{`@type=url(schemes=[a+b, c])`, "a+b://h|c://h", "aab://h|http://h"},
		{`@type=url(noTrailingSlash=true, without=/chat)`, "http://h/v1", "http://h/v1/|http://h/chat"},
		{`@type=url(allowedDomains=[a.test])`, "https://A.test/x|https://u@a.test", `https://a.test.b.test|https://a.test@b.test|https://b.test/a.test|https://b.test\@a.test`},
		{`@type=email`, "a.b+c@d.test", "a@b|a b@c.test|@c.test|a@b..test"},
		{`@type=ip`, "192.0.2.1|::1", "256.0.0.1|1.2.3|host"},
		{`@type=ip(version=4)`, "192.0.2.1", "::1|01.2.3.4"},
		{`@type=semver`, "1.2.3|1.2.3-rc.1+b5", "1.2|v1.2.3|01.2.3"},
		{`@type=isoDate`, "2025-03-20|2025-03-20T15:30:00.5+01:00", "2025-13-01|20.3.2025"},
		{`@type=uuid`, "123e4567-e89b-12d3-a456-426614174000", "123e4567"},
		{`@type=md5`, strings.Repeat("a", 32), strings.Repeat("g", 32)},
		{`@type=duration(min=1s, max="1d", output=seconds)`, "1000|30s|2 Hours|1.5m", "999|2days|1x|s|-1s"},
		{`@type=timezone`, "UTC|Europe/Berlin|Asia/Calcutta", "Local|europe/berlin|Europe|Asia/Nowhere"},
		{`@type=host`, "db|[::1]", "http://db|a b"},
		{`@type=path(absolute=true)`, `/a|C:\a`, "a|./a"},
		{`@type=base64`, "YQ==|YWI=|YWJj", "YQ|Y===|a-_b"},
		{`@type=base64(bytes=32)`, strings.Repeat("A", 43) + "=", strings.Repeat("A", 44) + "|" + strings.Repeat("A", 42) + "==|c2hvcnQ="},
		{`@type=base64(bytes=3, urlSafe=true)`, "a-_b", "a+/b"},
		{`@type=json`, `1|"a"|{}`, "{|'a'|{} x|" + strings.Repeat("[", 100_000)},
		{`@type=simple-object`, `{"a":[1]}|{}`, "[]|null|{a=b}"},
		{`@type=record(number(max=9), keyType=enum(us, eu), entriesMinLength=0)`, `{}|{"us":1}`, `{"us":"1"}|{"us":10}|{"jp":1}`},
		{`@type=array(integer, maxLength=2, unique=true)`, "1|1, 2|[1, 2]|[1.0]|[1, ref(A),]|[\n 1, # one\n 2\n]", `1,x|1,1|,|[1,1]|[1, x]|[a=1]|1,2,3|[]|["1"]|[1,2,3]|[1`},
		{`@type=array(enum(a, b), separator=";", format=separator)`, "a;b|a; b;", `a,b|["a"]`},
		{`@type=array(format=json, minLength=0)`, "[]|[1]", "{}|a,b"},
		{sources, `[{"rank":1}]|[{"rank":2,"main":true},{"rank":1,"locked":true,"other":0}]`,
			`[]|[1]|[{}]|[{"rank":"1"}]|[{"rank":1,"main":"yes"}]|[{"rank":1,"main":true,"locked":true}]|` +
				`[{"rank":1,"main":true},{"rank":1}]|[{"rank":2,"main":true},{"rank":1,"main":true}]`},
		{`@dottie/validate required,boolean`, "true|False|T|0", "yes|tRUE"},
		{`@dottie/validate number`, "0|12", "-1|1.5"},
		{`@dottie/validate numeric`, "-1.5|+2", "x|.5|5.|1e3"},
		{`@dottie/validate hostname`, "db|a.1b", "1db|a_b|a-|" + strings.Repeat("a", 64)},
		{`@dottie/validate hostname_rfc1123`, "1db|192.0.2.1", "a_b|a."},
		{`@dottie/validate hostname_port`, "db:65535|:1", "db|db:0|db:65536"},
		{`@dottie/validate fqdn`, "a.test.|a-.test", "a|192.0.2.1"},
		{`@dottie/validate url`, "mailto:a@b.test|file:///a|https://a.test/b c", "a.test|https:///a|file:///|http://a b"},
		{`@dottie/validate boolean|number`, "false|30", "never"},
		{`@dottie/validate oneof=a 'b c'`, "a|b c", "b|A"},
		{`@dottie/validate oneofci=a b`, "A", "c"},
		{`@dottie/validate ne=My Site0x2C Inc.`, "My Site", "My Site, Inc."},
		{`@dottie/validate required,ne=a@b.test,email`, "c@b.test", "a@b.test|c"},
		{`@dottie/validate omitempty,http_url`, "http://a.test|HTTPS://a.test", "ftp://a.test|http:///a|http://a:b"},
		{`@dottie/validate number,min=2,lt=4`, "10|999", "9|1000"},
		{`@dottie/validate timezone`, "UTC", "Local"},
		{`@dottie/validate fqdn,startswith=a,excludes=x`, "a.test", "a|b.test|ax.test"},
	} {
		schema := readCleanly(t, "# "+c.decorator+"\nK=\n")
		for value := range strings.SplitSeq(c.good, "|") {
			if problems := schema.Problems(fields.Values{"K": value}); len(problems) > 0 {
				t.Errorf("%s refuses %q: %v", c.decorator, value, problems)
			}
		}
		for value := range strings.SplitSeq(c.bad, "|") {
			problems := schema.Problems(fields.Values{"K": value})
			if len(problems) != 1 || problems[0].Kind != fields.Invalid || !problems[0].Error || problems[0].Message.IsZero() {
				t.Errorf("%s gives %v for %.40q", c.decorator, problems, value)
			}
		}
	}
}

func TestJSONMessagesNameThePlace(t *testing.T) {
	schema := readCleanly(t, "# @type=array(object(id=string, port=port))\nK=\n")
	for value, want := range map[string]string{
		`{`:                          "Enter a valid JSON array, in square brackets.",
		`[]`:                         "The number of items must be at least 1.",
		`[{"port":1}]`:               "An item is wrong. The member “id” is missing.",
		`[{"id":"a","port":"k8d7"}]`: "An item is wrong. The member “port” is wrong. Enter a number, without quotes.",
	} {
		if got := schema.Problems(fields.Values{"K": value})[0].Message.String(); got != want {
			t.Errorf("%s gives %q, want %q", value, got, want)
		}
	}
}

func TestIPv6AgreesWithTheStandardLibrary(t *testing.T) {
	checks := readCleanly(t, "# @type=ip(version=6)\nK=\n").Field("K").Checks
	parts := rapid.SliceOfN(rapid.SampledFrom([]string{"1", "ab", "0", "FFFF", "2", "", "", "192.0.2.1"}), 3, 10)
	for seed := range 3000 {
		text := strings.Join(parts.Example(seed), ":")
		if _, err := netip.ParseAddr(text); fields.PassesAll(checks, text) != (err == nil) {
			t.Errorf("%s: the library says %v", text, err)
		}
	}
}

func TestLiteralsInATemplateForVarlock(t *testing.T) {
	schema := readCleanly(t, "# @type=record(array(number))\nK={a=[1, 2]}\n# @type=array(boolean, format=json, minLength=0, maxLength=2)\nL=\n")
	for value, want := range map[string]string{
		"{a=[1], b=[2]}": "", `{"a":[1]}`: "", "{a=[x]}": "An item is wrong", "{a}": "JSON object", "{a=[1]} x": "JSON object",
		"[yes, 0]": "", "[]": "", "[1, 0, 1]": "at most 2",
	} {
		got := fmt.Sprint(schema.Problems(fields.Values{map[byte]string{'{': "K", '[': "L"}[value[0]]: value}))
		if (got == "[]") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %q", value, got, want)
		}
	}
}

func TestDottieChecksAnEmptyValueUnlessTold(t *testing.T) {
	for rules, want := range map[string]string{
		"boolean": "K:missing", "number": "K:missing", "oneof=a b": "K:missing", "url,omitempty": "K:missing", "min=1": "K:missing",
		"omitempty,boolean": "", "max=3": "", "ne=x": "", "ascii": "",
	} {
		if got := summary(readCleanly(t, "# @dottie/validate "+rules+"\nK=\n").Problems(fields.Values{"K": ""})); got != want {
			t.Errorf("%s gives %q, want %q", rules, got, want)
		}
	}
}

func TestValuesOfSeveralLinesInATemplateForVarlock(t *testing.T) {
	for written, want := range map[string]string{
		"\"\"\"one \"two\"\nA_B=3\"\"\" # note": "one \"two\"\nA_B=3", "```\na `b` \\```\n```": "\na `b` ```\n",
		"{\n  api=x, # first\n\n  docs=y,\n}": "{\n  api=x, # first\n\n  docs=y,\n}",
	} {
		if all := readCleanly(t, "K="+written+"\nL=1\n").Fields; len(all) != 2 || all[0].Default != want {
			t.Errorf("%q gives %d keys, the first with %q", written, len(all), all[0].Default)
		}
	}
}
