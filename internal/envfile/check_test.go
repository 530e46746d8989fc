package envfile

import (
	"slices"
	"strings"
	"testing"
)

func TestCheckLinesAndRepair(t *testing.T) {
	const same = "(no repair)"
	for _, c := range []struct {
		loaders, file, id string
		broken            bool
		says, repaired    string
	}{
		{"", "A=1\nhunter2 here\n", "broken:after:A", true, "neither", "A=1\n# hunter2 here\n"},
		{"", "A=\"hunter2\nB=1\n", "unclosed:A", true, "never closed", "A=\"hunter2\"\nB=1\n"},
		{"", "A=\"hunter2\nB=5\"\n", "swallows:A", false, "line 2", same},
		{"", "A=hunter2 x\n", "misread:A", false, "phpdotenv fails", "A='hunter2 x'\n"},
		{"compose php", "A=hunter2 x\n", "misread:A", true, "phpdotenv fails", "A='hunter2 x'\n"},
		{"", "a-b=hunter2\n", "misread:a-b", false, "godotenv fails", same},
		{"", "PASS_ON\n", "broken:PASS_ON", false, "neither", "# PASS_ON\n"},
		{"shell", "PASS_ON\n", "broken:PASS_ON", true, "neither", "# PASS_ON\n"},
		{"php", "export A=hunter2\n", "misread:A", true, "phpdotenv fails", "A=hunter2\n"},
		{"", "export A=hunter2\n", "misread:A", false, "phpdotenv fails", same},
		{"", "UID=1000\n", "reserved:UID", false, "Bash", same},
		{"", "A=-----BEGIN Q-----\nhunter2\nQQ==\n-----END Q-----\n", "misread:A", true, "no quotes", "A=\"-----BEGIN Q-----\nhunter2\nQQ==\n-----END Q-----\"\n"},
		{"python", "A={\n  \"a\": \"hunter2\"\n}\nB=1\n", "misread:A", false, "no quotes", `A="{\n  \"a\": \"hunter2\"\n}"` + "\nB=1\n"},
		{"compose", "# @plugin(vault)\nA=fromVault(hunter2)\n", "call:A", false, "function", "# @plugin(vault)\n# A=fromVault(hunter2)\n"},
		{"shell", "A=\"$(cat hunter2)\"\n", "misread:A", false, "command", same},
		{"ruby", "A=$(hunter2)/data\n", "misread:A", false, "command", same},
		{"shell", "A=x$(Hunter2)\n", "misread:A", false, "command", "A='x$(Hunter2)'\n"},
		{"", "A=~hunter2\n", "misread:A", false, "home folder", "A='~hunter2'\n"},
		{"", "A=1\rB=2\r", "cr", false, "carriage return", "A=1\nB=2\n"},
		{"", "# caf\xE9\n", "bytes:after:", false, "python-dotenv", same},
		{"godotenv", "\uFEFFA=1\n", "encoding", true, "byte order mark", "A=1\n"},
		{"ruby", "a-b=hunter2\n", "misread:a-b", false, "skips", same},
		{"compose", "A= # hunter2\n", "misread:A", false, "comment", "A=\"\" # hunter2\n"},
		{"compose", "A=x$hunter2\n", "misread:A", false, "“$”", "A='x$hunter2'\n"},
		{"node", "A=x#hunter2\n", "misread:A", false, "cuts", "A='x#hunter2'\n"},
		{"node", "A='hunter2\\'\n", "misread:A", false, "lines after", "A=hunter2\\\n"},
		{"docker", "A=\"hunter2\"\n", "misread:A", false, "quotes", "A=hunter2\n"},
		{"docker", "A=hunter2 \n", "misread:A", false, "spaces", "A=hunter2\n"},
		{"docker", "A='x\nhunter2'\n", "misread:A", false, "first line", same},
		{"shell", "A=x`hunter2`\n", "misread:A", false, "command", "A='x`hunter2`'\n"},
		{"", "A=~/hunter2\n", "misread:A", false, "home folder", same},
		{"node python", "A=\"x\\thunter2\"\n", "misread:A", false, "disagree", "A='x\thunter2'\n"},
		{"godotenv", "A=${B:-hunter2}\n", "misread:A", false, "form of reference", "A=hunter2\n"},
		{"", "A=hunter2\nB=1\nA=2\n", "duplicate:A", false, "line 3", "B=1\nA=2\n"},
		{"compose", "A=hunter2\nA=${A}x\n", "duplicate:A", false, "line 2", same},
		{"", "A=\u200Bhunter2\n", "invisible:A", false, "U+200B", "A=hunter2\n"},
		{"", "B=1\n\uFEFFA=hunter2\n", "invisible:A", true, "U+FEFF", "B=1\nA=hunter2\n"},
		{"", "\uFEFFA=1\n", "encoding", false, "byte order mark", "A=1\n"},
		{"compose", "\uFEFFA=1\n", "encoding", false, "byte order mark", "A=1\n"},
		{"node", "\xFF\xFEA\x00=\x00", "encoding", true, "UTF-16", "A="},
		{"", "A=1\r\nB=2\r\n", "crlf", false, "Bash", "A=1\nB=2\n"},
		{"compose", "A=1\rB=2\r", "cr", true, "carriage return", "A=1\nB=2\n"},
		{"python", "# caf\xE9\n", "bytes:after:", true, "python-dotenv", same},
		{"node", "A=hunter2\xE9\n", "bytes:A", false, "UTF-8", same},
		{"", "A=“hunter2 x”\n", "curly:A", false, "curly quotes", "A='hunter2 x'\n"},
		{"compose", "A=‘hunter2’ # note\n", "curly:A", false, "curly quotes", "A=hunter2 # note\n"},
		{"django-environ", "A=hunter2 # note\n", "misread:A", false, "takes the comment", "# note\nA=hunter2\n"},
		{"django-environ", "  A=hunter2\n", "misread:A", false, "skips", "A=hunter2\n"},
		{"django-environ", "A='$2b$hunter2'\n", "misread:A", false, "another variable", same},
		{"decouple", "export A=hunter2\n", "misread:A", false, "skips", "A=hunter2\n"},
		{"starlette compose", "A='hunter2' # note\n", "misread:A", false, "takes the comment", "# note\nA=hunter2\n"},
		{"systemd", "A=hunter2\\\n", "misread:A", false, "lines after", "A='hunter2\\'\n"},
		{"systemd", "; note\n# C:\\\nA=hunter2\n", "continued-comment:after:", false, "backslash", "; note\n# C:\\ \nA=hunter2\n"},
		{"bun", "A='x$hunter2'\n", "misread:A", false, "“$”", `A="x\$hunter2"` + "\n"},
		{"node-expand-1000", "A='$(echo hunter2)'\n", "misread:A", false, "command", same},
		{"dotenvx", "A=x$(Hunter2)\n", "misread:A", false, "command", "A='x$(Hunter2)'\n"},
		{"php", "# A=\"hunter2\n", "open-comment:after:", false, "skip", "# A= \"hunter2\n"},
		{"compose", "A=${B}\nB=${A}\n", "cycle:A", false, "through B", same},
		{"compose", "A=${B}\nB=1\n", "later:A", false, "further down", same},
		{"compose", "A=${B}\n", "undefined:A", false, "refers to B", same},
		{"compose", "A=$HUNTER2_X\n", "undefined:A", false, "a name", same},
		{"compose python", "B=\nA=${B:-hunter2}\n", "empty-default:A", false, "python-dotenv", same},
		{"node-expand", "B=\\$hunter2\nA=${B}\n", "expanded-again:A", false, "dotenv-expand", same},
		{"compose node", "B=1\nA=${B}\nC=${B}\n", "references", false, "Node.js", same},
	} {
		ls := named(t, c.loaders)
		f, err := Decode([]byte(c.file))
		if err != nil {
			t.Fatal(err)
		}
		findings := ls.CheckLines(f)
		if len(findings) != 1 {
			t.Errorf("%q for %q: %v", c.file, c.loaders, findings)
			continue
		}
		found, repaired := findings[0], same
		if !found.Repair.IsZero() {
			fixed := ls.Repair(f, []string{found.ID})
			if repaired = fixed.String(); ls.CheckLines(fixed) != nil {
				t.Errorf("%q for %q: the repair leaves %v", c.file, c.loaders, ls.CheckLines(fixed))
			}
		}
		said := found.Message.String()
		saysRight := strings.Contains(said, c.says) && !strings.Contains(strings.ToLower(said), "hunter2")
		if found.ID != c.id || found.Broken != c.broken || !saysRight || repaired != c.repaired {
			t.Errorf("%q for %q: %+v, repaired as %q", c.file, c.loaders, found, repaired)
		}
	}
}

func TestCheckLinesIsQuietWhereLoadersAgree(t *testing.T) {
	for loaders, text := range map[string]string{
		"":               "# it's \"fine\"\n\nexport AA=1 # note\nB=\"x y\"\nC='$x'\nD=\nE=\"x\nQUJD==\ny\"\nF=語👩\u200D💻\n",
		"compose":        "# caf\xE9\r\nG='“x”'\r\nA=x y\r\nB=$$2y\r\nC=${HOME}/${C:-c}\r\nD=$A\r\nPASS_THROUGH\r\nE: 1\r\nUID=1\r\nF=rgb(0, 0, 0)\r\n",
		"python":         "A = 1\nB='${A}'\nC=\"it's $HOME\"\n",
		"node":           "A=`x\n'y'`\nB='${A}'\n",
		"node-expand":    "A='\\$x'\n",
		"shell":          "A=~/a\nB='it'\\''s'\n",
		"compose docker": "A=x y\n",
	} {
		if findings := named(t, loaders).CheckLines(Parse(text)); findings != nil {
			t.Errorf("%q: %v", loaders, findings)
		}
	}
}

func TestAFloodOfFindingsIsCutShortAndIsAnError(t *testing.T) {
	findings := named(t, "node").CheckLines(Parse(strings.Repeat("A=1\n", mostFindings+100)))
	if len(findings) != mostFindings+1 || !slices.ContainsFunc(findings, func(f Finding) bool { return f.Broken }) {
		t.Errorf("got %d findings", len(findings))
	}
}

func TestFindingsKeepTheirIDsAndAreRepairedOneByOne(t *testing.T) {
	const text = "A=x y\nfirst\nsecond\nB=x y\n"
	ids := func(text string) (ids []string) {
		for _, found := range Common().CheckLines(Parse(text)) {
			ids = append(ids, found.ID)
		}
		return ids
	}
	before := ids(text)
	if after := ids("# moved\nZ=1\n" + text); len(before) != 4 || !slices.Equal(before, after) {
		t.Fatalf("%v became %v", before, after)
	}
	if got := Common().Repair(Parse(text), []string{before[2], before[3], "unknown"}).String(); got != "A=x y\nfirst\n# second\nB='x y'\n" {
		t.Errorf("got %q", got)
	}
}
