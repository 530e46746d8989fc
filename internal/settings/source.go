// Package settings reads configui's own settings. They come from flags, then the environment, then
// the file named by --settings, and from nowhere else: the file being edited must not be able to
// open the gate.
package settings

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/joho/godotenv"

	"configui/internal/envfile"
)

// NamePrefix starts the name of every setting.
const NamePrefix = "CONFIG_UI_"

// The names of the settings. The top-level .env.example documents each.
const (
	Example = NamePrefix + "EXAMPLE"
	Env     = NamePrefix + "ENV"
	Rules   = NamePrefix + "RULES"
	Loader  = NamePrefix + "LOADER"

	Listen       = NamePrefix + "LISTEN"
	PathPrefix   = NamePrefix + "PATH_PREFIX"
	NoOpen       = NamePrefix + "NO_OPEN"
	DownloadOnly = NamePrefix + "DOWNLOAD_ONLY"
	IdleTimeout  = NamePrefix + "IDLE_TIMEOUT"
	Enabled      = NamePrefix + "ENABLED"

	SetupToken     = NamePrefix + "SETUP_TOKEN"
	SetupTokenFile = NamePrefix + "SETUP_TOKEN_FILE"

	LocalhostOnly = NamePrefix + "LOCALHOST_ONLY"
	AllowedHosts  = NamePrefix + "ALLOWED_HOSTS"
	TLSCert       = NamePrefix + "TLS_CERT"
	TLSKey        = NamePrefix + "TLS_KEY"
	PublicURL     = NamePrefix + "PUBLIC_URL"
)

// Source holds the settings' raw values. The zero Source has none.
type Source struct {
	layers []layer // strongest first
}

type layer map[string]string

// Load reads the environment and, unless file is "", that file.
func Load(file string, environ []string) (Source, error) {
	environment := layer{}
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, NamePrefix) {
			environment[name] = value
		}
	}
	if file == "" {
		return Source{layers: []layer{environment}}, nil
	}
	raw, err := readAtMost(file, envfile.MaxFileSize)
	if err != nil {
		return Source{}, fmt.Errorf("cannot read the file given to --settings: %w", err)
	}
	values, err := godotenv.UnmarshalBytes(raw)
	if err != nil {
		// godotenv's own error quotes the rest of the file, secrets included.
		return Source{}, fmt.Errorf("%s: --settings needs NAME=value lines with their quotes closed, in UTF-8 without a byte order mark", placeOfFault(file, raw))
	}
	return Source{layers: []layer{environment, values}}, nil
}

// placeOfFault names the first entry that godotenv cannot read by itself.
func placeOfFault(file string, raw []byte) string {
	for _, entry := range envfile.Parse(string(raw)).Entries {
		if _, err := godotenv.Unmarshal(entry.Raw); err != nil {
			return fmt.Sprintf("%s:%d", file, entry.Line)
		}
	}
	return file
}

// WithFlags returns a Source in which the given values, by setting name, win over all others.
func (s Source) WithFlags(values map[string]string) Source {
	return Source{layers: append([]layer{values}, s.layers...)}
}

// Get returns a setting's value, or "". An empty value counts as none, since Compose passes one for
// every variable that is not set.
func (s Source) Get(name string) string {
	return s.strongest(name)[name]
}

// strongest returns the first layer that sets any of the names.
func (s Source) strongest(names ...string) layer {
	for _, values := range s.layers {
		for _, name := range names {
			if values[name] != "" {
				return values
			}
		}
	}
	return nil
}

func readAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > limit {
		return nil, fmt.Errorf("%s is larger than %d KiB", path, limit>>10)
	}
	return raw, nil
}
