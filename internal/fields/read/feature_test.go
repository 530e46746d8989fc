package read

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"configui/internal/fields"
)

func TestWhatIsAskedFor(t *testing.T) {
	const storage = "# local or s3\nFILE_STORAGE=local\nS3_BUCKET=your-bucket\nS3_SECRET_KEY=your-secret\n"
	const slack = "SLACK_CLIENT_ID=get_a_key_from_slack\nSLACK_CLIENT_SECRET=get_the_secret_of_above_key\nSLACK_ACTIONS=true\n"
	const ldap = "LDAP_ENABLED=false\nLDAP_URL=ldaps://ldap.domain.tld\nLDAP_TIMEOUT=\n"
	const declared = "# @type=boolean\nON=false\n# @feature(\"Sync\", when=$ON) @required\nA=\n# @feature=Sync\nB=CHANGE_ME\n"
	for _, c := range []struct{ template, answers, asked, unused string }{
		{storage, "", "", "S3_BUCKET S3_SECRET_KEY"},
		{storage, "FILE_STORAGE=s3", "S3_BUCKET:placeholder? S3_SECRET_KEY:placeholder?", ""},
		{storage, "FILE_STORAGE=s3 S3_BUCKET= S3_SECRET_KEY=k", "S3_BUCKET:missing?", ""},
		{slack, "SLACK_ACTIONS=false", "", "SLACK_CLIENT_ID SLACK_CLIENT_SECRET"},
		{slack, "SLACK_CLIENT_ID=1 SLACK_CLIENT_SECRET=", "SLACK_CLIENT_SECRET:missing?", ""},
		{ldap, "", "", "LDAP_URL"},
		{ldap, "LDAP_ENABLED=true", "LDAP_URL:placeholder?", ""},
		{"USE_S3=false\nAWS_ACCESS_KEY_ID=\nAWS_BUCKET=\n", "USE_S3=true", "AWS_BUCKET:missing?", ""},
		{"MAIL_MAILER=log\nMAIL_HOST=\nMAIL_PASSWORD=\n", "MAIL_MAILER=smtp", "MAIL_HOST:missing?", ""},
		{"SMTP_HOST=smtp.example.com\nSMTP_PASSWORD=sample\n", "", "", "SMTP_HOST"},
		{"SMTP_HOST=smtp.example.com\nSMTP_PASSWORD=sample\n", "SMTP_HOST=mail.test", "SMTP_PASSWORD:placeholder?", ""},
		{"OPENAI_API_KEY=your-key\nGROQ_API_KEY=your-key\n", "", "", "OPENAI_API_KEY GROQ_API_KEY"},
		{"# Optional.\nACME_API_KEY=your-key\n", "", "", "ACME_API_KEY"},
		{"OIDC_CLIENT_ID=sample\nOIDC_CLIENT_SECRET=sample\nOIDC_ISSUER=https://id.example.com\n", "", "", "OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_ISSUER"},
		{"ACME_OAUTH_URL=https://id.example.com\n", "", "", "ACME_OAUTH_URL"},
		{"DB_SSL_CA=/path/to/ca.pem\n", "", "", "DB_SSL_CA"},
		{"AI_ENABLED=false\nAI_PROVIDER=openai\nOPENAI_API_KEY=\n", "", "", ""},
		{"AI_ENABLED=false\nAI_PROVIDER=openai\nOPENAI_API_KEY=\n", "AI_ENABLED=true", "OPENAI_API_KEY:missing?", ""},
		{"TEST_DATABASE_URL=postgres://a:b@db/test\n", "", "", ""},
		{"DB_CONNECTION_STRING=mongodb://localhost:27017/notes\n", "", "", ""},

		// What might be needed stays as it is.
		{"EMAIL_HOST=smtp.relay.test\nEMAIL_HOST_USER=me@your.domain.here\n", "", "", ""},
		{"OPENAI_API_KEY=your-key\nPORT=80\n", "", "OPENAI_API_KEY:placeholder?", ""},
		{"# If you change it, restart.\nDOMAIN=app.domain.tld\n", "", "DOMAIN:placeholder?", ""},
		{"# Required.\nSLACK_BOT_TOKEN=your-token\n", "", "SLACK_BOT_TOKEN:placeholder?", ""},
		{"# @required\nSLACK_CLIENT_ID=\nSLACK_CLIENT_SECRET=your-secret\n", "", "SLACK_CLIENT_ID:missing SLACK_CLIENT_SECRET:placeholder?", ""},
		{"S3_ENDPOINT=http://minio:9000\nS3_SECRET_KEY=minioadmin\n", "", "S3_SECRET_KEY:placeholder?", ""},
		{"# Optional.\nAPI_TOKEN=your-token\n", "", "API_TOKEN:placeholder?", ""},
		{"# qdrant | postgres\nVECTOR_STORE=qdrant\nPOSTGRES_PASSWORD=changeme\n", "", "POSTGRES_PASSWORD:placeholder?", ""},
		{"# disk | s3\nFILES_DRIVER=disk\n# Required: the host for disk or s3.\nFILES_HOST=<host>\nFILES_BUCKET=<bucket>\n", "", "FILES_HOST:placeholder?", "FILES_BUCKET"},

		{"# --- Required ---\n# Comma-separated.\nALLOWED_EMAILS=\n", "", "", ""},
		{"# --- Required ---\nTABLE_PREFIX=\nROOM=\n", "", "ROOM:missing?", ""},
		{"SITE={siteurl}/\nLOGIN=uid={username}\n", "", "SITE:placeholder?", ""},
		{"DATABASE_URL=postgres://[USER]:[PASSWORD]@db.host.test/a\nCACHE_URL=redis://***\n", "", "DATABASE_URL:placeholder? CACHE_URL:placeholder?", ""},
		{"DATABASE_URL=\n", "", "DATABASE_URL:missing?", ""},
		{"# Leave empty for SQLite.\nDATABASE_URL=\n", "", "", ""},
		{"DATABASE_URL=\nDB_HOST=db\n", "", "", ""},
		{"# DATABASE_URL=\n", "", "", ""},
		{"ROOM_SERVER=\n\n# Optional settings\nPAGE_SIZE=\n", "", "ROOM_SERVER:missing?", ""},
		{"ADMIN_EMAIL=\nTITLE=\n", "", "ADMIN_EMAIL:missing?", ""},
		{"OPENAI_API_KEY=\nPORT=80\n", "", "OPENAI_API_KEY:missing?", ""},
		{"OPENAI_API_KEY=\nGEMINI_API_KEY=\n", "", "", ""},
		{"# Defaults to an empty string.\nENCRYPTION_KEY=\n", "", "", ""},
		{"# --- Secrets ---\n# You must change all of the following.\n\n# One.\nA_PIN=\n", "", "", ""},

		{"ON=true\n# @required=$ON\nACME_API_KEY=\n", "", "ACME_API_KEY:missing", ""},
		{declared, "", "", "B"},
		{declared, "ON=true", "A:missing B:placeholder?", ""},
		{"# @feature=Sync @required\nA=\n# @feature=Sync @required\nB=\n", "B=1", "A:missing", ""},
		{"# @feature=false\n" + slack, "", "SLACK_CLIENT_ID:placeholder?", "SLACK_CLIENT_SECRET"},
		{"# @feature=Chat\n" + slack, "", "SLACK_CLIENT_SECRET:placeholder?", "SLACK_CLIENT_ID"},
	} {
		schema := readCleanly(t, c.template)
		values := freshValues(schema)
		maps.Copy(values, valuesOf(c.answers))
		if asked, unused := summary(schema.Problems(values)), strings.Join(schema.Unused(values), " "); asked != c.asked || unused != c.unused {
			t.Errorf("%q with %q asks for %q and sets %q aside, want %q and %q", c.template, c.answers, asked, unused, c.asked, c.unused)
		}
	}
}

func TestFeaturesHaveNamesAndSwitches(t *testing.T) {
	schema := readCleanly(t, `ENABLE_FULL_TEXT=0
FULL_TEXT_API_KEY=
# One of: none, oidc
AUTH_METHOD=none
OIDC_CLIENT_ID=
OIDC_CLIENT_SECRET=
GITHUB_TOKEN=
# @feature("Backups", when=eq($AUTH_METHOD, oidc))
B=
`)
	var got []string
	for _, feature := range schema.Features() {
		got = append(got, fmt.Sprintf("%s %s=%s", feature.Name, feature.Switch, feature.Choice))
	}
	if want := []string{"Full text ENABLE_FULL_TEXT=1", "OIDC AUTH_METHOD=oidc", "GitHub =", "Backups AUTH_METHOD=oidc"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDecoratorsOfSetup(t *testing.T) {
	type field = *fields.Field
	for template, holds := range map[string]func(f, other field) bool{
		"# @role=bundled\nK=":         func(f, _ field) bool { return f.Role == fields.BundledSecret && f.Secret },
		"# @role=issued\nJWT_SECRET=": func(f, _ field) bool { return f.Role == fields.IssuedSecret && f.Generate == nil },
		"# @role=false\nK=":           func(f, _ field) bool { return f.Role == "" && f.Declares(fields.AboutRole) },
		"# @link($O)\nK=": func(f, o field) bool {
			return slices.Equal(f.Links, []string{"O"}) && slices.Equal(o.Links, []string{"K"})
		},
		"# @link($O) @link=false\nK=":  func(f, o field) bool { return len(f.Links)+len(o.Links) == 0 && f.Declares(fields.AboutLink) },
		"# @derived=jwt($O)\nK=":       func(f, _ field) bool { return f.Derived.From == "O" && f.Role == fields.DerivedSecret && f.Secret },
		"# @derived=publicKey($O)\nK=": func(f, _ field) bool { return f.Derived.Kind == fields.PublicKey && !f.Secret },
		"# @derived=argon2\nK=":        func(f, _ field) bool { return *f.Derived == fields.Derivation{Kind: fields.Argon2} },
		"# @derived=false\nK=":         func(f, _ field) bool { return f.Derived == nil && f.Declares(fields.AboutDerivation) },
		"# @address\nK=":               func(f, _ field) bool { return f.Address == fields.AddressURL },
		"# @address @type=host\nK=":    func(f, _ field) bool { return f.Address == fields.AddressHost },
		"# @address=origin\nK=":        func(f, _ field) bool { return f.Address == fields.AddressOrigin },
		"# @address=false\nAPP_URL=":   func(f, _ field) bool { return f.Address == "" && f.Declares(fields.AboutAddress) },
	} {
		if schema := readCleanly(t, template+"\nO=\n"); !holds(schema.Fields[0], schema.Fields[1]) {
			t.Errorf("%q gives %+v", template, *schema.Fields[0])
		}
	}
}

func TestStrongerEvidenceHolds(t *testing.T) {
	original := readCleanly(t, "# Required.\nA=\n# @optional\nB=\n")
	copied, source := original.Copy(), fields.Source{Evidence: fields.FromCompose, Place: "compose.yaml:3"}
	if !copied.Change("A").Learn(fields.AboutNeed, source) || copied.Change("B").Learn(fields.AboutNeed, source) {
		t.Error("Compose should overrule a comment, and not a decorator")
	}
	copied.Add(&fields.Field{Key: "C"})
	if facts := copied.Field("A").Facts; len(facts) != 1 || facts[0].Place != source.Place || copied.Field("C") == nil {
		t.Errorf("the copy has %v", facts)
	}
	if original.Field("A").Source(fields.AboutNeed).Evidence != fields.FromTemplate || original.Field("C") != nil {
		t.Error("the original has changed")
	}
}
