package fields

import "configui/internal/message"

const (
	urlPattern      = `^[A-Za-z][A-Za-z0-9+.:-]*://[^\x00- ]+$`
	emailPattern    = `^[^\x00- @]+@[^\x00- @]+$`
	hostPattern     = `^[^\x00- /@?#]+$`
	durationPattern = `^[\d.]+(?: ?[A-Za-zµ]+ ?[\d.]+)*(?: ?[A-Za-zµ]+)?$`
)

// TypeChecks gives the standard checks of a type, undeclared. They are lenient, since apps differ:
// a Boolean takes every common word, and an Email needs no dot. A Choice has none, for want of its options.
func TypeChecks(t Type) []Check {
	if c := typeCheck(t); c.Kind != "" {
		return []Check{c}
	}
	return nil
}

// typeCheck is apart so that TypeChecks is inlined, and its list need not be allocated.
func typeCheck(t Type) (c Check) {
	switch t {
	case Boolean:
		c = Check{Kind: OneOf, Choices: []string{"true", "false", "1", "0", "yes", "no", "on", "off"}, IgnoreCase: true,
			Message: message.New("Enter true or false.")}
	case Integer:
		c = Check{Kind: InRange, Whole: true, Message: message.New("Enter a whole number.")}
	case Number:
		c = Check{Kind: InRange, Message: message.New("Enter a number.")}
	case Port:
		c = Check{Kind: InRange, Whole: true, Min: new(0.0), Max: new(65535.0),
			Message: message.New("Enter a port: a whole number up to 65535.")}
	case URL:
		c = Check{Kind: Matches, Pattern: urlPattern,
			Message: message.New("Enter a full URL, with a scheme such as https:// and no spaces.")}
	case Email:
		c = Check{Kind: Matches, Pattern: emailPattern, Message: message.New("Enter an e-mail address, such as name@example.com.")}
	case Host:
		c = Check{Kind: Matches, Pattern: hostPattern, Message: message.New("Enter a host name or an IP address, with no scheme or path.")}
	case Duration:
		c = Check{Kind: Matches, Pattern: durationPattern, Message: message.New("Enter a length of time, such as 30s or 5m.")}
	case JSON:
		c = Check{Kind: IsJSON, Message: message.New("Enter valid JSON.")}
	case TimeZone:
		c = Check{Kind: IsTimeZone, Message: message.New("Enter the name of a time zone, such as Europe/Berlin or UTC.")}
	}
	return c
}
