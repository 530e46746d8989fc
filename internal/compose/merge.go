package compose

import (
	"slices"
	"strings"
)

// merge lays one value over another by Compose's rules. The field is the name that the two stand under.
func merge(base, over *node, field string) *node {
	if base == nil || over.override {
		return over
	}
	base, over = longForm(base, field), longForm(over, field)
	replaces := field == "command" || field == "entrypoint" || field == "test"
	switch {
	case over.kind == null && base.kind != scalar && !replaces:
		return base
	case base.kind == mapping && over.kind == mapping:
		return mergeMembers(base, over)
	case base.kind == list && over.kind == list && !replaces:
		joined := *base
		joined.items, joined.size = slices.Concat(base.items, over.items), base.size+over.size
		return &joined
	}
	return over
}

func mergeMembers(base, over *node) *node {
	merged := *base
	merged.members, merged.size = slices.Clone(base.members), base.size+over.size
	index := make(map[string]int, len(base.members))
	for i, m := range base.members {
		index[m.name] = i
	}
	for _, m := range over.members {
		i, exists := index[m.name]
		switch {
		case !exists:
			merged.members = append(merged.members, m)
		case m.value.reset:
			merged.members[i] = m
		default:
			merged.members[i].value = merge(base.members[i].value, m.value, m.name)
		}
	}
	merged.members = slices.DeleteFunc(merged.members, func(m member) bool { return m.value.reset })
	return &merged
}

// longForm gives the one shape of a field that has two.
func longForm(n *node, field string) *node {
	if n == nil {
		return nil
	}
	long := *n
	switch field {
	case "environment", "labels", "args", "depends_on", "networks":
		if n.kind != list {
			return n
		}
		long.kind, long.items = mapping, nil
		for _, item := range n.items {
			long.members = append(long.members, assignment(item))
		}
		long.members = lastOfEach(long.members, func(m member) string { return m.name })
	case "env_file":
		long.kind, long.items, long.members = list, n.elements(), nil
	case "build":
		if n.kind != scalar {
			return n
		}
		long.kind, long.members = mapping, []member{{"context", n.text.Place, n}}
	default:
		return n
	}
	return &long
}

// assignment splits a list's NAME=value. Where the name is interpolated too, the whole entry is both name and value.
func assignment(item *node) member {
	name, raw, assigns := strings.Cut(item.text.Raw, "=")
	if strings.Contains(name, "$") {
		return member{item.text.Raw, item.text.Place, item}
	}
	value := *item
	if value.text.Raw = raw; !assigns {
		value.kind = null
	}
	return member{name, item.text.Place, &value}
}

// lastOfEach keeps one item for each identity: the last, where the first stood.
func lastOfEach[T any](items []T, identity func(T) string) []T {
	index := make(map[string]int, len(items))
	var kept []T
	for _, item := range items {
		if at, seen := index[identity(item)]; seen {
			kept[at] = item
		} else {
			index[identity(item)], kept = len(kept), append(kept, item)
		}
	}
	return kept
}
