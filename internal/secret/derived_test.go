package secret

import (
	"encoding/base64"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	"configui/internal/testenv"
)

// run gives what another implementation prints.
func run(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Program(t, program), args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return strings.TrimSpace(string(out))
}

func TestNodeAndWeAgreeOnTokens(t *testing.T) {
	const prelude = `const [bits, key, token] = process.argv.slice(1);
		const mac = body => require("crypto").createHmac("sha" + bits, key).update(body).digest("base64url");`
	const sign = prelude + `const body = [{alg: "HS" + bits, kid: "a"}, {role: "<guest>", n: 1.5, iat: 1, exp: 2}]
		.map(part => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
		console.log(body + "." + mac(body))`
	const verify = prelude + `const [header, claims, signature] = token.split(".");
		console.log(mac(header + "." + claims) === signature, ...[header, claims].map(part => String(Buffer.from(part, "base64url"))))`
	now := time.Date(2030, 1, 1, 1, 0, 0, 0, time.UTC)
	for _, bits := range []string{"256", "384", "512"} {
		sample := run(t, "", "node", "-e", sign, bits, "old")
		if !IsToken(sample) || !Signed(sample, "old") || Signed(sample, "new") {
			t.Errorf("HS%s: Node's token is not read right", bits)
		}
		token, _ := SignAgain(sample, "new", now)
		want := `true {"alg":"HS` + bits + `","kid":"a"} {"exp":2208992400,"iat":1893456000,"n":1.5,"role":"<guest>"}`
		if got := run(t, "", "node", "-e", verify, bits, "new", token); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsNoSharedSecretsTokenIsNotSigned(t *testing.T) {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	for _, text := range []string{"", "ey.a.b", encode(`{"alg":"RS256"}`) + ".e30.x", encode(`{"alg":"none"}`) + ".e30.", encode(`{"alg":"HS256"}`) + "." + encode("null") + ".x"} {
		if token, ok := SignAgain(text, "key", time.Now()); ok || Signed(text, "key") {
			t.Errorf("%q became %q", text, token)
		}
	}
}

func TestNodeDerivesTheSameVAPIDKey(t *testing.T) {
	private := Recipe{Encoding: VAPID}.New()
	want := run(t, "", "node", "-e", `const key = require("crypto").createECDH("prime256v1");
		key.setPrivateKey(process.argv[1], "base64url"); console.log(key.getPublicKey("base64url"))`, "--", private)
	if public, _ := PublicKey(private); public != want {
		t.Errorf("got %s, want %s", public, want)
	}
	if paired, known := Paired(Recipe{Encoding: VAPID}.New(), want); paired || !known {
		t.Errorf("with another private key: paired %v, known %v", paired, known)
	}
}

func TestOpenSSLDerivesTheSamePublicKey(t *testing.T) {
	unwrapped := map[Wrap]func(string) string{
		"":      func(text string) string { return text },
		Escaped: func(text string) string { return strings.ReplaceAll(text, `\n`, "\n") },
		InBase64: func(text string) string {
			return strings.TrimSpace(string(must(base64.StdEncoding.DecodeString(text))))
		},
	}
	for _, recipe := range []Recipe{{Encoding: RSA, Bits: 2048}, {Encoding: Ed25519, Wrap: InBase64}, {Encoding: EC, Wrap: Escaped}} {
		private, plain := recipe.New(), unwrapped[recipe.Wrap]
		want := run(t, plain(private)+"\n", "openssl", "pkey", "-check", "-pubout")
		public, _ := PublicKey(private)
		if public == "" || !strings.Contains(want, plain(public)) {
			t.Errorf("%+v: got %s, want %s", recipe, public, want)
		}
		if paired, _ := Paired(private, plain(public)); !paired {
			t.Errorf("%+v: its own keys are no pair", recipe)
		}
		if got, _ := KeyRecipe(private); got != recipe {
			t.Errorf("%+v is taken for %+v", recipe, got)
		}
	}
}

func TestOpenSSLsOlderFormsAreRead(t *testing.T) {
	private := run(t, "", "openssl", "genrsa", "-traditional", "2048")
	if paired, _ := Paired(private, run(t, private, "openssl", "rsa", "-RSAPublicKey_out")); !paired {
		t.Error("a PKCS #1 pair is no pair")
	}
	private = run(t, "", "openssl", "ecparam", "-genkey", "-name", "prime256v1")
	if paired, _ := Paired(private, run(t, private, "openssl", "ec", "-pubout")); !paired {
		t.Error("an EC pair is no pair")
	}
	if _, known := Paired(private, "your-public-key"); known {
		t.Error("a placeholder is taken for a key")
	}
}

func TestPHPVerifiesHashes(t *testing.T) {
	const password = "p@ss wörd$"
	for _, c := range []struct {
		kind           Hash
		current, start string
	}{{Bcrypt, "", "$2a$"}, {Bcrypt, "$2b$12$x", "$2b$"}, {Argon2, "", "$argon2id$v=19$"}, {Htpasswd, "", "admin:$2y$"}, {Htpasswd, "ops:$apr1$x", "ops:$2y$"}} {
		made, err := c.kind.Make(password, c.current)
		if err != nil || !strings.HasPrefix(made, c.start) || HashOf(made) != c.kind {
			t.Fatalf("%s: got %q, %v", c.kind, made, err)
		}
		hash := made[strings.IndexByte(made, '$'):]
		if got := run(t, "", "php", "-r", `echo (int) password_verify($argv[1], $argv[2]), (int) password_verify("other", $argv[2]);`, password, hash); got != "10" {
			t.Errorf("%s: PHP says %s of %s", c.kind, got, hash)
		}
		if !DoubledDollars(strings.ReplaceAll(made, "$", "$$")) || DoubledDollars(made) {
			t.Errorf("%s: doubled dollar signs are not told from single ones", c.kind)
		}
	}
	if _, err := Bcrypt.Make(strings.Repeat("a", 73), ""); !errors.Is(err, ErrTooLong) {
		t.Errorf("a password that bcrypt would cut gives %v", err)
	}
}
