package edit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"configui/internal/edit"
	"configui/internal/secret"
	"configui/internal/setup"
)

var testTime = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

func TestLinkedPlacesFollow(t *testing.T) {
	const otherServer = "postgres://notes:" + newPassword + "@pg.example.org/notes"
	for _, services := range []string{appService + postgresService, ""} {
		st := stack{template: postgresKeys, env: postgresKeys, services: services}
		for name, c := range map[string]struct {
			edit          edit.Edit
			password, url string
		}{
			"the URL follows its password": {setting("POSTGRES_PASSWORD", "a b/c"), "a b/c", "postgres://notes:a%20b%2Fc@db/notes"},
			"and the password its URL":     {setting("DATABASE_URL", "postgres://notes:new@db/notes"), "new", "postgres://notes:new@db/notes"},
			"unless the URL moves away":    {setting("DATABASE_URL", otherServer), "notespass", otherServer},
		} {
			values := st.after(t, c.edit).open(t).Plain()
			if values["POSTGRES_PASSWORD"] != c.password || values["DATABASE_URL"] != c.url {
				t.Errorf("%s: got %v", name, values)
			}
		}
		only := setting("POSTGRES_PASSWORD", newPassword)
		only.Only = true
		if problem := problemAt(st.after(t, only).open(t), "DATABASE_URL"); !strings.Contains(problem, "POSTGRES_PASSWORD") {
			t.Errorf("places that have parted give %q", problem)
		}
	}
}

func TestAURLThatIsEditedApartFromItsPasswordStillFollows(t *testing.T) {
	e := edit.Edit{Setup: true, Changes: []edit.Change{{Key: "DATABASE_URL", Value: "postgres://notes@db/other", KeepPassword: true}}}
	values := stack{template: postgresKeys, services: appService + postgresService}.after(t, e).open(t).Plain()
	if password := values["POSTGRES_PASSWORD"]; password == "notespass" || values["DATABASE_URL"] != "postgres://notes:"+password+"@db/other" {
		t.Errorf("got %v", values)
	}
}

func TestConnectionsThatAreListsOfPairsFollow(t *testing.T) {
	const template = "POSTGRES_PASSWORD=pw\nDOTNET=Host=db;Username=postgres;Password=pw;Database=x\nJDBC=jdbc:postgresql://db/x?user=postgres&password=pw\n" +
		"OTHER=Host=pg.example.org;Username=postgres;Password=pw\n"
	values := stack{template: template, services: appService + postgresService}.after(t, firstRun).open(t).Plain()
	password := values["POSTGRES_PASSWORD"]
	want := "Host=db;Username=postgres;Password=" + password + ";Database=x jdbc:postgresql://db/x?user=postgres&password=" + password + " Host=pg.example.org;Username=postgres;Password=pw"
	if got := values["DOTNET"] + " " + values["JDBC"] + " " + values["OTHER"]; got != want || password == "pw" {
		t.Errorf("got %s", got)
	}
}

func TestClientsFollowANewUserAndDatabase(t *testing.T) {
	st := stack{template: postgresKeys + "POSTGRES_DB=notes\nDB_HOST=db\nDB_USER=notes\nDB_PASSWORD=notespass\nDB_NAME=notes\n", services: appService + postgresService}
	changes := []edit.Change{{Key: "POSTGRES_USER", Value: "ann"}, {Key: "POSTGRES_DB", Value: "diary"}}
	for _, st.env = range []string{"", st.template} {
		for _, changes := range [][]edit.Change{changes, append(changes, edit.Change{Key: "POSTGRES_PASSWORD", Generate: true})} {
			v := st.after(t, edit.Edit{Changes: changes, ForceAll: true}).open(t).Plain()
			want := "postgres://ann:" + v["POSTGRES_PASSWORD"] + "@db/diary"
			if fromKeys := "postgres://" + v["DB_USER"] + ":" + v["DB_PASSWORD"] + "@db/" + v["DB_NAME"]; v["DATABASE_URL"] != want || fromKeys != want {
				t.Errorf("got %v", v)
			}
		}
	}
}

func TestTheWayBackFromAFirstRunRestoresTheFallback(t *testing.T) {
	st := stack{
		template: "DB_PASS=sample\nDATABASE_URL=postgres://postgres:sample@db/x\n",
		services: "  app: {image: a, environment: [DATABASE_URL]}\n  db: {image: postgres, environment: ['POSTGRES_PASSWORD=${DB_PASS:-running}']}\n",
	}
	if advice := fmt.Sprint(st.review(t, firstRun).Advice); !strings.Contains(advice, "unset --force DB_PASS") {
		t.Fatalf("got %s", advice)
	}
	back := st.after(t, firstRun).after(t, edit.Edit{Changes: []edit.Change{{Key: "DB_PASS", Unset: true}}, ForceAll: true}).open(t)
	if containerValue(back, "db.POSTGRES_PASSWORD") != "running" || containerValue(back, "app.DATABASE_URL@") != "running" {
		t.Errorf("got %v", back.Plain())
	}
}

func TestAFollowerIsListedWithItsCause(t *testing.T) {
	st := stack{template: postgresKeys, env: postgresKeys, services: appService + postgresService}
	got := st.review(t, edit.Edit{Changes: []edit.Change{{Key: "POSTGRES_PASSWORD", Generate: true}}, ForceAll: true}).Differences
	if len(got) != 2 || got[0].Cause != setup.Made || got[1].Cause != setup.FollowsKey || got[1].Follows != "POSTGRES_PASSWORD" {
		t.Errorf("got %+v", got)
	}
}

func TestWhatWouldBreakTheAppIsObjectedTo(t *testing.T) {
	generate := edit.Edit{Changes: []edit.Change{{Key: "STRIPE_SECRET_KEY", Generate: true}}}
	typed := func(key, value string) edit.Edit { return edit.Edit{Changes: []edit.Change{{Key: key, Value: value}}} }
	const url = "DATABASE_URL=postgres://postgres:fixed@db/x\n"
	for _, c := range []struct {
		stack
		edit edit.Edit
		want string
	}{
		{stack{template: url, services: appService + "  db: {image: postgres, environment: [POSTGRES_PASSWORD=fixed]}\n"}, typed("DATABASE_URL", "postgres://postgres:new@db/x"), "compose.yaml:3"},
		{stack{template: "PW=\nDB_PASSWORD=\n", services: "  app: {image: a, environment: ['U=postgres://u:${DB_PASSWORD}@db']}\n"}, typed("DB_PASSWORD", "a/b"), "into a URL"},
		{stack{template: "REDIS_PASSWORD=\n", services: "  r: {image: redis, command: 'redis-server --requirepass ${REDIS_PASSWORD}'}\n"}, typed("REDIS_PASSWORD", "a b"), "into a command"},
		{stack{template: postgresKeys, env: postgresKeys, services: appService + postgresService}, typed("POSTGRES_PASSWORD", newPassword), `ALTER USER "notes"`},
		{stack{template: "STRIPE_SECRET_KEY=\n"}, generate, "vendor"},
		{stack{template: "POSTGRES_PASSWORD=pw\n# @type=string(maxLength=30)\nDATABASE_URL=postgres://postgres:pw@db/x\n", services: appService + postgresService}, typed("POSTGRES_PASSWORD", newPassword), "has to follow"},
	} {
		if got := fmt.Sprint(c.review(t, c.edit).Objections); !strings.Contains(got, c.want) || strings.Contains(got, newPassword) {
			t.Errorf("%s: got %s, want %q", c.template, got, c.want)
		}
	}
}

func TestATokenThatItsSecretDidNotSign(t *testing.T) {
	const unsigned = "eyJhbGciOiJIUzI1NiJ9.eyJyb2xlIjoiZ3Vlc3QifQ.bm9uZQ" // {"role":"guest"}
	token, _ := secret.SignAgain(unsigned, "the-sample-signing-secret", testTime)
	st := stack{template: "JWT_SECRET=the-sample-signing-secret\nGUEST_KEY=" + token + "\n", env: "JWT_SECRET=" + newPassword + "\nGUEST_KEY=" + token + "\n"}
	if got := fmt.Sprint(st.open(t).Problems()); !strings.Contains(got, "did not sign") {
		t.Errorf("got %s", got)
	}
	values := st.after(t, edit.Edit{Changes: []edit.Change{{Key: "GUEST_KEY", Generate: true}}}).open(t).Plain()
	if !secret.Signed(values["GUEST_KEY"], newPassword) {
		t.Errorf("got %v", values)
	}
}

func TestAPasswordIsStoredAsItsHash(t *testing.T) {
	st := stack{template: "# @derived=bcrypt\nADMIN_HASH=\n"}.after(t, edit.Edit{Changes: []edit.Change{{Key: "ADMIN_HASH", Value: newPassword, Hash: true}}})
	if secret.HashOf(st.open(t).Plain()["ADMIN_HASH"]) != secret.Bcrypt || strings.Contains(st.env, newPassword) {
		t.Errorf("the file holds %q", st.env)
	}
}

// randomStack bundles servers whose passwords reach them, and the app, in any of the usual ways. It gives the places that agree.
func randomStack(r *rand.Rand) (st stack, groups [][]string) {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var environment []string
	for i, server := range [][4]string{
		{"postgres", "POSTGRES_PASSWORD", "postgres", "postgres"}, {"mariadb", "MARIADB_ROOT_PASSWORD", "mysql", "root"}, {"rabbitmq", "RABBITMQ_DEFAULT_PASS", "amqp", "guest"},
	} {
		if i > 0 && r.IntN(3) == 0 {
			continue
		}
		image, variable, sample := server[0], server[1], pick("changeme", "secret", "s4mple-of-"+server[0])
		host, stem := fmt.Sprint("server", i), pick("MAIN", "STORE", strings.ToUpper(image))+fmt.Sprint(i)
		supply := "env_file: .env"
		switch key := stem + "_SERVER_PASSWORD"; r.IntN(5) {
		case 0:
			st.template += variable + "=" + sample + "\n"
		case 1:
			supply = fmt.Sprintf("environment: [%s=%s]", variable, sample)
		case 2:
			supply, st.template = fmt.Sprintf("environment: ['%s=${%s}']", variable, key), st.template+key+"="+sample+"\n"
		default:
			supply, st.template = fmt.Sprintf("environment: ['%s=${%s:-%s}']", variable, key, sample), st.template+pick("# "+key+"=\n", key+"=\n", key+"="+sample+"\n", "")
		}
		st.services += fmt.Sprintf("  %s: {image: %s, %s}\n", host, image, supply)
		group := []string{host + "." + variable}
		for n := range 1 + r.IntN(3) {
			name, url := fmt.Sprintf("%s_C%d", stem, n), fmt.Sprintf("%s://%s:%s@%s/app", server[2], server[3], sample, host)
			place := "app." + name + "_URL@"
			switch r.IntN(6) {
			case 0:
				environment = append(environment, fmt.Sprintf("'%s_URL=%s'", name, url))
			case 1:
				environment = append(environment, fmt.Sprintf("'%s_URL=${%[1]s_URL:-%s}'", name, url))
				st.template += pick(name+"_URL=\n", "# "+name+"_URL=\n", "")
			case 2, 3:
				st.template += fmt.Sprintf("%s_HOST=%s\n%[1]s_USER=%[3]s\n%[1]s_PASSWORD=%[4]s\n", name, host, server[3], sample)
				place = "app." + name + "_PASSWORD"
			default:
				st.template += name + "_URL=" + url + "\n"
			}
			group = append(group, place)
		}
		groups = append(groups, group)
	}
	st.template += "SESSION_SECRET=changeme\nTZ=UTC\n"
	st.services += fmt.Sprintf("  app: {image: example/app, env_file: [{path: .env, required: %s}], environment: [%s]}\n", pick("true", "false"), strings.Join(environment, ", "))
	return st, groups
}

func TestValuesThatAgreedStillAgreeAndASecondSetupChangesNothing(t *testing.T) {
	replaced := 0
	for seed := range uint64(150) {
		st, groups := randomStack(rand.New(rand.NewPCG(seed, 0)))
		wantAgreement := func(step string, st stack) {
			s := st.open(t)
			for _, group := range groups {
				for _, place := range group[1:] {
					if containerValue(s, place) != containerValue(s, group[0]) {
						t.Fatalf("seed %d, %s: %s has parted from %s\n%s\n%s\n%s", seed, step, place, group[0], st.template, st.services, st.env)
					}
				}
			}
		}
		wantAgreement("a first edit", st.after(t, setting("TZ", "Europe/Oslo")))
		done := st.after(t, firstRun)
		wantAgreement("a first run", done)
		if again := done.after(t, edit.Edit{Setup: true, Sync: true}); again.env != done.env {
			t.Fatalf("seed %d: a second setup turned\n%s\ninto\n%s", seed, done.env, again.env)
		}
		for key := range st.review(t, firstRun).Made {
			replaced++
			wantAgreement("rotating "+key, done.after(t, edit.Edit{Changes: []edit.Change{{Key: key, Generate: true}}, ForceAll: true}))
		}
	}
	if replaced < 200 {
		t.Errorf("only %d secrets were made", replaced)
	}
}

func TestWhatAServerKeepsNeedsAConfirmation(t *testing.T) {
	const values = "POSTGRES_USER=notes\nPOSTGRES_DB=shelf\nPOSTGRES_PASSWORD=%[1]s1\nJWT_SECRET=%[1]s2\nMEILI_MASTER_KEY=%[1]s3\n"
	st := stack{
		template: fmt.Sprintf(values, "changeme"), env: fmt.Sprintf(values, newPassword),
		services: appService + "  db: {image: postgres, env_file: .env, environment: [JWT_SECRET]}\n  search: {image: getmeili/meilisearch, environment: [MEILI_MASTER_KEY]}\n",
	}
	for key, asks := range map[string]bool{"POSTGRES_USER": true, "POSTGRES_DB": true, "JWT_SECRET": true, "MEILI_MASTER_KEY": false} {
		objections := st.review(t, edit.Edit{Changes: []edit.Change{{Key: key, Value: "b" + newPassword + newPassword}}}).Objections
		if asked := len(objections) == 1 && objections[0].Kind == edit.Unconfirmed; asked != asks {
			t.Errorf("%s: %v", key, objections)
		}
	}
}

func TestAKeyThatTakesTheSHA256OfAPassword(t *testing.T) {
	st := stack{template: "ROOT_PASSWORD_SHA2=\n"}
	hashed := st.after(t, edit.Edit{Changes: []edit.Change{{Key: "ROOT_PASSWORD_SHA2", Value: "abc", Hash: true}}})
	// The first example of FIPS 180.
	if got := hashed.open(t).Plain()["ROOT_PASSWORD_SHA2"]; got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("the file holds %q", got)
	}
	if len(st.review(t, edit.Edit{Changes: []edit.Change{{Key: "ROOT_PASSWORD_SHA2", Value: newPassword}}}).Objections) == 0 {
		t.Error("the password itself is taken")
	}
}

func TestALoginInOneValueFollowsItsServer(t *testing.T) {
	st := stack{template: "DATABASE_CREDENTIALS=notes:notes\nDATABASE_HOST=db\nPOSTGRES_USER=notes\nPOSTGRES_PASSWORD=notes\n", services: appService + postgresService}
	values := st.after(t, firstRun).open(t).Plain()
	if password := values["POSTGRES_PASSWORD"]; password == "notes" || values["DATABASE_CREDENTIALS"] != "notes:"+password {
		t.Error(values)
	}
}

func TestAServerThatGetsAPasswordGetsItsUser(t *testing.T) {
	st := stack{
		template: "MINIO_ROOT_USER=\nMINIO_ROOT_PASSWORD=\n",
		services: "  files: {image: minio/minio, env_file: .env}\n  app: {image: example/app, environment: {S3_SECRET: '${MINIO_ROOT_PASSWORD:-minioadmin}'}}\n",
	}
	if values := st.after(t, firstRun).open(t).Plain(); values["MINIO_ROOT_USER"] != "minioadmin" || values["MINIO_ROOT_PASSWORD"] == "" {
		t.Error(values)
	}
}

func TestSetupReplacesTheSecretsOfACommittedFileThatHasATemplate(t *testing.T) {
	sources := stack{template: postgresKeys, services: appService + postgresService, env: strings.ReplaceAll(postgresKeys, "notespass", "shipped")}.open(t).Sources
	sources.Committed = true
	s, err := edit.Open(sources)
	if err != nil {
		t.Fatal(err)
	}
	for keeps, e := range map[bool]edit.Edit{false: {Setup: true}, true: {Setup: true, KeepInForce: true}} {
		e.ForceAll = true
		review, err := edit.Plan(s, e, edit.Facts{})
		if err != nil {
			t.Fatal(err)
		}
		password := containerValue(review.After, "db.POSTGRES_PASSWORD")
		if (password == "shipped") != keeps || containerValue(review.After, "app.DATABASE_URL@") != password {
			t.Errorf("keeping %v gives %s", keeps, review.After.File)
		}
	}
}

func TestASecretThatIsBuiltFromPlainKeysIsFlagged(t *testing.T) {
	st := stack{template: "NAME=notes\nPOSTGRES_PASSWORD=${NAME}_pass\nJWT_SECRET=\nSESSION_SECRET=${JWT_SECRET}\n", services: appService + postgresService}
	s := st.after(t, firstRun).open(t)
	if !strings.Contains(problemAt(s, "POSTGRES_PASSWORD"), "anybody") || problemAt(s, "SESSION_SECRET") != "" {
		t.Error(s.Problems())
	}
}
