package gate

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	freeMistakes    = 10
	mistakeForgiven = 10 * time.Second
	guessPause      = 200 * time.Millisecond
)

type verdict uint8

const (
	right verdict = iota
	wrong
	throttled
)

// throttle limits guessing without locking anyone out.
//
// Behind a proxy or Docker's NAT the owner shares an address with everyone else. Turning that
// address away would lock the owner out, and turning away its wrong tokens alone would slow no
// guesser. So tokens take turns to be compared: once the free mistakes are spent, each wrong one
// holds up the next for guessPause. That bounds the rate of guesses from all addresses together,
// and the right token only ever waits.
type throttle struct {
	mistakes *rate.Limiter
	turn     chan struct{} // full while a token is compared, or a pause runs

	mu    sync.Mutex
	lines map[netip.Prefix]*line // only of networks with a request waiting
}

// line lets one request of a network at a time wait for the turn, so that a network with many
// requests delays another by one pause at most.
type line struct {
	front   chan struct{}
	waiting int
}

func newThrottle() *throttle {
	return &throttle{
		mistakes: rate.NewLimiter(rate.Every(mistakeForgiven), freeMistakes),
		turn:     make(chan struct{}, 1),
		lines:    map[netip.Prefix]*line{},
	}
}

func (t *throttle) compare(matches func() bool) verdict {
	switch {
	case matches():
		return right
	case t.mistakes.Allow():
		return wrong
	default:
		return throttled
	}
}

// compareInTurn never compares the token of a request that leaves before its turn.
func (t *throttle) compareInTurn(ctx context.Context, from netip.Prefix, matches func() bool) verdict {
	own := t.join(from)
	defer t.leave(from, own)
	if !acquire(ctx, own.front) {
		return throttled
	}
	defer func() { <-own.front }()
	if !acquire(ctx, t.turn) {
		return throttled
	}
	outcome := t.compare(matches)
	if outcome == throttled {
		time.AfterFunc(guessPause, func() { <-t.turn })
	} else {
		<-t.turn
	}
	return outcome
}

// acquire relies on a channel serving its waiting senders in the order of their arrival.
func acquire(ctx context.Context, slot chan<- struct{}) bool {
	select {
	case slot <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (t *throttle) join(network netip.Prefix) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	own := t.lines[network]
	if own == nil {
		own = &line{front: make(chan struct{}, 1)}
		t.lines[network] = own
	}
	own.waiting++
	return own
}

func (t *throttle) leave(network netip.Prefix, own *line) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if own.waiting--; own.waiting == 0 {
		delete(t.lines, network)
	}
}
