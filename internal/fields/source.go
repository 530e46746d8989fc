package fields

import (
	"slices"

	"configui/internal/message"
)

// Evidence is where a fact comes from. A later kind overrules an earlier one.
type Evidence uint8

// The kinds of evidence. All but Declared are guesses, which a person can overrule.
const (
	FromTemplate   Evidence = iota // a key's name, value or comment
	FromConvention                 // what a framework or a common image is known to do
	FromCompose
	Declared // a decorator in the template or the rules file
)

func (e Evidence) String() string {
	return [...]string{"template", "convention", "compose", "declared"}[e]
}

// Source says how something is known.
type Source struct {
	Evidence Evidence
	Place    string // such as "compose.yaml:31"; "" where Reason says it, or for the key's own lines
	Reason   message.Text
}

// Topic is what a fact is about.
type Topic string

// The topics, each with the members of Field that it covers.
const (
	AboutType        Topic = "type"        // Type, Unit, Options
	AboutNeed        Topic = "need"        // Level, RequiredWhen
	AboutSecrecy     Topic = "secrecy"     // Secret, PasswordOnly
	AboutRecipe      Topic = "recipe"      // Generate
	AboutPlaceholder Topic = "placeholder" // Placeholder
	AboutFallback    Topic = "fallback"    // FallsBackTo
	AboutRole        Topic = "role"        // Role
	AboutLink        Topic = "link"        // Links
	AboutDerivation  Topic = "derivation"  // Derived
	AboutAddress     Topic = "address"     // Address
	AboutFeature     Topic = "feature"     // Feature
)

// Fact records the source of something that a Field says.
type Fact struct {
	Topic Topic
	Source
}

// Source gives the latest source on a topic, or the zero Source if nothing has spoken on it.
func (f *Field) Source(topic Topic) Source {
	for _, fact := range slices.Backward(f.Facts) {
		if fact.Topic == topic {
			return fact.Source
		}
	}
	return Source{}
}

// IsKnownSecret leaves out a key that the template lacks, and that is masked only since nothing is known of it.
func (f *Field) IsKnownSecret() bool {
	return f.Secret && (f.Line > 0 || slices.ContainsFunc(f.Facts, func(fact Fact) bool { return fact.Topic == AboutSecrecy }))
}

// Declares reports whether a decorator has spoken on a topic, if only to switch a guess off.
func (f *Field) Declares(topic Topic) bool { return f.Source(topic).Evidence == Declared }

// Learn records a source in place of weaker ones on its topic, and reports whether the caller may
// set the topic's members. It may not if stronger evidence has spoken.
func (f *Field) Learn(topic Topic, source Source) bool {
	if f.Source(topic).Evidence > source.Evidence {
		return false
	}
	// Guesses of one kind add up, but a later decorator replaces an earlier one.
	f.Facts = slices.DeleteFunc(f.Facts, func(old Fact) bool {
		return old.Topic == topic && (old.Evidence < source.Evidence || old.Evidence == Declared)
	})
	f.Facts = append(f.Facts, Fact{topic, source})
	return true
}
