package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"configui/internal/connection"
	"configui/internal/message"
)

const (
	mostModels       = 2000
	longestModelName = 200
)

// tryModels lists the models, and embeds one word if the app embeds. It generates no text.
func tryModels(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	result := connection.Result{OK: true, ModelKey: cmp.Or(t.Models.ChatKey, t.Models.EmbeddingKey)}
	names, status, err := listModels(ctx, n, t)
	if status == http.StatusNotFound && !strings.Contains(t.URL.Path, "/v1") {
		versioned := t
		versioned.URL.Path += "/v1"
		if found, foundStatus, listErr := listModels(ctx, n, versioned); listErr == nil || isDenial(foundStatus) {
			if t.Models.NeedsVersion {
				return result, connection.Fail(connection.CauseSettings, message.New("The API of {0} is under /v1, which OpenAI's libraries do not add.", t.Address())).
					Hinting(message.New("Add /v1 to the address."))
			}
			t, names, status, err = versioned, found, foundStatus, listErr
			result.Hint = message.New("The API is under /v1. Add that to the address, unless the app adds it.")
		}
	}
	hasNoList := status == http.StatusNotFound || status == http.StatusMethodNotAllowed
	switch {
	case hasNoList && t.Models.Embedding != "":
		return checkEmbedding(ctx, n, t, result)
	case hasNoList && servesChat(ctx, n, t):
		return result, connection.Fail(connection.CauseUnsupported, message.New("{0} answers, but lists no models, so the key is untested.", t.Address()))
	case err != nil:
		return result, err
	}
	result.Models = names
	if t.Models.Chat != "" && len(names) > 0 && !t.Models.Offers(names) {
		result.Hint = connection.Both(result.Hint, message.New("The model in {0} is not among those listed. Unless it is an alias, choose one that is.", t.Models.ChatKey))
	}
	if t.Models.Embedding != "" {
		return checkEmbedding(ctx, n, t, result)
	}
	result.Message = message.New("{0} accepts the settings. Models listed: {1}.", t.Address(), len(names))
	return checkKey(ctx, n, t, result)
}

// checkKey completes a result whose list of models may have been public.
func checkKey(ctx context.Context, n network, t connection.Target, result connection.Result) (connection.Result, error) {
	if t.Models.KeyCheck != "" {
		_, err := n.exchange(ctx, t, t.Models.KeyCheck, nil, &struct{}{})
		return result, err
	}
	if t.Password == "" {
		return result, nil
	}
	anonymous := t
	anonymous.User, anonymous.Password = "", ""
	if _, _, err := listModels(ctx, n, anonymous); err != nil {
		return result, nil //nolint:nilerr // the refusal shows that the key was needed
	}
	result.Message = message.New("{0} answers. It lists its models to anyone, so the key itself is untested.", t.Address())
	if t.Encryption == connection.Never { // a server of one's own, such as Ollama, which takes any key
		return result, nil
	}
	return result, connection.Fail(connection.CauseUnsupported, result.Message)
}

// servesChat reports whether the endpoint for chat exists. It takes only POST, so nothing is generated.
func servesChat(ctx context.Context, n network, t connection.Target) bool {
	endpoint := "chat/completions"
	if t.Models.Dialect == connection.AnthropicDialect {
		endpoint = "messages"
	}
	status, _ := n.exchange(ctx, t, endpoint, nil, &struct{}{})
	return status == http.StatusMethodNotAllowed
}

func listModels(ctx context.Context, n network, t connection.Target) (names []string, status int, err error) {
	switch t.Models.Dialect { // these come in pages
	case connection.AnthropicDialect:
		t.URL.RawQuery = "limit=1000"
	case connection.GeminiDialect:
		t.URL.RawQuery = "pageSize=1000"
	}
	var reply modelList
	if status, err = n.exchange(ctx, t, "models", nil, &reply); err != nil {
		return nil, status, err
	}
	for _, model := range reply {
		name := cmp.Or(model.ID, model.Name)
		if strings.HasPrefix(name, "models/gemini") || t.Models.Dialect == connection.GeminiDialect {
			name = strings.TrimPrefix(name, "models/")
		}
		if isFitToShow(name) && !t.Reveals(name) && len(names) < mostModels {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), status, nil
}

// isFitToShow checks a model's name, the one thing that a server gets to put on the page.
func isFitToShow(name string) bool {
	return name != "" && len(name) <= longestModelName && !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) })
}

type model struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// modelList is {"data": [...]}, Gemini's {"models": [...]}, or with some providers the bare array.
type modelList []model

func (l *modelList) UnmarshalJSON(raw []byte) error {
	if raw[0] != '[' {
		var wrapped struct{ Data, Models json.RawMessage }
		if err := json.Unmarshal(raw, &wrapped); err != nil {
			return err
		}
		if raw = wrapped.Data; raw == nil {
			raw = wrapped.Models
		}
	}
	return json.Unmarshal(raw, (*[]model)(l))
}
