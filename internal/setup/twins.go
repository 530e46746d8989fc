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
	bySample := map[string][]possibleTwin{}
	s.looselyLinked = map[string]bool{}
	uses := map[string]int{}
	for _, c := range s.credentials {
		uses[s.Schema.Listed(c.key).Default]++
	}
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
		earlier, twin := bySample[f.Default], possibleTwinOf(c, f.Default)
		if at := slices.IndexFunc(earlier, func(first possibleTwin) bool { return s.areTwins(first, twin, f.Default, uses[f.Default]) }); at >= 0 {
			s.looselyLinked[c.key] = len(s.Schema.Listed(c.key).Links) == 0
			if first := earlier[at].key; len(s.Schema.Listed(first).Links) < mostHolders {
				s.join(c.key, first, message.New("{0} and {1} have the same sample, and seem to belong together.", first, c.key))
			}
		} else if len(earlier) < mostHolders {
			bySample[f.Default] = append(earlier, twin)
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
		if other := s.Schema.Listed(word); other != nil && other.Key != f.Key && other.IsKnownSecret() {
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

// possibleTwin is a credential with what holds whichever other it is compared with.
type possibleTwin struct {
	credential
	isLeftOut, isOwn, hasCommonSample bool
}

// possibleTwinOf leaves passwords to the links of their servers: a template often uses one sample for them all.
func possibleTwinOf(c credential, sample string) possibleTwin {
	isLeftOut := isPasswordName(c.name) || namesVendor(c.name) || isOutsideAccount(c.name)
	return possibleTwin{c, isLeftOut, c.name.IsOwnSecret(""), isCommonSample(sample)}
}

func (s *Setup) areTwins(a, b possibleTwin, sample string, uses int) bool {
	if s.openSameProgram(a.name, b.name) {
		return true
	}
	if a.isLeftOut || b.isLeftOut || s.loginOf(a.key) != nil && s.loginOf(b.key) != nil {
		return false
	}
	if areTwoEnds(a.name, b.name) {
		return true
	}
	// Two of the app's own secrets that both stand alone are better off different.
	if a.isOwn && b.isOwn {
		return false
	}
	if extendsName(a.name, b.name) || extendsName(b.name, a.name) {
		return true
	}
	// A word that three keys have is filler, unless their names end alike. Two salts never need to agree.
	endAlike := slices.Equal(a.name[max(0, len(a.name)-2):], b.name[max(0, len(b.name)-2):]) && !a.name.EndsIn("SALT")
	isFiller := a.hasCommonSample || uses > 2 && !endAlike
	return secret.LooksRandom(sample) || !isFiller
}

// openSameProgram tells the password that a bundled program is set up with, and the one with which the app signs in to it.
func (s *Setup) openSameProgram(a, b clue.Name) bool {
	for _, name := range [...]clue.Name{a, b} {
		if !isPasswordName(name) || name.Has("SESSION", "COOKIE", "JWT", "EMAIL") || !s.namesNobodyElse(name) {
			return false
		}
	}
	return slices.ContainsFunc(a, func(word string) bool { return b.Has(word) && !isOrdinaryWord(word) && !s.isAppName(word) })
}

// extendsName tells API_PHONE_GATE_SECRET, which is what "api" calls PHONE_GATE_SECRET.
func extendsName(long, short clue.Name) bool {
	const fewest = 3
	return len(short) >= fewest && len(long) > len(short) && slices.Equal(long[len(long)-len(short):], short)
}

// areTwoEnds tells the names that two programs, or two halves of one, give a secret that they share.
func areTwoEnds(a, b clue.Name) bool {
	common := 0
	for common < min(len(a), len(b)) && a[len(a)-1-common] == b[len(b)-1-common] {
		common++
	}
	tail, rest := a[len(a)-common:], slices.Concat(a[:len(a)-common], b[:len(b)-common])
	if rest.Has("ENCODE", "ENCRYPT", "SIGN") && rest.Has("DECODE", "DECRYPT", "VERIFY") {
		return true
	}
	hasOwnPurpose := rest.Has("ACCESS", "REFRESH", "RESET", "ADMIN", "EMAIL", "LOGIN", "FILE", "TRANSFER", "MANAGEMENT", "PUBLISHER", "SUBSCRIBER", "OLD", "PREVIOUS")
	return common > 1 && tail.Has("JWT", "SHARED", "INTERNAL") && !hasOwnPurpose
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

// twinLinks join a secret to its sample in Compose's own text or a mounted file, where one service has it spelled out, or a
// token that it signed, and another takes the key.
func (s *Setup) twinLinks() []link {
	if len(s.spelledOut)+len(s.copies) == 0 {
		return nil
	}
	var links []link
	for _, c := range s.credentials {
		sample := s.Schema.Listed(c.key).Default
		if sample == "" || isServerPassword(c.name) || s.Compose != nil && !s.Compose.Delivers(c.key) {
			continue
		}
		own := link{holders: []holder{{supply: supply{key: c.key}, sure: true}}}
		if pinned := s.pinCopies(own, sample); len(pinned.holders) > 1 && !isEverydayWord(sample) {
			links = append(links, pinned)
		}
		for _, v := range s.spelledOut {
			isSame := v.Value.Raw == sample || strings.HasSuffix(v.Value.Raw, "-"+sample+"}")
			if isSame && (v.Name == c.key || !isCommonSample(sample)) || secret.Signed(v.Value.Raw, sample) {
				twin := supply{text: sample, place: v.Value.Place}
				links = append(links, link{holders: []holder{own.holders[0], {supply: twin}}})
			}
		}
	}
	return links
}
