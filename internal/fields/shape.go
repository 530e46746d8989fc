package fields

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"configui/internal/fields/envspec"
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
	Unique  bool     // no two items of an array are the same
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

// A word is an unquoted item of a literal, which takes the type that is asked of it.
type word string

// computed stands for a function call in a literal. Only varlock can say what it comes to.
type computed struct{ call string }

func (s *Shape) fitsLiteral(text string) bool {
	literal, ok := envspec.ParseLiteral(text)
	return ok && s.fits(decoded(literal))
}

// decoded gives a literal the form that package json would.
func decoded(v envspec.Value) any {
	switch v.Kind {
	case envspec.Array:
		items := make([]any, len(v.Args))
		for i, arg := range v.Args {
			items[i] = decoded(arg)
		}
		return items
	case envspec.Object:
		members := make(map[string]any, len(v.Args))
		for _, arg := range v.Args {
			members[arg.Name] = decoded(arg)
		}
		return members
	case envspec.Quoted:
		return v.Text
	case envspec.Word:
		return word(v.Text)
	}
	return computed{v.String()}
}

func (s *Shape) fitsWord(text string) bool {
	switch s.Kind {
	case JSONBoolean:
		return PassesAll(TypeChecks(Boolean), text)
	case JSONNumber:
		return s.fits(json.Number(text)) && PassesAll(TypeChecks(Number), text)
	}
	return s.fits(text)
}

func allDiffer(items []any) bool {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		seen[fmt.Sprint(item)] = true
	}
	return len(seen) == len(items)
}

func (s *Shape) fits(value any) bool {
	if s == nil || s.Kind == "" {
		return true
	}
	switch value := value.(type) {
	case []any:
		repeats := s.Unique && !allDiffer(value)
		return s.Kind == JSONArray && s.holds(value) && s.Primary.fits(value) && !repeats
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
	case word:
		return s.fitsWord(string(value))
	case computed:
		return true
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
