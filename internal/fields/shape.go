package fields

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// ShapeKind is a kind of JSON value.
type ShapeKind string

// The kinds of JSON value. The zero value allows any.
const (
	JSONArray   ShapeKind = "array"
	JSONObject  ShapeKind = "object"
	JSONString  ShapeKind = "string"
	JSONNumber  ShapeKind = "number"
	JSONBoolean ShapeKind = "boolean"
)

// Shape describes a JSON value. A nil Shape allows any.
type Shape struct {
	Kind    ShapeKind
	Checks  []Check  // on a string's text, or on a number in its shortest decimal form
	Items   *Shape   // of an array, or the values of an object
	Min     int      // items
	Max     *int     // items
	Members []Member // of an object, which may have others too
	Names   []Check  // on the name of each member of an object
	Primary *Primary // of an array of objects
}

// Member is a named part of a JSON object.
type Member struct {
	Name     string
	Optional bool
	Shape    *Shape
}

// Primary lets at most one object of an array have the member Flag true. That object must have a
// greater Highest than all others, and must not have Unless true. Those two may be "".
type Primary struct {
	Flag    string
	Highest string
	Unless  string
}

func (s *Shape) fitsText(text string) bool {
	if !json.Valid([]byte(text)) {
		return false
	}
	if s == nil {
		return true
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	return decoder.Decode(&value) == nil && s.fits(value)
}

func (s *Shape) fits(value any) bool {
	if s == nil || s.Kind == "" {
		return true
	}
	switch value := value.(type) {
	case []any:
		return s.Kind == JSONArray && s.holds(value) && s.Primary.fits(value)
	case map[string]any:
		items := make([]any, 0, len(value))
		for name, item := range value {
			if !PassesAll(s.Names, name) {
				return false
			}
			items = append(items, item)
		}
		return s.Kind == JSONObject && s.holds(items) && !slices.ContainsFunc(s.Members, func(m Member) bool {
			member, present := value[m.Name]
			return present && !m.Shape.fits(member) || !present && !m.Optional
		})
	case string:
		return s.Kind == JSONString && PassesAll(s.Checks, value)
	case json.Number:
		n, _ := Decimal(value.String())
		return s.Kind == JSONNumber && PassesAll(s.Checks, strconv.FormatFloat(n, 'f', -1, 64))
	case bool:
		return s.Kind == JSONBoolean
	}
	return false
}

func (s *Shape) holds(items []any) bool {
	return len(items) >= s.Min && (s.Max == nil || len(items) <= *s.Max) &&
		!slices.ContainsFunc(items, func(item any) bool { return !s.Items.fits(item) })
}

func (p *Primary) fits(items []any) bool {
	if p == nil {
		return true
	}
	member := func(item any, name string) any {
		object, _ := item.(map[string]any)
		return object[name]
	}
	rank := func(item any) float64 {
		number, _ := member(item, p.Highest).(json.Number)
		n, _ := Decimal(number.String())
		return n
	}
	first := slices.IndexFunc(items, func(item any) bool { return member(item, p.Flag) == true })
	if first < 0 {
		return true
	}
	for i, item := range items {
		if i != first && (member(item, p.Flag) == true || p.Highest != "" && rank(item) >= rank(items[first])) {
			return false
		}
	}
	return p.Unless == "" || member(items[first], p.Unless) != true
}
