package handlers

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"configui/internal/envfile"
)

// peakHeap is the most heap that was in use while work ran.
func peakHeap(work func()) (peak uint64) {
	runtime.GC()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		peak = max(peak, memory.HeapInuse)
		select {
		case <-done:
			return peak
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestFiftyOfTheLargestRequestsAreAnsweredInBoundedMemory(t *testing.T) {
	s := serve(t, "NAME=\n", "NAME=a\n")
	filler := strings.Repeat("a", maxBody-100)
	form, edit := []byte("filler="+filler), []byte(`{"dry_run": true, "set": {"NAME": "`+filler+`"}}`)
	ask := func(i int) {
		request, _ := http.NewRequest(http.MethodPost, s.url+s.home+"review", bytes.NewReader(form))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		want := http.StatusOK
		if i%2 == 0 {
			request, _ = http.NewRequest(http.MethodPut, s.url+"/config/api/values", bytes.NewReader(edit))
			request.Header.Set("Content-Type", "application/json")
			request.Header.Set("Authorization", "Bearer "+token)
			want = http.StatusUnprocessableEntity
		}
		if i%3 == 0 {
			request.ContentLength = -1
		}
		response, err := s.client.Do(request)
		if err != nil {
			t.Error(err)
			return
		}
		defer response.Body.Close()
		if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != want {
			t.Errorf("%s: status %d, %v", request.Method, response.StatusCode, err)
		}
	}
	peak := peakHeap(func() {
		var clients sync.WaitGroup
		for i := range 50 {
			clients.Go(func() { ask(i) })
		}
		clients.Wait()
	})
	if peak > 400e6 {
		t.Errorf("the heap reached %d MB", peak/1e6)
	}
}

// stall sends a signed-in request's headers, reads the first line of the answer, and then does nothing.
func (s *site) stall(method, headers string) {
	address, _ := url.Parse(s.url + s.home)
	conn, err := net.Dial("tcp", address.Host)
	s.must(err)
	s.Cleanup(func() { _ = conn.Close() })
	s.must(conn.(*net.TCPConn).SetReadBuffer(4 << 10))
	s.must(conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\n%s\r\n", method, s.home, address.Host, s.client.Jar.Cookies(address)[0], headers)
	s.must(err)
	status, err := bufio.NewReader(conn).ReadString('\n')
	if err != nil || !strings.Contains(status, "200") && !strings.Contains(status, "100") {
		s.Fatalf("%q, %v", status, err)
	}
}

func TestClientsThatStopReadingDoNotBlockThePage(t *testing.T) {
	var template strings.Builder
	for i := range 7500 {
		fmt.Fprintf(&template, "# Setting %d %s\nKEY_%d=value\n", i, strings.Repeat("<help> ", 50), i)
	}
	s := serve(t, template.String(), "KEY_0=value\n")
	for range 4 {
		s.stall(http.MethodGet, "")
	}
	s.client.Timeout = time.Minute // less than timeForTurn, for which a block would last
	if page := s.send(http.MethodGet, s.home, "", ""); page.status != http.StatusOK || !strings.Contains(page.body, "KEY_7499") {
		t.Errorf("status %d, %d bytes", page.status, len(page.body))
	}
}

func TestAClientThatStopsSendingDoesNotBlockALargeForm(t *testing.T) {
	s := serve(t, "NAME=\n", "NAME=a\n")
	s.stall(http.MethodPost, fmt.Sprintf("Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %d\r\nExpect: 100-continue\r\n", maxBody))
	s.client.Timeout = time.Minute
	if page := s.post("review", url.Values{"filler": {strings.Repeat("a", 2*smallBody)}}); page.status != http.StatusOK {
		t.Errorf("status %d", page.status)
	}
}

func TestAnEditOfMoreKeysThanAFileHoldsIsRefused(t *testing.T) {
	s := serve(t, "NAME=\n", "NAME=a\n")
	body := `{"unset": [` + strings.Repeat(`"NAME", `, envfile.MaxKeys) + `"NAME"]}`
	if reply := s.send(http.MethodPut, "/config/api/values", "application/json", body); reply.status != http.StatusBadRequest {
		t.Errorf("status %d: %.200s", reply.status, reply.body)
	}
	s.wantEnv("NAME=a\n")
}
