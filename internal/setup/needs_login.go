package setup

import (
	"cmp"
	"slices"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// studyOutsideDatabase asks for the login of a database that is not bundled.
func (s *Setup) studyOutsideDatabase() {
	if slices.ContainsFunc(s.servers, func(candidate *server) bool { return candidate.image.isStore && !candidate.isAside }) {
		return
	}
	anyServer := fields.Check{Kind: fields.Avoids, Pattern: "sqlite", IgnoreCase: true}
	named := func(pattern string) fields.Check {
		return fields.Check{Kind: fields.Matches, Pattern: pattern, IgnoreCase: true}
	}
	s.askForLogin("DB_", anyServer)
	s.askForLogin("DATABASE_", anyServer)
	s.askForLogin("POSTGRES_", named("postg|pg"))
	s.askForLogin("MYSQL_", named("mysql|maria"))
}

// askForLogin needs the empty parts of a login always, or else while the key that chooses the database passes a check.
// With neither such a key nor a user, the app may well have a database of its own.
func (s *Setup) askForLogin(prefix string, isChosen fields.Check) {
	password, user := s.firstActive(prefix, "PASSWORD", "PASS"), s.firstActive(prefix, "USERNAME", "USER")
	driverWords := []string{"CONNECTION", "ADAPTER", "DRIVER", "ENGINE", "TYPE", "CLIENT", "DIALECT"}
	driver := cmp.Or(s.firstActive("DB_", driverWords...), s.firstActive("DATABASE_", driverWords...))
	if password == nil || user == nil || driver == nil && user.Default == "" {
		return
	}
	level, when := fields.Required, (*fields.Rule)(nil)
	if driver != nil {
		level, when = fields.Optional, &fields.Rule{Op: fields.OpPasses, Args: []*fields.Rule{fields.KeyIsOn(driver.Key)}, Checks: []fields.Check{isChosen}}
	}
	for _, f := range [...]*fields.Field{s.firstActive(prefix, "DATABASE", "NAME", "DB"), user, password} {
		if f == nil || f.Default != "" || f.Level != fields.Optional || f.RequiredWhen != nil {
			continue
		}
		help := f.Description
		if driver != nil {
			help = f.OwnHelp // an "if" above the group is about that choice
		}
		if _, hasFallback := s.fallbackOf(f.Key); !hasFallback && !clue.ReadProse(help).LeavesDoubt() {
			s.setLevel(f.Key, level, when, fields.Source{Reason: message.New("The app signs in to a database that does not come with it.")})
		}
	}
}

// studyUsers asks for the user of a bundled server that takes no password without one, and has no usual name for it.
func (s *Setup) studyUsers() {
	for _, srv := range s.servers {
		for _, l := range srv.logins {
			user := s.Schema.Listed(l.user.key)
			if _, hasFallback := s.fallbackOf(l.user.key); user == nil || user.Default != "" || hasFallback || l.defaultUser != "" || l.isFurther {
				continue
			}
			if l.password.key != "" && user.Level == fields.Optional {
				s.setLevel(user.Key, fields.Optional, fields.KeyIsOn(l.password.key), fromCompose(l.user.place, message.New("{0} takes no password without a user.", srv.service.Name)))
			}
		}
	}
}
