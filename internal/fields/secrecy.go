package fields

import "configui/internal/secret"

// HoldsSecret reports whether a value of the field has to be masked: for what the field is, or for what the value looks like.
func (f *Field) HoldsSecret(value string) bool { return f.Secret || secret.Holds(f.Key, value) }
