package declare

import (
	"strconv"
	"strings"
	"sync"

	"configui/internal/fields"
	"configui/internal/message"
)

const (
	octetPattern = `(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
	ipv4Pattern  = octetPattern + `(?:\.` + octetPattern + `){3}`
	labelEnd     = `(?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?`
	laterLabels  = `(?:\.[A-Za-z0-9]` + labelEnd + `)*`
	portPattern  = `0*(?:[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d|655[0-2]\d|6553[0-5])`
	countPattern = `(?:0|[1-9]\d*)`
	tagsPattern  = `[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*`
)

// formatType gives a type that is no more than a pattern. Its kind is "" if the name is not known.
func formatType(name string) declaredType {
	format := func(kind fields.Type, pattern string, why message.Text) declaredType {
		return declaredType{kind: kind, checks: []fields.Check{{Kind: fields.Matches, Pattern: "^(?:" + pattern + ")$", Message: why}}}
	}
	switch name {
	case "email":
		return format(fields.Email, `[^\x00- @<>(),;:]+@[^\x00- @<>(),;:.]+(?:\.[^\x00- @<>(),;:.]+)+`, fields.TypeChecks(fields.Email)[0].Message)
	case "ipv4":
		return format(fields.String, ipv4Pattern, message.New("Enter an IPv4 address, such as 192.0.2.1."))
	case "ipv6":
		return format(fields.String, ipv6Pattern(), message.New("Enter an IPv6 address, such as 2001:db8::1."))
	case "ip":
		why := message.New("Enter an IP address, such as 192.0.2.1 or 2001:db8::1.")
		return declaredType{kind: fields.String, checks: []fields.Check{{Kind: fields.AnyOf, Items: append(formatType("ipv4").checks, formatType("ipv6").checks...), Message: why}}}
	case "hostname":
		return format(fields.Host, `[A-Za-z]`+labelEnd+laterLabels, message.New("Enter a host name that starts with a letter, with no scheme, port or path."))
	case "hostname_rfc1123":
		return format(fields.Host, `[A-Za-z0-9]`+labelEnd+laterLabels, message.New("Enter a host name, with no scheme, port or path."))
	case "fqdn":
		return format(fields.Host, `(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}\.)+[A-Za-z][A-Za-z0-9-]{0,62}\.?`, message.New("Enter a full domain name, such as app.example.com."))
	case "hostname_port":
		return format(fields.String, `(?:[A-Za-z0-9]`+labelEnd+laterLabels+`)?:`+portPattern, message.New("Enter a host and a port, such as db:5432."))
	case "semver":
		return format(fields.String, countPattern+`(?:\.`+countPattern+`){2}(?:-`+tagsPattern+`)?(?:\+`+tagsPattern+`)?`,
			message.New("Enter a version such as 1.2.3."))
	case "isoDate":
		const clock = `(?:[01]\d|2[0-3]):[0-5]\d`
		return format(fields.String, `\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:T`+clock+`(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]`+clock+`)?)?`,
			message.New("Enter a date such as 2025-03-20 or 2025-03-20T15:30:00Z."))
	case "uuid":
		return format(fields.String, `[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}`, message.New("Enter a UUID."))
	case "md5":
		return format(fields.String, `[0-9a-f]{32}`, message.New("Enter an MD5 hash: 32 hexadecimal digits, in lower case."))
	case "alpha":
		return format(fields.String, `[A-Za-z]+`, message.New("Use only the letters A to Z."))
	case "alphanum":
		return format(fields.String, `[A-Za-z0-9]+`, message.New("Use only digits and the letters A to Z."))
	case "ascii":
		return format(fields.String, `[\x00-\x7f]*`, message.New("Use only ASCII characters."))
	}
	return declaredType{}
}

// ipv6Pattern spells out each place where the "::" can stand. The last two groups may be an IPv4 address.
var ipv6Pattern = sync.OnceValue(func() string {
	const group = `[0-9A-Fa-f]{1,4}`
	const lastTwo = `(?:` + group + `:` + group + `|` + ipv4Pattern + `)`
	upTo := func(n int) string { return `(?:` + group + `:){0,` + strconv.Itoa(n) + `}` }
	forms := []string{`(?:` + group + `:){6}` + lastTwo}
	for before := range 8 {
		form := `(?:` + group + `:){` + strconv.Itoa(before) + `}:`
		if before == 0 {
			form = "::"
		}
		switch {
		case before < 6:
			form += `(?:` + group + `|` + upTo(5-before) + lastTwo + `)?`
		case before == 6:
			form += `(?:` + group + `)?`
		}
		forms = append(forms, form)
	}
	return strings.Join(forms, "|")
})
