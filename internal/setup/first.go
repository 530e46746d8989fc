package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// Occasion says which secrets an edit may make up.
type Occasion struct {
	IsNew      func(key string) bool // every key of a first file, or those that a sync adds
	IsRunning  func(key string) bool // the app has had its value already, from a lower layer or a committed file
	FileExists bool
	IsShipped  bool // the file is as git has it, so its values are published whatever the template's are
	Deliberate bool // published values that may be in force are replaced too
	Together   bool // the project's other env files follow in the same edit
}

// MakeSecrets replaces the samples, and fills in the gaps, of the secrets that an install makes up for itself.
func (d *Draft) MakeSecrets(o Occasion) {
	s := d.setup
	m := &maker{Draft: d, Occasion: o, linksOf: map[string][]*link{}, done: map[*link]bool{}, unused: map[string]bool{}, missing: map[string]bool{}}
	m.mayHaveStarted = o.FileExists || s.startsWithoutFile()
	for _, key := range s.Schema.Unused(d.now.Text) {
		m.unused[key] = true
	}
	for _, problem := range s.Schema.Problems(d.now.Text) {
		m.missing[problem.Key] = m.missing[problem.Key] || problem.Kind == fields.Missing
	}
	links := s.links(d.now)
	for i, l := range links {
		for _, h := range l.holders {
			m.linksOf[h.key] = append(m.linksOf[h.key], &links[i])
		}
	}
	for _, l := range links {
		m.keepFixedValue(l)
	}
	// A server's password comes first, since it decides the value of its link.
	for _, ofServers := range [...]bool{true, false} {
		for _, f := range s.Schema.Fields {
			if f.Role.IsMadeUp() && (s.loginOf(f.Key) != nil) == ofServers && m.wants(f) {
				m.replace(f)
			}
		}
	}
	d.Changes, d.now = append(d.Changes, m.changes...), d.now.With(m.changes)
	d.followSources()
	m.fillDatabaseURL()
	m.advise()
}

type maker struct {
	*Draft
	Occasion
	linksOf         map[string][]*link
	done            map[*link]bool
	unused, missing map[string]bool
	mayHaveStarted  bool
	changes         []Change
	left            []string // the keys whose published value stays, since it may be in force
}

// startsWithoutFile reports whether `docker compose up` works before there is an env file.
func (s *Setup) startsWithoutFile() bool {
	if s.Compose == nil {
		return false
	}
	needsFile := func(service compose.Service) bool {
		return len(service.Profiles) == 0 && slices.ContainsFunc(service.EnvFiles, func(f compose.EnvFile) bool { return f.Required && f.Path == s.Compose.Target })
	}
	insists := s.Compose.Interpolates() && slices.ContainsFunc(s.Compose.Uses, func(use compose.Use) bool { return use.Required })
	return !insists && !slices.ContainsFunc(s.Compose.Services, needsFile)
}

// IsPublished reports whether a key's value is the template's sample or Compose's fallback.
func (s *Setup) IsPublished(key, value string) bool {
	f := s.Schema.Field(key)
	if f == nil || value == "" {
		return false
	}
	return value == f.Default || slices.ContainsFunc(s.Compose.UsesOf(f.Key), func(use compose.Use) bool { return use.Fallback == value })
}

// isOpen reports whether a key may still get a value: it is new, and has none of anybody's own.
func (m *maker) isOpen(h holder) bool {
	if h.key == "" || m.settled[h.key] || !m.IsNew(h.key) {
		return false
	}
	s, value := m.setup, m.setup.held(m.now, h)
	sample := h.part.of(s.Schema.Listed(h.key).Default)
	isComment := sample == "" && strings.HasPrefix(value, "# ") // as some loaders read KEY= # comment
	isBlank := value == "" || isComment || m.now.Text[h.key] == ""
	return isBlank || m.IsShipped || value == sample || s.IsPublished(h.key, m.now.Text[h.key])
}

func (m *maker) take(changes ...Change) {
	for _, c := range changes {
		if !m.settled[c.Key] {
			m.settled[c.Key], m.changes = true, append(m.changes, c)
		}
	}
}

// keepFixedValue settles a link in which a place cannot follow. The others keep its value, or take it.
func (m *maker) keepFixedValue(l link) {
	s := m.setup
	leading := s.held(m.now, l.holders[0])
	at := slices.IndexFunc(l.holders, func(h holder) bool {
		value := s.held(m.now, h)
		// Another file of the same edit follows this one, or has been saved before it and has followed already.
		follows := value == leading && h != l.holders[0] || value == m.earlier[l.holders[0].key]
		isTakenAlong := h.other && m.Together && follows
		if value == "" || isTakenAlong || m.isOpen(h) {
			return false
		}
		isOwn := h.key != "" || h.other
		return value == leading || h.sure && isOwn && !s.isComputed(m.now, h)
	})
	if at < 0 || l.holders[at].key != "" && s.isComputed(m.now, l.holders[at]) {
		return
	}
	fixed, value := l.holders[at], s.held(m.now, l.holders[at])
	m.take(m.spread(l, value, fixed.name(), func(h holder) bool { return m.isOpen(h) && (h.sure || s.held(m.now, h) == leading) })...)
	var kept []string
	for _, h := range l.holders {
		if m.isOpen(h) && s.held(m.now, h) == value {
			m.settled[h.key], kept = true, append(kept, h.key)
		}
	}
	if len(kept) > 0 && fixed.key == "" {
		m.Advice = append(m.Advice, message.New(
			"The published secret stays in {0}, because {1} has the same one. To replace it, change both.", strings.Join(kept, ", "), fixed.name()))
	}
}

func (m *maker) wants(f *fields.Field) bool {
	s, need := m.setup, m.setup.needs[f.Key]
	value, set := m.now.Text[f.Key]
	if need == never || !m.isOpen(holder{supply: supply{key: f.Key}}) || m.isComputed(f) {
		return false
	}
	if use, found := s.fallbackOf(f.Key); found && value == "" {
		value = s.Effective(m.now, f.Key)
		if strings.Contains(use.Fallback, "$") {
			return m.missing[f.Key] // it takes another key's value, unless the template wants one of its own
		}
	}
	switch {
	case m.unused[f.Key] && f.Role != fields.BundledSecret:
		return false
	case clue.IsNothing(value) && value != "" || clue.IsBoolean(value):
		return s.loginOf(f.Key) != nil && !s.loginOf(f.Key).withUser
	case value != "":
		return true
	case m.missing[f.Key] || s.isInsistedOn(f.Key):
		return true
	case !m.isInPlay(f):
		return false
	}
	return f.Level == fields.Required || need == always || need == whenListed && set
}

func (m *maker) isComputed(f *fields.Field) bool { return m.now.Expressions[f.Key] != "" }

// isInPlay reports whether anything uses an empty key: its feature is chosen, or its server is started and
// every client can sign in.
func (m *maker) isInPlay(f *fields.Field) bool {
	if l := m.setup.loginOf(f.Key); l != nil {
		isOpenServer := l.server.image.flag != "" && m.setup.isReachedWithoutPassword(l)
		return l.server.image.isStore || !isOpenServer && l.server.service.IsActive(m.setup.Compose.Lookup(m.now.Text))
	}
	isPair := f.Generate != nil && f.Generate.IsKeyPair()
	return f.Feature == nil || isPair && f.Feature.When == nil || m.setup.Schema.InUse(f.Feature, m.now.Text)
}

func (m *maker) replace(f *fields.Field) {
	s := m.setup
	use, hasFallback := s.fallbackOf(f.Key)
	value, set := m.now.Text[f.Key]
	isRunning := value != "" && m.IsRunning(f.Key)
	mayBeInForce := isRunning || m.mayHaveStarted && hasFallback
	// An app that gets no secret may make one for itself, and keep it with its data.
	mayHaveItsOwn := m.mayHaveStarted && !set && !hasFallback
	switch {
	case m.isKnownOtherwise(f):
	case m.Deliberate || !mayBeInForce && !mayHaveItsOwn:
		if mayBeInForce {
			m.InForce = append(m.InForce, f.Key)
		}
		made := m.makeUp(f)
		m.take(made)
		m.share(f.Key, made.Value)
		m.switchOnClients(f, made.Value)
		m.nameUser(f)
	case mayHaveItsOwn:
	case isRunning || value == "" || value == use.Fallback:
		m.left = append(m.left, f.Key)
		m.share(f.Key, s.Effective(m.now, f.Key))
	default:
		// The template's sample would take the place of the fallback.
		m.left = append(m.left, f.Key)
		m.take(Change{Key: f.Key, Unset: true, Cause: Unused})
		m.share(f.Key, use.Fallback)
	}
}

// share settles the links of a key that has got its value.
func (m *maker) share(key, value string) {
	s := m.setup
	m.settled[key] = true
	for _, l := range m.linksOf[key] {
		if m.done[l] {
			continue
		}
		m.done[l] = true
		own := l.holders[slices.IndexFunc(l.holders, func(h holder) bool { return h.key == key })]
		old, text := s.held(m.now, own), own.part.of(value)
		belongs := func(h holder) bool {
			agrees := old != "" && s.held(m.now, h) == old
			return m.isOpen(h) && (h.sure && own.sure || agrees)
		}
		changes := m.spread(*l, text, key, belongs)
		m.take(changes...)
		for _, h := range l.holders {
			if belongs(h) {
				m.settled[h.key] = true
			}
		}
		for _, c := range changes {
			m.share(c.Key, c.Value)
		}
	}
}

func (m *maker) advise() {
	if len(m.left) > 0 {
		m.Advice = append(m.Advice, message.New(
			"The app may be running on the published value of {0}, so that is left as it is. `configui set --generate KEY` replaces one.", strings.Join(m.left, ", ")))
	}
	var atRisk []string
	for _, key := range m.InForce {
		if _, destroys := m.setup.Loss(m.now, key); destroys {
			atRisk = append(atRisk, key)
		}
	}
	if len(atRisk) == 0 {
		return
	}
	wayBack := "configui unset --force " + strings.Join(atRisk, " ")
	if m.FileExists {
		wayBack = "configui undo --force"
	}
	m.Advice = append(m.Advice, message.New(
		"If the app has been started before, its data depends on the published value of {0}. In that case go back with `{1}`, and replace each with `configui set --generate KEY`, which says what else to change.",
		strings.Join(atRisk, ", "), wayBack))
}

// IsAnswered reports whether a key holds what a person had to supply.
func (s *Setup) IsAnswered(f *fields.Field, values fields.Values) bool {
	isBundledURL := f.PasswordOnly && len(s.servers) > 0 && f.Default != ""
	isWorkedOut := f.Role.IsMadeUp() || f.Role == fields.DerivedSecret || f.Address != "" || isBundledURL
	wasEmpty := f.Level == fields.Required && f.Default == ""
	wasPlaceholder := f.Placeholder && !f.Disabled && f.Feature == nil
	isFilledIn := values[f.Key] != "" && values[f.Key] != f.Default
	return (wasEmpty || wasPlaceholder) && !isWorkedOut && isFilledIn
}
