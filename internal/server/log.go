package server

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"
)

const maxLoggedValue = 4 << 10

// NewLog makes a logger for people to read: the time, the event and its details on one line. Text
// that could end the line, steer a terminal or pass for another detail is quoted.
func NewLog(w io.Writer) *slog.Logger {
	return slog.New(lineHandler{mu: new(sync.Mutex), w: w})
}

type lineHandler struct {
	mu      *sync.Mutex
	w       io.Writer
	details string // from WithAttrs, already spelt
	group   string // from WithGroup, with its dot
}

func (h lineHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}

func (h lineHandler) Handle(_ context.Context, record slog.Record) error {
	var line strings.Builder
	line.WriteString(record.Time.Format(time.DateTime) + " ")
	switch {
	case record.Level >= slog.LevelError:
		line.WriteString("error: ")
	case record.Level >= slog.LevelWarn:
		line.WriteString("warning: ")
	}
	line.WriteString(printable(record.Message) + h.details)
	for attr := range record.Attrs {
		line.WriteString(spellDetail(h.group, attr))
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := fmt.Fprintln(h.w, line.String())
	return err
}

func (h lineHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, attr := range attrs {
		h.details += spellDetail(h.group, attr)
	}
	return h
}

func (h lineHandler) WithGroup(name string) slog.Handler {
	h.group += name + "."
	return h
}

func spellDetail(group string, attr slog.Attr) string {
	value := attr.Value.Resolve()
	text := value.String()
	if list, ok := value.Any().([]string); ok {
		text = strings.Join(list, ",")
	}
	if len(text) > maxLoggedValue {
		text = strings.ToValidUTF8(text[:maxLoggedValue], "") + "…"
	}
	return " " + word(group+attr.Key) + "=" + word(text)
}

func word(text string) string {
	if text == "" || strings.ContainsAny(text, ` ="`) {
		return strconv.Quote(text)
	}
	return printable(text)
}

// printable quotes text that has a control or invisible character.
func printable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// newErrorLog stands in for net/http's own log. That gets a line for each failed TLS handshake,
// which any stranger can cause, and quotes a panic's value, which may hold a secret.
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
