package setup

import (
	"path"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
)

// noteNetworkKey sorts a key by the end of its name, which is cheap enough for every key at every start.
func (s *Setup) noteNetworkKey(f *fields.Field) {
	a := &s.address
	if strings.Contains(f.Key, "MAIL") || strings.Contains(f.Key, "SMTP") {
		a.mail = append(a.mail, f.Key)
	}
	switch f.Key[strings.LastIndexByte(f.Key, '_')+1:] {
	case "PORT", "PGPORT", "DBPORT":
		a.ports = append(a.ports, f.Key)
	case "HOST", "HOSTNAME", "PGHOST", "DBHOST", "SERVER", "ADDR", "ADDRESS", "ENDPOINT", "URL", "URI", "DSN", "BASE", "STRING":
		if s.appInCompose {
			a.servers = append(a.servers, f.Key)
		}
	case "SCHEME", "PROTOCOL":
		if f.Default == "ws" || f.Default == "wss" {
			a.sockets = append(a.sockets, f.Key)
		}
	case "DEBUG":
		if name := s.addressNameOf(f.Key); len(name.Name) == 1 || len(name.Name) == 2 && name.Has("APP", "ENABLE", "WP") {
			a.debug = append(a.debug, f.Key)
		}
	case "MODE":
		if strings.HasSuffix(f.Key, "DEBUG_MODE") && len(s.addressNameOf(f.Key).Name) == 2 {
			a.debug = append(a.debug, f.Key)
		}
	case "HTTPS", "SSL", "SECURE", "COOKIE", "COOKIES", "REDIRECT":
		name := s.addressNameOf(f.Key)
		forces := name.Has("FORCE") && name.EndsIn("HTTPS", "SSL") || name.Has("SECURE") && name.Has("COOKIE", "COOKIES", "REDIRECT")
		if forces && !namesOtherServer(name.Name) {
			a.needHTTPS = append(a.needHTTPS, f.Key)
		}
	}
}

// isApp tells the app's own services from its databases and tools.
func (s *Setup) isApp(service *compose.Service) bool {
	return service != nil && s.serverAt(service.Name) == nil && !slices.Contains(toolImages[:], path.Base(service.ImageName()))
}

// networkProblems finds the addresses of other servers that a container cannot reach them at.
func (s *Setup) networkProblems(v Values) []Problem {
	var problems []Problem
	for _, key := range s.address.servers {
		f, a := s.Schema.Listed(key), parseWebAddress(strings.TrimPrefix(v.Text[key], "jdbc:"))
		var why message.Text
		if a.isLoopback() {
			why = s.localhostInContainer(v, f, a)
		} else if a.port != "" && v.Text[key] != f.Default {
			why = s.publishedPortInURL(v, f, a)
		}
		if !why.IsZero() {
			problems = append(problems, Problem{Key: key, Message: why, Stops: true})
		}
	}
	return problems
}

func (s *Setup) localhostInContainer(v Values, f *fields.Field, a webAddress) message.Text {
	name := clue.ParseName(f.Key)
	isForBrowsers := f.Address != "" || name.Has("PUBLIC", "EXTERNAL", "VITE", "CALLBACK", "REDIRECT", "BROWSER")
	isWithin := name.Has("BIND", "LISTEN", "HEALTHCHECK", "INTERNAL", "TEST", "DEV")
	if isForBrowsers || isWithin {
		return message.Text{}
	}
	app := s.containerThatGets(v, f.Key)
	if app == nil {
		return message.Text{}
	}
	if service := s.serviceMeantBy(v, name, a); service != nil && service != app {
		return message.New("Inside the container {0}, {1} is that container itself. Use the service's name, {2}.", app.Name, a.host, service.Name)
	}
	// The template's own value may be for a server within the image, or for one that is not in use.
	sample, _ := s.firstValue(f)
	isClients := a.scheme != "" && !a.isURL() || namesOtherServer(name)
	if isClients && !parseWebAddress(sample).isLoopback() {
		return message.New("Inside the container {0}, {1} is that container itself. For a server on this computer, use host.docker.internal or this computer's address in the network.", app.Name, a.host)
	}
	return message.Text{}
}

// containerThatGets finds a service of the app that is given a key's value and has a network of its own.
func (s *Setup) containerThatGets(v Values, key string) *compose.Service {
	for _, d := range s.Compose.Deliveries(key) {
		service := s.Compose.Service(d.Service)
		isVariable := d.Field == "env_file" || d.Field == "environment"
		if !isVariable || !s.isApp(service) || !service.IsActive(s.Compose.Lookup(v.Text)) {
			continue
		}
		if mode := s.resolve(v, service.NetworkMode.Raw); mode == "" || mode == "bridge" {
			return service
		}
	}
	return nil
}

// serviceMeantBy finds the bundled server that a key is named after, or whose protocol its URL has.
func (s *Setup) serviceMeantBy(v Values, name clue.Name, a webAddress) *compose.Service {
	scheme, _, _ := strings.Cut(a.scheme, "+")
	for _, srv := range s.servers {
		isMeant := slices.Contains(srv.image.schemes, scheme) || (a.scheme == "" || a.isURL()) && srv.image.namesKind(name)
		if isMeant && srv.service.NetworkMode.Raw == "" && srv.service.IsActive(s.Compose.Lookup(v.Text)) {
			return srv.service
		}
	}
	if service := s.Compose.Service(strings.ToLower(name[0])); service != nil && namesOtherServer(name) && service.IsActive(s.Compose.Lookup(v.Text)) {
		return service
	}
	return nil
}

// publishedPortInURL finds "db:5433" where 5433 is only the port that db has on this computer.
func (s *Setup) publishedPortInURL(v Values, f *fields.Field, a webAddress) message.Text {
	ports := s.portsOf(v, s.Compose.Service(a.host))
	at := slices.IndexFunc(ports, func(p compose.Port) bool { return p.Published == a.port })
	listens := slices.ContainsFunc(ports, func(p compose.Port) bool { return p.Target == a.port })
	if at < 0 || listens || s.containerThatGets(v, f.Key) == nil {
		return message.Text{}
	}
	return message.New("{0} is the port that {1} has on this computer. Other containers reach it on port {2}.", a.port, a.host, ports[at].Target)
}
