package studio

import (
	"context"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	// statusOutdated tells the page to load itself again.
	statusOutdated websocket.StatusCode = 4000
	maxReason                           = 123 // bytes, by the protocol
	closingTime                         = time.Second
)

// A socket is a [stage.Link]. The library drops a connection without a word when the
// context of a read or write ends, so those use lifetime, which outlasts the closing message.
type socket struct {
	conn     *websocket.Conn
	lifetime context.Context
	drop     context.CancelFunc
	timeout  time.Duration
}

// serveSocket plays a room, and tells the page why it ended.
func (s *Server) serveSocket(ctx context.Context, conn *websocket.Conn, r room) {
	link := &socket{conn: conn, timeout: s.timeout}
	link.lifetime, link.drop = context.WithCancel(context.WithoutCancel(ctx))
	defer link.drop()
	conn.SetReadLimit(stage.MaxMessage)
	go link.ping()
	link.close(stage.Serve(ctx, link, r.open, s.runner))
}

// ping drops a page that has gone without saying so.
func (s *socket) ping() {
	defer s.drop()
	for {
		select {
		case <-s.lifetime.Done():
			return
		case <-time.After(s.timeout / 2):
		}
		ctx, stop := context.WithTimeout(s.lifetime, s.timeout)
		err := s.conn.Ping(ctx)
		stop()
		if err != nil {
			return
		}
	}
}

func (s *socket) close(why error) {
	time.AfterFunc(closingTime, s.drop)
	reason := why.Error()
	_ = s.conn.Close(websocket.StatusGoingAway, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], ""))
}

// closeAfter closes the socket if ctx ends before the result is called.
func (s *socket) closeAfter(ctx context.Context) func() bool {
	return context.AfterFunc(ctx, func() { s.close(context.Cause(ctx)) })
}

func (s *socket) Read(ctx context.Context) ([]byte, error) {
	defer s.closeAfter(ctx)()
	_, message, err := s.conn.Read(s.lifetime)
	return message, err
}

func (s *socket) Write(ctx context.Context, message []byte) error {
	defer s.closeAfter(ctx)()
	writing, stop := context.WithTimeout(s.lifetime, s.timeout)
	defer stop()
	return s.conn.Write(writing, websocket.MessageBinary, message)
}
