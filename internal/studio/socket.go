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
	farewellTime                        = time.Second
)

// A socket is a [stage.Link]. The library drops a connection without a word when the
// context of a read or write ends, so those use line, which outlasts the farewell.
type socket struct {
	conn     *websocket.Conn
	line     context.Context
	drop     context.CancelFunc
	patience time.Duration
}

// serveSocket runs serve, and tells the page why it ended.
func serveSocket(ctx context.Context, conn *websocket.Conn, patience time.Duration, serve func(context.Context, stage.Link) error) {
	s := &socket{conn: conn, patience: patience}
	s.line, s.drop = context.WithCancel(context.WithoutCancel(ctx))
	defer s.drop()
	conn.SetReadLimit(stage.MaxMessage)
	go s.ping()
	s.close(serve(ctx, s))
}

// ping drops a page that has gone without saying so.
func (s *socket) ping() {
	defer s.drop()
	for {
		select {
		case <-s.line.Done():
			return
		case <-time.After(s.patience / 2):
		}
		ctx, stop := context.WithTimeout(s.line, s.patience)
		err := s.conn.Ping(ctx)
		if stop(); err != nil {
			return
		}
	}
}

func (s *socket) close(why error) {
	time.AfterFunc(farewellTime, s.drop)
	reason := why.Error()
	_ = s.conn.Close(websocket.StatusGoingAway, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], ""))
}

// closeAfter closes the socket if ctx ends before the result is called.
func (s *socket) closeAfter(ctx context.Context) func() bool {
	return context.AfterFunc(ctx, func() { s.close(context.Cause(ctx)) })
}

func (s *socket) Read(ctx context.Context) ([]byte, error) {
	defer s.closeAfter(ctx)()
	_, message, err := s.conn.Read(s.line)
	return message, err
}

func (s *socket) Write(ctx context.Context, message []byte) error {
	defer s.closeAfter(ctx)()
	line, stop := context.WithTimeout(s.line, s.patience)
	defer stop()
	return s.conn.Write(line, websocket.MessageBinary, message)
}
