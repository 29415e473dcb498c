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

// A roll calls the workers once a beat, and knows who answers.
type roll struct {
	*link
	call    call
	inbox   string
	changed chan struct{}
	quiet   func() // ends the calls

	mu      sync.Mutex
	present map[string]presence
	slots   int
}

type presence struct {
	answer
	silence int // in beats
}

// startRoll returns once the workers that are there have had time to answer.
func startRoll(ctx context.Context, l *link, c call) (*roll, error) {
	r := &roll{link: l, call: c, inbox: l.nc.NewInbox(), changed: make(chan struct{}, 1), present: map[string]presence{}}
	hello := make(chan *nats.Msg, 1)
	if _, err := l.nc.Subscribe(r.inbox, r.hear); err != nil {
		return nil, err
	} else if _, err := l.nc.ChanSubscribe(helloSubject, hello); err != nil {
		return nil, err
	}
	calling, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var caller sync.WaitGroup
	r.quiet = func() { cancel(); caller.Wait() }
	caller.Go(func() {
		for beat := time.Tick(l.Beat); calling.Err() == nil; {
			l.tell(rollSubject, r.inbox, c)
			select {
			case <-beat:
				r.age()
			case <-hello:
			case <-calling.Done():
			}
		}
	})
	select {
	case <-r.changed:
		time.Sleep(l.Beat / 100)
	case <-time.After(l.Beat):
	case <-ctx.Done():
	}
	return r, nil
}

func (r *roll) hear(m *nats.Msg) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var a answer
	// With no workers, the server itself replies with an empty message.
	if json.Unmarshal(m.Data, &a) == nil {
		if a.Slots = min(max(a.Slots, 0), MaxSlots); a.Declined || a.Stopped {
			a.Slots = 0
		}
		r.slots += a.Slots - r.present[a.Worker].Slots
		r.present[a.Worker] = presence{answer: a}
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *roll) age() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, p := range r.present {
		p.silence++
		if r.present[name] = p; p.silence > absentBeats {
			r.slots -= p.Slots
			delete(r.present, name)
		}
	}
}

// count returns how many jobs the willing workers can do at once.
func (r *roll) count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.slots
}

// refusals returns a line for each version whose workers decline, and each error that
// keeps workers from the jobs.
func (r *roll) refusals() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	lines := map[string]string{}
	for _, p := range r.present {
		if p.Declined {
			lines[p.Version] = fmt.Sprintf("worker %.80s declines: it is formic %.80s, and this is %s; run the same build on both", printable(p.Worker), printable(p.Version), r.Version)
		}
		if p.Trouble != "" {
			lines[p.Trouble] = fmt.Sprintf("worker %.80s cannot take jobs: %s",
				printable(p.Worker), printable(p.Trouble))
		}
	}
	return lines
}

// stop ends the calls, and tells the workers to drop the run's jobs.
func (r *roll) stop() {
	r.quiet()
	last := r.call
	last.Stop = true
	r.tell(rollSubject, r.inbox, last)
}
