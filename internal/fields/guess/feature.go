package guess

import (
	"slices"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// guessFeatures runs once all fields are known.
func (g *guesser) guessFeatures() {
	toggled := g.toggles()
	groups, selectors := g.groups(toggled), g.selectors(toggled)
	providers, unknown := 0, 0
	for _, gr := range groups {
		if gr.vendor.Kind == clue.Model && gr.has(member.isActiveSecret) {
			providers++
		}
		if gr.isOfUnknownVendor() {
			unknown++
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
		isOneOfMany := unknown >= manyVendors && gr.isOfUnknownVendor()
		if feature.When == nil && !isOneOfMany && !g.isOptional(gr, providers) {
			continue
		}
		reason := message.New("It matters only while {0} chooses {1}.", feature.Switch, feature.Name)
		if feature.Switch == "" {
			reason = message.New("It seems to belong to {0}, which the app can do without.", feature.Name)
		}
		taken[feature.Name] = true
		g.fill(feature, gr, onAtFirst, reason)
	}
}

// An app that has placeholders for this many vendors offers a choice of them.
const manyVendors = 4

// isOfUnknownVendor tells a group with a gap for something that only a vendor can give.
func (gr *group) isOfUnknownVendor() bool {
	isGap := func(m member) bool { return m.isCredential() && m.isStandIn() }
	return gr.vendor.Kind == 0 && !isCoreWord(gr.word) && gr.has(isGap) && !gr.has(member.IsOpen)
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
	case gr.has(member.IsOpen), kind == 0 && (isCoreWord(gr.word) || !gr.has(member.isCredential)):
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
	dropsPair := gr.pair[0] != "" && gr.has(member.isStandIn)
	for _, m := range gr.members {
		if m.Key == feature.Switch || g.isRequiredAsShipped(m, feature) {
			continue
		}
		m.Feature, feature.Keys = feature, append(feature.Keys, m.Key)
		m.Learn(fields.AboutFeature, fields.Source{Reason: reason})
		// Half a client, with a sample ID and no issuer, breaks more apps than none.
		if dropsPair && m.rest.Is(gr.pair[:]...) && m.Default != "" && !m.Disabled {
			m.Placeholder = true
			feature.StandIns = append(feature.StandIns, m.Key)
		} else if m.isStandIn() && mayBeUnset {
			feature.StandIns = append(feature.StandIns, m.Key)
		}
		if m.Level == fields.Required && feature.When != nil && !onAtFirst {
			m.Level, feature.Needs = fields.Optional, append(feature.Needs, m.Key)
		} else if gr.needs(m) && (wantsEmpty || m.isStandIn()) && !g.mayBeEmpty(m) {
			feature.Needs = append(feature.Needs, m.Key)
		}
	}
}

// isRequiredAsShipped tells a required key whose comment names the choice that the template makes, too.
func (g *guesser) isRequiredAsShipped(m member, feature *fields.Feature) bool {
	if m.Level != fields.Required || feature.Switch == "" {
		return false
	}
	chooser := g.field(feature.Switch)
	return chooser.Type != fields.Boolean && chooser.Default != feature.Choice && clue.ReadProse(g.keys[m.index].Own).Names(chooser.Default)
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
