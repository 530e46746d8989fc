package guess

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

func (s *subject) guessSecret() {
	secrecy := s.name.Secrecy()
	switch {
	case secrecy < clue.LikelySecret && (clue.IsNumber(s.sample) || clue.IsBoolean(s.sample)):
		return
	case secrecy >= clue.LikelySecret && !s.looksHarmless(secrecy):
		s.because(fields.AboutSecrecy, message.New("The name suggests a secret."))
	case slices.ContainsFunc(s.samples, secret.HasPassword) && !s.showsSecretBesidesPassword():
		s.PasswordOnly = true
		s.because(fields.AboutSecrecy, message.New("The template shows a URL with a password."))
	case s.showsSecretBesidesPassword() && !clue.IsComputed(s.Default):
		s.because(fields.AboutSecrecy, message.New("The template's value looks like a secret."))
	case secrecy == clue.Unknown && s.isDescribedAsSecret():
		s.because(fields.AboutSecrecy, message.New("The template describes it as a secret."))
	default:
		return
	}
	s.Secret = true
}

// showsSecretBesidesPassword takes a random sample for a secret only if it is long, and nothing says what else it is.
func (s *subject) showsSecretBesidesPassword() bool {
	if !slices.Equal(secret.Marked(s.Key, s.sample), secret.PasswordSpans(s.sample)) {
		return true
	}
	isNamedOtherwise := s.name.Secrecy() == clue.Public || s.name.IsText() || s.name.Has("HASH")
	isLongRun := len(s.sample) >= secret.UsualSize && !strings.Contains(s.sample, "-") && secret.LooksRandom(s.sample)
	return isLongRun && !isNamedOtherwise && secret.Holds(s.Key, s.sample)
}

// looksHarmless tells a switch, a count, a path or a choice from the secret that its name speaks of.
func (s *subject) looksHarmless(secrecy clue.Secrecy) bool {
	yes, _, isBoolean := clue.BooleanWords(s.sample)
	switch {
	case isBoolean && (s.sample == yes || !s.name.EndsIn("SECRET", "KEY", "PASS", "PASSWORD", "TOKEN")):
		return true
	case isBoolean || s.sample == "0" || s.sample == "1":
		return !isBoolean || s.name.MayBeSwitch() || s.prose.SwitchWord() != ""
	case s.sample == "":
		return s.name.IsSwitch() && (s.prose.SwitchWord() != "" || s.name.Has("ENABLE", "DISABLE", "USE", "ALLOW", "REQUIRE", "HIDE", "SHOW"))
	case clue.IsNumber(s.sample) || clue.IsDuration(s.sample):
		isAmount := s.name.IsQuantity() || s.name.Has("PER", "QUOTA") || s.sample[0] == '-'
		return isAmount || secrecy == clue.LikelySecret && !s.name.EndsIn("KEY", "PIN")
	case clue.IsPath(s.sample):
		return secrecy == clue.LikelySecret || s.name.Has("CREDENTIALS")
	}
	return s.name.EndsIn("AUTH", "LICENSE", "COOKIE") && !clue.IsPlaceholder(s.sample) && !strings.ContainsAny(s.sample, ":/=0123456789")
}

func (s *subject) isDescribedAsSecret() bool {
	isText := s.name.IsText() && !s.name.EndsIn("CODE")
	isNamedOtherwise := isText || s.name.IsQuantity() || s.name.IsSwitch() || s.name.IsSelector()
	if !s.blank || isNamedOtherwise {
		return false
	}
	return s.prose.CallsItSecret() || s.sample != "" && clue.ParseName(s.sample).Secrecy() >= clue.LikelySecret
}

// holdsNoSecret tells a value that a secret's key can keep, such as the address of a local server that takes no password.
func holdsNoSecret(value string) bool {
	if _, rest, isURL := strings.Cut(value, "://"); isURL && !strings.ContainsAny(rest, "@=") {
		host := rest[:strings.IndexAny(rest+"/", ":/")]
		return host == "127.0.0.1" || !strings.Contains(host, ".")
	}
	saysNone := slices.Contains([]string{"none", "not-needed", "EMPTY"}, value)
	return saysNone || clue.IsBoolean(value) || clue.IsBracketed(value) || clue.IsPathToSecret(value)
}

func (s *subject) guessPlaceholder() {
	value := clue.Literal(s.Default)
	if s.PasswordOnly && !clue.IsPlaceholder(value) {
		value = clue.Literal(secret.Password(value))
	}
	switch {
	case value == "" || s.Type == fields.Boolean || s.Type == fields.Choice && slices.Contains(s.Options, value):
	case clue.IsPlaceholder(value), s.isAuthorsOwn(value):
		s.Placeholder = true
		s.because(fields.AboutPlaceholder, message.New("The template's value is a placeholder."))
	case s.Secret && !holdsNoSecret(value):
		s.Placeholder = true
		s.because(fields.AboutPlaceholder, message.New("The template's value is a published sample, so it is no secret."))
	}
}

// isAuthorsOwn tells a server or a proxy that only the template's author has.
func (s *subject) isAuthorsOwn(value string) bool {
	if s.name.Is("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY") {
		return strings.Contains(value, "://localhost:") || strings.Contains(value, "://127.0.0.1:")
	}
	return clue.IsHomeAddress(value) && s.name.EndsIn("HOST") && !s.name.Has("DOCKER", "BIND", "LISTEN")
}
