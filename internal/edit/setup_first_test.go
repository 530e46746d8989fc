package edit_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/secret"
)

func TestFirstFile(t *testing.T) {
	for name, c := range map[string]struct {
		stack
		fresh []string // groups of places, each of which holds one new secret
		kept  string   // keys
	}{
		"own secrets, and no vendor's": {
			stack{template: "SESSION_SECRET=changeme\nPASSWORD_SALT=changeme\nSTRIPE_SECRET_KEY=\nGITHUB_CLIENT_SECRET=\nSMTP_PASSWORD=\n"},
			[]string{"SESSION_SECRET", "PASSWORD_SALT"}, "STRIPE_SECRET_KEY GITHUB_CLIENT_SECRET SMTP_PASSWORD",
		},
		"one filler for several secrets": {
			stack{template: "APP_KEYS=\"fillme1,fillme2\"\nAPI_TOKEN_SALT=whatever1\nADMIN_JWT_SECRET=whatever1\nTRANSFER_TOKEN_SALT=whatever1\nJWT_SECRET=whatever1\n"},
			[]string{"APP_KEYS", "ADMIN_JWT_SECRET", "API_TOKEN_SALT", "TRANSFER_TOKEN_SALT", "JWT_SECRET"}, "",
		},
		"names that mention nobody else": {
			stack{template: "WEBHOOK_URL=http://localhost:3000\nWEBHOOK_SECRET=sample\nSETUP_TOKEN=abc\nAUTH_TOKEN=change-me\nREFRESH_SECRET=\nAUTH_PASSWORD=letmein\n" +
				"ACME_DATA_KEY=abc\nACME_SIGNING_KEY=\nACCESS_TOKEN=your-token\nAPI_SECRET=\nADMIN_WEBHOOK=changeme\n"},
			[]string{"WEBHOOK_SECRET", "SETUP_TOKEN", "AUTH_TOKEN", "REFRESH_SECRET", "AUTH_PASSWORD"}, "WEBHOOK_URL ACME_DATA_KEY ACME_SIGNING_KEY ACCESS_TOKEN API_SECRET ADMIN_WEBHOOK",
		},
		"a random key that a dashboard uses": {
			stack{template: "APP_ID=notes\n# A random key, which opens the dashboard.\nMASTER_KEY=XnAadwKxxByMr\n"}, []string{"MASTER_KEY"}, "APP_ID",
		},
		"keys under which a vendor's tokens are stored": {
			stack{template: "OAUTH_TOKEN_ENCRYPTION_KEY=sample\nAPIKEY=5saedXklbslhnapihe2pihp3pih4\nOAUTH_CLIENT_SECRET=\n"},
			[]string{"OAUTH_TOKEN_ENCRYPTION_KEY", "APIKEY"}, "OAUTH_CLIENT_SECRET",
		},
		"a vendor's master password, and tokens that the app signs": {
			stack{template: "AUTH_VAULTCO_MASTER_PASSWORD=your-master-password\nVALET_TOKEN_SECRET=\nACME_TOKEN_ID=\nACME_TOKEN_SECRET=\n"},
			[]string{"VALET_TOKEN_SECRET"}, "AUTH_VAULTCO_MASTER_PASSWORD ACME_TOKEN_SECRET",
		},
		"a secret under a longer name": {
			stack{template: "API_PHONE_GATE_SECRET=changeme\nPHONE_GATE_SECRET=changeme\n"}, []string{"API_PHONE_GATE_SECRET PHONE_GATE_SECRET"}, "",
		},
		"clients with an odd address, or with only a fallback": {
			stack{
				template: "MYSQL_ROOT_PASSWORD=root123\nDATABASE_URL=(localhost:3306)/a\nDATABASE_PASSWORD=root123\nMINIO_ROOT_PASSWORD=minio12345\nBLOB_SECRET=\n",
				services: "  db: {image: mysql, env_file: .env}\n  files: {image: minio/minio, env_file: .env}\n" +
					"  app: {image: example/app, env_file: .env, environment: {BLOB: '${BLOB_SECRET:-minio12345}'}}\n",
			},
			[]string{"db.MYSQL_ROOT_PASSWORD app.DATABASE_PASSWORD", "files.MINIO_ROOT_PASSWORD app.BLOB"}, "",
		},
		"a vendor whose name is part of a service's": {
			stack{template: "AI_API_KEY=your-key\nAI_API_SECRET=your-secret\n", services: appService + "  mailer: {image: example/mailer}\n"}, nil, "AI_API_SECRET",
		},
		"an app's own build of a server, and a call for a good password": {
			stack{
				template: "REDIS_PASSWORD=\nTURN_SECRET= # Needs to be a unique and good password.\n",
				services: appService + "  notes-redis: {image: example/notes-redis, environment: {HOST_PASSWORD: '${REDIS_PASSWORD}'}}\n",
			},
			[]string{"REDIS_PASSWORD", "app.TURN_SECRET"}, "",
		},
		"an empty secret that is named after a service": {
			stack{template: "A=1\nB=2\nC=3\nPORTAL_SECRET_KEY=\nOTHER_SECRET_KEY=\n", services: "  portal: {image: example/portal, env_file: .env}\n"},
			[]string{"PORTAL_SECRET_KEY"}, "OTHER_SECRET_KEY",
		},
		"the key of an encrypted file, and one that switches checks on": {stack{template: "RAILS_MASTER_KEY=changeme\nIMGPROXY_KEY=\n"}, nil, "RAILS_MASTER_KEY IMGPROXY_KEY"},
		"servers of a Compose file that is not in use": {
			stack{
				template: "A=1\nB=2\nC=3\nD=4\nNEO4J_PASSWORD=sample\nMYSQL_HOST=db.example.net\nMYSQL_PASSWORD=sample\n",
				services: "  app: {image: example/app, environment: [A, B, C, D]}\n",
			},
			[]string{"NEO4J_PASSWORD"}, "MYSQL_PASSWORD",
		},
		"an empty URL for a bundled database": {
			stack{template: "POSTGRES_USER=notes\nPOSTGRES_PASSWORD=\nDATABASE_URL=\n", services: appService + postgresService},
			[]string{"db.POSTGRES_PASSWORD app.DATABASE_URL@"}, "",
		},
		"vendors that go by another's name": {
			stack{template: "PORT=80\nA=1\nB=2\nC=3\nSUPABASE_SERVICE_ROLE_KEY=changeme\nSUPABASE_JWT_SECRET=your-secret\nACME_WEBHOOK_SECRET=your-secret\nOTHER_SECRET_KEY=tr_xxx\nUTILS_SECRET=your-secret\n"},
			[]string{"UTILS_SECRET"}, "SUPABASE_SERVICE_ROLE_KEY SUPABASE_JWT_SECRET ACME_WEBHOOK_SECRET OTHER_SECRET_KEY",
		},
		"keys beside the app's own host": {
			stack{template: "HOST=0.0.0.0\nAPI_KEY_SECRET=sample\nNOTES_HOST=0.0.0.0\nNOTES_AUTH_KEY=replace-me\nNOTES_CRYPT_KEY=replace-me\n"},
			[]string{"API_KEY_SECRET", "NOTES_AUTH_KEY", "NOTES_CRYPT_KEY"}, "",
		},
		"a server whose name is shortened": {
			stack{
				template: "SURREAL_URL=ws://surrealdb:8000\nSURREAL_PASSWORD=root\n",
				services: appService + "  surrealdb: {image: surrealdb/surrealdb, command: 'start --pass ${SURREAL_PASSWORD}'}\n",
			},
			[]string{"surrealdb.command app.SURREAL_PASSWORD"}, "",
		},
		"a needed key that falls back to another": {
			stack{template: "JWT_SECRET=\n# Required.\nENCRYPTION_KEY=\n", services: "  app: {image: example/app, env_file: .env, environment: ['KEY=${ENCRYPTION_KEY:-${JWT_SECRET}}']}\n"},
			[]string{"JWT_SECRET", "app.KEY"}, "",
		},
		"a URL that goes through a pooler": {
			stack{template: strings.Replace(postgresKeys, "@db", "@pool", 1), services: appService + postgresService + "  pool: {image: example/pgbouncer, env_file: .env}\n"},
			[]string{"db.POSTGRES_PASSWORD app.DATABASE_URL@"}, "",
		},
		"a password that a health check spells out": {
			stack{
				template: "REDIS_PASSWORD=notespass\n",
				services: appService + "  cache: {image: redis, command: 'redis-server --requirepass ${REDIS_PASSWORD}', healthcheck: {test: 'redis-cli -a notespass ping | grep PONG'}}\n",
			},
			nil, "REDIS_PASSWORD",
		},
		"a password that is also the app's name in a health check": {
			stack{template: postgresKeys, services: postgresService + "  app: {image: example/app, env_file: .env, healthcheck: {test: 'celery -A notespass inspect ping'}}\n"},
			[]string{"db.POSTGRES_PASSWORD app.DATABASE_URL@"}, "",
		},
		"a secret inside another key's JSON": {
			stack{template: "JWT_SECRET=your-tulip-harbour\nGATEWAY_JWT='{\"type\":\"HS256\",\"key\":\"your-tulip-harbour\"}'\n"}, nil, "JWT_SECRET GATEWAY_JWT",
		},
		"a secret inside JSON in Compose": {
			stack{template: "JWT_SECRET=tulip-harbour\n", services: appService + "  gate: {image: example/gate, environment: {JWT: '{\"key\": \"tulip-harbour\"}'}}\n"}, nil, "JWT_SECRET",
		},
		"a client that Compose gives no password": {
			stack{
				template: "REDIS_PASSWORD=\n",
				services: appService + "  cache: {image: redis, command: 'redis-server --requirepass \"${REDIS_PASSWORD}\"'}\n  jobs: {image: example/jobs, environment: ['QUEUE=redis://cache:6379']}\n",
			},
			nil, "REDIS_PASSWORD",
		},
		"clients that are not named after their server": {
			stack{
				template: "MINIO_ROOT_USER=minioadmin\nMINIO_ROOT_PASSWORD=minioadmin\nBLOB_ACCESS_KEY=minioadmin\nBLOB_SECRET=minioadmin\nMEILI_MASTER_KEY=masterKey\nSEARCH_API_KEY=masterKey\n",
				services: appService + "  files: {image: minio/minio, env_file: .env}\n  search: {image: getmeili/meilisearch, env_file: .env}\n",
			},
			[]string{"MINIO_ROOT_PASSWORD BLOB_SECRET", "MEILI_MASTER_KEY SEARCH_API_KEY"}, "MINIO_ROOT_USER BLOB_ACCESS_KEY",
		},
		"a bundled program's admin, as whom the app signs in": {
			stack{
				template: "KEYCLOAK_ADMIN_PASSWORD=admin\nAPP_KEYCLOAK_PASSWORD=admin\nADMIN_PASSWORD=admin\n",
				services: appService + "  keycloak: {image: keycloak/keycloak, env_file: .env}\n",
			},
			[]string{"KEYCLOAK_ADMIN_PASSWORD APP_KEYCLOAK_PASSWORD", "ADMIN_PASSWORD"}, "",
		},
		"a database that Compose does not run": {stack{template: postgresKeys}, nil, "POSTGRES_PASSWORD DATABASE_URL"},
		"a bundled database and its URL": {
			stack{template: postgresKeys, services: appService + postgresService}, []string{"db.POSTGRES_PASSWORD app.DATABASE_URL@"}, "POSTGRES_USER",
		},
		"two users with one sample": {
			stack{
				template: "MYSQL_ROOT_PASSWORD=secret\nMYSQL_USER=app\nMYSQL_PASSWORD=secret\nDB_HOST=db\nDB_USERNAME=app\nDB_PASSWORD=secret\nADMIN_PASSWORD=secret\n",
				services: appService + "  db: {image: 'mariadb:11', env_file: .env}\n",
			},
			[]string{"MYSQL_ROOT_PASSWORD", "MYSQL_PASSWORD DB_PASSWORD", "ADMIN_PASSWORD"}, "DB_USERNAME",
		},
		"an app on the host": {
			stack{template: strings.Replace(postgresKeys, "@db", "@localhost", 1), services: postgresService}, []string{"POSTGRES_PASSWORD DATABASE_URL@"}, "",
		},
		"a password on a command line": {
			stack{
				template: "CACHE_PASSWORD=\nCACHE_URL=redis://cache:6379/0\n",
				services: appService + "  cache: {image: 'valkey/valkey:8', command: 'valkey-server --requirepass ${CACHE_PASSWORD}'}\n",
			},
			[]string{"cache.command app.CACHE_URL@"}, "",
		},
		"a Redis that is given no password": {
			stack{template: "REDIS_HOST=redis\nREDIS_PASSWORD=\n", services: appService + "  redis: {image: redis, env_file: .env}\n"}, nil, "REDIS_PASSWORD",
		},
		"a URL that leaves its password to another key": {
			stack{
				template: "NEO4J_URI=bolt://graph:7687\nNEO4J_PASSWORD=password\n",
				services: appService + "  graph: {image: neo4j, environment: ['NEO4J_AUTH=neo4j/${NEO4J_PASSWORD}']}\n",
			},
			[]string{"NEO4J_PASSWORD"}, "NEO4J_URI",
		},
		"a server's key under two names": {
			stack{
				template: "MEILI_MASTER_KEY=masterKey\nSEARCH_HOST=http://search:7700\nSEARCH_API_KEY=masterKey\n",
				services: appService + "  search: {image: getmeili/meilisearch, env_file: .env}\n",
			},
			[]string{"MEILI_MASTER_KEY SEARCH_API_KEY"}, "SEARCH_HOST",
		},
		"secrets that the template says are the same": {
			stack{template: "JWT_SECRET=changeme\n\n# Must match JWT_SECRET.\nGATEWAY_JWT_SECRET=changeme\n"}, []string{"JWT_SECRET GATEWAY_JWT_SECRET"}, "",
		},
		"a client in Compose's own text": {
			stack{template: postgresKeys, services: "  app: {image: example/app, environment: ['DSN=postgres://notes:notespass@db/notes']}\n" + postgresService},
			nil, "POSTGRES_PASSWORD DATABASE_URL",
		},
		"a client's fallback for a key that the template lacks": {
			stack{template: postgresKeys, services: "  app: {image: example/app, environment: ['DB_PASS=${DB_PASS:-notespass}']}\n" + postgresService},
			nil, "POSTGRES_PASSWORD DATABASE_URL",
		},
		"an own secret in Compose's own text": {
			stack{template: "JWT_SECRET=changeme\n", services: appService + "  gateway: {image: example/gateway, environment: [JWT_SECRET=changeme]}\n"}, nil, "JWT_SECRET",
		},
		"a client that is commented out, as the app's default": {
			stack{template: "POSTGRES_PASSWORD=pw\n# DATABASE_URL=postgres://postgres:pw@db/x\n", services: appService + postgresService},
			[]string{"POSTGRES_PASSWORD DATABASE_URL@"}, "",
		},
		"a password that nothing passes on": {
			stack{template: "POSTGRES_PASSWORD=pw\n", services: "  app: {image: example/app}\n" + postgresService}, nil, "POSTGRES_PASSWORD",
		},
		"a password in another service's command": {
			stack{template: "MINIO_ROOT_PASSWORD=minioadmin\n", services: appService + "  store: {image: minio/minio, env_file: .env}\n" +
				"  buckets: {image: minio/mc, entrypoint: 'sh -c \"mc alias set s http://store:9000 minioadmin minioadmin; mc mb s/b\"'}\n"},
			nil, "MINIO_ROOT_PASSWORD",
		},
		"a password that the server gets through a reference": {
			stack{template: "STORE_SECRET=minioadmin\nMINIO_ROOT_PASSWORD=${STORE_SECRET}\n", services: appService + "  store: {image: minio/minio, env_file: .env}\n"},
			[]string{"STORE_SECRET store.MINIO_ROOT_PASSWORD"}, "",
		},
		"a further user, whom a script makes": {
			stack{
				template: "POSTGRES_PASSWORD=pw\nREADER_USER=reader\nREADER_PASSWORD=pw\nREAD_URL=postgres://reader:pw@db/x\n",
				services: appService + "  db: {image: postgres, environment: [POSTGRES_PASSWORD, READER_USER, READER_PASSWORD]}\n",
			},
			[]string{"POSTGRES_PASSWORD", "READER_PASSWORD READ_URL@"}, "",
		},
		"the two ends of one secret": {
			stack{template: "JWT_ENCODE_SECRET=changeme\nJWT_DECODE_SECRET=changeme\nAPI_JWT_SECRET=changeme\nCHAT_JWT_SECRET=changeme\nREFRESH_JWT_SECRET=changeme\n"},
			[]string{"JWT_ENCODE_SECRET JWT_DECODE_SECRET", "API_JWT_SECRET CHAT_JWT_SECRET", "REFRESH_JWT_SECRET"}, "",
		},
		"a key that the app parses": {stack{template: "JWT_SIGNING_KEY={\"kty\":\"oct\",\"k\":\"c2FtcGxl\"}\n"}, nil, "JWT_SIGNING_KEY"},
		"one user under two names": {
			stack{
				template: "POSTGRES_USER=u\nPOSTGRES_PASSWORD=pw\nAPP_DB_USER=u\nAPP_DB_PASSWORD=pw\n",
				services: appService + "  db: {image: postgres, environment: [POSTGRES_USER, POSTGRES_PASSWORD, APP_DB_PASSWORD]}\n",
			},
			[]string{"POSTGRES_PASSWORD APP_DB_PASSWORD"}, "",
		},
		"a secret that a switch makes needed": {
			stack{template: "AUTH=true\n# @required=$AUTH @generate @role=own\n# API_KEY=\n"}, []string{"API_KEY"}, "AUTH",
		},
		"a service of an unknown image": {
			stack{
				template: "LOCAL_FETCHER_USER=u\nLOCAL_FETCHER_PASSWORD=pw\nFETCH_URL=https://u:pw@fetcher/\n",
				services: appService + "  fetcher: {image: example/fetcher, environment: ['PASSWORD=${LOCAL_FETCHER_PASSWORD}']}\n",
			},
			[]string{"fetcher.PASSWORD FETCH_URL@"}, "",
		},
		"the key of the app's own API, and not another's": {
			stack{template: "AUTH_API_KEY=q1Zx8kPn3Vb7Lm0Rt5Yw2Hc9Df4Gj6Sa\nMAPS_API_KEY=7Lm0Rt5Yw2Hc9Df4Gj6Saq1Zx8kPn3Vb\n"}, []string{"AUTH_API_KEY"}, "MAPS_API_KEY",
		},
		"a password's hash":                   {stack{template: "# Make one with: openssl rand -hex 32\nROOT_PASSWORD_SHA2=\n"}, nil, "ROOT_PASSWORD_SHA2"},
		"a secret that switches something on": {stack{template: "# Optional. Protects the API. Make one with: openssl rand -hex 32\nAPI_TOKEN=\n"}, nil, "API_TOKEN"},
		"decorators": {
			stack{template: "# @role=own\nA=x\n# @link($A)\nB=x\n# @role=issued\nSESSION_SECRET=x7\n# @link=false\nDATABASE_URL=postgres://postgres:pw@db/x\nPOSTGRES_PASSWORD=pw\n", services: appService + postgresService},
			[]string{"A B", "POSTGRES_PASSWORD"}, "SESSION_SECRET DATABASE_URL",
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := c.open(t), c.after(t, firstRun).open(t)
			seen := map[string]bool{}
			for _, group := range c.fresh {
				places := strings.Fields(group)
				value := containerValue(after, places[0])
				if len(value) < 20 || seen[value] || strings.Contains(c.template, value) {
					t.Errorf("%s is %q", places[0], value)
				}
				seen[value] = true
				for _, place := range places[1:] {
					if got := containerValue(after, place); got != value {
						t.Errorf("%s is %q, and %s is %q", place, got, places[0], value)
					}
				}
			}
			for key := range strings.FieldsSeq(c.kept) {
				if was, is := before.Plain()[key], after.Plain()[key]; was != is {
					t.Errorf("%s went from %q to %q", key, was, is)
				}
			}
		})
	}
}

func TestConventionsGiveTheShape(t *testing.T) {
	values := stack{template: "APP_KEY=\nSECRET_KEY_BASE=replace-me\nNEO4J_AUTH=neo4j/password\nENCRYPTION_KEY=\nIMGPROXY_SALT=changeme\n",
		packages: []string{"laravel/framework", "cryptography"},
		services: appService + "  graph: {image: neo4j, env_file: .env}\n"}.after(t, firstRun).open(t).Plain()
	for key, shape := range map[string]secret.Shape{
		"APP_KEY": {Prefix: "base64:", Encoding: secret.Base64, Bytes: 32}, "SECRET_KEY_BASE": {Min: 64}, "NEO4J_AUTH": {Prefix: "neo4j/", Min: 20},
		"ENCRYPTION_KEY": {Encoding: secret.Fernet, Bytes: 32}, "IMGPROXY_SALT": {Encoding: secret.Hex},
	} {
		if why, ok := shape.Check(values[key]); !ok {
			t.Errorf("%s=%s: %s", key, values[key], why)
		}
	}
}

func TestOnlyADeliberateSetupReplacesWhatMayBeInForce(t *testing.T) {
	const services = "  app: {image: example/app, environment: ['TZ=${TZ}', 'DATABASE_URL=${DATABASE_URL}']}\n" +
		"  db: {image: postgres, environment: ['POSTGRES_PASSWORD=${DB_PASS:-running}']}\n"
	for _, line := range []string{"# DB_PASS=running", "DB_PASS=running", "DB_PASS=another-sample", "DB_PASS="} {
		st := stack{template: line + "\nTZ=UTC\nDATABASE_URL=postgres://postgres:" + strings.SplitN(line, "=", 2)[1] + "@db/x\n", services: services}
		for _, e := range []edit.Edit{setting("TZ", "Europe/Oslo"), {Setup: true, KeepInForce: true}} {
			edited := st.after(t, e).open(t)
			if server, client := containerValue(edited, "db.POSTGRES_PASSWORD"), containerValue(edited, "app.DATABASE_URL@"); server != "running" || client != "running" {
				t.Errorf("%s: the database gets %q, and the app %q", line, server, client)
			}
			if problemAt(edited, "DB_PASS") == "" {
				t.Errorf("%s: the published password is not flagged", line)
			}
		}
		review := st.review(t, firstRun)
		if !slices.Equal(review.InForce, []string{"DB_PASS"}) || !strings.Contains(fmt.Sprint(review.Advice), "started before") {
			t.Errorf("%s: in force %v, advice %v", line, review.InForce, review.Advice)
		}
	}
}

func TestSamplesCanBeKept(t *testing.T) {
	st := stack{template: postgresKeys + "SESSION_SECRET=changeme\n", services: appService + postgresService}
	if got := st.after(t, edit.Edit{Init: true, Setup: true, KeepSamples: true}).env; got != st.template {
		t.Errorf("the file holds %q", got)
	}
}

func TestSyncMakesNewSecretsAndKeepsAPasswordInUse(t *testing.T) {
	st := stack{
		template: postgresKeys + "SESSION_SECRET=changeme\nJWT_SECRET=changeme\n", services: appService + postgresService,
		env: "POSTGRES_USER=notes\nDATABASE_URL=postgres://notes:" + newPassword + "@db/notes\nJWT_SECRET=changeme\n",
	}
	values := st.after(t, edit.Edit{Sync: true}).open(t).Plain()
	if len(values["SESSION_SECRET"]) < 20 || values["JWT_SECRET"] != "changeme" || values["POSTGRES_PASSWORD"] != newPassword {
		t.Errorf("got %v", values)
	}
}

func TestWhatWasShownIsSaved(t *testing.T) {
	const unsigned = "eyJhbGciOiJIUzI1NiJ9.eyJyb2xlIjoiZ3Vlc3QiLCJpYXQiOjEsImV4cCI6Mn0.bm9uZQ" // {"role":"guest","iat":1,"exp":2}
	token, _ := secret.SignAgain(unsigned, "the-sample-signing-secret", testTime)
	st := stack{template: "JWT_SECRET=the-sample-signing-secret\nGUEST_KEY=" + token + "\nVAPID_PUBLIC_KEY=\nVAPID_PRIVATE_KEY=\n"}
	shown := st.review(t, firstRun)
	saved := st.review(t, edit.Edit{Init: true, Setup: true, Made: shown.Made})
	values := saved.After.Plain()
	if len(shown.Made) != 4 || !maps.Equal(values, shown.Made) {
		t.Errorf("shown %v, saved %v", shown.Made, values)
	}
	if paired, _ := secret.Paired(values["VAPID_PRIVATE_KEY"], values["VAPID_PUBLIC_KEY"]); !paired || !secret.Signed(values["GUEST_KEY"], values["JWT_SECRET"]) {
		t.Errorf("the derived values do not fit: %v", values)
	}
}

func TestFirstSignIn(t *testing.T) {
	got := stack{template: "ADMIN_USERNAME=root\nADMIN_PASSWORD=admin\nLDAP_ADMIN_PASSWORD=\n"}.after(t, firstRun).open(t).SignIns()
	if len(got) != 1 || got[0].User != "root" || got[0].PasswordKey != "ADMIN_PASSWORD" {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkFirstFile(b *testing.B) {
	for _, keys := range []int{200, 20_000} {
		var template strings.Builder
		for i := range keys/4 - 1 {
			fmt.Fprintf(&template, "A%d_SESSION_SECRET=changeme\nA%[1]d_URL=postgres://postgres:pw@db/x\nA%[1]d_DB_PASSWORD=pw\nA%[1]d_TOKEN=q1Zx8kPn3Vb7Lm0Rt5Yw2Hc9Df4Gj6Sa\n", i)
		}
		st := stack{template: "POSTGRES_PASSWORD=pw\n" + template.String(), services: appService + postgresService}
		b.Run(fmt.Sprint(keys), func(b *testing.B) {
			for b.Loop() {
				st.review(b, firstRun)
			}
		})
	}
}

func TestAnEmptyDatabaseURLGetsTheBundledLogin(t *testing.T) {
	const template = "POSTGRES_USER=notes\nPOSTGRES_DB=shelf\nPOSTGRES_PASSWORD=\nDATABASE_URL=\n"
	values := stack{template: template, services: appService + postgresService}.after(t, firstRun).open(t).Plain()
	if want := "postgresql://notes:" + values["POSTGRES_PASSWORD"] + "@db:5432/shelf"; values["DATABASE_URL"] != want {
		t.Errorf("got %s, want %s", values["DATABASE_URL"], want)
	}
	twoStores := stack{template: template, services: appService + postgresService + "  old: {image: mariadb}\n"}.after(t, firstRun).open(t)
	if problemAt(twoStores, "DATABASE_URL") == "" {
		t.Errorf("with two databases it is %q, and not asked for", twoStores.Plain()["DATABASE_URL"])
	}
}

func TestAUserAndPasswordInOneKeyFollow(t *testing.T) {
	values := stack{template: "ELASTIC_PASSWORD=changeme\nES_AUTH=elastic:changeme\n", services: appService + "  es: {image: elasticsearch, env_file: .env}\n"}.after(t, firstRun).open(t).Plain()
	if password := values["ELASTIC_PASSWORD"]; password == "changeme" || values["ES_AUTH"] != "elastic:"+password {
		t.Errorf("got %v", values)
	}
}

func TestTheUserOfABundledStoreIsNotAskedFor(t *testing.T) {
	s := stack{
		template: "MINIO_ACCESS_KEY=notes\nMINIO_SECRET_KEY=notespass\nS3_ACCESS_KEY=notes\n", services: appService + "  files: {image: minio/minio, env_file: .env}\n",
	}.after(t, firstRun).open(t)
	if said := problemAt(s, "MINIO_ACCESS_KEY") + problemAt(s, "S3_ACCESS_KEY"); said != "" {
		t.Error(said)
	}
}

// BenchmarkManyServices shows a rule that searches every service for every secret.
func BenchmarkManyServices(b *testing.B) {
	var template, services strings.Builder
	for n := range 5000 {
		fmt.Fprintf(&template, "S%d_SECRET=\n", n)
	}
	for n := range 500 {
		fmt.Fprintf(&services, "  s%d: {image: example/app, env_file: .env}\n", n)
	}
	for b.Loop() {
		stack{template: template.String(), services: services.String(), env: template.String()}.open(b).Problems()
	}
}
