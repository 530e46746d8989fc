package store

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"configui/internal/edit"
	"configui/internal/secret"
)

const storedSecret = "s3cr3t7f3a9c"

const secrecyTemplate = `TITLE=
LINK=
EXTRA=
DBP=
DB_USER=
API_KEY=
SLACK_WEBHOOK_URL=
DB_CONNECTION_STRING=
REDIS_URL=redis://:sample@cache

# @fallback=API_KEY
VISION=
`

// shown is everything that the store hands to a page or an API client.
func shown(a *app, reviews ...*edit.Review) string {
	a.t.Helper()
	s := a.load()
	all := []any{s.Settings(), s.Problems(), s.Report(), s.Outline(), s.UnknownKeys(), s.Upgrade(), a.history(), s.Revision}
	for _, r := range reviews {
		all = append(all, r.Differences, r.Objections, r.Skipped, r.Saved, r.After.Settings(), r.After.Problems())
	}
	for _, v := range a.history() {
		record, err := os.ReadFile(a.historyPath(v.ID, "save.json"))
		must(a.t, err)
		all = append(all, string(record))
	}
	text, err := json.Marshal(all)
	must(a.t, err)
	return string(text)
}

func TestNothingShownHoldsASecret(t *testing.T) {
	for name, env := range map[string]string{
		"by field":                   "API_KEY=%s",
		"an unknown key":             "PRIVATE=%s",
		"a URL's password":           "LINK=postgres://app:%s@db/app",
		"a password in two places":   "REDIS_URL=redis://:%[1]s@cache?password=%[1]s",
		"no URL where one belongs":   "REDIS_URL=%s",
		"JSON":                       `EXTRA='[{"id":"a","token":"%s"}]'`,
		"through a reference":        "API_KEY=%s\nTITLE=x-${API_KEY}",
		"through two":                "API_KEY=%s\nTITLE=${API_KEY}\nEXTRA=${TITLE}",
		"from an unknown key":        "PRIVATE=%s\nTITLE=${PRIVATE}",
		"from a URL":                 "LINK=postgres://app:%s@db/app\nTITLE=url:${LINK}",
		"from an earlier duplicate":  "API_KEY=%s\nTITLE=${API_KEY}\nAPI_KEY=",
		"from its own earlier line":  "EXTRA=postgres://app:%s@db/app\nTITLE=${EXTRA}\nEXTRA=plain",
		"a reference's default":      "API_KEY=${UNSET:-%s}",
		"a password's default":       "LINK=postgres://app:${UNSET:-%s}@db/app",
		"a password with a dollar":   "LINK=postgres://app:$%s@db/app",
		"a password by a reference":  "DB_USER=app\nLINK=postgres://${DB_USER}:%s@db/app",
		"a plain name as a password": "DBP=%s\nLINK=postgres://app:${DBP}@db/app",
		"in an unknown key's URL":    "DBP=%s\nPRIVATE=postgres://app:${DBP}@db/app",
		"a plain name as a secret":   "EXTRA=%s\nDBP=${EXTRA}\nAPI_KEY=${DBP}",
		"as a secret's default":      "DBP=%s\nAPI_KEY=${UNSET:-${DBP}}",
		"in a webhook's path":        "DBP=%s\nSLACK_WEBHOOK_URL=https://hooks.test/${DBP}",
		"after a label":              "DBP=%s\nDB_CONNECTION_STRING='Host=db'\nEXTRA=\"Host=db;Password=${DBP}\"",
		"a default for a secret":     "TITLE=${API_KEY:-%s}",
		"a password cut at a hash":   "LINK=postgres://app:%s #1@db/app",
		"a wrapped token":            "API_KEY=abc\nQ%sQ=",
		"a key in an open quote":     "API_KEY=\"-----BEGIN PRIVATE KEY-----\nMIIB\n%s=\n-----END PRIVATE KEY-----",
		"JSON pasted unquoted":       "EXTRA={\n  \"token\": \"%s\"\n}",
		"a broken line":              "API_KEY=\"%s",
		"a key pasted unquoted":      "API_KEY=-----BEGIN PRIVATE KEY-----\nMIIB%[1]s\nAb%[1]s==\n-----END PRIVATE KEY-----",
	} {
		t.Run(name, func(t *testing.T) {
			env = fmt.Sprintf(env, storedSecret) + "\n"
			a := openWith(t, secrecyTemplate, "")
			revision := a.load().Revision
			imported, err := a.Review(edit.Edit{Import: []byte(env)})
			must(t, err)
			a.write(".env", env)

			var replaceAll edit.Edit
			for _, f := range a.load().Schema.Fields {
				replaceAll.Changes = append(replaceAll.Changes, edit.Change{Key: f.Key, Value: "https://new.test"})
			}
			reviews := []*edit.Review{imported}
			for _, change := range replaceAll.Changes {
				for _, e := range []edit.Edit{{Changes: []edit.Change{change}, Revision: revision}, set("VISION:=${" + change.Key + "}"), set(change.Key)} {
					review, err := a.Review(e)
					must(t, err)
					reviews = append(reviews, review)
				}
			}
			text := shown(a, reviews...)
			saved := a.save(forced(replaceAll))
			undo, err := a.Review(edit.Edit{Undo: saved.Saved.HistoryID})
			must(t, err)
			if text += shown(a, saved, undo); strings.Contains(text, storedSecret) {
				at := strings.Index(text, storedSecret)
				t.Fatalf("the secret shows: …%s", text[max(0, at-200):at+len(storedSecret)])
			}
		})
	}
}

func TestWhatIsNotSecretStaysVisible(t *testing.T) {
	a := openWith(t, secrecyTemplate, "DB_USER=app\nDBP=app\nTITLE=${DB_USER}!\nAPI_KEY=key\n"+
		"LINK=postgres://${DB_USER}:${DBP}@db/app\nREDIS_URL=redis://me:pw@cache:6379/0\n")
	for key, want := range map[string]edit.Setting{
		"DB_USER":   {State: edit.Filled, Text: "app"},
		"DBP":       {State: edit.Filled, Secret: true},
		"TITLE":     {State: edit.Filled, Text: "${DB_USER}!", Expands: true, Resolved: "app!"},
		"LINK":      {State: edit.Filled, Text: "postgres://${DB_USER}:${DBP}@db/app", Expands: true, Resolved: "postgres://app:" + secret.Mask + "@db/app"},
		"REDIS_URL": {State: edit.Filled, Text: "redis://me@cache:6379/0", HasPassword: true},
		"EXTRA":     {},
		"VISION":    {InheritedFrom: "API_KEY", Inherited: secret.Mask},
	} {
		got, _ := a.load().Setting(key)
		if got.Field = nil; got != want {
			t.Errorf("%s: got %+v, want %+v", key, got, want)
		}
	}
}

func TestAMaskIsNeverSavedOverASecret(t *testing.T) {
	a := openWith(t, secrecyTemplate, "API_KEY="+storedSecret+"\nLINK=postgres://app:"+storedSecret+"@db/app\n")
	for _, assignment := range []string{"API_KEY=" + secret.Mask, "API_KEY=********", "API_KEY=sk-" + secret.Mask, "LINK=postgres://app:" + secret.Mask + "@other/app", "LINK=postgres://app:***@db/app"} {
		key, _, _ := strings.Cut(assignment, "=")
		a.wantObjection(forced(set(assignment)), key, edit.Refused, "mask")
	}
	a.wantObjection(forced(edit.Edit{Changes: []edit.Change{{Key: "LINK", Value: "postgres://app@db/app", Password: new(secret.Mask)}}}), "LINK", edit.Refused, "mask")
	wantList(t, skipped(a.save(edit.Edit{Import: []byte("API_KEY=" + secret.Mask)})), "refused API_KEY")
	a.save(set("TITLE=***"))
}

func TestURLPasswordsAreMergedOnTheServer(t *testing.T) {
	const stored = "postgres://app:p%40ss%2d1@db/app"
	for _, c := range []struct {
		change edit.Change
		want   string
	}{
		{edit.Change{Value: "postgres://app@db/app", KeepPassword: true}, stored},
		{edit.Change{Value: "postgres://app@other/app", KeepPassword: true}, "postgres://app:p%40ss-1@other/app"},
		{edit.Change{Value: "postgres://app:typed@db/app", KeepPassword: true}, "postgres://app:typed@db/app"},
		{edit.Change{Value: "postgres://app:${UNSET:-x}@db/app", KeepPassword: true, Expand: true}, "postgres://app:x@db/app"},
		{edit.Change{Value: "", KeepPassword: true}, ""},
		{edit.Change{Value: "sqlite:///data/app.db", KeepPassword: true}, "sqlite:///data/app.db"},
		{edit.Change{Value: "postgres://db/app", KeepPassword: true}, "postgres://db/app"},
		{edit.Change{Value: "postgres://app@db/app", Password: new("a/b@c")}, "postgres://app:a%2Fb%40c@db/app"},
		{edit.Change{Value: "postgres://app@db/app", Password: new("")}, "postgres://app@db/app"},
	} {
		a := openWith(t, "DATABASE_URL=\n", "DATABASE_URL="+stored+"\n")
		c.change.Key = "DATABASE_URL"
		a.save(edit.Edit{Changes: []edit.Change{c.change}})
		wantList(t, []string{a.value("DATABASE_URL")}, c.want)
	}
	a := openWith(t, "DATABASE_URL=\n", "DATABASE_URL="+stored+"\n")
	a.wantObjection(forced(edit.Edit{Changes: []edit.Change{{Key: "DATABASE_URL", Value: "no URL", KeepPassword: true}}}), "DATABASE_URL", edit.Refused, "whole URL")
	review := a.save(edit.Edit{Changes: []edit.Change{{Key: "DATABASE_URL", Value: "postgres://app@db/app", Password: new("other")}}})
	wantList(t, []string{review.Differences[0].Note.String()}, "The password is replaced.")

	a = openWith(t, "CACHE_URL=\n", "CACHE_URL=redis://:pw@cache\n")
	a.save(edit.Edit{Changes: []edit.Change{{Key: "CACHE_URL", Value: "rediss://other", KeepPassword: true}}})
	a.wantEnv("CACHE_URL=rediss://:pw@other\n")
}

func TestHistoryMasksAKeyThatBecameASecretLater(t *testing.T) {
	a := openWith(t, "PHRASE=\n", "")
	a.save(set("PHRASE=" + storedSecret))
	a.write(".env.example", "# @sensitive\nPHRASE=\n")
	wantList(t, diff(a.history()[0].Differences), "added PHRASE:  > "+secret.Mask)
}
