package compose

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Container is what a service is started with.
type Container struct {
	Service, Image, User             string
	Active                           bool // it has no profile, or one that COMPOSE_PROFILES names
	Environment                      map[string]Value
	Command, Entrypoint, Healthcheck []string
	Ports                            []Port
}

// Value is a container's variable, and where it was set.
type Value struct {
	Text string
	From Place
}

// Port is a port of a container, or a range of them. Published is empty where Docker picks one.
type Port struct{ HostIP, Published, Target, Protocol string }

// For gives the project as another env file sees it. The values are those of the present target.
func (p *Project) For(target string, values map[string]string) *Project {
	if p == nil {
		return nil
	}
	other := *p
	other.Target, other.Others = target, map[string]map[string]string{}
	maps.Copy(other.Others, p.Others)
	other.Others[p.Target] = values
	delete(other.Others, target)
	return &other
}

func (p *Project) valuesOf(file string, target map[string]string) map[string]string {
	if file == p.Target {
		return target
	}
	return p.Others[file]
}

// Lookup gives what ${KEY} stands for, when the target has these values.
func (p *Project) Lookup(values map[string]string) func(key string) (string, bool) {
	if p == nil {
		return func(string) (string, bool) { return "", false }
	}
	return p.lookupIn(p.Sources, values)
}

func (p *Project) lookupIn(files []string, values map[string]string) func(string) (string, bool) {
	return func(key string) (string, bool) {
		for _, file := range slices.Backward(files) {
			if value, ok := p.valuesOf(file, values)[key]; ok {
				return value, true
			}
		}
		return "", false
	}
}

// Containers works out every service, when the target has these values.
func (p *Project) Containers(values map[string]string) []Container {
	if p == nil {
		return nil
	}
	containers := make([]Container, len(p.Services))
	shared := map[string]string{} // anchors give many services the same expressions
	for i := range p.Services {
		resolved := shared
		if p.Services[i].Defaults != nil {
			resolved = map[string]string{}
		}
		containers[i] = p.container(&p.Services[i], values, resolved)
	}
	return containers
}

// Container works out one service, when the target has these values.
func (p *Project) Container(s *Service, values map[string]string) Container {
	return p.container(s, values, map[string]string{})
}

func (p *Project) container(s *Service, values, resolved map[string]string) Container {
	lookup := p.lookupIn(slices.Concat(s.Defaults, p.Sources), values)
	resolve := func(t Text) string {
		text, ok := resolved[t.Raw]
		if !ok {
			text = t.Resolve(lookup)
			resolved[t.Raw] = text
		}
		return text
	}
	resolveAll := func(texts []Text) (words []string) {
		for _, t := range texts {
			words = append(words, resolve(t))
		}
		return words
	}
	c := Container{
		Service: s.Name, Image: resolve(s.Image), User: resolve(s.User), Active: s.IsActive(lookup), Environment: map[string]Value{},
		Command: resolveAll(s.Command), Entrypoint: resolveAll(s.Entrypoint), Healthcheck: resolveAll(s.Healthcheck),
	}
	for _, port := range resolveAll(s.Ports) {
		c.Ports = append(c.Ports, parsePort(port))
	}
	for _, file := range s.EnvFiles {
		for key, value := range p.valuesOf(file.Path, values) {
			c.Environment[key] = Value{value, Place{File: file.Path}}
		}
	}
	for _, v := range s.Environment {
		name, text, assigns := v.Name, "", !v.Bare
		if v.Name == "" {
			name, text, assigns = strings.Cut(resolve(v.Value), "=")
		} else if assigns {
			text = resolve(v.Value)
		}
		if !assigns {
			text, assigns = lookup(name)
		}
		if assigns {
			c.Environment[name] = Value{text, v.Value.Place}
		} else {
			delete(c.Environment, name)
		}
	}
	return c
}

// IsActive reports whether a plain "docker compose up" starts the service.
func (s *Service) IsActive(lookup func(key string) (string, bool)) bool {
	chosen, _ := lookup("COMPOSE_PROFILES")
	for profile := range strings.SplitSeq(chosen, ",") {
		if profile = strings.TrimSpace(profile); profile == "*" || slices.Contains(s.Profiles, profile) {
			return true
		}
	}
	return len(s.Profiles) == 0
}

// parsePort reads [[HOST:]PUBLISHED:]TARGET[/PROTOCOL].
func parsePort(text string) Port {
	text, protocol, _ := strings.Cut(text, "/")
	cutLast := func() string {
		at := strings.LastIndex(text, ":")
		last := text[at+1:]
		text = text[:max(at, 0)]
		return last
	}
	target, published := cutLast(), cutLast()
	return Port{HostIP: strings.Trim(text, "[]"), Published: published, Target: target, Protocol: cmp.Or(protocol, "tcp")}
}

// Missing lists, once for each key, the places that make Compose stop because a key has no value.
func (p *Project) Missing(lookup func(key string) (string, bool)) []Use {
	if p == nil {
		return nil
	}
	var missing []Use
	for _, use := range p.Uses {
		isListed := len(missing) > 0 && missing[len(missing)-1].Key == use.Key
		if !use.Required || isListed || IsImplicit(use.Key) {
			continue
		}
		if !use.Lacks(lookup) || p.hasDefault(use) {
			continue
		}
		// The demand may stand in a fallback that is not used.
		if _, err := substitute(use.Text.Raw, lookup); err != nil {
			missing = append(missing, use)
		}
	}
	return missing
}

// Lacks reports whether the key has no value as far as this use is concerned, so that a fallback or a demand applies.
func (u Use) Lacks(lookup func(key string) (string, bool)) bool {
	value, set := lookup(u.Key)
	return !set || value == "" && u.WhenEmpty
}

// hasDefault reports whether the env file of an included project gives the key a value.
func (p *Project) hasDefault(use Use) bool {
	s := p.Service(use.Service)
	return s != nil && slices.ContainsFunc(s.Defaults, func(file string) bool { return p.Others[file][use.Key] != "" })
}

// Command is the command line that gives Compose this project, followed by some arguments.
func (p *Project) Command(arguments string) string {
	words := []string{"docker", "compose"}
	if p != nil {
		for _, flag := range p.Flags {
			words = append(words, Quote(flag))
		}
	}
	return strings.Join(append(words, arguments), " ")
}

// Quote makes a path one word of a shell command.
func Quote(word string) string {
	isPlain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./_-+:@", r)
	}
	if strings.TrimFunc(word, isPlain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
