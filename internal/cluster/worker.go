package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/formic-lab/formic/batch"
)

// A Worker does the jobs of every [Runner] on a server.
type Worker struct {
	Name  string // unlike any other worker's
	Slots int    // jobs at once
	Tasks []batch.Task
	// Ready is called once it is listening, with the server's address less any secret.
	Ready func(address string)
}

// A workLoop is the state of Serve. One goroutine owns it, but for the channels.
type workLoop struct {
	*connection
	Worker
	clients  map[runID]*client
	declined map[runID]int // beats since each called
	held     int           // jobs running, or waiting for a slot
	counted  time.Time
	finished int
	slots    chan struct{}
	events   chan func() // run by the owner
	open     int         // jobs that the server has yet to hear the end of
}

// A client is a run that a worker serves.
type client struct {
	call
	reply    string
	parts    *partCache
	working  context.Context
	stop     context.CancelFunc
	silence  int           // in beats
	used     time.Duration // of slots
	held     int
	open     int // jobs and requests under way
	consumer jetstream.Consumer
	asked    time.Time // zero unless a request for jobs is out
	unfilled bool      // the last request went unfilled
	failing  time.Time // since when every request has failed, or zero
	trouble  string    // why, once the user has been told
}

// Serve works until ctx ends, gives back the jobs in hand, and returns how many it
// has finished. It calls Say on the caller's goroutine.
func (w Worker) Serve(ctx context.Context, o Options) (finished int, err error) {
	l, err := connect(ctx, o)
	if err != nil {
		return 0, err
	}
	defer l.close()
	calls := make(chan *nats.Msg, 1024)
	if _, err := l.nc.ChanSubscribe(pollSubject, calls); err != nil {
		return 0, err
	}
	s := &workLoop{
		connection: l, Worker: w, clients: map[runID]*client{}, declined: map[runID]int{},
		slots: make(chan struct{}, w.Slots), events: make(chan func()),
	}
	l.deleteExpired(ctx)
	_ = l.nc.Publish(helloSubject, nil) // the next beat would do as well
	w.Ready(l.address)
	beat, tidy := time.Tick(l.Beat), time.Tick(l.Keep/24)
	for ctx.Err() == nil && err == nil {
		select {
		case <-s.ask():
		case m := <-calls:
			s.hear(ctx, m)
		case event := <-s.events:
			s.countTime()
			event()
		case <-beat:
			s.countSilence()
		case <-tidy:
			l.deleteExpired(ctx)
		case err = <-l.fatal:
		case <-ctx.Done():
		}
	}
	for _, c := range s.clients {
		s.drop(c)
	}
	for s.open > 0 {
		(<-s.events)()
	}
	return s.finished, err
}

func (s *workLoop) hear(ctx context.Context, m *nats.Msg) {
	var heard call
	if json.Unmarshal(m.Data, &heard) != nil {
		return
	}
	c := s.clients[heard.Run]
	switch {
	case heard.Version != s.Version:
		if _, said := s.declined[heard.Run]; !said {
			s.Say(fmt.Sprintf("declined %.40s: it is from formic %.80s, and this is %s; run the same build on both",
				printable(heard.Title), printable(heard.Version), s.Version))
		}
		s.declined[heard.Run] = 0
		s.tell(m.Reply, "", answer{Worker: s.Name, Version: s.Version, Declined: true})
	case heard.Stop && c != nil:
		c.reply = m.Reply
		s.drop(c)
	case !heard.Stop && heard.Run.valid():
		if c == nil {
			c = &client{call: heard, parts: s.newPartCache(heard.Run)}
			c.working, c.stop = context.WithCancel(ctx)
			if others := s.byUse(); len(others) > 0 {
				c.used = others[0].used
			}
			s.clients[heard.Run] = c
			s.Say(fmt.Sprintf("working for %.40s (run %.8s)", printable(c.Title), c.Run))
		}
		c.reply = m.Reply
		c.silence = 0
		s.tell(m.Reply, "", answer{Worker: s.Name, Version: s.Version, Slots: s.Slots, Trouble: c.trouble})
	}
}

// countSilence counts a beat of silence against each run, unless the server is to blame.
func (s *workLoop) countSilence() {
	if !s.up() {
		return
	}
	for _, c := range s.clients {
		c.silence++
		if c.silence > abandonBeats {
			s.Say(fmt.Sprintf("run %.8s has fallen silent; leaving it", c.Run))
			s.drop(c)
		}
	}
	for id := range s.declined {
		s.declined[id]++
		if s.declined[id] > abandonBeats {
			delete(s.declined, id)
		}
	}
}

func (s *workLoop) drop(c *client) {
	delete(s.clients, c.Run)
	c.stop()
	s.countOpen(c, 0)
}

// countOpen counts what is under way for a run, and tells its runner once that is nothing.
func (s *workLoop) countOpen(c *client, change int) {
	s.open += change
	c.open += change
	if c.open == 0 && c.working.Err() != nil {
		s.tell(c.reply, "", answer{Worker: s.Name, Version: s.Version, Stopped: true})
	}
}

// countTime adds to each run the time for which it has held slots since the last call.
func (s *workLoop) countTime() {
	now := time.Now()
	for _, c := range s.clients {
		c.used += time.Duration(c.held) * now.Sub(s.counted)
	}
	s.counted = now
}

func (s *workLoop) byUse() []*client {
	return slices.SortedFunc(maps.Values(s.clients), func(a, b *client) int { return cmp.Compare(a.used, b.used) })
}

// ask offers the free slots to the run that has had least time, and to the next only
// if that one has no jobs. It returns when to ask again, should nothing happen first.
func (s *workLoop) ask() <-chan time.Time {
	if s.held >= s.Slots {
		return nil
	}
	clients := slices.DeleteFunc(s.byUse(), func(c *client) bool { return c.silence >= absentBeats })
	for i, c := range clients {
		if c.asked.IsZero() {
			c.asked = time.Now()
			s.countOpen(c, 1)
			go s.fetch(c, c.consumer, max((s.Slots-s.held)/len(clients), 1))
		}
		if wait := s.Beat/40 - time.Since(c.asked); !c.unfilled && wait > 0 {
			return time.After(wait)
		}
		// A run saves up no claim while it has nothing to do.
		c.unfilled = true
		if i+1 < len(clients) {
			c.used = clients[i+1].used
		}
	}
	return nil
}

func (s *workLoop) fetch(c *client, consumer jetstream.Consumer, most int) {
	// A job that is on its way when the run stops must arrive, to be given back.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.working), max(2*s.Beat, 2*time.Second))
	defer cancel()
	defer context.AfterFunc(c.working, func() { time.AfterFunc(withdrawal, cancel) })()
	var err error
	var jobs jetstream.MessageBatch
	if consumer == nil {
		consumer, err = s.js.Consumer(ctx, c.Run.jobStream(), consumerName)
	}
	if err == nil {
		if limit := consumer.CachedInfo().Config.MaxRequestBatch; limit > 0 {
			most = min(most, limit)
		}
		jobs, err = consumer.Fetch(most, jetstream.FetchContext(ctx))
	}
	if err == nil {
		for m := range jobs.Messages() {
			s.events <- func() { s.start(c, m) }
		}
		err = jobs.Error()
	}
	if err != nil { // the runner or the server will mend it
		consumer = nil
		pause(ctx, s.Beat/4)
	}
	s.events <- func() {
		c.consumer = consumer
		c.asked = time.Time{}
		s.reportTrouble(c, err)
		s.countOpen(c, -1)
	}
}

// reportTrouble takes the outcome of each request for jobs, and tells the user of an error
// that keeps coming back. A server or a runner that has gone is reported elsewhere.
func (s *workLoop) reportTrouble(c *client, err error) {
	switch {
	case err == nil || !s.nc.IsConnected() || c.working.Err() != nil:
		c.failing, c.trouble = time.Time{}, ""
	case c.failing.IsZero():
		c.failing = time.Now()
	case c.trouble == "" && time.Since(c.failing) > absentBeats*s.Beat:
		c.trouble = reason(err)
		s.Say(fmt.Sprintf("cannot take the jobs of run %.8s: %s; still trying", c.Run, c.trouble))
	}
}

func (s *workLoop) start(c *client, m jetstream.Msg) {
	s.held++
	c.held++
	c.unfilled = false
	s.countOpen(c, 1)
	free := func() {
		s.held--
		c.held--
	}
	go func() {
		finished := s.do(c.working, c.parts, m, func() { s.events <- free })
		s.events <- func() {
			s.countOpen(c, -1)
			if finished {
				s.finished++
			}
		}
	}()
}

// pause waits, and reports whether ctx is still going.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
