package guess

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/fields/outline"
	"configui/internal/secret"
)

// group is the keys that may make up a feature.
type group struct {
	word    string // what their names share: a vendor's name, or their first words
	vendor  clue.Vendor
	members []member
	toggle  *fields.Field // the boolean that switches them on, or nil
	pair    [2]string     // how the names of its client's ID and secret end, if it has those
}

type member struct {
	*fields.Field
	index int
	rest  clue.Name // the words after those that the group shares
}

// Keys of one vendor that stand further apart than this serve different ends, such as sign-in and maps.
const widestGap = 4

// groups sorts the keys by the boolean that their names start with, else by vendor, else by first word.
func (g *guesser) groups(toggled toggles) []*group {
	var all []*group
	latest := map[string]*group{}
	for i := range g.fields {
		m := member{Field: &g.fields[i], index: i}
		gr := toggled.find(g.stems[i], &m)
		if gr == nil {
			var vendor clue.Vendor
			vendor, m.rest = g.stems[i].Vendor()
			word := cmp.Or(strings.ToUpper(vendor.Name), g.stems[i][0])
			if at := slices.Index(g.stems[i], "OAUTH"); vendor.Kind == 0 && at >= 0 {
				// Whoever the provider is, this is one more way to sign in.
				vendor.Kind, word, m.rest = clue.Extra, strings.Join(g.stems[i][:at+1], "_"), g.stems[i][at+1:]
			}
			if len(g.stems[i]) > 1 && g.stems[i][0] == "TEST" {
				vendor, word = clue.Vendor{Name: "Tests", Kind: clue.Extra}, "TEST"
			}
			if vendor.Kind == 0 && m.isStandInCertificate(g.stems[i]) {
				vendor, word = clue.Vendor{Name: "TLS certificate", Kind: clue.Extra}, "TLS"
			}
			if vendor.Kind != 0 && toggled[word] != nil {
				gr = toggled[word]
			} else if gr = latest[word]; gr == nil || gr.endsBefore(m) {
				gr = &group{word: word, vendor: vendor}
				latest[word] = gr
			}
		}
		if gr.members = append(gr.members, m); len(gr.members) == 1 {
			all = append(all, gr)
		}
	}
	return all
}

func (gr *group) endsBefore(m member) bool {
	return gr.vendor.Kind != clue.Mail && m.index-gr.members[len(gr.members)-1].index > widestGap
}

func (gr *group) has(test func(member) bool) bool { return slices.ContainsFunc(gr.members, test) }

// nameOf prefers the vendor's name, then the words that the keys share, then the first key.
func (g *guesser) nameOf(gr *group, taken map[string]bool) string {
	shared := g.stems[gr.members[0].index]
	for _, m := range gr.members {
		stem, n := g.stems[m.index], 0
		for n < min(len(shared), len(stem)) && shared[n] == stem[n] && (n == 0 || !isAboutCredential(stem[n])) {
			n++
		}
		shared = shared[:n]
	}
	vendor := gr.vendor.Name
	if vendor == "S3" && !gr.has(member.isBucket) {
		vendor = "AWS"
	}
	for _, name := range [...]string{vendor, outline.SentenceCase(strings.Join(shared, " "))} {
		if name != "" && !taken[name] {
			return name
		}
	}
	return cmp.Or(vendor, outline.SentenceCase(strings.ReplaceAll(gr.word, "_", " "))) + " (" + gr.members[0].Key + ")"
}

func isAboutCredential(word string) bool {
	return clue.Name{word}.Has("API", "KEY", "KEYS", "TOKEN", "SECRET", "CLIENT", "OAUTH", "ACCESS", "APP", "URL", "PASSWORD")
}

// findPair tells how a group names the two halves of an OAuth client.
func (gr *group) findPair() [2]string {
	for _, pair := range [...][2]string{
		{"CLIENT_ID", "CLIENT_SECRET"}, {"CLIENT_ID", "SECRET"}, {"OAUTH_CLIENT_ID", "OAUTH_CLIENT_SECRET"},
		{"CONNECT_CLIENT_ID", "CONNECT_CLIENT_SECRET"}, {"OAUTH_KEY", "OAUTH_SECRET"}, {"APP_ID", "APP_SECRET"}, {"ID", "SECRET"},
	} {
		if gr.has(func(m member) bool { return m.rest.Is(pair[0]) }) && gr.has(func(m member) bool { return m.rest.Is(pair[1]) }) {
			return pair
		}
	}
	return [2]string{}
}

func (m member) isBucket() bool { return m.rest.Has("BUCKET") }

// connects reports whether a key is of the kind that a person fills in to use a service.
func (m member) connects() bool {
	isAddress := m.Type == fields.Host || m.rest.Is("URL", "HOST", "SERVER", "ENDPOINT", "DSN", "BUCKET")
	isUnset := m.Default == "" || m.Disabled
	comesFromElsewhere := m.Secret && m.Generate == nil
	return comesFromElsewhere || m.isStandIn() || isAddress && isUnset
}

func (m member) isActiveSecret() bool { return m.Secret && !m.Disabled }

// isStandIn tells a placeholder, which cannot work, from a published sample, which may.
func (m member) isStandIn() bool {
	return m.Placeholder && !m.Disabled && !m.PasswordOnly && (clue.IsPlaceholder(m.Default) || m.namesWhatGoesThere())
}

// namesWhatGoesThere tells a sample such as API_KEY or "private-client-secret", for a secret that comes from a vendor.
func (m member) namesWhatGoesThere() bool {
	isOfClient := m.rest.Is("CLIENT_SECRET") && !secret.LooksRandom(m.Default)
	isName := m.Default == strings.ToUpper(m.Default) && clue.ParseName(m.Default).EndsIn("KEY", "TOKEN", "SECRET")
	return m.isCredential() && (isName || isOfClient && clue.ParseName(m.Default).Has("SECRET"))
}

// isStandInCertificate tells the likes of SSL_CA=/path/to/ca.pem, with which an app only fails to start.
func (m member) isStandInCertificate(name clue.Name) bool {
	return name.Has("SSL", "TLS") && strings.Contains(m.Default, "path/to/") && m.isStandIn()
}

func (m member) isSample() bool { return m.Placeholder && !m.Disabled && !m.isStandIn() }

func (m member) isMailServer() bool {
	return m.rest.Is("SERVER", "ADDRESS") || len(m.rest) > 0 && m.rest.EndsIn("HOST", "HOSTNAME")
}

// isCredential tells what a vendor gives out from a secret of the app's own.
func (m member) isCredential() bool {
	ofClient := m.rest.Has("API", "CLIENT", "OAUTH", "ACCESS", "BOT") || m.rest.Is("TOKEN", "APIKEY", "DSN")
	return m.Secret && m.Generate == nil && ofClient
}
