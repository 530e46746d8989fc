package edit

import (
	"cmp"
	"slices"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/setup"
)

// AddressKey stands for Edit.URL in an Objection.
const AddressKey = "--url"

func (s *Sources) study() {
	s.templateSchema = cmp.Or(s.templateSchema, s.Schema)
	s.Setup = setup.Study(s.templateSchema, setup.Facts{Compose: s.Compose, Packages: s.Packages})
	s.Schema = s.Setup.Schema
}

func (s *Sources) sameEvidence(other *Sources) bool {
	sameSchema := cmp.Or(s.templateSchema, s.Schema) == cmp.Or(other.templateSchema, other.Schema)
	return sameSchema && s.Compose == other.Compose && s.Committed == other.Committed && slices.Equal(s.Packages, other.Packages)
}

// IsFirstRun reports whether nobody has set the app up: there is no file, or only the one that it ships with.
func (s *Snapshot) IsFirstRun() bool { return !s.Exists || s.Committed }

// Address is where to open the app, or "".
func (s *Snapshot) Address() string { return s.Setup.Address(s.setupValues()) }

func (s *Snapshot) setupValues() setup.Values {
	v := setup.Values{Text: s.sharedPlain(), Expressions: map[string]string{}}
	for key, value := range s.Values {
		if value.Expression != "" && s.fileKey(key) == key {
			v.Expressions[s.name(key)] = value.Expression
		}
	}
	return v
}

// setupState is what a plan has made up or decided beyond its requests.
type setupState struct {
	made    map[string]string
	inForce []string
	advice  []message.Text
}

// setUp adds the changes that follow from the accepted ones.
func (pl *plan) setUp(_ *envfile.File, accepted []request) []request {
	if pl.edit.URL == "" {
		return accepted
	}
	changes, err := pl.before.Setup.FollowAddress(pl.before.setupValues(), pl.edit.URL)
	if err != nil {
		pl.object(AddressKey, Refused, message.Of(err))
	}
	return pl.accept(accepted, changes)
}

// accept requests the changes to keys that have no request yet.
func (pl *plan) accept(accepted []request, changes []setup.Change) []request {
	for _, c := range changes {
		if _, requested := pl.sourceOf(c.Key); requested {
			continue
		}
		pl.request(Change{Key: c.Key, Value: c.Value, Expand: c.Expand, Unset: c.Unset}, trusted)
		r := &pl.requests[len(pl.requests)-1]
		r.cause, r.follows = c.Cause, c.Follows
		if r.written() != pl.before.written(r.Key) && pl.isNeeded(*r) {
			accepted = append(accepted, *r)
		}
	}
	return accepted
}

func (s *Snapshot) setupProblems() []setup.Problem { return s.Setup.Problems(s.setupValues()) }

// checkSetup objects to the faults that the edit brings about in values that are each well formed.
func (pl *plan) checkSetup() {
	if len(pl.requests) == 0 {
		return
	}
	changed := func(key string) bool {
		_, requested := pl.sourceOf(key)
		return requested && pl.changesEffect(key)
	}
	for _, problem := range pl.after.setupProblems() {
		keys := append([]string{problem.Key}, problem.Involved...)
		if i := slices.IndexFunc(keys, changed); problem.Stops && i >= 0 {
			pl.object(keys[i], Guessed, problem.Message)
		}
	}
}

func (pl *plan) withSetup(review *Review) *Review {
	review.Made, review.InForce, review.Advice = pl.made, pl.inForce, pl.advice
	for i := range review.Differences {
		d := &review.Differences[i]
		if at, requested := pl.position[pl.before.fold(d.Key)]; requested {
			d.Cause, d.Follows = pl.requests[at].cause, pl.requests[at].follows
		}
	}
	return review
}
