package server

import (
	"io"
	"log"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

const maxLoggedValue = 4 << 10

// NewLog makes the server's logger. slog quotes text that could end a line, steer a terminal or pass
// for another detail.
func NewLog(w io.Writer) *slog.Logger {
	return slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{ReplaceAttr: shorten}))
}

// shorten keeps a save of thousands of keys from filling the log.
func shorten(_ []string, attr slog.Attr) slog.Attr {
	if list, ok := attr.Value.Any().([]string); ok {
		attr.Value = slog.StringValue(strings.Join(list, ","))
	}
	if text := attr.Value.String(); len(text) > maxLoggedValue {
		attr.Value = slog.StringValue(strings.ToValidUTF8(text[:maxLoggedValue], "") + "…")
	}
	return attr
}

// newErrorLog stands in for net/http's own log. That gets a line for each failed TLS handshake,
// which anyone can cause, and quotes a panic's value, which may hold a secret.
func newErrorLog(to *slog.Logger) *log.Logger {
	return log.New(&errorFilter{log: to, ration: rate.Sometimes{First: 5, Interval: time.Minute}}, "", 0)
}

type errorFilter struct {
	log    *slog.Logger
	ration rate.Sometimes
}

func (f *errorFilter) Write(p []byte) (int, error) {
	text := strings.TrimSpace(string(p))
	if cause, ok := strings.CutPrefix(text, "http: Accept error: "); ok {
		f.ration.Do(func() { f.log.Error("cannot accept a connection", "cause", cause) })
	} else if strings.HasPrefix(text, "http: panic serving ") {
		var stack string
		if start := strings.LastIndex(text, "\ngoroutine "); start >= 0 {
			stack = text[start+1:]
		}
		f.ration.Do(func() { f.log.Error("a request crashed", "stack", stack) })
	}
	return len(p), nil
}
