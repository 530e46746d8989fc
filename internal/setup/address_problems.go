package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/connection"
	"configui/internal/fields"
	"configui/internal/message"
)

func (s *Setup) addressProblems(v Values) []Problem {
	return slices.Concat(s.publicProblems(v), s.portProblems(v), s.networkProblems(v), s.mailProblems(v))
}

// publicProblems finds what stands in the way once people open the app from another computer.
func (s *Setup) publicProblems(v Values) []Problem {
	own, ownKey := s.ownAddress(v)
	if own.host == "" || own.isLoopback() || s.isTemplates(v, ownKey) {
		return nil
	}
	var problems []Problem
	add := func(key string, why message.Text) {
		problems = append(problems, Problem{Key: key, Involved: []string{ownKey}, Message: why})
	}
	for _, key := range s.address.others {
		switch a := parseWebAddress(s.Effective(v, key)); {
		case s.isUnusedAddress(v, s.Schema.Listed(key)):
		case a.isLoopback():
			add(key, message.New("People open the app at {0}, but this part of it is still at {1}, which their browsers cannot reach. Enter its public address.", own.host, a.hostPort()))
		case a.host == "" && s.isTemplates(v, key) && s.Schema.Listed(key).Level != fields.Required:
			add(key, message.New("This part of the app has an address of its own. Enter it."))
		}
	}
	for _, key := range s.address.followers {
		if f := s.Schema.Listed(key); s.isLeftBehind(v, f, own) {
			add(key, message.New("{0} has the address {1}, and this does not. `configui set --url` changes them together.", ownKey, own.host))
		}
	}
	for _, key := range s.address.debug {
		if own.isPublic() && fields.MeansTrue(s.Effective(v, key)) {
			add(key, message.New("Debugging is on, and the app has a public address. Its error pages can show secrets to anybody, so switch it off."))
		}
	}
	for _, key := range s.address.needHTTPS {
		if own.scheme == "http" && s.Schema.Listed(ownKey).Address == fields.AddressURL && fields.MeansTrue(s.Effective(v, key)) {
			add(key, message.New("This needs https://, but {0} starts with http://. Switch it off, or give the app an https:// address.", ownKey))
		}
	}
	return problems
}

// isTemplates reports whether a key still has the value that the template gives it.
func (s *Setup) isTemplates(v Values, key string) bool {
	sample, _ := s.firstValue(s.Schema.Listed(key))
	return s.Effective(v, key) == sample
}

// isLeftBehind tells a key that should have followed the address and still admits or names only this computer.
func (s *Setup) isLeftBehind(v Values, f *fields.Field, own webAddress) bool {
	items := listItems(s.Effective(v, f.Key))
	if len(items) == 0 || s.isUnusedAddress(v, f) {
		return false
	}
	return !slices.ContainsFunc(items, func(item string) bool {
		a := parseWebAddress(item)
		return !a.isLoopback() || a.host == own.host
	})
}

// isUnusedAddress tells the address of a feature that is off, such as the callback of a sign-in that has no client id.
func (s *Setup) isUnusedAddress(v Values, f *fields.Field) bool {
	if f.Feature != nil && !s.Schema.InUse(f.Feature, v.Text) || s.isForIdleServices(v, f.Key) {
		return true
	}
	for _, word := range [...]string{"REDIRECT", "CALLBACK"} {
		if stem, _, found := strings.Cut(f.Key, word); found && s.Schema.Listed(stem+"CLIENT_ID") != nil {
			return v.Text[stem+"CLIENT_ID"] == "" || s.isTemplates(v, stem+"CLIENT_ID")
		}
	}
	return false
}

// isForIdleServices tells a key that Compose names only for services whose profile is off.
func (s *Setup) isForIdleServices(v Values, key string) bool {
	uses := s.Compose.UsesOf(key)
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(use compose.Use) bool {
		service := s.Compose.Service(use.Service)
		return service == nil || service.IsActive(s.Compose.Lookup(v.Text))
	})
}

// mailProblems finds a mail port on which the server does not start the way that the app will.
func (s *Setup) mailProblems(v Values) []Problem {
	if !slices.ContainsFunc(s.address.mail, func(key string) bool { return v.Text[key] != "" && v.Text[key] != s.Schema.Listed(key).Default }) {
		return nil
	}
	var problems []Problem
	for _, test := range s.Connections(v.Text) {
		target, err := test.Target()
		if test.Kind != connection.SMTP || err != nil {
			continue
		}
		problem := Problem{Key: test.Keys[0], Involved: test.Keys, Stops: true}
		if at := slices.IndexFunc(test.Keys, func(key string) bool { return strings.HasSuffix(key, "PORT") }); at >= 0 {
			problem.Key = test.Keys[at]
		}
		switch fromStart := target.Encryption == connection.FromStart; {
		case fromStart && (target.Port == 587 || target.Port == 25):
			problem.Message = message.New("Port {0} starts in the clear and then turns to TLS, but these settings start with TLS at once. Use port 465, or switch from SSL to STARTTLS.", int(target.Port))
		case !fromStart && target.Port == 465:
			problem.Message = message.New("Port 465 expects TLS from the first byte, but these settings start in the clear. Switch on SSL, or use port 587.")
		default:
			continue
		}
		problems = append(problems, problem)
	}
	return problems
}
