package clue

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"configui/internal/ascii"
	"configui/internal/patterns"
	"configui/internal/secret"
)

// Literal is the part of a template's value that shows its type: for "${MODE:-fast}" it is "fast".
// It is "" for a value that only stands for another, or for nothing.
func Literal(value string) string {
	if inner, ok := strings.CutPrefix(value, "${"); ok && strings.IndexByte(inner, '}') == len(inner)-1 {
		_, value, _ = strings.Cut(strings.TrimSuffix(inner, "}"), "-")
	}
	if IsNothing(value) || IsComputed(value) && !IsURL(value) {
		return ""
	}
	return value
}

// IsComputed reports whether a value has a reference or is a function call.
func IsComputed(value string) bool {
	if strings.HasSuffix(value, ")") {
		if name := ascii.Span(value, ascii.IsLetter); name > 0 && value[name] == '(' {
			return true
		}
	}
	_, after, _ := strings.Cut(value, "$")
	return patterns.HasAnyPrefix(after, "{", "(") || after != "" && ascii.IsUpper(after[0])
}

// IsNothing reports whether a value is a word for having none.
func IsNothing(value string) bool {
	switch value {
	case "null", "NULL", "Null", "nil", "None", "undefined":
		return true
	}
	return false
}

// BooleanWords gives the words for true and false in the style of a value, if it is one of them.
func BooleanWords(value string) (yes, no string, ok bool) {
	if len(value) < 2 || len(value) > 5 {
		return "", "", false
	}
	for _, pair := range [...][2]string{
		{"true", "false"}, {"True", "False"}, {"TRUE", "FALSE"}, {"yes", "no"}, {"Yes", "No"}, {"YES", "NO"}, {"on", "off"}, {"On", "Off"}, {"ON", "OFF"},
	} {
		if value == pair[0] || value == pair[1] {
			return pair[0], pair[1], true
		}
	}
	return "", "", false
}

// IsBoolean reports whether a value is a word for true or false.
func IsBoolean(value string) bool {
	_, _, ok := BooleanWords(value)
	return ok
}

// IsInteger reports whether a value is a whole number. With a leading zero it is a code.
func IsInteger(value string) bool {
	const longest = 18
	digits := strings.TrimPrefix(value, "-")
	return isDigits(digits) && len(digits) <= longest && (digits[0] != '0' || len(digits) == 1)
}

// IsNumber reports whether a value is a number, whole or not.
func IsNumber(value string) bool {
	whole, fraction, found := strings.Cut(value, ".")
	return IsInteger(whole) && (!found || isDigits(fraction))
}

// IsDuration reports whether a value is like "30s" or "1h30m".
func IsDuration(value string) bool {
	for rest := value; rest != ""; {
		unit, after, ok := cutAmount(rest)
		if !ok || !slices.Contains([]string{"ms", "s", "m", "h", "d", "w", "y", "sec", "min"}, unit) {
			return false
		}
		rest = after
	}
	return value != ""
}

// IsSize reports whether a value is like "512M" or "1.5GiB".
func IsSize(value string) bool {
	unit, rest, ok := cutAmount(value)
	return ok && rest == "" && strings.ContainsAny(unit[:1], "kKmMgGtT") && slices.Contains([]string{"", "b", "B", "i", "iB"}, unit[1:])
}

func cutAmount(s string) (unit, rest string, ok bool) {
	number := ascii.Span(s, func(c byte) bool { return ascii.IsDigit(c) || c == '.' })
	end := number + ascii.Span(s[number:], ascii.IsLetter)
	return s[number:end], s[end:], end > number && IsNumber(s[:number])
}

// IsURL reports whether a value is one URL with a scheme.
func IsURL(value string) bool {
	scheme, rest, _ := strings.Cut(value, "://")
	if scheme == "" || rest == "" || hasBlank(rest) {
		return false
	}
	inScheme := func(c byte) bool { return ascii.IsLetter(c) || strings.IndexByte("0123456789+.:-", c) >= 0 }
	return ascii.IsLetter(scheme[0]) && ascii.Span(scheme, inScheme) == len(scheme)
}

// IsEmail reports whether a value is one bare e-mail address.
func IsEmail(value string) bool {
	local, domain, _ := strings.Cut(value, "@")
	plainLocal := local != "" && !hasBlank(local) && !strings.ContainsAny(local, ":/,;<")
	return plainLocal && isHostName(domain) && ascii.IsLetter(domain[len(domain)-1])
}

// IsHost reports whether a value is a host name or an IPv4 address, with or without a port.
func IsHost(value string) bool {
	host, port, hasPort := strings.Cut(value, ":")
	if _, err := strconv.ParseUint(port, 10, 16); hasPort && err != nil || !isHostName(host) {
		return false
	}
	return strings.Trim(host, "0123456789.") != "" || IsIP(host)
}

// IsIP reports whether a value is an IPv4 address.
func IsIP(value string) bool {
	if strings.Count(value, ".") != 3 {
		return false
	}
	address, err := netip.ParseAddr(value)
	return err == nil && address.Is4()
}

// IsHomeAddress reports whether a value is the address of a computer in somebody's home or office.
func IsHomeAddress(value string) bool { return strings.HasPrefix(value, "192.168.") && IsIP(value) }

// IsNetwork reports whether a value is like "10.0.0.0/8".
func IsNetwork(value string) bool {
	if strings.Count(value, ".") != 3 {
		return false
	}
	network, err := netip.ParsePrefix(value)
	return err == nil && network.Addr().Is4()
}

// IsHexColour reports whether a value is like "#1a2b3c".
func IsHexColour(value string) bool {
	digits, marked := strings.CutPrefix(value, "#")
	return marked && len(digits) >= 3 && len(digits) <= 8 && strings.Trim(digits, "0123456789abcdefABCDEF") == ""
}

func isHostName(s string) bool {
	return s != "" && ascii.Span(s, func(c byte) bool { return isWordByte(c) || c == '.' || c == '-' }) == len(s)
}

// IsClockTime reports whether a value is like "18:30".
func IsClockTime(value string) bool {
	if len(value) != len("18:30") || value[2] != ':' {
		return false
	}
	_, err := time.Parse("15:04", value)
	return err == nil
}

// IsDate reports whether a value is like "2030-12-31".
func IsDate(value string) bool {
	if len(value) != len(time.DateOnly) || value[4] != '-' {
		return false
	}
	_, err := time.Parse(time.DateOnly, value)
	return err == nil
}

// IsCron reports whether a value is a cron schedule of five to seven fields.
func IsCron(value string) bool {
	spaces := strings.Count(value, " ")
	evenlySpaced := spaces >= 4 && spaces <= 6 && len(strings.Fields(value)) == spaces+1
	return evenlySpaced && strings.Contains(value, "*") && strings.Trim(value, "0123456789*/,-? ") == ""
}

// IsBracketed reports whether a value opens and closes like a JSON array or object.
func IsBracketed(value string) bool {
	if len(value) < 2 {
		return false
	}
	ends := [2]byte{value[0], value[len(value)-1]}
	return ends == [2]byte{'[', ']'} || ends == [2]byte{'{', '}'}
}

// IsPathToSecret reports whether a secret's key holds where the secret is kept. Base64 can start with a slash too.
func IsPathToSecret(value string) bool { return IsPath(value) && !secret.Holds("", value) }

// IsPath reports whether a value is plainly the path of a file or a folder.
func IsPath(value string) bool {
	for _, start := range [...]string{"./", "../", "~/"} {
		if strings.HasPrefix(value, start) {
			return true
		}
	}
	for _, extension := range [...]string{".pem", ".key", ".crt", ".json", ".p12", ".p8"} {
		if strings.HasSuffix(value, extension) && !strings.Contains(value, "://") {
			return true
		}
	}
	return strings.HasPrefix(value, "/") && !strings.ContainsAny(value, "+=")
}

// IsPlaceholder reports whether a value asks to be replaced.
func IsPlaceholder(value string) bool {
	const shortest, longest = 3, 300
	if len(value) < shortest || len(value) > longest || IsNumber(value) || IsBoolean(value) {
		return false
	}
	trailsOff := value == "..." || strings.HasSuffix(value, "-...") || strings.HasSuffix(value, "_...")
	isRemark := strings.HasPrefix(value, "/* ") && strings.HasSuffix(value, "*/")
	if trailsOff || isRemark || hasAngledGap(value) || isBlankedOut(value) {
		return true
	}
	lower, previous := ascii.Lower(value), ""
	sentence := strings.Contains(value, " ")
	if isInstruction(lower) || isWordInBraces(lower) || strings.HasSuffix(lower, "_example") {
		return true
	}
	for at := 0; at < len(lower); at++ {
		word := lower[at : at+ascii.Span(lower[at:], ascii.IsLower)]
		if word == "" {
			continue
		}
		at += len(word)
		switch {
		case asksForChange(previous, word), lower == "todo", lower == "tbd", !sentence && (word == "your" || word == "here"):
			return true
		}
		previous = word
	}
	return false
}

var wordBytes = func() (table [256]bool) {
	for c := range byte(0x80) {
		table[c] = ascii.IsAlphanumeric(c) || c == '_'
	}
	return table
}()

func isWordByte(c byte) bool { return wordBytes[c] }
func isDigits(s string) bool { return s != "" && ascii.Span(s, ascii.IsDigit) == len(s) }

func hasBlank(s string) bool { return ascii.Span(s, func(c byte) bool { return c > ' ' }) < len(s) }

func equalsAny(s string, words ...string) bool {
	for _, word := range words {
		if len(word) == len(s) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}

// hasAngledGap finds the likes of "<token>", but no markup, address or comparison.
func hasAngledGap(value string) bool {
	_, inner, _ := strings.Cut(value, "<")
	return strings.Contains(inner, ">") && !ascii.IsDigit(inner[0]) && !strings.ContainsAny(inner, "@/")
}

// isBlankedOut tells a value with stars, zeros or a [NAME] where the real one has its own text.
func isBlankedOut(value string) bool {
	if strings.Contains(value, "***") || value == "00000000-0000-0000-0000-000000000000" {
		return true
	}
	return strings.Contains(value, "]") && patterns.Compiled(`(?:^|[/:.@])\[[A-Z][A-Z_ -]{3,}\](?:$|[/:.@])`).MatchString(value)
}

// asksForChange tells the words, and pairs of words, that no real value has.
func asksForChange(previous, word string) bool {
	switch word {
	case "changeme", "changethis", "changeit", "replaceme", "fixme", "placeholder", "fillme", "mydomain", "tld":
		return true
	case "me", "this", "with":
		return previous == "change" || previous == "replace" || previous == "fill"
	case "to":
		return previous == "path"
	case "com", "org", "net":
		return previous == "example" || previous == "domain" || previous == "email" || previous == "company"
	}
	const shortestYours = len("yourapp")
	return strings.HasPrefix(word, "xxx") || strings.Contains(word, "xxxxx") || strings.HasPrefix(word, "your") && len(word) >= shortestYours && word != "yourself"
}

// isInstruction tells words for the reader, such as "get_a_key_from_vendor" or "your api key", in lower case.
func isInstruction(value string) bool {
	if !patterns.HasAnyPrefix(value, "get", "put", "add", "ins", "ent", "pas", "gen", "fil", "you") || strings.ContainsAny(value, ":/") {
		return false
	}
	words := Name(strings.FieldsFunc(value, func(r rune) bool { return r == ' ' || r == '_' || r == '-' }))
	if words[0] == "your" {
		return words.EndsIn("key", "secret", "token", "password", "id", "here", "name", "email", "domain")
	}
	opens := words[:1].Has("get", "put", "add", "insert", "enter", "paste", "generate", "fill")
	return opens && words[1:].Has("key", "secret", "token", "password", "id", "here", "from", "random", "me") && !strings.HasSuffix(value, ".")
}

// isWordInBraces tells a gap that an install script would fill, such as "{siteurl}/". Inside other text, the app fills it.
func isWordInBraces(value string) bool {
	return value[0] == '{' && patterns.Compiled(`^\{\{? ?[a-z_]{3,} ?\}\}?/?$`).MatchString(value)
}
