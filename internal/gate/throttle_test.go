package gate

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestWrongTokensAreThrottledButTheOwnerGetsIn(t *testing.T) {
	for _, token := range []string{"", testToken} {
		synctest.Test(t, func(t *testing.T) {
			g := newGate(t, Config{Token: token})
			token += g.RandomToken()
			session := signIn(t, g, token)
			for attempt := 1; attempt <= 30; attempt++ {
				want := 401
				if attempt > freeMistakes {
					want = 429
				}
				if got := signInStatus(g, "wrong"); got != want {
					t.Errorf("attempt %d: got %d, want %d", attempt, got, want)
				}
			}
			before := time.Now()
			if !signedIn(g, session) || signInStatus(g, g.NewCode()) != 200 || time.Since(before) > 0 {
				t.Error("a session or a code is held up")
			}
			if signInStatus(g, token) != 200 || g.Bearer(request("GET", "/", "Authorization", "Bearer "+token)) != nil {
				t.Error("the token is locked out")
			}
			time.Sleep(mistakeForgiven)
			if got := signInStatus(g, "wrong"); got != 401 {
				t.Errorf("after a pause: %d", got)
			}
		})
	}
}

func network(n int) netip.Prefix { return netip.MustParsePrefix(fmt.Sprintf("203.0.113.%d/32", n)) }

// guess keeps requests with wrong tokens waiting, each from the network that from gives it and for
// at most patience, until stop is called. stop returns how many tokens were compared.
func guess(limit *throttle, requests int, from func(int) netip.Prefix, patience time.Duration) (stop func() int) {
	ctx, cancel := context.WithCancel(context.Background())
	var compared atomic.Int64
	var guessers sync.WaitGroup
	for n := range requests {
		guessers.Go(func() {
			for ctx.Err() == nil {
				attempt, hangUp := context.WithTimeout(ctx, patience)
				limit.compareInTurn(attempt, from(n), func() bool { compared.Add(1); return false })
				hangUp()
			}
		})
	}
	return func() int {
		cancel()
		guessers.Wait()
		time.Sleep(guessPause)
		return int(compared.Load())
	}
}

func TestGuessesAreBoundedHoweverTheyArrive(t *testing.T) {
	for name, c := range map[string]struct {
		from     func(int) netip.Prefix
		patience time.Duration
	}{
		"from one address":           {func(int) netip.Prefix { return network(0) }, time.Hour},
		"from many addresses":        {network, time.Hour},
		"hanging up instead of wait": {network, guessPause / 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			limit := newThrottle()
			stop := guess(limit, 50, c.from, c.patience)
			time.Sleep(time.Minute)
			most := freeMistakes + int(time.Minute/mistakeForgiven) + int(time.Minute/guessPause) + 2
			if compared := stop(); compared > most || compared < freeMistakes {
				t.Errorf("%s: %d guesses in a minute", name, compared)
			}
			if len(limit.lines) > 0 {
				t.Errorf("%s: %d networks are still remembered", name, len(limit.lines))
			}
		})
	}
}

func TestTheOwnersWaitIsBounded(t *testing.T) {
	const guessers = 50
	for name, c := range map[string]struct {
		owner  netip.Prefix
		pauses time.Duration
	}{
		"from another address":       {network(1), 2},
		"from the guessers' address": {network(0), guessers + 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			limit := newThrottle()
			defer guess(limit, guessers, func(int) netip.Prefix { return network(0) }, time.Hour)()
			time.Sleep(time.Second)
			start := time.Now()
			outcome := limit.compareInTurn(t.Context(), c.owner, func() bool { return true })
			if waited := time.Since(start); outcome != right || waited > c.pauses*guessPause {
				t.Errorf("%s: verdict %d after %v", name, outcome, waited)
			}
		})
	}
}
