package setup

import (
	"slices"

	"configui/internal/fields"
	"configui/internal/message"
	"configui/internal/secret"
)

// convention is what a framework's own documentation says of one of its secrets.
type convention struct {
	framework string
	keys      []string
	// A project uses the framework if it has one of these packages or all of these keys. With neither, the name alone tells.
	packages, signs []string
	accepts         secret.Shape
	recipe          secret.Recipe
	isOptional      bool
}

var conventions = [...]convention{
	{
		framework: "Laravel", keys: []string{"APP_KEY"}, packages: []string{"laravel/framework", "laravel/lumen-framework"},
		accepts: secret.Shape{Prefix: "base64:", Encoding: secret.Base64, Bytes: 32, OrText: true},
		recipe:  secret.Recipe{Prefix: "base64:", Encoding: secret.Base64, Bytes: 32},
	},
	{
		framework: "AdonisJS", keys: []string{"APP_KEY"}, packages: []string{"@adonisjs/core"},
		accepts: secret.Shape{Min: 16}, recipe: secret.Recipe{Length: 32},
	},
	// A deployment folder has no manifest, but the same keys.
	{framework: "Laravel", keys: []string{"APP_KEY"}, signs: []string{"APP_ENV", "APP_DEBUG"}, recipe: secret.Recipe{Prefix: "base64:", Encoding: secret.Base64, Bytes: 32}},
	{framework: "Rails, Phoenix", keys: []string{"SECRET_KEY_BASE"}, accepts: secret.Shape{Min: 64}, recipe: secret.Recipe{Encoding: secret.Hex, Bytes: 64}},
	{
		framework: "Rails", isOptional: true, recipe: secret.Recipe{Length: 32},
		keys: []string{"ACTIVE_RECORD_ENCRYPTION_PRIMARY_KEY", "ACTIVE_RECORD_ENCRYPTION_DETERMINISTIC_KEY", "ACTIVE_RECORD_ENCRYPTION_KEY_DERIVATION_SALT"},
	},
	{framework: "Django", keys: []string{"SECRET_KEY"}, packages: []string{"django"}, recipe: secret.Recipe{Length: 50}},
	{framework: "Django", keys: []string{"DJANGO_SECRET_KEY"}, recipe: secret.Recipe{Length: 50}},
	{framework: "Symfony", keys: []string{"APP_SECRET"}, packages: []string{"symfony/framework-bundle"}, recipe: secret.Recipe{Length: 32}},
	{framework: "Auth.js", keys: []string{"NEXTAUTH_SECRET"}, recipe: secret.Recipe{Length: 44}},
	{framework: "Auth.js", keys: []string{"AUTH_SECRET"}, packages: []string{"next-auth", "@auth/core", "@auth/sveltekit"}, recipe: secret.Recipe{Length: 44}},
	{framework: "Better Auth", keys: []string{"BETTER_AUTH_SECRET"}, recipe: secret.Recipe{Length: 44}},
	{framework: "Nuxt", keys: []string{"NUXT_SESSION_PASSWORD"}, accepts: secret.Shape{Min: 32}, recipe: secret.Recipe{Length: 32}},
	{framework: "Payload", keys: []string{"PAYLOAD_SECRET"}, recipe: secret.Recipe{Length: 32}},
	{framework: "Laravel Passport", keys: []string{"PASSPORT_PRIVATE_KEY"}, isOptional: true, recipe: secret.Recipe{Encoding: secret.RSA, Wrap: secret.Escaped}},
	{framework: "Erlang", keys: []string{"RABBITMQ_ERLANG_COOKIE", "RELEASE_COOKIE"}, isOptional: true, recipe: secret.Recipe{Length: 32}},
	{framework: "Fernet", keys: []string{"FERNET_KEY", "AIRFLOW__CORE__FERNET_KEY"}, isOptional: true, recipe: secret.Recipe{Encoding: secret.Fernet, Bytes: 32}},
}

func (s *Setup) follows(c *convention) bool {
	if len(c.signs) > 0 {
		return !slices.ContainsFunc(c.signs, func(key string) bool { return s.Schema.Listed(key) == nil })
	}
	return len(c.packages) == 0 || slices.ContainsFunc(c.packages, func(name string) bool { return slices.Contains(s.Packages, name) })
}

func (s *Setup) studyConventions() {
	for i := range conventions {
		c := &conventions[i]
		for _, key := range c.keys {
			if listed := s.Schema.Listed(key); listed != nil && listed.Role == "" && s.follows(c) {
				s.adopt(s.Schema.Change(key), c)
			}
		}
	}
}

// adopt keeps the template's own recipe where the framework takes what it makes.
func (s *Setup) adopt(f *fields.Field, c *convention) {
	source := fields.Source{Evidence: fields.FromConvention, Reason: message.New("{0} takes a random value here, which each install makes for itself.", c.framework)}
	need := always
	if c.isOptional && saysOptional(f) {
		need = whenSample
	} else if c.isOptional {
		need = whenListed
	}
	if !s.assign(f, fields.OwnSecret, need, source) {
		return
	}
	recipe, wasDescribed := c.recipe, f.Accepts != nil || mentions(f.Description, "openssl", "urandom", "python", "node ")
	if wasDescribed && f.Generate != nil {
		recipe = *f.Generate
	}
	if f.Learn(fields.AboutRecipe, source) {
		if c.accepts != (secret.Shape{}) {
			f.Accepts, recipe = &c.accepts, recipe.Within(c.accepts)
		}
		f.Generate = &recipe
	}
}
