package server

import (
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"configui/internal/gate"
)

// Subject is what a Server is serving, as far as the terminal needs to know.
type Subject struct {
	Name         string
	File         string // the file being edited
	DownloadOnly bool
	Command      string   // what Finish starts, or ""
	IgnoredKeys  []string // configui's own settings in File, which are not in effect
	Interrupted  string   // the history ID of the copy that an interrupted write left, or ""
}

// Banner tells the person how to get in, and what else they should know at the start.
func (s *Server) Banner(subject Subject) string {
	return paragraphs(subject.headline(), s.signInLinks(), s.certificateNote(), s.proxyNote(), s.tunnelNote(), s.containerNote()) +
		subject.Notes() + paragraphs(s.stopNote())
}

// Notes is the part of the banner that holds even when nothing is served. It is usually "".
func (s Subject) Notes() string { return paragraphs(s.ignoredKeysNote(), s.interruptedNote()) }

func paragraphs(texts ...string) string {
	var joined strings.Builder
	for _, text := range texts {
		if text != "" {
			joined.WriteString(text + "\n\n")
		}
	}
	return joined.String()
}

func (s Subject) headline() string {
	name, file := printable(s.Name), printable(s.File)
	switch {
	case s.DownloadOnly:
		return fmt.Sprintf("Settings for %s, to download. No file here is written.", name)
	case s.File == "":
		return fmt.Sprintf("Settings for %s. Choose one of its env files on the page.", name)
	case s.Command != "":
		return fmt.Sprintf("Settings for %s, saved to %s. Finish on the page starts %s.", name, file, printable(s.Command))
	}
	return fmt.Sprintf("Settings for %s, saved to %s.", name, file)
}

func (s Subject) ignoredKeysNote() string {
	if len(s.IgnoredKeys) == 0 {
		return ""
	}
	file := printable(s.File)
	return fmt.Sprintf("%s sets %s.\nconfigui takes no settings from the file that it edits; --settings %s uses them.",
		file, printable(strings.Join(s.IgnoredKeys, ", ")), file)
}

func (s Subject) interruptedNote() string {
	if s.Interrupted == "" {
		return ""
	}
	return fmt.Sprintf("The last write to %s was interrupted, so the file may be incomplete. A copy from before it\n"+
		"was kept. To go back to it, run:\n\n  configui restore %s", printable(s.File), printable(s.Interrupted))
}

func (s *Server) signInLinks() string {
	lead, query := "Open this link, and enter the setup token that you configured:", ""
	if token := s.gate.RandomToken(); token != "" {
		lead, query = "Open this link to sign in. It holds the token, so keep it to yourself:", "?token="+token
	}
	return lead + "\n\n  " + strings.Join(s.links(), query+"\n  ") + query
}

func (s *Server) certificateNote() string {
	switch {
	case s.certificate == nil:
		return ""
	case s.options.CertFile != "":
		return "The certificate's SHA-256 fingerprint is\n\n  " + fingerprint(s.certificate)
	}
	return "The certificate is self-signed, so the browser will warn you. Go on only if it shows this\n" +
		"SHA-256 fingerprint:\n\n  " + fingerprint(s.certificate)
}

func (s *Server) proxyNote() string {
	public := s.options.PublicURL
	if public == nil {
		return ""
	}
	note := fmt.Sprintf("The proxy must pass %s/ on to %s with the path unchanged.", s.options.Prefix, s.listener.Addr())
	if public.Scheme == "http" && !gate.IsLoopbackHost(public.Hostname()) {
		note += "\nWarning: the public URL is plain HTTP. Anyone on the network can read the token and your secrets."
	}
	return note
}

func (s *Server) tunnelNote() string {
	login := s.options.Machine.SSH
	if login == nil || s.options.Remote || s.options.PublicURL != nil {
		return ""
	}
	// Naming the local end's address makes the link above work as it is, for ::1 too.
	here := net.JoinHostPort(s.address.Addr().Unmap().String(), s.port())
	command := "ssh -N -L " + here + ":" + here
	if login.Port != "22" {
		command += " -p " + login.Port
	}
	destination := login.Host
	if login.User != "" {
		destination = login.User + "@" + destination
	}
	return "You are connected over SSH. Run this on your own computer first:\n\n  " + printable(command+" "+destination) +
		"\n\nIf that port is busy there, change the first port in the command and the one in the link."
}

func (s *Server) containerNote() string {
	switch o := s.options; {
	case !o.Machine.Container:
		return ""
	case !o.Remote && o.PublicURL != nil:
		return "This is a container. Pass --remote too, unless the proxy runs inside it."
	case !o.Remote:
		return fmt.Sprintf("This is a container, and configui lets in only what runs inside it, so the host's browser will\n"+
			"not get in. Pass --remote (or set CONFIG_UI_LOCALHOST_ONLY=false) and publish the port:\n"+
			"-p 127.0.0.1:%[1]s:%[1]s", s.port())
	case o.PublicURL == nil:
		return fmt.Sprintf("This is a container: in the link, use the address and port that %s is published on.", s.port())
	}
	return ""
}

func (s *Server) stopNote() string {
	if s.options.IdleTimeout == 0 {
		return "Press Ctrl+C to stop."
	}
	return fmt.Sprintf("Press Ctrl+C to stop. configui stops by itself after %s unused.", briefly(s.options.IdleTimeout))
}

// briefly spells 30m0s as 30m, and 2h0m0s as 2h.
func briefly(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}

// printable quotes text that has a control or invisible character.
func printable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
