package setup

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/message"
	"configui/internal/secret"
)

// studyLinks finds the secrets that the template gives under two names.
func (s *Setup) studyLinks() {
	bySample := map[string]credential{}
	for _, c := range s.credentials {
		f := s.Schema.Listed(c.key)
		if other := s.statedTwin(f); other != "" {
			s.join(c.key, other, message.New("The template says that {0} and {1} must be the same.", c.key, other))
		}
		if other := s.Schema.Listed(withoutBrowserPrefix(c.key)); other != nil && other != f && other.Default == f.Default {
			s.join(c.key, other.Key, message.New("{0} is {1} for the browser.", c.key, other.Key))
		}
		if f.Disabled || f.Default == "" || clue.IsComputed(f.Default) {
			continue
		}
		if first, found := bySample[f.Default]; !found {
			bySample[f.Default] = c
		} else if len(s.Schema.Listed(first.key).Links) < mostHolders && s.areTwins(first, c, f.Default) {
			s.join(c.key, first.key, message.New("{0} and {1} have the same sample, and it is an unusual one.", first.key, c.key))
		}
	}
}

// statedTwin finds the other secret that a comment such as "Must match API_TOKEN" names, or "".
func (s *Setup) statedTwin(f *fields.Field) string {
	if !mentions(f.OwnHelp, "must match", "should match", "to match", "matches", "same as", "same value", "identical", "be equal", "be the same") ||
		mentions(f.OwnHelp, "not ", "n't ", "never", "default", "differ") {
		return ""
	}
	for word := range strings.FieldsFuncSeq(f.OwnHelp, func(c rune) bool { return strings.ContainsRune(" \n`'\".,:;()${}", c) }) {
		if other := s.Schema.Listed(word); other != nil && other.Key != f.Key && other.Secret {
			return other.Key
		}
	}
	return ""
}

// browserPrefixes mark the keys that a bundler builds into a page.
var browserPrefixes = [...]string{"NEXT_PUBLIC_", "VITE_", "REACT_APP_", "NUXT_PUBLIC_", "EXPO_PUBLIC_", "PUBLIC_"}

func withoutBrowserPrefix(key string) string {
	for _, prefix := range browserPrefixes {
		if rest, found := strings.CutPrefix(key, prefix); found {
			return rest
		}
	}
	return ""
}

// areTwins leaves passwords to the links of their servers: a template often uses one sample for them all.
func (s *Setup) areTwins(a, b credential, sample string) bool {
	isLeftOut := func(c credential) bool {
		return isPasswordName(c.name) || namesVendor(c.name) || isOutsideAccount(c.name)
	}
	if isLeftOut(a) || isLeftOut(b) || s.loginOf(a.key) != nil && s.loginOf(b.key) != nil {
		return false
	}
	// Two of the app's own secrets that both stand alone are better off different.
	if a.name.IsOwnSecret("") && b.name.IsOwnSecret("") {
		return strings.HasSuffix(a.key, "_"+b.key) || strings.HasSuffix(b.key, "_"+a.key)
	}
	return secret.LooksRandom(sample) || !isCommonSample(sample)
}

func (s *Setup) join(a, b string, why message.Text) {
	if s.Schema.Listed(a).Declares(fields.AboutLink) || s.Schema.Listed(b).Declares(fields.AboutLink) {
		return
	}
	for _, pair := range [...][2]string{{a, b}, {b, a}} {
		if f := s.Schema.Change(pair[0]); !slices.Contains(f.Links, pair[1]) {
			f.Learn(fields.AboutLink, fields.Source{Reason: why})
			f.Links = append(f.Links, pair[1])
		}
	}
}

// twinLinks join a secret to its sample in Compose's own text, where one service has it spelled out and another takes the key.
func (s *Setup) twinLinks() []link {
	if len(s.spelledOut) == 0 {
		return nil
	}
	var links []link
	for _, c := range s.credentials {
		sample := s.Schema.Listed(c.key).Default
		if sample == "" || isServerPassword(c.name) || len(s.Compose.Deliveries(c.key)) == 0 {
			continue
		}
		for _, v := range s.spelledOut {
			isSame := v.Value.Raw == sample || strings.HasSuffix(v.Value.Raw, "-"+sample+"}")
			if isSame && (v.Name == c.key || !isCommonSample(sample)) {
				twin := supply{raw: v.Value.Raw, place: v.Value.Place}
				links = append(links, link{holders: []holder{{supply: supply{key: c.key}, sure: true}, {supply: twin}}})
			}
		}
	}
	return links
}
