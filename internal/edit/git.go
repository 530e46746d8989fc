package edit

import "configui/internal/message"

// Tracking is what git says of a file.
type Tracking uint8

// The answers.
const (
	Untracked Tracking = iota
	Tracked
	GitFailed // it refuses a repository that belongs to someone else, for one
	GitMissing
)

// ConsiderGit asks to confirm each of NewSecrets that could be committed. It is a step apart from
// Plan because asking git is slow, and most edits write no secret.
func (r *Review) ConsiderGit(status Tracking) {
	var why message.Text
	switch name := r.Before.Names.Env; status {
	case Untracked:
		return
	case GitMissing:
		r.Notes = append(r.Notes, message.New("Git is not installed here, so check yourself that {0} is not committed.", name))
		return
	case Tracked:
		why = message.New("Git tracks {0}, so a secret in it could be committed. `git rm --cached {0}` stops that.", name)
	case GitFailed:
		why = message.New("Git would not say whether it tracks {0}, so a secret in it could be committed. `git status` shows why.", name)
	}
	keys := r.NewSecrets
	if r.plan.edit.Setup {
		keys = []string{""} // one answer covers all that a setup makes
	}
	for _, key := range keys {
		if !r.plan.isForced(key) {
			r.Objections = append(r.Objections, Objection{Key: key, Kind: Unconfirmed, Message: why})
		}
	}
}
