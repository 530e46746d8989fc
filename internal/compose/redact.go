package compose

// Redact replaces each text that a service is given, in place. The name is its variable's, or empty.
func (p *Project) Redact(replace func(name, raw string) string) {
	for i := range p.Services {
		s := &p.Services[i]
		lists := [][]Variable{s.Environment}
		if s.Build != nil {
			lists = append(lists, s.Build.Args)
		}
		for _, variables := range lists {
			for j, v := range variables {
				variables[j].Value.Raw = replace(v.Name, v.Value.Raw)
			}
		}
		for _, texts := range [][]Text{s.Command, s.Entrypoint, s.Healthcheck} {
			for j, text := range texts {
				texts[j].Raw = replace("", text.Raw)
			}
		}
	}
	for i, use := range p.Uses {
		p.Uses[i].Text.Raw = replace(use.Name, use.Text.Raw)
	}
}
