package setup

import (
	"cmp"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// Loss is what replacing a secret destroys.
type Loss struct {
	Message      message.Text
	EvenOfSample bool // a database goes on expecting a published password too
}

// Loss says what is destroyed when a secret that the app has run with is replaced or cleared.
func (s *Setup) Loss(v Values, key string) (loss Loss, destroys bool) {
	f := s.Schema.Field(key)
	if f == nil || f.Role != fields.OwnSecret && f.Role != fields.BundledSecret {
		return loss, false
	}
	name := clue.ParseName(f.Key)
	if l := s.loginOf(f.Key); l != nil {
		if l.server.image.rotate == nil {
			return loss, false
		}
		return Loss{EvenOfSample: true, Message: message.New(
			"If {0} has been started, it keeps the password of its first start, and the app is locked out until you change it there too. {1}",
			l.server.service.Name, l.server.image.rotate(cmp.Or(s.userOf(v, l), "USER")))}, true
	}
	switch {
	case f.Role == fields.BundledSecret && s.needs[f.Key] != never && isServerPassword(name):
		loss.EvenOfSample = true
		loss.Message = message.New("If the server has been started, it may keep the old password, and the app is then locked out until you change it there too.")
	case f.Role == fields.BundledSecret && (isPasswordName(name) || s.needs[f.Key] == never):
		return loss, false
	case f.Generate != nil && f.Generate.IsKeyPair():
		loss.Message = message.New("A key is stored here already. With a new one, all that the old one signed is rejected, and browsers have to subscribe to notifications again.")
	case name.Has("SALT", "SALTS", "PEPPER"):
		loss.Message = message.New("A secret is stored here already. With a new one, the passwords and tokens that were hashed with it no longer match.")
	case name.Has("CRON", "WEBHOOK", "INVITATION", "INVITE", "METRICS") && !name.Has("ENCRYPTION"):
		return loss, false
	default:
		loss.Message = message.New("A secret is stored here already. With a new one, the app cannot decrypt what it encrypted before, and rejects the logins and links that it signed.")
	}
	return loss, true
}

// Rename is a new name for the user or the database that a server makes at its first start alone.
type Rename struct {
	Key, PasswordKey string
	Message          message.Text
}

// Renames lists those between two sets of values.
func (s *Setup) Renames(before, after Values) []Rename {
	var renames []Rename
	for _, srv := range s.servers {
		for _, l := range srv.logins {
			for _, from := range [...]supply{l.user, l.database} {
				old, name := s.supplied(before, from), s.supplied(after, from)
				if from.key == l.user.key {
					old, name = cmp.Or(old, l.defaultUser), cmp.Or(name, l.defaultUser)
				}
				if from.key != "" && srv.image.rotate != nil && old != "" && old != name {
					renames = append(renames, Rename{Key: from.key, PasswordKey: l.password.key, Message: message.New(
						"If {0} has been started, it keeps the user and the database of its first start, and the app is locked out until you rename them there too.", srv.service.Name)})
				}
			}
		}
	}
	return renames
}
