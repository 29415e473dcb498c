package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// MaxSlots bounds what one worker's answer can add to a window.
const MaxSlots = 4096

// A poll calls the workers once a beat, and knows who answers.
type poll struct {
	*connection
	call     call
	inbox    string
	changed  chan struct{}
	endCalls func()

	mu      sync.Mutex
	present map[string]presence
}

type presence struct {
	answer
	silence int // in beats
}

// startPoll returns once the workers that are there have had time to answer.
func startPoll(ctx context.Context, l *connection, c call) (*poll, error) {
	p := &poll{connection: l, call: c, inbox: l.nc.NewInbox(), changed: make(chan struct{}, 1)}
	p.present = map[string]presence{}
	hello := make(chan *nats.Msg, 1)
	if _, err := l.nc.Subscribe(p.inbox, p.hear); err != nil {
		return nil, err
	}
	if _, err := l.nc.ChanSubscribe(helloSubject, hello); err != nil {
		return nil, err
	}
	calling, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var caller sync.WaitGroup
	p.endCalls = func() {
		cancel()
		caller.Wait()
	}
	caller.Go(func() {
		for beat := time.Tick(l.Beat); calling.Err() == nil; {
			l.tell(pollSubject, p.inbox, c)
			select {
			case <-beat:
				p.countSilence()
			case <-hello:
			case <-calling.Done():
			}
		}
	})
	select {
	case <-p.changed:
		time.Sleep(l.Beat / 100)
	case <-time.After(l.Beat):
	case <-ctx.Done():
	}
	return p, nil
}

func (p *poll) hear(m *nats.Msg) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var a answer
	// With no workers, the server itself replies with an empty message.
	if json.Unmarshal(m.Data, &a) == nil {
		a.Slots = min(max(a.Slots, 0), MaxSlots)
		if a.Declined || a.Stopped {
			a.Slots = 0
		}
		p.present[a.Worker] = presence{answer: a}
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (p *poll) countSilence() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name, w := range p.present {
		w.silence++
		p.present[name] = w
		if w.silence > absentBeats {
			delete(p.present, name)
		}
	}
}

// count returns how many jobs the willing workers can do at once.
func (p *poll) count() (slots int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.present {
		slots += w.Slots
	}
	return slots
}

// refusals returns a line for each version whose workers decline, and each error that
// keeps workers from the jobs.
func (p *poll) refusals() map[string]string {
	p.mu.Lock()
	defer p.mu.Unlock()
	lines := map[string]string{}
	for _, w := range p.present {
		if w.Declined {
			lines[w.Version] = fmt.Sprintf("worker %.80s declines: it is formic %.80s, and this is %s; "+
				"run the same build on both", printable(w.Worker), printable(w.Version), p.Version)
		}
		if w.Trouble != "" {
			lines[w.Trouble] = fmt.Sprintf("worker %.80s cannot take jobs: %s",
				printable(w.Worker), printable(w.Trouble))
		}
	}
	return lines
}

// stop ends the calls, and tells the workers to drop the run's jobs.
func (p *poll) stop() {
	p.endCalls()
	last := p.call
	last.Stop = true
	p.tell(pollSubject, p.inbox, last)
}
