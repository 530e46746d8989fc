package setup

import (
	"configui/internal/connection"
	"configui/internal/fields"
)

// Connections lists the connections that the values describe, as this project's app would make them.
func (s *Setup) Connections(values fields.Values) []connection.Test {
	return connection.Find(s.Schema, values, connection.Project{
		Packages: s.Packages, InCompose: s.appInCompose, Compose: s.Compose,
		ComposeFallback: func(key string) string { return s.Effective(Values{Text: values}, key) },
	})
}
