package fields

import "strings"

// Nearest finds the template's key that another key is most likely a slip for, or "".
func (s *Schema) Nearest(key string) string {
	typed := strings.ToUpper(key)
	for slips := 0; slips <= allowedSlips(key); slips++ {
		for _, f := range s.Fields {
			if abs(len(f.Key)-len(key)) <= slips && f.Key != key && withinSlips(typed, strings.ToUpper(f.Key), slips) {
				return f.Key
			}
		}
	}
	return ""
}

// allowedSlips is low for short words, which are all near each other: PORT is not a slip for HOST.
func allowedSlips(word string) int {
	switch {
	case len(word) < 4:
		return 0
	case len(word) < 10:
		return 1
	}
	return 2
}

// withinSlips reports whether so many dropped, added, changed or swapped letters turn a into b.
func withinSlips(a, b string, slips int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= slips
	}
	if slips == 0 || abs(len(a)-len(b)) > slips {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinSlips(a[1:], b[1:], slips-1) || withinSlips(a[1:], b, slips-1) || withinSlips(a, b[1:], slips-1) ||
		swapped && withinSlips(a[2:], b[2:], slips-1)
}

func abs(n int) int { return max(n, -n) }

// NearestWord finds the first of some words that another is likely a slip for, whatever its case, or "".
func NearestWord(word string, words []string) string {
	for _, candidate := range words {
		if withinSlips(strings.ToLower(word), strings.ToLower(candidate), allowedSlips(candidate)) {
			return candidate
		}
	}
	return ""
}
