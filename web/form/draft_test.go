package form

import (
	"net/url"
	"reflect"
	"testing"

	"configui/internal/edit"
)

func TestOnlyTouchedRowsAreChanges(t *testing.T) {
	stored := func(text string) Entry { return Entry{Key: "K", Text: Shown(text)} }
	reference := Entry{Key: "K", Text: "${A}", Expand: true}
	address := stored("pg://me@db")
	for name, c := range map[string]struct {
		posted url.Values
		want   []edit.Change
	}{
		"untouched":               {url.Values{stored("a").ValueName(): {"a"}}, nil},
		"line ends of a textarea": {url.Values{stored("a\nb\r").ValueName(): {"a\r\nb\r\n"}}, nil},
		"a stray byte":            {url.Values{stored("caf\xe9").ValueName(): {"caf\uFFFD"}}, nil},
		"a withheld secret":       {url.Values{stored("").ValueName(): {""}}, nil},
		"a reference":             {url.Values{reference.ValueName(): {"${A}"}, "x.K": {"on"}}, nil},
		"a URL and no password":   {url.Values{address.ValueName(): {address.Text}, "p.K": {""}}, nil},

		"typed":                {url.Values{stored("a").ValueName(): {"b\r\nc"}}, []edit.Change{{Key: "K", Value: "b\nc"}}},
		"emptied":              {url.Values{stored("a").ValueName(): {""}}, []edit.Change{{Key: "K"}}},
		"cleared secret":       {url.Values{stored("").ValueName(): {""}, "m.K": {"empty"}}, []edit.Change{{Key: "K"}}},
		"unset radios":         {url.Values{"m.K": {"unset"}}, []edit.Change{{Key: "K", Unset: true}}},
		"typed after unset":    {url.Values{stored("a").ValueName(): {"b"}, "m.K": {"unset"}}, []edit.Change{{Key: "K", Value: "b"}}},
		"made literal":         {url.Values{reference.ValueName(): {"${A}"}}, []edit.Change{{Key: "K", Value: "${A}"}}},
		"a URL's other host":   {url.Values{address.ValueName(): {"pg://me@new"}, "p.K": {""}}, []edit.Change{{Key: "K", Value: "pg://me@new", KeepPassword: true}}},
		"a pasted whole URL":   {url.Values{address.ValueName(): {"pg://me:own@db"}, "p.K": {""}}, []edit.Change{{Key: "K", Value: "pg://me:own@db"}}},
		"a URL after clearing": {url.Values{address.ValueName(): {"pg://me@new"}, "p.K": {""}, "m.K": {"empty"}}, []edit.Change{{Key: "K", Value: "pg://me@new"}}},
		"a new password":       {url.Values{address.ValueName(): {address.Text}, "p.K": {"p@ss"}}, []edit.Change{{Key: "K", Value: address.Text, Password: new("p@ss")}}},
		"a removed password":   {url.Values{address.ValueName(): {address.Text}, "p.K": {""}, "m.K": {"no-password"}}, []edit.Change{{Key: "K", Value: address.Text}}},
	} {
		if got := Parse(c.posted).Edit().Changes; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestADraftSurvivesItsHiddenFields(t *testing.T) {
	draft := Draft{
		Entries: []Entry{
			{Key: "a.b", Text: "${x}\ny", Expand: true},
			{Key: "b", Mode: Unset},
			{Key: "c", Text: "pg://me@db", SplitURL: true, Password: "p"},
		},
		Revision: "r", Force: []string{"b"}, Repairs: []string{"1", "2"}, Sync: true, Undo: "u", Restore: "v",
		Made: map[string]string{"d": "made"}, Ahead: true, TakeDefaults: []string{"e"}, KeepDefaults: []string{"f", "g"},
		Only: true, Imported: true, CopyFrom: "other", Copy: []string{"h"}, Format: "json",
	}
	posted := url.Values{}
	for _, input := range draft.Inputs() {
		posted.Add(input.Name, input.Value)
	}
	if got := Parse(posted); !reflect.DeepEqual(got, draft) {
		t.Errorf("got %+v, want %+v", got, draft)
	}
}
