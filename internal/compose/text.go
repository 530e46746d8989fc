package compose

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/compose-spec/compose-go/v2/template"
	"github.com/sirupsen/logrus"
)

// Text is a value as a Compose file spells it, with ${KEY} unresolved and $$ still doubled.
type Text struct {
	Raw string `json:"raw"`
	Place
}

// Resolve fills in the references. A nil lookup has no keys. A key that is insisted on and missing counts as empty.
func (t Text) Resolve(lookup func(key string) (string, bool)) string {
	text, err := substitute(t.Raw, lookup)
	if err != nil {
		text, _ = substitute(withoutDemands(t.Raw), lookup)
	}
	return text
}

// Keys lists the keys that the text refers to, in order of name.
func (t Text) Keys() []string { return slices.Sorted(maps.Keys(variablesOf(t.Raw))) }

// The library logs each unset key, whatever options it is given.
var silenceLibrary = sync.OnceFunc(func() { logrus.SetOutput(io.Discard) })

func substitute(raw string, lookup func(string) (string, bool)) (string, error) {
	if !strings.Contains(raw, "$") {
		return raw, nil
	}
	silenceLibrary()
	room := maxResolved
	return template.SubstituteWithOptions(raw, func(key string) (string, bool) {
		if lookup == nil {
			return "", false
		}
		value, ok := lookup(key)
		if room -= len(value); room < 0 {
			return "", ok
		}
		return value, ok
	}, template.WithoutLogging)
}

// withoutDemands turns each ${KEY:?why} into ${KEY}, since the library drops what follows a missing key.
func withoutDemands(raw string) string {
	for range maxReferences {
		_, err := substitute(raw, nil)
		missing, ok := errors.AsType[*template.MissingRequiredError](err)
		if !ok {
			break
		}
		name := missing.Variable
		raw = strings.NewReplacer("${"+name+":?", "${"+name+"}${"+neverSet+"+", "${"+name+"?", "${"+name+"}${"+neverSet+"+").Replace(raw)
	}
	return raw
}

// neverSet is a key that no file sets, so ${neverSet+text} drops the text.
const neverSet = "_configui_never_set"

func variablesOf(raw string) map[string]template.Variable {
	if !strings.Contains(raw, "$") {
		return nil
	}
	return template.ExtractVariables(map[string]any{"": raw}, nil)
}

// usesIn describes each key of an expression. It fails on one that Compose would refuse as malformed.
func usesIn(raw string) ([]Use, bool) {
	variables := variablesOf(raw)
	if _, malformed := variables[""]; malformed {
		return nil, false
	}
	uses := make([]Use, 0, len(variables))
	for _, key := range slices.Sorted(maps.Keys(variables)) {
		v, open := variables[key], "${"+key
		use := Use{Key: key, Fallback: v.DefaultValue, Required: v.Required, Whole: givesOnly(raw, key)}
		use.WhenEmpty = strings.Contains(raw, open+":-") || strings.Contains(raw, open+":?")
		use.HasFallback = strings.Contains(raw, open+":-") || strings.Contains(raw, open+"-")
		uses = append(uses, use)
	}
	return uses, true
}

// givesOnly reports whether the expression is the key's value, when no other key is set.
func givesOnly(raw, key string) bool {
	if !strings.HasPrefix(raw, "$") {
		return false
	}
	if strings.Count(raw, "$") == 1 && strings.Index(raw, "}") == len(raw)-1 && !strings.Contains(raw, "+") {
		return true
	}
	const mark = "\x00"
	text, err := substitute(raw, func(name string) (string, bool) {
		if name == key {
			return mark, true
		}
		return "", false
	})
	return err == nil && text == mark && (strings.Count(raw, "$") == 1 || isOneReference(raw))
}

// isOneReference tells ${A:-${B}} from ${A}${B}.
func isOneReference(raw string) bool { return len(splitOutside(raw, '$')) == 2 }

// splitOutside cuts at each separator that is not inside ${...}.
func splitOutside(raw string, separator byte) []string {
	var parts []string
	start, depth := 0, 0
	for i := range len(raw) {
		switch c := raw[i]; {
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case c == separator && depth == 0:
			parts, start = append(parts, raw[start:i]), i+1
		}
	}
	return append(parts, raw[start:])
}
