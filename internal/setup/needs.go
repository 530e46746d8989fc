package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// studyNeeds corrects the template's word on what has to be filled in, by what Compose does with each key.
func (s *Setup) studyNeeds() {
	s.studyEmptyAddress()
	s.studyDemands()
	for _, f := range s.Schema.Fields {
		guessed := f.Level == fields.Required && f.Source(fields.AboutNeed).Evidence == fields.FromTemplate
		if guessed && (f.Default == "" || f.Disabled) && !f.Role.IsMadeUp() {
			s.relieve(f.Key)
		} else if f.Placeholder && !f.Role.IsMadeUp() && clue.IsPlaceholder(f.Default) {
			s.dropOverridden(f.Key)
		}
	}
	s.studyOutsideDatabase()
	s.studyUsers()
	s.studyFeatures()
}

func (s *Setup) setLevel(key string, level fields.Level, when *fields.Rule, source fields.Source) {
	if f := s.Schema.Change(key); f.Learn(fields.AboutNeed, source) {
		f.Level, f.RequiredWhen = level, when
	}
}

// studyEmptyAddress asks for the app's own address, where the template leaves it empty and names no default.
func (s *Setup) studyEmptyAddress() {
	if len(s.address.own) == 0 {
		return
	}
	f := s.Schema.Listed(s.address.own[0])
	if f.Default != "" || f.Disabled || f.Level != fields.Optional || f.RequiredWhen != nil {
		return
	}
	// A bare domain often serves only for links in mail, or for a certificate.
	if f.Address != fields.AddressURL && f.Address != fields.AddressOrigin {
		return
	}
	if help := clue.ReadProse(f.Description); help.Need() == clue.Unsaid && !help.CallsItOptional() && !help.SpeaksOfDefault() {
		s.setLevel(f.Key, fields.Required, nil, fields.Source{Reason: message.New("The app needs to know the address at which people open it.")})
	}
}

// studyDemands finds the keys without which Compose refuses to start.
func (s *Setup) studyDemands() {
	if !s.Compose.Interpolates() {
		return
	}
	for _, use := range s.Compose.Uses {
		f := s.Schema.Listed(use.Key)
		if f == nil {
			continue
		}
		// ${KEY?} is content with an empty value, which an active line gives it.
		isDemanded := use.Required && (use.WhenEmpty || f.Disabled)
		if !isDemanded && !s.failsWhileEmpty(f, use) || s.isSetElsewhere(use.Key) {
			continue
		}
		if f.Source(fields.AboutNeed).Evidence < fields.FromCompose || f.Level != fields.Required {
			s.setLevel(f.Key, fields.Required, nil, fromCompose(use.Text.Place, message.New("Compose does not start without it.")))
		}
	}
}

// failsWhileEmpty tells an empty key that is all of a container's port or of the source of a volume, which Compose refuses.
func (s *Setup) failsWhileEmpty(f *fields.Field, use compose.Use) bool {
	if f.Default != "" || use.HasFallback || compose.IsImplicit(f.Key) {
		return false
	}
	isPort := use.Field == "ports" && strings.HasSuffix(use.Text.Raw, ":${"+f.Key+"}")
	isSource := use.Field == "volumes" && strings.HasPrefix(use.Text.Raw, "${"+f.Key+"}:")
	return (isPort || isSource) && s.Compose.Service(use.Service) != nil
}

func (s *Setup) isSetElsewhere(key string) bool {
	return slices.ContainsFunc(s.Compose.Sources, func(file string) bool { return file != s.Compose.Target && s.Compose.Others[file][key] != "" })
}

// relieve makes a key optional if the app gets a value from Compose while it is empty.
func (s *Setup) relieve(key string) {
	if !s.appInCompose {
		return
	}
	readsFile := func(d compose.Delivery) bool { return d.Field == "env_file" && s.serverAt(d.Service) == nil }
	use, found := s.fallbackOf(key)
	if isForCompose := found && use.Field != "environment"; !isForCompose && slices.ContainsFunc(s.Compose.Deliveries(key), readsFile) {
		return
	}
	if found && use.WhenEmpty {
		s.setLevel(key, fields.Optional, nil, fromCompose(use.Text.Place, message.New("Compose has a value for it while it is empty.")))
	} else if place, found := s.setByCompose(key); found {
		s.setLevel(key, fields.Optional, nil, fromCompose(place, message.New("Compose gives the app a value of its own for it.")))
	}
}

// dropOverridden stops asking about a placeholder in a file that the app gets, where Compose puts its own value over it.
func (s *Setup) dropOverridden(key string) {
	overrides := s.Compose.Overrides(key)
	reachesApp := func(d compose.Delivery) bool { return d.Field != "env_file" || s.isApp(s.Compose.Service(d.Service)) }
	if len(overrides) == 0 || slices.ContainsFunc(s.Compose.Deliveries(key), reachesApp) {
		return
	}
	s.excuse(key, overrides[0].Place, message.New("Compose gives the app a value of its own for it."))
}

// setByCompose finds where a service gets a variable of the key's name that does not come from the key.
func (s *Setup) setByCompose(key string) (compose.Place, bool) {
	if len(s.Compose.UsesOf(key)) > 0 {
		return compose.Place{}, false
	}
	for _, service := range s.Compose.Services {
		for _, variable := range service.Environment {
			if variable.Name == key && variable.Value.Raw != "" {
				return variable.Value.Place, true
			}
		}
	}
	return compose.Place{}, false
}

// firstActive finds the first of some keys that the template does not have commented out, or nil.
func (s *Setup) firstActive(prefix string, endings ...string) *fields.Field {
	for _, ending := range endings {
		if f := s.Schema.Listed(prefix + ending); f != nil && !f.Disabled {
			return f
		}
	}
	return nil
}
