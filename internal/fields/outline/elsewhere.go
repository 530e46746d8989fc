package outline

import (
	"slices"
	"strings"
)

// attachLegends gives a key with no comment of its own the line that explains it elsewhere, as in "SIZE - how big it is".
func attachLegends(lines []line, keys []Key) {
	var bare map[string]*Key
	for at := range lines {
		l := &lines[at]
		if l.key != nil || len(l.text) < 2 || l.text[1] >= 'a' || l.kind == aside {
			continue
		}
		name, rest, _ := strings.Cut(l.text, " ")
		if !strings.Contains(name, "_") || !isItem(l.text) {
			continue
		}
		if bare == nil {
			bare = keysWithoutHelp(keys)
		}
		if k := bare[strings.TrimSuffix(name, ":")]; k != nil && k.Own == "" {
			k.Own = strings.TrimLeft(rest, " =>:-—→")
		}
	}
}

func keysWithoutHelp(keys []Key) map[string]*Key {
	bare := map[string]*Key{}
	for i := range keys {
		if k := &keys[i]; k.Own == "" && !strings.Contains(k.Shared, k.Name) {
			bare[k.Name] = k
		}
	}
	return bare
}

// A longer paragraph that names a key is about much else.
const longestMention = 8

// attachMentions gives a key with no help at all the first paragraph that names it and stands by itself.
func attachMentions(lines []line, keys []Key) {
	var bare map[string]*Key
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end < len(lines) && lines[end].kind == text; {
			end++
		}
		aboveKey, belowKey := end < len(lines) && lines[end].assigns(), start > 0 && lines[start-1].assigns()
		if end-start > longestMention || aboveKey || belowKey {
			continue
		}
		for i := start; i < end; i++ {
			if !strings.Contains(lines[i].text, "_") {
				continue
			}
			if bare == nil {
				bare = keysWithoutHelp(keys)
			}
			for word := range strings.FieldsSeq(lines[i].text) {
				if k := bare[strings.Trim(word, "`'\"(),.:")]; k != nil && k.Help() == "" {
					k.mention = render(lines[start:end])
				}
			}
		}
	}
}

// markOptionalPart finds a line that says no more than that what follows is optional.
func markOptionalPart(lines []line) {
	const longest = 48
	found := false
	for at := range lines {
		switch l := &lines[at]; {
		case l.kind == setting:
			l.key.AfterOptional = found
		case !found && len(l.text) <= longest && len(l.text) >= len("optional") && strings.EqualFold(l.text[:len("optional")], "optional"):
			rest := strings.Fields(strings.ToLower(strings.Trim(l.text[len("optional"):], ":.")))
			found = (len(rest) > 0 || l.kind == heading) && !slices.ContainsFunc(rest, func(word string) bool {
				return !slices.Contains([]string{"settings", "configuration", "config", "env", "environment", "variables", "vars"}, word)
			})
		}
	}
}
