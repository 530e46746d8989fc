package fields

import "configui/internal/message"

// Field is one key of the whitelist.
type Field struct {
	Key         string   `json:"key"`
	Line        int      `json:"line,omitempty"`        // in the template; 0 for a key allowed by a pattern
	Section     []string `json:"section,omitempty"`     // none, [outer] or [outer, inner]
	Description string   `json:"description,omitempty"` // lines joined by \n

	Type        Type     `json:"type"`
	Unit        string   `json:"unit,omitempty"`
	Options     []string `json:"options,omitempty"`     // a Boolean has its two spellings here, true first
	OpenOptions bool     `json:"openOptions,omitempty"` // Options are suggestions only

	Default  string `json:"default,omitempty"`  // the template's value
	Disabled bool   `json:"disabled,omitempty"` // commented out in the template
	Assumed  string `json:"assumed,omitempty"`  // what the app is declared to use while the key is unset

	Level           Level  `json:"level,omitempty"`
	LevelDeclared   bool   `json:"levelDeclared,omitempty"` // speaks for RequiredWhen too
	RequiredWhen    *Rule  `json:"requiredWhen,omitempty"`
	RequiredBecause string `json:"requiredBecause,omitempty"` // the maintainer's message for RequiredWhen
	ShownWhen       *Rule  `json:"shownWhen,omitempty"`

	Secret         bool    `json:"secret,omitempty"`
	SecretDeclared bool    `json:"secretDeclared,omitempty"`
	PasswordOnly   bool    `json:"passwordOnly,omitempty"` // Secret just for the password in its URL
	Placeholder    bool    `json:"placeholder,omitempty"`  // Default is a placeholder or a published sample secret
	Generate       *Recipe `json:"generate,omitempty"`

	FallsBackTo []string `json:"fallsBackTo,omitempty"`
	Consequence string   `json:"consequence,omitempty"` // of changing the value; to be confirmed
	Example     string   `json:"example,omitempty"`
	Deprecated  string   `json:"deprecated,omitempty"` // the maintainer's advice; "" if the key is current
	Docs        []string `json:"docs,omitempty"`       // http and https links

	Checks  []Check        `json:"checks,omitempty"`
	Reasons []message.Text `json:"reasons,omitempty"` // why each guess was made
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
