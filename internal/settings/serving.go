package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"configui/internal/gate"
	"configui/internal/server"
)

const (
	defaultPrefix      = "/config"
	defaultIdleTimeout = 30 * time.Minute
	maxTokenFileSize   = 4 << 10
)

// Serving holds the checked settings of the server.
type Serving struct {
	server.Options // all but Machine and Log
	NoOpen         bool
	DownloadOnly   bool
}

// Serving checks the server's settings and reports every fault. No error quotes a value: a token
// put under the wrong name would show.
func (s Source) Serving() (Serving, error) {
	v := Serving{Options: server.Options{Listen: s.Get(Listen), CertFile: s.Get(TLSCert), KeyFile: s.Get(TLSKey)}}
	var localhostOnly bool
	var faults [9]error
	localhostOnly, faults[0] = s.boolean(LocalhostOnly, true)
	v.Remote = !localhostOnly
	v.NoOpen, faults[1] = s.boolean(NoOpen, false)
	v.DownloadOnly, faults[2] = s.boolean(DownloadOnly, false)
	v.Token, faults[3] = s.token()
	v.Hosts, faults[4] = s.hosts()
	v.PublicURL, faults[5] = s.publicURL()
	v.Prefix, faults[6] = s.prefix(v.PublicURL)
	v.IdleTimeout, faults[7] = s.idleTimeout(v.Remote || v.PublicURL != nil)
	if (v.CertFile == "") != (v.KeyFile == "") {
		faults[8] = fmt.Errorf("%s and %s go together: give both, or neither", label(TLSCert), label(TLSKey))
	}
	return v, errors.Join(faults[:]...)
}

// Wizard says when `configui run` serves the page.
type Wizard uint8

// The values of CONFIG_UI_ENABLED: empty, true and false.
const (
	WhenNeeded Wizard = iota
	Always
	Never
)

// Wizard reads CONFIG_UI_ENABLED.
func (s Source) Wizard() (Wizard, error) {
	if s.Get(Enabled) == "" {
		return WhenNeeded, nil
	}
	enabled, err := s.boolean(Enabled, false)
	if enabled {
		return Always, nil
	}
	return Never, err
}

func (s Source) boolean(name string, fallback bool) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(s.Get(name))) {
	case "":
		return fallback, nil
	case "true", "1", "yes", "on":
		return true, nil
	case "false", "0", "no", "off":
		return false, nil
	}
	return fallback, fmt.Errorf("%s must be true or false", name)
}

// token takes the token and its file from one source, so that --token-file beats a token in the
// environment as every flag does.
func (s Source) token() (string, error) {
	values := s.strongest(SetupToken, SetupTokenFile)
	token, file, origin := values[SetupToken], values[SetupTokenFile], SetupToken
	switch {
	case token == "" && file == "":
		return "", nil
	case token != "" && file != "":
		return "", fmt.Errorf("%s and %s are both set: keep one", SetupToken, SetupTokenFile)
	case file != "":
		raw, err := readAtMost(file, maxTokenFileSize)
		if err != nil {
			if onPath, ok := errors.AsType[*fs.PathError](err); ok {
				err = onPath.Err // the "path" may be the token itself
			}
			return "", fmt.Errorf("%s must name a file that holds the token: %w", label(SetupTokenFile), err)
		}
		token, origin = string(raw), "the token in "+file
	}
	token = strings.TrimSpace(token)
	switch {
	case strings.HasPrefix(token, "# "):
		// godotenv reads `NAME= # note` as "# note", and that note may be published in a template.
		return "", fmt.Errorf("%s looks like a comment: put the comment on a line of its own", origin)
	case !utf8.ValidString(token) || strings.ContainsFunc(token, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "", fmt.Errorf("%s must be one line of visible characters, in UTF-8 without a byte order mark", origin)
	case utf8.RuneCountInString(token) < gate.MinTokenLength:
		return "", fmt.Errorf("%s is too short: use %d characters or more, or leave it out for a random one", origin, gate.MinTokenLength)
	}
	return token, nil
}

func (s Source) idleTimeout(exposed bool) (time.Duration, error) {
	text := s.Get(IdleTimeout)
	switch {
	case text == "" && exposed:
		return defaultIdleTimeout, nil
	case text == "":
		return 0, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		return 0, fmt.Errorf("%s must be a time with its unit, such as 30m or 2h, or 0 for never", label(IdleTimeout))
	}
	return timeout, nil
}
