package setup

import (
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// portsOf gives the ports of a service that a plain start runs.
func (s *Setup) portsOf(v Values, service *compose.Service) []compose.Port {
	if service == nil || len(service.Ports) == 0 || !service.IsActive(s.Compose.Lookup(v.Text)) {
		return nil
	}
	return s.Compose.Container(&compose.Service{Ports: service.Ports, Defaults: service.Defaults}, v.Text).Ports
}

func (s *Setup) publishesSample(a webAddress) bool {
	return s.Compose != nil && a.port != "" && slices.ContainsFunc(s.Compose.Services, func(service compose.Service) bool {
		return slices.ContainsFunc(service.Ports, func(port compose.Text) bool {
			keys := port.Keys()
			isKeys := len(keys) > 0 && s.Schema.Listed(keys[0]) != nil && s.Schema.Listed(keys[0]).Default == a.port
			return isKeys || strings.Contains(port.Raw, a.port+":") || strings.Contains(port.Raw, a.port+"}:")
		})
	})
}

// portOnHost is the one port at which this computer reaches the app, or "".
func (s *Setup) portOnHost(v Values) string {
	if !s.appInCompose {
		if port := s.Effective(v, "PORT"); clue.IsNumber(port) {
			return port
		}
		return ""
	}
	var published []string
	for i := range s.Compose.Services {
		if service := &s.Compose.Services[i]; s.isApp(service) {
			for _, port := range s.portsOf(v, service) {
				published = append(published, port.Published)
			}
		}
	}
	if len(published) == 1 && clue.IsNumber(published[0]) {
		return published[0]
	}
	return ""
}

// publisherOf finds the service that Compose publishes on the port which a key holds.
func (s *Setup) publisherOf(v Values, key string) (*compose.Service, compose.Port) {
	for _, use := range s.Compose.UsesOf(key) {
		if service := s.Compose.Service(use.Service); use.Field == "ports" {
			for _, port := range s.portsOf(v, service) {
				if port.Published == s.Effective(v, key) {
					return service, port
				}
			}
		}
	}
	return nil, compose.Port{}
}

// isPortOnHost reports whether a key says at which port this computer reaches a server.
func (s *Setup) isPortOnHost(v Values, key string) bool {
	if service, _ := s.publisherOf(v, key); service != nil {
		return true
	}
	host := s.Effective(v, s.hostBeside(key))
	return !s.appInCompose && (host == "" || host == "0.0.0.0" || parseWebAddress(host).isLoopback())
}

// hostBeside finds the DB_HOST of DB_PORT, or "".
func (s *Setup) hostBeside(portKey string) string {
	for _, ending := range hostWords {
		if f := s.Schema.Listed(strings.TrimSuffix(portKey, "PORT") + ending); f != nil && f.Type != fields.URL {
			return f.Key
		}
	}
	return ""
}

// followPort changes the addresses on this computer that had a port which has changed.
func (s *Setup) followPort(before, after Values) []Change {
	var changes []Change
	for _, key := range s.address.ports {
		old, port := s.Effective(before, key), s.Effective(after, key)
		hasChanged := old != port && clue.IsNumber(old) && clue.IsNumber(port)
		if !hasChanged || !s.isPortOnHost(before, key) || !s.isPortOnHost(after, key) {
			continue
		}
		own, _ := s.ownAddress(after)
		for _, f := range s.Schema.Fields {
			value := s.Effective(after, f.Key)
			if !strings.Contains(value, ":"+old) || after.Expressions[f.Key] != "" || isDeclaredNoAddress(f) {
				continue
			}
			// Inside a container, localhost is not this computer.
			if s.appInCompose && f.Address == "" && !slices.Contains(s.address.others, f.Key) {
				continue
			}
			if moved := withPort(value, own.host, old, port); moved != value {
				changes = append(changes, Change{Key: f.Key, Value: moved, Cause: FollowsKey, Follows: key})
			}
		}
	}
	return changes
}

// withPort changes the port of each address in a value that is on this computer, or on the app's own host.
func withPort(value, ownHost, old, port string) string {
	items := listItems(value)
	if secret.HasPassword(value) {
		items = []string{value}
	}
	for i, item := range slices.Backward(items) {
		if a := parseWebAddress(item); a.port == old && (a.isLoopback() || a.host == ownHost) {
			a.port = port
			at := indexOfItem(value, items, i)
			value = value[:at] + a.String() + value[at+len(item):]
		}
	}
	return value
}

// portProblems finds what a port that differs from the template's has left behind.
func (s *Setup) portProblems(v Values) []Problem {
	var problems []Problem
	for _, key := range s.address.ports {
		sample, _ := s.firstValue(s.Schema.Listed(key))
		if port := s.Effective(v, key); port != sample && port != "" && sample != "" {
			problems = slices.Concat(problems, s.addressOnOldPort(v, key, sample), s.hostPortInside(v, key, sample), s.unpublishedPort(v, key, sample))
		}
	}
	return problems
}

func (s *Setup) addressOnOldPort(v Values, key, old string) []Problem {
	own, ownKey := s.ownAddress(v)
	if own.port != old || own.isPublic() || !s.isPortOnHost(v, key) {
		return nil
	}
	// Another key may have taken the port over.
	if slices.ContainsFunc(s.address.ports, func(other string) bool { return s.Effective(v, other) == old && s.isPortOnHost(v, other) }) {
		return nil
	}
	return []Problem{{Key: ownKey, Involved: []string{key}, Message: message.New(
		"This still has port {0}, but {1} is now {2}.", old, key, s.Effective(v, key))}}
}

// hostPortInside finds a key that both publishes a service and tells other containers its port, which only works while the two are equal.
func (s *Setup) hostPortInside(v Values, key, sample string) []Problem {
	service, port := s.publisherOf(v, key)
	if service == nil || port.Target != sample {
		return nil
	}
	isBeside := s.Compose.Service(parseWebAddress(s.Effective(v, s.hostBeside(key))).host) == service
	isHandedOn := isBeside && slices.ContainsFunc(s.Compose.Deliveries(key), func(d compose.Delivery) bool {
		return d.Service != service.Name && (d.Field == "env_file" || d.Field == "environment")
	})
	isBuiltIn := slices.ContainsFunc(s.Compose.UsesOf(key), func(use compose.Use) bool {
		return use.Field == "environment" && strings.Contains(s.resolve(v, use.Text.Raw), service.Name+":"+port.Published)
	})
	if !isHandedOn && !isBuiltIn {
		return nil
	}
	return []Problem{{Key: key, Stops: true, Message: message.New(
		"This publishes {0} on port {1} of this computer, but other containers get it too, and for them {0} stays on port {2}. Keep {2}, and change the published port in the Compose file.",
		service.Name, port.Published, port.Target)}}
}

// unpublishedPort finds an app that is told to listen on another port than the one that Compose forwards to.
func (s *Setup) unpublishedPort(v Values, key, sample string) []Problem {
	if service, _ := s.publisherOf(v, key); service != nil {
		return nil
	}
	for _, d := range s.Compose.Deliveries(key) {
		if d.Name != "PORT" {
			continue
		}
		service, port := s.Compose.Service(d.Service), s.Effective(v, key)
		ports := s.portsOf(v, service)
		forwardsTo := func(target string) bool {
			return slices.ContainsFunc(ports, func(p compose.Port) bool { return p.Target == target })
		}
		if s.isApp(service) && forwardsTo(sample) && !forwardsTo(port) {
			return []Problem{{Key: key, Message: message.New(
				"{0} would listen on port {1}, but {2} forwards to its port {3}. Change that too, or keep {3}.", service.Name, port, service.Ports[0].Place, sample)}}
		}
	}
	return nil
}
