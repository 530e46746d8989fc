// Package compose reads Compose files into plain facts: the services, and what each does with the keys of an env file.
// It does no I/O of its own. Paths are slash paths, relative to the folder where Compose is run.
package compose

import (
	"slices"
	"strconv"
	"strings"
)

// Place is a line of a file. Line is 0 for the file as a whole.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Project is a set of Compose files, as seen from one env file. A nil Project has no services.
type Project struct {
	Files    []string  `json:"files"`              // as Compose is given them, without those that they include
	Services []Service `json:"services,omitempty"` // of every profile
	Uses     []Use     `json:"uses,omitempty"`     // sorted by key
	Absent   []Place   `json:"absent,omitempty"`   // the includes whose files do not exist, and so were left out
	Partial  bool      `json:"partial,omitempty"`  // an absent or remote file may have more services

	Target  string                       `json:"target"`            // the env file being edited
	Sources []string                     `json:"sources,omitempty"` // the env files that fill in ${KEY}; a later one wins
	Flags   []string                     `json:"flags,omitempty"`   // what "docker compose" must be told to see this project
	Others  map[string]map[string]string `json:"others,omitempty"`  // the values of the other env files, secrets included
	Unmade  []string                     `json:"-"`                 // those of the other env files that do not exist
	Copies  []Copy                       `json:"copies,omitempty"`
}

// Service is one service, after overrides and extends.
type Service struct {
	Name string `json:"name"`
	Place

	Image       Text     `json:"image,omitzero"`
	Build       *Build   `json:"build,omitempty"`
	User        Text     `json:"user,omitzero"`
	NetworkMode Text     `json:"networkMode,omitzero"`
	Profiles    []string `json:"profiles,omitempty"`
	Aliases     []string `json:"aliases,omitempty"` // its other names on the network
	DependsOn   []string `json:"dependsOn,omitempty"`
	Ports       []Text   `json:"ports,omitempty"`   // in the short form
	Command     []Text   `json:"command,omitempty"` // one Text if it was written as one string
	Entrypoint  []Text   `json:"entrypoint,omitempty"`
	Healthcheck []Text   `json:"healthcheck,omitempty"`

	Mounts      []Mount    `json:"mounts,omitempty"`
	EnvFiles    []EnvFile  `json:"envFiles,omitempty"`
	Environment []Variable `json:"environment,omitempty"`
	Defaults    []string   `json:"defaults,omitempty"` // an included file's own env files, which Project.Sources overrule
}

// Build is how a service's image is built.
type Build struct {
	Context string     `json:"context"`
	Args    []Variable `json:"args,omitempty"`
}

// Variable is an entry of "environment" or of a build's "args".
type Variable struct {
	Name  string `json:"name,omitempty"` // empty if the name is interpolated too: then Value gives NAME=value
	Value Text   `json:"value"`
	Bare  bool   `json:"bare,omitempty"` // only the name was written, so Value is ${NAME}
}

// EnvFile is an entry of "env_file".
type EnvFile struct {
	Path     string `json:"path"`
	Required bool   `json:"required,omitempty"`
	Raw      bool   `json:"raw,omitempty"` // "format: raw"
	Place
}

// Mount is a volume, or a file that "secrets" or "configs" gives to a service.
type Mount struct {
	Source   string `json:"source,omitempty"` // a path if Bind, else a volume's name
	Target   string `json:"target"`
	Bind     bool   `json:"bind,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
	Place
}

// Use is one place where a Compose file takes a key from Project.Sources.
type Use struct {
	Key     string `json:"key"`
	Service string `json:"service,omitempty"` // empty outside a service, and where an override has replaced the text
	Field   string `json:"field"`             // "environment", "command", "ports" and so on
	Name    string `json:"name,omitempty"`    // the variable, build argument or label that it goes into
	Text    Text   `json:"text"`
	Whole   bool   `json:"whole,omitempty"` // Text gives the key's value and nothing else

	Fallback    string `json:"fallback,omitempty"` // unresolved
	HasFallback bool   `json:"hasFallback,omitempty"`
	Required    bool   `json:"required,omitempty"`
	WhenEmpty   bool   `json:"whenEmpty,omitempty"` // an empty value counts as none
}

// Service finds a service by its name, or else by another name that it has on the network.
func (p *Project) Service(name string) *Service {
	if p == nil {
		return nil
	}
	var aliased *Service
	for i := range p.Services { // by index, since a Service is large and this is asked for each key
		if s := &p.Services[i]; s.Name == name {
			return s
		} else if aliased == nil && slices.Contains(s.Aliases, name) {
			aliased = s
		}
	}
	return aliased
}

// UsesOf lists the places that take a key.
func (p *Project) UsesOf(key string) []Use {
	if p == nil {
		return nil
	}
	start, _ := slices.BinarySearchFunc(p.Uses, key, func(u Use, key string) int { return strings.Compare(u.Key, key) })
	end := start
	for end < len(p.Uses) && p.Uses[end].Key == key {
		end++
	}
	return p.Uses[start:end:end]
}

// Keys lists the keys that the files take, in order of name.
func (p *Project) Keys() []string {
	if p == nil {
		return nil
	}
	keys := make([]string, len(p.Uses))
	for i, use := range p.Uses {
		keys[i] = use.Key
	}
	return slices.Compact(keys)
}

// Interpolates reports whether the target is one of the files that fill in ${KEY}.
func (p *Project) Interpolates() bool { return p != nil && slices.Contains(p.Sources, p.Target) }

// EnvFiles lists every env file that Compose reads, each once.
func (p *Project) EnvFiles() []string {
	if p == nil {
		return nil
	}
	paths := slices.Clone(p.Sources)
	for _, s := range p.Services {
		paths = append(paths, s.Defaults...)
		for _, file := range s.EnvFiles {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// ImageName is the image without its registry, tag or digest, as it is when no key is set.
func (s *Service) ImageName() string {
	name, _, _ := strings.Cut(s.Image.Resolve(nil), "@")
	if colon := strings.LastIndex(name, ":"); colon > strings.LastIndex(name, "/") {
		name = name[:colon]
	}
	if host, rest, ok := strings.Cut(name, "/"); ok && (host == "" || strings.ContainsAny(host, ".:")) {
		name = rest
	}
	return strings.TrimPrefix(name, "library/")
}
