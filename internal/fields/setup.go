package fields

// Role says who decides a secret's value. It is "" where that is not known.
type Role string

// The roles of a secret.
const (
	OwnSecret     Role = "own"     // the app signs or encrypts with it, or its services share it
	BundledSecret Role = "bundled" // a service that ships with the app is first set up with it
	SignInSecret  Role = "signIn"  // a person first signs in with it
	DerivedSecret Role = "derived" // it is made from another value
	IssuedSecret  Role = "issued"  // a vendor, or a server that already exists, gives it out
)

// IsMadeUp reports whether an install makes such a secret up for itself.
func (r Role) IsMadeUp() bool { return r == OwnSecret || r == BundledSecret || r == SignInSecret }

// Derivation says how a value is made from another.
type Derivation struct {
	Kind DerivationKind
	From string // a key; "" for the hash of a password that a person types
}

// DerivationKind is a way to make one value from another.
type DerivationKind string

// The kinds of derivation.
const (
	SignedToken DerivationKind = "jwt"
	PublicKey   DerivationKind = "publicKey"
	Bcrypt      DerivationKind = "bcrypt"
	Argon2      DerivationKind = "argon2"
	Htpasswd    DerivationKind = "htpasswd"
	SHA256      DerivationKind = "sha256"
)

// AddressForm says how a key holds the app's public address. It is "" for a key that does not.
type AddressForm string

// The forms of the address. A List holds it as one of its items.
const (
	AddressURL      AddressForm = "url"      // with a path of its own
	AddressOrigin   AddressForm = "origin"   // scheme, host and port
	AddressHost     AddressForm = "host"     // no scheme or port
	AddressHostPort AddressForm = "hostPort" // no scheme
)
