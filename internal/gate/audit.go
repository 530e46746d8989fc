package gate

import (
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	refusalLines     = 20
	refusalLineEvery = 10 * time.Second
)

// auditLog records who came in and who was turned away. Those turned away get a ration of lines, so that
// they can neither fill a disk nor scroll the owner's lines away.
type auditLog struct {
	log     *slog.Logger
	ration  *rate.Limiter
	skipped atomic.Int64
}

func newAuditLog(log *slog.Logger) *auditLog {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return &auditLog{log: log, ration: rate.NewLimiter(rate.Every(refusalLineEvery), refusalLines)}
}

func (a *auditLog) owner(r *http.Request, event string, args ...any) {
	a.about(r).Info(event, args...)
}

func (a *auditLog) refusal(r *http.Request, event string, args ...any) {
	if !a.ration.Allow() {
		a.skipped.Add(1)
		return
	}
	if skipped := a.skipped.Swap(0); skipped > 0 {
		args = append(args, "unlogged_before", skipped)
	}
	a.about(r).Warn(event, args...)
}

// about names the peer and, where that may be a proxy, whom it claims to speak for. The claim is
// for the log's reader alone.
func (a *auditLog) about(r *http.Request) *slog.Logger {
	log := a.log.With("peer", Peer(r).String())
	hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	lastHop := strings.TrimSpace(hops[strings.LastIndexByte(hops, ',')+1:])
	if claimed, err := netip.ParseAddr(lastHop); err == nil {
		return log.With("forwarded_for", claimed.WithZone("").String())
	}
	return log
}
