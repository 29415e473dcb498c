package stage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"sync"
	"time"

	"github.com/formic-lab/formic/internal/words"
)

const (
	slice       = 12 * time.Millisecond
	frameTime   = 16 * time.Millisecond
	longestGap  = 250 * time.Millisecond // that a room is told has elapsed
	showTimeout = 5 * time.Second        // for an update to be shown, before the room rests
	never       = time.Hour              // a wait that ends with nothing to do
	maxSettings = 256                    // in a link
)

type session struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	link    Link
	runner  Runner
	history *History
	view    View
	buffer  []byte

	tasks  chan func() // requests and finished jobs, for the room's goroutine
	serial int

	jobs    map[string]*job
	working sync.WaitGroup

	pace     Pace
	changed  bool // something has happened since the room last advanced
	advanced time.Time
	export   string // the chosen one
	screen   screen
	store    store
}

// Serve opens a room for the page at the other end of link, and plays it until the
// link fails or ctx ends. By the time that it returns, all the room's work has stopped.
func Serve(ctx context.Context, link Link, open func(Host) Room, runner Runner) error {
	s := &session{link: link, runner: runner, tasks: make(chan func(), backlog), jobs: map[string]*job{}}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	s.stop(recovered(func() error { return s.play(open) }))
	s.working.Wait()
	return context.Cause(s.ctx)
}

func (s *session) read() (request, error) {
	message, err := s.link.Read(s.ctx)
	if err != nil {
		return request{}, err
	}
	return decode(message)
}

func (s *session) listen() {
	for s.ctx.Err() == nil {
		if r, err := s.read(); err != nil {
			s.stop(err)
		} else {
			s.post(s.ctx, func() { s.handle(r) })
		}
	}
}

// post has the room's goroutine do something, unless ctx ends first.
func (s *session) post(ctx context.Context, do func()) {
	select {
	case s.tasks <- do:
	case <-ctx.Done():
	}
}

func (s *session) play(open func(Host) Room) error {
	s.history = NewHistory(func() Room { return s.reopen(open) }, s.notify)
	r, err := s.readStart()
	if err != nil {
		return err
	}
	s.working.Go(s.listen)
	s.view = r.View
	s.serial = r.Serial
	s.changed, s.screen.asked = true, true
	if len(r.Settings) > maxSettings {
		s.complain("", fmt.Errorf("the link has over %d settings, so all are left out", maxSettings))
		r.Settings = nil
	}
	s.complain("", s.history.Start(r.Data, r.Settings))
	for s.ctx.Err() == nil {
		if s.changed || s.wait() == 0 {
			s.advance()
			s.save()
		}
		s.show()
		takeTurns()
		s.runTasks()
	}
	return nil
}

// readStart takes the files that the page has kept, and returns the request that follows them.
func (s *session) readStart() (request, error) {
	s.store.files = map[string]bool{}
	for size := 0; ; {
		r, err := s.read()
		size += len(r.Data)
		switch {
		case err != nil, r.Kind == kindStart && r.View.valid():
			return r, err
		case r.Kind != kindFile || size > maxKeptBytes+2*MaxMessage:
			return r, errors.New("the page did not start with its view")
		}
		s.store.files[s.Keep(r.Value, r.Data).ID] = true
	}
}

// reopen abandons the room's work, and opens a new one. The page's script then starts again too.
func (s *session) reopen(open func(Host) Room) Room {
	for name := range s.jobs {
		if name != exportJob {
			s.Go(name, nil)
		}
	}
	if s.history.Room != nil {
		s.send(reply{Kind: "reopened"}, nil)
	}
	s.pace = Idle
	return open(s)
}

func (s *session) notify(text string) { s.send(reply{Kind: "notice", Value: text}, nil) }

// wait returns the time until the room should advance of its own accord.
func (s *session) wait() time.Duration {
	switch {
	case s.pace == Idle, s.screen.waiting && (s.pace == EachFrame || time.Since(s.screen.sent) > showTimeout):
		return never
	case s.pace == FlatOut, s.screen.sent.After(s.advanced):
		return 0
	}
	return max(0, frameTime-time.Since(s.advanced))
}

// runTasks waits until there is something to do, and runs the tasks that have gathered.
func (s *session) runTasks() {
	if wait := s.wait(); wait > 0 {
		select {
		case do := <-s.tasks:
			do()
		case <-time.After(wait):
		case <-s.ctx.Done():
		}
	}
	for began := time.Now(); time.Since(began) < slice; {
		select {
		case do := <-s.tasks:
			do()
		default:
			return
		}
	}
}

func (s *session) handle(r request) {
	if r.Kind == kindShown {
		s.screen.waiting = false
		return
	}
	s.serial = r.Serial
	s.changed = true
	s.screen.asked = s.screen.asked || r.Kind != Feed
	s.store.due = s.store.due || !slices.Contains([]ActionKind{kindSlide, Down, Drag, Pan, Zoom, Stride, Feed}, r.Kind)
	switch r.Kind {
	case kindView:
		if r.View.valid() {
			s.view = r.View
		}
	case kindSet:
		s.complain(r.Name, s.history.Set(r.Name, r.Value))
	case kindSlide:
		s.complain(r.Name, s.history.Slide(r.Name, r.Value))
	case kindUndo:
		s.complain("", s.history.Undo())
	case kindRedo:
		s.complain("", s.history.Redo())
	case kindReset:
		s.complain("", s.history.Reset())
	case kindLeave:
		s.saveNow()
		s.send(reply{Kind: "left"}, nil)
	case kindChoose:
		s.export = r.Name
	case kindExport:
		s.complain(exportJob, s.startExport(r.Name))
	case kindCancel:
		s.Go(exportJob, nil)
	default:
		s.complain(r.Name, s.history.Act(r.Action))
	}
	if r.Kind == Feed {
		s.send(reply{Kind: "fed", Value: r.Serial}, nil)
	}
}

func (s *session) advance() {
	var elapsed time.Duration
	if s.pace != Idle {
		elapsed = min(time.Since(s.advanced), longestGap)
	}
	length := slice
	if due := s.screen.untilDue(); s.pace == FlatOut && due > 0 {
		length = min(max(due, slice/2), slice)
	}
	ctx := newSlice(s.ctx, length)
	defer ctx.stop()
	s.advanced = time.Now()
	s.changed = false
	s.screen.stale = true
	var err error
	if s.pace, err = s.history.Advance(ctx, elapsed); err != nil {
		s.pace = Idle
		s.complain("", err)
	}
}

// complain shows any error beside the named control, or if there is none over the picture.
func (s *session) complain(control string, err error) {
	if err != nil {
		s.send(reply{"problem", words.Clip(control, 100), words.Clip(err.Error(), 1200)}, nil)
	}
}

func (s *session) send(header reply, data []byte) {
	message, err := appendHeader(nil, header)
	s.write(append(message, data...), err)
}

func (s *session) write(message []byte, err error) {
	if err == nil {
		err = s.link.Write(s.ctx, message)
	}
	if err != nil {
		s.stop(err)
	}
}

// Emit implements [Host].
func (s *session) Emit(name string, value any, data []byte) {
	s.send(reply{"event", name, value}, data)
}

// Picture implements [Host].
func (s *session) Picture(name string, img image.Image) {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		s.complain("", err)
		return
	}
	s.send(reply{Kind: "picture", Name: name}, file.Bytes())
}

// Keep implements [Host].
func (s *session) Keep(title string, data []byte) *Handed { return s.history.Keep(title, data) }

// File implements [Host].
func (s *session) File(id string) *Handed { return s.history.File(id) }

// Lose implements [Host].
func (s *session) Lose(what string) { s.history.Lose(what) }

// Move implements [Host].
func (s *session) Move(what string) { s.history.Move(what) }

// View implements [Host].
func (s *session) View() View { return s.view }
