package envfile

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"configui/internal/envfile/realloader"
)

func TestAppValueIsWhatLaravelGives(t *testing.T) {
	values := []string{"null", "(NULL)", "Empty", "(empty)", "TRUE", "(false)", "nullable", `"a"`, "'a b'", `"a'`, `"`, `""`, "'a\nb'", "007"}
	ls := named(t, "php")
	text, _ := saveAll(t, ls, values, false)
	got := realloader.Read(t, "laravel", text)
	for i, value := range values {
		converted, why := ls.AppValue("K", value)
		if want := got[fmt.Sprint("K", i)]; converted != want || converted != value && why.IsZero() {
			t.Errorf("env() makes %q of %q, and we say %q", want, value, converted)
		}
	}
	if value, _ := Common().AppValue("K", "null"); value != "null" {
		t.Errorf("with no sign of PHP, null is %q", value)
	}
}

func TestSymfonyResolvesAURLToWhatWasTyped(t *testing.T) {
	ls := named(t, "symfony").ForSymfony(SymfonyApp{Resolved: []string{"K"}})
	values := []string{"sqlite:///%kernel.project_dir%/a%20b%20c.db", "sqlite:///%kernel.project_dir%/data.db", "50% or 60%", "mysql://u:%c3%a9@h"}
	for _, password := range append(hardValues(100), "p@ss#word", "p@ss", "100%", "é") {
		values = append(values, "mysql://u:"+url.QueryEscape(password)+"@h/d")
	}
	var texts []string
	for _, value := range values {
		f, refusals := ls.Apply(Parse(""), nil, []Change{{Key: "K", Value: value}})
		if read := ls.Read(f)["K"].Text; read != value || refusals != nil || ls.CheckLines(f) != nil {
			t.Fatalf("%q is written as %q and read as %q", value, f, read)
		}
		if raw, variable := named(t, "symfony").Read(f)["K"].Text, ls.Variables(ls.Read(f))["K"].Text; variable != raw {
			t.Errorf("%q is %q in the file, but %q as a variable", value, raw, variable)
		}
		texts = append(texts, f.String())
	}
	for i, got := range realloader.ReadAll(t, "symfony-resolve", texts) {
		if want := strings.Replace(values[i], "%kernel.project_dir%", "/app", 1); got["K"] != want {
			t.Errorf("%q is read as %q", texts[i], got["K"])
		}
	}
}

func TestSinglePercentSignsAreRepairedForSymfony(t *testing.T) {
	ls := named(t, "symfony").ForSymfony(SymfonyApp{Resolved: []string{"K"}})
	f := Parse("OTHER=a%40b%23\nK=x://u:a%40b%23@h\n")
	if got := ls.Repair(f, []string{"percent:K", "percent:OTHER"}).String(); got != "OTHER=a%40b%23\nK=x://u:a%%40b%%23@h\n" {
		t.Errorf("got %q", got)
	}
	if realloader.Read(t, "symfony-resolve", "K=a%40b%23\n") != nil {
		t.Error("Symfony copes without the repair")
	}
}

func TestNewerSymfonyResolvesAfterAllLines(t *testing.T) {
	late := named(t, "symfony").ForSymfony(SymfonyApp{LateReferences: true})
	for _, c := range []struct{ file, older, newer string }{
		{"HOST=a\nK=x${HOST}\nHOST=b\n", "xa", "xb"},
		{"K=x${B}\nB=${C}\nC=c\n", "x", "xc"},
		{"K=a\nK=${K}_test\n", "a_test", "a_test"},
		{"K=${K:-d}\n", "d", "d"},
	} {
		f := Parse(c.file)
		if older, newer := named(t, "symfony").Read(f)["K"].Text, late.Read(f)["K"].Text; older != c.older || newer != c.newer {
			t.Errorf("%q gives %q, and %q in newer releases", c.file, older, newer)
		}
	}
	if findings := late.CheckLines(Parse("A=${B}\nB=${A}\n")); len(findings) != 1 || !strings.HasPrefix(findings[0].ID, "cycle:") {
		t.Errorf("a cycle gives %v", findings)
	}
}

func TestTheFirstOfThoseReleasesGetNoEscapeInDoubleQuotes(t *testing.T) {
	first := named(t, "symfony").ForSymfony(SymfonyApp{LateReferences: true, LosesEscapes: true})
	for value, want := range map[string]string{"it's $five": `K='it'\''s $five'`, `it's C:\x`: `K='it'\''s C:\x'`, "it's $5": `K="it's \$5"`} {
		if f, refusals := first.Apply(Parse(""), nil, []Change{{Key: "K", Value: value}}); refusals != nil || f.String() != want+"\n" {
			t.Errorf("%q is written as %q: %v", value, f, refusals)
		}
	}
}
