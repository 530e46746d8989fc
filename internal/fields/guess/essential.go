package guess

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// guessEssentials finds the empty keys that the app plainly cannot do without, though no comment says so.
func (g *guesser) guessEssentials() {
	above := g.emptyAboveOptionalPart()
	for i, stem := range g.stems {
		f := &g.fields[i]
		if !g.isUnanswered(i) {
			continue
		}
		var reason message.Text
		switch {
		case slices.Contains(above, i) && !g.says(i, clue.Prose.SpeaksOfDefault):
			reason = message.New("It is empty, and stands above the template's optional part.")
		case g.isOfPlatform(stem) && !g.says(i, clue.Prose.LeavesDoubt):
			reason = message.New("The app's pages are built on this service.")
		case !stem.IsDatabaseAddress() && !stem.EndsIn("EMAIL") && i >= firstKeys, g.says(i, clue.Prose.LeavesDoubt):
			continue
		case stem.IsDatabaseAddress() && !g.hasOtherDatabase(i):
			reason = message.New("The app needs a database, and the template gives no address for one.")
		case stem.Is("ADMIN_EMAIL") || stem.EndsIn("EMAIL") && stem.Has("SUPERUSER", "SUPERADMIN"):
			reason = message.New("The app needs to know who its administrator is.")
		case i < firstKeys && isModelKey(stem) && !g.hasOtherProvider(i):
			reason = message.New("The template opens with it, and has no other AI provider switched on.")
		default:
			continue
		}
		f.Level = fields.Required
		f.Learn(fields.AboutNeed, fields.Source{Reason: reason})
	}
}

const firstKeys = 3

// platforms hold an app's data or its accounts. An app that builds the first key into its pages does not start without them.
var platforms = [...][]string{
	{"SUPABASE_URL", "SUPABASE_ANON_KEY", "SUPABASE_PUBLISHABLE_KEY", "SUPABASE_SERVICE_ROLE_KEY", "SUPABASE_SECRET_KEY"},
	{"CLERK_PUBLISHABLE_KEY", "CLERK_SECRET_KEY"},
	{"CONVEX_URL"},
}

func (g *guesser) isOfPlatform(stem clue.Name) bool {
	for _, keys := range platforms {
		if stem.Is(keys...) {
			inPages := cmp.Or(g.field("NEXT_PUBLIC_"+keys[0]), g.field("VITE_"+keys[0]), g.field("PUBLIC_"+keys[0]))
			return inPages != nil && !inPages.Disabled && !g.says(g.positions[inPages.Key], clue.Prose.LeavesDoubt)
		}
	}
	return false
}

func (g *guesser) hasOtherProvider(at int) bool {
	for i, stem := range g.stems {
		if i != at && !g.fields[i].Disabled && isModelKey(stem) {
			return true
		}
	}
	return false
}

func isModelKey(name clue.Name) bool {
	vendor, rest := name.Vendor()
	return vendor.Kind == clue.Model && rest.Is("API_KEY")
}

// isUnanswered reports whether a key is active and empty, with no word on what the app does then.
func (g *guesser) isUnanswered(i int) bool {
	f := &g.fields[i]
	if f.Default != "" || f.Disabled || f.Type == fields.Boolean || g.needs[i] != clue.Unsaid {
		return false
	}
	return f.Level == fields.Optional && f.RequiredWhen == nil && len(f.FallsBackTo) == 0
}

// says puts a question to each comment and heading that covers a key.
func (g *guesser) says(i int, question func(clue.Prose) bool) bool {
	k := &g.keys[i]
	return slices.ContainsFunc([]string{k.Own, k.Shared, k.Intro, strings.Join(k.Section, "\n")}, func(text string) bool {
		return question(clue.ReadProse(text))
	})
}

// hasOtherDatabase reports whether the template shows another way to the database: SQLite, or a host by itself.
func (g *guesser) hasOtherDatabase(at int) bool {
	const reach = 12
	for i := max(0, at-reach); i < min(len(g.fields), at+reach); i++ {
		f, stem := &g.fields[i], g.stems[i]
		ofDatabase := stem[:1].Has("DB", "DATABASE", "SQLITE") || isDatabaseWord(stem[0])
		otherURL := stem.IsDatabaseAddress() && (f.Default != "" || i < at)
		otherAddress := i != at && !f.Disabled && (otherURL || stem.EndsIn("HOST"))
		if ofDatabase && (otherAddress || strings.Contains(strings.ToLower(f.Key+f.Default+f.Description), "sqlite")) {
			return true
		}
	}
	return false
}

// A template that leaves more keys empty than this does not mean that each is needed.
const mostEssentials = 6

// emptyAboveOptionalPart lists the empty keys that stand before a heading such as "Optional settings".
func (g *guesser) emptyAboveOptionalPart() []int {
	var empty []int
	for i := range g.keys {
		k := &g.keys[i]
		switch {
		case k.AfterOptional:
			return empty
		case k.Default == "" && !k.Disabled:
			if empty = append(empty, i); len(empty) > mostEssentials {
				return nil
			}
		}
	}
	return nil
}
