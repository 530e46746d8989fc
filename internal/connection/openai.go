package connection

import (
	"strconv"
	"strings"
)

// Models are what an app wants of an OpenAI-compatible API.
type Models struct {
	Chat, ChatKey           string
	Embedding, EmbeddingKey string
	Dimension               int // 0: any
	DimensionKey            string
}

func aimOpenAI(s settings) (Target, error) {
	t, err := aimHTTP(s)
	for _, endpoint := range []string{"/", "/chat/completions", "/embeddings", "/rerank"} {
		t.URL.Path = strings.TrimSuffix(t.URL.Path, endpoint)
	}
	t.Models = Models{
		Chat: s.value(roleModel), ChatKey: s.keys[roleModel],
		Embedding: s.value(roleEmbeddingModel), EmbeddingKey: s.keys[roleEmbeddingModel],
		DimensionKey: s.keys[roleDimension],
	}
	t.Models.Dimension, _ = strconv.Atoi(s.value(roleDimension))
	return t, err
}
