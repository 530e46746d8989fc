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
	need            need // never for a key that exists already
}

var (
	laravelKey = secret.Recipe{Prefix: "base64:", Encoding: secret.Base64, Bytes: 32}
	fernetKey  = secret.Recipe{Encoding: secret.Fernet, Bytes: 32}
	hexKey     = secret.Recipe{Encoding: secret.Hex, Bytes: 32}
)

// docs/contributing/setup.md gives the source of each row.
var conventions = [...]convention{
	{
		framework: "Laravel", keys: []string{"APP_KEY"}, packages: []string{"laravel/framework", "laravel/lumen-framework"}, need: always,
		accepts: secret.Shape{Prefix: "base64:", Encoding: secret.Base64, Bytes: 32, OrText: true}, recipe: laravelKey,
	},
	{framework: "AdonisJS", keys: []string{"APP_KEY"}, packages: []string{"@adonisjs/core"}, need: always, accepts: secret.Shape{Min: 16}, recipe: secret.Recipe{Length: 32}},
	// A deployment folder has no manifest, but the same keys.
	{framework: "Laravel", keys: []string{"APP_KEY"}, signs: []string{"APP_ENV", "APP_DEBUG"}, need: always, recipe: laravelKey},
	{framework: "Laravel", keys: []string{"APP_KEY"}, signs: []string{"MAIL_MAILER"}, need: always, recipe: laravelKey},
	{framework: "Laravel Passport", keys: []string{"PASSPORT_PRIVATE_KEY"}, need: whenListed, recipe: secret.Recipe{Encoding: secret.RSA, Wrap: secret.Escaped}},
	// Its other credentials are left alone, since they may be built into the page.
	{framework: "Laravel Reverb", keys: []string{"REVERB_APP_SECRET"}, need: whenSample, recipe: secret.Recipe{Length: 32}},
	{framework: "Rails, Phoenix", keys: []string{"SECRET_KEY_BASE"}, need: always, accepts: secret.Shape{Min: 64}, recipe: secret.Recipe{Encoding: secret.Hex, Bytes: 64}},
	{
		framework: "Rails", need: whenListed, recipe: secret.Recipe{Length: 32},
		keys: []string{
			"ACTIVE_RECORD_ENCRYPTION_PRIMARY_KEY", "ACTIVE_RECORD_ENCRYPTION_DETERMINISTIC_KEY", "ACTIVE_RECORD_ENCRYPTION_KEY_DERIVATION_SALT",
			"ACTIVE_RECORD_ENCRYPTION__PRIMARY_KEY", "ACTIVE_RECORD_ENCRYPTION__DETERMINISTIC_KEY", "ACTIVE_RECORD_ENCRYPTION__KEY_DERIVATION_SALT",
		},
	},
	{framework: "Rails", keys: []string{"RAILS_INBOUND_EMAIL_PASSWORD"}, need: whenSample, recipe: secret.Recipe{Length: 32}},
	{framework: "Rails", keys: []string{"RAILS_MASTER_KEY"}, need: never},
	{framework: "Lockbox", keys: []string{"LOCKBOX_MASTER_KEY"}, need: whenListed, recipe: hexKey},
	{framework: "Django", keys: []string{"SECRET_KEY"}, packages: []string{"django"}, need: always, recipe: secret.Recipe{Length: 50}},
	{framework: "Django", keys: []string{"DJANGO_SECRET_KEY"}, need: always, recipe: secret.Recipe{Length: 50}},
	{framework: "Symfony", keys: []string{"APP_SECRET"}, packages: []string{"symfony/framework-bundle"}, need: always, recipe: secret.Recipe{Length: 32}},
	{
		framework: "WordPress", keys: []string{"AUTH_KEY", "SECURE_AUTH_KEY", "LOGGED_IN_KEY", "NONCE_KEY"}, signs: []string{"LOGGED_IN_KEY", "NONCE_KEY"},
		need: whenListed, recipe: secret.Recipe{Length: 64},
	},
	{framework: "Auth.js", keys: []string{"NEXTAUTH_SECRET"}, need: always, recipe: secret.Recipe{Length: 44}},
	{framework: "Auth.js", keys: []string{"AUTH_SECRET"}, packages: []string{"next-auth", "@auth/core", "@auth/sveltekit"}, need: always, recipe: secret.Recipe{Length: 44}},
	{framework: "Better Auth", keys: []string{"BETTER_AUTH_SECRET"}, need: always, recipe: secret.Recipe{Length: 44}},
	{framework: "Next.js", keys: []string{"NEXT_SERVER_ACTIONS_ENCRYPTION_KEY"}, need: whenListed, recipe: secret.Recipe{Encoding: secret.Base64, Bytes: 32}},
	{framework: "Nuxt", keys: []string{"NUXT_SESSION_PASSWORD"}, need: always, accepts: secret.Shape{Min: 32}, recipe: secret.Recipe{Length: 32}},
	{framework: "Payload", keys: []string{"PAYLOAD_SECRET"}, need: always, recipe: secret.Recipe{Length: 32}},
	{framework: "Strapi", keys: []string{"APP_KEYS"}, signs: []string{"API_TOKEN_SALT", "ADMIN_JWT_SECRET"}, need: always, recipe: secret.Recipe{Length: 32}},
	{framework: "Erlang", keys: []string{"RABBITMQ_ERLANG_COOKIE", "RABBITMQ_ERL_COOKIE", "RELEASE_COOKIE"}, need: whenListed, recipe: secret.Recipe{Length: 32}},
	{framework: "Fernet", keys: []string{"FERNET_KEY", "AIRFLOW__CORE__FERNET_KEY"}, need: whenListed, recipe: fernetKey},
	// A Python app that encrypts, and does not say how, most often uses Fernet. Its key also does for a passphrase.
	{framework: "Fernet", keys: []string{"ENCRYPTION_KEY"}, packages: []string{"cryptography"}, need: whenListed, recipe: fernetKey},
	// Without them it checks no signatures.
	{framework: "imgproxy", keys: []string{"IMGPROXY_KEY", "IMGPROXY_SALT"}, need: whenSample, accepts: secret.Shape{Encoding: secret.Hex}, recipe: hexKey},
	{framework: "Garage", keys: []string{"GARAGE_RPC_SECRET"}, need: whenListed, accepts: secret.Shape{Encoding: secret.Hex, Bytes: 32}, recipe: hexKey},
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
	if c.need == never {
		why := message.New("{0} opens an encrypted file with it, so only the key of that file will do.", c.framework)
		s.assign(f, fields.IssuedSecret, never, fields.Source{Evidence: fields.FromConvention, Reason: why})
		return
	}
	source := fields.Source{Evidence: fields.FromConvention, Reason: message.New("{0} takes a random value here, which each install makes for itself.", c.framework)}
	need := c.need
	if need == whenListed && saysOptional(f) {
		need = whenSample
	}
	if !s.assign(f, fields.OwnSecret, need, source) {
		return
	}
	recipe := c.recipe
	wasDescribed := f.Accepts != nil || mentions(f.Description, "openssl", "urandom", "python", "node ") ||
		c.recipe == fernetKey && mentions(f.OwnHelp+f.Default, "hex", "aes", "char")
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
