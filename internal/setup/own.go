package setup

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/secret"
)

// isPlainlyOwn reports whether a secret with a published value can be replaced, though the template does not say how.
func (s *Setup) isPlainlyOwn(f *fields.Field, name clue.Name) bool {
	isBetween := s.isBetweenServices(f, name)
	isInternal := isBetween || name.Has(internalWords[:]...)
	host, isOurs := s.Schema.Listed(s.sibling(f.Key, hostWords[:]...)), s.namesNobodyElse(name)
	switch {
	case isPasswordName(name) && host != nil:
		return false
	case isPasswordName(name):
		return isInternal && !name.Has("SERVICE") || asksForOwnValue(f) && s.sibling(f.Key, userWords[:]...) == ""
	case isBetween || isOurs && name.Has(purposeWords[:]...):
		return true
	case host != nil && !s.isAppsOwnHost(host.Key):
		// The key of a server that is bundled, and gets it too.
		service := s.Compose.Service(parseServerAddress(host.Default).host)
		return service != nil && s.reaches(f.Key, service.Name)
	case endsInSecret(name) || name.EndsIn("SALT", "SALTS", "PEPPER"):
		return true
	case isOurs:
		return isInternal || asksForOwnValue(f) || secret.LooksRandom(f.Default)
	}
	return isInternal || asksForOwnValue(f) && !name.Has("API")
}

// needOfPlainlyOwn fills in an empty secret only where the app signs with it. Any other may switch something on.
func (s *Setup) needOfPlainlyOwn(f *fields.Field, name clue.Name) need {
	signs := name.Has(signingWords[:]...) && name.EndsIn("SECRET", "KEY") || endsInSecret(name) && s.isProgramsName(stemOf(f.Key))
	isHalfOfLogin := name.Has("API", "ACCESS", "WEBHOOK") || s.isHalfOfPair(f)
	// A vendor's token secret comes with a token or an ID.
	signsTokens := strings.HasSuffix(f.Key, "_TOKEN_SECRET") && s.standsAlone(f.Key)
	if (signsTokens || signs && s.namesNobodyElse(name)) && !isHalfOfLogin && !saysOptional(f) {
		return whenListed
	}
	return whenSample
}

// standsAlone reports whether a secret has no token and no server beside it.
func (s *Setup) standsAlone(key string) bool {
	return s.sibling(key, "TOKEN", "TOKEN_ID", "TOKEN_KEY", "API_TOKEN", "CONSUMER_KEY") == "" && s.sibling(key, hostWords[:]...) == ""
}

func endsInSecret(name clue.Name) bool {
	return name.EndsIn("SECRET") || name.EndsIn("KEY") && name[:len(name)-1].EndsIn("SECRET")
}

// isAppsOwnHost tells where the app listens from the address of a server that it signs in to.
func (s *Setup) isAppsOwnHost(key string) bool {
	return key == "HOST" || s.isAppName(strings.TrimSuffix(key, "_HOST"))
}

// asksForOwnValue tells "change me", which any value answers, from "your key", which somebody else may give out.
func asksForOwnValue(f *fields.Field) bool {
	return mentions(f.OwnHelp, "change this", "change it", "change me", "should be changed", "must be changed") ||
		mentions(f.Default, "changeme", "change-me", "change_me", "changethis", "change-this", "change_this", "secure", "super-secret", "supersecret", "strong", "random", "generate") ||
		strings.HasPrefix(strings.ToLower(f.Default), "change") || mentions(f.Default, "replaceme", "replace-me", "replace_me")
}

// The words of a name that say what an app does with a secret of its own, and those that say nothing.
var (
	signingWords  = [...]string{"SIGNING", "SIGN", "SIGNATURE", "SECURITY", "REFRESH", "RESET", "FORGOT", "CONFIRM", "CONFIRMATION", "VERIFICATION", "MAGIC", "INVITE", "NONCE", "STATE"}
	internalWords = [...]string{"INTERNAL", "INNER", "SHARED", "SIGNING", "MASTER", "ADMIN", "WORKER", "RUNNER", "RUNNERS", "SERVICE", "SESSION", "COOKIE", "JWT", "HASH", "METRICS", "CRON"}
	purposeWords  = [...]string{
		"SIGNING", "SIGN", "SECURITY", "SECURE", "NONCE", "CRYPT", "CIPHER", "AUTHENTICATION", "WEBHOOK", "WEBHOOKS", "DATA", "SETUP", "INSTALL", "BOOTSTRAP", "OPERATOR",
		"HEALTH", "HEALTHCHECK", "MANAGEMENT", "MGMT", "QUEUE", "BULL", "BULLMQ", "JOBS", "SCHEDULER", "REVALIDATE", "REVALIDATION", "PREVIEW", "UPLOAD",
	}
	plainWords = [...]string{
		"SECRET", "KEY", "KEYS", "APIKEY", "TOKEN", "CODE", "PASSWORD", "PASS", "AUTH", "API", "ACCESS", "APP", "SERVER", "BACKEND", "GLOBAL", "WEB", "SITE", "LOGIN",
		"USER", "EMAIL", "LINK", "NEXT", "NUXT", "PRIVATE", "DJANGO",
	}
)

// namesNobodyElse reports whether each word of a name is an ordinary one, or names a program of the project.
func (s *Setup) namesNobodyElse(name clue.Name) bool {
	return !slices.ContainsFunc(name, s.isOutsideWord)
}

func (s *Setup) isOutsideWord(word string) bool {
	return !isOrdinaryWord(word) && !s.isProgramsName(word)
}

func isOrdinaryWord(word string) bool {
	lists := [...][]string{plainWords[:], purposeWords[:], signingWords[:], internalWords[:]}
	return slices.ContainsFunc(lists[:], func(words []string) bool { return slices.Contains(words, word) })
}

// isProgramsName reports whether a word is the app's name, or that of another service that is no database or the like.
func (s *Setup) isProgramsName(word string) bool {
	word = strings.Trim(word, "_")
	return s.programWords[word] || s.isAppName(word)
}

// isBetweenServices tells a token that Compose hands to two different programs, one of which it is named after.
func (s *Setup) isBetweenServices(f *fields.Field, name clue.Name) bool {
	if s.Compose == nil {
		return false
	}
	if s.isAppName(name[0]) {
		name = name[1:]
	}
	programs, isNamed := map[string]bool{}, false
	for _, d := range s.Compose.DeliveriesByName(f.Key) {
		if service := s.Compose.Service(d.Service); d.Field == "environment" && service != nil {
			programs[cmp.Or(service.ImageName(), service.Name)] = true
			isNamed = isNamed || clue.ParseName(service.Name).Has(name[:min(1, len(name))]...) || service.Name != "api" && name.Has(strings.ToUpper(service.Name))
		}
	}
	return isNamed && len(programs) > 1
}

// isDoorPassword tells the one password that opens an app without accounts.
func (s *Setup) isDoorPassword(f *fields.Field, name clue.Name) bool {
	opens := name.Has("AUTH", "ACCESS", "LOGIN", "SITE", "WEB") || mentions(f.OwnHelp, "access password", "login password")
	isWord := isPasswordName(name) || name.EndsIn("CODE")
	isOfApp := !name.Has("EMAIL") && (len(name) < 3 || s.isAppName(name[0])) && s.namesNobodyElse(name)
	return opens && isWord && isOfApp && s.sibling(f.Key, hostWords[:]...) == ""
}

// isForOptionalServer tells the password of a server that only a further Compose file would run: Compose takes the
// template's keys one by one, and gives this one to nobody.
func (s *Setup) isForOptionalServer(f *fields.Field, name clue.Name) bool {
	if !s.appInCompose || !s.Compose.Interpolates() || s.Compose.Delivers(f.Key) || !isServerPassword(name) {
		return false
	}
	if host := s.Schema.Listed(s.sibling(f.Key, hostWords[:]...)); host != nil {
		if address := parseServerAddress(host.Default); address.isThisComputer() || strings.Contains(address.host, ".") {
			return false
		}
	}
	return s.isMadeForCompose && !slices.ContainsFunc(s.Compose.Services, s.readsFileItself)
}

func (s *Setup) readsFileItself(service compose.Service) bool {
	_, mounts := service.MountOf(s.Compose.Target)
	return mounts || service.BuildsFrom(s.Compose.Target)
}

// composeTakesMostKeys tells a template for Compose from one for running the app from its source.
func (s *Setup) composeTakesMostKeys() bool {
	balance := 0
	for _, f := range s.Schema.Fields {
		if len(s.Compose.UsesOf(f.Key)) > 0 {
			balance++
		} else if !f.Disabled {
			balance--
		}
	}
	return balance > 0
}
