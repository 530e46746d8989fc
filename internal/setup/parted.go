package setup

import (
	"configui/internal/fields"
	"configui/internal/message"
)

// Standing lists the made-up secrets that have a value in a file, each as a change from its sample.
func (s *Setup) Standing(file string, v Values) []Shared {
	var all []Shared
	here := s.sharedIn(file)
	for _, c := range s.credentials {
		if f, value := s.Schema.Listed(c.key), s.Effective(v, c.key); f.Role.IsMadeUp() && value != "" {
			held := here
			held.Key, held.Old, held.New = c.key, f.Default, value
			held.isStanding, held.isOwn = true, f.Role == fields.OwnSecret
			all = append(all, held)
		}
	}
	return all
}

// PartedFrom finds the app's own secrets that would have followed those of other files, and differ from them.
// A server's password has its link.
func PartedFrom(own, others []Shared) []Problem {
	type sample struct{ key, text string }
	bySample := map[sample][]Shared{}
	for _, other := range others {
		at := sample{other.Key, other.Old}
		bySample[at] = append(bySample[at], other)
	}
	var problems []Problem
	for _, secret := range own {
		for _, other := range bySample[sample{secret.Key, secret.Old}] {
			isOfOneApp := secret.isOfStage(other) && !secret.isOfOtherStack(other)
			if isOfOneApp && secret.isOwn && secret.New != other.New {
				problems = append(problems, Problem{Key: secret.Key, Elsewhere: true, Message: message.New(
					"{0} has another value for this, and both came from the same sample. If the two parts of the app share it, `configui set --all --generate {1}` gives both one value.",
					other.File, secret.Key)})
				break
			}
		}
	}
	return problems
}
