package setup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields/clue"
	"configui/internal/patterns"
)

// studyLiterals collects the variables that no key of the edited file decides.
func (s *Setup) studyLiterals() {
	if s.Compose == nil {
		return
	}
	s.literals = map[string]compose.Text{}
	seen := map[[2]string]bool{}
	for i := range s.Compose.Services {
		service := &s.Compose.Services[i]
		for _, v := range service.Environment {
			if seen[[2]string{v.Name, v.Value.Raw}] || s.serverAt(service.Name) != nil {
				continue
			}
			seen[[2]string{v.Name, v.Value.Raw}] = true
			if !strings.Contains(v.Value.Raw, "$") {
				s.literals[v.Name] = v.Value
			}
			if s.spellsOutSecret(v) {
				s.spelledOut = append(s.spelledOut, v)
			}
		}
	}
}

// spellsOutSecret reports whether Compose's own text has a secret, if only as the fallback of a key that the template lacks.
func (s *Setup) spellsOutSecret(v compose.Variable) bool {
	raw := v.Value.Raw
	if reference, isKey := strings.CutPrefix(raw, "${"); isKey {
		key, fallback, _ := strings.Cut(strings.TrimSuffix(reference, "}"), "-")
		if s.Schema.Listed(strings.TrimSuffix(key, ":")) != nil && s.Compose.Interpolates() {
			return false
		}
		raw = fallback
	}
	if hasPassword(raw) {
		return spellsOutPassword(raw)
	}
	return raw != "" && !strings.Contains(raw, "$") && clue.ParseName(v.Name).Secrecy() >= clue.LikelySecret
}

func (s *Setup) clientsInCompose(v Values) []client {
	var clients []client
	for _, variable := range s.spelledOut {
		from := supply{raw: variable.Value.Raw, place: variable.Value.Place}
		if text := s.resolve(v, from.raw); hasPassword(text) {
			clients = append(clients, s.urlClients(from, text)...)
			continue
		}
		stem := stemOf(variable.Name)
		for _, c := range s.keyClients(from, clue.ParseName(variable.Name), s.literals[stem+"HOST"].Raw, s.literals[stem+"USER"].Raw) {
			c.sure = false // the host and the user may be another service's
			clients = append(clients, c)
		}
	}
	return clients
}

// clientsElsewhere are those in the other env files that Compose reads.
func (s *Setup) clientsElsewhere() []client {
	var clients []client
	for _, file := range slices.Sorted(maps.Keys(s.Compose.Others)) {
		values := s.Compose.Others[file]
		for _, key := range slices.Sorted(maps.Keys(values)) {
			from, stem := supply{text: values[key], place: compose.Place{File: file}, other: true}, stemOf(key)
			if hasPassword(from.text) {
				clients = append(clients, s.urlClients(from, from.text)...)
			} else if name := clue.ParseName(key); from.text != "" && isPasswordName(name) && values[stem+"HOST"] != "" {
				clients = append(clients, s.keyClients(from, name, values[stem+"HOST"], cmp.Or(values[stem+"USER"], values[stem+"USERNAME"]))...)
			}
		}
	}
	return clients
}

// clientsInCommands finds the passwords that a command spells out, as one that makes a bucket or loads a schema often does.
func (s *Setup) clientsInCommands() []client {
	var clients []client
	for i := range s.Compose.Services {
		service := &s.Compose.Services[i]
		words := slices.Concat(service.Entrypoint, service.Command)
		if len(words) == 0 || s.serverAt(service.Name) != nil {
			continue
		}
		clients = append(clients, s.clientsInCommand(joined(words))...)
	}
	return clients
}

func joined(words []compose.Text) compose.Text {
	line := words[0]
	for _, word := range words[1:] {
		line.Raw += " " + word.Raw
	}
	return line
}

func (s *Setup) clientsInCommand(line compose.Text) []client {
	var clients []client
	words := strings.FieldsFunc(line.Raw, func(c rune) bool { return strings.ContainsRune(" \n\t\"';", c) })
	for _, word := range words {
		if scheme, _, isURL := strings.Cut(word, "://"); isURL && spellsOutPassword(word) {
			url := word[strings.LastIndexByte(scheme, '=')+1:]
			clients = append(clients, s.urlClients(supply{text: url, place: line.Place}, url)...)
		}
	}
	for _, srv := range s.servers {
		if !strings.Contains(line.Raw, srv.service.Name) || !mentions(line.Raw, "password", " -p", " -a ", "://") {
			continue
		}
		// A flag, a variable, or what follows a URL and a user, as in `mc alias set`.
		const beforePassword = `(?:PASSWORD=|--password[= ]|\s-p|\s-a\s|://[\w.-]+:\d+/?\s+\S+\s+)["']?([^\s"';&$]+)`
		for _, match := range patterns.Compiled(beforePassword).FindAllStringSubmatch(line.Raw, -1) {
			clients = append(clients, client{holder: holder{supply: supply{text: match[1], place: line.Place}}, server: srv})
		}
	}
	return clients
}
