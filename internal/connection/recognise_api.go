package connection

import (
	"slices"
	"strings"

	"configui/internal/fields"
)

// openAIBase is where OpenAI's own libraries go when no address is set.
const openAIBase = "https://api.openai.com/v1"

var (
	apiSuffixes = []string{"API_BASE_URL", "API_URL", "API_BASE", "API_ENDPOINT", "BASE_URL", "BASE_PATH", "ENDPOINT_URL", "ENDPOINT", "URL"}
	// The app's own addresses do not answer before it runs, and asking for a hook may set something off.
	unaskedWords = []string{"PUBLIC", "VITE", "APP", "SITE", "FRONTEND", "BACKEND", "CALLBACK", "REDIRECT", "WEBHOOK", "HOOK", "PING", "HEARTBEAT"}
	modelWords   = []string{"OPENAI", "LLM", "EMBEDDING", "EMBEDDINGS"}
	// These serve models, but in a dialect of their own.
	dialectWords = []string{"AZURE", "ANTHROPIC", "CLAUDE", "GEMINI", "GOOGLE", "VERTEX", "BEDROCK", "COHERE"}
)

// recogniseAPI returns the web service whose address is in this field.
func (s *source) recogniseAPI(f *fields.Field, name string) (settings, bool) {
	if name == "OPENAI_API_KEY" {
		return s.modelAPI("OPENAI_", ""), !s.hasBaseAddress()
	}
	prefix, ok := cutSuffix(name, apiSuffixes)
	if !ok {
		return settings{}, false
	}
	words, suffix := wordsOf(prefix), name[len(prefix):]
	if len(words) == 0 || hasAny(words, unaskedWords) || f.Secret && !f.PasswordOnly {
		return settings{}, false
	}
	api := s.modelAPI(prefix, f.Key)
	servesModels := api.keys[roleModel] != "" || api.keys[roleEmbeddingModel] != "" || hasAny(words, modelWords) && suffix != "URL"
	if servesModels && !hasAny(words, dialectWords) {
		return api, true
	}
	if scheme, _, _ := strings.Cut(s.sample(f.Key), "://"); scheme != "" && !isWebScheme(scheme) {
		return settings{}, false
	}
	// Many a plain *_URL is only a link; credentials beside it show that the app calls it.
	called := strings.HasPrefix(suffix, "API_") || suffix != "BASE_PATH" && s.sibling(prefix, "API_KEY", "API_TOKEN", "KEY", "TOKEN", "ACCESS_KEY", "PASSWORD") != ""
	return settings{source: s, kind: HTTP, keys: map[string]string{roleURL: f.Key}}, called
}

func (s *source) modelAPI(prefix, urlKey string) settings {
	keys := map[string]string{
		roleURL:            urlKey,
		rolePassword:       s.sibling(prefix, "API_KEY", "APIKEY", "API_TOKEN", "AUTH_TOKEN", "KEY", "TOKEN"),
		roleModel:          s.sibling(prefix, "MODEL", "MODEL_NAME", "MODEL_ID", "MODEL_PREF", "CHAT_MODEL", "LLM_MODEL", "LLM_MODEL_PREF"),
		roleEmbeddingModel: s.sibling(prefix, "EMBEDDING_MODEL", "EMBEDDINGS_MODEL", "EMBED_MODEL"),
		roleDimension:      s.sibling(prefix, "DIM", "DIMS", "DIMENSION", "DIMENSIONS", "EMBEDDING_DIM", "EMBEDDING_DIMENSION", "EMBEDDING_DIMENSIONS"),
	}
	api := settings{source: s, kind: OpenAI, keys: keys}
	switch {
	case strings.Contains(prefix, "EMBED"):
		keys[roleModel], keys[roleEmbeddingModel] = "", keys[roleModel]
	case prefix == "OPENAI_":
		api.defaultBase = openAIBase
		if keys[roleModel] == "" {
			keys[roleModel] = s.sibling("", "CHAT_MODEL", "MODEL", "MODEL_NAME")
		}
	}
	return api
}

// hasBaseAddress reports a key that may send OPENAI_API_KEY elsewhere than to OpenAI.
func (s *source) hasBaseAddress() bool {
	for name := range s.byName {
		prefix, isAddress := cutSuffix(name, apiSuffixes)
		if isAddress && (prefix == "" && name != "URL" || hasAny(wordsOf(prefix), modelWords)) {
			return true
		}
	}
	return false
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
