package handlers

import "testing"

func TestNegotiate(t *testing.T) {
	for header, want := range map[string]string{
		"":                           "en",
		"fr-CH, de;q=0.7":            "en",
		"zh-CN,zh;q=0.9,en;q=0.8":    "zh-CN",
		"en-US,en;q=0.9,zh;q=0.8":    "en",
		"ja, en;q=0.2, zh-Hans;q=.5": "zh-CN",
		"zh-TW":                      "zh-CN",
		"zh;q=0":                     "en",
		"zh;q=nonsense":              "en",
	} {
		if got := negotiate(header).Tag; got != want {
			t.Errorf("negotiate(%q) = %s, want %s", header, got, want)
		}
	}
}
