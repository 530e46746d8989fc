package probe

import (
	"context"
	"encoding/json"
	"net/http"

	"configui/internal/connection"
	"configui/internal/message"
)

// checkEmbedding completes the result of an API test by comparing a real embedding with the configured dimension.
func checkEmbedding(ctx context.Context, n network, t connection.Target, result connection.Result) (connection.Result, error) {
	length, err := embed(ctx, n, t, 0)
	if err != nil {
		return result, err
	}
	if wanted := t.Models.Dimension; wanted > 0 && length != wanted {
		if shortened, _ := embed(ctx, n, t, wanted); shortened != wanted {
			return result, connection.Fail(connection.CauseModel, message.New("The model's embeddings have {0} dimensions, which is not what {1} says.", length, t.Models.DimensionKey)).
				Hinting(message.New("Set {0} to {1}, or choose another model.", t.Models.DimensionKey, length))
		}
		result.Hint = connection.Both(result.Hint, message.New("The model gives that size only if the app asks for it. Otherwise it gives {0}.", length))
		length = wanted
	}
	result.Message = message.New("{0} accepts the settings, and gives embeddings of {1} dimensions.", t.Address(), length)
	return result, nil
}

// embed returns the length of one word's embedding, asking for that many dimensions unless it is 0.
func embed(ctx context.Context, n network, t connection.Target, dimensions int) (int, error) {
	body, err := json.Marshal(struct {
		Model      string   `json:"model"`
		Input      []string `json:"input"`
		Dimensions int      `json:"dimensions,omitempty"`
	}{t.Models.Embedding, []string{"test"}, dimensions})
	if err != nil {
		return 0, err
	}
	var reply struct {
		Data []struct {
			Embedding []float64 `json:"embedding"`
		} `json:"data"`
	}
	status, err := n.exchange(ctx, t, "embeddings", body, &reply)
	switch {
	case status == http.StatusBadRequest || status == http.StatusNotFound || status == http.StatusUnprocessableEntity:
		return 0, connection.Fail(connection.CauseModel, message.New("{0} gives no embedding for the model in {1}.", t.Address(), t.Models.EmbeddingKey)).
			Hinting(message.New("Check the model's name and the address."))
	case err != nil:
		return 0, err
	case len(reply.Data) == 0 || len(reply.Data[0].Embedding) == 0:
		return 0, notAnAPI(t)
	}
	return len(reply.Data[0].Embedding), nil
}
