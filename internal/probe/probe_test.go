package probe

import (
	"testing"

	"configui/internal/connection"
)

func TestSettingsThatCannotBeTried(t *testing.T) {
	play(t, loopback(nil), nil, []scenario{
		{"empty", "SMTP_HOST=", connection.CauseSettings, "Fill in SMTP_HOST"},
		{"a suggested provider", "template LLM_BASE_URL=https://server.test/v1; LLM_BASE_URL=https://server.test/v1; LLM_API_KEY=", connection.CauseSettings, "Fill in LLM_API_KEY"},
		{"no scheme", "LLM_BASE_URL=server.test/v1", connection.CauseSettings, "must start with http"},
		{"socket", "PGHOST=/no/such/folder", connection.CauseUnsupported, "Unix socket"},
		{"socket as a parameter", "DATABASE_URL=postgres://server.test/app?host=/no/such/folder", connection.CauseUnsupported, "Unix socket"},
		{"socket by default", "DATABASE_URL=postgres:///app", connection.CauseUnsupported, "Unix socket"},
		{"several hosts", "DATABASE_URL=postgres://a:1,b:2/app", connection.CauseUnsupported, "several hosts"},
		{"port", "REDIS_HOST=server.test; REDIS_PORT=70000", connection.CauseSettings, "1 to 65535"},
		{"host", "REDIS_HOST=:RIGHT@server.test", connection.CauseSettings, "does not hold a host name"},
		{"SSL mode", "DATABASE_URL=postgres://server.test/app?sslmode=RIGHT", connection.CauseSettings, "SSL mode"},
		{"database", "REDIS_URL=redis://server.test/RIGHT", connection.CauseSettings, "not a number"},
		{"slash in a password", "DATABASE_URL=postgres://app:a@RIGHT/b@server.test/app", connection.CauseSettings, "percent-encoded"},
		{"question mark in a password", "REDIS_URL=redis://:a@RIGHT?b@server.test", connection.CauseSettings, "percent-encoded"},
	})
}
