package handlers

import (
	"io"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"
)

const (
	smallBody   = 64 << 10        // does not wait; the cap on connections bounds these
	timeForTurn = 2 * time.Minute // counted from the end of the wait, which may have used up the server's own limits
)

// queue bounds the memory of signed-in requests by letting only so many run side by side. A client
// that neither reads nor sends loses its place, but only while another waits.
type queue struct {
	room     *semaphore.Weighted
	size     func(*http.Request) int64 // how much room a request takes
	patience time.Duration
	waiting  atomic.Int32
}

// newBodyQueue counts bytes. A body is held several times over while it is parsed, planned and answered.
func newBodyQueue() *queue {
	return &queue{room: semaphore.NewWeighted(maxBody), patience: 5 * time.Second, size: func(r *http.Request) int64 {
		switch {
		case r.ContentLength < 0:
			return maxBody
		case r.ContentLength <= smallBody:
			return 0
		}
		return r.ContentLength
	}}
}

// newEditorQueue counts pages. Each holds a view of every setting while it is sent.
func newEditorQueue() *queue {
	return &queue{room: semaphore.NewWeighted(4), patience: 500 * time.Millisecond, size: func(*http.Request) int64 { return 1 }}
}

func (q *queue) wait(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, response := c.Request(), c.Response()
		size := q.size(request)
		if size == 0 {
			return next(c)
		}
		q.waiting.Add(1)
		err := q.room.Acquire(request.Context(), size)
		q.waiting.Add(-1)
		if err != nil {
			return echo.ErrRequestTimeout // the client has left
		}
		defer q.room.Release(size)

		peer := &watchedPeer{ResponseWriter: response.Writer, ReadCloser: request.Body}
		peer.allow(timeForTurn)
		response.Writer, request.Body = peer, peer
		defer q.watch(peer)()
		if err := next(c); err != nil {
			c.Error(err) // here, since the page of an error holds the draft too
		}
		return nil
	}
}

// watch cuts off a peer that holds up the queue, until stop is called.
func (q *queue) watch(peer *watchedPeer) (stop func()) {
	done := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(q.patience / 4):
			}
			if q.waiting.Load() > 0 && peer.stalledFor() > q.patience {
				peer.allow(0)
			}
		}
	})
	return func() {
		close(done)
		watching.Wait()
	}
}

// watchedPeer knows how long the read or write under way has taken.
type watchedPeer struct {
	http.ResponseWriter
	io.ReadCloser
	busySince atomic.Pointer[time.Time]
}

func (p *watchedPeer) Read(b []byte) (int, error) { return p.timed(p.ReadCloser.Read, b) }

func (p *watchedPeer) Write(b []byte) (int, error) {
	written := 0
	for piece := range slices.Chunk(b, smallBody) { // so that a slow reader is not taken for a stalled one
		n, err := p.timed(p.ResponseWriter.Write, piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Unwrap is for http.ResponseController.
func (p *watchedPeer) Unwrap() http.ResponseWriter { return p.ResponseWriter }

func (p *watchedPeer) timed(transfer func([]byte) (int, error), b []byte) (int, error) {
	p.busySince.Store(new(time.Now()))
	defer p.busySince.Store(nil)
	return transfer(b)
}

func (p *watchedPeer) stalledFor() time.Duration {
	if since := p.busySince.Load(); since != nil {
		return time.Since(*since)
	}
	return 0
}

// allow sets how long the connection has left.
func (p *watchedPeer) allow(left time.Duration) {
	conn, deadline := http.NewResponseController(p), time.Now().Add(left)
	_ = conn.SetReadDeadline(deadline)
	_ = conn.SetWriteDeadline(deadline)
}
