package fields

import (
	_ "embed" // for the names of time zones
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/message"
	"configui/internal/patterns"
)

// CheckKind is one of the primitives that every check on a single value compiles to.
// The offline generator evaluates them too, so none leans on anything that only Go does.
type CheckKind string

// The primitives, each with the members of Check that it reads.
const (
	Matches    CheckKind = "matches"  // Pattern is found somewhere in the value; IgnoreCase is the i flag
	Avoids     CheckKind = "avoids"   // Pattern is found nowhere
	InRange    CheckKind = "range"    // a decimal number within Min and Max; Whole, Exclusive, Step, Units
	HasLength  CheckKind = "length"   // Min and Max, in code points
	OneOf      CheckKind = "oneOf"    // Choices; IgnoreCase, for ASCII letters only
	IsJSON     CheckKind = "json"     // Shape, if any
	IsTimeZone CheckKind = "timeZone" // one of TimeZones
	EachItem   CheckKind = "eachItem" // split at Separator and trimmed of spaces and tabs, items that are not empty pass Items; Min and Max count them; Unique
	AnyOf      CheckKind = "anyOf"    // the value passes at least one of Items
)

// Check is a test of a value that is not empty.
type Check struct {
	Kind       CheckKind          `json:"kind"`
	Pattern    string             `json:"pattern,omitempty"` // in the syntax that RE2 and JavaScript's u flag share
	Min        *float64           `json:"min,omitempty"`
	Max        *float64           `json:"max,omitempty"`
	Whole      bool               `json:"whole,omitempty"`     // only a sign and digits
	Exclusive  bool               `json:"exclusive,omitempty"` // Min and Max themselves are out of range
	Step       float64            `json:"step,omitempty"`      // the number is a multiple of it
	Units      map[string]float64 `json:"units,omitempty"`     // the number is multiplied by the entry for the letters after it, in lower case; "" is for none
	Choices    []string           `json:"choices,omitempty"`
	IgnoreCase bool               `json:"ignoreCase,omitempty"`
	Shape      *Shape             `json:"shape,omitempty"`
	Separator  string             `json:"separator,omitempty"`
	Unique     bool               `json:"unique,omitempty"`
	Items      []Check            `json:"items,omitempty"`

	Declared bool         `json:"declared,omitempty"`
	Message  message.Text `json:"message,omitzero"` // what is wanted and, for a guess, what it went by; never the value
}

// Passes reports whether a value meets the check.
func (c *Check) Passes(value string) bool {
	switch c.Kind {
	case Matches, Avoids:
		pattern := c.Pattern
		if c.IgnoreCase {
			pattern = "(?i)" + pattern
		}
		return patterns.Compiled(pattern).MatchString(value) == (c.Kind == Matches)
	case InRange:
		return c.passesAsNumber(value)
	case HasLength:
		return c.within(float64(utf8.RuneCountInString(value)))
	case OneOf:
		return slices.ContainsFunc(c.Choices, func(choice string) bool {
			return choice == value || c.IgnoreCase && equalIgnoringASCIICase(choice, value)
		})
	case IsJSON:
		return c.Shape.fitsText(value)
	case IsTimeZone:
		return slices.Contains(TimeZones(), value)
	case EachItem:
		return c.passesAsList(value)
	case AnyOf:
		return slices.ContainsFunc(c.Items, func(item Check) bool { return item.Passes(value) })
	}
	return false
}

func passesAll(checks []Check, value string) bool {
	for i := range checks {
		if !checks[i].Passes(value) {
			return false
		}
	}
	return true
}

func (c *Check) within(n float64) bool {
	return (c.Min == nil || n > *c.Min || n == *c.Min && !c.Exclusive) &&
		(c.Max == nil || n < *c.Max || n == *c.Max && !c.Exclusive)
}

func (c *Check) passesAsNumber(value string) bool {
	n, ok := c.quantity(value)
	return ok && c.within(n) && (!c.Whole || !strings.ContainsAny(value, ".eE")) && (c.Step == 0 || math.Mod(n, c.Step) == 0)
}

func (c *Check) quantity(value string) (float64, bool) {
	if c.Units == nil {
		return decimal(value)
	}
	number := strings.TrimRightFunc(value, func(r rune) bool { return r < utf8.RuneSelf && ascii.IsLetter(byte(r)) })
	factor, isUnit := c.Units[strings.ToLower(value[len(number):])]
	n, ok := decimal(strings.TrimSuffix(number, " "))
	return n * factor, ok && isUnit && !math.IsInf(n*factor, 0)
}

func (c *Check) passesAsList(value string) bool {
	count, seen := 0, map[string]bool{}
	for item := range strings.SplitSeq(value, c.Separator) {
		if item = strings.Trim(item, " \t"); item == "" {
			continue
		}
		if seen[item] || !passesAll(c.Items, item) {
			return false
		}
		if count++; c.Unique {
			seen[item] = true
		}
	}
	return c.within(float64(count))
}

const maxNumberLength = 400

// decimal reads a finite number of the form [+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?, up to maxNumberLength.
// Keeping to those characters shuts out what else ParseFloat takes: hexadecimal, underscores, Inf and NaN.
func decimal(text string) (float64, bool) {
	if text == "" || len(text) > maxNumberLength || strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && !math.IsInf(n, 0)
}

func equalIgnoringASCIICase(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if a[i] != b[i] && (!ascii.IsLetter(a[i]) || a[i]^0x20 != b[i]) {
			return false
		}
	}
	return true
}

//go:embed timezones.txt
var timeZoneNames string

var splitTimeZones = sync.OnceValue(func() []string { return strings.Fields(timeZoneNames) })

// TimeZones lists the IANA names, old ones included. A fixed list gives the same verdict on every
// system and in the browser. The caller must not change it.
func TimeZones() []string { return splitTimeZones() }
