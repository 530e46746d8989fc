package guess

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// guessRecipe offers to make a secret only where any random one of the right shape will do.
func (s *subject) guessRecipe() {
	isPlainSecret := s.Secret && !s.PasswordOnly && s.Type == fields.String
	if !isPlainSecret || s.guessHash() || s.guessPrivateKey() {
		return
	}
	own := s.name.IsOwnSecret(s.template.appPrefix)
	recipe, stated, commanded := s.describedRecipe(own)
	if stated.accepts != (secret.Shape{}) {
		s.Accepts = &stated.accepts
		s.because(fields.AboutType, message.New("The template says what form this secret has."))
	}
	var reason message.Text
	switch {
	case commanded:
		reason = message.New("The template gives a command that makes this secret.")
	case s.isFromElsewhere():
		return
	case s.Key == "APP_KEY" && s.isLaravel() && stated.size.Amount == 0:
		recipe = secret.Recipe{Bytes: secret.UsualSize, Encoding: secret.Base64, Prefix: "base64:"}
		reason = message.New("The name suggests a secret that the app makes up itself.")
	case s.prose.AsksForRandom() || s.isAskedForAsRandom():
		reason = message.New("The template asks for a random value.")
	case own || s.isBundledPassword():
		reason = message.New("The name suggests a secret that the app makes up itself.")
	default:
		return
	}
	s.Generate = &recipe
	s.because(fields.AboutRecipe, reason)
}

func (s *subject) isFromElsewhere() bool {
	isLeftAlone := s.Default == "" && s.prose.WarnsOff()
	isFetched := s.prose.SendsToVendor() && !s.prose.AsksForRandom()
	return isLeftAlone || isFetched || s.name.Has("CLIENT") || clue.IsComputed(s.Default)
}

// isLaravel tells the framework by its usual keys. It takes no APP_KEY but one of 32 bytes.
func (s *subject) isLaravel() bool {
	return s.template.field("APP_ENV") != nil && s.template.field("APP_DEBUG") != nil
}

// isBundledPassword tells the sample password of a server that ships with the app, whose container takes any at its first start.
func (s *subject) isBundledPassword() bool {
	server, _, _ := strings.Cut(s.Key, "_")
	return s.sample != "" && !s.Disabled && s.name.EndsIn("PASSWORD", "PASS") &&
		slices.Contains([]string{"POSTGRES", "MYSQL", "MARIADB", "MONGO", "MONGODB", "REDIS", "VALKEY", "RABBITMQ", "MINIO"}, server)
}

// describedRecipe follows the key's own command, or else its own words. A command for several keys comes
// last, since a cipher's key among them may need a size of its own.
func (s *subject) describedRecipe(own bool) (recipe secret.Recipe, stated statedShape, commanded bool) {
	stated = s.statedShape()
	shown := clue.ReadProse(s.Default + "\n" + strings.Join(s.source.Examples, "\n"))
	for _, near := range [...]clue.Prose{shown, s.prose} {
		if command, found := near.Command(); found && !command.IsKeyPair() {
			recipe, stated = stated.withCommand(command)
			return recipe, stated, true
		}
	}
	recipe = stated.recipe(s.sampleRecipe())
	hasOwnShape := stated.size.Amount > 0 || stated.encoding != "" || s.isCipherKey() && secret.LooksRandom(s.sample)
	for _, far := range [...]clue.Prose{s.sharedProse(), s.comments.intro.read(s.source.Intro).prose} {
		if !own && (!far.SpeaksOfSeveral() || s.name.Has("CLIENT", "API")) {
			continue
		}
		command, found := far.Command()
		found = found && !command.IsKeyPair()
		switch size := far.Size(); {
		case hasOwnShape:
		case found:
			recipe = command.Within(stated.accepts)
		case size.Limit == clue.AtLeast && !s.isCipherKey():
			recipe = recipe.Within(secret.Shape{Min: size.Amount})
		}
		if found {
			return recipe, stated, true
		}
	}
	return recipe, stated, false
}

func (s *subject) isAskedForAsRandom() bool {
	intro := s.comments.intro.read(s.source.Intro).prose
	return intro.AsksForRandom() && intro.SpeaksOfSeveral() || strings.Contains(strings.ToLower(s.sample), "random")
}
