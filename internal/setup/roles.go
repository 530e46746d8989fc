package setup

import (
	"path"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// need says when a first file makes a secret up.
type need uint8

const (
	never      need = iota // it follows another key
	whenSample             // only in place of a published value
	whenListed             // also where the template has it empty
	always                 // also where the template has it commented out
)

// assign gives a key a role, unless stronger evidence has spoken.
func (s *Setup) assign(f *fields.Field, role fields.Role, when need, source fields.Source) bool {
	if !f.Learn(fields.AboutRole, source) {
		return false
	}
	f.Role, s.needs[f.Key] = role, when
	if role.IsMadeUp() && !f.Secret && f.Learn(fields.AboutSecrecy, source) {
		f.Secret, f.Placeholder = true, f.Default != ""
	}
	return true
}

// studyRoles takes what Compose says, and guesses for the secrets that are left.
func (s *Setup) studyRoles() {
	s.studyLoginRoles()
	s.isMadeForCompose = s.appInCompose && s.composeTakesMostKeys()
	for _, shared := range s.Schema.Fields {
		isCandidate := shared.IsKnownSecret() && !shared.PasswordOnly || shared.Generate != nil
		if isCandidate && shared.Role == "" && !shared.Declares(fields.AboutRole) {
			s.guessRole(s.Schema.Change(shared.Key), clue.ParseName(shared.Key))
		}
	}
	for _, shared := range s.Schema.Fields {
		if shared.Role.IsMadeUp() {
			s.completeRecipe(s.Schema.Change(shared.Key))
		}
	}
}

func fromCompose(place compose.Place, why message.Text) fields.Source {
	return fields.Source{Evidence: fields.FromCompose, Place: place.String(), Reason: why}
}

func (s *Setup) studyLoginRoles() {
	samples := s.samples()
	for _, l := range s.serverLinks(samples, s.urlKeys(samples)) {
		lead, service := l.holders[0], l.login.server.service.Name
		if lead.key != "" {
			s.assign(s.Schema.Change(lead.key), fields.BundledSecret, needOf(l.login), fromCompose(lead.place, message.New("Compose sets up {0} with it.", service)))
		}
		for _, h := range l.holders[1:] {
			agrees := s.held(samples, h) != "" && s.held(samples, h) == s.held(samples, lead)
			if h.key == "" || !agrees && !h.sure {
				continue
			}
			f, source := s.Schema.Change(h.key), fromCompose(lead.place, message.New("It holds the password of {0}, which is set at {1}.", service, lead.name()))
			f.Learn(fields.AboutLink, source)
			if h.part == whole {
				s.assign(f, fields.BundledSecret, never, source)
			}
		}
		s.excuseSamples(samples, l)
		s.excuseUser(samples, l.login)
	}
	for _, l := range s.twinLinks() {
		s.excuseSamples(samples, l)
	}
}

// needOf leaves a password commented out where the server gets it only from an env file, and can do without.
func needOf(l *login) need {
	service := l.server.service
	isOwnBuild := strings.Contains(path.Base(service.ImageName()), "-"+l.server.image.kind)
	runsAsItComes := len(service.Command)+len(service.Entrypoint) == 0 && !isOwnBuild
	switch {
	case l.isFurther && l.server.image.flag != "" && runsAsItComes:
		return whenSample // nothing hands it on to the server, which would refuse a client that sends one
	case l.isFurther || l.password.raw == "" && !l.server.image.isStore:
		return whenListed
	}
	return always
}

// excuseSamples stops asking for a new value where Compose's own text has the sample too, so that it cannot change.
func (s *Setup) excuseSamples(samples Values, l link) {
	value := s.held(samples, l.holders[0])
	at := slices.IndexFunc(l.holders, func(h holder) bool { return h.key == "" && !h.other && s.held(samples, h) == value })
	if at < 0 || value == "" {
		return
	}
	for _, h := range l.holders {
		if h.key == "" || s.held(samples, h) != value {
			continue
		}
		s.excuse(h.key, l.holders[at].place, message.New("Another file spells out the same value, so it has to stay."))
	}
}

// excuse stops asking for another value than a key's sample, unless stronger evidence than Compose has spoken.
func (s *Setup) excuse(key string, place compose.Place, why message.Text) {
	if f := s.Schema.Change(key); f.Learn(fields.AboutPlaceholder, fromCompose(place, why)) {
		f.Placeholder = false
	}
}

// excuseUser stops asking for a new value of an "access key" that is only the name of a bundled server's user.
func (s *Setup) excuseUser(samples Values, l *login) {
	user := s.userOf(samples, l)
	for _, c := range s.credentials {
		isUserKey := c.key == l.user.key || strings.HasSuffix(c.key, "ACCESS_KEY") && !c.name.Has("SECRET") && l.server.image.kind == "minio"
		if f := s.Schema.Listed(c.key); !isUserKey || f.Default != user || clue.IsPlaceholder(user) {
			continue
		}
		s.excuse(c.key, l.password.place, message.New("It names the user of {0}.", l.server.service.Name))
	}
}

// samples are the values that the template sets.
func (s *Setup) samples() Values {
	v := Values{Text: fields.Values{}}
	if len(s.servers) == 0 && len(s.spelledOut)+len(s.copies) == 0 {
		return v
	}
	var computed []Change
	for _, f := range s.Schema.Fields {
		if !f.Disabled {
			v.Text[f.Key] = f.Default
		}
		if !f.Disabled && strings.Contains(f.Default, "${") {
			computed = append(computed, Change{Key: f.Key, Value: f.Default, Expand: true})
		}
	}
	return v.With(computed)
}

func (s *Setup) guessRole(f *fields.Field, name clue.Name) {
	said := func(why message.Text) fields.Source { return fields.Source{Reason: why} }
	if f.Declares(fields.AboutRecipe) {
		if f.Generate != nil {
			s.assign(f, fields.OwnSecret, whenListed, said(message.New("The template says how to make it.")))
		}
		return
	}
	if isOutsideAccount(name) {
		s.assign(f, fields.IssuedSecret, never, said(message.New("The name suggests an account that exists already.")))
		return
	}
	use, isForService := s.serviceSetUpWith(f, name)
	isForAccount := isSignInName(name) || s.isForAdmin(f, name) || !isForService && s.isDoorPassword(f, name)
	switch {
	case (isMadeFromAnother(name) || isStructured(f.Default)) && (f.Generate == nil || !f.Generate.IsKeyPair()):
	case name.EndsIn("URL", "URLS", "URI", "DSN", "WEBHOOK") || strings.Contains(f.Default, "://") && f.Generate == nil:
	case f.Derived != nil || f.Deprecated != "" || name.Has("OLD", "PREVIOUS", "LEGACY", "DEMO"):
	case s.isForOptionalServer(f, name):
		s.assign(f, fields.BundledSecret, whenSample, said(message.New("It is the password of a server that Compose does not run now, and would set up with it.")))
	case isForAccount && !isServerPassword(name) && !s.isForOutsideServer(f):
		when := s.needOfSignIn(f)
		if isForService {
			when = max(when, s.needOfShared(f))
		}
		s.assign(f, fields.SignInSecret, when, said(message.New("The name suggests the password of the first account.")))
	case isForService:
		s.assign(f, fields.BundledSecret, s.needOfShared(f), fromCompose(use.Place, message.New("Compose sets up {0} with it.", use.Service)))
	case isServerPassword(name):
		// The recipe stays, for a person who is about to set that server up.
		s.assign(f, fields.IssuedSecret, never, said(message.New("It is the password of a server that the project does not set up with it.")))
	case s.isOfHostedService(name) && !mentions(f.OwnHelp, "openssl", "random"):
		s.assign(f, fields.IssuedSecret, never, said(message.New("The name or the comment suggests that a vendor gives it out.")))
	case f.Generate != nil:
		s.assign(f, fields.OwnSecret, s.needOfOwn(f, name), said(message.New("Any random value will do, so each install makes its own.")))
	case s.isIssued(f, name):
		s.assign(f, fields.IssuedSecret, never, said(message.New("The name or the comment suggests that a vendor gives it out.")))
	case s.isPlainlyOwn(f, name):
		s.assign(f, fields.OwnSecret, s.needOfPlainlyOwn(f, name), said(message.New("Nothing suggests that it comes from elsewhere, so each install makes its own.")))
	}
}

// completeRecipe gives every made-up secret a recipe, and one that survives where it is pasted.
func (s *Setup) completeRecipe(f *fields.Field) {
	if _, guessed := s.needs[f.Key]; !guessed {
		s.needs[f.Key] = whenListed
	}
	if f.Declares(fields.AboutRecipe) && f.Generate != nil {
		return
	}
	recipe := f.Recipe()
	l := s.loginOf(f.Key)
	asksForSymbol := mentions(f.Description, "special char", "symbol") && !mentions(f.Description, "no ", "not ", "avoid", "without")
	switch {
	case l != nil && l.withUser:
		recipe.Prefix = l.defaultUser + "/"
	case l != nil && l.server.image.needsSymbol, l == nil && namesStrictServer(f), f.Generate == nil && asksForSymbol:
		recipe = secret.Recipe{Length: secret.UsualSize, Symbol: true}
	case f.Role == fields.BundledSecret || isPasswordName(clue.ParseName(f.Key)):
		recipe = recipe.ForURL()
	}
	// A sample such as "string:CHANGE_ME" says in which form the rest is.
	switch {
	case recipe.Prefix != "":
	case strings.HasPrefix(f.Default, "string:"):
		recipe.Prefix = "string:"
	case strings.HasPrefix(f.Default, "base64:"):
		recipe = laravelKey
	}
	if f.Accepts != nil {
		recipe = recipe.Within(*f.Accepts)
	}
	f.Generate = &recipe
}
