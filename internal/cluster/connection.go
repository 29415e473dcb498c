package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A connection comes back by itself when it is lost.
type connection struct {
	Options
	nc      *nats.Conn
	js      jetstream.JetStream
	address string     // without secrets
	fatal   chan error // what no reconnection will mend
	down    bool       // as the user was last told
	stuck   bool       // likewise: the server is there, but the run's streams are not
}

func connect(ctx context.Context, o Options) (*connection, error) {
	access, err := o.split()
	if err != nil {
		return nil, err
	}
	options, err := access.options()
	if err != nil {
		return nil, err
	}
	o.Beat = cmp.Or(o.Beat, time.Second)
	o.Keep = cmp.Or(o.Keep, 24*time.Hour)
	l := &connection{Options: o, address: access.URL, fatal: make(chan error, 1)}
	l.nc, err = nats.Connect(l.address, append(options,
		nats.Name("formic"), nats.Timeout(requestTimeout/2), nats.PingInterval(10*time.Second),
		nats.FlusherTimeout(requestTimeout), nats.MaxReconnects(-1),
		nats.ReconnectWait(l.Beat/4), nats.ReconnectJitter(l.Beat/4, l.Beat/4),
		nats.ReconnectBufSize(-1), // what was said to the old server would mislead the new
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				l.fail(fmt.Errorf("%s must allow this user the subjects formic.>, $JS.> and _INBOX.>: %w", l.address, err))
			}
		}),
		nats.ClosedHandler(func(nc *nats.Conn) {
			if err := nc.LastError(); err != nil {
				l.fail(refusal(l.address, err))
			}
		}),
	)...)
	if err != nil {
		return nil, refusal(l.address, err)
	}
	l.js, err = jetstream.New(l.nc, jetstream.WithDefaultTimeout(requestTimeout))
	if err == nil {
		_, err = l.js.AccountInfo(ctx)
	}
	if err == nil {
		return l, nil
	}
	l.nc.Close()
	switch {
	case len(l.fatal) > 0:
		return nil, <-l.fatal
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return nil, fmt.Errorf("%s has no JetStream for this user: start nats-server with -js", l.address)
	}
	return nil, fmt.Errorf("JetStream at %s does not answer: %w", l.address, err)
}

func (l *connection) fail(err error) {
	select {
	case l.fatal <- err:
	default:
	}
}

// up reports whether the server is there, and tells the user of a change.
func (l *connection) up() bool {
	l.sayChange(&l.down, !l.nc.IsConnected(), "lost "+l.address+"; waiting for it to come back", l.address+" is back")
	return !l.down
}

// sayChange tells the user when a trouble begins or ends. It keeps in told what they last heard.
func (l *connection) sayChange(told *bool, now bool, begun, ended string) {
	switch {
	case now && !*told:
		l.Say(begun)
	case !now && *told:
		l.Say(ended)
	}
	*told = now
}

// close sends what is still buffered, if that is quick.
func (l *connection) close() {
	if l.nc.IsConnected() {
		_ = l.nc.FlushTimeout(time.Second)
	}
	l.nc.Close()
}

// whileUp returns a context that ends with the connection, so that no request
// waits out its time for a server that has gone.
func (l *connection) whileUp(ctx context.Context, most time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, most)
	lost := l.nc.StatusChanged(nats.RECONNECTING, nats.CLOSED)
	go func() {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
		l.nc.RemoveStatusListener(lost)
	}()
	return ctx, cancel
}

// reportStreams tells the user when JetStream stops answering a server that is there, and when
// it answers again. It takes the outcome of each try that will be repeated.
func (l *connection) reportStreams(err error) {
	switch {
	case err == nil && l.stuck:
		l.stuck = false
		l.Say("the run's streams are back")
	case err != nil && !l.stuck && l.nc.IsConnected() && !errors.Is(err, context.Canceled):
		l.stuck = true
		l.Say(fmt.Sprintf("waiting for the run's streams at %s: %s", l.address, reason(err)))
	}
}

// JetStream's codes for errors.
const (
	codeNoPeers     = 10005 // no server of a cluster has room
	codeUnavailable = 10008 // as while servers elect a leader
	codeNotLeader   = 10009
	codeNoStorage   = 10047
	codeNeedsSize   = 10113
	codeStreamOff   = 10118 // the server that holds it is down
	codeConsumerOff = 10119
)

// answered reports whether an error is JetStream's, with one of these codes.
func answered(err error, codes ...jetstream.ErrorCode) bool {
	answer, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, answer.ErrorCode)
}

// refused reports whether the server said no, as it does when its disk or an
// account's quota is full. Any other error passes with time.
func refused(err error) bool {
	answer, ok := errors.AsType[*jetstream.APIError](err)
	return ok && answer.Code != 404 && !answered(err, codeUnavailable, codeNotLeader, codeStreamOff, codeConsumerOff)
}

// reason is an error's text without the client library's trimmings.
func reason(err error) string {
	if answer, ok := errors.AsType[*jetstream.APIError](err); ok {
		return printable(answer.Description)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "no answer"
	}
	return printable(strings.TrimPrefix(err.Error(), "nats: "))
}
