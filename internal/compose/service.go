package compose

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func (l *loader) service(m member, model *node) Service {
	n := m.value
	s := Service{
		Name: m.name, Place: m.at, Defaults: l.defaults[m.name],
		Image: n.get("image").value(), User: n.get("user").value(), NetworkMode: n.get("network_mode").value(),
		Command: n.get("command").texts(), Entrypoint: n.get("entrypoint").texts(), Healthcheck: n.get("healthcheck").get("test").texts(),
		Profiles: l.words(n.get("profiles")), Aliases: l.aliases(n), Environment: variables(n.get("environment")),
	}
	if build := longForm(n.get("build"), "build"); build.is(mapping) {
		s.Build = &Build{Context: build.dir, Args: variables(build.get("args"))}
		if context := build.get("context"); context.is(scalar) {
			s.Build.Context = l.path(context)
		}
	}
	for _, dependency := range longForm(n.get("depends_on"), "depends_on").fields() {
		s.DependsOn = append(s.DependsOn, dependency.name)
	}
	for _, port := range n.get("ports").elements() {
		s.Ports = append(s.Ports, shortPort(port))
	}
	for _, file := range n.get("env_file").elements() {
		s.EnvFiles = append(s.EnvFiles, l.envFile(file))
	}
	for _, volume := range n.get("volumes").elements() {
		s.Mounts = append(s.Mounts, l.mount(volume))
	}
	for _, g := range grants(n, model) {
		if file := g.definition.get("file"); file.is(scalar) {
			s.Mounts = append(s.Mounts, Mount{Source: l.path(file), Target: g.target, Bind: true, ReadOnly: true, Place: file.text.Place})
		}
	}
	s.Ports = lastOfEach(s.Ports, func(t Text) string { return t.Raw })
	s.EnvFiles = lastOfEach(s.EnvFiles, func(f EnvFile) string { return f.Path })
	s.Mounts = lastOfEach(s.Mounts, func(m Mount) string { return m.Target })
	return s
}

func (l *loader) word(n *node) string { return n.value().Resolve(l.Lookup) }

func (l *loader) words(n *node) []string {
	var words []string
	for _, item := range n.elements() {
		if word := l.word(item); word != "" {
			words = append(words, word)
		}
	}
	return lastOfEach(words, func(word string) string { return word })
}

func (l *loader) aliases(service *node) []string {
	names := slices.Concat(l.words(service.get("container_name")), l.words(service.get("hostname")))
	for _, network := range service.get("networks").fields() {
		names = append(names, l.words(network.value.get("aliases"))...)
	}
	return names
}

func variables(n *node) []Variable {
	var all []Variable
	for _, m := range longForm(n, "environment").fields() {
		switch {
		case m.value.reset:
		case strings.Contains(m.name, "$") && m.name == m.value.text.Raw:
			all = append(all, Variable{Value: m.value.text})
		case m.value.kind == null:
			all = append(all, Variable{Name: m.name, Value: Text{"${" + m.name + "}", m.at}, Bare: true})
		default:
			all = append(all, Variable{Name: m.name, Value: m.value.value()})
		}
	}
	return all
}

func shortPort(n *node) Text {
	if n.kind != mapping {
		return n.value()
	}
	raw := n.get("target").value().Raw
	if published, host := n.get("published").value().Raw, n.get("host_ip").value().Raw; host != "" {
		raw = host + ":" + published + ":" + raw
	} else if published != "" {
		raw = published + ":" + raw
	}
	if protocol := n.get("protocol").value().Raw; protocol != "" {
		raw += "/" + protocol
	}
	return Text{raw, n.text.Place}
}

func (l *loader) envFile(n *node) EnvFile {
	file := EnvFile{Required: l.word(n.get("required")) != "false", Raw: l.word(n.get("format")) == "raw", Place: n.text.Place}
	if named := n.get("path"); named != nil {
		n = named
	}
	file.Path = l.path(n)
	return file
}

func (l *loader) mount(n *node) Mount {
	m := Mount{Place: n.text.Place}
	if n.kind == mapping {
		m.Source, m.Target = l.word(n.get("source")), l.word(n.get("target"))
		m.Bind, m.ReadOnly = l.word(n.get("type")) == "bind", l.word(n.get("read_only")) == "true"
	} else if source, rest, named := strings.Cut(l.word(n), ":"); named {
		target, options, _ := strings.Cut(rest, ":")
		m.Source, m.Target = source, target
		m.Bind, m.ReadOnly = strings.IndexAny(source, "./~") == 0, slices.Contains(strings.Split(options, ","), "ro")
	} else {
		m.Target = source
	}
	if m.Bind {
		m.Source = l.shorten(join(n.dir, m.Source))
	}
	m.Target = path.Clean(m.Target)
	return m
}

// grant is a top-level secret or config that a service is given.
type grant struct {
	field, target string
	definition    *node
}

func grants(service, model *node) []grant {
	var all []grant
	for _, kind := range [...]struct{ field, dir string }{{"secrets", "/run/secrets"}, {"configs", "/"}} {
		for _, entry := range service.get(kind.field).elements() {
			name := cmp.Or(entry.value().Raw, entry.get("source").value().Raw)
			if definition := model.get(kind.field).get(name); definition != nil {
				all = append(all, grant{kind.field, join(kind.dir, cmp.Or(entry.get("target").value().Raw, name)), definition})
			}
		}
	}
	return all
}
