package probe

import (
	"testing"
	"time"

	"configui/internal/connection"
)

func TestAPublishedPortIsTestedUnderTheServicesName(t *testing.T) {
	c := newCertificate(t, time.Hour)
	ports := map[string]int{"https": serveHTTP(t, webSite(t), c.server), "http": serveHTTP(t, webSite(t), nil)}
	play(t, loopback(c.roots), ports, []scenario{
		{"published", "publishes {http}:7700; SEARCH_API_URL=http://inside:7700/status/200/", "", "where Compose publishes inside:7700"},
		{"its certificate", "publishes {https}:443; SEARCH_API_URL=https://inside", connection.CauseCertificate, "another name"},
		{"another port", "publishes {http}:80; SEARCH_API_URL=http://inside:7700", connection.CauseUnsupported, "only inside Compose"},
		{"the container's own loopback", "publishes {http}:7700; SEARCH_API_URL=http://127.0.0.1:{http}/status/200/", connection.CauseUnsupported, "the container itself"},
	})
}
