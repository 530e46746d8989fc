package probe

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"

	"configui/internal/connection"
	"configui/internal/message"
)

// replyLimit bounds all that one connection reads. The longest real replies are lists of models.
const replyLimit = 8 << 20

var errTooLong = errors.New("reply too long")

// network makes every connection of every test, so that none escapes the checks on addresses, time and size.
type network struct {
	lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	roots  *x509.CertPool // nil: the system's
}

func systemNetwork() network { return network{lookup: net.DefaultResolver.LookupNetIP} }

// dial connects to the very addresses that it checked, so a name cannot change its answer in between.
// The connection closes when ctx ends.
func (n network) dial(ctx context.Context, t connection.Target) (net.Conn, error) {
	addresses, err := n.lookup(ctx, "ip", t.Host)
	if err != nil || len(addresses) == 0 {
		return nil, unknownName(t.Host)
	}
	if slices.ContainsFunc(addresses, forbidden) {
		return nil, connection.Fail(connection.CauseAddress, message.New("{0} is a link-local or cloud metadata address, which is never contacted.", t.Host))
	}
	deadline, _ := ctx.Deadline()
	for i, address := range addresses {
		// Each address gets a share of the time, so that a silent one leaves some for the rest.
		dialer := net.Dialer{Timeout: time.Until(deadline) / time.Duration(len(addresses)-i)}
		conn, dialErr := dialer.DialContext(ctx, "tcp", netip.AddrPortFrom(address.Unmap(), t.Port).String())
		if dialErr == nil {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			return &boundedConn{Conn: conn, left: replyLimit}, nil
		}
		if err == nil {
			err = dialErr
		}
	}
	return nil, closedPort(t, addresses[0], err)
}

// open is dial, and then TLS if the target speaks it from the first byte.
func (n network) open(ctx context.Context, t connection.Target) (net.Conn, error) {
	conn, err := n.dial(ctx, t)
	if err != nil || t.Encryption != connection.FromStart {
		return conn, err
	}
	secured := tls.Client(conn, n.tlsConfig(t))
	return secured, secured.HandshakeContext(ctx)
}

// tlsConfig checks as much of the certificate as the app's own settings do.
func (n network) tlsConfig(t connection.Target) *tls.Config {
	config := &tls.Config{ServerName: t.ServerName, RootCAs: n.roots, InsecureSkipVerify: t.Trust != connection.CheckName}
	if t.Trust == connection.CheckIssuer {
		config.VerifyConnection = n.verifyIssuer
	}
	return config
}

func (n network) verifyIssuer(state tls.ConnectionState) error {
	options := x509.VerifyOptions{Roots: n.roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range state.PeerCertificates[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if _, err := state.PeerCertificates[0].Verify(options); err != nil {
		return &tls.CertificateVerificationError{Err: err}
	}
	return nil
}

// forbidden reports the addresses at which clouds hand out a machine's credentials.
func forbidden(address netip.Addr) bool {
	address = address.WithZone("").Unmap()
	if nat64 := netip.MustParsePrefix("64:ff9b::/96"); nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	switch address.String() {
	case "fd00:ec2::254", "fd20:ce::254", "100.100.100.200": // metadata outside link-local: AWS, Google, Alibaba
		return true
	}
	return address.IsLinkLocalUnicast() || address.IsLinkLocalMulticast()
}

func unknownName(host string) *connection.Failure {
	f := connection.Fail(connection.CauseName, message.New("The name {0} could not be found from this machine.", host))
	if !strings.Contains(host, ".") || strings.HasSuffix(host, ".docker.internal") {
		return f.Hinting(message.New("A Compose service name resolves only inside Compose, so it may still be right for the app."))
	}
	return f.Hinting(message.New("Check its spelling, and this machine's network."))
}

func closedPort(t connection.Target, address netip.Addr, err error) *connection.Failure {
	netErr, ok := errors.AsType[net.Error](err)
	if ok && netErr.Timeout() || errors.Is(err, syscall.EHOSTUNREACH) || errors.Is(err, syscall.ENETUNREACH) {
		return connection.Fail(connection.CausePort, message.New("Port {1} of {0} cannot be reached from this machine.", t.Host, t.Port)).
			Hinting(message.New("Check the host and the port, and whether a firewall is in the way."))
	}
	f := connection.Fail(connection.CausePort, message.New("Nothing listens on port {1} of {0}.", t.Host, t.Port))
	if address.IsLoopback() {
		return f.Hinting(message.New("Check the port, and that the server is running. Inside a container, localhost is the container itself."))
	}
	return f.Hinting(message.New("Check the port, and that the server is running."))
}

// boundedConn fails once it has read its allowance.
type boundedConn struct {
	net.Conn
	left int
}

func (c *boundedConn) Read(p []byte) (int, error) {
	if c.left == 0 {
		return 0, errTooLong
	}
	n, err := c.Conn.Read(p[:min(len(p), c.left)])
	c.left -= n
	return n, err
}
