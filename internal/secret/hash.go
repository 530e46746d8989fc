package secret

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"configui/internal/patterns"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"
)

// Hash is a way to store a password so that it cannot be read back.
type Hash string

// The kinds of hash.
const (
	Bcrypt   Hash = "bcrypt"
	Argon2   Hash = "argon2"   // Argon2id, as a PHC string
	Htpasswd Hash = "htpasswd" // a user's name, a colon and a bcrypt hash
	SHA256   Hash = "sha256"   // in hex, and without a salt, so HashOf cannot tell it from a key
)

// ErrTooLong is the error of a password that bcrypt would cut short.
var ErrTooLong = errors.New("bcrypt takes a password of at most 72 bytes")

// HashOf tells the kind of hash that a value is, or gives "".
func HashOf(value string) Hash {
	switch {
	case patterns.HasAnyPrefix(value, "$2a$", "$2b$", "$2y$"):
		return Bcrypt
	case patterns.HasAnyPrefix(value, "$argon2id$", "$argon2i$", "$argon2d$"):
		return Argon2
	}
	if user, hash, _ := strings.Cut(value, ":"); patterns.HasAnyPrefix(hash, "$2a$", "$2b$", "$2y$", "$apr1$", "$5$", "$6$", "{SHA}") && !strings.ContainsAny(user, " /") {
		return Htpasswd
	}
	return ""
}

// DoubledDollars recognises a hash that was escaped for a Compose file, and that the app would get with each dollar sign twice.
func DoubledDollars(value string) bool {
	return strings.Contains(value, "$$") && HashOf(value) == "" && HashOf(strings.ReplaceAll(value, "$$", "$")) != ""
}

// Make hashes a password with a fresh salt. The key's current value, or else its sample, gives the user of an
// htpasswd line and the variant of bcrypt.
func (h Hash) Make(password, current string) (string, error) {
	switch h {
	case SHA256:
		return fmt.Sprintf("%x", sha256.Sum256([]byte(password))), nil
	case Argon2:
		return argon2Hash(password), nil
	case Htpasswd:
		user, _, found := strings.Cut(current, ":")
		if !found || !isName(strings.ReplaceAll(user, "@", "")) {
			user = "admin"
		}
		hash, err := bcryptHash(password, "$2y$")
		return user + ":" + hash, err
	}
	if HashOf(current) == Bcrypt {
		return bcryptHash(password, current[:len("$2a$")])
	}
	return bcryptHash(password, "$2a$") // the one variant that every library reads
}

// The variants differ in name alone: they mark old faults of other implementations as fixed.
func bcryptHash(password, variant string) (string, error) {
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	if err != nil {
		return "", ErrTooLong
	}
	return variant + string(hash[len(variant):]), nil
}

// argon2Hash has the second setting that RFC 9106 recommends.
func argon2Hash(password string) string {
	const passes, memoryKiB, lanes, saltSize, size = 3, 64 << 10, 4, 16, 32
	salt := randomBytes(saltSize)
	key := argon2.IDKey([]byte(password), salt, passes, memoryKiB, lanes, size)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$m=%d,t=%d,p=%d$%s$%s", argon2.Version, memoryKiB, passes, lanes, encode(salt), encode(key))
}
