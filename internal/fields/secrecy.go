package fields

import (
	"strings"

	"configui/internal/fields/clue"
)

// HoldsSecret reports whether a value of the field has to be masked: for what the field is, or for what the value looks like.
func (f *Field) HoldsSecret(value string) bool {
	return f.Secret || hasPassword(value) || isSecretBesidesPassword(value)
}

// HasPassword reports whether any URL in a text has a password.
func HasPassword(text string) bool { return hasPassword(text) }

// IsSecretBesidesPassword reports whether a value holds a secret other than a URL's password.
func IsSecretBesidesPassword(value string) bool { return isSecretBesidesPassword(value) }

func isSecretBesidesPassword(value string) bool {
	return clue.HasTokenPrefix(value) || hasSecretUser(value) || strings.Contains(value, "PRIVATE KEY") || clue.IsWebhook(value) || clue.HasSecretPair(value)
}

// Specimen looks like a secret of the recipe, and is always the same.
func (r Recipe) Specimen() string { return r.specimen() }
