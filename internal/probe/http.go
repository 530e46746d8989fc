package probe

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"configui/internal/message"
)

// webServer asks for one address and looks at the status alone.
type webServer struct{}

func (webServer) title() string { return "HTTP" }

func (webServer) aim(s settings) (target, error) {
	if scheme, _, _ := strings.Cut(s.value(roleURL), "://"); scheme != "" && !isWebScheme(strings.ToLower(scheme)) {
		return target{}, message.New("{0} must start with http:// or https://.", s.addressKey())
	}
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	if t.url.Scheme == "" {
		t.url.Scheme = "http"
		if t.port == 443 || isOn(s.value(roleSecurity)) {
			t.url.Scheme = "https"
		}
	}
	if t.url.Scheme == "https" {
		t.encryption, t.port = fromStart, cmp.Or(t.port, 443)
	}
	t.port = cmp.Or(t.port, 80)
	t.url.Host = cmp.Or(t.url.Host, t.address())
	if t.user == "" && strings.ContainsFunc(t.password, func(r rune) bool { return r < ' ' || r == 0x7f }) {
		return t, message.New("{0} holds a line break or another control character, which cannot be sent.", s.keys[rolePassword])
	}
	return t, t.expectScheme(kindHTTP, s)
}

func (webServer) try(ctx context.Context, n network, t target) (Result, error) {
	response, err := n.request(ctx, t, &t.url, nil)
	if err != nil {
		return Result{}, err
	}
	defer response.Body.Close()
	status := response.StatusCode
	result := passed(message.New("{0} answers with status {1}.", t.address(), status))
	switch {
	case status >= 500, isDenial(status) && t.password != "":
		return Result{}, statusFailure(t, status)
	case isDenial(status):
		result.Hint = message.New("It asks for credentials, which this test does not send.")
	case status >= 400:
		result.Hint = message.New("That is usual for the base address of an API. If this is a full address, check its path.")
	case status >= 300:
		result.Hint = message.New("That is a redirect, which this test does not follow.")
	}
	return result, nil
}

// request makes one GET, or with a body one POST. A bare transport follows no redirect and uses no proxy.
func (n network) request(ctx context.Context, t target, address *url.URL, body []byte) (*http.Response, error) {
	conn, err := n.open(ctx, t)
	if err != nil {
		return nil, err
	}
	connected := func(context.Context, string, string) (net.Conn, error) { return conn, nil }
	transport := http.Transport{
		DialContext: connected, DialTLSContext: connected,
		DisableKeepAlives: true, DisableCompression: true, MaxResponseHeaderBytes: 64 << 10,
	}
	method, content := http.MethodGet, io.Reader(nil)
	if body != nil {
		method, content = http.MethodPost, bytes.NewReader(body)
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "configui")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	switch {
	case t.user != "":
		request.SetBasicAuth(t.user, t.password)
	case t.password != "":
		request.Header.Set("Authorization", "Bearer "+t.password)
	}
	return transport.RoundTrip(request)
}

func isDenial(status int) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

func statusFailure(t target, status int) *failure {
	switch {
	case isDenial(status):
		return wrongCredentials(t)
	case status == http.StatusPaymentRequired || status == http.StatusTooManyRequests:
		return fail(CauseServer, message.New("{0} says that a rate limit or the account's credit is used up.", t.address()))
	case status >= 500:
		return fail(CauseServer, message.New("{0} has a fault of its own, and answers with status {1}.", t.address(), status))
	case status >= 300 && status < 400:
		return fail(CauseProtocol, message.New("{0} answers with a redirect, which this test does not follow.", t.address())).
			hinting(message.New("Use the final address. It may start with https:// instead of http://."))
	}
	return fail(CauseProtocol, message.New("{0} answers with status {1}.", t.address(), status)).
		hinting(message.New("Check the address. For most providers it ends in /v1."))
}
