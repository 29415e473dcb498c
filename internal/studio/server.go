// Package studio is formic in a browser: a server for the page, and the same page as a static site.
package studio

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	maxTabs        = 16
	maxHTTPHeaders = 64 << 10 // cookies of other programs on this host count too
)

// A Server serves the page and its rooms.
type Server struct {
	names   []string
	page    servedPage
	rooms   []room
	runner  stage.Runner
	timeout time.Duration // for a page to answer a ping, or take a message
	tabs    chan struct{} // holds one for each tab
}

// NewServer returns a server whose exports run the program at that path. It answers
// to IP addresses, to localhost, and to any names given.
func NewServer(program string, names ...string) (*Server, error) {
	runner, err := newProcess(program)
	return &Server{
		names: append(names, "localhost"), page: newServedPage(), rooms: rooms, runner: runner,
		timeout: time.Minute, tabs: make(chan struct{}, maxTabs),
	}, err
}

// Serve serves until ctx ends. By the time that it returns, every room and export has stopped.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	serving, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	var playing sync.RWMutex // each tab reads, so that the end can wait for all
	mux := http.NewServeMux()
	mux.Handle("GET /", s.page)
	mux.HandleFunc("GET /engine/{room}", func(w http.ResponseWriter, r *http.Request) {
		playing.RLock()
		defer playing.RUnlock()
		s.play(serving, w, r)
	})
	server := &http.Server{
		Handler: s.guard(mux), MaxHeaderBytes: maxHTTPHeaders,
		ReadTimeout: s.timeout, WriteTimeout: s.timeout, // a socket is freed from these
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	err := server.Serve(listener)
	stop(errors.New("the studio has stopped. Run formic studio again, then reconnect"))
	playing.Lock()
	defer playing.Unlock()
	if ctx.Err() != nil {
		err = nil
	}
	_ = server.Close()
	return err
}

// guard refuses a request that is addressed to another name, which is how a web
// site would reach this server after pointing its own name here.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The rest of the policy is in index.html, so that the static site has it too.
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		if !s.answersTo((&url.URL{Host: r.Host}).Hostname()) {
			const refusal = "The studio does not answer to this name. Use its IP address, or give the name to --listen."
			http.Error(w, refusal, http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) answersTo(host string) bool {
	_, err := netip.ParseAddr(host)
	isHost := func(name string) bool { return name != "" && strings.EqualFold(name, host) }
	return err == nil || slices.ContainsFunc(s.names, isHost)
}

// play runs a room for a tab. A refusal that the page should show is given as the reason for closing.
func (s *Server) play(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	i := slices.IndexFunc(s.rooms, func(known room) bool { return known.name == r.PathValue("room") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	if r.Header.Get("Origin") != "http://"+r.Host {
		http.Error(w, "Only the studio's own page may open a room.", http.StatusForbidden)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // it has answered
	}
	if r.URL.Query().Get("version") != s.page.version {
		_ = conn.Close(statusOutdated, "this page is from another version of formic")
		return
	}
	select {
	case s.tabs <- struct{}{}:
		defer func() { <-s.tabs }()
		s.serveSocket(ctx, conn, s.rooms[i])
	default:
		reason := fmt.Sprintf("the studio is open in %d tabs already. Close one, then reconnect", cap(s.tabs))
		_ = conn.Close(websocket.StatusTryAgainLater, reason)
	}
}
