package fields

import "configui/internal/secret"

// Field is one key of the whitelist.
type Field struct {
	Key      string
	Line     int      // in the template; 0 for a key allowed by a pattern
	Section  []string // none, [outer] or [outer, inner]; cut short
	Headings []string // the same, as the template writes them

	Description string // all that the template says of the key, lines joined by \n
	OwnHelp     string // the part about this key alone
	SharedHelp  string // the part about the group that it is in

	Type        Type
	Unit        string
	Options     []string // a Boolean has its two words here, true first
	OpenOptions bool     // Options are suggestions only

	Default  string // the template's value
	Disabled bool   // commented out in the template
	Assumed  string // what the app is declared to use while the key is unset

	Level           Level
	RequiredWhen    *Rule
	RequiredBecause string // the maintainer's message for RequiredWhen
	ShownWhen       *Rule

	Secret       bool
	PasswordOnly bool // Secret just for the password in its URL
	Placeholder  bool // Default is a placeholder or a published sample secret
	Generate     *secret.Recipe
	Accepts      *secret.Shape // what the app takes for a secret

	Role    Role
	Links   []string // keys that must hold the same value; of a URL with a login, its password counts
	Derived *Derivation
	Address AddressForm
	Feature *Feature

	FallsBackTo []string // the whole chain
	Consequence string   // of changing the value; to be confirmed
	Example     string
	Deprecated  string   // the maintainer's advice; "" if the key is current
	Docs        []string // http and https links

	Checks []Check
	Facts  []Fact // how all this is known
}

// Type picks a field's control and its standard checks.
type Type string

// The types of a field.
const (
	String   Type = "string"
	Boolean  Type = "boolean"
	Integer  Type = "integer"
	Number   Type = "number"
	Port     Type = "port"
	URL      Type = "url"
	Email    Type = "email"
	Choice   Type = "enum"
	Duration Type = "duration"
	List     Type = "list"
	JSON     Type = "json"
	TimeZone Type = "timezone"
	Host     Type = "host" // a name or an IP address, with no scheme or path
	Path     Type = "path"
)

// Level says how much the app needs a value.
type Level uint8

// The levels, from the least needed.
const (
	Optional Level = iota
	Recommended
	Required
)
