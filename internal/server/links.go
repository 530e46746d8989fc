package server

import (
	"cmp"
	"net"
	"net/url"
	"strconv"

	"github.com/pkg/browser"
)

// maxAddressLinks keeps the list short on a host with a bridge for every Docker network.
const maxAddressLinks = 4

// links are the page's addresses, the likeliest first, without a token.
func (s *Server) links() []string {
	page := url.URL{Scheme: "http", Path: cmp.Or(s.options.Prefix, "/")}
	if public := s.options.PublicURL; public != nil {
		page.Scheme, page.Host = public.Scheme, public.Host
		return []string{page.String()}
	}
	if s.certificate != nil {
		page.Scheme = "https"
	}
	var links []string
	for _, host := range s.linkHosts() {
		page.Host = net.JoinHostPort(host, s.port())
		links = append(links, page.String())
	}
	return links
}

// linkHosts says 127.0.0.1 and never localhost: that may mean ::1 first, where another user's
// program could be listening on the same port for the token.
func (s *Server) linkHosts() []string {
	var hosts []string
	if s.options.Remote {
		hosts = append(hosts, s.options.Hosts...)
	}
	if bound := s.address.Addr().Unmap(); !bound.IsUnspecified() {
		return append(hosts, bound.String())
	}
	machine := s.options.Machine
	if machine.Container {
		return append(hosts, "127.0.0.1") // the container's own addresses mean nothing outside it
	}
	for _, address := range machine.Addresses[:min(len(machine.Addresses), maxAddressLinks)] {
		hosts = append(hosts, address.String())
	}
	return append(hosts, "127.0.0.1")
}

func (s *Server) port() string { return strconv.Itoa(int(s.address.Port())) }

// OpenBrowser shows the page in this machine's browser, if that is where the person is. Every user
// can read the browser's command line, so the link holds a single-use code and not the token.
func (s *Server) OpenBrowser() {
	if o := s.options; o.Remote || o.PublicURL != nil || o.Machine.SSH != nil {
		return
	}
	link := s.links()[0] + "?code=" + s.gate.NewCode()
	// nil is the null device. A pipe would break the browser when configui stops.
	browser.Stdout, browser.Stderr = nil, nil
	go func() { // the opener may last as long as the browser does
		if browser.OpenURL(link) != nil {
			s.options.Log.Info("no browser could be opened: use the link above")
		}
	}()
}
