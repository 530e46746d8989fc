package secret

import (
	"slices"
	"strings"

	"configui/internal/ascii"
	"configui/internal/patterns"
)

const (
	shortestRandom = 20 // letters and digits
	shortestMixed  = 16 // of capitals, small letters and digits together
	shortestToken  = 12 // where only a name or a token can stand
)

// followers has, for each letter, those that commonly come next in English words and in names from computing.
var followers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeilorsuy", "acehiklortuy", "abdegimorsuy", "abcdefglmnpqrstuvwxy", "aefilortuy", "aeghilnorsu", "aeiortu", "abcdefgklmnoprstvxz",
	"aeosu", "aeinsu", "adefilostuy", "abeilmopsuy", "acdefgiklnostuvy", "abcdfgiklmnoprstuvwx", "aeghiloprstu", "lu", "abcdefgiklmnoprstuvy",
	"acehiklmopqstuwy", "acehilmoprstuwy", "abcdefgilmnprst", "aeio", "aehinos", "aceipt", "emnops", "aeo",
}

// oddness counts the neighbouring letters and digits of a text, and those among them that words and numbers seldom have.
func oddness(text string) (odd, pairs int) {
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		if !ascii.IsAlphanumeric(a) || !ascii.IsAlphanumeric(b) {
			continue
		}
		pairs++
		switch {
		case b == a+1: // an alphabet, written out
		case ascii.IsDigit(a) || ascii.IsDigit(b):
			if ascii.IsDigit(a) != ascii.IsDigit(b) {
				odd++
			}
		case ascii.IsLower(a) && ascii.IsUpper(b), strings.IndexByte(followers[a|0x20-'a'], b|0x20) < 0:
			odd++
		}
	}
	return odd, pairs
}

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

func isRunByte(c byte) bool { return ascii.IsAlphanumeric(c) || strings.IndexByte("+/_-", c) >= 0 }

func isUUID(text string) bool {
	const length = 36
	return len(text) == length && strings.Count(text, "-") == 4 && text[8] == '-' && isHex(strings.ReplaceAll(text, "-", ""))
}

// LooksRandom reports whether a whole text is one long run of random letters and digits, in hex, base64 or the like.
func LooksRandom(text string) bool {
	text = strings.TrimRight(text, "=")
	return len(text) >= shortestRandom && ascii.Span(text, isRunByte) == len(text) && isRandomRun(text)
}

func isRandomRun(run string) bool {
	if isUUID(run) {
		return strings.Trim(run, "0-") != ""
	}
	pieces := 0
	for piece := range strings.FieldsFuncSeq(run, func(r rune) bool { return !ascii.IsAlphanumeric(byte(r)) }) {
		if pieces++; len(piece) >= shortestRandom && isRandomPiece(piece) {
			return true
		}
	}
	// Base64 falls into pieces too, but long ones, of both cases.
	odd, pairs := oddness(run)
	hasBothCases := run != strings.ToLower(run) && run != strings.ToUpper(run)
	if len(run) < shortestRandom {
		return pieces == 1 && hasEachClass(run) && 5*odd >= 3*pairs
	}
	return hasBothCases && pairs >= shortestRandom-3 && pairs >= 4*pieces && 2*odd >= pairs
}

// isRandomWithSymbols recognises what a password manager makes.
func isRandomWithSymbols(value string) bool {
	const longest = 128
	if len(value) < shortestMixed || len(value) > longest || !strings.ContainsAny(value, "!#$%^&*") || patterns.ContainsAny(value, " ", "://", "${", `"`, "\x00") {
		return false
	}
	odd, pairs := oddness(value)
	return hasEachClass(value) && 3*pairs >= len(value) && 5*odd >= 3*pairs
}

func isRandomPiece(piece string) bool {
	if isHex(piece) {
		return strings.Trim(piece, "0123456789") != "" && strings.Trim(piece, piece[:1]) != ""
	}
	odd, pairs := oddness(piece)
	if ascii.Span(piece, ascii.IsLower) == len(piece) { // no change of case or to a digit counts against its words
		return 100*odd >= 28*pairs && strings.Trim(piece, "x") != ""
	}
	return 100*odd >= 36*pairs && strings.Trim(piece, "X") != ""
}

// isShortToken is LooksRandom for a place where a token is likely, so that less evidence will do.
func isShortToken(text string) bool {
	odd, pairs := oddness(text)
	return LooksRandom(text) || pairs >= shortestToken-1 && 100*odd >= 40*pairs && !strings.ContainsAny(text, ".%@")
}

// randomRuns finds vendors' tokens and random text, but for what is known to be public.
func randomRuns(key, value string) []Span {
	if len(value) < shortestMixed || isPublicData(value) {
		return nil
	}
	var spans, hosts []Span
	for a := range addresses(value) {
		hosts = append(hosts, Span{a.start - len("://"), a.path})
	}
	inPath := len(hosts) > 0 || patterns.HasAnyPrefix(value, "./", "../", "~/") || value[0] == '/' && isPlainPath(value)
	for at := 0; at < len(value); at++ {
		for len(hosts) > 0 && hosts[0].To <= at {
			hosts = hosts[1:]
		}
		if len(hosts) > 0 && hosts[0].Has(at) {
			at = hosts[0].To - 1
			continue
		}
		run := Span{at, at + ascii.Span(value[at:], func(c byte) bool { return isRunByte(c) && (c != '/' || !inPath) })}
		text := value[run.From:run.To]
		if len(text) >= shortestMixed && (HasTokenPrefix(text) || isRandomRun(text)) && !isPublicRun(key, value, run) {
			// The padding of base64 belongs to it, and so do the further parts of a JWT.
			run.To += ascii.Span(value[run.To:], func(c byte) bool { return isRunByte(c) && c != '/' || c == '.' || c == '=' })
			spans = append(spans, run)
		}
		at = max(at, run.To-1)
	}
	return spans
}

// isPlainPath tells "/var/lib" from base64 that starts with a slash.
func isPlainPath(value string) bool {
	first := value[1 : 1+indexOrEnd(value[1:], "/")]
	return len(first) > 2 && (first == strings.ToLower(first) || first == "Users") && !strings.ContainsAny(value, "+=")
}

func isPublicData(value string) bool {
	return patterns.HasAnyPrefix(value, "-----BEGIN CERTIFICATE", "-----BEGIN PUBLIC KEY", "-----BEGIN RSA PUBLIC KEY", "-----BEGIN PGP PUBLIC KEY",
		"ssh-rsa ", "ssh-ed25519 ", "ecdsa-sha2-", "data:image/", "pk_live_", "pk_test_", "arn:")
}

// isPublicRun tells a digest, a commit id, a host's name or the id of something by what stands around it.
func isPublicRun(key, value string, run Span) bool {
	const context, commitLength = 100, 40
	text := value[run.From:run.To]
	before := strings.ToLower(value[max(0, run.From-context):run.From])
	after := value[run.To:min(len(value), run.To+context)]
	isCommit := len(text) == commitLength && isHex(text)
	switch {
	case hasAnySuffix(before, "sha256:", "sha512:", "sha1:", "md5:"), patterns.HasAnyPrefix(text, "sha256-", "sha384-", "sha512-", "sha-"):
		return true
	case isCommit && (hasAnySuffix(before, "@", "#", "/commit/", "/blob/", "/tree/", "/raw/", "/archive/", "/resolve/") || strings.Contains(before, "raw.githubusercontent.com/")):
		return true
	case isCommit && strings.HasSuffix(before, ":") && strings.Contains(before, "/") && !strings.Contains(before, "://"): // an image's tag
		return true
	case isUUID(text) && patterns.ContainsAny(before, "//login.", "//sts.", "/tenant"):
		return true
	case isDomainAfter(after) && text == strings.ToLower(text) && !strings.HasSuffix(before, "/"):
		return true
	case strings.HasSuffix(before, "/"):
		return patterns.HasAnyPrefix(after, ".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".ico", ".css", ".js") && !strings.HasPrefix(after, ".json")
	}
	if label := strings.TrimRight(before, `"'=: `); label != before && namesPublicValue(label[startOfRun(label, len(label), longestLabel, isNameByte):]) {
		return true
	}
	return !strings.Contains(value, "://") && namesPublicValue(key)
}

// isDomainAfter recognises the ".example.org" after the first label of a host's name.
func isDomainAfter(text string) bool {
	domain := text[:ascii.Span(text, isNameByte)]
	top := domain[strings.LastIndexByte(domain, '.')+1:]
	return strings.Count(domain, ".") >= 2 && len(top) >= 2 && len(top) <= 8 && ascii.Span(top, ascii.IsLower) == len(top)
}

// namesPublicValue reports whether a name is of something that looks random and is meant to be seen.
func namesPublicValue(name string) bool {
	parts := words(name)
	if len(parts) == 0 {
		return false
	}
	has := func(choices ...string) bool {
		return slices.ContainsFunc(parts, func(word string) bool { return isOneOf(word, choices...) })
	}
	if has("SECRET", "PRIVATE", "PASSWORD", "SESSION") {
		return false
	}
	return has("COMMIT", "SHA", "SHA1", "SHA256", "SHA512", "MD5", "CHECKSUM", "DIGEST", "REVISION", "FINGERPRINT", "THUMBPRINT", "PUBLIC", "PUBLISHABLE", "PUBKEY", "SITEKEY") ||
		isOneOf(parts[len(parts)-1], "ID", "IDS", "UUID", "GUID", "SID", "TENANT", "REF", "REV", "VERSION", "TAG", "RELEASE", "BUILD", "IMAGE", "MODEL", "BUCKET", "CERT", "CERTIFICATE") ||
		has("GIT", "BUILD", "SOURCE", "CONTENT", "FILE") && has("HASH") || has("SITE") && has("KEY")
}
