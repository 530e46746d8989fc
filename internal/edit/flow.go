package edit

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"configui/internal/envfile"
	"configui/internal/secret"
)

// secretFlow is how secrecy spreads along references. Its maps are by folded key.
type secretFlow struct {
	passwords    map[string]bool   // keys that another key uses as its secret part
	urlPasswords map[string]string // those that stand in a URL, with that URL's key
	receivers    map[string]bool   // keys into which a secret flows

	uses map[referrer][]secretUse
}

// referrer is a value with references.
type referrer struct {
	expression string
	wholly     bool // all of it is secret
}

// servesAsPassword also holds for a key that did so before an unsaved edit, or does in an import, or a preview could unmask it.
func (s *Snapshot) servesAsPassword(key string) bool {
	return s != nil && (s.flow().passwords[s.fold(key)] || s.earlier.servesAsPassword(key) || s.incoming.servesAsPassword(key))
}

func (s *Snapshot) receivesSecret(key string) bool { return s.flow().receivers[s.fold(key)] }

func (s *Snapshot) flow() secretFlow {
	return s.secrets.get(func() secretFlow {
		flow := secretFlow{map[string]bool{}, map[string]string{}, map[string]bool{}, map[referrer][]secretUse{}}
		referrers := s.keysWhere(func(key string) bool { return s.Values[key].Expression != "" })
		s.findPasswords(flow, referrers)
		s.findReceivers(flow, referrers)
		return flow
	})
}

func (s *Snapshot) findPasswords(flow secretFlow, referrers []string) {
	var known map[referrer][]secretUse // an edit leaves most values as they were
	if s.earlier != nil {
		known = s.earlier.flow().uses
	}
	for queue := slices.Clone(referrers); len(queue) > 0; queue = queue[1:] {
		key := queue[0]
		value := referrer{s.Values[key].Expression, flow.passwords[s.fold(key)] || s.isWhollySecret(key)}
		uses, isKnown := known[value]
		if !isKnown {
			uses = secretUses(value.expression, value.wholly)
		}
		flow.uses[value] = uses
		for _, use := range uses {
			name := s.fold(use.name)
			if use.inURL {
				flow.urlPasswords[name] = cmp.Or(flow.urlPasswords[name], key)
			}
			if !flow.passwords[name] {
				flow.passwords[name] = true
				queue = append(queue, use.name)
			}
		}
	}
}

func (s *Snapshot) findReceivers(flow secretFlow, referrers []string) {
	usedBy := map[string][]string{}
	for _, key := range referrers {
		for _, name := range s.Values[key].References {
			usedBy[name] = append(usedBy[name], key)
		}
	}
	var queue []string
	for _, key := range referrers {
		if value := s.Values[key]; slices.ContainsFunc(value.References, s.isWhollySecret) && s.hasDefaultForSecret(value.Expression) {
			flow.receivers[s.fold(key)] = true
			queue = append(queue, key)
		}
	}
	for name := range usedBy {
		value, set := s.Values[name]
		f := s.Schema.Field(name)
		wasPassword := s.earlier.servesAsPassword(name) || s.incoming.servesAsPassword(name)
		isPassword := flow.passwords[s.fold(name)] || wasPassword || s.isCutFromPassword(name, value.Text)
		if set && (f == nil || isPassword || exposureIn(f, value.Text) != showAll) {
			queue = append(queue, name)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, key := range usedBy[queue[0]] {
			if !flow.receivers[s.fold(key)] {
				flow.receivers[s.fold(key)] = true
				queue = append(queue, key)
			}
		}
	}
}

// secretUse is a reference that stands where a secret goes.
type secretUse struct {
	name  string
	inURL bool // as a URL's password
}

// secretUses finds the references in the secret parts of a value, such as a URL's password or what follows "Password=".
// Where the whole value is secret, so are references that make up all of it, or the path of a URL.
func secretUses(expression string, wholly bool) []secretUse {
	uses := usesWhileUnset(expression, nil, wholly)
	// The B of ${A:-${B}} shows only while A is unset.
	if outer := namesWithNestedDefault(expression); len(outer) > 0 {
		uses = append(uses, usesWhileUnset(expression, outer, wholly)...)
	}
	return uses
}

func namesWithNestedDefault(expression string) map[string]bool {
	names := map[string]bool{}
	for reference := range strings.SplitSeq(expression, "{") {
		if name, nested := strings.CutSuffix(reference, "-$"); nested {
			names[strings.TrimSuffix(name, ":")] = true
		}
	}
	return names
}

func usesWhileUnset(expression string, unset map[string]bool, wholly bool) []secretUse {
	const mark = "\x00" // no file holds a NUL
	marked := envfile.Resolve(expression, func(name string) (string, bool) {
		if unset[name] {
			return "", false
		}
		return mark + name + mark, true
	})
	var names []string
	var offsets []int
	var outline strings.Builder // the value with one mark for each reference
	for i, part := range strings.Split(marked, mark) {
		if i%2 == 1 {
			names, offsets, part = append(names, part), append(offsets, outline.Len()), mark
		}
		outline.WriteString(part)
	}
	text := outline.String()
	secrets, passwords := secret.Find("", text), secret.PasswordSpans(text)
	onlyReferences := len(text) == len(names)
	var path secret.Span
	if len(passwords) == 0 {
		path = secret.PathSpan(text)
	}
	var uses []secretUse
	for i, at := range offsets {
		if isWithin(secrets, at) || wholly && (onlyReferences || path.Has(at)) {
			uses = append(uses, secretUse{names[i], isWithin(passwords, at)})
		}
	}
	return uses
}

// isWithin takes spans in order.
func isWithin(spans []secret.Span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].To > at })
	return i < len(spans) && spans[i].Has(at)
}
