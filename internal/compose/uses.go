package compose

import (
	"slices"
	"strings"

	"configui/internal/message"
)

// checkExpression bounds a value's references and remembers what they are.
func (l *loader) checkExpression(t Text) error {
	if name, value, assigns := strings.Cut(t.Raw, "="); assigns && !strings.Contains(name, "$") {
		t.Raw = value // most likely a list's NAME=value, whose value is asked for later
	}
	if _, seen := l.expressions[t.Raw]; seen {
		return nil
	}
	references := strings.Count(t.Raw, "${")
	if l.scanned += (references + 1) * len(t.Raw); references > maxReferences || l.scanned > maxScanned {
		return tooLarge(t.Place)
	}
	uses, ok := usesIn(t.Raw)
	if !ok {
		return errorAt(t.Place, message.New("A reference is malformed. Write $$ for a dollar sign."))
	}
	l.expressions[t.Raw] = uses
	return nil
}

// collector gathers the uses of a project.
type collector struct {
	expressions map[string][]Use
	uses        []Use
	inService   map[Place]bool
}

func (l *loader) uses(model *node) ([]Use, error) {
	c := collector{expressions: l.expressions, inService: map[Place]bool{}}
	for _, service := range model.get("services").fields() {
		c.service(service, model)
		if len(c.uses) > maxNodes {
			return nil, tooLarge(service.at)
		}
	}
	// Compose interpolates all that is written, so a key can be insisted on where no service gets it.
	for _, n := range l.written {
		if !c.inService[n.text.Place] {
			c.add(Use{}, n.text)
		}
	}
	slices.SortStableFunc(c.uses, func(a, b Use) int { return strings.Compare(a.Key, b.Key) })
	return c.uses, nil
}

func (c *collector) service(service member, model *node) {
	for _, field := range service.value.fields() {
		where, value := Use{Service: service.name, Field: field.name}, longForm(field.value, field.name)
		switch field.name {
		case "environment":
			c.variables(where, value)
		case "labels":
			for _, label := range value.fields() {
				where.Name = label.name
				c.walk(where, label.value)
			}
		case "build":
			for _, part := range value.fields() {
				if part.name == "args" {
					c.variables(where, part.value)
				} else {
					c.walk(where, part.value)
				}
			}
		default:
			c.walk(where, value)
		}
	}
	for _, g := range grants(service.value, model) {
		where := Use{Service: service.name, Field: g.field, Name: g.target}
		if key := g.definition.get("environment").value(); key.Raw != "" {
			c.pass(where, key.Raw, key.Place)
		}
		c.walk(where, g.definition)
	}
}

func (c *collector) variables(where Use, n *node) {
	for _, v := range variables(n) {
		if where.Name = v.Name; v.Bare {
			c.pass(where, v.Name, v.Value.Place)
		} else {
			c.add(where, v.Value)
		}
	}
}

// pass notes a key that is handed on by its name alone.
func (c *collector) pass(where Use, key string, at Place) {
	where.Key, where.Text, where.Whole = key, Text{"${" + key + "}", at}, true
	c.uses = append(c.uses, where)
}

func (c *collector) walk(where Use, n *node) {
	if n.kind == scalar {
		c.add(where, n.text)
	}
	for _, item := range n.items {
		c.walk(where, item)
	}
	for _, m := range n.members {
		c.walk(where, m.value)
	}
}

func (c *collector) add(where Use, t Text) {
	if !strings.Contains(t.Raw, "$") || len(c.uses) > maxNodes {
		return
	}
	uses, seen := c.expressions[t.Raw]
	if !seen {
		uses, _ = usesIn(t.Raw)
		c.expressions[t.Raw] = uses
	}
	if where.Service != "" {
		c.inService[t.Place] = true
	}
	for _, use := range uses {
		use.Service, use.Field, use.Name, use.Text = where.Service, where.Field, where.Name, t
		c.uses = append(c.uses, use)
	}
}
