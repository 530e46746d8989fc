package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/patterns"
)

// serviceSetUpWith finds the service that takes a password as its own, though its image is not known or does not document the variable.
func (s *Setup) serviceSetUpWith(f *fields.Field, name clue.Name) (compose.Delivery, bool) {
	if s.Compose == nil || namesVendor(name) {
		return compose.Delivery{}, false
	}
	deliveries := s.Compose.DeliveriesByName(f.Key)
	if isPasswordName(name) { // only a password counts for a service that gets the whole file
		deliveries = s.Compose.Deliveries(f.Key)
	}
	for _, d := range deliveries[:min(len(deliveries), mostHolders)] {
		srv, byName := s.serverAt(d.Service), d.Field == "environment" || d.Field == "command" || d.Field == "entrypoint"
		switch {
		case srv != nil && byName && name.EndsIn("SECRET"):
			return d, true
		case srv == nil && isPasswordName(name) && isNamedAfter(name, d.Service) && !isServerPassword(name):
			return d, true
		case srv == nil && d.Name == "PASSWORD" && name.Has(clue.ParseName(d.Service).Head()):
			return d, true
		case srv == nil && s.isSecondAccount(f, name):
			return d, true
		}
	}
	return compose.Delivery{}, false
}

// isNamedAfter tells FLOWER_PASSWORD for the service "flower".
func isNamedAfter(name clue.Name, service string) bool {
	const mostWords, shortest = 3, 5
	words := clue.ParseName(service)
	isShortFor := len(name[0]) >= shortest && strings.HasPrefix(words.Head(), name[0])
	isNamed := len(name) <= mostWords && (name[0] == words.Head() || isShortFor) || slices.Equal(name[:len(name)-1], words)
	return isNamed && !name.Has("PROXY")
}

// isSecondAccount tells a database password that the app itself sets, with the rights of the first. Compose insists on
// it without a fallback, so no script has the sample built in.
func (s *Setup) isSecondAccount(f *fields.Field, name clue.Name) bool {
	hasLogin := func(srv *server) bool {
		return srv.image.namesKind(name) && len(srv.logins) > 0 && srv.logins[0].password.key != ""
	}
	if !isPasswordName(name) || !s.isInsistedOn(f.Key) {
		return false
	}
	isNamedAlone := s.sibling(f.Key, hostWords[:]...) == "" && s.sibling(f.Key, userWords[:]...) != ""
	return isNamedAlone && slices.ContainsFunc(s.servers, hasLogin)
}

func (s *Setup) isInsistedOn(key string) bool {
	return s.Compose.Interpolates() && slices.ContainsFunc(s.Compose.UsesOf(key), func(use compose.Use) bool { return use.Required })
}

// isForOutsideServer reports whether an admin's password stands beside the address of a server that Compose does not run.
func (s *Setup) isForOutsideServer(f *fields.Field) bool {
	name := clue.ParseName(f.Key)
	host := s.Schema.Listed(name[0] + "_HOST")
	if host == nil {
		host = s.Schema.Listed(name[0] + "_URL")
	}
	namesProduct := !name[:1].Has("ADMIN", "APP", "DASHBOARD", "DEFAULT", "ROOT") && !s.isAppName(name[0])
	return namesVendor(name) || host != nil && namesProduct && !s.runs(name[0])
}

// isAppName reports whether a word starts so many keys that it must be the app's own name.
func (s *Setup) isAppName(word string) bool {
	const share, fewest = 3, 3
	count, prefix := 0, word+"_"
	for _, f := range s.Schema.Fields[:min(len(s.Schema.Fields), mostHolders)] {
		if strings.HasPrefix(f.Key, prefix) {
			count++
		}
	}
	return count >= fewest && count*share > min(len(s.Schema.Fields), mostHolders)
}

// runs reports whether a service's name or image has a word.
func (s *Setup) runs(word string) bool {
	const shortest = 4 // of those that may be part of a longer one
	word = strings.ToLower(word)
	if !strings.Contains(s.serviceNames, word) {
		return false
	}
	return len(word) >= shortest || slices.Contains(strings.FieldsFunc(s.serviceNames, func(c rune) bool { return strings.ContainsRune(" \n-_./:", c) }), word)
}

func saysOptional(f *fields.Field) bool {
	if f.Level == fields.Required || mentions(f.OwnHelp, "not be empty", "not be blank", "non-empty", "not leave", "n't leave") {
		return false
	}
	return mentions(f.OwnHelp, "optional", "empty", "blank", "leave it", "leave this", "if you want", "if set", "when set", "if unset", "if not set", "to enable", "to disable", "only if", "only when", "only need", "only required", "可选", "留空")
}

// needOfSignIn fills in an empty password only for an account that exists either way, since an empty one often means no account.
func (s *Setup) needOfSignIn(f *fields.Field) need {
	user := s.Schema.Listed(s.signInUserKey(f.Key))
	hasBuiltInOne := mentions(f.OwnHelp, "default") && !mentions(f.OwnHelp, "generat", "random", "empty", "none")
	if hasBuiltInOne || user != nil && user.Default != "" && !saysOptional(f) {
		return whenListed
	}
	return whenSample
}

// needOfShared fills in an empty password where Compose names it, which an env file alone does not.
func (s *Setup) needOfShared(f *fields.Field) need {
	uses := s.Compose.UsesOf(f.Key)
	switch {
	case slices.ContainsFunc(uses, func(use compose.Use) bool { return use.Field == "command" && !use.HasFallback }):
		return always
	case len(uses) > 0 && !saysOptional(f):
		return whenListed
	}
	return whenSample
}

func (s *Setup) needOfOwn(f *fields.Field, name clue.Name) need {
	isRetired := mentions(f.OwnHelp, "deprecat", "no longer")
	isHalfOfLogin := s.sibling(f.Key, "ACCESS_KEY", "ACCESS_KEY_ID", "ID", "CLIENT_ID") != ""
	isMain := name.IsMainSecret("") && !isRetired && !isHalfOfLogin
	switch {
	case isMain && !name.Has("ENCRYPTION") && !saysOptional(f):
		return always
	case isMain:
		return whenListed
	case isRetired || saysOptional(f) || namesVendor(name) && f.Level != fields.Required:
		return whenSample
	case f.Generate.IsKeyPair() && s.lacksContact(f), !isPasswordName(name) && isMadeByScript(f):
		return whenSample
	}
	return whenListed
}

// isMadeByScript tells a value that the app's own script makes, in a form that nothing else tells.
func isMadeByScript(f *fields.Field) bool {
	return patterns.Compiled(`\w\.(sh|py|js|ts)\b`).MatchString(f.Description) && !mentions(f.OwnHelp, "openssl", "random") && f.Accepts == nil
}

// lacksContact reports whether web push would be switched on without the address that its libraries insist on.
func (s *Setup) lacksContact(f *fields.Field) bool {
	stem, _, _ := strings.Cut(f.Key, "PRIVATE")
	return slices.ContainsFunc([]string{"SUBJECT", "EMAIL", "CONTACT"}, func(ending string) bool {
		contact := s.Schema.Listed(stem + ending)
		return contact != nil && (contact.Default == "" || contact.Disabled)
	})
}

// isForAdmin tells a password whose user the template calls admin, on no server of its own.
func (s *Setup) isForAdmin(f *fields.Field, name clue.Name) bool {
	user := s.Schema.Listed(s.signInUserKey(f.Key))
	if user == nil || !isPasswordName(name) || s.sibling(f.Key, hostWords[:]...) != "" {
		return false
	}
	return user.Default == "admin" || strings.HasPrefix(user.Default, "admin@")
}

// reaches reports whether a service gets a key, or one that is linked to it.
func (s *Setup) reaches(key, service string) bool {
	return slices.ContainsFunc(append([]string{key}, s.Schema.Listed(key).Links...), func(key string) bool {
		return slices.ContainsFunc(s.Compose.Deliveries(key), func(d compose.Delivery) bool { return d.Service == service })
	})
}
