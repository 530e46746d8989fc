package connection

import (
	"slices"
	"strconv"
	"strings"

	"configui/internal/message"
)

// Models are what an app wants of an API of models.
type Models struct {
	Dialect                 Dialect
	KeyCheck                string // an endpoint that needs the key, where the list of models does not
	NeedsVersion            bool   // the app's library adds no /v1 to the address
	Chat, ChatKey           string
	Embedding, EmbeddingKey string
	Dimension               int // 0: any
	DimensionKey            string
}

// Offers reports whether the chat model is among those listed. Ollama adds ":latest" to a name, and
// Gemini puts "models/" before it.
func (m Models) Offers(listed []string) bool {
	bare := func(name string) string { return strings.TrimSuffix(strings.TrimPrefix(name, "models/"), ":latest") }
	return slices.ContainsFunc(listed, func(name string) bool { return bare(name) == bare(m.Chat) })
}

func aimOpenAI(s settings) (Target, error) {
	t, err := aimHTTP(s)
	if err != nil {
		return t, err
	}
	t.Models = Models{
		Chat: s.value(roleModel), ChatKey: s.keys[roleModel],
		Embedding: s.value(roleEmbeddingModel), EmbeddingKey: s.keys[roleEmbeddingModel],
		DimensionKey: s.keys[roleDimension],
		NeedsVersion: s.keys[roleURL] == "OPENAI_BASE_URL" && s.uses("openai"),
	}
	t.Models.Dimension, _ = strconv.Atoi(s.value(roleDimension))
	if err := s.trimEndpoint(&t); err != nil {
		return t, err
	}
	return t, s.followProvider(&t)
}

// trimEndpoint leaves the base address. Libraries add the endpoint to that, so it must not be there already.
func (s settings) trimEndpoint(t *Target) error {
	t.URL.Path = strings.TrimSuffix(t.URL.Path, "/")
	key := s.keys[roleURL]
	for _, endpoint := range []string{"/chat/completions", "/embeddings", "/messages", "/rerank"} {
		base, found := strings.CutSuffix(t.URL.Path, endpoint)
		if !found {
			continue
		}
		t.URL.Path = base
		switch {
		case endpoint == "/rerank", strings.Contains(s.sampleOf(key), endpoint):
		case strings.Contains(strings.ToUpper(key), "BASE"):
			return Fail(CauseSettings, message.New("{0} ends in {1}, which libraries add to a base address themselves.", key, endpoint)).
				Hinting(message.New("Remove {0} from the address.", endpoint))
		default:
			t.Caveat = message.New("{0} ends in {1}. Remove that, unless the app takes the full address.", key, endpoint)
		}
	}
	return nil
}

// followProvider speaks the dialect of the vendor at the address, or else of the one that the keys name.
func (s settings) followProvider(t *Target) error {
	vendor, issuer := providerAt(t.Host), providerOfKey(t.Password)
	if vendor != nil && issuer != nil && vendor != issuer {
		return Fail(CauseSettings, message.New("{0} holds a key for the {1}, so it was not sent to {2}.", s.keys[rolePassword], issuer.title, t.Host)).
			Hinting(message.New("Use that provider's address, or this provider's key."))
	}
	if vendor != nil {
		t.Models.KeyCheck = vendor.keyCheck
	} else {
		vendor = s.provider
	}
	isCompatibleLayer := strings.Contains(t.URL.Path, "/openai")
	if vendor == nil || vendor.dialect == OpenAIDialect || isCompatibleLayer {
		return nil
	}
	t.Models.Dialect, t.Models.Embedding = vendor.dialect, ""
	if vendor == s.provider && !strings.Contains(t.URL.Path, "/v1") {
		t.URL.Path += vendor.version
	}
	switch {
	case vendor.dialect == GeminiDialect:
		t.KeyHeader = "X-Goog-Api-Key"
	case !strings.HasSuffix(s.keys[rolePassword], "AUTH_TOKEN"): // which Anthropic's libraries send as a Bearer token
		t.KeyHeader = "X-Api-Key"
	}
	return nil
}
