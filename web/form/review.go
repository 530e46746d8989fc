package form

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// KeepTheirs is the answer to a conflict that drops the change. The other answer is the setting's mark.
const KeepTheirs = "theirs"

const (
	conflictPrefix = "conflict."
	madePrefix     = "made."
)

// ConflictName names the choice that settles a key's conflict.
func ConflictName(key string) string { return conflictPrefix + key }

// settle takes in what was answered in the review.
func (d *Draft) settle(posted url.Values) {
	dropped := posted["leave-out"]
	for key, answer := range withPrefix(posted, conflictPrefix) {
		if answer == KeepTheirs {
			dropped = append(dropped, key)
		} else {
			d.Revision += answer
		}
		d.Ahead = true
	}
	for _, key := range dropped {
		isKey := func(other string) bool { return other == key }
		d.Drop(key)
		d.Copy, d.TakeDefaults = slices.DeleteFunc(d.Copy, isKey), slices.DeleteFunc(d.TakeDefaults, isKey)
		d.Ahead = true
	}
}

// CanLeaveOut reports whether the draft asks for a key by name.
func (d Draft) CanLeaveOut() map[string]bool {
	keys := map[string]bool{}
	for _, key := range slices.Concat(d.Keys(), d.Copy, d.TakeDefaults) {
		keys[key] = true
	}
	return keys
}

// MadeInputs are the hidden fields that keep Made.
func (d Draft) MadeInputs() []Input {
	var inputs []Input
	for _, key := range slices.Sorted(maps.Keys(d.Made)) {
		inputs = append(inputs, Input{madePrefix + key, d.Made[key]})
	}
	return inputs
}

// withPrefix gives the fields whose names start with a prefix, by the rest of the name.
func withPrefix(posted url.Values, prefix string) map[string]string {
	var found map[string]string
	for name := range posted {
		if key, ok := strings.CutPrefix(name, prefix); ok {
			if found == nil {
				found = map[string]string{}
			}
			found[key] = Shown(posted.Get(name))
		}
	}
	return found
}

// last lets a button overrule a hidden field of the same name.
func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}
