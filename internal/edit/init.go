package edit

import (
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
)

func (pl *plan) requestFirstFile() {
	switch {
	case pl.edit.Init && pl.before.Exists:
		pl.object("", Refused, message.New("{0} exists already, and is left as it is. `configui sync` adds the template's new keys.", pl.before.Names.Env))
	case pl.edit.Setup:
		pl.requestSecrets()
	}
}

// requestSecrets generates the secrets. Where the template spells a sample password out again in a
// URL, the URL gets the new one too, or the app could not sign in to its own database.
func (pl *plan) requestSecrets() {
	s := pl.before
	urlsWith := map[string][]string{}
	for _, f := range s.Schema.Fields {
		if _, password, ok := secret.SplitPassword(s.written(f.Key).text); ok {
			urlsWith[password] = append(urlsWith[password], f.Key)
		}
	}
	replacements := map[string]string{}
	for _, f := range s.Schema.Fields {
		if !s.wantsGenerating(f) {
			continue
		}
		sample, secret := s.written(f.Key).text, s.generate(f)
		if len(urlsWith[sample]) > 0 && namesPassword(f.Key) {
			if shared, made := replacements[sample]; made {
				secret = shared
			} else {
				replacements[sample] = secret
				pl.requestPassword(urlsWith[sample], secret)
			}
		}
		pl.request(Change{Key: f.Key, Value: secret}, trusted)
	}
}

func (pl *plan) requestPassword(urlKeys []string, password string) {
	for _, key := range urlKeys {
		change := pl.before.written(key).change(key)
		change.Password = &password
		pl.request(change, trusted)
	}
}

func namesPassword(key string) bool {
	key = strings.ToUpper(key)
	return strings.Contains(key, "PASS") || strings.Contains(key, "_PW")
}

// wantsGenerating leaves alone what is switched off and what refers to another key.
func (s *Snapshot) wantsGenerating(f *fields.Field) bool {
	own := s.written(f.Key)
	switch {
	case f.Generate == nil || own.expands:
		return false
	case len(s.layersBelow()) > 0 && own.text != "":
		// The app already runs with this value, which may have encrypted something.
		return f.Placeholder && own.text == f.Default
	}
	return own.set || f.Level == fields.Required
}

// generate avoids the "/" of base64 in a password that a URL refers to.
func (s *Snapshot) generate(f *fields.Field) string {
	recipe := *f.Generate
	if recipe.Encoding == secret.Base64 && s.flow().urlPasswords[s.fold(f.Key)] != "" {
		recipe.Encoding = secret.Base64URL
	}
	return recipe.New()
}
