package stage

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// These tests run on synctest's clock, which also fails any that leaves a goroutine behind.

// A toy is a room that counts its advances, and shows the count unless it is blank.
type toy struct {
	Host
	pace     Pace
	blank    bool
	advances int
	drawing  time.Duration // that a picture takes
	draws    int
	settings []Setting
	act      func(Action) error
	run      func(context.Context) (Document, error)
	picture  *image.RGBA
}

func (r *toy) Set(name, value string) error {
	if value == "bad" {
		return errors.New("that is bad")
	}
	r.settings = append(r.settings, Setting{Name: name, Value: value})
	return nil
}

func (r *toy) Advance(ctx context.Context, _ time.Duration) (Pace, error) {
	if r.advances++; r.pace == FlatOut {
		<-ctx.Done()
	}
	return r.pace, nil
}

func (r *toy) Draw(View) *image.RGBA {
	r.draws++
	time.Sleep(r.drawing)
	if !r.blank {
		r.picture.Pix[0] = byte(r.advances)
	}
	return r.picture
}

func (r *toy) Order() []string     { return nil }
func (r *toy) Settings() []Setting { return r.settings }
func (r *toy) Act(a Action) error  { return r.act(a) }
func (r *toy) Panel() Panel {
	return Panel{Exports: []Export{{File: "x.mp4", FFmpeg: true}, {File: "x.png"}, {File: "x y.gif"}}}
}

func (r *toy) Command(file string) (Command, error) {
	return Command{[]string{"toy", "-o", file}, []Input{Bytes("in.txt", []byte("given"))}}, nil
}

func (r *toy) HasFFmpeg() bool { return false }
func (r *toy) Run(ctx context.Context, _ []string, _ []Document) (Document, error) {
	return r.run(ctx)
}

// A page is the other end of a session.
type page struct {
	requests chan []byte
	replies  chan []byte
	ended    chan error
}

func (p *page) Read(ctx context.Context) ([]byte, error) {
	select {
	case message, ok := <-p.requests:
		if !ok {
			return nil, io.EOF
		}
		return message, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *page) Write(_ context.Context, message []byte) error {
	p.replies <- slices.Clone(message)
	return nil
}

func message(header string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header...)
}

func (p *page) send(header string) {
	p.requests <- message(header)
	synctest.Wait()
}

// heard returns the replies since it was last called, each its header and then its data.
func (p *page) heard() (replies []string) {
	for len(p.replies) > 0 {
		replies = append(replies, string((<-p.replies)[4:]))
	}
	return replies
}

func (p *page) updates() int { return strings.Count(strings.Join(p.heard(), "\n"), `{"kind":"update"`) }

func (p *page) expect(t *testing.T, parts ...string) {
	t.Helper()
	all := strings.Join(p.heard(), "\n")
	for _, part := range parts {
		if !strings.Contains(all, part) {
			t.Errorf("no %s in %.2000q", part, all)
		}
	}
}

func visit(t *testing.T, room *toy, settings ...Setting) *page {
	p := &page{make(chan []byte, 1), make(chan []byte, 1000), make(chan error, 1)}
	room.picture = image.NewRGBA(image.Rect(0, 0, 64, 64))
	go func() { p.ended <- Serve(t.Context(), p, func(h Host) Room { room.Host = h; return room }, room) }()
	link, _ := json.Marshal(settings)
	p.send(fmt.Sprintf(`{"kind":"start","view":{"width":64,"height":64,"ratio":1},"settings":%s}`, link))
	return p
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAPageThatShowsNothingGetsOneUpdate(t *testing.T) {
	for _, pace := range []Pace{Idle, EachFrame, FlatOut} {
		synctest.Test(t, func(t *testing.T) {
			room := &toy{pace: pace, act: func(Action) error { return nil }}
			p := visit(t, room)
			before := liveBytes()
			for range 3000 {
				p.send(`{"kind":"pan","x":1}`)
			}
			pass(time.Minute)
			if grown, got := liveBytes()-before, p.updates(); got != 1 || grown > 1<<20 {
				t.Errorf("pace %d: %d updates, and %d more bytes", pace, got, grown)
			}
			advances := room.advances
			if pass(3 * never); room.advances != advances {
				t.Errorf("pace %d: the room works on unseen", pace)
			}
			p.send(`{"kind":"shown"}`)
			pass(time.Second)
			if got := p.updates(); got != 1 {
				t.Errorf("pace %d: %d updates follow one that is shown", pace, got)
			}
		})
	}
}

func TestAStillPictureAdvancesAtTheFrameRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := &toy{pace: EachFrame, blank: true}
		p := visit(t, room)
		p.send(`{"kind":"shown"}`)
		pass(100 * frameTime)
		if updates := p.updates(); room.advances != 101 || updates != 1 {
			t.Errorf("%d advances and %d updates", room.advances, updates)
		}
	})
}

func TestARoomThatIsFlatOutSharesItsTime(t *testing.T) {
	const long = 8 * time.Second
	for _, c := range []struct {
		drawing      time.Duration
		frames, work float64 // the least a second, and the least share
	}{{time.Millisecond, 60, 0.9}, {8 * time.Millisecond, 33, 0.7}, {100 * time.Millisecond, 1, 0.85}} {
		synctest.Test(t, func(t *testing.T) {
			room := &toy{pace: FlatOut, drawing: c.drawing}
			p := visit(t, room)
			for began := time.Now(); time.Since(began) < long; {
				<-p.replies
				p.requests <- message(`{"kind":"shown"}`)
			}
			close(p.requests)
			<-p.ended
			frames := float64(room.draws) / long.Seconds()
			work := 1 - frames*c.drawing.Seconds()
			if frames < c.frames || work < c.work {
				t.Errorf("pictures of %v: %.1f a second, and %.2f of the time at work", c.drawing, frames, work)
			}
		})
	}
}

func TestABadLinkOpensOnWhatIsGood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		visit(t, new(toy), Setting{Name: "a", Value: "bad"}, Setting{Name: "b", Value: "2"}).expect(t, `the link's \"a\" is left out: that is bad`, `"settings":[{"name":"b","value":"2"}]`)
		visit(t, new(toy), make([]Setting, maxSettings+1)...).expect(t, "over 256 settings", `"settings":null`)
	})
}

func TestOnlyTheLastJobOfANameFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var began, finished []string
		room := new(toy)
		room.act = func(a Action) error {
			room.Go("job", func(context.Context) func() error {
				began = append(began, a.Value)
				time.Sleep(time.Second) // deaf to its context
				return func() error {
					finished = append(finished, a.Value)
					return errors.New("a complaint")
				}
			})
			return nil
		}
		p := visit(t, room)
		for _, value := range []string{"a", "b", "c"} {
			p.send(`{"kind":"press","value":"` + value + `"}`)
		}
		if pass(time.Minute); fmt.Sprint(began, finished) != "[a c] [c]" {
			t.Errorf("%v began, and %v finished", began, finished)
		}
		p.expect(t, `{"kind":"problem","name":"job","value":"a complaint"}`)
	})
}

func TestAPanicIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := new(toy)
		room.act = func(a Action) error {
			if a.Kind == Tap {
				panic("in the room")
			}
			room.Go("job", func(context.Context) func() error { panic("in a job") })
			return nil
		}
		p := visit(t, room)
		p.send(`{"kind":"press"}`)
		p.expect(t, "in a job")
		p.send(`{"kind":"tap"}`)
		if err := <-p.ended; !strings.Contains(err.Error(), "in the room") {
			t.Error(err)
		}
	})
}

func TestExports(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		running := 0
		room := &toy{run: func(ctx context.Context) (Document, error) {
			running++
			defer func() { running-- }()
			select {
			case <-ctx.Done():
				return Document{}, ctx.Err()
			case <-time.After(time.Second):
				return Document{"made.gif", []byte("film")}, nil
			}
		}}
		p := visit(t, room)
		p.expect(t, `"command":"formic toy -o x.png"`)
		p.send(`{"kind":"choose","name":"x y.gif"}`)
		p.send(`{"kind":"shown"}`)
		p.expect(t, `"command":"formic toy -o 'x y.gif'"`)
		for _, unoffered := range []string{"../mine.png", "x.mp4"} {
			p.send(`{"kind":"choose","name":"x y.gif"}`)
			p.send(`{"kind":"shown"}`)
			p.send(`{"kind":"choose","name":"` + unoffered + `"}`)
			p.send(`{"kind":"shown"}`)
			p.expect(t, `"command":"formic toy -o x.png"`)
		}
		p.send(`{"kind":"export","name":"in.txt"}`)
		p.expect(t, `{"kind":"download","name":"in.txt"}given`)

		p.send(`{"kind":"export"}`)
		if p.send(`{"kind":"export"}`); running != 1 {
			t.Errorf("%d exports run", running)
		}
		pass(time.Second)
		p.expect(t, `{"kind":"download","name":"made.gif"}film`)

		p.send(`{"kind":"export"}`)
		if p.send(`{"kind":"cancel"}`); running != 0 || len(p.heard()) != 0 {
			t.Error("a cancelled export runs on, or is heard of")
		}
		p.send(`{"kind":"export"}`)
		close(p.requests)
		if err := <-p.ended; !errors.Is(err, io.EOF) || running != 0 || len(p.heard()) != 0 {
			t.Errorf("closing gave %v, and left %d running", err, running)
		}
	})
}

func TestBadMessagesEndTheSession(t *testing.T) {
	for want, bad := range map[string][]byte{
		"no header":      {1},
		"too long":       message(strings.Repeat(" ", maxHeader) + "{}"),
		"cannot be read": message(`{"x":1.5}`),
	} {
		synctest.Test(t, func(t *testing.T) {
			p := visit(t, new(toy))
			p.requests <- bad
			if err := <-p.ended; !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

// FuzzMessage wants a room to see only views and places within the limits, whatever is sent.
func FuzzMessage(f *testing.F) {
	for _, header := range []string{
		`{"kind":"set","name":"a","value":"bad"}`, `{"kind":"stride","x":-9,"y":9}`, `{"kind":"zoom","steps":99,"x":99999999}`,
		`{"kind":"view","view":{"width":4096,"height":4096,"ratio":1}}`, `{"kind":"export"}`, `{"kind":"feed"}`, `null`,
	} {
		f.Add(append(message(header), "data"...))
	}
	f.Fuzz(func(t *testing.T, sent []byte) {
		synctest.Test(t, func(t *testing.T) {
			room := &toy{run: func(context.Context) (Document, error) { return Document{}, nil }}
			room.act = func(a Action) error {
				if far := max(a.X, -a.X, a.Y, -a.Y); far > maxPlace || a.Kind == Stride && far > 1 || max(a.Steps, -a.Steps) > maxZoom {
					t.Errorf("the room got %+v", a)
				}
				return nil
			}
			p := visit(t, room)
			p.requests <- sent
			close(p.requests)
			if err := <-p.ended; strings.Contains(err.Error(), "a fault in formic") || !room.View().valid() {
				t.Errorf("it ended with %v, and the view %+v", err, room.View())
			}
		})
	})
}
