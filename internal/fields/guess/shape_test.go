package guess

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/secret"
)

func problemsWith(template, value string) []fields.Problem {
	schema := Schema(envfile.Parse(template + "\n"))
	key := schema.Fields[len(schema.Fields)-1].Key
	return slices.DeleteFunc(schema.Problems(fields.Values{key: value}), func(p fields.Problem) bool { return p.Key != key })
}

func TestMadeUpSecretsHaveTheStatedShape(t *testing.T) {
	const plain, hex = `[A-Za-z0-9]`, `[0-9a-f]`
	for template, pattern := range map[string]string{
		"APP_SECRET=": plain + "{32}",
		"# Run `openssl rand -hex 24`.\nPEER_TOKEN=":                                                    hex + "{48}",
		"# openssl rand 32 | base64\nPEER_TOKEN=":                                                       plain + "{43}=",
		"# openssl rand -base64 48 | tr -dc 'a-z0-9' | cut -c1-20\nPEER_TOKEN=":                         "[a-z0-9]{20}",
		"# openssl rand -base64 32 | tr '+/' '-_' | tr -d '='\nPEER_TOKEN=":                             plain + "{43}",
		"# openssl rand -hex 64 | head -c 50\nPEER_TOKEN=":                                              hex + "{50}",
		"# Try `dd if=/dev/urandom bs=1K count=1 | md5sum`, or so.\nPEER_TOKEN=":                        hex + "{32}",
		"# head -c 24 /dev/urandom | base64\nPEER_TOKEN=":                                               plain + "{32}",
		"# head -c 16 /dev/urandom | xxd -p\nPEER_TOKEN=":                                               hex + "{32}",
		"# tr -dc '[:alnum:]' </dev/urandom | fold -w 40 | head -n 1\nPEER_TOKEN=":                      plain + "{40}",
		"# date | sha256sum | awk '{print $1}'\nPEER_TOKEN=":                                            hex + "{64}",
		"# uuidgen | tr -d -\nPEER_TOKEN=":                                                              hex + "{32}",
		"# print(secrets.token_urlsafe(40))\nPEER_TOKEN=":                                               plain + "{54}",
		"# require('crypto').randomBytes(20).toString('hex')\nPEER_TOKEN=":                              hex + "{40}",
		"# php -r 'echo bin2hex(random_bytes(32));'\nPEER_TOKEN=":                                       hex + "{64}",
		"# A Fernet key.\nPEER_TOKEN=":                                                                  plain + "{43}=",
		"# `echo -n 'base64:'; openssl rand -base64 32`\nPEER_TOKEN=":                                   "base64:" + plain + "{43}=",
		"APP_ENV=\nAPP_DEBUG=\nAPP_KEY=":                                                                "base64:" + plain + "{43}=",
		"#   A_SALT=$(openssl rand -base64 9)\n#   B_SALT=$(openssl rand -hex 8)\n# A_SALT=\n# B_SALT=": hex + "{16}",
		"# A 32-byte hex key: openssl rand -hex 16\nENCRYPTION_KEY=":                                    hex + "{32}",
		"# Make these with openssl rand -base64 32\nAPP_SECRET=\nENCRYPTION_KEY=your-32-character-key":  plain + "{32}",
		"# Make these with openssl rand -base64 32\nAPP_SECRET=\nJWT_SECRET=":                           plain + "{43}=",
		"# These need at least 50 characters.\nAPP_SECRET=\nJWT_SECRET=":                                plain + "{50}",
		"APP_SECRET=ChangeMe_UUIDv4":                                                                    "[0-9a-f-]{36}",
		"ENCRYPTION_KEY=ChangeMeWithGeneratedBase64Key":                                                 plain + "{43}=",
		"# Exactly 20 characters.\nAPP_SECRET=":                                                         plain + "{20}",
		"# At least 12 characters.\nAPP_SECRET=":                                                        plain + "{32}",
		"# At least 80 characters.\nAPP_SECRET=":                                                        plain + "{80}",
		"# 8-24 characters.\nAPP_SECRET=":                                                               plain + "{24}",
		"# 16 bytes, in hex.\nAPP_SECRET=":                                                              hex + "{32}",
		"# A 256-bit key in base64.\nAPP_SECRET=":                                                       plain + "{43}=",
		"# Exactly 32 characters: openssl rand -base64 32\nAPP_SECRET=":                                 plain + "{43}=",
		"# At least 64 characters: openssl rand -hex 16\nAPP_SECRET=":                                   hex + "{64}",
		"# Any random 32-character value. For more, see the manual.\nCRON_TOKEN=":                       plain + "{32}",
		"# 密钥（必须为 24 字节）\nDATA_AES_KEY=":                                                                plain + "{24}",
		"# Random, of a-z and 0-9 only.\nPEER_TOKEN=":                                                   "[a-z0-9]{32}",
		"# Random; it must start with pk-\nPEER_TOKEN=":                                                 "pk-" + plain + "{32}",
		"# Must have an uppercase letter and a special character.\nMYSQL_PASSWORD=a":                    plain + "{16}-" + plain + "{15}",
		"ENCRYPTION_KEY=replace_with_a_64_character_hex_string":                                         hex + "{64}",
		"ENCRYPTION_KEY=" + strings.Repeat("0", 64):                                                     hex + "{64}",
		"ENCRYPTION_KEY=q1Zx8kPn3Vb7Lm0Rt5Yw2A==":                                                       plain + "{22}==",
		"APP_SECRET=" + strings.Repeat("k8Jd02mZqp", 5):                                                 plain + "{50}",
		"# Pick a strong password.\nGRAPH_AUTH=neo/sample":                                              "neo/" + plain + "{32}",
	} {
		recipe := lastGuessed(template).Generate
		if recipe == nil {
			t.Errorf("%q: nothing is made", template)
		} else if made := recipe.New(); !regexp.MustCompile("^"+pattern+"$").MatchString(made) || len(problemsWith(template, made)) > 0 {
			t.Errorf("%q: made %q, with the problems %v", template, made, problemsWith(template, made))
		}
	}
}

func TestATypedSecretIsHeldToTheShape(t *testing.T) {
	hex32 := strings.Repeat("9f2c", 8)
	for _, c := range []struct{ template, good, bad string }{
		{"# At least 12 characters.\nAPP_SECRET=short", "twelve-chars", "eleven-char"},
		{"# 32 characters.\nAPP_SECRET=", hex32 + "more", hex32[1:]},
		{"# Encrypts stored data (32 characters)\nDATA_ENCRYPTION_KEY=", hex32, hex32 + hex32},
		{"# 64 hex characters, from openssl rand -hex 32\nAPI_ENCRYPTION_KEY=", hex32 + hex32, hex32 + strings.Repeat("Zx", 16)},
		{"# Exactly 32 characters: openssl rand -hex 16\nVAULT_ENC_KEY=", strings.Repeat("Zx", 16), hex32 + "0"},
		{"# 32 bytes in base64.\nENCRYPTION_KEY=", "q1Zx8kPn3Vb7Lm0Rt5Yw2Hc9Df4Gj6SaUe1Io8Kp3Nk=", hex32},
		{"# Of A-Za-z0-9 only.\nPOSTGRES_PASSWORD=postgres", "Abc123", "my p-ss!"},
		{"# An Argon2 hash.\nADMIN_TOKEN=", "$argon2id$v=19$m=65540$c2FsdA$aGFzaA", "$$argon2id$$v=19$$m=65540$$c2FsdA$$aGFzaA"},
		{"# Made with bcrypt.\nADMIN_PASSWORD_HASH=", "$2b$10$abc", "hunter2"},
	} {
		if good, bad := problemsWith(c.template, c.good), problemsWith(c.template, c.bad); len(good) != 0 || len(bad) != 1 {
			t.Errorf("%q: %q has the problems %v, and %q has %v", c.template, c.good, good, c.bad, bad)
		}
	}
}

func TestHashesAndKeyPairsAreRecognised(t *testing.T) {
	for template, want := range map[string]string{
		"ADMIN_TOKEN='$argon2id$v=19$m=65540$c2FsdA$aGFzaA'":                                         "argon2",
		"# Made with htpasswd -nb\nBASIC_AUTH_USERS=":                                                "htpasswd",
		"# A bcrypt hash.\nPASSWORD_HASH=":                                                           "bcrypt",
		"# It will be hashed with bcrypt.\nADMIN_PASSWORD=":                                          "",
		"# echo -n secret | sha256sum. Use a strong password.\nROOT_PASSWORD_SHA2=":                  "sha256",
		"VAPID_PRIVATE_KEY=":                                                                         "vapid",
		"# openssl genrsa 2048 | base64\nJWT_PRIVATE_KEY=":                                           "rsa base64",
		"# openssl genpkey -algorithm ed25519\nSIGNING_KEY=":                                         "ed25519",
		"TOKEN_PRIVATE_KEY='" + secret.Recipe{Encoding: secret.EC, Wrap: secret.Escaped}.New() + "'": "ec escaped",
		"# openssl genrsa 2048\nSSL_PRIVATE_KEY=":                                                    "",
		"# The RSA key of your app.\nGITHUB_APP_PRIVATE_KEY=":                                        "",
	} {
		f, got := lastGuessed(template), ""
		if f.Derived != nil {
			got = string(f.Derived.Kind)
		}
		if f.Generate != nil {
			got += strings.TrimSpace(string(f.Generate.Encoding) + " " + string(f.Generate.Wrap))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", template, got, want)
		}
	}
}

func FuzzMadeUpSecretsPassTheirOwnCheck(f *testing.F) {
	f.Add("openssl rand -base64 48 | tr -dc a-z0-9 | head -c 20", "sample")
	f.Add("Exactly 32 hex characters, of a-f and 0-9 only; must start with k_", "user/your-64-chars")
	f.Add("16-24 bytes in base64. It must have an uppercase letter and a symbol", "q1Zx8kPn3Vb7Lm0Rt5Yw2A==")
	f.Fuzz(func(t *testing.T, comment, sample string) {
		for _, field := range Schema(envfile.Parse("# " + comment + "\nENCRYPTION_KEY=" + sample + "\n")).Fields {
			if recipe := field.Recipe(); field.Accepts != nil && !recipe.IsKeyPair() {
				if problem, ok := field.Accepts.Check(recipe.New()); !ok {
					t.Errorf("%+v does not make %+v: %v", recipe, *field.Accepts, problem)
				}
			}
		}
	})
}
