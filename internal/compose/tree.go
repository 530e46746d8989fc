package compose

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"configui/internal/message"
)

// Bounds on what a project may cost to read. Real ones stay far below them.
const (
	MaxFileSize   = 1 << 20
	maxFiles      = 200
	maxNodes      = 500_000 // after aliases and extends are expanded
	maxDepth      = 64
	maxReferences = 200 // in one value; the library's time is quadratic in them
	maxScanned    = 8 << 20
	maxResolved   = 1 << 20
)

// Error says why a Compose file cannot be read. It never quotes the file, which may hold secrets.
type Error struct {
	Place
	Reason   message.Text
	isAbsent bool
}

func errorAt(at Place, reason message.Text) error { return &Error{Place: at, Reason: reason} }

func (e *Error) Error() string { return e.String() + ": " + e.Reason.String() }

func tooLarge(at Place) error {
	return errorAt(at, message.New("It is too large, once its aliases and includes are expanded."))
}

type kind uint8

const (
	null kind = iota
	scalar
	list
	mapping
)

// node is a YAML value with its aliases and merge keys applied. Nodes are shared, so none is changed once it is made.
// The methods that read one accept nil.
type node struct {
	kind     kind
	text     Text
	items    []*node
	members  []member
	dir      string // what a path in it is relative to
	size     int    // the number of nodes in it
	reset    bool   // !reset
	override bool   // !override
}

type member struct {
	name  string
	at    Place
	value *node
}

func (n *node) get(name string) *node {
	for _, m := range n.fields() {
		if m.name == name {
			return m.value
		}
	}
	return nil
}

func (n *node) fields() []member {
	if n == nil {
		return nil
	}
	return n.members
}

func (n *node) is(k kind) bool { return n != nil && n.kind == k }

func (n *node) value() Text {
	if !n.is(scalar) {
		return Text{}
	}
	return n.text
}

// elements gives a list's items, or a single value as a list of one.
func (n *node) elements() []*node {
	switch {
	case n == nil || n.kind == null:
		return nil
	case n.kind == list:
		return n.items
	}
	return []*node{n}
}

func (n *node) texts() []Text {
	var texts []Text
	for _, item := range n.elements() {
		texts = append(texts, item.value())
	}
	return texts
}

// converter turns the YAML of one file into nodes.
type converter struct {
	file, dir string
	anchored  map[*yaml.Node]*node // nil while the anchor is being converted
	written   []*node              // the values that hold a dollar sign, each once
}

// documents parses a file, which may hold several.
func (c *converter) documents(raw []byte) ([]*node, error) {
	var documents []*node
	for decoder := yaml.NewDecoder(bytes.NewReader(raw)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, errorAt(Place{c.file, lineOf(err)}, message.New("It is not valid YAML."))
		}
		n, err := c.convert(document.Content[0], 0)
		if err != nil {
			return nil, err
		}
		if n.kind != mapping && n.kind != null {
			return nil, errorAt(n.text.Place, message.New("It is not a Compose file."))
		}
		documents = append(documents, n)
	}
}

// lineOf takes the number from "yaml: line 3: ...", as the library has no typed error.
func lineOf(err error) int {
	_, rest, _ := strings.Cut(err.Error(), "line ")
	digits, _, _ := strings.Cut(rest, ":")
	line, _ := strconv.Atoi(digits)
	return line
}

func (c *converter) convert(y *yaml.Node, depth int) (*node, error) {
	at := Place{c.file, y.Line}
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if n, seen := c.anchored[y]; seen && n != nil {
		return n, nil
	} else if seen || depth > maxDepth {
		return nil, tooLarge(at)
	}
	if y.Anchor != "" {
		c.anchored[y] = nil
	}
	n := &node{text: Text{Place: at}, dir: c.dir, size: 1, reset: y.Tag == "!reset", override: y.Tag == "!override"}
	children := make([]*node, len(y.Content))
	for i, child := range y.Content {
		var err error
		if children[i], err = c.convert(child, depth+1); err != nil {
			return nil, err
		}
		if n.size += children[i].size; n.size > maxNodes {
			return nil, tooLarge(at)
		}
	}
	switch {
	case y.Kind == yaml.SequenceNode:
		n.kind, n.items = list, children
	case y.Kind == yaml.MappingNode:
		n.kind, n.members = mapping, membersOf(children)
	case y.Tag != "!!null":
		n.kind, n.text.Raw = scalar, scalarText(y)
		if strings.Contains(y.Value, "$") {
			c.written = append(c.written, n)
		}
	}
	if y.Anchor != "" {
		c.anchored[y] = n
	}
	return n, nil
}

// scalarText is what a container gets for a value: an unquoted True is "true", and 1.50 is "1.5".
func scalarText(y *yaml.Node) string {
	var typed any
	if y.Tag == "!!str" || y.Decode(&typed) != nil {
		return y.Value
	}
	switch typed := typed.(type) {
	case bool:
		return strconv.FormatBool(typed)
	case int:
		return strconv.Itoa(typed)
	case float64:
		return strconv.FormatFloat(typed, 'g', -1, 64)
	}
	return y.Value
}

// membersOf pairs names with values and applies "<<". A mapping's own members win, then those of the earlier merge.
func membersOf(children []*node) []member {
	members := make([]member, 0, len(children)/2)
	var merged []member
	for i := 0; i+1 < len(children); i += 2 {
		name, value := children[i].text, children[i+1]
		if name.Raw != "<<" {
			members = append(members, member{name.Raw, name.Place, value})
			continue
		}
		for _, source := range value.elements() {
			merged = append(merged, source.members...)
		}
	}
	if merged == nil {
		return members
	}
	taken := make(map[string]bool, len(members)+len(merged))
	for _, m := range members {
		taken[m.name] = true
	}
	for _, m := range merged {
		if !taken[m.name] {
			taken[m.name], members = true, append(members, m)
		}
	}
	return members
}
