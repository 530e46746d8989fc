package edit

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/fields"
)

// secretFlow is how secrecy spreads along references. Its maps are by folded key.
type secretFlow struct {
	passwords    map[string]bool   // keys that another key uses as its secret part
	urlPasswords map[string]string // those that stand in a URL, with that URL's key
	receivers    map[string]bool   // keys into which a secret flows
}

// servesAsPassword also holds for a key that did so before an unsaved edit, or does in an import, or a preview could unmask it.
func (s *Snapshot) servesAsPassword(key string) bool {
	return s != nil && (s.flow().passwords[s.fold(key)] || s.earlier.servesAsPassword(key) || s.incoming.servesAsPassword(key))
}

func (s *Snapshot) receivesSecret(key string) bool { return s.flow().receivers[s.fold(key)] }

func (s *Snapshot) flow() secretFlow {
	return s.secrets.get(func() secretFlow {
		flow := secretFlow{map[string]bool{}, map[string]string{}, map[string]bool{}}
		referrers := s.keysWhere(func(key string) bool { return s.Values[key].Expression != "" })
		s.findPasswords(flow, referrers)
		s.findReceivers(flow, referrers)
		return flow
	})
}

func (s *Snapshot) findPasswords(flow secretFlow, referrers []string) {
	for queue := slices.Clone(referrers); len(queue) > 0; queue = queue[1:] {
		key := queue[0]
		f := s.Schema.Field(key)
		wholly := flow.passwords[s.fold(key)] || f != nil && f.Secret && !f.PasswordOnly
		for _, use := range secretUses(s.Values[key].Expression, wholly) {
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
		if s.hasDefaultForSecret(s.Values[key].Expression) {
			flow.receivers[s.fold(key)] = true
			queue = append(queue, key)
		}
	}
	for name := range usedBy {
		value, set := s.Values[name]
		f := s.Schema.Field(name)
		wasPassword := s.earlier.servesAsPassword(name) || s.incoming.servesAsPassword(name)
		if set && (f == nil || flow.passwords[s.fold(name)] || wasPassword || s.isCutFromPassword(name, value.Text) || exposureIn(f, value.Text) != showAll) {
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

// secretUses finds the references in a URL's password or after a label such as "Password=". Where
// the whole value is secret, so are references that make up all of it, or the path of a URL.
func secretUses(expression string, wholly bool) []secretUse {
	const mark = "\x00" // no file holds a NUL
	var uses []secretUse
	// Each reference is taken to be set, and then to be unset so that the B of ${A:-${B}} shows too.
	for _, nested := range []bool{false, true} {
		marked := envfile.Resolve(expression, func(name string) (string, bool) {
			if nested && (strings.Contains(expression, "{"+name+":-$") || strings.Contains(expression, "{"+name+"-$")) {
				return "", false
			}
			return mark + name + mark, true
		})
		parts := strings.Split(marked, mark) // literal text and names in turn
		onlyReferences := true
		for i := 0; i < len(parts); i += 2 {
			onlyReferences = onlyReferences && parts[i] == ""
		}
		password, path := urlSpans(marked)
		for i, at := 1, 0; i < len(parts); i += 2 {
			at += len(parts[i-1]) + len(mark)
			if password.holds(at) || endsInSecretLabel(parts[i-1]) || wholly && (onlyReferences || password == span{} && path.holds(at)) {
				uses = append(uses, secretUse{parts[i], password.holds(at)})
			}
			at += len(parts[i]) + len(mark)
		}
		if !strings.Contains(expression, "-$") {
			break
		}
	}
	return uses
}

type span struct{ from, to int }

func (s span) holds(at int) bool { return s.from <= at && at < s.to }

// urlSpans finds the password and the path of a URL that is too full of gaps for a real parser.
func urlSpans(text string) (password, path span) {
	start := strings.Index(text, "://") + len("://")
	if start < len("://") {
		return password, path
	}
	colon, at := strings.IndexByte(text[start:], ':'), strings.LastIndexByte(text[start:], '@')
	if 0 <= colon && colon < at {
		password = span{start + colon, start + at}
	}
	if slash := strings.IndexAny(text[start:], "/?"); slash >= 0 {
		path = span{start + slash, len(text)}
	}
	return password, path
}

func endsInSecretLabel(text string) bool {
	label := strings.TrimRight(text, `=:"' `)
	if label == text {
		return false
	}
	label = label[strings.LastIndexAny(label, `;&?,{"' /`)+1:]
	return strings.EqualFold(label, "bearer") || strings.EqualFold(label, "pwd") ||
		label != "" && (&fields.Field{}).HoldsSecret(`{"`+label+`":"value"}`)
}
