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
	if !s.Secret || s.PasswordOnly || s.Type != fields.String || s.guessHash() || s.guessPrivateKey() {
		return
	}
	own := s.name.IsOwnSecret(s.template.appPrefix)
	command, commanded := s.command(own)
	stated := s.statedShape()
	recipe := stated.recipe(s.sampleRecipe())
	if commanded && !command.IsKeyPair() {
		recipe, stated = stated.withCommand(command)
	}
	if stated.accepts != (secret.Shape{}) {
		s.Accepts = &stated.accepts
		s.because(fields.AboutType, message.New("The template says what form this secret has."))
	}
	var reason message.Text
	switch {
	case commanded && !command.IsKeyPair():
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
	return isLeftAlone || s.prose.SendsToVendor() || s.name.Has("CLIENT") || clue.IsComputed(s.Default)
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

// command looks for one in the value and the comment, and further off if that may be about this key too.
func (s *subject) command(own bool) (secret.Recipe, bool) {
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
	return secret.Recipe{}, false
}

func (s *subject) isAskedForAsRandom() bool {
	intro := s.template.intro.read(s.source.Intro).prose
	return intro.AsksForRandom() && intro.SpeaksOfSeveral() || strings.Contains(strings.ToLower(s.sample), "random")
}
