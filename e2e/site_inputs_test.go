package e2e

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/store"
)

// awkwardTemplate has each way to write a line, and each kind of check and rule.
const awkwardTemplate = `# @assert=lt($OVERLAP, $SIZE)
# @advise(atMostOne($STEPS, $SOURCES))
# @assert(allOrNone($MAIL_FROM, $OPTIONAL))
# ---

# The app's name.
NAME=My App
export GREETING="hello there" # shown first
  INDENTED='a b'
EMPTY= # fill this in
COLOUR=#fff
TIGHT=1 #no space
ODD_COMMENT=1 # as in A="b # c
SPACED = 1
dotted.key=1
dashed-key=1
COMPUTED=if(
  eq($MAILER, smtp), a, b
)

DB_USER=app
DB_PASSWORD=changeme
DB_HOST=localhost
DATABASE_URL=postgres://${DB_USER}:${DB_PASSWORD}@${DB_HOST:-db}/app
PUBLIC_URL="https://${DB_HOST}/x"
REDIS_URL=redis://default:sample@localhost:6379/0

# A commented-out setting.
# OPTIONAL=1
#    which goes on here
# export EXPORTED=2 # with a note
# PROSE=one or two words
# MODE=a
# MODE=b

# @type=number(min=1, max=100)
SIZE=10
# @type=port
OVERLAP=2
# @type=enum(none, smtp)
MAILER=none
# @required=eq($MAILER, smtp) @type=email
MAIL_FROM=
TIME_ZONE=Europe/Berlin
TIMEOUT=30s
HEADERS={"a": 1}
CERTIFICATE="first
second"
# @generate=hex(32) @consequence="Everyone is signed out."
SESSION_SECRET=
# @type=duration(min=1s, max=1h) @fallback($TIMEOUT) @shownWhen=ne($MAILER, none)
MAIL_TIMEOUT=
# @type=array(integer(isDivisibleBy=5), unique=true, maxLength=2) @deprecated
STEPS=
# @type=array(object(name=string, rank=number(max=9), primary=optional(boolean)), primary={flag=primary, highest=rank})
SOURCES=
# @type=record(string(maxLength=1), keyType=enum(a, b)) @recommended
LABELS=
LAST=no line end`

var hardPieces = []string{
	"a", "Z9", "word", " ", "  ", "\t", "\n", "\r", "\r\n", "'", `"`, "`", `\`, `\\`, `\n`, `\"`, "$", "$$", "${NAME}", "$DB_HOST", "$(id)", "${", "}", "{",
	"#", " #", "=", `="`, ":", "@", "/", "?", "&", ";", "|", "<", "(", ")", "~", "*", "%", "%20", ",", "!", "é", "中文", "😀",
	"\u00a0", "\u200b", "\u200d", "\u2028", "\u3000", "\ufeff", "\u0085", "\x01", "\x7f", "\v",
}

// likelyValues lie on both sides of what the checks let through.
var likelyValues = []string{
	"", "0", "1", "-1", "+5", "007", "2.5", ".5", "1e3", "1e999", "0x10", "1_000", "50", "100", "101", "65535", "65536", "99999999999999999999",
	"true", "FALSE", "off", "smtp", "30s", "5 m", "2h30m", "10MB", "1 GiB", "1e", "1500", "1e3ms", "2 days", "0.5H", "a,b", "a, a", ",", "1,2", "UTC", "Mars/Olympus",
	"https://example.com/v1", "example.com", "http://a b", "me@example.com", "postgres://me:p%40ss@db:5432/app", "redis://:secret@cache",
	"postgres://me@db/app", "mysql://me:p@ss@db/app", "me:pw@tcp(db)/app", "[]", "{}", "null", `["a", 1]`, `{"a": "b"}`, "{", "5,10", "5, 5", "[5, 1e1]", "[1e30]",
	`[{"name": "x", "rank": 2, "primary": true}, {"name": "y", "rank": 1e-7}]`, `[{"name": "x", "rank": 1, "primary": true}, {"name": "y", "rank": 1}]`,
	`{"api_key": "abc"}`, "Server=db;Password=abc", "https://example.com/?key=abc", "https://hooks.slack.com/services/T0/B0/x",
	"sk-" + strings.Repeat("aB3", 10), "Bearer abcdefghijklmnop", "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\n",
}

var unquotedBlocks = []string{"if(\n  f(a),\n)", "{\n  \"a\": 1\n}", "[\n  1,\n]", "-----BEGIN Q-----\nQUJD\nQQ==\n-----END Q-----"}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func hardValue(random *rand.Rand) string {
	var value string
	for range 1 + random.IntN(4) {
		value += pick(random, hardPieces)
	}
	return value
}

// randomChanges gives no key the value that it has, as the page does not either.
func randomChanges(random *rand.Rand, before *store.Snapshot) []trialChange {
	changes := []trialChange{}
	all := before.Schema.Fields
	for _, at := range random.Perm(len(all))[:min(len(all), 2+random.IntN(1+len(all)/3))] {
		change := randomChange(random, all[at], before)
		stored, set := before.Value(change.Key)
		if !set || change.Unset || change.Value != cmp.Or(stored.Expression, stored.Text) {
			changes = append(changes, change)
		}
	}
	return changes
}

func randomChange(random *rand.Rand, field *fields.Field, before *store.Snapshot) trialChange {
	change := trialChange{Key: field.Key}
	setting, _ := before.Setting(field.Key)
	switch choice := random.IntN(12); {
	case field.PasswordOnly && !setting.Expands && !setting.Secret && choice < 6:
		change.Value = pick(random, []string{"postgres://me@other/app", "redis://cache:6379", "sqlite:///app.db", "no URL"})
		if change.KeepPassword = choice < 2; !change.KeepPassword {
			change.Password = hardValue(random)
		}
	case choice == 0:
		change.Unset = true
	case choice == 1:
		change.Value, change.Expand = pick(random, []string{"${DB_HOST}", "${NAME}:${SIZE}", "a ${NOPE} #{é}", "x://u:${TIGHT}@h"}), true
	case choice == 2 && field.Generate != nil:
		change.Value, change.Generated = strings.Repeat("ab12", 16), true
	case choice == 3 && field.Secret && !field.PasswordOnly:
		change.Value = pick(random, []string{store.Mask, "****", "x" + store.Mask})
	case choice < 5 && len(field.Options) > 0:
		change.Value = pick(random, field.Options)
	case choice < 7:
		change.Value = pick(random, likelyValues)
	default:
		change.Value = hardValue(random)
	}
	return change
}

// handEdited drops, moves and rewrites lines, with no care for what the loaders make of them.
func handEdited(random *rand.Rand, text string) string {
	var lines []string
	keepComments := random.IntN(3) > 0
	for _, entry := range envfile.Parse(text).Entries {
		choice := random.IntN(12)
		switch {
		case choice == 0, !keepComments && entry.Kind != envfile.Assignment:
		case choice < 3 && entry.Key != "":
			quote := pick(random, []string{"", "", `"`, "'"})
			head := pick(random, []string{"K=", "K=", "K=", "export K=", "  K=", "K = ", "K: ", "# K=", "K=old\nK="})
			tail := pick(random, []string{"", "", " ", " # note", "\t#note", "#x"})
			key := pick(random, []string{entry.Key, entry.Key, entry.Key, strings.ToLower(entry.Key)})
			value := pick(random, []string{hardValue(random), hardValue(random), hardValue(random), pick(random, unquotedBlocks)})
			lines = append(lines, strings.ReplaceAll(head, "K", key)+quote+value+quote+tail+"\n")
		case choice == 3 && random.IntN(4) == 0:
			lines = slices.Insert(lines, random.IntN(len(lines)+1), entry.Raw, "STRANGER=1\n", "not a setting\n")
		default:
			lines = append(lines, entry.Raw)
		}
	}
	text = strings.TrimLeft(strings.Join(lines, ""), "\ufeff")
	if random.IntN(5) == 0 {
		text = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
	}
	return text
}
