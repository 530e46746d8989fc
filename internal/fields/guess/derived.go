package guess

import (
	"cmp"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// guessHash finds a key that takes the hash of a password. It also reports a hash of a kind that is not made here,
// since a random text will not do for that either.
func (s *subject) guessHash() bool {
	isOfPassword := s.name.Has("PASSWORD", "PASS", "PASSWD", "PW", "PWD", "AUTH")
	isNamed := s.name.Has("HTPASSWD", "HASHED", "BCRYPT", "ARGON2") && !s.name.Has("SALT", "PEPPER", "SECRET", "KEY") || isOfPassword && s.name.EndsIn("HASH", "SHA2", "SHA256")
	hash := s.prose.Hash()
	if isNamed {
		hash = cmp.Or(s.prose.NamedHash(), clue.ReadProse(strings.Join(s.name, " ")).NamedHash())
	}
	for _, sample := range append([]string{s.Default}, s.source.Alternatives...) {
		hash = cmp.Or(secret.HashOf(strings.ReplaceAll(sample, "$$", "$")), hash)
	}
	pattern := `\$\w+\$|\{SHA\}`
	if isOfPassword && hash == "" && s.name.EndsIn("SHA2", "SHA256") && !s.prose.Mentions("base64", "salt") {
		hash, pattern = secret.SHA256, `^[0-9a-fA-F]{64}$`
	}
	if hash == "" {
		return isNamed
	}
	s.Derived = &fields.Derivation{Kind: fields.DerivationKind(hash)}
	s.because(fields.AboutDerivation, message.New("The template shows that this takes the hash of a password."))
	if isNamed && !s.prose.Mentions("base64") {
		s.Checks = append(s.Checks, fields.Check{Kind: fields.Matches, Pattern: pattern, Message: byName.explain(message.New(
			"This takes the hash of a password, not the password itself. `configui set --stdin --hash` makes it."))})
	}
	return true
}

// guessPrivateKey finds the private half of a pair that an app makes for itself, and not one that goes with a
// certificate or that a vendor must know.
func (s *subject) guessPrivateKey() bool {
	if s.name.Has("SSL", "TLS", "SAML", "DKIM", "CERT", "SSH", "PUBLIC") && !s.name.Has("VAPID") {
		return s.name.Has("PRIVATE")
	}
	recipe, found := s.privateKeyRecipe()
	if !found {
		return false
	}
	if recipe.Encoding != secret.VAPID && recipe.Wrap == "" {
		if s.prose.Mentions("base64") || s.name.Has("BASE64", "B64") {
			recipe.Wrap = secret.InBase64
		} else if strings.Contains(s.sample, `\n`) {
			recipe.Wrap = secret.Escaped
		}
	}
	s.Generate = &recipe
	s.because(fields.AboutRecipe, message.New("This is the private half of a key pair that the app makes for itself."))
	return true
}

func (s *subject) privateKeyRecipe() (secret.Recipe, bool) {
	isForPush := s.name.Has("VAPID", "WEBPUSH") || s.name.Has("WEB") && s.name.Has("PUSH")
	if isForPush && s.name.Has("PRIVATE", "SECRET") {
		return secret.Recipe{Encoding: secret.VAPID}, true
	}
	if !s.name.Has("PRIVATE", "KEY") {
		return secret.Recipe{}, false
	}
	if command, found := s.prose.Command(); found && command.IsKeyPair() {
		return command, true
	}
	isForTokens := s.name.Has("JWT", "JWS", "TOKEN", "SIGNING", "RSA", "PASSPORT", "OIDC", "OAUTH")
	if !isForTokens || !s.name.Has("PRIVATE") || s.isFromElsewhere() {
		return secret.Recipe{}, false
	}
	if recipe, isKey := secret.KeyRecipe(s.sample); isKey {
		return recipe, true
	}
	switch {
	case s.name.Has("RSA") || s.prose.Mentions("rsa", "rs256", "rs512") || strings.Contains(s.sample, "BEGIN RSA"):
		return secret.Recipe{Encoding: secret.RSA}, true
	case s.prose.Mentions("pem") && s.prose.Mentions("ed25519", "eddsa"):
		return secret.Recipe{Encoding: secret.Ed25519}, true
	}
	return secret.Recipe{}, false
}
