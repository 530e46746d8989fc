package read

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/secret"
)

// readCleanly reads a template that must give no notes.
func readCleanly(t testing.TB, template string) *fields.Schema {
	t.Helper()
	schema := Schema(envfile.Parse(template), nil)
	for _, note := range schema.Notes {
		t.Errorf("line %d of %.60q: %v", note.Line, template, note.Message)
	}
	return schema
}

func TestDecoratorsOfAField(t *testing.T) {
	for template, holds := range map[string]func(f *fields.Field) bool{
		"# @required\nK=":                         func(f *fields.Field) bool { return f.Level == fields.Required && f.Declares(fields.AboutNeed) },
		"K= # @required":                          func(f *fields.Field) bool { return f.Level == fields.Required && f.Description == "" },
		"# @required\n# SIZE=1":                   func(f *fields.Field) bool { return f.Level == fields.Required },
		"# Required.\n# @optional\nK=":            func(f *fields.Field) bool { return f.Level == fields.Optional && f.Description == "Required." },
		"# @required @shownWhen=$A\nK=\nA=":       func(f *fields.Field) bool { return f.Level == fields.Optional && f.RequiredWhen == f.ShownWhen },
		"# @optional=false\nK=":                   func(f *fields.Field) bool { return f.Level == fields.Required },
		"# @required=$A @recommended\nK=\nA=":     func(f *fields.Field) bool { return f.Level == fields.Recommended && f.RequiredWhen != nil },
		"# @sensitive\nK=postgres://u:p@db/x":     func(f *fields.Field) bool { return f.Secret && f.Declares(fields.AboutSecrecy) && !f.PasswordOnly },
		"# @sensitive=eq($A, b)\nK=\nA=":          func(f *fields.Field) bool { return f.Secret },
		"# @public=eq($A, b)\nK=\nA=":             func(f *fields.Field) bool { return f.Secret },
		"# @sensitive={preventLeaks=false}\nK=":   func(f *fields.Field) bool { return f.Secret },
		"# @sensitive={enabled=false}\nK_SECRET=": func(f *fields.Field) bool { return !f.Secret },
		"# @public\nJWT_SECRET=":                  func(f *fields.Field) bool { return !f.Secret && f.Generate == nil },
		"# @type=boolean\nAPP_SECRET=":            func(f *fields.Field) bool { return !f.Secret && f.Generate == nil },
		"# @type=boolean\nK=0":                    func(f *fields.Field) bool { return slices.Equal(f.Options, []string{"1", "0"}) },
		"# Options: a, b, c\n# @type=string\nK=a": func(f *fields.Field) bool { return f.Type == fields.String && f.Options == nil && f.Checks == nil },
		"# @type=enum(x, \"y z\")\nK_PORT=": func(f *fields.Field) bool {
			return f.Type == fields.Choice && slices.Equal(f.Options, []string{"x", "y z"})
		},
		"# Options: a, b, c\n# @suggest(a, d)\nK=a":                                             func(f *fields.Field) bool { return f.OpenOptions && f.Checks == nil && len(f.Options) == 2 },
		"# @example=\"a b\" @unit=days\nK=":                                                     func(f *fields.Field) bool { return f.Example == "a b" && f.Unit == "days" },
		"# @dottie/example My Site\nK=":                                                         func(f *fields.Field) bool { return f.Example == "My Site" },
		"# @docs(\"Guide\", https://a.test) @docsUrl=https://b.test\n# @see https://c.test\nK=": func(f *fields.Field) bool { return len(f.Docs) == 3 },
		"# @deprecated\nK=":                                                                     func(f *fields.Field) bool { return f.DeprecatedMessage().String() == "This setting is deprecated." },
		"# @deprecated Use L.\nK=":                                                              func(f *fields.Field) bool { return f.Deprecated == "Use L." },
		"# @deprecated=false\nK=":                                                               func(f *fields.Field) bool { return f.Deprecated == "" },
		"# @consequence=\"Rebuild.\" @default=5\nK=":                                            func(f *fields.Field) bool { return f.Consequence == "Rebuild." && f.Assumed == "5" },
		"# @default 5\n# @default\nK=":                                                          func(f *fields.Field) bool { return f.Assumed == "" },
		"# @sample\nK=abc":                                                                      func(f *fields.Field) bool { return f.Placeholder },
		"# @sample=false\nK=CHANGE_ME":                                                          func(f *fields.Field) bool { return !f.Placeholder },
		"# @generate=hex(8, prefix=k_)\nK=": func(f *fields.Field) bool {
			return f.Secret && *f.Generate == secret.Recipe{Bytes: 8, Encoding: secret.Hex, Prefix: "k_"}
		},
		"# @generate=false\nJWT_SECRET=":                          func(f *fields.Field) bool { return f.Secret && f.Generate == nil },
		"# @type=string(startsWith=sk-)\nJWT_SECRET=":             func(f *fields.Field) bool { return f.Generate == nil },
		"# @fallback($A)\nK=\n# @fallback($B, $K)\nA=\nB=":        func(f *fields.Field) bool { return slices.Equal(f.FallsBackTo, []string{"A", "B"}) },
		"# Falls back to A_KEY.\n# @fallback=false\nK=\nA_KEY=":   func(f *fields.Field) bool { return f.FallsBackTo == nil },
		"# @defaultRequired=true\n# ---\nK=":                      func(f *fields.Field) bool { return f.Level == fields.Required },
		"# @defaultRequired=true\n# ---\n# SIZE=1":                func(f *fields.Field) bool { return f.Level == fields.Optional },
		"# @defaultRequired=true\n# ---\n# @optional\nK=":         func(f *fields.Field) bool { return f.Level == fields.Optional },
		"# @defaultRequired=infer\n\nK=1":                         func(f *fields.Field) bool { return f.Level == fields.Required },
		"# @defaultRequired=infer\n\nK=''":                        func(f *fields.Field) bool { return f.Level == fields.Optional },
		"# @defaultSensitive=true\n\nK=1":                         func(f *fields.Field) bool { return f.Secret },
		"# @defaultSensitive=inferFromPrefix(PUB_)\n\nPUB_TOKEN=": func(f *fields.Field) bool { return !f.Secret },
		"# @defaultSensitive=inferFromPrefix(PUB_)\n\nK=":         func(f *fields.Field) bool { return f.Secret },
		"# @valuesAreDefaults\n\n# SIZE=7":                        func(f *fields.Field) bool { return f.Assumed == "7" },
		"# @valuesAreDefaults\n\nK=CHANGE_ME":                     func(f *fields.Field) bool { return f.Assumed == "" },
		"# @dottie/validate required\n#SIZE=\"\"":                 func(f *fields.Field) bool { return f.Level == fields.Optional },
		"# Mail ops@example.com or\n# @alice for access\nK=":      func(f *fields.Field) bool { return !f.Declares(fields.AboutNeed) },
	} {
		if f := readCleanly(t, template+"\n").Fields[0]; !holds(f) {
			t.Errorf("%q gives %+v", template, *f)
		}
	}
}

func TestDecoratorsOfTheFile(t *testing.T) {
	schema := readCleanly(t, `# @caseInsensitive @target=.env.local @allowKeys(MCP_*, HOOK_*_URL)
# @removed(OLD, use=$model) @removed(MCP_GONE)
# @preset("Small", group=Size,
#   MODEL=s,
#   NOT_A_LINE=1)
# @connection(openai, url=$URL, model=$MODEL)
# ---
MODEL=
URL=
NOT_A_LINE=
`)
	presets, removed, connections :=
		[]fields.Preset{{Name: "Small", Group: "Size", Values: []fields.Assignment{{Key: "MODEL", Value: "s"}, {Key: "NOT_A_LINE", Value: "1"}}}},
		[]fields.Removal{{Key: "OLD", Replacement: "MODEL"}, {Key: "MCP_GONE"}},
		[]fields.Connection{{Kind: "openai", Keys: map[string]string{"url": "URL", "model": "MODEL"}}}
	patterns := []string{"MCP_*", "HOOK_*_URL"}
	got := []any{schema.Presets, schema.Removed, schema.Connections, schema.Patterns, schema.CaseInsensitive, schema.Target, schema.Fields[0].Line}
	if !reflect.DeepEqual(got, []any{presets, removed, connections, patterns, true, ".env.local", 8}) {
		t.Errorf("got %+v", *schema)
	}
	for key, want := range map[string]string{
		"model": "MODEL", "mcp_a": "MCP_A", "HOOK_A_URL": "HOOK_A_URL",
		"MCP_": "", "MCP_GONE": "", "HOOK_A": "", "HOOK_URL": "", "MCP_A B": "", "MCP_A\nPATH": "", "MCP_A=1": "", "PATH": "", "": "",
	} {
		if f := schema.Field(key); f == nil && want != "" || f != nil && (want == "" || f.Key != want) {
			t.Errorf("Field(%q) = %+v, want %q", key, f, want)
		}
	}
	for key, secret := range map[string]bool{"MCP_A_TOKEN": true, "MCP_A": true, "MCP_A_URL": false} {
		if schema.Field(key).Secret != secret {
			t.Errorf("%s: Secret is not %v", key, secret)
		}
	}
}

func TestFaultyDecoratorsBecomeNotes(t *testing.T) {
	for decorator, want := range map[string]string{
		`@type=duration(max=1e308w)`:                                 "option max",
		"@type=string(startsWith=" + strings.Repeat("a", 5000) + ")": "longer than",
		`@reqiured`:                                  "Did you mean required?",
		`@frobnicate=1`:                              "frobnicate is not known",
		`@import(./.env.other)`:                      "does not support",
		`@type=strng`:                                "Did you mean string?",
		`@type=string(minLenght=3)`:                  "Did you mean minLength?",
		`@type=string(3)`:                            "takes no argument",
		`@type=number(min=low)`:                      "needs a number",
		`@type=enum($MODE)`:                          "values written out",
		`@type=string(matches="(?=a)")`:              "lookaround",
		`@type=duration(min=soon)`:                   "option min",
		`@type=enum(a, b`:                            "closing )",
		`@required=eq($MOED, a)`:                     "no key MOED. Did you mean MODE?",
		`@required=eq(MODE, a)`:                      "names no key",
		`@required=eq($MODE, c)`:                     "can never be c",
		`@required=forEnv(a)`:                        "@currentEnv",
		`@required=exec("true")`:                     "exec is not known",
		`@assert(lt($VALUE, MODE))`:                  "dollar sign",
		`@assert(lt($VALUE))`:                        "do not fit",
		`@assert(and())`:                             "do not fit",
		`@assert`:                                    "Write it like this",
		`@shownWhen=$VALUE`:                          "its own switch",
		`@role=bundeld`:                              "Did you mean bundled?",
		`@role`:                                      "one of these",
		`@link($VALUE)`:                              "itself",
		`@derived=jwt`:                               "jwt($KEY)",
		`@derived=bcrypt($MODE)`:                     "takes no key",
		`@address=orign`:                             "Did you mean origin?",
		`@feature`:                                   "Write it like this",
		`@fallback($NOPE)`:                           "no key NOPE",
		`@docs(javascript:x)`:                        "https://",
		`@generate=hex(99999)`:                       "up to 1024",
		`@generate=hex(4) @type=string(minLength=9)`: "does not fit",
		`@preset(P, MODE=c)`:                         "value for MODE does not fit",
		`@preset(P, NOPE=c)`:                         "no key NOPE",
		`@connection(postgers, url=$VALUE)`:          "Did you mean postgres?",
		`@connection(smtp, port=$VALUE)`:             "url or the host",
		`@removed(MODE)`:                             "still has MODE",
		`@allowKeys(*)`:                              "prefix",
		`@allowKeys(*_URL)`:                          "prefix",
		`@allowKeys(AB*C*)`:                          "prefix",
		`@target=../.env`:                            "plain file name",
		`@target=/etc/a.env`:                         "plain file name",
		`@target=..\.env`:                            "plain file name",
		`@target=.envrc`:                             "plain file name",
		`@target=.env.example`:                       "plain file name",
		`@dottie/validate required,ssn`:              "rule ssn is ignored",
		`@dottie/validate required_if=MODE`:          "required_if=KEY value",
		`@dottie/validate required_with=MOED`:        "Did you mean MODE?",
		"@required\n":                                "directly above a key",
		"@required\n# ---":                           "directly above a key",
		"@required=" + strings.Repeat("if(", 14) + "$MODE" + strings.Repeat(", 1, 0)", 14): "too large",
	} {
		schema := Schema(envfile.Parse("# @type=enum(a, b)\nMODE=a\n# "+decorator+"\nVALUE=\n"), nil)
		if notes := schema.Notes; len(notes) != 1 || notes[0].Line != 3 || !strings.Contains(notes[0].Message.String(), want) {
			t.Errorf("%s gives %v, want %q on line 3", decorator, notes, want)
		}
		if len(schema.Fields) != 2 || schema.Target != "" || schema.Patterns != nil {
			t.Errorf("%s gives %+v", decorator, schema)
		}
	}
}

func TestUnreadableSensitiveStillMasks(t *testing.T) {
	if schema := Schema(envfile.Parse("# @sensitive=eq($A\nK=\n"), nil); !schema.Fields[0].Secret || len(schema.Notes) != 1 {
		t.Errorf("got %+v and %v", schema.Fields[0], schema.Notes)
	}
}

func TestRulesFile(t *testing.T) {
	template := envfile.Parse("# The port.\n# @type=port @required\nPORT=80\n# SIZE=1\n")
	schema := Schema(template, envfile.Parse(`# @allowKeys(LD_*)
# @assert(lt($SIZE, $PORT))

# @type=port(min=1024) @optional
PORT=9999
# @required
# SIZE=
# @required
PROT=
# @required
# OTHER=
what
`))
	port := schema.Field("PORT")
	if port.Default != "80" || port.Description != "The port." || port.Level != fields.Optional || fields.PassesAll(port.Checks, "80") {
		t.Errorf("PORT is %+v", port)
	}
	if len(schema.Fields) != 2 || schema.Field("LD_PRELOAD") != nil || schema.Field("SIZE").Level != fields.Required || len(schema.Rules) != 1 {
		t.Errorf("got %+v", schema)
	}
	var lines []int
	for _, note := range schema.Notes {
		if note.InRules {
			lines = append(lines, note.Line)
		}
	}
	if !slices.Equal(lines, []int{1, 9, 10, 12}) {
		t.Errorf("notes are %v", schema.Notes)
	}
}

func TestHostileTemplatesStaySmall(t *testing.T) {
	const keys = 2000
	for name, decorator := range map[string]string{
		"fallback ring":  "@fallback($K%d)",
		"misspelt keys":  "@required=$X%d",
		"open brackets":  "@type=array(array(%d,",
		"large patterns": "@type=string(matches=/a{900}%d/)",
		"nested types":   "@type=" + strings.Repeat("array(", 12) + "object(a=ip, b=ip, c=integer(min=%d))" + strings.Repeat(")", 12),
	} {
		var template strings.Builder
		for i := range keys {
			fmt.Fprintf(&template, "# "+decorator+"\nK%d=\n", (i+1)%keys, i)
		}
		schema := Schema(envfile.Parse(template.String()), nil)
		parts := 0
		for _, f := range schema.Fields {
			parts += len(f.Checks) + len(f.FallsBackTo)
		}
		if len(schema.Fields) != keys || len(schema.Notes) > 101 || parts > keys*fields.MaxFallbacks {
			t.Errorf("%s: %d fields, %d notes, %d parts", name, len(schema.Fields), len(schema.Notes), parts)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("# @assert(eq($A, $B)) @currentEnv=$A @preset(P, A=1)\n# @type=array(object(a=url(matches=/x/)), primary={flag=a})\nA=1\n", "[{}]")
	f.Add("# @type=string(minLength=if(lt($A, 2), 1, 2)) @generate=hex(2) @fallback($A) @shownWhen=oneOf($A, x)\nB=\n# @type=base64(bytes=2)\nA=", "x")
	f.Add("# @dottie/validate required_if=B 1,excluded_with=B,len=2|ne=x,oneof='a b'\nA=\n# @type=duration(min=1s) @required=exactlyOne($A, $B)\nB=", "1h")
	f.Add("# @feature(F, when=$B) @required @link($B) @role=own\nA=x\n# @derived=jwt($A) @address=host\nB=\nUSE_S3=0\nS3_KEY=your-key", "a://u:p#@h:99999")
	f.Add("# One of: oidc, none\nA=none\nOIDC_CLIENT_ID=<id>\n# @feature=false\nOIDC_CLIENT_SECRET=\n# @type=array(record)\nB=[{a=1}]", "“[{a=b}]”")
	f.Fuzz(func(t *testing.T, text, value string) {
		schema := Schema(envfile.Parse(text), envfile.Parse(value))
		for _, values := range []fields.Values{{}, {"A": value}, {"A": value, "B": value}} {
			for _, key := range schema.Unused(values) {
				if !schema.Field(key).Placeholder {
					t.Errorf("%s is set aside, but is no placeholder", key)
				}
			}
			for _, problem := range schema.Problems(values) {
				if problem.Message.IsZero() {
					t.Errorf("%+v has no message", problem)
				}
			}
		}
	})
}

func TestTranslate(t *testing.T) {
	original := Schema(envfile.Parse("# --- Mail ---\n# Which port.\nA_PORT=25\n\n# Whom to tell.\nB_NAME=\n"), nil)
	translated := Translation(original, envfile.Parse("# --- 邮件 ---\n# 端口。\nA_PORT=x\nEXTRA=\n"))
	var got []string
	for _, f := range slices.Concat(original.Fields, translated.Fields) {
		got = append(got, fmt.Sprintf("%s %s %s", f.Section, f.Description, f.Default))
	}
	want := []string{"[Mail] Which port. 25", "[Mail] Whom to tell. ", "[邮件] 端口。 25", "[邮件] Whom to tell. "}
	if !slices.Equal(got, want) || translated.Field("A_PORT") != translated.Fields[0] {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestGuessedFallbacksFormChainsThatEnd(t *testing.T) {
	f := readCleanly(t, "A_URL= # Falls back to C_URL\nB_URL= # Falls back to A_URL\nC_URL= # Falls back to B_URL\n").Field("C_URL")
	if want := []string{"B_URL", "A_URL"}; !slices.Equal(f.FallsBackTo, want) {
		t.Errorf("got %q, want %q", f.FallsBackTo, want)
	}
}
