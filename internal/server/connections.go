package server

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync"

	"configui/internal/gate"
)

const (
	maxConnections = 256

	// A form is read before its sender is known, so that typed input survives an expired session.
	// This bounds what all such bodies together may hold in memory.
	maxAnonymousBytes = 32 << 20
)

// connections caps the open connections. At the cap a newcomer is not kept waiting, which would let
// idle connections shut the owner out: an anonymous connection is closed to make room.
type connections struct {
	limit int

	mu       sync.Mutex
	open     map[net.Conn]*connection
	clock    uint64 // counts changes of state
	stopping bool
}

type connection struct {
	network netip.Prefix
	changed uint64
	busy    bool
	body    int  // bytes read of the request under way
	owners  bool // its latest request had a session or the token
}

func newConnections(limit int) *connections {
	return &connections{limit: limit, open: map[net.Conn]*connection{}}
}

type connectionKey struct{}

func withConnection(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, conn)
}

func connectionOf(r *http.Request) net.Conn {
	conn, _ := r.Context().Value(connectionKey{}).(net.Conn)
	return conn
}

// track is an http.Server's ConnState.
func (c *connections) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clock++
	known := c.open[conn]
	switch {
	case state == http.StateNew:
		c.add(conn)
	case known == nil:
	case state == http.StateActive:
		// A proxy may carry an anonymous request on the connection that carried the owner's.
		known.changed, known.busy, known.owners = c.clock, true, false
	case state == http.StateIdle:
		known.changed, known.busy, known.body = c.clock, false, 0
	default:
		delete(c.open, conn)
	}
}

// protect marks the connection of a request that the gate has let in.
func (c *connections) protect(r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.open[connectionOf(r)]; known != nil {
		known.owners = true
	}
}

// meter counts what the handler reads of each body.
func (c *connections) meter(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		metered := *r
		metered.Body = meteredBody{ReadCloser: r.Body, connections: c, conn: connectionOf(r)}
		next.ServeHTTP(w, &metered)
	})
}

type meteredBody struct {
	io.ReadCloser
	connections *connections
	conn        net.Conn
}

func (b meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.connections.charge(b.conn, n)
	return n, err
}

// charge closes the connection with the largest body once anonymous senders have sent too much between them.
func (c *connections) charge(reader net.Conn, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.open[reader]; known != nil {
		known.body += bytes
	}
	var largest net.Conn
	var total, most int
	for conn, known := range c.open {
		if known.owners {
			continue
		}
		if total += known.body; known.body > most {
			largest, most = conn, known.body
		}
	}
	if total > maxAnonymousBytes {
		c.drop(largest)
	}
}

// dropAnonymous closes all but the owner's connections, and any that arrive later.
func (c *connections) dropAnonymous() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopping = true
	for conn, known := range c.open {
		if !known.owners {
			c.drop(conn)
		}
	}
}

func (c *connections) add(conn net.Conn) {
	if c.stopping || len(c.open) >= c.limit && !c.makeRoom() {
		c.drop(conn)
		return
	}
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String())
	c.open[conn] = &connection{network: gate.Network(peer.Addr()), changed: c.clock}
}

// makeRoom closes the stalest connection of the network with the most anonymous connections, or
// failing that an idle one of the owner's.
func (c *connections) makeRoom() bool {
	crowds := map[netip.Prefix]int{}
	for _, known := range c.open {
		if !known.owners {
			crowds[known.network]++
		}
	}
	var victim net.Conn
	var victimCrowd int
	for conn, known := range c.open {
		crowd := crowds[known.network]
		if known.owners {
			if known.busy {
				continue
			}
			crowd = 0
		}
		if victim == nil || crowd > victimCrowd || crowd == victimCrowd && known.changed < c.open[victim].changed {
			victim, victimCrowd = conn, crowd
		}
	}
	if victim != nil {
		c.drop(victim)
	}
	return victim != nil
}

func (c *connections) drop(conn net.Conn) {
	delete(c.open, conn)
	if encrypted, ok := conn.(*tls.Conn); ok {
		conn = encrypted.NetConn() // closing the TLS layer would wait for a peer that does not read
	}
	conn.Close()
}
