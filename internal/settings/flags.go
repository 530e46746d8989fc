package settings

// FlagKind says what a flag takes.
type FlagKind uint8

// The kinds of flag.
const (
	Text     FlagKind = iota
	List              // may be repeated
	Switch            // sets its setting to true
	Negation          // sets its setting to false
)

// Flag is the command-line form of one of the server's settings.
type Flag struct {
	Name, Setting string
	Kind          FlagKind
	Usage         string // a word in backquotes names the argument
}

// ServerFlags lists the flags of the commands that serve the page. The token itself has none,
// because every user of a machine can read a command line.
func ServerFlags() []Flag {
	return []Flag{
		{"listen", Listen, Text, "listen on `HOST:PORT` (default 127.0.0.1:8765, or all addresses with --remote)"},
		{"remote", LocalhostOnly, Negation, "let other machines in, with the token and over TLS"},
		{"no-open", NoOpen, Switch, "do not open the browser"},
		{"download-only", DownloadOnly, Switch, "make a file to download; read and write no .env"},
		{"path-prefix", PathPrefix, Text, "serve the page under `PATH` (default /config)"},
		{"token-file", SetupTokenFile, Text, "read the setup token from `FILE` (default: a random token)"},
		{"tls-cert", TLSCert, Text, "serve TLS with the PEM certificate chain in `FILE`"},
		{"tls-key", TLSKey, Text, "the certificate's PEM private key is in `FILE`"},
		{"public-url", PublicURL, Text, "a reverse proxy that ends TLS publishes the page at `URL`"},
		{"allow-host", AllowedHosts, List, "also answer to the host `NAME`; may be repeated"},
		{"idle-timeout", IdleTimeout, Text, "stop after this `TIME` unused, 0 for never (default 30m with --remote or --public-url)"},
	}
}

// label names a setting in an error, by its flag too.
func label(setting string) string {
	for _, flag := range ServerFlags() {
		if flag.Setting == setting {
			return "--" + flag.Name + " (" + setting + ")"
		}
	}
	return setting
}
