// Package export writes a configuration in other formats, and a template as a reference page.
package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/message"
)

// Format is one way to write a configuration.
type Format struct {
	Name, Title, FileName, MediaType string
}

// Formats lists all that Write takes.
func Formats() []Format {
	formats := []Format{
		{Name: "json", Title: "JSON", FileName: "env.json", MediaType: "application/json"},
		{Name: "kubernetes", Title: "Kubernetes", FileName: "env.yaml", MediaType: "application/yaml"},
	}
	for _, loader := range envfile.All() {
		formats = append(formats, Format{Name: loader.Name, Title: loader.Title, FileName: loader.Name + ".env", MediaType: "text/plain; charset=utf-8"})
	}
	return formats
}

// Unresolved is the refusal to export keys that need a name which the files do not set, such as ${HOME}.
// The app may find that in its environment, but an export cannot. A person can overrule it.
type Unresolved struct{ Keys []string }

// Message says what the export would get wrong.
func (u *Unresolved) Message() message.Text {
	return message.New("{0}: a reference names something that the file does not set, so the export would not have the value that the app gets.",
		strings.Join(u.Keys[:min(len(u.Keys), mostListed)], ", "))
}

func (u *Unresolved) Error() string { return u.Message().String() }

// Unwrap lets the error be translated.
func (u *Unresolved) Unwrap() error { return u.Message() }

const mostListed = 20

// Caveat names the keys that an export has otherwise than the app gets them, or is zero. The later value is not taken in
// their place: a developer's .env.local must not end up in the export of a production file.
func Caveat(s *edit.Snapshot) message.Text {
	overridden := s.Overridden()
	if len(overridden) == 0 {
		return message.Text{}
	}
	var places []string
	for _, o := range overridden[:min(len(overridden), mostListed)] {
		places = append(places, o.Key+" ("+o.Place+")")
	}
	if len(overridden) > mostListed {
		places = append(places, "…")
	}
	return message.New("The export has this file's own values. The app gets others for {0}.", strings.Join(places, ", "))
}

// Write gives every key that is set, secrets and unknown keys included, with references resolved.
// It refuses rather than leave out or alter a value; the error joins one message.Text for each cause.
// An error that is *Unresolved goes away once it is confirmed.
func Write(format string, s *edit.Snapshot, confirmed bool) ([]byte, error) {
	content, err := writeAs(format, s)
	if err != nil {
		return nil, err
	}
	unresolved := slices.DeleteFunc(keysInFileOrder(s), func(key string) bool { return !s.Values[key].Incomplete })
	if len(unresolved) > 0 && !confirmed {
		return nil, &Unresolved{unresolved}
	}
	return content, nil
}

func writeAs(format string, s *edit.Snapshot) ([]byte, error) {
	var refusals []error
	for _, entry := range s.File.Entries {
		if entry.Kind == envfile.Broken && len(refusals) < mostListed {
			refusals = append(refusals, message.New("Line {0} cannot be read, so the export would lack it. Repair it first.", entry.Line))
		}
	}
	if refusals != nil {
		return nil, errors.Join(refusals...)
	}
	s = s.AsVariables()
	switch format {
	case "json":
		return writeJSON(s)
	case "kubernetes":
		return writeKubernetes(s)
	}
	loaders, err := envfile.Named(format)
	if err != nil || len(loaders) != 1 {
		return nil, message.New("There is no export format named {0}.", format)
	}
	return writeEnv(loaders, s)
}

func keysInFileOrder(s *edit.Snapshot) []string {
	return slices.SortedFunc(maps.Keys(s.Values), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Values[a].Line, s.Values[b].Line), cmp.Compare(a, b))
	})
}

func writeJSON(s *edit.Snapshot) ([]byte, error) {
	values := make(map[string]string, len(s.Values))
	var refusals []error
	for _, key := range keysInFileOrder(s) {
		values[key] = s.Values[key].Text
		refusals = append(refusals, requireUTF8(key, values[key]))
	}
	if err := errors.Join(refusals...); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(values)
	return out.Bytes(), err
}

// requireUTF8 is needed because encoders replace other bytes without a word.
func requireUTF8(key, value string) error {
	if utf8.ValidString(key) && utf8.ValidString(value) {
		return nil
	}
	return message.New("{0} holds bytes that are not UTF-8, which this format cannot carry.", key)
}

func writeEnv(loaders envfile.Loaders, s *edit.Snapshot) ([]byte, error) {
	changes := make([]envfile.Change, 0, len(s.Values))
	for _, key := range keysInFileOrder(s) {
		changes = append(changes, envfile.Change{Key: key, Value: s.Values[key].Text})
	}
	file, refused := loaders.Apply(envfile.Parse(""), envfile.Parse(""), changes)
	var refusals []error
	for _, refusal := range refused {
		if refusal.PastLimit {
			return nil, refusal.Message
		}
		refusals = append(refusals, message.New("{0} cannot be exported. {1}", refusal.Key, refusal.Message))
	}
	if refusals != nil {
		return nil, errors.Join(refusals...)
	}
	return []byte(file.String()), nil
}
