package setup

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

func TestWhatAStackAsksFor(t *testing.T) {
	const (
		app      = "  app:\n    image: acme/app\n"
		readsEnv = app + "    env_file: .env\n"
		login    = "DB_CONNECTION=mysql\nDB_USERNAME=root\nDB_PASSWORD=\n"
		mysql    = "  db: {image: mysql, environment: {MYSQL_ROOT_PASSWORD: '${DB_PASSWORD}'}}\n"
		profiled = app + "  stats:\n    image: acme/stats\n    profiles: [stats]\n    environment: {SITE: '${STATS_SITE}'}\n"
	)
	for _, c := range []struct{ name, template, services, answer, asked string }{
		{"a key that Compose insists on", "# SITE_ID=\n", app + "    environment: {A: '${SITE_ID:?}'}\n", "", "SITE_ID"},
		{"a container's empty port", "WEB_PORT=\nDEBUG_PORT=\n", app + "    ports: ['80:${WEB_PORT}', '${DEBUG_PORT}:81']\n", "", "WEB_PORT"},
		{"one that may be empty", "SITE_ID=\n", app + "    environment: {A: '${SITE_ID?}'}\n", "", ""},
		{"a decorator overrules Compose", "# @optional\nSITE_ID=\n", app + "    environment: {A: '${SITE_ID:?}'}\n", "", ""},
		{"an empty database address", "DATABASE_URL=\n", readsEnv, "", "DATABASE_URL"},
		{"that Compose falls back for", "DATABASE_URL=\n", app + "    environment: {DATABASE_URL: '${DATABASE_URL:-postgres://db/a}'}\n", "", ""},
		{"that Compose sets itself", "DATABASE_URL=\n", readsEnv + "    environment: {DATABASE_URL: 'postgres://db/a'}\n", "", ""},
		{"a placeholder that Compose overrides", "DATABASE_URL=<url>\n", readsEnv + "    environment: {DATABASE_URL: 'postgres://db/a'}\n", "", ""},
		{"a folder that is mounted for a feature that is off", "SYNC_ENABLED=false\nSYNC_DIR=/path/to/it\n", readsEnv + "    volumes: ['${SYNC_DIR}:/sync']\n", "", ""},
		{"the password of an outside database", login, readsEnv, "", "DB_PASSWORD"},
		{"under the server's own name", "POSTGRES_HOST=db\nPOSTGRES_USER=notes\nPOSTGRES_PASSWORD=\n", readsEnv, "", "POSTGRES_PASSWORD"},
		{"unless another is chosen", "DB_TYPE=mysql\nPOSTGRES_USER=notes\nPOSTGRES_PASSWORD=\n", readsEnv, "", ""},
		{"a server in the author's home", "MYSQL_HOST=192.168.1.1\nBIND_HOST=192.168.1.1\n", readsEnv, "", "MYSQL_HOST"},
		{"the author's proxy", "HTTPS_PROXY=http://localhost:7890\n", readsEnv, "", "HTTPS_PROXY"},
		{"the only provider that is on", "OPENAI_API_KEY=\n\n# GEMINI_API_KEY=\n", readsEnv, "", "OPENAI_API_KEY"},
		{"a remark for a value", "PUBLIC_IP=/* Set to the host's */\n", readsEnv, "", "PUBLIC_IP"},
		{"two unknown vendors", "ALDER_API_KEY=your-key\nBIRCH_TOKEN=BIRCH_TOKEN\n", readsEnv, "", "ALDER_API_KEY BIRCH_TOKEN"},
		{"a choice of them", "ALDER_API_KEY=your-key\nBIRCH_TOKEN=BIRCH_TOKEN\nCEDAR_API_KEY=KEY\nELM_CLIENT_ID=public\nELM_CLIENT_SECRET=the-secret\n", readsEnv, "", ""},
		{"the first administrator", "AUTH_SUPERADMIN_EMAIL=\n", readsEnv, "", "AUTH_SUPERADMIN_EMAIL"},
		{"an image's tag that Compose falls back for", "# Required.\nTAG=\n", "  app: {image: 'acme/app:${TAG:-latest}', env_file: .env}\n", "", ""},
		{"a whole login", "DB_CONNECTION=mysql\nDB_DATABASE=\nDB_USERNAME=\nDB_PASSWORD=\n", readsEnv, "", "DB_DATABASE DB_USERNAME DB_PASSWORD"},
		{"but not one that nothing chooses", "DB_USERNAME=\nDB_PASSWORD=\n", readsEnv, "", ""},
		{"a database that only developers get", "DB_HOST=127.0.0.1\n" + login, app + "    volumes: ['.:/app']\n" + mysql, "", "DB_PASSWORD"},
		{"a password's empty user", "MONGO_INITDB_ROOT_USERNAME=\nMONGO_INITDB_ROOT_PASSWORD=\n", "  db: {image: mongo, env_file: .env}\n", "MONGO_INITDB_ROOT_PASSWORD=Xk29fjQ0zLm4", "MONGO_INITDB_ROOT_USERNAME"},
		{"the service that the pages are built on", "NEXT_PUBLIC_CLERK_PUBLISHABLE_KEY=\nCLERK_SECRET_KEY=\nSUPABASE_URL=\n", readsEnv, "", "NEXT_PUBLIC_CLERK_PUBLISHABLE_KEY CLERK_SECRET_KEY"},
		{"but not of SQLite", login, readsEnv, "DB_CONNECTION=sqlite", ""},
		{"the app's empty address", "APP_URL=\n", readsEnv, "", "APP_URL"},
		{"but not a bare domain", "APP_DOMAIN=\n", readsEnv, "", ""},
		{"unless it has a default", "# Defaults to the request's host.\nAPP_URL=\n", readsEnv, "", ""},
		{"a profile that is off", "COMPOSE_PROFILES=\nSTATS_SITE=your-site\n", profiled, "", ""},
		{"a profile that is on", "COMPOSE_PROFILES=\nSTATS_SITE=your-site\n", profiled, "COMPOSE_PROFILES=a,stats", "STATS_SITE"},
		{"a profile that a flag may switch on", "STATS_SITE=your-site\n", profiled, "", "STATS_SITE"},
		{"a feature's key that Compose insists on", "SLACK_BOT_TOKEN=your-token\n", app + "    environment: {A: '${SLACK_BOT_TOKEN:?}'}\n", "", "SLACK_BOT_TOKEN"},
	} {
		files := fstest.MapFS{"compose.yaml": {Data: []byte("services:\n" + c.services)}}
		project, err := compose.Load(compose.Options{Files: []string{"compose.yaml"}, Read: files.ReadFile})
		if err != nil {
			t.Fatal(err)
		}
		schema := Study(read.Schema(envfile.Parse(c.template), nil), Facts{Compose: project}).Schema
		values := fields.Values{}
		for _, f := range schema.Fields {
			values[f.Key] = f.Default
		}
		if key, value, answered := strings.Cut(c.answer, "="); answered {
			values[key] = value
		}
		var asked []string
		for _, problem := range schema.Problems(values) {
			asked = append(asked, problem.Key)
		}
		if got := strings.Join(asked, " "); got != c.asked {
			t.Errorf("%s: asks for %q, want %q", c.name, got, c.asked)
		}
	}
}

func TestASwitchedOffSampleStaysWhereComposeExpectsIt(t *testing.T) {
	files := fstest.MapFS{"compose.yaml": {Data: []byte("services:\n  app:\n    image: acme/app\n    environment: {A: '${LDAP_URL}', B: '${LDAP_DN:-}'}\n")}}
	project, err := compose.Load(compose.Options{Files: []string{"compose.yaml"}, Read: files.ReadFile})
	if err != nil {
		t.Fatal(err)
	}
	schema := Study(read.Schema(envfile.Parse("LDAP_ENABLED=false\nLDAP_URL=<url>\nLDAP_DN=<dn>\n"), nil), Facts{Compose: project}).Schema
	if unused := schema.Unused(fields.Values{"LDAP_URL": "<url>", "LDAP_DN": "<dn>"}); !slices.Equal(unused, []string{"LDAP_DN"}) {
		t.Errorf("%q are commented out", unused)
	}
}
