package connection

import (
	"slices"
	"strings"

	"configui/internal/secret"
)

// A shorter secret turns up inside other text by chance.
const shortestEmbedded = 8

// MovesSecret reports whether the test would send a stored secret to another host than it is stored
// with, or with less protection. The stored tests are those that Find gives for the saved values.
func (t Test) MovesSecret(stored []Test) bool {
	if t.Host == "" {
		return false
	}
	if len(stored) == 0 {
		return t.target.Password != "" // nothing tells a typed password from a stored one
	}
	secrets := stored[0].source.secrets()
	for _, s := range stored {
		secrets = append(secrets, s.target.Password)
	}
	return slices.ContainsFunc(secrets, func(secret string) bool {
		return t.target.sends(secret) && !slices.ContainsFunc(stored, func(s Test) bool {
			return s.Host == t.Host && s.target.sends(secret) && s.target.protection() <= t.target.protection()
		})
	})
}

// secrets lists every secret, since a switch or a reference can bring any of them into a test.
func (s *source) secrets() []string {
	var secrets []string
	for key, value := range s.values {
		if f := s.schema.Field(key); f == nil || f.HoldsSecret(value) {
			secrets = append(secrets, value, secret.Password(value))
			for _, part := range secret.Find(key, value) {
				secrets = append(secrets, value[part.From:part.To])
			}
		}
	}
	return secrets
}

// Reveals reports whether a server's text holds the password that was sent to it.
func (t Target) Reveals(text string) bool {
	return len(t.Password) >= shortestEmbedded && strings.Contains(text, t.Password)
}

func (t Target) sends(secret string) bool {
	if len(secret) < shortestEmbedded {
		return secret != "" && secret == t.Password
	}
	sent := []string{t.Password, t.User, t.Database, t.URL.String(), t.URL.Path, t.Models.Chat, t.Models.Embedding, t.Bucket.Region, t.Bucket.SessionToken}
	return strings.Contains(t.Host, strings.ToLower(secret)) ||
		slices.ContainsFunc(sent, func(text string) bool { return strings.Contains(text, secret) })
}

// protection ranks how hard it is for someone on the way to read what is sent.
func (t Target) protection() int {
	if t.Encryption == Never {
		return 0
	}
	return int(min(t.Encryption, Upgraded)) + 2*int(t.Trust)
}
