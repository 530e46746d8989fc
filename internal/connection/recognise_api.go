package connection

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/fields"
)

var (
	apiSuffixes = []string{"API_BASE_URL", "API_URL", "API_BASE", "API_ENDPOINT", "BASE_URL", "BASE_PATH", "ENDPOINT_URL", "ENDPOINT", "URL"}
	keySuffixes = []string{"API_KEY", "APIKEY", "API_TOKEN", "AUTH_TOKEN", "KEY", "TOKEN"}
	// The app's own addresses do not answer before it runs, and asking for a hook may set something off.
	unaskedWords = []string{"PUBLIC", "VITE", "APP", "SITE", "FRONTEND", "BACKEND", "CALLBACK", "REDIRECT", "WEBHOOK", "HOOK", "PING", "HEARTBEAT"}
	modelWords   = []string{"OPENAI", "LLM", "EMBEDDING", "EMBEDDINGS"}
	// These serve models, but in a dialect that is not known from the name.
	dialectWords = []string{"AZURE", "ANTHROPIC", "CLAUDE", "GEMINI", "GOOGLE", "VERTEX", "BEDROCK", "COHERE"}
)

// recogniseAPI returns the web service whose address is in this field, or whose key is if it needs no address.
func (s *source) recogniseAPI(f *fields.Field, name string) (settings, bool) {
	if prefix, ok := strings.CutSuffix(name, "API_KEY"); ok && providerNamed(prefix) != nil {
		return s.modelAPI(prefix, ""), !s.mayRedirect(providerNamed(prefix))
	}
	prefix, ok := cutSuffix(name, apiSuffixes)
	if !ok {
		return settings{}, false
	}
	words, suffix := wordsOf(prefix), name[len(prefix):]
	isCredential := f.Secret && !f.PasswordOnly
	if len(words) == 0 || hasAny(words, unaskedWords) || isCredential {
		return settings{}, false
	}
	api := s.modelAPI(prefix, f.Key)
	namesModel := api.keys[roleModel] != "" || api.keys[roleEmbeddingModel] != ""
	servesModels := namesModel || hasAny(words, modelWords) && suffix != "URL"
	if api.provider != nil || servesModels && !hasAny(words, dialectWords) {
		return api, true
	}
	if scheme, _, _ := strings.Cut(s.sample(f.Key), "://"); scheme != "" && !isWebScheme(scheme) {
		return settings{}, false
	}
	// Many a plain *_URL is only a link; credentials beside it show that the app calls it.
	hasCredentials := s.sibling(prefix, "API_KEY", "API_TOKEN", "KEY", "TOKEN", "ACCESS_KEY", "PASSWORD") != ""
	called := strings.HasPrefix(suffix, "API_") || suffix != "BASE_PATH" && hasCredentials
	return settings{source: s, kind: HTTP, keys: map[string]string{roleURL: f.Key}}, called
}

func (s *source) modelAPI(prefix, urlKey string) settings {
	// CUSTOM_OPENAI_BASE_URL goes with OPENAI_API_KEY, unless it has a key of its own.
	shared := prefix
	if s.sibling(prefix, keySuffixes...) == "" {
		shared = cmp.Or(s.keyPrefixes()[vendorOf(prefix)], prefix)
	}
	sibling := func(suffixes ...string) string {
		return cmp.Or(s.sibling(prefix, suffixes...), s.sibling(shared, suffixes...))
	}
	keys := map[string]string{
		roleURL:            urlKey,
		rolePassword:       sibling(keySuffixes...),
		roleModel:          sibling("MODEL", "MODEL_NAME", "MODEL_ID", "MODEL_PREF", "CHAT_MODEL", "LLM_MODEL", "LLM_MODEL_PREF"),
		roleEmbeddingModel: sibling("EMBEDDING_MODEL", "EMBEDDINGS_MODEL", "EMBED_MODEL"),
		roleDimension:      sibling("DIM", "DIMS", "DIMENSION", "DIMENSIONS", "EMBEDDING_DIM", "EMBEDDING_DIMENSION", "EMBEDDING_DIMENSIONS"),
	}
	api := settings{source: s, kind: OpenAI, keys: keys, provider: providerNamed(prefix)}
	if strings.Contains(prefix, "EMBED") {
		keys[roleModel], keys[roleEmbeddingModel] = "", keys[roleModel]
	}
	if shared == "OPENAI_" && keys[roleModel] == "" {
		keys[roleModel] = s.sibling("", "CHAT_MODEL", "MODEL", "MODEL_NAME")
	}
	// A key of CUSTOM_OPENAI_ itself is somebody else's, and must not go to OpenAI.
	if api.provider != nil && !hasAny(wordsOf(shared), []string{"CUSTOM", "PROXY"}) {
		api.defaultBase = "https://" + api.provider.host + api.provider.path
	}
	return api
}

// keyPrefixes finds the prefix of each vendor's API key. A vendor with several has "".
func (s *source) keyPrefixes() map[string]string {
	if s.byVendor == nil {
		s.byVendor = map[string]string{}
		for name := range s.byName {
			prefix, ok := strings.CutSuffix(name, "API_KEY")
			if !ok {
				continue
			}
			vendor := vendorOf(prefix)
			if _, taken := s.byVendor[vendor]; taken || vendor == "" {
				prefix = ""
			}
			s.byVendor[vendor] = prefix
		}
	}
	return s.byVendor
}

// mayRedirect reports a key that may send a provider's API key to another address than its own.
func (s *source) mayRedirect(vendor *provider) bool {
	if known, ok := s.redirected[vendor]; ok {
		return known
	}
	isOpenAI := vendor == &providers[0] // whose key's name is lent to any compatible service
	s.redirected[vendor] = slices.ContainsFunc(s.schema.Fields, func(f *fields.Field) bool {
		name := strings.ToUpper(f.Key)
		prefix, isAddress := cutSuffix(name, apiSuffixes)
		if !isAddress {
			return false
		}
		if providerNamed(prefix) == vendor {
			return true
		}
		isGeneral := prefix == "" && name != "URL"
		borrowsKey := hasAny(wordsOf(prefix), modelWords) && s.sibling(prefix, keySuffixes...) == ""
		return isOpenAI && (isGeneral || borrowsKey)
	})
	return s.redirected[vendor]
}

// awaitedForModels keeps a test from a provider that the template only suggests. Those all want a key,
// unlike a local server.
func (s settings) awaitedForModels(address string) string {
	suggested := s.value(roleURL) == "" || s.isSample(s.keys[roleURL])
	switch {
	case suggested && s.keys[roleURL] != "" && !strings.Contains(address, "://"):
		return s.keys[roleURL]
	case !suggested || !strings.HasPrefix(address, "https://") || !s.lacksKey():
		return ""
	case s.value(roleURL) == "":
		return cmp.Or(s.keys[rolePassword], s.keys[roleURL])
	}
	return s.keys[rolePassword]
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
