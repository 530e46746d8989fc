package fields

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // for systems without the database, the browser among them
	"unicode/utf8"

	"configui/internal/ascii"
	"configui/internal/message"
	"configui/internal/patterns"
)

// CheckKind is one of the primitives that every check on a single value compiles to.
type CheckKind string

// The primitives, each with the members of Check that it reads.
const (
	Matches     CheckKind = "matches"  // Pattern is found somewhere in the value; IgnoreCase is the i flag
	Avoids      CheckKind = "avoids"   // Pattern is found nowhere
	InRange     CheckKind = "range"    // a decimal number within Min and Max; Whole, Exclusive, Step, Units
	HasLength   CheckKind = "length"   // Min and Max, in code points
	OneOf       CheckKind = "oneOf"    // Choices; IgnoreCase, for ASCII letters only
	IsJSON      CheckKind = "json"     // Shape, if any; Literals
	IsTimeZone  CheckKind = "timeZone" // a name in the IANA database
	ParsesAsURL CheckKind = "url"      // as package url has it; with a host and one of the schemes in Choices, if there are any
	EachItem    CheckKind = "eachItem" // split at Separator and trimmed of spaces and tabs, items that are not empty pass Items; Min and Max count them; Unique
	AnyOf       CheckKind = "anyOf"    // the value passes at least one of Items
)

// Check is a test of a value that is not empty.
type Check struct {
	Kind       CheckKind
	Pattern    string
	Min        *float64
	Max        *float64
	Whole      bool               // only a sign and digits
	Exclusive  bool               // Min and Max themselves are out of range
	Step       float64            // the number is a multiple of it
	Units      map[string]float64 // the number is multiplied by the entry for the letters after it, in lower case; "" is for none
	Choices    []string
	IgnoreCase bool
	Shape      *Shape
	Literals   bool // varlock's [a, b] and {a=b} will do as well as JSON
	Separator  string
	Unique     bool
	Items      []Check

	Source  Source
	Message message.Text // what is wanted and, for a guess, what it went by; never the value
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
		return c.Shape.fitsText(value) || c.Literals && c.Shape.fitsLiteral(value)
	case IsTimeZone:
		return isTimeZone(value)
	case ParsesAsURL:
		return c.passesAsURL(value)
	case EachItem:
		return c.passesAsList(value)
	case AnyOf:
		return slices.ContainsFunc(c.Items, func(item Check) bool { return item.Passes(value) })
	}
	return false
}

// PassesAll reports whether a value meets every check.
func PassesAll(checks []Check, value string) bool {
	for i := range checks {
		if !checks[i].Passes(value) {
			return false
		}
	}
	return true
}

func (c *Check) within(n float64) bool {
	if c.Exclusive {
		return (c.Min == nil || n > *c.Min) && (c.Max == nil || n < *c.Max)
	}
	return (c.Min == nil || n >= *c.Min) && (c.Max == nil || n <= *c.Max)
}

func (c *Check) passesAsNumber(value string) bool {
	n, ok := c.Quantity(value)
	if !ok || c.Whole && strings.ContainsAny(value, ".eE") {
		return false
	}
	return c.within(n) && (c.Step == 0 || math.Mod(n, c.Step) == 0)
}

// Quantity reads a number, with one of the check's Units if it has any.
func (c *Check) Quantity(value string) (float64, bool) {
	if c.Units == nil {
		return Decimal(value)
	}
	number := strings.TrimRightFunc(value, func(r rune) bool { return r < utf8.RuneSelf && ascii.IsLetter(byte(r)) })
	factor, isUnit := c.Units[strings.ToLower(value[len(number):])]
	n, ok := Decimal(strings.TrimSuffix(number, " "))
	return n * factor, ok && isUnit && !math.IsInf(n*factor, 0)
}

func (c *Check) passesAsURL(value string) bool {
	u, err := url.Parse(value)
	switch {
	case err != nil || u.Scheme == "":
		return false
	case len(c.Choices) > 0:
		return u.Host != "" && slices.Contains(c.Choices, u.Scheme)
	case u.Scheme == "file":
		return len(u.Path) > len("/")
	}
	return u.Host+u.Fragment+u.Opaque != ""
}

func (c *Check) passesAsList(value string) bool {
	count, seen := 0, map[string]bool{}
	for item := range strings.SplitSeq(value, c.Separator) {
		if item = strings.Trim(item, " \t"); item == "" {
			continue
		}
		if seen[item] || !PassesAll(c.Items, item) {
			return false
		}
		if count++; c.Unique {
			seen[item] = true
		}
	}
	return c.within(float64(count))
}

const maxNumberLength = 400

// Decimal reads a finite number of the form [+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?, up to maxNumberLength.
// Keeping to those characters shuts out what else ParseFloat takes: hexadecimal, underscores, Inf and NaN.
func Decimal(text string) (float64, bool) {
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

// isTimeZone holds a name to the database's own spelling, as far as it can: on a system whose file
// names ignore case, LoadLocation also finds "europe/berlin", which a container would not.
func isTimeZone(name string) bool {
	if name == "Local" || patterns.Compiled(`(?:^|/)[^A-Z]`).MatchString(name) {
		return false
	}
	_, err := time.LoadLocation(name)
	return err == nil
}

// IsDeclared reports whether failing the check is an error, and not just a guess.
func (c *Check) IsDeclared() bool { return c.Source.Evidence == Declared }

// Broken finds the first declared check that a value fails, or nil.
func (f *Field) Broken(value string) *Check { return firstFailed(f.Checks, true, value) }

func firstFailed(checks []Check, declared bool, value string) *Check {
	for i := range checks {
		if c := &checks[i]; c.IsDeclared() == declared && !c.Passes(value) {
			return c
		}
	}
	return nil
}
