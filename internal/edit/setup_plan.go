package edit

import (
	"slices"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
	"configui/internal/setup"
)

// setupState is what a plan has worked out beyond the person's own requests.
type setupState struct{ draft *setup.Draft }

// isFirstSetup reports whether the edit makes the settings that the app first starts on.
func (pl *plan) isFirstSetup() bool { return !pl.before.Exists || pl.edit.Setup && pl.before.Committed }

func (pl *plan) objectToExistingFile() {
	switch name := pl.before.Names.Env; {
	case !pl.edit.Init || !pl.before.Exists:
	case pl.before.Committed:
		pl.object("", Unconfirmed, message.New("{0} comes with the app, and git tracks it. Setting it up writes secrets into it, so take care not to commit it.", name))
	default:
		pl.objections = []Objection{{Kind: Refused, Message: message.New("{0} exists already, and is left as it is. `configui sync` adds the template's new keys.", name)}}
	}
}

// makeValues gives a value to the requests that ask for a new secret or a hash.
func (pl *plan) makeValues() {
	s := pl.before
	pl.draft = s.Setup.Draft(s.setupValues(), pl.edit.Made)
	for _, change := range pl.edit.Changes {
		f := s.Schema.Field(change.Key)
		if f == nil || !change.Generate && !change.Hash {
			continue
		}
		made, err := pl.makeValue(f, change)
		if err != nil {
			pl.object(f.Key, Refused, message.Of(err))
		}
		// For a public key the private one is made, which it then follows.
		if err != nil || made.Key != f.Key {
			pl.withdraw(f.Key)
		}
		if err == nil {
			pl.request(Change{Key: made.Key, Value: made.Value, Generate: change.Generate}, typed)
			pl.requests[pl.position[s.fold(made.Key)]].cause = made.Cause
		}
	}
}

func (pl *plan) makeValue(f *fields.Field, change Change) (setup.Change, error) {
	s := pl.before
	switch {
	case change.Hash:
		hash, err := s.Setup.Hash(s.setupValues(), f.Key, change.Value)
		return setup.Change{Key: f.Key, Value: hash}, err
	case s.Setup.CanMake(f.Key):
	case f.PasswordOnly || f.Type == fields.URL:
		return setup.Change{}, message.New("This is a URL. Generate the key that sets its server's password, and the URL follows.")
	case f.Role == fields.IssuedSecret:
		pl.object(f.Key, Guessed, message.New("This is given out by a vendor or by a server that exists already, so one that is made up will not work."))
	default:
		pl.object(f.Key, Guessed, message.New("Nothing says that a random value will do here."))
	}
	return pl.draft.Generate(f.Key)
}

func (pl *plan) withdraw(key string) {
	requests := slices.DeleteFunc(pl.requests, func(r request) bool { return pl.before.fold(r.Key) == pl.before.fold(key) })
	pl.requests, pl.position = requests, make(map[string]int, len(requests))
	for i, r := range requests {
		pl.position[pl.before.fold(r.Key)] = i
	}
}

// setUp adds what follows from the accepted requests, and the secrets of a first file or of a sync's new keys.
func (pl *plan) setUp(file *envfile.File, accepted []request) []request {
	start, d := pl.before, pl.draft
	if file != start.File {
		start = start.with(file)
	}
	d.Ask(start.setupValues(), pl.askedChanges(start, accepted))
	if pl.edit.Undo != "" || pl.edit.Restore != "" {
		return accepted // what comes back stood together before, so only other files have to follow
	}
	if pl.edit.URL != "" {
		if err := d.MoveTo(pl.edit.URL); err != nil {
			pl.object(AddressKey, Refused, message.Of(err))
		}
	}
	if others := pl.edit.others; others != nil && !pl.edit.Only {
		d.FollowShared(others.file, others.shared, pl.isFirstSetup())
	}
	if !pl.edit.Only && len(accepted)+len(d.Changes) > 0 {
		d.Follow()
	}
	if occasion, isOne := pl.occasion(); isOne {
		d.MakeSecrets(occasion)
		if !start.OverTemplate() {
			d.DropUnused(occasion.IsNew)
		}
	}
	for _, c := range d.Changes {
		from, requested := pl.sourceOf(c.Key)
		if requested {
			accepted = slices.DeleteFunc(accepted, func(r request) bool { return r.Key == c.Key })
		} else {
			from = trusted
		}
		pl.request(Change{Key: c.Key, Value: c.Value, Expand: c.Expand, Unset: c.Unset}, from)
		r := &pl.requests[pl.position[start.fold(c.Key)]]
		r.cause, r.follows = c.Cause, c.Follows
		if r.written() != start.written(r.Key) && (r.written() == pl.before.written(r.Key) || pl.isNeeded(*r)) {
			accepted = append(accepted, *r)
		}
	}
	return accepted
}

// askedChanges has every requested key, so that one whose request was dropped is not given another value.
func (pl *plan) askedChanges(start *Snapshot, accepted []request) []setup.Change {
	wanted := make(map[string]written, len(accepted))
	for _, r := range accepted {
		wanted[r.Key] = r.written()
	}
	changes := make([]setup.Change, len(pl.requests))
	for i, r := range pl.requests {
		w, isAccepted := wanted[r.Key]
		if !isAccepted {
			w = start.written(r.Key)
		}
		changes[i] = setup.Change{Key: r.Key, Value: w.text, Expand: w.expands, Unset: !w.set}
		samePassword := secret.Password(w.text) == secret.Password(start.written(r.Key).text)
		changes[i].KeepsPassword = isAccepted && r.KeepPassword && samePassword
	}
	return changes
}

func (pl *plan) occasion() (setup.Occasion, bool) {
	s, isFirst := pl.before, pl.isFirstSetup()
	if pl.edit.KeepSamples || !isFirst && len(pl.adopted) == 0 {
		return setup.Occasion{}, false
	}
	adopted, below := setOf(pl.adopted), map[string]bool{}
	for _, layer := range s.layersBelow() {
		for key := range s.Loaders.Read(layer.File) {
			below[s.name(key)] = true
		}
	}
	return setup.Occasion{
		IsNew:      func(key string) bool { return (isFirst || adopted[key]) && !s.isSupplied(key) },
		IsRunning:  func(key string) bool { return below[key] || s.Committed },
		FileExists: s.Exists,
		IsShipped:  isFirst && s.Committed,
		Deliberate: isFirst && pl.edit.Setup && !pl.edit.KeepInForce,
		Together:   pl.edit.others != nil,
	}, true
}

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
		if problem.Elsewhere && (pl.edit.others != nil || pl.edit.Only) {
			continue // the other file follows, or is meant not to
		}
		keys := append([]string{problem.Key}, problem.Involved...)
		if i := slices.IndexFunc(keys, changed); problem.Stops && i >= 0 {
			pl.object(keys[i], Guessed, problem.Message)
		}
	}
	pl.askAboutRenames()
	// Leaving out a key that has to follow would part it from the one that it follows.
	for _, skipped := range pl.skipped {
		if at, requested := pl.position[pl.before.fold(skipped.Key)]; requested && skipped.Refused && pl.requests[at].cause == setup.FollowsKey {
			why := message.New("It has to follow {0}, and cannot. {1}", pl.requests[at].follows, skipped.Message)
			pl.objections = append(pl.objections, Objection{Key: skipped.Key, Kind: Refused, Message: why})
		}
	}
}

// askAboutRenames takes a database for unused while the password that configui made for it is fresh.
func (pl *plan) askAboutRenames() {
	if pl.isFirstSetup() {
		return
	}
	asked := map[string]bool{}
	for _, rename := range pl.before.Setup.Renames(pl.before.setupValues(), pl.after.setupValues()) {
		switch {
		case asked[rename.Key]:
		case pl.isFresh(rename.PasswordKey):
			pl.notes = append(pl.notes, message.New("{0}: {1}", rename.Key, rename.Message))
		default:
			pl.object(rename.Key, Unconfirmed, rename.Message)
		}
		asked[rename.Key] = true
	}
}

func (pl *plan) withSetup(review *Review) *Review {
	review.Made, review.InForce, review.Advice = pl.draft.Made, pl.draft.InForce, slices.Concat(pl.draft.Advice, review.Advice)
	if pl.edit.Init && pl.before.Committed {
		review.NewSecrets = nil // one objection speaks of git for the whole file
	}
	for i := range review.Differences {
		d := &review.Differences[i]
		if at, requested := pl.position[pl.before.fold(d.Key)]; requested {
			d.Cause, d.Follows = pl.requests[at].cause, pl.requests[at].follows
		}
	}
	return review
}
