package connection

import "configui/internal/message"

// Result is how a test went. It holds no secret and none of the server's own words, model names aside.
type Result struct {
	OK            bool
	Cause         Cause // of a failure
	Message, Hint message.Text
	ModelKey      string   // the key that Models are choices for
	Models        []string // sorted
}

// Skipped reports a test that could not tell whether the app would connect.
func (r Result) Skipped() bool { return r.Cause == CauseUnsupported }

// Both joins two sentences, either of which may be missing.
func Both(first, second message.Text) message.Text {
	switch {
	case first.IsZero():
		return second
	case second.IsZero():
		return first
	}
	return message.New("{0} {1}", first, second)
}

// Cause is the step at which a test failed.
type Cause string

// The causes, in the order in which a connection meets them.
const (
	CauseSettings    Cause = "settings"
	CauseUnsupported Cause = "unsupported" // the settings may be right, but cannot be tried
	CauseName        Cause = "name"
	CauseAddress     Cause = "address"
	CausePort        Cause = "port"
	CauseTimeout     Cause = "timeout"
	CauseEncryption  Cause = "encryption"
	CauseCertificate Cause = "certificate"
	CauseProtocol    Cause = "protocol"
	CauseCredentials Cause = "credentials"
	CauseDatabase    Cause = "database"
	CauseBucket      Cause = "bucket"
	CauseModel       Cause = "model"
	CauseServer      Cause = "server"
)

// Failure is an error that is fit to show. No other error's words are ever shown, because
// libraries quote addresses, passwords and replies.
type Failure struct {
	Cause         Cause
	Message, Hint message.Text
}

func (f *Failure) Error() string { return f.Message.String() }

// Fail makes a Failure.
func Fail(cause Cause, text message.Text) *Failure { return &Failure{Cause: cause, Message: text} }

// Hinting adds what to do next.
func (f *Failure) Hinting(hint message.Text) *Failure {
	f.Hint = hint
	return f
}
