package edit

import (
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
	"configui/internal/secret"
)

// checkRequests looks at each request on its own, and gives those that can be applied.
func (pl *plan) checkRequests() []request {
	s := pl.before
	accepted := make([]request, 0, len(pl.requests))
	unknown := 0
	for i := range pl.requests {
		r := &pl.requests[i]
		f := s.Schema.Field(r.Key)
		if f == nil {
			unknown++
			pl.rejectUnknown(*r, unknown <= mostSuggestions)
			continue
		}
		r.Key = f.Key
		if why := s.complete(r); !why.IsZero() {
			pl.object(r.Key, Refused, why)
			continue
		}
		if pl.isNeeded(*r) {
			accepted = append(accepted, *r)
		}
	}
	return accepted
}

func (pl *plan) rejectUnknown(r request, suggest bool) {
	lacking := UnknownKey{Key: r.Key}
	if suggest {
		lacking.Nearest = pl.before.Schema.Nearest(r.Key)
	}
	if why := pl.before.notInTemplate(lacking); r.source == typed {
		pl.object(r.Key, Refused, why)
	} else {
		pl.skip(r.Key, why)
	}
}

// complete gives a request its final value, or says why it must not be saved.
func (s *Snapshot) complete(r *request) message.Text {
	if r.Unset {
		return message.Text{}
	}
	masked := secret.LooksMasked(r.Value) || r.Password != nil && secret.LooksMasked(*r.Password)
	if masked && s.IsSecret(r.Key) && r.written() != s.written(r.Key) {
		return message.New("This is the mask that stands for a hidden secret, not the secret. Enter the secret itself, or leave the setting as it is.")
	}
	if len(r.Value) > envfile.MaxValueSize {
		return envfile.ValueTooLarge()
	}
	if r.Expand && envfile.IsWellFormed(r.Value) && len(envfile.NamesIn(r.Value)) == 0 {
		r.Value, r.Expand = envfile.Resolve(r.Value, nothingSet), false
	}
	if (r.KeepPassword || r.Password != nil) && !s.mergePassword(r) {
		return message.New("The password can only go into a whole URL, such as postgres://user@host/name. Complete the URL, or clear the password.")
	}
	return message.Text{}
}

func nothingSet(string) (string, bool) { return "", false }

// mergePassword puts a password into a request's URL. One typed into the URL itself beats the stored one.
func (s *Snapshot) mergePassword(r *request) bool {
	stored, _ := s.Value(r.Key)
	storedRest, storedPassword := s.SplitPassword(r.Key)
	rest, password, _ := secret.SplitPassword(r.Value)
	switch {
	case r.Password != nil && *r.Password != "":
		password = *r.Password
	case password != "" || r.Password != nil || storedPassword == "" || !secret.InheritsPassword(storedRest, r.Value):
		return true
	default:
		password = storedPassword
	}
	if rest == storedRest && password == storedPassword && stored.Expression == "" && !r.Expand {
		r.Value = stored.Text // with its own way of encoding the password
		return true
	}
	joined, ok := secret.JoinPassword(rest, password)
	if r.Password == nil && strings.Count(joined, "$") < strings.Count(rest, "$") {
		return true // a reference was typed as the password
	}
	// If the password could not be found there again, it would be shown as part of the URL.
	if _, found, _ := secret.SplitPassword(joined); !ok || found != password {
		return false
	}
	r.Value = joined
	return true
}

// isNeeded drops a request that has nothing to do, and objects to one that overwrites an unseen change.
func (pl *plan) isNeeded(r request) bool {
	s := pl.before
	stored, set := s.Value(r.Key)
	fromBelow := set && stored.Line == 0
	switch {
	case r.Unset && fromBelow:
		pl.skip(r.Key, message.New("{0} itself sets this, so {1} cannot unset it. Give it an empty value instead.", s.origins[s.fileKey(r.Key)].file, s.Names.Env))
		return false
	case r.written() != s.written(r.Key):
		pl.objectToConflict(r.Key)
		return true
	case r.source == imported && !s.IsFirstRun(): // on a first run, it keeps a sample from being replaced
		pl.skip(r.Key, message.New("It has this value already."))
		return false
	}
	// The same value still gets a new spelling if a loader misreads the old one.
	return !fromBelow
}

func (pl *plan) objectToConflict(key string) {
	s := pl.before
	switch missed := pl.edit.Seen.missed(s, key); {
	case pl.facts.RevisionUnknown, missed && !pl.edit.Seen.areOurs():
		pl.object(key, Conflict, message.New("configui was restarted after you loaded this setting, and cannot tell whether someone has changed it since. {0}", s.describe(key)))
	case pl.facts.Changed[s.fold(key)], missed:
		pl.object(key, Conflict, message.New("This was changed elsewhere since you loaded it. {0}", s.describe(key)))
	}
}

// describe says what a key is now, masked.
func (s *Snapshot) describe(key string) message.Text {
	switch now := s.written(key); {
	case !now.set:
		return message.New("It is now unset.")
	case now.text == "":
		return message.New("It is now empty.")
	default:
		return message.New("It is now “{0}”.", clip(s.showWritten(key, now)))
	}
}

// clip shortens a value that is only there to be recognised.
func clip(text string) string {
	const mostBytes = 400
	if len(text) <= mostBytes {
		return text
	}
	return strings.ToValidUTF8(text[:mostBytes], "") + "…"
}
