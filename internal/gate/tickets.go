package gate

import (
	"crypto/sha256"
	"crypto/subtle"
	"maps"
	"sync"
	"time"
)

// digest stands in for a secret, so that neither a comparison nor a map lookup takes a time that
// depends on the secret's length or on how much of it was guessed.
type digest [sha256.Size]byte

func digestOf(secret string) digest { return sha256.Sum256([]byte(secret)) }

func (d digest) equals(other digest) bool { return subtle.ConstantTimeCompare(d[:], other[:]) == 1 }

const maxTickets = 256

// tickets are random secrets that expire: the sign-in codes, and the sessions' IDs.
type tickets struct {
	idleLimit, lifetime time.Duration

	mu   sync.Mutex
	live map[digest]ticket
}

type ticket struct {
	holder       string
	issued, used time.Time
}

func newTickets(idleLimit, lifetime time.Duration) *tickets {
	return &tickets{idleLimit: idleLimit, lifetime: lifetime, live: map[digest]ticket{}}
}

// issue voids the holder's earlier ticket, unless the holder is "".
func (t *tickets) issue(holder string) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if holder != "" {
		maps.DeleteFunc(t.live, func(_ digest, held ticket) bool { return held.holder == holder })
	}
	if len(t.live) >= maxTickets {
		t.dropLeastUsed()
	}
	secret, now := newSecret(), wallClock()
	t.live[digestOf(secret)] = ticket{holder: holder, issued: now, used: now}
	return secret
}

// renew reports whether the ticket is good, and restarts its idle time.
func (t *tickets) renew(secret string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := digestOf(secret)
	held, good := t.take(key)
	if good {
		held.used = wallClock()
		t.live[key] = held
	}
	return good
}

// redeem reports whether the ticket was good, and voids it.
func (t *tickets) redeem(secret string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, good := t.take(digestOf(secret))
	return good
}

func (t *tickets) take(key digest) (held ticket, good bool) {
	held, found := t.live[key]
	delete(t.live, key)
	now := wallClock()
	return held, found && now.Sub(held.used) < t.idleLimit && now.Sub(held.issued) < t.lifetime
}

func (t *tickets) dropLeastUsed() {
	var oldest digest
	var oldestUse time.Time
	for key, held := range t.live {
		if oldestUse.IsZero() || held.used.Before(oldestUse) {
			oldest, oldestUse = key, held.used
		}
	}
	delete(t.live, oldest)
}

// wallClock leaves out the monotonic reading, which may stand still while a laptop sleeps.
func wallClock() time.Time { return time.Now().Round(0) }
