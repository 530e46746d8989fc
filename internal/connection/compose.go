package connection

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"configui/internal/compose"
	"configui/internal/message"
)

// reachFromHost turns an address that the app uses inside Compose into one that this machine can dial.
func (s settings) reachFromHost(t *Target) (reachable bool) {
	if !s.InCompose {
		return true
	}
	if isLoopback(t.Host) {
		if service := s.isolatedRecipient(); service != "" {
			t.Doubt = message.New("The service {0} gets this address too, and there it means the container itself. It is right only for an app that runs on this machine.", service)
		}
		return true
	}
	service := s.Compose.Service(t.Host)
	if service == nil || mayBePublicName(t.Host) {
		return !strings.HasSuffix(t.Host, ".docker.internal")
	}
	for _, port := range s.Compose.Container(service, s.values).Ports {
		if published, ok := publishedAs(port, t.Port); ok {
			t.Caveat = Both(message.New("That is where Compose publishes {0}.", t.Address()), t.Caveat)
			t.Host, t.Port = dialable(port.HostIP), published
			return true
		}
	}
	return false
}

// isolatedRecipient names a service that gets the address, and has a loopback of its own. One that others
// depend on, such as a database that is given the whole file, is the less likely to use it.
func (s settings) isolatedRecipient() (name string) {
	for _, delivery := range s.Compose.Deliveries(s.placeKey()) {
		mode := s.Compose.Service(delivery.Service).NetworkMode.Raw
		isVariable := delivery.Field == "env_file" || delivery.Field == "environment"
		if isVariable && (mode == "" || mode == "bridge") {
			name = delivery.Service
			if !slices.ContainsFunc(s.Compose.Services, func(other compose.Service) bool { return slices.Contains(other.DependsOn, name) }) {
				break
			}
		}
	}
	return name
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// mayBePublicName is true of a container's alias such as mail.example.com.
func mayBePublicName(host string) bool {
	dot := strings.LastIndexByte(host, '.')
	return dot >= 0 && !slices.Contains([]string{"local", "internal", "docker", "localdomain"}, host[dot+1:])
}

// publishedAs gives the host's port for a container's, unless Docker is left to pick it.
func publishedAs(port compose.Port, wanted uint16) (uint16, bool) {
	first, last := portRange(port.Target)
	from, to := portRange(port.Published)
	isFixed := from != 0 && to-from == last-first
	covers := first <= wanted && wanted <= last
	return from + (wanted - first), isFixed && covers && port.Protocol != "udp"
}

func portRange(text string) (first, last uint16) {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	low, lowErr := strconv.ParseUint(from, 10, 16)
	high, highErr := strconv.ParseUint(to, 10, 16)
	if lowErr != nil || highErr != nil {
		return 0, 0
	}
	return uint16(low), uint16(high)
}

// dialable is an address of this machine at which a port that is bound to hostIP answers.
func dialable(hostIP string) string {
	address, err := netip.ParseAddr(strings.Trim(hostIP, "[]"))
	switch {
	case address == netip.IPv6Unspecified():
		return "::1"
	case err != nil || address.IsUnspecified():
		return "127.0.0.1"
	}
	return address.String()
}
