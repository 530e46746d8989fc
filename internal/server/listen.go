package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
)

const (
	defaultLocalAddress  = "127.0.0.1:8765"
	defaultRemoteAddress = ":8765"
	anyFreeLocalAddress  = "127.0.0.1:0"
)

func listen(o Options) (net.Listener, error) {
	if o.Remote {
		return listenOn(cmp.Or(o.Listen, defaultRemoteAddress), true)
	}
	listener, err := listenOn(cmp.Or(o.Listen, defaultLocalAddress), false)
	// A chosen address, a published port and a proxy's upstream are each relied on by someone.
	if err != nil && o.Listen == "" && o.PublicURL == nil {
		return listenOn(anyFreeLocalAddress, false)
	}
	return listener, err
}

func listenOn(text string, remote bool) (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", text)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q (%w): give --listen as HOST:PORT, such as %s", text, err, defaultLocalAddress)
	}
	if !remote && !address.IP.IsLoopback() {
		return nil, fmt.Errorf("other machines could reach %q: pass --remote to let them in with the token, or listen on 127.0.0.1:%d", text, address.Port)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		if cause, ok := errors.AsType[*os.SyscallError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("cannot listen on %q (%w): give --listen one of this machine's addresses and a free port", text, err)
	}
	return listener, nil
}
