package read

import (
	"slices"
	"strings"
	"testing"

	"configui/internal/fields/outline"
)

func TestHeadingsAreShort(t *testing.T) {
	for written, want := range map[string]string{
		"SMTP CONFIGURATION": "SMTP configuration|", "2.1 Choose MYSQL Server Image": "2.1 Choose MySQL server image|",
		"docker redis": "Docker Redis|", "Dovecot Section": "Dovecot section|", "acme/mail-bundle": "acme/mail-bundle|",
		"M A I L   S E T U P": "Mail setup|", "Mail (Optional)": "Mail (optional)|", "邮件配置": "邮件配置|",
		"Storage - where uploads are kept, and for how long": "Storage|Where uploads are kept, and for how long",
		"LDAP authentication (see the handbook for details)": "LDAP authentication|See the handbook for details",
	} {
		schema := readCleanly(t, "# === First ===\nA=\n\n# === "+written+" ===\n# Own.\nK=\n")
		if section := schema.Field("K").Section; outline.ShownTitle(section[0])+"|"+schema.SectionHelp(section) != want {
			t.Errorf("%q gives %q with %q, want %q", written, section, schema.SectionHelp(section), want)
		}
	}
}

func TestSharedHelpIsKeptApart(t *testing.T) {
	schema := readCleanly(t, "# === A ===\nA=\n\n# === Mail ===\n# How mail goes out.\n\n# Set these together.\nM_HOST= # Where.\nM_PORT= # Which.\n\n# Alone.\nB=\n")
	var got []string
	for _, f := range schema.Fields[1:] {
		got = append(got, f.OwnHelp+"|"+f.SharedHelp)
	}
	if want := []string{"Where.|Set these together.", "Which.|Set these together.", "Alone.|"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if help := schema.SectionHelp([]string{"Mail"}); help != "How mail goes out." || !strings.Contains(schema.Field("M_HOST").Description, help) {
		t.Errorf("the section says %q", help)
	}
}
