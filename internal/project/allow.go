package project

import (
	"slices"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

// widened is a template's schema with the keys of --allow and --allow-compose.
type widened struct {
	template, schema *fields.Schema
	compose          *compose.Project
}

// allowedSchema gives a wait for the schema, which is the same pointer for as long as the keys are the same. p.mu is held.
func (p *Files) allowedSchema(project *compose.Project) func() *fields.Schema {
	keys := p.options.Allow
	if p.options.AllowCompose && project.Interpolates() {
		keys = slices.Concat(keys, slices.DeleteFunc(project.Keys(), compose.IsImplicit))
	}
	if len(keys) == 0 {
		return p.template.schema.wait
	}
	schema := p.template.schema.wait()
	if p.widened.template != schema || p.widened.compose != project {
		p.widened = widened{schema, read.Widen(schema, keys, p.Display(p.TemplatePath)), project}
	}
	wider := p.widened.schema
	return func() *fields.Schema { return wider }
}
