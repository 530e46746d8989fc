package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	clients  = 50
	loadTime = 30 * time.Second
)

// BenchmarkFiftyClients has each client load the page, read the values and save a key of its own, over and over.
// It fails if an acknowledged edit is lost, and reports the server's memory, which it reads from Linux's /proc.
func BenchmarkFiftyClients(b *testing.B) {
	template := benchTemplate(b, 1)
	for n := range clients {
		template += fmt.Sprintf("CLIENT_%d=\n", n)
	}
	p := newProject(b, template)
	p.write(".env", template)
	server := p.start("serve")
	base, token, _ := strings.Cut(server.link, "?token=")
	jar, err := cookiejar.New(nil)
	must(b, err)
	client := &http.Client{Jar: jar, Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	call := func(method, address, body string) (answer, at string) {
		request, _ := http.NewRequest(method, address, strings.NewReader(body)) // the address is the server's own
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := client.Do(request)
		if err != nil {
			b.Error(err)
			return "", ""
		}
		defer response.Body.Close()
		read, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			b.Errorf("%s: %s, %v", address, response.Status, err)
		}
		return string(read), response.Request.URL.String()
	}
	_, home := call(http.MethodGet, server.link, "")

	for b.Loop() {
		var saves [clients]int
		var running sync.WaitGroup
		end := time.Now().Add(loadTime)
		for n := range clients {
			running.Go(func() {
				for last := ""; !b.Failed(); saves[n]++ {
					call(http.MethodGet, home, "")
					if values, _ := call(http.MethodGet, base+"/api/values", ""); saves[n] > 0 && !strings.Contains(values, last) {
						b.Errorf("lost %s", last)
					}
					if time.Now().After(end) {
						return
					}
					last = fmt.Sprintf(`"CLIENT_%d":"edit-%d"`, n, time.Now().UnixNano())
					call(http.MethodPut, base+"/api/values", `{"set": {`+last+`}}`)
				}
			})
		}
		time.Sleep(loadTime / 3)
		early := server.megabytes("VmRSS")
		running.Wait()
		total := 0
		for _, count := range saves {
			total += count
		}
		b.ReportMetric(float64(total), "saves")
		b.ReportMetric(early, "MB-after-10s")
		b.ReportMetric(server.megabytes("VmRSS"), "MB-at-end")
		b.ReportMetric(server.megabytes("VmHWM"), "MB-peak")
	}
	b.ReportMetric(0, "ns/op")
}

func (p *process) megabytes(measure string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		p.t.Skip("this system has no /proc to read the memory from")
	}
	var kibibytes float64
	_, rest, _ := strings.Cut(string(status), measure+":")
	_, err = fmt.Sscan(rest, &kibibytes)
	must(p.t, err)
	return kibibytes * 1024 / 1e6
}
