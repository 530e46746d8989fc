package views

import (
	"net/url"

	"configui/internal/connection"
)

// Probe is a connection test's button, and what came of pressing it.
type Probe struct {
	connection.Test
	Result *connection.Result
	Asking bool // for leave to send a stored secret to another host
}

// Request is the button's value. It holds the host that the button names, so that no other is contacted.
func (p Probe) Request() string {
	request := url.Values{"id": {p.ID}, "host": {p.Host}}
	if p.Asking {
		request.Set("confirmed", "on")
	}
	return request.Encode()
}

// ShowProbe puts a test that has been run in the place of its button.
func (e *Editor) ShowProbe(run Probe) {
	if row := e.Rows[run.Keys[0]]; row != nil {
		for i := range row.Probes {
			if row.Probes[i].ID == run.ID {
				row.Probes[i] = run
			}
		}
	}
}
