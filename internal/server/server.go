// Package server puts a handler on the network: it listens, ends TLS, tells the person how to get
// in, and stops when they have finished or left.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"configui/internal/gate"
)

const (
	headerTimeout    = 10 * time.Second
	requestTimeout   = time.Minute
	responseTimeout  = 2 * time.Minute
	keepAliveTimeout = time.Minute
	maxHeaderBytes   = 64 << 10

	// lastPageDelay lets the page that answers Finish fetch its styles.
	lastPageDelay = time.Second
	shutdownGrace = 4 * time.Second
)

// Options say where a Server listens and whom it lets in.
type Options struct {
	Listen            string // "" for the default
	Remote            bool
	Prefix            string // "/config", or "" for the root
	Token             string // "" for a random one
	PublicURL         *url.URL
	Hosts             []string
	CertFile, KeyFile string
	IdleTimeout       time.Duration // 0 for none
	Machine           Machine
	Log               *slog.Logger
}

// Ending says why a Server stopped.
type Ending uint8

// The ways in which Serve ends.
const (
	Interrupted Ending = iota // its context ended
	Finished                  // Finish was called
	Idle                      // nobody signed in used it for Options.IdleTimeout
)

// String is the last line for the terminal.
func (e Ending) String() string {
	switch e {
	case Finished:
		return "Finished."
	case Idle:
		return "Stopped, because nobody has used the page for a while."
	default:
		return "Stopped."
	}
}

// Server is a bound address and the gate that guards it.
type Server struct {
	options     Options
	listener    net.Listener
	address     netip.AddrPort
	certificate *tls.Certificate // nil for plain HTTP
	gate        *gate.Gate
	connections *connections
	activity    chan struct{}
	finished    chan struct{}
	finishOnce  sync.Once
}

// New checks the certificate and binds the address. Serve releases it.
func New(o Options) (*Server, error) {
	s := &Server{
		options:     o,
		connections: newConnections(maxConnections),
		activity:    make(chan struct{}, 1),
		finished:    make(chan struct{}),
	}
	hosts := o.Hosts
	if o.Remote {
		hosts = append(o.Machine.names(), hosts...)
	}
	var err error
	switch {
	case o.CertFile != "":
		s.certificate, err = loadCertificate(o.CertFile, o.KeyFile)
	case o.Remote && o.PublicURL == nil:
		s.certificate, err = selfSign(hosts, o.Machine.Addresses)
	}
	if err != nil {
		return nil, err
	}
	s.gate, err = gate.New(gate.Config{
		Token:      o.Token,
		Prefix:     o.Prefix,
		Remote:     o.Remote,
		TLS:        s.certificate != nil,
		PublicURL:  o.PublicURL,
		Hosts:      hosts,
		Log:        o.Log,
		OnActivity: s.noteActivity,
		OnOwner:    s.connections.protect,
	})
	if err != nil {
		return nil, err
	}
	if s.listener, err = listen(o); err != nil {
		return nil, err
	}
	s.address = s.listener.Addr().(*net.TCPAddr).AddrPort()
	if s.certificate != nil {
		// Offering no ALPN keeps to HTTP/1.1, where the cap on connections caps requests too.
		s.listener = tls.NewListener(s.listener, &tls.Config{Certificates: []tls.Certificate{*s.certificate}})
	}
	return s, nil
}

// Gate is what the handler must ask about each request.
func (s *Server) Gate() *gate.Gate { return s.gate }

// Finish makes Serve return Finished. It may be called from a handler.
func (s *Server) Finish() { s.finishOnce.Do(func() { close(s.finished) }) }

// Serve answers requests until there is a reason to stop, then lets the owner's requests complete.
// When it returns, the address is free.
func (s *Server) Serve(ctx context.Context, handler http.Handler) (Ending, error) {
	web := &http.Server{
		Handler:                      s.connections.meter(handler),
		ReadHeaderTimeout:            headerTimeout,
		ReadTimeout:                  requestTimeout,
		WriteTimeout:                 responseTimeout,
		IdleTimeout:                  keepAliveTimeout,
		MaxHeaderBytes:               maxHeaderBytes,
		DisableGeneralOptionsHandler: true,
		ConnContext:                  withConnection,
		ConnState:                    s.connections.track,
		ErrorLog:                     newErrorLog(s.options.Log),
	}
	served := make(chan error, 1)
	go func() { served <- web.Serve(s.listener) }()
	ending, err := s.wait(ctx, served)
	if err != nil {
		web.Close()
		return ending, err
	}

	// Shutdown waits for any connection that is not idle, even one that never sent a byte.
	web.RegisterOnShutdown(s.connections.dropAnonymous)
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		web.Close()
	}
	if err := <-served; !errors.Is(err, http.ErrServerClosed) {
		return ending, err
	}
	if ctx.Err() != nil {
		ending = Interrupted
	}
	return ending, nil
}

func (s *Server) wait(ctx context.Context, served <-chan error) (Ending, error) {
	for {
		var idle <-chan time.Time
		if s.options.IdleTimeout > 0 {
			idle = time.After(s.options.IdleTimeout)
		}
		select {
		case <-s.activity:
		case <-idle:
			return Idle, nil
		case <-ctx.Done():
			return Interrupted, nil
		case err := <-served:
			return Interrupted, err
		case <-s.finished:
			select {
			case <-time.After(lastPageDelay):
			case <-ctx.Done():
			}
			return Finished, nil
		}
	}
}

func (s *Server) noteActivity() {
	select {
	case s.activity <- struct{}{}:
	default:
	}
}
