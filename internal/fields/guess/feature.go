package guess

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/fields/outline"
	"configui/internal/message"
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

// guessFeatures runs once all fields are known.
func (g *guesser) guessFeatures() {
	groups := g.groups()
	selectors := g.selectors()
	providers := 0
	for _, gr := range groups {
		if gr.vendor.Kind == clue.Model && gr.has(member.isActiveSecret) {
			providers++
		}
	}
	taken := map[string]bool{}
	for _, gr := range groups {
		if !gr.has(member.connects) {
			continue
		}
		gr.pair = gr.findPair()
		feature := &fields.Feature{Name: g.nameOf(gr, taken)}
		onAtFirst := g.findSwitch(feature, gr, selectors)
		reason := message.New("It matters only while {0} chooses {1}.", feature.Switch, feature.Name)
		if feature.When == nil {
			if !g.isOptional(gr, providers) {
				continue
			}
			reason = message.New("It seems to belong to {0}, which the app can do without.", feature.Name)
		}
		taken[feature.Name] = true
		g.fill(feature, gr, onAtFirst, reason)
	}
}

// Keys of one vendor that stand further apart than this serve different ends, such as sign-in and maps.
const widestGap = 4

// groups sorts the keys by the boolean that their names start with, else by vendor, else by first word.
func (g *guesser) groups() []*group {
	var all []*group
	toggled, latest := g.toggles(), map[string]*group{}
	for i := range g.fields {
		m := member{Field: &g.fields[i], index: i}
		gr := toggled.find(g.stems[i], &m)
		if gr == nil {
			var vendor clue.Vendor
			vendor, m.rest = g.stems[i].Vendor()
			word := cmp.Or(strings.ToUpper(vendor.Name), g.stems[i][0])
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
	return cmp.Or(vendor, outline.SentenceCase(gr.word)) + " (" + gr.members[0].Key + ")"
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
	return m.Secret && m.Generate == nil || m.isStandIn() || isAddress && (m.Default == "" || m.Disabled)
}

func (m member) isActiveSecret() bool { return m.Secret && !m.Disabled }

// isStandIn tells a placeholder, which cannot work, from a published sample, which may.
func (m member) isStandIn() bool {
	return m.Placeholder && !m.Disabled && !m.PasswordOnly && clue.IsPlaceholder(m.Default)
}

func (m member) isSample() bool { return m.Placeholder && !m.Disabled && !m.isStandIn() }

func (m member) isRequired() bool { return m.Level == fields.Required }

func (m member) isMailServer() bool {
	return m.rest.Is("HOST", "SERVER", "SERVER_HOST", "HOSTNAME", "ADDRESS")
}

// isCredential tells what a vendor gives out from a secret of the app's own.
func (m member) isCredential() bool {
	ofClient := m.rest.Has("API", "CLIENT", "OAUTH", "ACCESS", "BOT") || m.rest.Is("TOKEN", "APIKEY", "DSN")
	return m.Secret && m.Generate == nil && ofClient
}

// The first words of keys that are about the app itself, whatever the comments say.
func isCoreWord(word string) bool {
	return clue.Name{word}.Has("APP", "API", "AUTH", "ADMIN", "ACCESS", "BASIC", "DEFAULT", "FILE", "JWT", "LOCAL", "MASTER", "PASSWORD", "ROOT",
		"SECRET", "SERVER", "SESSION", "TOKEN", "USER", "WEB", "DB", "DATABASE", "REDIS", "VALKEY") || isDatabaseWord(word)
}

func isDatabaseWord(word string) bool {
	return clue.Name{word}.Has("POSTGRES", "POSTGRESQL", "PG", "MYSQL", "MARIADB", "MONGO", "MONGODB")
}

// The key that an app is built on stands among its first few.
const leadingKeys = 10

// isOptional decides on a group with no switch. Where the template has put a value in, doubt leaves it a question.
func (g *guesser) isOptional(gr *group, providers int) bool {
	kind := gr.vendor.Kind
	switch {
	case gr.has(member.isRequired), kind == 0 && (isCoreWord(gr.word) || !gr.has(member.isCredential)):
		return false
	case kind == clue.Extra, kind == clue.Mail:
		return true
	case gr.has(member.isSample):
		return false
	case !gr.has(member.isStandIn), providers > 1 && kind != clue.Storage && gr.word != "LLM":
		return true
	case gr.members[0].index < leadingKeys:
		return g.says(gr.members[0].index, func(p clue.Prose) bool { return p.Need() == clue.Optional })
	}
	// Files may have nowhere to go but the bucket.
	return kind != 0 && !gr.has(member.isBucket) || g.saysOptional(gr)
}

// saysOptional reads all that the template says about the first key of a group that has to be filled in.
func (g *guesser) saysOptional(gr *group) bool {
	lead := gr.members[max(0, slices.IndexFunc(gr.members, member.isStandIn))]
	return g.says(lead.index, clue.Prose.CallsItOptional)
}

func (g *guesser) fill(feature *fields.Feature, gr *group, onAtFirst bool, reason message.Text) {
	// Some apps read their mail settings whether or not they send any, and stop if one is missing.
	hasStandInServer := gr.has(func(m member) bool { return m.isMailServer() && m.isStandIn() })
	mayBeUnset := gr.vendor.Kind != clue.Mail || feature.When != nil || hasStandInServer || g.saysOptional(gr)
	// A template that ships with the feature on and a key empty presumably works like that.
	wantsEmpty := !onAtFirst || gr.vendor.Kind == clue.Model
	for _, m := range gr.members {
		if m.Key == feature.Switch {
			continue
		}
		m.Feature, feature.Keys = feature, append(feature.Keys, m.Key)
		m.Learn(fields.AboutFeature, fields.Source{Reason: reason})
		if m.isStandIn() && mayBeUnset {
			feature.StandIns = append(feature.StandIns, m.Key)
		}
		if m.isRequired() && !onAtFirst {
			m.Level, feature.Needs = fields.Optional, append(feature.Needs, m.Key)
		} else if gr.needs(m) && (wantsEmpty || m.isStandIn()) && !g.mayBeEmpty(m) {
			feature.Needs = append(feature.Needs, m.Key)
		}
	}
}

// needs goes by the names that vendors use for what every client must send.
func (gr *group) needs(m member) bool {
	switch {
	case gr.vendor.Kind == clue.Mail:
		return m.isMailServer()
	case m.isStandIn():
		return true
	case gr.pair[0] != "":
		return m.rest.Is(gr.pair[:]...)
	case gr.vendor.Kind == clue.Storage:
		// Its keys may come with the machine that the app runs on.
		return m.rest.Is("BUCKET", "BUCKET_NAME", "S3_BUCKET", "S3_BUCKET_NAME", "STORAGE_BUCKET_NAME")
	}
	return m.rest.Is("API_KEY", "APIKEY", "BOT_TOKEN", "SITE_KEY", "SECRET_KEY", "PUBLIC_KEY", "ACCOUNT_SID")
}

// mayBeEmpty reports whether the key's own comment lets it off. "Optional" above a group's first key is about the group.
func (g *guesser) mayBeEmpty(m member) bool {
	isLead := m.Feature.Keys[0] == m.Key
	return len(m.FallsBackTo) > 0 || !isLead && !m.isStandIn() && g.needs[m.index] == clue.Optional
}
