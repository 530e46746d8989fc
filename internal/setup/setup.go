// Package setup works out how an app's settings hang together: which secrets an install makes up,
// which places must hold the same value, and what follows the app's address. It does no I/O.
package setup

import (
	"slices"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/message"
)

// Facts is what the project's other files say.
type Facts struct {
	Compose  *compose.Project // nil without Compose
	Packages []string         // that the manifests depend on, in lower case
	Project  string           // its folder's name
}

// Setup is what is known of a project before any of its values is. It is shared, so it is not changed after Study.
type Setup struct {
	Schema *fields.Schema // the template's, with what Compose and the conventions add
	Facts

	servers          []*server
	programWords     map[string]bool // in the names of the other services
	serviceNames     string          // and their images, in lower case, a service to a line
	appInCompose     bool            // false where Compose runs only databases and the like, so that the app runs on the host
	isMadeForCompose bool            // the template is, and not for running the app from its source
	address          addressFacts

	credentials   []credential
	looselyLinked map[string]bool         // the keys that may be meant to agree with another, and so follow only while they do
	derived       []string                // the keys that are made from another
	needs         map[string]need         // of the secrets that are made up
	literals      map[string]compose.Text // the variables that Compose sets in its own text, by name
	spelledOut    []compose.Variable      // those that hold a secret
	copies        []compose.Copy          // the samples that stand inside a longer text
}

// Study adds to a copy of a template's schema. Each step builds on those before it.
func Study(schema *fields.Schema, facts Facts) *Setup {
	s := &Setup{Schema: schema.Copy(), Facts: facts, needs: map[string]need{}}
	s.studyServers()
	s.studyLogins()
	s.studyLiterals()
	s.studyConventions()
	s.studyCredentials()
	s.studyCopies()
	s.studyDerived()
	s.studyLinks()
	s.studyRoles()
	s.studyAddress()
	s.studyNeeds()
	return s
}

// Problem is a fault in values that are each well formed. It never holds a secret.
type Problem struct {
	Key       string
	Involved  []string // the other keys that can bring it about
	Message   message.Text
	Stops     bool // an edit that brings it about has to be forced
	Published bool // a secret that anybody can look up is in force
	Elsewhere bool // another env file has to change too
}

// Problems lists what would keep the app from working.
func (s *Setup) Problems(v Values) []Problem {
	return slices.Concat(s.partedLinks(v), s.derivedProblems(v), s.fallbackProblems(v), s.builtProblems(v), s.pastingProblems(v), s.addressProblems(v))
}
