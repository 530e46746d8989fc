package views

import (
	"slices"
	"strings"

	"configui/internal/edit"
	"configui/internal/message"
	"configui/web/form"
)

// Last is the screen that ends a first run with what to do next.
type Last struct {
	App       string         // its name, or ""
	Needed    []edit.Problem // if there are any, the app is not ready
	Unmade    []edit.Problem // nor while Compose lacks another env file
	Command   string         // that starts the app
	StartNote message.Text
	Address   string
	SignIns   []SignInDetails
	Notes     []message.Text
	Draft     form.Draft // where nothing is saved: what the download will hold
	Stopped   bool       // configui is handing over to the command
}

// SignInDetails is how to get into the app for the first time.
type SignInDetails struct {
	User, PasswordKey string
	Password          string // "" unless the page had it already, since a stored secret is sent only on request
}

// NewLast tells of a setup that was saved, or that is ready to download.
func NewLast(review *edit.Review, draft form.Draft) Last {
	after := review.After
	last := Last{App: after.Names.Project, Needed: edit.EachRuleOnce(Needed(after)), Address: after.Address(), Notes: review.Advice}
	// The file may hold only the host, and what was typed has the scheme too.
	if typed := draft.FirstRun.Address(); strings.Contains(typed, "://") {
		last.Address = typed
	}
	last.Command, last.StartNote = after.FirstStart()
	if review.Saved == nil {
		last.Draft, last.Notes = draft, withoutCommands(last.Notes)
	} else {
		last.Notes = slices.Concat(last.Notes, review.Saved.Notes)
	}
	for _, problem := range after.UnreadableMounts() {
		last.Notes = append(last.Notes, problem.Message)
	}
	if keys := keysWithProblems(after); len(keys) > 0 {
		last.Notes = slices.Insert(last.Notes, 0, message.New("These settings have a warning that is worth a look: {0}", strings.Join(keys, ", ")))
	}
	for _, signIn := range after.SignIns() {
		details := SignInDetails{User: signIn.User, PasswordKey: signIn.PasswordKey}
		value, _ := after.Value(signIn.PasswordKey)
		wasTyped := slices.ContainsFunc(draft.Entries, func(entry form.Entry) bool { return entry.Text == value.Text })
		if wasOnPage := wasTyped || review.Made[signIn.PasswordKey] == value.Text; wasOnPage && !after.Setup.TakesHash(signIn.PasswordKey) {
			details.Password = value.Text
		}
		last.SignIns = append(last.SignIns, details)
	}
	return last
}

// IsReady reports whether nothing is known to keep the app from starting.
func (l Last) IsReady() bool { return len(l.Needed)+len(l.Unmade) == 0 }

func keysWithProblems(s *edit.Snapshot) []string {
	var keys []string
	for _, problem := range s.Problems() {
		if s.Schema.Field(problem.Key) != nil {
			keys = append(keys, problem.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// withoutCommands drops the advice that names a command to run, which is of no use until a file has been saved.
func withoutCommands(advice []message.Text) []message.Text {
	return slices.DeleteFunc(slices.Clone(advice), func(text message.Text) bool { return strings.Contains(text.String(), "`configui ") })
}
