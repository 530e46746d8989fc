package probe

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"configui/internal/connection"
	"configui/internal/message"
	"configui/internal/patterns"
)

const longestAPIError = 16 << 10

// exchange calls one endpoint of an API of models and decodes its reply.
func (n network) exchange(ctx context.Context, t connection.Target, endpoint string, body []byte, reply any) (status int, err error) {
	address := t.URL
	address.Path += "/" + endpoint
	response, err := n.request(ctx, t, &address, body)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		words, _ := io.ReadAll(io.LimitReader(response.Body, longestAPIError))
		return apiFailure(t, response.StatusCode, strings.ToLower(string(words)))
	}
	err = json.NewDecoder(response.Body).Decode(reply)
	if err != nil && !errors.Is(err, errTooLong) && ctx.Err() == nil {
		err = notAnAPI(t)
	}
	return response.StatusCode, err
}

// apiFailure explains an error reply, and gives the status that most providers would have sent for it.
func apiFailure(t connection.Target, status int, words string) (int, error) {
	switch {
	case status == http.StatusBadRequest && patterns.ContainsAny(words, "api key", "api_key"): // Gemini and xAI
		status = http.StatusUnauthorized
	case isDenial(status) && strings.Contains(words, "missing scopes: api.model.read"): // OpenAI's restricted keys
		return status, connection.Fail(connection.CauseUnsupported, message.New("{0} knows the key, but does not let it list models, so no more was tested.", t.Address()))
	case patterns.ContainsAny(words, "unsupported_country", "location is not supported"): // OpenAI and Gemini
		return status, connection.Fail(connection.CauseServer, message.New("{0} does not serve the country that this machine is in.", t.Address()))
	}
	return status, statusFailure(t, status)
}

func notAnAPI(t connection.Target) *connection.Failure {
	return connection.Fail(connection.CauseProtocol, message.New("{0} answers, but not as an OpenAI-compatible API.", t.Address())).
		Hinting(message.New("Check the address. For most providers it ends in /v1."))
}
