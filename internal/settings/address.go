package settings

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"configui/internal/ascii"
)

func (s Source) hosts() ([]string, error) {
	hosts := strings.Fields(strings.ReplaceAll(s.Get(AllowedHosts), ",", " "))
	for _, host := range hosts {
		if !isHost(host) {
			return nil, fmt.Errorf("%s takes names such as setup.example.com, with no scheme, port or wildcard", label(AllowedHosts))
		}
	}
	return hosts, nil
}

func (s Source) publicURL() (*url.URL, error) {
	text := s.Get(PublicURL)
	if text == "" {
		return nil, nil
	}
	public, err := url.Parse(text)
	if err != nil || public.Scheme != "https" && public.Scheme != "http" || !isHost(public.Hostname()) {
		return nil, fmt.Errorf("%s must be the proxy's address, such as https://setup.example.com (an international name in its xn-- form)", label(PublicURL))
	}
	if public.User != nil || public.RawQuery != "" || public.Fragment != "" {
		return nil, fmt.Errorf("%s must have no user, query or fragment", label(PublicURL))
	}
	return public, nil
}

// prefix falls back to the public URL's path. The two cannot differ, because every link and the
// cookie name the path that this server sees.
func (s Source) prefix(public *url.URL) (string, error) {
	prefix, origin := s.Get(PathPrefix), label(PathPrefix)
	var publicPath string
	if public != nil {
		publicPath = strings.TrimSuffix(public.Path, "/")
	}
	switch {
	case prefix == "" && publicPath == "":
		return defaultPrefix, nil
	case prefix == "":
		prefix, origin = publicPath, "the path of "+label(PublicURL)
	}
	prefix = strings.TrimSuffix("/"+strings.TrimPrefix(prefix, "/"), "/")
	for _, segment := range strings.Split(prefix, "/")[1:] {
		if strings.Trim(segment, ".") == "" || !consistsOf(segment, "-._~") {
			return "", fmt.Errorf("%s must be a path such as /config, of letters, digits and - . _ ~", origin)
		}
	}
	if publicPath != "" && publicPath != prefix {
		return "", fmt.Errorf("the path of %s differs from %s: make them the same, and have the proxy pass the path on unchanged", label(PublicURL), label(PathPrefix))
	}
	return prefix, nil
}

func isHost(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || host != "" && consistsOf(host, "-._")
}

// consistsOf reports whether text has only ASCII letters, digits and the given marks.
func consistsOf(text, marks string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		alphanumeric := r < utf8.RuneSelf && ascii.IsAlphanumeric(byte(r))
		return !alphanumeric && !strings.ContainsRune(marks, r)
	})
}
