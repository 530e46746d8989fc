package connection

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/secret"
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
	roleBucket         = "bucket"
	roleRegion         = "region"
	rolePathStyle      = "pathStyle"
	roleSessionToken   = "sessionToken"
)

// Roles lists what a key can be to a declared connection.
func Roles() []string {
	return []string{
		roleURL, roleHost, rolePort, roleUser, rolePassword, roleDatabase, roleSecurity,
		roleModel, roleEmbeddingModel, roleDimension, roleBucket, roleRegion, rolePathStyle, roleSessionToken,
	}
}

// source is the configuration in which tests are found.
type source struct {
	Project
	schema *fields.Schema
	values fields.Values
	byName map[string]*fields.Field // by key in upper case

	// Filled at first use.
	byVendor   map[string]string
	redirected map[*provider]bool
}

// get is the value in effect. Laravel's templates write "null" for none.
func (s *source) get(key string) string {
	if key == "" {
		return ""
	}
	value, _ := s.schema.Effective(key, s.values)
	if value == "" && s.InCompose {
		value = s.ComposeFallback(key)
	}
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

// sampleOf is the template's value for a key.
func (s *source) sampleOf(key string) string {
	if f := s.schema.Field(key); f != nil {
		return f.Default
	}
	return ""
}

// isSample reports a value that the template gives to the key, or to one that it falls back to.
func (s *source) isSample(key string) bool {
	value := s.get(key)
	return slices.ContainsFunc(s.schema.Chain(key), func(from string) bool { return s.sampleOf(from) == value })
}

// lacksKey reports a vendor's key that is empty, or still the template's "your-key-here".
func (s settings) lacksKey() bool {
	key := s.value(rolePassword)
	return key == "" || s.isSample(s.keys[rolePassword]) && !secret.LooksRandom(key)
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
	return s.firstFilled(s.siblings(prefix, suffixes...))
}

func (s *source) firstFilled(keys []string) string {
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
	authority   string            // names a certificate file
	provider    *provider         // that the keys name
	defaultBase string            // an API's address while its own key is empty
}

func (s settings) value(role string) string { return s.get(s.keys[role]) }

// withKey gives a copy in which another key has the role.
func (s settings) withKey(role, key string) settings {
	s.keys = maps.Clone(s.keys)
	s.keys[role] = key
	return s
}

// addressKey is the key that a test is known by.
func (s settings) addressKey() string { return cmp.Or(s.keys[roleBucket], s.placeKey()) }

// placeKey is the key that says where the server is. An API key does, if its provider needs no address.
func (s settings) placeKey() string {
	return cmp.Or(s.keys[roleURL], s.keys[roleHost], s.keys[rolePassword])
}

// securityChoice is the first value among the keys for encryption, in lower case.
func (s settings) securityChoice() string { return strings.ToLower(s.get(s.firstFilled(s.security))) }

func (s settings) allKeys() []string {
	keys := []string{s.addressKey()}
	for _, role := range Roles() {
		keys = append(keys, s.keys[role])
	}
	var distinct []string
	for _, key := range slices.Concat(keys, s.security, []string{s.verify, s.skipVerify, s.authority}) {
		if key != "" && !slices.Contains(distinct, key) {
			distinct = append(distinct, key)
		}
	}
	return distinct
}

// awaited is the key to fill in before there is anything to test, or "".
func (s settings) awaited() string {
	address := cmp.Or(s.value(roleURL), s.value(roleHost), s.defaultBase)
	switch {
	case s.kind == S3:
		return s.awaitedForBucket()
	case address == "":
		return s.addressKey()
	case s.kind == OpenAI:
		return s.awaitedForModels(address)
	}
	return ""
}

func (s settings) skipsVerification() bool {
	return isOff(s.get(s.verify)) || fields.MeansTrue(s.get(s.skipVerify))
}

func isOff(value string) bool {
	return slices.Contains([]string{"false", "0", "no", "off", "none"}, strings.ToLower(value))
}
