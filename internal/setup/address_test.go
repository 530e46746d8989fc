package setup

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/fields/read"
)

// addressCase is a project. Lines of the template and of the edit are separated by "; ".
type addressCase struct{ template, compose, edit string }

func (c addressCase) open(t *testing.T) (s *Setup, first, edited Values) {
	t.Helper()
	facts := Facts{Project: "tulip-docker"}
	if c.compose != "" {
		var err error
		files := fstest.MapFS{"compose.yaml": {Data: []byte("services: {" + c.compose + "}")}}
		if facts.Compose, err = compose.Load(compose.Options{Files: []string{"compose.yaml"}, Read: files.ReadFile}); err != nil {
			t.Fatal(err)
		}
	}
	parse := func(text string) *envfile.File { return envfile.Parse(strings.ReplaceAll(text, "; ", "\n") + "\n") }
	assignments := func(text string) (changes []Change) {
		for _, entry := range parse(text).Entries {
			if entry.Kind == envfile.Assignment {
				changes = append(changes, Change{Key: entry.Key, Value: entry.Text(), Expand: strings.Contains(entry.Text(), "${")})
			}
		}
		return changes
	}
	first = Values{}.With(assignments(c.template))
	return Study(read.Schema(parse(c.template), nil), facts), first, first.With(assignments(c.edit))
}

func listChanges(changes []Change) string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.Key+"="+c.Value)
	}
	slices.Sort(lines)
	return strings.Join(lines, " ")
}

func TestKeysFollowTheAddress(t *testing.T) {
	for c, want := range map[addressCase]string{
		{template: "APP_URL=http://localhost:3000; HOST=localhost; BIND_HOST=0.0.0.0; WORKER_URL=http://worker:9000; DOCS_URL=https://docs.vendor.io"}:         "APP_URL=https://a.club.net",
		{template: "BASE_URL=http://localhost:3000; GOOGLE_CALLBACK_URL=http://localhost:3000/auth; LIVE=ws://localhost:3000/ws"}:                              "BASE_URL=https://a.club.net GOOGLE_CALLBACK_URL=https://a.club.net/auth LIVE=wss://a.club.net/ws",
		{template: "SITE_URL=http://localhost:3000; INTERNAL_URL=http://localhost:3000; SEARCH_URL=http://localhost:7700; VITE_API_URL=http://localhost:4000"}: "SITE_URL=https://a.club.net",
		{template: "DOMAIN=localhost:3000; COOKIE_DOMAIN=.localhost; EMAIL_DOMAIN=localhost; ALLOWED_DOMAINS=example.com"}:                                     "COOKIE_DOMAIN=.a.club.net DOMAIN=a.club.net",
		{template: "APP_URL=https://app.example.com; APP_DOMAIN=example.com; ALL_DOMAINS=example.com"}:                                                         "APP_URL=https://a.club.net",
		{template: "APP_HOST=localhost; APP_PORT=8080", compose: "app: {image: a/b, environment: {PUBLIC_URL: 'https://${APP_HOST}:${APP_PORT}'}}"}:            "APP_HOST=a.club.net APP_PORT=443",
		{template: "TRAEFIK_DOMAIN=", compose: "traefik: {image: traefik}"}:                                                                                    "",
		{template: "NB_DOMAIN=yourdomain.com", compose: "app: {image: a/b, environment: {PEER: 'https://${NB_DOMAIN}'}}"}:                                      "NB_DOMAIN=a.club.net",
		{template: "PUBLIC_URL=; SERVER_DOMAIN="}:                                                                                                      "PUBLIC_URL=https://a.club.net",
		{template: "# Base URL for redirects; WEB_DOMAIN="}:                                                                                            "WEB_DOMAIN=https://a.club.net",
		{template: "APP_URL=http://notes.test; SANCTUM_STATEFUL_DOMAINS=notes.test"}:                                                                   "APP_URL=https://a.club.net SANCTUM_STATEFUL_DOMAINS=a.club.net",
		{template: "CANONICAL_HOST=YOUR_HOSTNAME; LIVE_URL=wss://live.YOUR_HOSTNAME; SMTP_HOST=YOUR_HOSTNAME"}:                                         "CANONICAL_HOST=a.club.net LIVE_URL=wss://live.a.club.net",
		{template: "BASE_URL=http://192.168.1.10:3000; NAS_URL=http://192.168.1.20"}:                                                                   "BASE_URL=https://a.club.net",
		{template: "TULIP_URL=; OTHER_URL=; A=1; B=2"}:                                                                                                 "TULIP_URL=https://a.club.net",
		{template: "ALLOWED_HOSTS=localhost, 127.0.0.1"}:                                                                                               "ALLOWED_HOSTS=a.club.net, localhost, 127.0.0.1",
		{template: "ALLOWED_HOSTS=*; CORS_ORIGINS=; CORS_ALLOW_ORIGIN='^https?://localhost$'"}:                                                         "",
		{template: "ALLOWED_HOSTS=; # CSRF_TRUSTED_ORIGINS=https://example.com"}:                                                                       "ALLOWED_HOSTS=a.club.net,localhost,127.0.0.1 CSRF_TRUSTED_ORIGINS=https://a.club.net",
		{template: `URL=http://localhost:1; CORS_ORIGINS=["http://localhost:2","http://localhost:1"]`}:                                                 `CORS_ORIGINS=["http://localhost:2","https://a.club.net"] URL=https://a.club.net`,
		{template: "DOMAIN=localhost; WEB_URL=http://${DOMAIN}/; API_URL=${WEB_URL}api"}:                                                               "DOMAIN=a.club.net WEB_URL=https://${DOMAIN}/",
		{template: "FQDN=localhost; SCHEME=http; WS_SCHEME=ws; BASE_URL=${SCHEME}://${FQDN}"}:                                                          "FQDN=a.club.net SCHEME=https WS_SCHEME=wss",
		{template: "APP_HOST__NAME=localhost; APP_HTTPS=False"}:                                                                                        "APP_HOST__NAME=a.club.net APP_HTTPS=True",
		{template: "DOMAIN=localhost; # Needs a certificate.; HTTPS=false"}:                                                                            "DOMAIN=a.club.net",
		{template: "APP_HOSTS=localhost,::1; APP_PROTOCOL=http"}:                                                                                       "APP_HOSTS=a.club.net,localhost,::1 APP_PROTOCOL=https",
		{template: "DOMAIN_NAME=example.com; SUBDOMAIN=app"}:                                                                                           "DOMAIN_NAME=club.net SUBDOMAIN=a",
		{template: "# PUBLIC_URL=https://app.example.com:8443; # BOARD_PUBLIC_URL=https://board.example.com"}:                                          "PUBLIC_URL=https://a.club.net",
		{template: "APP_URL=http://localhost; # BASE_URL=http://localhost"}:                                                                            "APP_URL=https://a.club.net",
		{template: "# Where people open it, such as https://notes.example.com; DOMAIN="}:                                                               "DOMAIN=https://a.club.net",
		{template: "# Without the https:// prefix.; SITE_URL="}:                                                                                        "SITE_URL=a.club.net",
		{template: "# The OpenAI server to use.; BASE_URL=; SERVER_NAME=My server"}:                                                                    "",
		{template: "BASE_URL=https://api.vendor.io/v1"}:                                                                                                "",
		{template: "# @address=false; APP_URL=http://localhost; # @address=hostPort; WHERE="}:                                                          "WHERE=a.club.net",
		{template: "# NEXTAUTH_URL=", compose: `app: {image: app, environment: {NEXTAUTH_URL: "${NEXTAUTH_URL:-http://localhost:3000/api/auth}"}}`}:    "NEXTAUTH_URL=https://a.club.net/api/auth",
		{template: "SERVER_NAME=notes.app.dev"}:                                                                                                        "SERVER_NAME=a.club.net",
		{template: "BOX=localhost; WAY=http; LINK=", compose: `app: {image: app, environment: {APP_URL: "${WAY}://${BOX}", NEXTAUTH_URL: "${LINK}"}}`}: "BOX=a.club.net LINK=https://a.club.net WAY=https",
		{template: "INSTANCE=https://notes.org; DUMP_URL=https://notes.org/dump; SITE_URL=http://localhost"}:                                           "SITE_URL=https://a.club.net",
		{template: "APP_URL=http://localhost:81; CDN_URL=http://localhost:81/files; API_URL_SERVER=http://localhost:81/api"}:                           "APP_URL=https://a.club.net CDN_URL=https://a.club.net/files",
		{template: "csrfTrustedOrigins="}:                                                                                                              "csrfTrustedOrigins=https://a.club.net",
		{template: "PORT=80; PUBLIC_URL=http://localhost:${PORT}; PUBLIC_API_URL=${PUBLIC_URL}/api; VITE_API_URL=${PUBLIC_API_URL}"}:                   "PUBLIC_URL=https://a.club.net",
		{template: "SERVER_NAME=app.example.com, php:80; OLD_DOMAIN=app.example.com; STORAGE_URL=https://app.example.com/media"}:                       "OLD_DOMAIN=a.club.net SERVER_NAME=a.club.net, php:80 STORAGE_URL=https://a.club.net/media",
		{template: "SITEURL={siteurl}/"}:                                                                                                               "SITEURL=https://a.club.net/",

		{template: "APP_URL=; ; # @address=origin; # CORS_ORIGINS="}: "APP_URL=https://a.club.net CORS_ORIGINS=https://a.club.net",

		// A prefix that says nothing by itself.
		{template: "NOTES_APP_URL=http://localhost; RENDER_URL=http://localhost:81"}:                       "NOTES_APP_URL=https://a.club.net",
		{template: "NT_SCHEME=http; ; # It is the public address of the notes.; NT_DOMAIN="}:               "NT_DOMAIN=a.club.net NT_SCHEME=https",
		{template: "NT_HOST=localhost", compose: "app: {image: app, labels: ['rule=Host(`${NT_HOST}`)']}"}: "NT_HOST=a.club.net",
		{template: "NGINX_SERVER_NAME=example.com; BOOKS_URL=https://books.example.com"}:                   "NGINX_SERVER_NAME=a.club.net",
		{template: "BOOKS_PUBLIC_URL=https://books.example.com; BOOKS_API_KEY=; A=; B=; C=; BOOKS_SHELF="}: "",
		{template: "MEDIA_PUBLIC_URL=http://localhost:9000; RENDER_URL=https://render.example.com"}:        "",

		{template: "APP_URL=http://localhost; ORIGIN=localhost; CERTBOT_DOMAIN=example.com"}: "APP_URL=https://a.club.net CERTBOT_DOMAIN=a.club.net ORIGIN=a.club.net",
		{template: "APP_URL=http://localhost; TRUSTED_HOSTS='^localhost$'"}:                  `APP_URL=https://a.club.net TRUSTED_HOSTS=^a\.club\.net$|^localhost$`,

		{template: "URL_HOST=localhost; URL_PORT=4000; URL_SCHEME=http; PORT=4000"}:      "URL_HOST=a.club.net URL_PORT=443 URL_SCHEME=https",
		{template: "SITE_DOMAIN=lvh.me; PROTO=http; HTTPS=false; COOKIE_HOST=localhost"}: "COOKIE_HOST=a.club.net PROTO=https SITE_DOMAIN=a.club.net",
		{template: "NT_HOST=nt.example.com; NT_PROTOCOL=http"}:                           "NT_HOST=a.club.net NT_PROTOCOL=https",
		{template: "PORT=4000; API_URL=http://localhost:4000"}:                           "API_URL=https://a.club.net",
		{template: "APP_HOST=localhost:3000; SECRET_KEY_BASE="}:                          "APP_HOST=a.club.net",
		{template: "APP_HOST=localhost:3000"}:                                            "",

		{template: "APP_URL=app.vendor.io; BACKEND_URL=app.vendor.io"}: "APP_URL=a.club.net BACKEND_URL=a.club.net",
		{template: "# NT_HOSTNAME=<host>", compose: `app: {image: app, environment: {A: "${NT_HOSTNAME:-http://localhost}", NT_BASE_URL: "https://${NT_HOSTNAME:-localhost}/"}}`}: "NT_HOSTNAME=a.club.net",
		{template: "# The public domain of the notes.; NT_HOSTNAME=try.vendor.io", compose: `app: {image: app, environment: {NT_CLIENT_URL: "https://$NT_HOSTNAME"}}`}:            "NT_HOSTNAME=a.club.net",

		// A later move.
		{template: "APP_URL=http://localhost; AUTH_URL=http://localhost/auth; HOOK=; ALLOWED_HOSTS=localhost",
			edit: "APP_URL=https://old.net/app; AUTH_URL=https://old.net/app/auth; HOOK=https://old.net/app/in; ALLOWED_HOSTS=localhost,old.net"}: "ALLOWED_HOSTS=localhost,a.club.net APP_URL=https://a.club.net AUTH_URL=https://a.club.net/auth HOOK=https://a.club.net/in",
		{template: "APP_URL=http://localhost; FILES_URL=http://localhost/files", edit: "APP_URL=https://old.net; FILES_URL=https://files.net"}: "APP_URL=https://a.club.net",
	} {
		s, _, v := c.open(t)
		changes, err := s.FollowAddress(v, "HTTPS://a.club.net:443/")
		if got := listChanges(changes); err != nil || got != want {
			t.Errorf("%+v\n got %s, %v\nwant %s", c, got, err, want)
		}
		moved := v.With(changes)
		if again, _ := s.FollowAddress(moved, "a.club.net"); len(again) > 0 {
			t.Errorf("%+v: the same address again changes %s", c, listChanges(again))
		}
		if got := s.Address(moved); want != "" && got != "https://a.club.net" {
			t.Errorf("%+v: the address is then %s", c, got)
		}
	}
}

func TestAGivenAddressIsNoPlaceholder(t *testing.T) {
	for _, template := range []string{"APP_URL=https://example.com; DEBUG=true", "ALLOWED_HOSTS=localhost"} {
		s, v, _ := addressCase{template: template}.open(t)
		changes, _ := s.FollowAddress(v, "notes.example.org")
		moved := v.With(changes)
		if s.Address(v) != "" || s.Address(moved) != "https://notes.example.org" || len(s.Problems(moved)) != strings.Count(template, "DEBUG") {
			t.Errorf("%s: the address is %q, then %q, with %v", template, s.Address(v), s.Address(moved), s.Problems(moved))
		}
	}
}

func TestAnAddressWithAPortAndAPath(t *testing.T) {
	s, v, _ := addressCase{template: "APP_URL=http://localhost:3000; DOMAIN=localhost; SERVER_NAME=localhost:3000; CORS_ORIGIN=http://localhost:3000; PING=http://localhost:3000/ping/"}.open(t)
	changes, _ := s.FollowAddress(v, "192.168.1.5:8080/app")
	const want = "APP_URL=http://192.168.1.5:8080/app CORS_ORIGIN=http://192.168.1.5:8080 DOMAIN=192.168.1.5 PING=http://192.168.1.5:8080/app/ping/ SERVER_NAME=192.168.1.5:8080"
	if got := listChanges(changes); got != want {
		t.Errorf("got %s", got)
	}
}

func TestABadAddressIsRefused(t *testing.T) {
	s, v, _ := addressCase{template: "APP_URL="}.open(t)
	for _, url := range []string{" ", "ftp://a.net", "https://", "https//a.net", "https://a b.net", "https://me:hunter2@a.net", "https://a.net?x", "a.net:99999", "a.net:x", "http://0.0.0.0", "a.net,b.net", "https://${HOST}"} {
		if changes, err := s.FollowAddress(v, url); err == nil || changes != nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, %v", url, changes, err)
		}
	}
}

func TestAddressesFollowAPort(t *testing.T) {
	const urls = "; BASE_URL=http://localhost:3000/a; CORS_ORIGINS=http://localhost:30001,http://localhost:3000; OTHER=http://box:3000"
	const followed = "BASE_URL=http://localhost:3030/a CORS_ORIGINS=http://localhost:30001,http://localhost:3030"
	for c, want := range map[addressCase]string{
		{"PORT=3000" + urls, "", "PORT=3030"}:                                                                                           followed,
		{"PORT=3000" + urls, `app: {image: app, ports: ["${PORT}:80"]}`, "PORT=3030"}:                                                   followed,
		{"PORT=3000" + urls, `app: {image: app, ports: ["3000:${PORT}"]}`, "PORT=3030"}:                                                 "",
		{"DB_PORT=5432; DATABASE_URL=pg://a:b,c@localhost:5432/a", `db: {image: postgres, ports: ["${DB_PORT}:5432"]}`, "DB_PORT=5433"}: "DATABASE_URL=pg://a:b,c@localhost:5433/a",
	} {
		s, before, after := c.open(t)
		if got := listChanges(s.followPort(before, after)); got != want {
			t.Errorf("%+v\n got %s\nwant %s", c, got, want)
		}
	}
}

func TestAddressProblems(t *testing.T) {
	const app, db = "app: {image: app, env_file: .env}", "db: {image: postgres}"
	const published = `, db: {image: postgres, ports: ["${DB_PORT}:5432"]}`
	for c, want := range map[addressCase]string{
		{"APP_URL=http://localhost:1; VITE_API_URL=http://localhost:2; DEBUG=true", "", ""}:          "",
		{"APP_URL=http://localhost:1; VITE_API_URL=http://localhost:2", "", "APP_URL=https://a.net"}: "VITE_API_URL: still at localhost:2",
		{"NEXTAUTH_URL=; NEXT_PUBLIC_VIEWER_URL=", "", "NEXTAUTH_URL=https://a.net"}:                 "NEXT_PUBLIC_VIEWER_URL: an address of its own",
		{"APP_URL=http://localhost; ALLOWED_HOSTS=localhost", "", "APP_URL=https://a.net"}:           "ALLOWED_HOSTS: set --url",
		{"APP_URL=http://localhost; APP_DEBUG=true; SMTP_DEBUG=true", "", "APP_URL=https://a.net"}:   "APP_DEBUG: Debugging",
		{"APP_URL=http://localhost; APP_DEBUG=true", "", "APP_URL=http://192.168.1.5"}:               "",
		{"APP_URL=http://localhost; FORCE_HTTPS=true", "", "APP_URL=http://192.168.1.5"}:             "FORCE_HTTPS: needs https://",
		{"PORT=3000; BASE_URL=http://localhost:3000", "", "PORT=3030"}:                               "BASE_URL: still has port 3000",
		{"PORT=3000", `app: {image: app, env_file: .env, ports: ["80:3000"]}`, "PORT=3030"}:          "PORT: forwards to its port 3000",
		{"DB_HOST=127.0.0.1; MAIL_HOST=localhost", app + ", " + db, ""}:                              "DB_HOST: name, db",
		{"DATABASE_URL=postgres://db/a", app + ", " + db, "DATABASE_URL=postgres://localhost/a"}:     "DATABASE_URL: name, db",
		{"DB_HOST=localhost", db, ""}: "",
		{"DB_HOST=localhost", "app: {image: app, env_file: .env, network_mode: host}, " + db, ""}:                     "",
		{"DB_HOST=localhost", "app: {image: app, env_file: .env, environment: {DB_HOST: db}}, " + db, ""}:             "",
		{"OLLAMA_URL=; APP_HOST=", app, "OLLAMA_URL=http://localhost:11434; APP_HOST=localhost"}:                      "OLLAMA_URL: host.docker.internal",
		{"DB_HOST=db; DB_PORT=5432", app + published, "DB_PORT=5431"}:                                                 "DB_PORT: stays on port 5432",
		{"DB_HOST=db; DB_PORT=5455", app + published, "DB_PORT=5456"}:                                                 "",
		{"DATABASE_URL=", app + `, db: {image: postgres, ports: ["5433:5432"]}`, "DATABASE_URL=postgres://db:5433/a"}: "DATABASE_URL: on port 5432",
		{"SMTP_HOST=; SMTP_PORT=465; SMTP_SECURE=true", "", "SMTP_HOST=a.net"}:                                        "",
		{"SMTP_HOST=; SMTP_PORT=465; SMTP_SECURE=true", "", "SMTP_HOST=a.net; SMTP_PORT=587"}:                         "SMTP_PORT: Port 587",
		{"EMAIL_HOST=; EMAIL_PORT=587; EMAIL_USE_TLS=True", "", "EMAIL_HOST=a.net; EMAIL_PORT=465"}:                   "EMAIL_PORT: Port 465",
	} {
		s, _, v := c.open(t)
		problems := s.addressProblems(v)
		key, words, _ := strings.Cut(want, ": ")
		if want == "" && len(problems) == 0 {
			continue
		}
		if len(problems) != 1 || problems[0].Key != key || !strings.Contains(problems[0].Message.String(), words) {
			t.Errorf("%+v\n got %v\nwant %s", c, problems, want)
		}
	}
}

func TestASlashOrASchemeThatMustNotBeThere(t *testing.T) {
	for _, c := range []struct{ template, key, good, bad string }{
		{"# Without a trailing slash.; BACKEND_URL=", "BACKEND_URL", "https://a.net/api", "https://a.net/"},
		{"CORS_ORIGINS=http://localhost:3000", "CORS_ORIGINS", "https://a.net,https://b.net", "https://a.net/,https://b.net"},
		{"# Leave out http:// and https://.; DOMAIN=", "DOMAIN", "a.net", "https://a.net"},
		{"ALLOWED_HOSTS=localhost", "ALLOWED_HOSTS", "a.net", "https://a.net"},
	} {
		s, _, _ := addressCase{template: c.template}.open(t)
		for value, want := range map[string]int{c.good: 0, c.bad: 1} {
			if got := s.Schema.Problems(map[string]string{c.key: value}); len(got) != want {
				t.Errorf("%s: %s has the problems %v", c.template, value, got)
			}
		}
	}
}

func FuzzAMoveTouchesNoPassword(f *testing.F) {
	f.Add(`["http://localhost:1", 'b.net']`, "a.net:8/x")
	f.Add("ws://me:pw@localhost:1/a?b", "[::1]")
	f.Fuzz(func(t *testing.T, value, url string) {
		const template = "PORT=1; APP_URL=http://localhost:1; DOMAIN=localhost; ALLOWED_HOSTS=localhost; CORS_ORIGINS=http://localhost:1; DB_PASSWORD=a"
		s, v, _ := addressCase{template: template}.open(t)
		for key := range v.Text {
			v.Text[key] = value
		}
		v.Text["PORT"], v.Text["DB_PASSWORD"] = "1", "http://localhost"
		changes, _ := s.FollowAddress(v, url)
		changes = append(changes, s.followPort(v, v.With([]Change{{Key: "PORT", Value: "2"}}))...)
		s.addressProblems(v.With(changes))
		if slices.ContainsFunc(changes, func(c Change) bool { return c.Key == "DB_PASSWORD" }) {
			t.Errorf("the changes are %s", listChanges(changes))
		}
	})
}

func TestAPublishedPortStaysInTheAddress(t *testing.T) {
	s, v, _ := addressCase{
		template: "APP_HOST=localhost; APP_PORT=8080",
		compose:  "app: {image: a/b, ports: ['${APP_PORT}:80'], environment: {PUBLIC_URL: 'https://${APP_HOST}:${APP_PORT}'}}",
	}.open(t)
	for url, want := range map[string]string{"https://a.club.net": "APP_HOST=a.club.net", "https://a.club.net:81": "APP_HOST=a.club.net APP_PORT=81"} {
		d := s.Draft(v, nil)
		if err := d.MoveTo(url); err != nil || listChanges(d.Changes) != want {
			t.Errorf("%s gives %s: %v", url, listChanges(d.Changes), err)
		}
		if isNamed := len(d.Advice) == 1 && strings.HasSuffix(d.Advice[0].String(), "https://a.club.net:8080."); isNamed == strings.Contains(want, "PORT") {
			t.Errorf("%s: %v", url, d.Advice)
		}
	}
}
