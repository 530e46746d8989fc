package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	token32 = "k8Jd02mZqp71LxW3nB5vC7xZ9aS1dF4g"
	commit  = "9f2c4e6a8b0d1f3a5c7e9b2d4f6a8c0e1b3d5f7a"
)

// Each case marks its secret parts with « and ».
func TestHideMasksTheSecretPartsAlone(t *testing.T) {
	for _, marked := range []string{
		"postgres://app:«2024#hunter»@db:5432/app", "postgres://app:«7/hunter»@db/app", "mysql://app:«12?hunter»@db/app", "pg://me:«a@b/c»@db",
		"http://me:«123/abc»@proxy:3128", "smtp://me@acme.test:«12/ab»@relay:587", "smtp://me:«pw»@relay:587?from=me@acme.test",
		"amqp://a:«one»@first,amqp://a:«two»@second", "redis://«hunter2»@cache:6379", "vendor+api://«hunter»@default",
		"https://«hunter»:«x-oauth-basic»@git.example.org/a.git", "https://«" + token32 + "»@errors.example.org/4",
		"https://rpc.example.org/v3/«" + token32 + "»", "https://rpc.example.org/«" + commit + "»/status",
		"https://hooks.slack.com/services/«a/b/c»", "https://hook.test/send?key=«x»&channel=ops", "tgram://«12:ab/34»",
		"--appendonly yes --requirepass «hunter» --port 6379", `redis-server --requirepass "«two words»"`, "redis-cli -a «hunter» ping",
		`["redis-server", "--requirepass", "«hunter»"]`, "mysqldump -u root -p«hunter» app", "curl -u me:«hunter» https://example.org",
		"-Xmx1g -Ddb.password=«hunter» -Duser.timezone=UTC", `sh -c "worker --api-key «hunter»"`,
		"X-Custom-Auth:«hunter»", "Authorization: Bearer «hunter»", "Bearer «hunter»", "x-api-key=«hunter»,team=core", "Cookie: «id=1»",
		"me:«hunter»@proxy.example.org:3128", "me:«p@ss»@tcp(db)/app", `{"proxy":"me:«hunter»@proxy:3128"}`,
		"jdbc:oracle:thin:app/«hunter»@db:1521/main", "app/«hunter»@db:1521/main", "jdbc:sqlserver://db;user=sa;password=«a;b»;encrypt=true",
		"Server=db;Password=«hunter»", "host=db password=«hunter» dbname=app", "Driver={x};Pwd=«{a;bcd=e}»;",
		`{"key": "«Hunter2»", "name": "a"}`, `[{"env": {"apiKey": "«a\"b»"}}]`, `{token: '«x»'}`, `{"password": "«never closed}»`, `{"keys": «["A1", "B2"]», "n": 1}`,
		"«-----BEGIN EC PRIVATE KEY-----\nx»", "«sk-abc-def-ghi-jkl-mno-pqr-stu»", "«$2y$10$abcdefghijk»", "«" + token32 + "»", "«" + commit + "»",
		`{"key": "«hunter»"}`, "X-Team: «hunter»", "x-team=«hunter»,content-type=json", "token:«12345»", "Token «hunter2hunter2»", "CREATE USER a PASSWORD '«x»'",
		"pg://me:«2024?ab=c»@db/app", "pg://me:«12/a b»@db/app", "https://first.last:«2024/hunter»@example.org", "https://«hunterhunterhunter»@example.org/a.git",
		"vendor://«hunter»@default", "https://example.org/api/push/«aB3dE5fG7h»?status=up", "https://example.org/v2/«Zq7hK2mW9xT4vB6n»", "«Zq7h!K2mW$9xT4#vB6n%R8c»",
		"smtp://«hunter2»@relay:587", "<user>me</user><password>«hunter»</password>", "app/«hunter»@ORCL", "app/«hunter»@//db/main", "app/«hunter»@db:1521:main",
		`{"name":"password","value":"«hunter»"}`, `[{"name": "colour", "value": "red"}, {"value": "«a}b»", "name": "X-Api-Key"}]`, `{name: DB_PASS, value: '«x»'}`,
		"publish -h broker -u bob -P «hunter»", "-P «hunter» -t news", "import -u bob -p «hunter»", "binddn cn=app\nbindpw «hunter»\nssl on", "rootpw\t«hunter»",
		"auth_pass «hunter»", "machine example.org login bob password «hunter»", "admin:«hunter»", "bob:«Hunter22»,eve:«hunter!»",
		"first «" + token32 + "» second", "«q1Zx8kPn3V/7Lm0Rt5Yw2H+9Df4Gj6SaUe1/o8Kp3Nk=»", "«0b9c1d52-7e3f-4a68-9d21-5c8e7f6a4b30»",
	} {
		value, want := strings.NewReplacer("«", "", "»", "").Replace(marked), ""
		for _, part := range strings.Split(marked, "«") {
			if _, after, found := strings.Cut(part, "»"); found {
				part = Mask + after
			}
			want += part
		}
		if got := Hide("SETTING", value); got != want {
			t.Errorf("%s: got %s", marked, got)
		}
	}
}

func TestOrdinaryValuesStayReadable(t *testing.T) {
	for _, line := range []string{
		"A=git@git.example.org:team/app.git", "A=ssh://git@git.example.org:22/team/app.git", "A=redis://cache:6379/0", "A=postgres://app@db/app",
		"A=https://site.example:8443/@me", "A=http://localhost:3000/users/me@acme.test", "A=smtp://relay:587?from=me@acme.test", "A=http://auth:9000/token",
		"A=smtp://me%40acme.test@relay", "A=team/action@v4", "A=team/app@main", "A=team/app@HEAD", "DB_DRIVER=team/driver@1.2.3", `A={"name":"colour","value":"red"}`,
		"A=--maxmemory 256mb --appendonly yes", "A=--user 1000:1000 --no-password -p 80", "A=mailto:me@acme.test", "A=Team <team@acme.test>", "A=auth:9000",
		`A={"to":"me@acme.test"}`, "A=example/auth:latest", "A=example/app:1.2@sha256:" + commit + commit[:24], "A=sha384-" + token32,
		"GIT_COMMIT=" + commit, "APP_VERSION=" + commit, "A=https://git.example.org/a/b/commit/" + commit, "A=git+https://git.example.org/a.git#" + commit,
		"TENANT_ID=0b9c1d52-7e3f-4a68-9d21-5c8e7f6a4b30", "A=https://login.example.com/0b9c1d52-7e3f-4a68-9d21-5c8e7f6a4b30/v2.0", "VAPID_PUBLIC_KEY=" + token32,
		"A=https://" + commit[:32] + ".storage.example.com/files", "A=" + commit[:32] + ".storage.example.com", "A=https://app.example.org/api/webhooks/billing",
		"A=meta-llama/Meta-Llama-3-8B-Instruct-Q4_K_M", "A=django.core.mail.backends.smtp.EmailBackend", "A=AbstractSingletonProxyFactoryBean",
		"A=/var/lib/postgresql/data/pgdata", "A=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "A=ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-CHACHA20-POLY1305",
		`A={"max_tokens": 5, "sortKey": "title", "password": "", "auth": false}`, "A=-----BEGIN CERTIFICATE-----\n" + token32, "A=sk-learn", "A=http://cdn:8080/npm/package@5.3.0/a.js",
		"A=example/app:" + commit, "EXTRA_HEADERS=Content-Type: text/plain, X-Frame-Options: DENY", "CORS_HEADERS=Authorization,X-Api-Key", "A=^v[0-9]+\\.[0-9]+(-RC[0-9])?$",
		"A=mysql -u app -P 3306", "A=scp -P 22 a b", "A=mvn -P release", "MAVEN_ARGS=-P release", "A=wget -P downloads", "A=rsync -P --delete", "A=docker run -u app -p 80:80",
		"A=celery worker -P solo", "A=Reset your password today", "A=proxy_pass backend", "A=htpasswd users", "A=reset_password change_email", "A=mkdir -p data",
		"A=redis:alpine", "A=llama3.2:8b-instruct-q4_K_M", "A=app.main:app", "A=db:5432,cache:6379", "A=read:user user:email", "SCOPES=admin:org", "A=admin:8080",
		"APP_USER=www-data:www-data", "APP_USER=1000:1000", "RUN_USER=app:web", "ADMIN_USERS=@bob:example.org", "ADMIN=mailto:me@acme.test", "A=Note: Version2 ships",
		"A=abcdefghkmnpqrstuvwxyzABCDEFGHKLMNPQRSTUVWXYZ23456789", `A={key="/etc/tls/key.pem"}`,
	} {
		if key, value, _ := strings.Cut(line, "="); Holds(key, value) {
			t.Errorf("%s: got %s", line, Hide(key, value))
		}
	}
}

func TestNearlyEveryRandomSecretIsFoundWhole(t *testing.T) {
	const tries = 2000
	source := rand.NewChaCha8([32]byte{})
	for _, r := range []Recipe{
		{Length: 24}, {Length: 32}, {Encoding: Hex, Bytes: 16}, {Encoding: Base64}, {Encoding: Base64URL}, {Encoding: Base64, Bytes: 24}, {Encoding: UUID},
		{Length: 32, Alphabet: LettersAndDigits[26:]}, {Length: 32, Alphabet: LettersAndDigits[26:52]},
	} {
		missed := 0
		for range tries {
			value := r.from(func(n int) []byte {
				b := make([]byte, n)
				_, _ = source.Read(b)
				return b
			})
			if Hide("SETTING", value) != Mask {
				missed++
			}
		}
		if missed > tries/100 {
			t.Errorf("%+v: %d of %d were missed", r, missed, tries)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add(`pg://a:1#b@c/d?key=e --token "f" {"pw": [1]} ${A:-b} x:y@z`)
	f.Fuzz(func(t *testing.T, value string) {
		at := -1
		for _, span := range Find("", value) {
			if span.From <= at || span.To <= span.From || span.To > len(value) {
				t.Fatalf("%+v is out of order", span)
			}
			at = span.To
		}
		if rest, password, ok := SplitPassword(value); ok {
			JoinPassword(rest, password)
		}
		EncodePassword(value)
	})
}

func TestAnyHeaderOfAListOfHeadersIsMasked(t *testing.T) {
	if got := Hide("EXTRA_HEADERS", "Tenant: hunter"); got != "Tenant: "+Mask {
		t.Errorf("got %s", got)
	}
}

func BenchmarkFindInOddText(b *testing.B) {
	for _, unit := range []string{"a://", "a:b@", "key=[", `'" `, "${", "--token ", "-P a ", "a:b,"} {
		value := strings.Repeat(unit, 1<<18/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				Find("", value)
			}
		})
	}
}

func TestTheKeyTellsAnOracleLoginFromAPackage(t *testing.T) {
	if got := Hide("DB_CONNECT", "app/hunter@orcl"); got != "app/"+Mask+"@orcl" {
		t.Errorf("got %s", got)
	}
}

func TestTheKeyTellsALoginFromAnImage(t *testing.T) {
	if got := Hide("PROXY_USERS", "bob:word, eve@acme.test:other"); got != "bob:"+Mask+", eve@acme.test:"+Mask {
		t.Errorf("got %s", got)
	}
}
