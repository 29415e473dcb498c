//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/tool"
)

// studioPort is fixed because a browser keeps drafts by port.
const (
	studioPort  = 3676
	studioPorts = 10 // are tried in turn
)

func serveStudio(address string, open, asJSON bool) error {
	host, ports, err := studioAddress(address)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	program, err := os.Executable()
	if err != nil {
		return tool.Failed(err)
	}
	listener, err := listenOnFirst(host, ports)
	if err != nil {
		return tool.Failed(err)
	}
	defer listener.Close()
	at := *listener.Addr().(*net.TCPAddr)
	names := []string{host}
	if !at.IP.IsLoopback() {
		fmt.Fprintln(stderr, "formic: warning: the studio has no password,",
			"so anyone who can reach this machine can use its processor and memory")
		machine, _ := os.Hostname()
		names = append(names, machine, machine+".local")
	}
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	server, err := studio.NewServer(program, names...)
	if err != nil {
		return tool.Failed(err)
	}
	url := "http://" + at.String() + "/"
	if !asJSON {
		fmt.Fprintf(stdout, "The studio is at %s (Ctrl-C stops it)\n", url)
	} else if err := printJSON(map[string]string{"url": url}); err != nil {
		return err
	}
	if open && isTerminal(os.Stdout) {
		go studio.Browse(url)
	}
	return tool.Failed(server.Serve(ctx, listener))
}

// studioAddress reads HOST, PORT, :PORT or HOST:PORT. Only a host that is named is other than loopback.
func studioAddress(address string) (host string, ports []int, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil && strings.Trim(address, "-0123456789") == "" {
		port = address
	} else if err != nil {
		host = strings.Trim(address, "[]")
	}
	host = cmp.Or(host, "127.0.0.1")
	n, err := strconv.ParseUint(cmp.Or(port, "0"), 10, 16)
	if err != nil || strings.ContainsAny(host, "/ ") {
		return "", nil, fmt.Errorf("--listen %.60q: give a port from 0 to 65535, a host, or both, as in 127.0.0.1:8080",
			address)
	}
	if port != "" {
		return host, []int{int(n)}, nil
	}
	for i := range studioPorts {
		ports = append(ports, studioPort+i)
	}
	return host, ports, nil
}

func listenOnFirst(host string, ports []int) (listener net.Listener, err error) {
	for _, port := range ports {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
		if err != nil {
			continue
		}
		if port != ports[0] {
			fmt.Fprintf(stderr, "formic: port %d is taken, perhaps by another studio; "+
				"drafts that your browser kept for it will not show on port %d\n", ports[0], port)
		}
		return listener, nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	first := net.JoinHostPort(host, strconv.Itoa(ports[0]))
	return nil, fmt.Errorf("cannot listen on %s (%w): give --listen another address", first, err)
}
