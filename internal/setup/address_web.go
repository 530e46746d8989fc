package setup

import (
	"cmp"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"configui/internal/fields/clue"
	"configui/internal/message"
)

// webAddress is a URL or a bare host in its parts. Put together again, they are the text that they came from.
type webAddress struct {
	scheme string // "" for a bare host
	login  string // with its "@"
	host   string
	port   string
	path   string // and all after it
}

// parseWebAddress takes what net/url would refuse, such as a placeholder for the host.
func parseWebAddress(text string) webAddress {
	var a webAddress
	if scheme, rest, found := strings.Cut(text, "://"); found {
		a.scheme, text = scheme, rest
	}
	if end := strings.IndexAny(text, "/?#"); end >= 0 {
		text, a.path = text[:end], text[end:]
	}
	at := strings.LastIndexByte(text, '@')
	a.login, a.host = text[:at+1], text[at+1:]
	if colon := strings.LastIndexByte(a.host, ':'); colon > strings.LastIndexByte(a.host, ']') {
		a.host, a.port = a.host[:colon], a.host[colon+1:]
	}
	return a
}

// parseGivenAddress reads the address that a person gives for the app. The scheme may be left out.
func parseGivenAddress(text string) (webAddress, error) {
	a := parseWebAddress(strings.TrimSpace(text))
	a.scheme, a.host, a.path = strings.ToLower(a.scheme), strings.ToLower(a.host), strings.TrimRight(a.path, "/")
	a.scheme = cmp.Or(a.scheme, a.likelyScheme())
	_, err := url.Parse(a.String())
	port, portErr := strconv.ParseUint(cmp.Or(a.port, "1"), 10, 16)
	switch {
	case a.scheme != "http" && a.scheme != "https":
		return a, message.New("Start the address with https:// or http://.")
	case a.login != "" || strings.ContainsAny(a.path, "?#"):
		return a, message.New("Give the address alone, with no login, ? or #.")
	case portErr != nil || port == 0:
		return a, message.New("The port of the address is not a number from 1 to 65535.")
	case err != nil || !isHostName(a.host) || strings.ContainsAny(a.path, " \t,\"'$\\") || strings.Contains(a.path, "//"):
		return a, message.New("Enter the address at which people open the app, such as https://app.example.com.")
	case a.host == "0.0.0.0" || a.host == "[::]":
		return a, message.New("{0} is an address to listen on. Give the one that people type into a browser.", a.host)
	}
	if a.port == a.defaultPort() {
		a.port = ""
	}
	return a, nil
}

func isHostName(host string) bool {
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return true
	}
	isSeparator := func(r rune) bool { return r < 0x80 && !clue.IsHost("a"+string(r)) }
	return strings.Trim(host, ".-") == host && host != "" && !strings.ContainsFunc(host, isSeparator)
}

func (a webAddress) String() string {
	if a.scheme == "" {
		return a.login + a.hostPort() + a.path
	}
	return a.scheme + "://" + a.login + a.hostPort() + a.path
}

func (a webAddress) hostPort() string {
	if a.port == "" {
		return a.host
	}
	return a.host + ":" + a.port
}

func (a webAddress) isURL() bool { return a.isSocket() || a.scheme == "http" || a.scheme == "https" }

func (a webAddress) isSocket() bool { return a.scheme == "ws" || a.scheme == "wss" }

func (a webAddress) defaultPort() string {
	if a.scheme == "https" || a.scheme == "wss" {
		return "443"
	}
	return "80"
}

func (a webAddress) likelyScheme() string {
	if a.isPublic() {
		return "https"
	}
	return "http"
}

// origin tells the servers of a template apart. All names for this computer are one.
func (a webAddress) origin() string {
	if a.isLoopback() && !strings.Contains(a.host, ".localhost") {
		a.host = "localhost"
	}
	if a.port == "80" || a.port == "443" {
		a.port = ""
	}
	return strings.ToLower(a.hostPort())
}

func (a webAddress) isLoopback() bool {
	switch strings.TrimPrefix(a.host, ".") {
	case "localhost", "127.0.0.1", "[::1]":
		return true
	case "0.0.0.0":
		return a.isURL()
	}
	return strings.HasSuffix(a.host, ".localhost")
}

// isPlaceholder tells a host that stands for the person's own.
func (a webAddress) isPlaceholder() bool {
	for label := range strings.SplitSeq(strings.ToLower(a.host), ".") {
		switch label {
		case "example", "domain", "mydomain", "my-domain", "yourdomain", "myapp", "my-app", "mysite", "myserver", "myhost", "mycompany", "tld":
			return true
		}
	}
	return clue.IsPlaceholder(a.host) || strings.ContainsAny(a.host, "<{")
}

// isSample reports whether an address in a template is one for development, or stands for the person's own.
func (a webAddress) isSample() bool {
	isForDevelopment := strings.HasSuffix(a.host, ".test") || strings.HasSuffix(a.host, ".local") && !strings.Contains(a.host, ".svc")
	pointsHere := strings.HasPrefix(a.host, "localhost.") || strings.HasSuffix(a.host, "lvh.me") || strings.HasSuffix(a.host, "localtest.me")
	return a.isLoopback() || a.isPlaceholder() || isForDevelopment || pointsHere || clue.IsHomeAddress(a.host)
}

// isPublic reports whether the whole internet may reach the address.
func (a webAddress) isPublic() bool {
	if ip, err := netip.ParseAddr(strings.Trim(a.host, "[]")); err == nil {
		return ip.IsGlobalUnicast() && !ip.IsPrivate()
	}
	switch a.host[strings.LastIndexByte(a.host, '.')+1:] {
	case a.host, "localhost", "local", "test", "lan", "internal", "home", "arpa":
		return false
	}
	return true
}

// movedTo keeps an address's own path, and whether it is a socket's. The old base is the path that the app stood under.
func (a webAddress) movedTo(to webAddress, oldBase string) webAddress {
	if rest, found := strings.CutPrefix(a.path, oldBase); found && (rest == "" || rest[0] == '/') {
		a.path = rest
	}
	if a.isSocket() {
		to.scheme = strings.Replace(to.scheme, "http", "ws", 1)
	}
	to.login, to.path = a.login, to.path+a.path
	return to
}
