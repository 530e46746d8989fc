package setup

import (
	"strings"

	"configui/internal/fields"
)

// SignIn is an account that the app makes at its first start.
type SignIn struct {
	UserKey, User string // "" where the template does not name the user
	PasswordKey   string
}

// SignIns lists the accounts that have a password.
func (s *Setup) SignIns(v Values) []SignIn {
	var all []SignIn
	for _, f := range s.Schema.Fields {
		if f.Role == fields.SignInSecret && v.Text[f.Key] != "" {
			userKey := s.signInUserKey(f.Key)
			all = append(all, SignIn{UserKey: userKey, User: s.Effective(v, userKey), PasswordKey: f.Key})
		}
	}
	return all
}

func (s *Setup) signInUserKey(passwordKey string) string {
	user := s.Schema.Listed(s.sibling(passwordKey, "USERNAME", "USER", "LOGIN", "EMAIL", "USER_EMAIL", "MAIL", "NAME"))
	if user == nil {
		user = s.Schema.Listed(strings.TrimSuffix(stemOf(passwordKey), "_"))
	}
	if user == nil || user.Secret {
		return ""
	}
	return user.Key
}
