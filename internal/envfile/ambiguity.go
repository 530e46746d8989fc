package envfile

import (
	"slices"
	"strings"

	"configui/internal/message"
)

// Ambiguity is an entry that the loaders read as one value while its author seems to have meant
// another, such as abc#def123 or $argon2id$v=19. Only a person knows which of them the app should get.
type Ambiguity struct {
	Read, Meant Value
	Message     message.Text
}

// Ambiguities finds them among the lines that count, by key.
func (ls Loaders) Ambiguities(f *File) map[string]Ambiguity {
	r, values := ls.reader(f), ls.Read(f)
	ambiguities := map[string]Ambiguity{}
	for key, read := range values {
		e := f.At(read.Line)
		if isPlainAssignment(e) {
			continue
		}
		v, meant := r.read(e), r.meant(e)
		var why message.Text
		switch {
		case v.misreading != 0 && v.misreading != ignoresReferences:
			why = describe(&v)
		case hasStrayDollar(e, read, values):
			meant, why = literal(e.Text()), referenceFault{kind: undefined}.describe(e)
		default:
			continue
		}
		other := outcome{entry: e, text: meant.unresolved()}
		if meant.hasReferences() {
			other.expression = meant
			other.text = Resolve(meant.typed(), func(name string) (string, bool) {
				value, set := values[name]
				return value.Text, set
			})
		}
		if other.text != read.Text {
			ambiguities[key] = Ambiguity{read, other.value(), why}
		}
	}
	return ambiguities
}

// hasStrayDollar reports a $NAME without braces that nothing sets, which may be the end of a password.
func hasStrayDollar(e *Entry, read Value, values map[string]Value) bool {
	return !strings.Contains(e.Spelling, "${") && slices.ContainsFunc(read.References, func(name string) bool {
		_, set := values[name]
		return !set && !isSystemVariable(name)
	})
}
