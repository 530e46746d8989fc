package setup

import (
	"regexp"
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
)

func (s *Setup) isAddressList(f *fields.Field) bool {
	name := addressName{Name: clue.ParseName(f.Key)}
	return f.Type == fields.List || name.EndsIn("HOSTS", "DOMAINS", "HOSTNAMES") || name.listsOrigins()
}

const listPunctuation = ", []\"'"

func listItems(text string) []string {
	// The brackets of [::1] are its own.
	items := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", \"'", r) })
	for i, item := range items {
		if !strings.Contains(item, "::") {
			items[i] = strings.Trim(item, listPunctuation)
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

func firstItem(text string) string {
	if items := listItems(text); len(items) > 0 && strings.ContainsAny(text, ",[") {
		return items[0]
	}
	return text
}

// inList puts the address in place of the old one, or else adds it. The names of this computer stay in a list of
// hosts, since health checks use them.
func (m move) inList(f *fields.Field, value string, fillsEmpty bool) string {
	items := listItems(value)
	ofHosts := f.Address == fields.AddressHost || f.Address == fields.AddressHostPort
	wanted := m.written(f.Address, webAddress{})
	switch {
	case ofHosts && isPattern(value):
		return m.inPattern(value)
	case slices.Contains(items, "*"), slices.Contains(items, wanted), clue.IsNothing(value), clue.IsBoolean(value):
		return value
	case len(items) == 0 && !fillsEmpty:
		return value
	case len(items) == 0 && value != "":
		return `["` + wanted + `"]`
	case len(items) == 0 && ofHosts && m.to.host != "localhost":
		return wanted + ",localhost,127.0.0.1"
	case len(items) == 0:
		return wanted
	}
	at := slices.IndexFunc(items, func(item string) bool {
		old := parseWebAddress(item)
		if ofHosts {
			return m.covers(old) && !old.isLoopback()
		}
		isOnly := len(items) == 1 && f.Type != fields.List && old.isSample()
		return old.isURL() && (old.origin() == m.from.origin() || old.isPlaceholder() || isOnly)
	})
	if at >= 0 {
		start := indexOfItem(value, items, at)
		return value[:start] + m.written(f.Address, parseWebAddress(items[at])) + value[start+len(items[at]):]
	}
	start := indexOfItem(value, items, 0)
	return value[:start] + wanted + separatorOf(f, value, items) + value[start:]
}

// isPattern tells a regular expression, such as Symfony takes for its trusted hosts, from a list.
func isPattern(value string) bool {
	return strings.HasPrefix(value, "^") || strings.Contains(value, "|")
}

// inPattern makes the host one more alternative of a regular expression, in place of that of the old address.
func (m move) inPattern(pattern string) string {
	alternative := func(a webAddress) string { return "^" + regexp.QuoteMeta(a.host) + "$|" }
	return alternative(m.to) + strings.TrimPrefix(strings.TrimPrefix(pattern, alternative(m.to)), alternative(m.from))
}

func indexOfItem(value string, items []string, wanted int) int {
	at := 0
	for _, item := range items[:wanted] {
		at += strings.Index(value[at:], item) + len(item)
	}
	return at + strings.Index(value[at:], items[wanted])
}

// separatorOf gives what stands between two items, quotes included.
func separatorOf(f *fields.Field, value string, items []string) string {
	end := indexOfItem(value, items, 0) + len(items[0])
	switch {
	case len(items) > 1:
		return value[end:indexOfItem(value, items, 1)]
	case strings.HasPrefix(value[end:], `"`) || strings.HasPrefix(value[end:], "'"):
		return value[end:end+1] + "," + value[end:end+1]
	case mentions(f.OwnHelp, "space-separated", "space separated", "separated by spaces"):
		return " "
	}
	return ","
}
