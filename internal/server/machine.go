package server

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

// Machine is what the way in depends on: where configui runs and how the person got there.
type Machine struct {
	Hostname  string
	Addresses []netip.Addr // those that another machine might reach, IPv4 first
	Container bool
	SSH       *SSHLogin // nil unless started over SSH
}

// SSHLogin is how the person reached this machine.
type SSHLogin struct{ User, Host, Port string }

// ThisMachine looks around. What it cannot learn it leaves out, which costs only a hint or a link.
func ThisMachine() Machine {
	m := Machine{Container: inContainer(), SSH: sshLogin(os.Getenv("SSH_CONNECTION"), os.Getenv("USER"))}
	m.Hostname, _ = os.Hostname()
	networks, _ := net.InterfaceAddrs()
	for _, network := range networks {
		if prefix, err := netip.ParsePrefix(network.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			m.Addresses = append(m.Addresses, prefix.Addr())
		}
	}
	slices.SortStableFunc(m.Addresses, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return m
}

// names are the machine's own: in full, short, and as multicast DNS announces it.
func (m Machine) names() []string {
	if m.Hostname == "" {
		return nil
	}
	short, _, _ := strings.Cut(m.Hostname, ".")
	return slices.Compact([]string{short, m.Hostname, short + ".local"})
}

func inContainer() bool {
	for _, marker := range []string{"/.dockerenv", "/run/.containerenv"} {
		if _, err := os.Stat(marker); err == nil {
			return true
		}
	}
	return os.Getenv("container") != "" || os.Getenv("KUBERNETES_SERVICE_HOST") != ""
}

// sshLogin reads SSH_CONNECTION: the client's address and port, then the server's.
func sshLogin(connection, user string) *SSHLogin {
	parts := strings.Fields(connection)
	if len(parts) != 4 {
		return nil
	}
	return &SSHLogin{User: user, Host: parts[2], Port: parts[3]}
}
