package main

import (
	"context"
	"slices"
	"sync"

	"configui/internal/connection"
	"configui/internal/edit"
	"configui/internal/probe"
)

const testsAtOnce = 16

// connectionReport is the outcome of one connection test.
type connectionReport struct {
	Title   string           `json:"title"`
	Keys    []string         `json:"keys"`
	Host    string           `json:"host,omitempty"`
	Status  string           `json:"status"` // ok, failed or skipped
	Cause   connection.Cause `json:"cause,omitempty"`
	Message string           `json:"message"`
	Hint    string           `json:"hint,omitempty"`
}

func (c connectionReport) failed() bool { return c.Status == "failed" }

// testConnections runs the tests that have an address. The template's sample addresses are not tried
// in the place of a file that does not exist.
func testConnections(ctx context.Context, snapshot *edit.Snapshot) []connectionReport {
	tests := slices.DeleteFunc(snapshot.Connections(), func(t connection.Test) bool { return t.Blank || !snapshot.InEffect() })
	connections := make([]connectionReport, len(tests))
	var running sync.WaitGroup
	slots := make(chan struct{}, testsAtOnce)
	for i, test := range tests {
		slots <- struct{}{}
		running.Go(func() {
			connections[i] = testConnection(ctx, test)
			<-slots
		})
	}
	running.Wait()
	return connections
}

func testConnection(ctx context.Context, test connection.Test) connectionReport {
	result := probe.Run(ctx, test)
	status := "failed"
	switch {
	case result.OK:
		status = "ok"
	case result.Skipped():
		status = "skipped"
	}
	return connectionReport{
		Title: test.Title, Keys: test.Keys, Host: test.Host,
		Status: status, Cause: result.Cause, Message: result.Message.String(), Hint: result.Hint.String(),
	}
}

func (p *page) addConnections(connections []connectionReport) {
	p.line(plain, "")
	if len(connections) == 0 {
		p.line(plain, "No connection is filled in that configui can test.")
	}
	for _, c := range connections {
		switch c.Status {
		case "ok":
			p.add(green, "ok       ")
		case "skipped":
			p.add(yellow, "skipped  ")
		default:
			p.add(red, "failed   ")
		}
		p.addAbout(c.Keys[0], c.Message)
		if c.Hint != "" {
			p.line(faint, "         "+c.Hint)
		}
	}
}
