package compose

import (
	"path"
	"slices"
	"strings"
)

// Delivery is one way in which a key of the target reaches a service.
type Delivery struct {
	Service string
	Field   string // "env_file", or a Use's Field
	Name    string // the variable that the container sees, if it becomes one
	Whole   bool   // it gets the key's value and nothing else
	Place
}

// Deliveries lists who gets a key of the target. It leaves out an env_file whose value the service overrides.
func (p *Project) Deliveries(key string) []Delivery {
	if p == nil {
		return nil
	}
	var all []Delivery
	for i := range p.Services {
		s := &p.Services[i]
		if at := p.envFileGiving(s, key); at >= 0 {
			all = append(slices.Grow(all, len(p.Services)-i), Delivery{s.Name, "env_file", key, true, s.EnvFiles[at].Place})
		}
	}
	return append(all, p.DeliveriesByName(key)...)
}

// DeliveriesByName leaves out the services that only take the whole file, of which a large project has many for each key.
func (p *Project) DeliveriesByName(key string) []Delivery {
	var all []Delivery
	for _, use := range p.UsesOf(key) {
		if use.Service != "" && p.fillsIn(use) {
			all = append(all, Delivery{use.Service, use.Field, use.Name, use.Whole, use.Text.Place})
		}
	}
	return all
}

// Delivers reports whether any service gets a key of the target.
func (p *Project) Delivers(key string) bool {
	return p != nil && (len(p.DeliveriesByName(key)) > 0 || slices.ContainsFunc(p.Services, func(s Service) bool { return p.envFileGiving(&s, key) >= 0 }))
}

// Override is a place that replaces the target's value for a service.
type Override struct {
	Service string
	Text    // of an env file there is only the name
}

// Overrides lists the services that take the target as an env_file, yet get their own value for the key.
func (p *Project) Overrides(key string) []Override {
	if p == nil {
		return nil
	}
	var all []Override
	for i := range p.Services {
		s := &p.Services[i]
		at := p.envFileOf(s)
		if at < 0 {
			continue
		}
		passedOn := slices.ContainsFunc(p.UsesOf(key), func(u Use) bool { return u.Service == s.Name && u.Name == key && p.fillsIn(u) })
		if text := p.override(s, at, key); text != (Text{}) && !passedOn {
			all = append(all, Override{s.Name, text})
		}
	}
	return all
}

func (p *Project) fillsIn(use Use) bool {
	return p.Interpolates() || slices.Contains(p.Service(use.Service).Defaults, p.Target)
}

func (p *Project) envFileOf(s *Service) int {
	return slices.IndexFunc(s.EnvFiles, func(f EnvFile) bool { return f.Path == p.Target })
}

// envFileGiving is envFileOf, or -1 if the service overrides the key.
func (p *Project) envFileGiving(s *Service, key string) int {
	if at := p.envFileOf(s); at >= 0 && p.override(s, at, key) == (Text{}) {
		return at
	}
	return -1
}

// override finds what beats a service's env file for a key: "environment", or else a later env file.
func (p *Project) override(s *Service, envFile int, key string) Text {
	if at := slices.IndexFunc(s.Environment, func(v Variable) bool { return v.Name == key }); at >= 0 {
		return s.Environment[at].Value
	}
	for _, later := range slices.Backward(s.EnvFiles[envFile+1:]) {
		if _, sets := p.Others[later.Path][key]; sets {
			return Text{Place: Place{File: later.Path}}
		}
	}
	return Text{}
}

// MountOf finds the mount that carries a file into the service, by itself or in its folder.
func (s *Service) MountOf(file string) (Mount, bool) {
	for _, m := range s.Mounts {
		if m.Bind && holds(m.Source, file) {
			return m, true
		}
	}
	return Mount{}, false
}

// BuildsFrom reports whether a file lies in the service's build context.
func (s *Service) BuildsFrom(file string) bool { return s.Build != nil && holds(s.Build.Context, file) }

// holds reports whether the file is dir, or lies in it. Folders above the one where Compose runs have no names here,
// so ".." holds all that does not climb further.
func holds(dir, file string) bool {
	if path.IsAbs(dir) || path.IsAbs(file) || dir != "." && path.Base(dir) != ".." {
		return file == dir || strings.HasPrefix(file, dir+"/")
	}
	return strings.Count(file, "../") <= strings.Count(dir+"/", "../")
}

// Names reports whether a service takes a file as an env_file, or mounts that very file.
func (p *Project) Names(file string) bool {
	return p != nil && slices.ContainsFunc(p.Services, func(s Service) bool {
		return slices.Contains(s.Defaults, file) ||
			slices.ContainsFunc(s.EnvFiles, func(f EnvFile) bool { return f.Path == file }) ||
			slices.ContainsFunc(s.Mounts, func(m Mount) bool { return m.Bind && m.Source == file })
	})
}

// IsMounted reports whether a mount carries the target into some service.
func (p *Project) IsMounted() bool {
	return p != nil && slices.ContainsFunc(p.Services, func(s Service) bool {
		_, mounted := s.MountOf(p.Target)
		return mounted
	})
}
