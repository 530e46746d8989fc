package fields

import (
	"slices"

	"configui/internal/envfile"
	"configui/internal/fields/envspec"
)

const maxFallbacks = 16

// Read makes the schema of a template: first what can be guessed, then what its decorators declare,
// then what those of the rules file do. rules may be nil. A faulty decorator becomes one of the Notes.
func Read(template, rules *envfile.File) *Schema {
	document := envspec.Scan(template, takesWords)
	schema := guess(document.Prose)
	schema.index()
	d := declarer{schema: schema, declared: map[*Field]*declaration{}, types: map[string]declaredType{}}
	d.follow(document)
	if rules != nil {
		d.inRules = true
		document = envspec.Scan(rules, takesWords)
		d.follow(document)
		d.noteAddedKeys(document.Prose)
	}
	d.finish()
	schema.flattenFallbacks()
	return schema
}

// flattenFallbacks gives each field its whole chain, each key once, so that a cycle does no harm
// and Effective needs only one loop.
func (s *Schema) flattenFallbacks() {
	chains := map[*Field][]string{}
	for _, f := range s.Fields {
		if len(f.FallsBackTo) > 0 {
			chains[f] = s.extendChain([]string{f.Key}, f)[1:]
		}
	}
	for f, chain := range chains {
		f.FallsBackTo = chain
	}
}

func (s *Schema) extendChain(chain []string, f *Field) []string {
	for _, key := range f.FallsBackTo[:min(len(f.FallsBackTo), maxFallbacks)] {
		if next := s.listed(key); next != nil && len(chain) <= maxFallbacks && !slices.Contains(chain, next.Key) {
			chain = s.extendChain(append(chain, next.Key), next)
		}
	}
	return chain
}
