package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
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

// tryOpenAI lists the models, and embeds one word if the app embeds. It generates no text.
func tryOpenAI(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	result := connection.Result{OK: true, ModelKey: cmp.Or(t.Models.ChatKey, t.Models.EmbeddingKey)}
	names, status, err := listModels(ctx, n, t)
	if status == http.StatusNotFound && t.URL.Path == "" {
		versioned := t
		versioned.URL.Path = "/v1"
		if found, _, listErr := listModels(ctx, n, versioned); listErr == nil {
			t, names, err = versioned, found, nil
			result.Hint = message.New("The API is under /v1. Add that to the address, unless the app adds it.")
		}
	}
	// Some providers of embeddings list nothing.
	if err != nil && (t.Models.Embedding == "" || status != http.StatusNotFound && status != http.StatusMethodNotAllowed) {
		return connection.Result{}, err
	}
	result.Models = names
	if t.Models.Chat != "" && len(names) > 0 && !slices.Contains(names, t.Models.Chat) {
		result.Hint = message.New("The model in {0} is not among those listed. Unless it is an alias, choose one that is.", t.Models.ChatKey)
	}
	switch {
	case t.Models.Embedding != "":
		return checkEmbedding(ctx, n, t, result)
	case t.Password != "" && listsToAnyone(ctx, n, t):
		result.Message = message.New("{0} answers. It lists its models to anyone, so the key itself is untested.", t.Address())
	default:
		result.Message = message.New("{0} accepts the settings. Models listed: {1}.", t.Address(), len(names))
	}
	return result, nil
}

func listModels(ctx context.Context, n network, t connection.Target) (names []string, status int, err error) {
	var reply modelList
	if status, err = n.exchange(ctx, t, "models", nil, &reply); err != nil {
		return nil, status, err
	}
	for _, model := range reply {
		// A name is the one thing that a server gets to put on the page.
		unfit := model.ID == "" || len(model.ID) > longestModelName || strings.ContainsFunc(model.ID, isUnprintable) ||
			t.Reveals(model.ID)
		if !unfit && len(names) < mostModels {
			names = append(names, model.ID)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), status, nil
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

func listsToAnyone(ctx context.Context, n network, t connection.Target) bool {
	t.User, t.Password = "", ""
	_, _, err := listModels(ctx, n, t)
	return err == nil
}

type model struct {
	ID string `json:"id"`
}

// modelList is {"data": [...]}, or with some providers the bare array.
type modelList []model

func (l *modelList) UnmarshalJSON(raw []byte) error {
	if raw[0] == '[' {
		return json.Unmarshal(raw, (*[]model)(l))
	}
	var wrapped struct {
		Data json.RawMessage `json:"data"`
	}
	if err := json.Unmarshal(raw, &wrapped); err != nil {
		return err
	}
	return json.Unmarshal(wrapped.Data, (*[]model)(l))
}

// exchange calls one endpoint of the API and decodes its reply.
func (n network) exchange(ctx context.Context, t connection.Target, endpoint string, body []byte, reply any) (status int, err error) {
	address := t.URL
	address.Path += "/" + endpoint
	response, err := n.request(ctx, t, &address, body)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return response.StatusCode, statusFailure(t, response.StatusCode)
	}
	err = json.NewDecoder(response.Body).Decode(reply)
	if err != nil && !errors.Is(err, errTooLong) && ctx.Err() == nil {
		err = notAnAPI(t)
	}
	return response.StatusCode, err
}

func notAnAPI(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseProtocol, message.New("{0} answers, but not as an OpenAI-compatible API.", t.Address())).
		Hinting(message.New("Check the address. For most providers it ends in /v1."))
}
