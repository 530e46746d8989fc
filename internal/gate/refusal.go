package gate

import (
	"net/http"

	"configui/internal/message"
)

// Refusal tells a visitor why they were turned away and what to do. It repeats nothing that the
// request held, and says nothing about the project.
type Refusal struct {
	Status      int
	Why, Advice message.Text
}

func (r *Refusal) Error() string { return r.Why.String() + " " + r.Advice.String() }

func foreignPeer() *Refusal {
	return &Refusal{
		Status: http.StatusForbidden,
		Why:    message.New("This page is open only to the machine that configui runs on."),
		Advice: message.New("Use an SSH tunnel, or start configui with --remote. A container needs --remote too, because your browser is outside it."),
	}
}

func forwarded() *Refusal {
	return &Refusal{
		Status: http.StatusForbidden,
		Why:    message.New("This request came through a proxy, and the page is open only to the machine that configui runs on."),
		Advice: message.New("To use a proxy, start configui with --public-url and the address that your browser shows."),
	}
}

func foreignHost() *Refusal {
	return &Refusal{
		Status: http.StatusForbidden,
		Why:    message.New("This server does not answer to the name in your address bar."),
		Advice: message.New("Use the link that configui printed, or start it with --allow-host and that name."),
	}
}

func crossOrigin() *Refusal {
	return &Refusal{
		Status: http.StatusForbidden,
		Why:    message.New("This request was sent by another site, so it was ignored."),
		Advice: message.New("Open the link that configui printed and try again from there. Behind a proxy, check that --public-url matches your address bar."),
	}
}

func noBearer() *Refusal {
	return &Refusal{
		Status: http.StatusUnauthorized,
		Why:    message.New("The API needs the setup token."),
		Advice: message.New("Send it in the header {0}.", "Authorization: Bearer TOKEN"),
	}
}

func noToken() *Refusal {
	return &Refusal{
		Status: http.StatusUnauthorized,
		Why:    message.New("This page needs the setup token."),
		Advice: signInAdvice(),
	}
}

func wrongToken() *Refusal {
	return &Refusal{
		Status: http.StatusUnauthorized,
		Why:    message.New("That token is wrong, or that link is no longer valid."),
		Advice: signInAdvice(),
	}
}

func tooManyGuesses() *Refusal {
	return &Refusal{
		Status: http.StatusTooManyRequests,
		Why:    message.New("That token is wrong, and too many wrong ones have been tried."),
		Advice: message.New("The right token still works, though the answer may take a moment."),
	}
}

func noSession() *Refusal {
	return &Refusal{
		Status: http.StatusUnauthorized,
		Why:    message.New("You are not signed in, or your session has ended."),
		Advice: signInAdvice(),
	}
}

func signInAdvice() message.Text {
	return message.New("Open the link that configui printed when it last started, or paste the setup token.")
}
