package gate

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const maxLoggedHost = 260

// Admit checks where a request comes from, whatever it asks for: its peer, forwarding headers, Host
// and origin.
func (g *Gate) Admit(r *http.Request) error {
	var refusal *Refusal
	var reason string
	switch host := hostName(r.Host); {
	case !g.allowsPeer(Peer(r)):
		refusal, reason = foreignPeer(), "not on this machine"
	case g.localhostOnly() && isForwarded(r.Header):
		refusal, reason = forwarded(), "came through a proxy"
	case !g.allowsHost(host):
		refusal, reason = foreignHost(), "unknown host name"
	case g.isCrossOrigin(r):
		refusal, reason = crossOrigin(), "sent by another site"
	default:
		return nil
	}
	g.log.refusal(r, "refused", "reason", reason, "host", r.Host[:min(len(r.Host), maxLoggedHost)])
	return refusal
}

// Peer is the address at the other end of a request's connection. No header changes it. It is the
// zero Addr, which is not loopback, if the connection has no IP address.
func Peer(r *http.Request) netip.Addr {
	address, _ := netip.ParseAddrPort(r.RemoteAddr)
	return address.Addr().Unmap()
}

// Network groups the addresses that one party is likely to hold: an IPv4 address, or an IPv6 /64.
func Network(peer netip.Addr) netip.Prefix {
	peer = peer.Unmap().WithZone("")
	return netip.PrefixFrom(peer, min(peer.BitLen(), 64)).Masked()
}

// IsLoopbackHost reports whether a host, without port or brackets, always means this machine.
func IsLoopbackHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return normalHost(host) == "localhost"
}

func (g *Gate) localhostOnly() bool { return !g.config.Remote && g.config.PublicURL == nil }

func (g *Gate) allowsPeer(peer netip.Addr) bool { return g.config.Remote || peer.IsLoopback() }

// allowsHost stops DNS rebinding, which needs a name that the attacker controls. So the port does
// not matter, and a tunnel or a published port may change it.
func (g *Gate) allowsHost(host string) bool {
	if IsLoopbackHost(host) {
		return true
	}
	if _, err := netip.ParseAddr(host); err == nil && !g.localhostOnly() {
		return true
	}
	if g.config.PublicURL != nil && host == normalHost(g.config.PublicURL.Hostname()) {
		return true
	}
	return slices.ContainsFunc(g.config.Hosts, func(allowed string) bool { return host == normalHost(allowed) })
}

// isCrossOrigin lets other origins link to us, and nothing more.
func (g *Gate) isCrossOrigin(r *http.Request) bool {
	if r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		return g.origins.Check(r) != nil
	}
	// CrossOriginProtection waves every GET through, a script's or an image's too.
	return g.origins.Check(&http.Request{Method: http.MethodPost, URL: r.URL, Host: r.Host, Header: r.Header}) != nil
}

func isForwarded(header http.Header) bool {
	for name := range header {
		switch name {
		case "Forwarded", "Via", "X-Real-Ip", "X-Client-Ip", "True-Client-Ip", "Cf-Connecting-Ip":
			return true
		}
		if strings.HasPrefix(name, "X-Forwarded") {
			return true
		}
	}
	return false
}

func hostName(hostAndPort string) string {
	return normalHost((&url.URL{Host: hostAndPort}).Hostname())
}

func normalHost(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

// origin spells a URL's origin as browsers send it: in lower case, without the scheme's own port.
func origin(u *url.URL) string {
	ownPort := ":80"
	if u.Scheme == "https" {
		ownPort = ":443"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), ownPort)
}
