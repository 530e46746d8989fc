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

// showsSecretBesidesPassword leaves out a random sample under a name that plainly is not a secret's.
func (s *subject) showsSecretBesidesPassword() bool {
	isNamedOtherwise := s.name.Secrecy() == clue.Public || s.name.IsText() || s.name.Has("HASH")
	if isNamedOtherwise && secret.LooksRandom(s.sample) && !secret.HasTokenPrefix(s.sample) {
		return false
	}
	return !slices.Equal(secret.Find(s.Key, s.sample), secret.PasswordSpans(s.sample))
}

// looksHarmless tells a switch, a count, a path or a choice from the secret that its name speaks of.
func (s *subject) looksHarmless(secrecy clue.Secrecy) bool {
	yes, _, spelt := clue.BooleanSpellings(s.sample)
	switch {
	case spelt && (s.sample == yes || !s.name.EndsIn("SECRET", "KEY", "PASS", "PASSWORD", "TOKEN")):
		return true
	case spelt || s.sample == "0" || s.sample == "1":
		return !spelt || s.name.MayBeSwitch() || s.prose.SwitchWord() != ""
	case s.sample == "":
		return s.name.IsSwitch() && (s.prose.SwitchWord() != "" || s.name.Has("ENABLE", "DISABLE", "USE", "ALLOW", "REQUIRE", "HIDE", "SHOW"))
	case clue.IsNumber(s.sample) || clue.IsDuration(s.sample):
		return s.name.IsQuantity() || secrecy == clue.LikelySecret && !s.name.EndsIn("KEY", "PIN") || s.name.Has("PER")
	case clue.IsPath(s.sample):
		return secrecy == clue.LikelySecret || s.name.Has("CREDENTIALS")
	}
	return s.name.EndsIn("AUTH", "LICENSE", "COOKIE") && !clue.IsPlaceholder(s.sample) && !strings.ContainsAny(s.sample, ":/=0123456789")
}

func (s *subject) isDescribedAsSecret() bool {
	if !s.blank || s.name.IsText() && !s.name.EndsIn("CODE") || s.name.IsQuantity() || s.name.IsSwitch() || s.name.IsSelector() {
		return false
	}
	return s.prose.CallsItSecret() || s.sample != "" && clue.ParseName(s.sample).Secrecy() >= clue.LikelySecret
}

func (s *subject) guessLength() bool {
	length := s.prose.Length()
	if length.IsZero() {
		return false
	}
	check := fields.Check{Kind: fields.HasLength, Min: length.Min, Max: length.Max, Message: message.New("Enter at least {0} characters.", *length.Min)}
	if length.Max != nil {
		check.Message = message.New("Enter exactly {0} characters.", *length.Max)
	}
	// The length may be that of the key before it is encoded, as the comment's own command then shows.
	if command, ok := s.prose.Command(); ok && !check.Passes(recipeOf(command).New()) {
		check.Max, check.Message = nil, message.New("Enter at least {0} characters.", *length.Min)
		if !check.Passes(recipeOf(command).New()) {
			return false
		}
	}
	return s.take(form{kind: fields.String, check: check}, byComment)
}

func recipeOf(r clue.Recipe) *secret.Recipe {
	return &secret.Recipe{Bytes: r.Bytes, Length: r.Length, Encoding: secret.Encoding(r.Encoding), Prefix: r.Prefix}
}

// guessRecipe offers to make a secret only where any random one will do.
func (s *subject) guessRecipe() {
	if !s.Secret || s.Type == fields.URL {
		return
	}
	own := s.name.IsOwnSecret(s.template.appPrefix)
	command, commanded := s.command(own)
	switch {
	case commanded:
		s.Generate = recipeOf(command)
		s.because(fields.AboutRecipe, message.New("The template gives a command that makes this secret."))
	case s.prose.SendsToVendor() || s.name.Has("CLIENT") || clue.IsComputed(s.Default) || s.Default == "" && s.prose.WarnsOff():
	case s.Key == "APP_KEY" && s.isLaravel():
		s.Generate = &secret.Recipe{Bytes: 32, Encoding: secret.Base64, Prefix: "base64:"}
		s.because(fields.AboutRecipe, message.New("The name suggests a secret that the app makes up itself."))
	case s.prose.AsksForRandom() || s.isAskedForAsRandom():
		s.Generate = s.describedRecipe()
		s.because(fields.AboutRecipe, message.New("The template asks for a random value."))
	case own:
		s.Generate = s.describedRecipe()
		s.because(fields.AboutRecipe, message.New("The name suggests a secret that the app makes up itself."))
	case s.isBundledPassword():
		s.Generate = &secret.Recipe{Length: 32, Encoding: secret.Alphanumeric}
		s.because(fields.AboutRecipe, message.New("The name suggests a secret that the app makes up itself."))
	}
}

// isBundledPassword tells the sample password of a server that ships with the app, whose container takes any at its first start.
func (s *subject) isBundledPassword() bool {
	server, _, _ := strings.Cut(s.Key, "_")
	return s.sample != "" && !s.Disabled && s.name.EndsIn("PASSWORD", "PASS") &&
		slices.Contains([]string{"POSTGRES", "MYSQL", "MARIADB", "MONGO", "MONGODB", "REDIS", "VALKEY", "RABBITMQ", "MINIO"}, server)
}

// command looks for one in the value and the comment, and further off if that may be about this key too.
func (s *subject) command(own bool) (clue.Recipe, bool) {
	shown := clue.ReadProse(s.Default + "\n" + strings.Join(s.source.Examples, "\n"))
	for _, near := range [...]clue.Prose{shown, s.prose} {
		if command, found := near.Command(); found {
			return command, true
		}
	}
	for _, far := range [...]clue.Prose{s.sharedProse(), s.template.intro.read(s.source.Intro).prose} {
		if command, found := far.Command(); found && (own || far.SpeaksOfSeveral() && !s.name.Has("CLIENT", "API")) {
			return command, true
		}
	}
	return clue.Recipe{}, false
}

// describedRecipe follows the comment. A cipher takes keys of one size only, so there the sample is a guide too.
func (s *subject) describedRecipe() *secret.Recipe {
	const cipherKey = 32
	recipe := s.prose.Recipe()
	if recipe == (clue.Prose{}).Recipe() && s.prose.Length().IsZero() && s.name.Has("ENCRYPTION", "ENC", "AES", "CRYPTO") {
		switch {
		case len(s.sample) == 2*cipherKey && strings.Trim(s.sample, "0123456789abcdef") == "":
			recipe.Encoding = string(secret.Hex)
		case len(s.sample) == cipherKey:
			recipe.Bytes, recipe.Length = 0, cipherKey
		}
	}
	return recipeOf(recipe)
}

func (s *subject) isAskedForAsRandom() bool {
	intro := s.template.intro.read(s.source.Intro).prose
	return intro.AsksForRandom() && intro.SpeaksOfSeveral() || strings.Contains(strings.ToLower(s.sample), "random")
}

// isLaravel tells the framework by its usual keys. It takes no APP_KEY but one of 32 bytes.
func (s *subject) isLaravel() bool {
	return s.template.field("APP_ENV") != nil && s.template.field("APP_DEBUG") != nil && s.prose.Length().IsZero()
}

func (s *subject) guessPlaceholder() {
	value := clue.Literal(s.Default)
	if s.PasswordOnly {
		_, password, _ := secret.SplitPassword(value)
		value = clue.Literal(password)
	}
	switch {
	case value == "" || s.Type == fields.Boolean || s.Type == fields.Choice && slices.Contains(s.Options, value):
	case clue.IsPlaceholder(value):
		s.Placeholder = true
		s.because(fields.AboutPlaceholder, message.New("The template's value is a placeholder."))
	case s.Secret && !clue.IsBoolean(value) && !clue.IsBracketed(value) && !slices.Contains([]string{"none", "not-needed", "EMPTY"}, value):
		s.Placeholder = true
		s.because(fields.AboutPlaceholder, message.New("The template's value is a published sample, so it is no secret."))
	}
}
