package probe

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"

	"configui/internal/connection"
	"configui/internal/message"
)

// tryHTTP asks for one address and looks at the status alone.
func tryHTTP(ctx context.Context, n network, t connection.Target) (connection.Result, error) {
	response, err := n.request(ctx, t, &t.URL, nil)
	if err != nil {
		return connection.Result{}, err
	}
	defer response.Body.Close()
	status := response.StatusCode
	result := passed(message.New("{0} answers with status {1}.", t.Address(), status))
	switch {
	case status >= 500, isDenial(status) && t.Password != "":
		return connection.Result{}, statusFailure(t, status)
	case isDenial(status):
		result.Hint = message.New("It asks for credentials, which this test does not send.")
	case status >= 400:
		result.Hint = message.New("That is usual for the base address of an API. If this is a full address, check its path.")
	case status >= 300:
		result.Hint = message.New("That is a redirect, which this test does not follow.")
	}
	return result, nil
}

// request makes one GET, or with a body one POST, with the target's credentials.
func (n network) request(ctx context.Context, t connection.Target, address *url.URL, body []byte) (*http.Response, error) {
	method, content := http.MethodGet, io.Reader(nil)
	if body != nil {
		method, content = http.MethodPost, bytes.NewReader(body)
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), content)
	if err != nil {
		return nil, err
	}
	if t.Models.Dialect == connection.AnthropicDialect {
		request.Header.Set("Anthropic-Version", "2023-06-01")
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	switch {
	case t.User != "":
		request.SetBasicAuth(t.User, t.Password)
	case t.Password != "" && t.KeyHeader != "":
		request.Header.Set(t.KeyHeader, t.Password)
	case t.Password != "":
		request.Header.Set("Authorization", "Bearer "+t.Password)
	}
	return n.send(t, request)
}

// send uses a bare transport, which follows no redirect and uses no proxy.
func (n network) send(t connection.Target, request *http.Request) (*http.Response, error) {
	conn, err := n.open(request.Context(), t)
	if err != nil {
		return nil, err
	}
	connected := func(context.Context, string, string) (net.Conn, error) { return conn, nil }
	transport := http.Transport{
		DialContext: connected, DialTLSContext: connected,
		DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: 64 << 10,
	}
	request.Header.Set("User-Agent", "configui")
	return transport.RoundTrip(request)
}

func isDenial(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

func statusFailure(t connection.Target, status int) *connection.Failure {
	switch {
	case isDenial(status):
		return wrongCredentials(t)
	case status == http.StatusPaymentRequired || status == http.StatusTooManyRequests:
		return connection.Fail(connection.CauseServer, message.New("{0} says that a rate limit or the account's credit is used up.", t.Address()))
	case status >= 500:
		return connection.Fail(connection.CauseServer, message.New("{0} has a fault of its own, and answers with status {1}.", t.Address(), status))
	case status >= 300 && status < 400:
		return connection.Fail(connection.CauseProtocol, message.New("{0} answers with a redirect, which this test does not follow.", t.Address())).
			Hinting(message.New("Use the final address. It may start with https:// instead of http://."))
	}
	return connection.Fail(connection.CauseProtocol, message.New("{0} answers with status {1}.", t.Address(), status)).
		Hinting(message.New("Check the address. For most providers it ends in /v1."))
}
