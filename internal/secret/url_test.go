package secret

import (
	"net/url"
	"testing"

	"pgregory.net/rapid"
)

func TestSplitAndJoinPassword(t *testing.T) {
	for _, c := range []struct{ url, rest, password, joined string }{
		{"pg://me:pw@db:5432/app?ssl=1", "pg://me@db:5432/app?ssl=1", "pw", ""},
		{"redis://:pw@cache", "redis://cache", "pw", ""},
		{"jdbc:pg+async://me:a%40b%20c@db", "jdbc:pg+async://me@db", "a@b c", ""},
		{"mongodb://me:pw@a:1,b:2/app", "mongodb://me@a:1,b:2/app", "pw", ""},
		{"pg://me:pw@[::1]:5432/app", "pg://me@[::1]:5432/app", "pw", ""},
		{"pg://${USER:-me}:pw@${HOST}:${PORT}/app", "pg://${USER:-me}@${HOST}:${PORT}/app", "pw", ""},
		{"smtp://me@acme.test:pw@relay", "smtp://me@acme.test@relay", "pw", ""},
		{"pg://me:a@b@db/app", "pg://me@db/app", "a@b", "pg://me:a%40b@db/app"},
		{"pg://me:a/b#c?d@db/app", "pg://me@db/app", "a/b#c?d", "pg://me:a%2Fb%23c%3Fd@db/app"},
		{"pg://me:100%+@db", "pg://me@db", "100%+", "pg://me:100%25%2B@db"},
	} {
		rest, password, ok := SplitPassword(c.url)
		if !ok || rest != c.rest || password != c.password {
			t.Errorf("%s: got %q, %q, %v", c.url, rest, password, ok)
		}
		if c.joined == "" {
			c.joined = c.url
		}
		if joined, ok := JoinPassword(rest, password); !ok || joined != c.joined {
			t.Errorf("%s: joined to %q, %v", c.url, joined, ok)
		}
	}
}

func TestSplitPasswordDeclines(t *testing.T) {
	for text, secret := range map[string]bool{
		"": false, "db:5432": false, "pg://me@db": false, "pg://me:@db": false, "https://site:8443/@me": false, "https://site:${PORT}/?to=a@b": false,
		"pg://me:${PASS}@db": true, "pg://me:a@b/c@db": true, "pg://me:pw@db?password=x": true, "amqp://a:pw@one,amqp://a:pw@two": true,
		"amqp://one,amqp://a:pw@two": true, "me:pw@tcp(db)/app": true,
	} {
		if rest, password, ok := SplitPassword(text); ok || rest != text || password != "" {
			t.Errorf("%s: got %q, %q, %v", text, rest, password, ok)
		}
		if got := Holds("", text); got != secret {
			t.Errorf("%s holds a secret: %v", text, got)
		}
	}
	if _, ok := JoinPassword("db:5432", "pw"); ok {
		t.Error("a password was joined to what is no URL")
	}
}

func TestAnyPasswordSurvivesAURL(t *testing.T) {
	for seed := range 500 {
		password := rapid.StringN(1, 20, -1).Example(seed)
		rest := []string{"pg://me@db:1/app?a=b", "redis://cache/0"}[seed%2]
		joined, _ := JoinPassword(rest, password)
		parsed, err := url.Parse(joined)
		if err != nil {
			t.Fatal(err)
		}
		standard, _ := parsed.User.Password()
		if gotRest, got, ok := SplitPassword(joined); !ok || gotRest != rest || got != password || standard != password {
			t.Fatalf("%s: got %q, %q; net/url gets %q", joined, gotRest, got, standard)
		}
	}
}

func TestEncodePassword(t *testing.T) {
	for text, want := range map[string]string{
		"pg://me:sec#ret@db/app": "pg://me:sec%23ret@db/app", "pg://me:12/34@db": "pg://me:12%2F34@db", "pg://me:a@b/c@db": "pg://me:a%40b%2Fc@db",
		"pg://me:100%@db": "pg://me:100%25@db", "pg://me:a%40b@db": "", "pg://me:${PW:-a/b}@db": "", "pg://db:5432/app": "", "plain": "",
	} {
		if got, changed := EncodePassword(text); changed != (want != "") || changed && got != want {
			t.Errorf("%s: got %q, %v", text, got, changed)
		}
	}
}

func TestALoginWithNoSchemeTakesAnotherPassword(t *testing.T) {
	const login = "app:old%41@tcp(db:3306)/app"
	if got, _ := JoinPassword(login, "new"); got != "app:new@tcp(db:3306)/app" || Password(login) != "old%41" {
		t.Errorf("got %q and %q", got, Password(login))
	}
}
