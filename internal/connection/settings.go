package connection

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
)

// The roles of a connection's keys, spelt as a template declares them.
const (
	roleURL            = "url"
	roleHost           = "host"
	rolePort           = "port"
	roleUser           = "user"
	rolePassword       = "password"
	roleDatabase       = "database"
	roleSecurity       = "security"
	roleModel          = "model"
	roleEmbeddingModel = "embeddingModel"
	roleDimension      = "dimension"
)

// Roles lists what a key can be to a declared connection.
func Roles() []string {
	return []string{roleURL, roleHost, rolePort, roleUser, rolePassword, roleDatabase, roleSecurity, roleModel, roleEmbeddingModel, roleDimension}
}

// source is the configuration in which tests are found.
type source struct {
	schema *fields.Schema
	values fields.Values
	byName map[string]*fields.Field // by key in upper case
}

// get is the value in effect. Laravel's templates write "null" for none.
func (s *source) get(key string) string {
	if key == "" {
		return ""
	}
	value, _ := s.schema.Effective(key, s.values)
	if value == "null" || value == "(null)" {
		return ""
	}
	return value
}

// sample is what tells a key's kind: its value, or while there is none the template's.
func (s *source) sample(key string) string {
	if f := s.byName[strings.ToUpper(key)]; f != nil {
		return strings.ToLower(cmp.Or(s.get(key), f.Default))
	}
	return ""
}

// siblings lists the template's keys that are the prefix and one of the suffixes, in the suffixes' order.
func (s *source) siblings(prefix string, suffixes ...string) []string {
	var keys []string
	for _, suffix := range suffixes {
		if f := s.byName[prefix+suffix]; f != nil {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// sibling is the first of the siblings that has a value, or else the first, or "".
func (s *source) sibling(prefix string, suffixes ...string) string {
	keys := s.siblings(prefix, suffixes...)
	if i := slices.IndexFunc(keys, func(key string) bool { return s.get(key) != "" }); i >= 0 {
		return keys[i]
	}
	return cmp.Or(keys...)
}

// settings are the keys of one connection.
type settings struct {
	*source
	kind        Kind
	keys        map[string]string // by role; "" where the template has none
	security    []string          // apps spread the choice of encryption over several keys
	verify      string            // switches certificate checks on
	skipVerify  string            // switches them off
	defaultBase string            // an API's address while its own key is empty
}

func (s settings) value(role string) string { return s.get(s.keys[role]) }

func (s settings) addressKey() string {
	return cmp.Or(s.keys[roleURL], s.keys[roleHost], s.keys[rolePassword])
}

func (s settings) allKeys() []string {
	keys := []string{s.addressKey()}
	for _, role := range Roles() {
		keys = append(keys, s.keys[role])
	}
	var distinct []string
	for _, key := range slices.Concat(keys, s.security, []string{s.verify, s.skipVerify}) {
		if key != "" && !slices.Contains(distinct, key) {
			distinct = append(distinct, key)
		}
	}
	return distinct
}

// awaited is the key to fill in before there is anything to test, or "".
func (s settings) awaited() string {
	address := cmp.Or(s.value(roleURL), s.value(roleHost), s.defaultBase)
	if address == "" {
		return s.addressKey()
	}
	// Templates name providers that many people never use. Those all want a key, unlike a local server.
	suggested := s.value(roleURL) == "" || address == s.schema.Field(s.keys[roleURL]).Default
	if s.kind == OpenAI && suggested && strings.HasPrefix(address, "https://") && s.value(rolePassword) == "" {
		return s.keys[rolePassword]
	}
	return ""
}

func (s settings) skipsVerification() bool {
	return isOff(s.get(s.verify)) || isOn(s.get(s.skipVerify))
}

func isOn(value string) bool {
	return slices.Contains([]string{"true", "1", "yes", "on"}, strings.ToLower(value))
}

func isOff(value string) bool {
	return slices.Contains([]string{"false", "0", "no", "off", "none"}, strings.ToLower(value))
}
