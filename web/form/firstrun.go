package form

import (
	"net/url"
	"strings"
)

// FirstRun is what the first-run screen asks besides the rows.
type FirstRun struct {
	Deliberate  bool   // the draft sets the app up, and does not merely edit it
	AtAddress   bool   // it will be opened at URL, and not on this computer
	URL         string // as typed, and kept while AtAddress is off
	Local       string // the address on this computer, where the template has none of its own
	KeepInForce bool   // the app has run before
	Features    []string
}

func parseFirstRun(posted url.Values) FirstRun {
	return FirstRun{
		Deliberate: posted.Has("setup"), AtAddress: posted.Get("where") == "address", URL: Shown(posted.Get("url")),
		Local: posted.Get("local"), KeepInForce: posted.Has("ran-before"), Features: posted["feature"],
	}
}

// Address is the app's address, or "" to keep the template's.
func (f FirstRun) Address() string {
	if !f.AtAddress {
		return f.Local
	}
	return strings.TrimSpace(f.URL)
}

// LacksAddress reports whether an address was chosen and none typed.
func (f FirstRun) LacksAddress() bool { return f.AtAddress && f.Address() == "" }

// SetsUp reports whether the draft is a first run's. Bringing back a stored copy is none, wherever it was asked for.
func (d Draft) SetsUp() bool { return d.FirstRun.Deliberate && d.Restore == "" && d.Undo == "" }

// Inputs are the hidden fields that carry all of it.
func (f FirstRun) Inputs() []Input {
	var inputs []Input
	addIf := func(wanted bool, name, value string) {
		if wanted {
			inputs = append(inputs, Input{name, value})
		}
	}
	addIf(f.Deliberate, "setup", "on")
	addIf(f.AtAddress, "where", "address")
	addIf(f.URL != "", "url", f.URL)
	addIf(f.Local != "", "local", f.Local)
	addIf(f.KeepInForce, "ran-before", "on")
	for _, name := range f.Features {
		inputs = append(inputs, Input{"feature", name})
	}
	return inputs
}
