package secret

import (
	"encoding/base64"
	"regexp"
	"testing"
)

func TestRecipes(t *testing.T) {
	for recipe, pattern := range map[Recipe]string{
		{}:                                   `[A-Za-z0-9]{32}`,
		{Bytes: 16, Encoding: Hex}:           `[0-9a-f]{32}`,
		{Length: 21, Encoding: Hex}:          `[0-9a-f]{21}`,
		{Length: 50, Encoding: Alphanumeric}: `[A-Za-z0-9]{50}`,
		{Encoding: Base64, Prefix: "k:"}:     `k:[A-Za-z0-9+/]{43}=`,
		{Encoding: Fernet}:                   `[\w-]{43}=`,
		{Encoding: UUID}:                     `[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`,
	} {
		re := regexp.MustCompile("^" + pattern + "$")
		if secret := recipe.New(); !re.MatchString(secret) || !re.MatchString(recipe.Specimen()) || secret == recipe.New() {
			t.Errorf("%+v makes %q", recipe, secret)
		}
	}
	if key, err := base64.URLEncoding.DecodeString(Recipe{Encoding: Fernet}.New()); err != nil || len(key) != 32 {
		t.Errorf("a Fernet key has %d bytes: %v", len(key), err)
	}
}

func TestASamplesLabelsStayInFront(t *testing.T) {
	made := Default("k1.aes256.q83vEjRWeJq83vEjRWeJq8Xk29fjQ0zLm4Tt81uVbN0=").New()
	if !regexp.MustCompile(`^k1\.aes256\.[A-Za-z0-9+/]{43}=$`).MatchString(made) {
		t.Error(made)
	}
}
