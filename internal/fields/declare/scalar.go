package declare

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// A maintainer's patterns are limited in their summed size, and each in its size times the value's length.
const (
	maxPatternSizes  = 50_000
	leastPatternSize = 50
	maxPatternWork   = 1 << 20
)

func quotePattern(text string) string { return regexp.QuoteMeta(strings.ToValidUTF8(text, "\ufffd")) }

func anyOfTexts(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quotePattern(text)
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

func plainNumber(n *float64) string { return strconv.FormatFloat(*n, 'f', -1, 64) }

func (d *declarer) patternChecks(written string) ([]fields.Check, error) {
	pattern, err := envspec.ReadPattern(written)
	if err != nil {
		return nil, err
	}
	if d.patternSizes += max(pattern.Size, leastPatternSize); d.patternSizes > maxPatternSizes {
		return nil, message.New("The template's patterns are too large when taken together.")
	}
	var checks []fields.Check
	if longest := maxPatternWork / pattern.Size; longest < envfile.MaxValueSize {
		checks = lengthChecks(nil, new(float64(longest)))
	}
	return append(checks, fields.Check{Kind: fields.Matches, Pattern: pattern.Source, IgnoreCase: pattern.IgnoreCase,
		Message: message.New("Enter a value that matches the pattern {0}.", written)}), nil
}

func (o *typeOptions) matchChecks() []fields.Check {
	option, given := o.take("matches")
	if !given {
		return nil
	}
	written := option
	if option.Kind == envspec.Call && option.Text == "regex" && len(option.Args) == 1 {
		written = option.Args[0]
	}
	checks, err := o.patternChecks(written.Text)
	if !written.IsLiteral() {
		checks, err = nil, message.New("It needs a fixed value.")
	}
	if err != nil {
		o.ignore(option, err)
	}
	return checks
}

func lengthChecks(low, high *float64) []fields.Check {
	c := fields.Check{Kind: fields.HasLength, Min: low, Max: high}
	switch {
	case low == nil && high == nil:
		return nil
	case high == nil:
		c.Message = message.New("Enter at least {0} characters.", plainNumber(low))
	case low == nil:
		c.Message = message.New("Enter at most {0} characters.", plainNumber(high))
	case *low == *high:
		c.Message = message.New("Enter exactly {0} characters.", plainNumber(low))
	default:
		c.Message = message.New("Enter {0} to {1} characters.", plainNumber(low), plainNumber(high))
	}
	return []fields.Check{c}
}

// either lists alternatives, each with a suffix, as in "a, b or c".
func either(texts []string, suffix string) message.Text {
	last := len(texts) - 1
	if last < 1 {
		return message.Verbatim(strings.Join(texts, "") + suffix)
	}
	return message.New("{0} or {1}", strings.Join(texts[:last], suffix+", ")+suffix, texts[last]+suffix)
}

func startCheck(starts ...string) fields.Check {
	return fields.Check{Kind: fields.Matches, Pattern: "^" + anyOfTexts(starts),
		Message: message.New("Enter a value that begins with {0}.", either(starts, ""))}
}

func endCheck(ends ...string) fields.Check {
	return fields.Check{Kind: fields.Matches, Pattern: anyOfTexts(ends) + "$",
		Message: message.New("Enter a value that ends with {0}.", either(ends, ""))}
}

func choiceCheck(choices []string, ignoreCase bool) fields.Check {
	return fields.Check{Kind: fields.OneOf, Choices: choices, IgnoreCase: ignoreCase, Message: message.New("Choose one of these: {0}.", strings.Join(choices, ", "))}
}

func (o *typeOptions) stringChecks() []fields.Check {
	checks := lengthChecks(o.bounds("minLength", "maxLength", "isLength"))
	if starts := o.texts("startsWith"); starts != nil {
		checks = append(checks, startCheck(starts...))
	}
	if ends := o.texts("endsWith"); ends != nil {
		checks = append(checks, endCheck(ends...))
	}
	checks = append(checks, o.matchChecks()...)
	o.flag("allowEmpty")
	// varlock changes the case as it loads the value, before it checks.
	if upper, lower := o.flag("toUpperCase"), o.flag("toLowerCase"); upper || lower {
		for i := range checks {
			checks[i].IgnoreCase = checks[i].Kind == fields.Matches
		}
	}
	return checks
}

func (o *typeOptions) number(kind fields.Type) declaredType {
	if isInt, precision := o.flag("isInt"), o.amount("precision"); kind == fields.Number && (isInt || precision != nil && *precision == 0) {
		kind = fields.Integer
	}
	checks := fields.TypeChecks(kind)
	limit := func(c fields.Check) {
		c.Kind = fields.InRange
		checks = append(checks, c)
	}
	low, high := o.amount("min"), o.amount("max")
	switch {
	case o.flag("coerceToMinMaxRange"):
	case low != nil && high != nil:
		limit(fields.Check{Min: low, Max: high, Message: message.New("Enter a number from {0} to {1}.", plainNumber(low), plainNumber(high))})
	case low != nil:
		limit(fields.Check{Min: low, Message: message.New("Enter a number of at least {0}.", plainNumber(low))})
	case high != nil:
		limit(fields.Check{Max: high, Message: message.New("Enter a number of at most {0}.", plainNumber(high))})
	}
	if n := o.amount("above"); n != nil {
		limit(fields.Check{Min: n, Exclusive: true, Message: message.New("Enter a number greater than {0}.", plainNumber(n))})
	}
	if n := o.amount("below"); n != nil {
		limit(fields.Check{Max: n, Exclusive: true, Message: message.New("Enter a number less than {0}.", plainNumber(n))})
	}
	if n := o.amount("isDivisibleBy"); n != nil {
		limit(fields.Check{Step: *n, Message: message.New("Enter a multiple of {0}.", plainNumber(n))})
	}
	return declaredType{kind: kind, checks: checks}
}

func (o *typeOptions) enum() (declaredType, error) {
	choices, ok := literals(o.positional)
	if o.positional = nil; !ok {
		return declaredType{}, message.New("An enum needs its values written out, as in enum(one, two).")
	}
	return declaredType{kind: fields.Choice, options: choices, checks: []fields.Check{choiceCheck(choices, o.flag("ignoreCase"))}}, nil
}

func (o *typeOptions) url() declaredType {
	t := declaredType{kind: fields.URL, checks: fields.TypeChecks(fields.URL)}
	add := func(c fields.Check) { t.checks = append(t.checks, c) }
	if o.flag("prependHttps") {
		t = declaredType{kind: fields.String, checks: []fields.Check{{Kind: fields.Avoids, Pattern: `[\x00- ]`, Message: message.New("Enter a URL, with no spaces.")}}}
	}
	if schemes := o.texts("schemes"); schemes != nil {
		// One pattern does for both, and is shared by all keys with these schemes.
		t.checks = []fields.Check{schemeCheck(schemes...)}
	}
	if domains := o.texts("allowedDomains"); domains != nil {
		add(fields.Check{Kind: fields.Matches, Pattern: `^(?:[^/]+://)?(?:[^/?#@\\]*@)?` + anyOfTexts(domains) + `(?:[/?#]|$)`, IgnoreCase: true,
			Message: message.New("Enter a URL at one of these hosts: {0}.", strings.Join(domains, ", "))})
	}
	if o.flag("noTrailingSlash") {
		add(fields.Check{Kind: fields.Avoids, Pattern: `/$`, Message: message.New("Leave out the slash at the end.")})
	}
	if paths := o.texts("without"); paths != nil {
		add(fields.Check{Kind: fields.Avoids, Pattern: anyOfTexts(paths) + `/?$`,
			Message: message.New("Leave {0} off the end: the app adds it.", strings.Join(paths, ", "))})
	}
	t.checks = append(t.checks, o.matchChecks()...)
	return t
}

func schemeCheck(schemes ...string) fields.Check {
	return fields.Check{Kind: fields.Matches, Pattern: "^" + anyOfTexts(schemes) + `://[^\x00- ]+$`,
		Message: message.New("Enter a URL that begins with {0} and has no spaces.", either(schemes, "://"))}
}

func (o *typeOptions) path() declaredType {
	t := declaredType{kind: fields.Path}
	if o.flag("absolute") {
		t.checks = []fields.Check{{Kind: fields.Matches, Pattern: `^(?:[/\\]|[A-Za-z]:[/\\])`, Message: message.New("Enter an absolute path, such as /srv/data.")}}
	}
	return t
}

func (o *typeOptions) base64() declaredType {
	digit, c := `[A-Za-z0-9+/]`, fields.Check{Kind: fields.Matches}
	if o.flag("urlSafe") {
		digit = `[A-Za-z0-9_-]`
	}
	size := o.amount("bytes")
	if size == nil {
		c.Pattern = fmt.Sprintf(`^(?:%[1]s{4})*(?:%[1]s{2}==|%[1]s{3}=)?$`, digit)
		c.Message = message.New("Enter a value in base64.")
		return declaredType{kind: fields.String, checks: []fields.Check{c}}
	}
	// The length and the padding tell the size, with no large pattern to compile.
	bytes := max(int(*size), 1)
	c.Pattern = "^" + digit + "+" + strings.Repeat("=", (3-bytes%3)%3) + "$"
	c.Message = message.New("Enter {0} bytes in base64.", bytes)
	length := new(float64((bytes + 2) / 3 * 4))
	return declaredType{kind: fields.String, checks: []fields.Check{{Kind: fields.HasLength, Min: length, Max: length, Message: c.Message}, c}}
}

var millisecondsByUnit = sync.OnceValue(func() map[string]float64 {
	units := map[string]float64{"": 1}
	for milliseconds, names := range map[float64]string{
		1: "ms millis millisecond milliseconds", 1e3: "s sec secs second seconds", 60e3: "m min mins minute minutes",
		3600e3: "h hr hrs hour hours", 86400e3: "d day days", 604800e3: "w wk wks week weeks",
	} {
		for name := range strings.FieldsSeq(names) {
			units[name] = milliseconds
		}
	}
	return units
})

func (o *typeOptions) duration() declaredType {
	const outputs = "ms seconds minutes hours days weeks"
	if output := o.text("output"); output != "" && !slices.Contains(strings.Fields(outputs), output) {
		o.ignore(envspec.Value{Name: "output"}, unknownWord(output, outputs))
	}
	units := millisecondsByUnit()
	valid := fields.Check{Kind: fields.InRange, Units: units, Min: new(0.0), Message: fields.TypeChecks(fields.Duration)[0].Message}
	bound := func(name string) (string, *float64) {
		written := o.text(name)
		if n, ok := valid.Quantity(written); ok {
			return written, &n
		}
		if written != "" {
			o.ignore(envspec.Value{Name: name}, valid.Message)
		}
		return "", nil
	}
	checks := []fields.Check{valid}
	if written, n := bound("min"); n != nil {
		checks = append(checks, fields.Check{Kind: fields.InRange, Units: units, Min: n, Message: message.New("Enter a time of at least {0}.", written)})
	}
	if written, n := bound("max"); n != nil {
		checks = append(checks, fields.Check{Kind: fields.InRange, Units: units, Max: n, Message: message.New("Enter a time of at most {0}.", written)})
	}
	return declaredType{kind: fields.Duration, checks: checks}
}
