package connection_test

import (
	"strings"
	"testing"

	"configui/internal/connection"
	"configui/internal/connection/connectiontest"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

const rightSecret = "right-k8d7f6g5"

func describe(tests []connection.Test) string {
	var lines []string
	for _, test := range tests {
		lines = append(lines, test.Title+" at "+test.Host+": "+strings.Join(test.Keys, " "))
	}
	return strings.Join(lines, "; ")
}

func TestFind(t *testing.T) {
	for settings, want := range map[string]string{
		"STORE=postgres://db/app":                                      "PostgreSQL at db:5432: STORE",
		"# DATABASE_URL=postgresql://db/app":                           "PostgreSQL at : DATABASE_URL",
		"DATABASE_URL=postgres://[::1]:6432/app":                       "PostgreSQL at [::1]:6432: DATABASE_URL",
		"DATABASE_URL=sqlite:///app.db":                                "",
		"DB_CONNECTION=mysql; DB_HOST=db; DB_PORT=5432":                "MySQL at db:5432: DB_HOST DB_PORT",
		"DB_CONNECTION=sqlite; DB_HOST=db; DB_PORT=3306":               "",
		"DB_HOST=mariadb; MYSQL_USER=a; MYSQL_PASSWORD=b":              "MySQL at mariadb:3306: DB_HOST MYSQL_USER MYSQL_PASSWORD",
		"MYSQL_ROOT_HOST=%; MYSQL_ROOT_PASSWORD=b":                     "",
		"DB_HOST=db; DB_PORT=3306":                                     "MySQL at db:3306: DB_HOST DB_PORT",
		"DB_HOST=db; DB_PORT=5432; DB_NAME=app":                        "PostgreSQL at db:5432: DB_HOST DB_PORT DB_NAME",
		"DB=postgres; DB_HOST=db":                                      "PostgreSQL at db:5432: DB_HOST",
		"APP_DBHOST=db; APP_DBPORT=5432; APP_DBPASS=x":                 "PostgreSQL at db:5432: APP_DBHOST APP_DBPORT APP_DBPASS",
		"PGHOST=db; PGUSER=app":                                        "PostgreSQL at db:5432: PGHOST PGUSER",
		"PGHOST=db; POSTGRES_USER=app; POSTGRES_DB=app":                "PostgreSQL at db:5432: PGHOST POSTGRES_USER POSTGRES_DB",
		"LLM_BASE_URL=http://a/v1; LLM_API_KEY=":                       "OpenAI API at a:80: LLM_BASE_URL LLM_API_KEY",
		"POSTGRES_USER=app; POSTGRES_PASSWORD=x":                       "",
		"REDIS_SERVER=7.2":                                             "",
		"REDIS_URL=":                                                   "Redis at : REDIS_URL",
		"REDIS_URL=redis://a; REDIS_HOST=b; REDIS_PORT=1":              "Redis at a:6379: REDIS_URL",
		"REDIS_UI_HOST=a; REDIS_UI_PORT=8081":                          "",
		"QUEUE_HOST=a; QUEUE_PORT=6379":                                "Redis at a:6379: QUEUE_HOST QUEUE_PORT",
		"MAIL_MAILER=log; MAIL_HOST=a":                                 "",
		"EMAIL_HOST=a; EMAIL_HOST_USER=b; EMAIL_HOST_PASSWORD=c":       "SMTP at a:25: EMAIL_HOST EMAIL_HOST_USER EMAIL_HOST_PASSWORD",
		"EMAIL_ADDRESS=a; EMAIL_PASSWORD=b":                            "",
		"SMTP_ADDRESS=a; SMTP_PORT=587":                                "SMTP at a:587: SMTP_ADDRESS SMTP_PORT",
		"VISION_API_URL=https://a/v1; VISION_API_KEY=k; VISION_MODEL=": "OpenAI API at a:443: VISION_API_URL VISION_API_KEY VISION_MODEL",
		"OPENAI_API_KEY=k":                                             "OpenAI API at api.openai.com:443: OPENAI_API_KEY",
		"OPENAI_API_KEY=":                                              "OpenAI API at : OPENAI_API_KEY",
		"OPENAI_API_KEY=k; BASE_URL=https://a":                         "",
		"OPENAI_API_KEY=k; OPENAI_BASE_URL=http://a; CHAT_MODEL=m":     "OpenAI API at a:80: OPENAI_BASE_URL OPENAI_API_KEY CHAT_MODEL",
		"AZURE_OPENAI_ENDPOINT=https://a; AZURE_OPENAI_API_KEY=k":      "HTTP at a:443: AZURE_OPENAI_ENDPOINT",
		"SEARCH_URL=http://a:7700; SEARCH_API_KEY=k":                   "HTTP at a:7700: SEARCH_URL",
		"HELP_URL=https://a; APP_URL=http://a; APP_KEY=k":              "",
		"NEXT_PUBLIC_API_URL=http://a; API_BASE_URL=http://a":          "",
		"CHAT_WEBHOOK_URL=https://a/x; CHAT_WEBHOOK_TOKEN=k":           "",
	} {
		if got := describe(connectiontest.Find(settings)); got != want {
			t.Errorf("%s\n got %q\nwant %q", settings, got, want)
		}
	}
}

func TestDeclaredConnectionsAndFallbacks(t *testing.T) {
	schema := read.Schema(envfile.Parse("DB_HOST=\nDB_PORT=5432\nMAIN=\nFAST=\n"), nil)
	schema.Field("FAST").FallsBackTo = []string{"MAIN"}
	schema.Connections = []fields.Connection{
		{Kind: "redis", Keys: map[string]string{"host": "DB_HOST"}},
		{Kind: "http", Keys: map[string]string{"url": "FAST"}},
		{Kind: "http", Keys: map[string]string{"url": "FAST", "password": "DB_PORT"}},
	}
	tests := connection.Find(schema, fields.Values{"DB_HOST": "a", "MAIN": "https://b"}, connection.Project{})
	if got, want := describe(tests), "Redis at a:6379: DB_HOST; HTTP at b:443: FAST; HTTP at b:443: FAST DB_PORT"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	if tests[1].ID == tests[2].ID {
		t.Errorf("two tests are both %s", tests[1].ID)
	}
}

func TestMovesSecret(t *testing.T) {
	const (
		url  = "DATABASE_URL=postgres://app:" + rightSecret
		mail = "MAIL_USERNAME=app; MAIL_PASSWORD=abc; REDIS_URL=; "
	)
	for _, c := range []struct {
		name, stored, typed string
		want                bool
	}{
		{"unchanged", url + "@a/app", url + "@a/app", false},
		{"another database", url + "@a/app", url + "@A:5432/other", false},
		{"another host", url + "@a/app", url + "@b/app", true},
		{"another host as a parameter", url + "@a/app", url + "@a/app?host=b", true},
		{"another port", url + "@a/app", url + "@a:5433/app", true},
		{"a typed password", url + "@a/app", "DATABASE_URL=postgres://app:typed@b/app", false},
		{"less protection", url + "@a/app?sslmode=verify-full", url + "@a/app?sslmode=require", true},
		{"more protection", url + "@a/app", url + "@a/app?sslmode=require", false},
		{"stored with no host", mail + "MAIL_HOST=", mail + "MAIL_HOST=a", true},
		{"stored while switched off", mail + "MAIL_MAILER=log; MAIL_HOST=a", mail + "MAIL_MAILER=smtp; MAIL_HOST=b", true},
		{"stored with no test at all", "MAIL_PASSWORD=abc", "MAIL_HOST=a; MAIL_PASSWORD=abc", true},
		{"by a reference", "SEARCH_API_URL=http://a; JWT_SECRET=" + rightSecret, "SEARCH_API_URL=http://a/" + rightSecret, true},
	} {
		tests := connectiontest.Find(c.typed)
		if got := tests[len(tests)-1].MovesSecret(connectiontest.Find(c.stored)); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestMailEncryptionAndPort(t *testing.T) {
	for settings, want := range map[string]connection.Target{
		"":                                   {Encryption: connection.IfOffered, Port: 25},
		"MAIL_PORT=465":                      {Encryption: connection.FromStart, Port: 465},
		"MAIL_ENCRYPTION=tls":                {Encryption: connection.Upgraded, Port: 587},
		"MAIL_ENCRYPTION=tls; MAIL_PORT=465": {Encryption: connection.FromStart, Port: 465},
		"MAIL_MAILER=smtp; MAIL_ENCRYPTION=ssl; MAIL_PORT=587":      {Encryption: connection.IfOffered, Port: 587},
		"MAIL_MAILER=smtp; MAIL_ENCRYPTION=null; MAIL_PORT=465":     {Encryption: connection.FromStart, Port: 465},
		"uses django; MAIL_TLS=0":                                   {Encryption: connection.Never, Port: 25},
		"uses nodemailer; MAIL_SECURE=false; MAIL_REQUIRE_TLS=true": {Encryption: connection.Upgraded, Port: 587},
		"uses nodemailer; MAIL_IGNORE_TLS=true":                     {Encryption: connection.Never, Port: 587},
		"MAIL_ENCRYPTION=null":                                      {Encryption: connection.IfOffered, Port: 25},
		"MAIL_SCHEME=smtps":                                         {Encryption: connection.FromStart, Port: 465},
		"MAIL_SECURE_ENABLED=1":                                     {Encryption: connection.FromStart, Port: 465},
		"MAIL_USE_TLS=True; MAIL_USE_SSL=False":                     {Encryption: connection.Upgraded, Port: 587},
		"MAIL_TLS=false; MAIL_STARTTLS=true":                        {Encryption: connection.Upgraded, Port: 587},
		"MAIL_SECURITY=force_tls; MAIL_PORT=2465":                   {Encryption: connection.FromStart, Port: 2465},
	} {
		got, _ := connectiontest.Find("MAIL_HOST=server.test; " + settings)[0].Target()
		if got.Encryption != want.Encryption || got.Port != want.Port {
			t.Errorf("%s: encryption %d on port %d, want %d on %d", settings, got.Encryption, got.Port, want.Encryption, want.Port)
		}
	}
}

func TestAKeyGoesOnlyToItsOwnProvider(t *testing.T) {
	for settings, want := range map[string]string{
		"OPENAI_API_KEY=k; OPENAI_MODEL=m; CUSTOM_OPENAI_BASE_URL=http://a": "OpenAI API at a:80: CUSTOM_OPENAI_BASE_URL OPENAI_API_KEY OPENAI_MODEL",
		"OPENAI_API_KEY=k; CUSTOM_OPENAI_BASE_URL=":                         "OpenAI API at api.openai.com:443: CUSTOM_OPENAI_BASE_URL OPENAI_API_KEY",
		"CUSTOM_OPENAI_API_KEY=k; CUSTOM_OPENAI_BASE_URL=":                  "OpenAI API at : CUSTOM_OPENAI_BASE_URL CUSTOM_OPENAI_API_KEY",
		"OPENAI_API_KEY=k; LLM_BASE_URL=http://a":                           "OpenAI API at a:80: LLM_BASE_URL",
		"OPENAI_API_KEY=k; OPENAI_COMPATIBLE_BASE_URL=http://a":             "OpenAI API at a:80: OPENAI_COMPATIBLE_BASE_URL",
		"OPENAI_API_KEY=k; AZURE_OPENAI_API_BASE=https://a":                 "HTTP at a:443: AZURE_OPENAI_API_BASE",
		"OPENAI_API_KEY=sk-or-v1-k":                                         "OpenAI API at : OPENAI_API_KEY",
		"ANTHROPIC_API_KEY=k; GEMINI_API_KEY=l":                             "Anthropic API at api.anthropic.com:443: ANTHROPIC_API_KEY; Gemini API at generativelanguage.googleapis.com:443: GEMINI_API_KEY",
		"template ANTHROPIC_API_KEY=your-key; ANTHROPIC_API_KEY=your-key":   "Anthropic API at : ANTHROPIC_API_KEY",
	} {
		if got := describe(connectiontest.Find(settings)); got != want {
			t.Errorf("%s\n got %q\nwant %q", settings, got, want)
		}
	}
}

func TestWhereABucketIs(t *testing.T) {
	const aws = "AWS_ACCESS_KEY_ID=a; AWS_SECRET_ACCESS_KEY=b; "
	for settings, want := range map[string]string{
		aws + "AWS_BUCKET=files; AWS_DEFAULT_REGION=eu-west-1; AWS_URL=https://cdn": "https://files.s3.eu-west-1.amazonaws.com/",
		aws + "S3_BUCKET=my.files": "https://s3.us-east-1.amazonaws.com/my.files",
		aws + "AWS_S3_BUCKET_NAME=files; AWS_S3_ENDPOINT_URL=http://a:9000/":                                        "http://a:9000/files",
		aws + "AWS_BUCKET=files; AWS_ENDPOINT=http://10.0.0.1; AWS_USE_PATH_STYLE_ENDPOINT=false":                   "http://10.0.0.1/files",
		aws + "AWS_S3_UPLOAD_BUCKET_NAME=files; AWS_S3_UPLOAD_BUCKET_URL=https://files.a":                           "https://files.a/",
		"SPACES_KEY=a; SPACES_SECRET=b; SPACES_BUCKET_NAME=files; SPACES_ENDPOINT=a; SPACES_FORCE_PATH_STYLE=false": "https://files.a/",
		"SPACES_KEY=a; SPACES_SECRET=b; SPACES_BUCKET_NAME=files; SPACES_ENDPOINT=":                                 "Fill in SPACES_ENDPOINT first.",
		"S3_BUCKET=files; S3_ACCESS_KEY=; S3_SECRET_KEY=":                                                           "Fill in S3_ACCESS_KEY first.",
		aws + "S3_BUCKET=s3://files": "S3_BUCKET must be a bucket's name alone, without a path or a scheme.",
		aws + "GCS_BUCKET=files":     "",
		"# @connection(s3, bucket=$A, user=$B, password=$C, url=$D); ; A=files; B=a; C=b; D=http://a": "http://a/files",
	} {
		var got []string
		for _, test := range connectiontest.Find(settings) {
			if target, err := test.Target(); err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, target.URL.String())
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q\nwant %q", settings, got, want)
		}
	}
}

func TestNamesInsideCompose(t *testing.T) {
	for settings, want := range map[string]string{
		"publishes 16379:6379; REDIS_HOST=inside":                   "127.0.0.1:16379",
		"publishes 10.0.0.5:16379:6379; REDIS_HOST=inside":          "10.0.0.5:16379",
		"publishes [::]:16379:6379; REDIS_HOST=inside":              "[::1]:16379",
		"publishes 7000-7009:6370-6379; REDIS_HOST=inside":          "127.0.0.1:7009",
		"publishes 16379:6379; REDIS_HOST=cache.example.com":        "cache.example.com:6379",
		"publishes 16379:6379; REDIS_HOST=mail.example.com":         "mail.example.com:6379",
		"publishes 6379; REDIS_HOST=inside":                         "",
		"publishes 7000-7009:6379; REDIS_HOST=inside":               "",
		"publishes 16379:6379/udp; REDIS_HOST=inside":               "",
		"publishes 16379:6379; REDIS_HOST=inside; REDIS_PORT=16379": "",
		"publishes 16379:6379; REDIS_HOST=host.docker.internal":     "",
	} {
		if test := connectiontest.Find(settings)[0]; test.Host != want || test.HasButton() != (want != "") {
			t.Errorf("%s: at %q, button %v, want %q", settings, test.Host, test.HasButton(), want)
		}
	}
}
