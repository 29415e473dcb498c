//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

type studioCommand struct {
	listen, folder string
	noOpen, json   bool

	host  string // of --listen
	ports []int
}

func newStudio() tool.Tool {
	c := new(studioCommand)
	return tool.Tool{
		Name: "studio", Short: "Open all of formic in a browser", Prepare: c.prepare,
		Long: `Serve a page with a room for each of formic's tools, until Ctrl-C. With --export, write
the same page as a static site for any web host.`,
		Examples: `  formic studio
  formic studio --listen 0 --no-open --json`,
		Settings: setting.Table{
			setting.Of(&c.listen, "listen", setting.Words("ADDRESS"),
				"serve on a port (0 is any), a host, or HOST:PORT (default 127.0.0.1:3676)"),
			setting.Of(&c.noOpen, "no-open", setting.OnOff(), "open no browser"),
			setting.Of(&c.json, "json", setting.OnOff(), "print the result as JSON"),
			setting.Of(&c.folder, "export", setting.FolderPath(),
				"write the studio into DIR as a static site, and serve nothing"),
		},
	}
}

func (c *studioCommand) prepare(env *tool.Env) (_ tool.Job, err error) {
	if c.folder != "" && c.listen != "" {
		return nil, errors.New("--export serves nothing: leave out --listen")
	}
	if c.folder != "" {
		return c.export, nil
	}
	env.Serving = true
	c.host, c.ports, err = studioAddress(c.listen)
	return c.serve, err
}

func (c *studioCommand) export(ctx context.Context) (tool.Report, error) {
	bar := newProgress("module", int64(len(studio.Modules())))
	bar.began = time.Time{} // at once, since the first can take a minute
	site, err := studio.Export(ctx, c.folder, func(done int) { bar.Set(int64(done)) })
	bar.Close()
	switch {
	case err != nil && ctx.Err() != nil:
		fmt.Fprintln(stderr, "Interrupted: nothing was written.")
		return nil, errInterrupted
	case err != nil:
		return nil, err
	case c.json:
		return nil, printJSON(site)
	}
	return tool.Text(fmt.Sprintf("Wrote the studio to %s: %s, %.1f MB. Put that folder on any web host.\n",
		site.Folder, words.Count(site.Files, "file"), float64(site.Bytes)/1e6)), nil
}

// studioPort is fixed because a browser keeps drafts by port.
const (
	studioPort  = 3676
	studioPorts = 10 // are tried in turn
)

func (c *studioCommand) serve(ctx context.Context) (tool.Report, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	listener, err := listenOnFirst(c.host, c.ports)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	at := *listener.Addr().(*net.TCPAddr)
	names := []string{c.host}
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
		return nil, err
	}
	url := "http://" + at.String() + "/"
	if !c.json {
		fmt.Fprintf(stdout, "The studio is at %s (Ctrl-C stops it)\n", url)
	} else if err := printJSON(map[string]string{"url": url}); err != nil {
		return nil, err
	}
	if !c.noOpen && isTerminal(os.Stdout) {
		go studio.Browse(url)
	}
	return nil, server.Serve(ctx, listener)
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
