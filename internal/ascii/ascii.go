// Package ascii has the tests of single bytes by which files, decorators and prose are scanned.
package ascii

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsUpper reports whether c is A to Z.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether c is a to z.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsLetter reports whether c is a letter in either case.
func IsLetter(c byte) bool { return IsLower(c | 0x20) }

// IsAlphanumeric reports whether c is a letter or a digit.
func IsAlphanumeric(c byte) bool { return IsLetter(c) || IsDigit(c) }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// Span is the length of the longest prefix of s whose bytes all pass the test.
func Span(s string, test func(byte) bool) int {
	i := 0
	for i < len(s) && test(s[i]) {
		i++
	}
	return i
}

// Lower lowers A to Z alone. It spares the cost that strings.ToLower has once a text holds a dash or an arrow.
func Lower(s string) string {
	var room [512]byte
	lower := append(room[:0], s...)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}
