package connection

import (
	"slices"
	"strings"
)

// Dialect is how an API of models takes a key and lists what it has.
type Dialect uint8

// Most providers copy OpenAI.
const (
	OpenAIDialect Dialect = iota
	AnthropicDialect
	GeminiDialect
)

// provider is a vendor of models whose libraries need no address.
type provider struct {
	title     string
	words     []string // that name it in a key
	host      string
	path      string // of the base address, as its own libraries take it
	version   string // what they add to that
	keyPrefix string // that only its keys have
	dialect   Dialect
	keyCheck  string // an endpoint that needs the key, where the list of models does not
}

var providers = []provider{
	{title: "OpenAI API", words: []string{"OPENAI"}, host: "api.openai.com", path: "/v1", keyPrefix: "sk-proj-"},
	{title: "Anthropic API", words: []string{"ANTHROPIC", "CLAUDE"}, host: "api.anthropic.com", version: "/v1", keyPrefix: "sk-ant-", dialect: AnthropicDialect},
	{title: "Gemini API", words: []string{"GEMINI"}, host: "generativelanguage.googleapis.com", version: "/v1beta", keyPrefix: "AIza", dialect: GeminiDialect},
	{title: "OpenRouter API", words: []string{"OPENROUTER"}, host: "openrouter.ai", path: "/api/v1", keyPrefix: "sk-or-", keyCheck: "key"},
}

func findProvider(matches func(provider) bool) *provider {
	if i := slices.IndexFunc(providers, matches); i >= 0 {
		return &providers[i]
	}
	return nil
}

// providerNamed is the one that a prefix names alone. AZURE_OPENAI_ and OPENAI_COMPATIBLE_ name none.
func providerNamed(prefix string) *provider {
	vendor := vendorOf(prefix)
	return findProvider(func(p provider) bool { return slices.Contains(p.words, vendor) })
}

func providerAt(host string) *provider {
	return findProvider(func(p provider) bool { return p.host == host })
}

func providerOfKey(key string) *provider {
	return findProvider(func(p provider) bool { return strings.HasPrefix(key, p.keyPrefix) })
}

// vendorOf leaves the words of a prefix that tell one provider from another.
func vendorOf(prefix string) string {
	neutral := []string{"CUSTOM", "REVERSE", "PROXY", "AI", "LLM", "API", "NEXT", "PRIVATE"}
	words := slices.DeleteFunc(wordsOf(prefix), func(word string) bool { return slices.Contains(neutral, word) })
	return strings.Join(words, "_")
}
