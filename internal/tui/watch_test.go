package tui

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// A stuck subject goes on until its context ends.
type stuck struct {
	fake
	begun    func()
	returned bool
}

func (s *stuck) Advance(ctx context.Context, _ int64) (string, error) {
	s.begun()
	<-ctx.Done()
	s.returned = true
	return "", ctx.Err()
}

func TestWatchEndsInTheMiddleOfABatch(t *testing.T) {
	for key, want := range map[string]error{"q": nil, "\x03": ErrInterrupted, "": ErrInterrupted} {
		ctx, cancel := context.WithCancel(t.Context())
		in, keyboard := io.Pipe()
		s := &stuck{begun: func() { _, _ = io.WriteString(keyboard, key) }}
		if key == "" {
			s.begun = cancel
		}
		var out bytes.Buffer
		err := Watch(ctx, s, Options{In: in, Out: &out, Speed: fullSpeed})
		cancel()
		keyboard.Close()
		if !errors.Is(err, want) || !s.returned {
			t.Errorf("%q: got %v, want %v; Advance returned: %v", key, err, want, s.returned)
		}
		entered, left := strings.LastIndex(out.String(), ansi.SetModeAltScreenSaveCursor), strings.LastIndex(out.String(), ansi.ResetModeAltScreenSaveCursor)
		if left < entered || key == "q" && left < 0 {
			t.Errorf("%q: the screen was not restored: %q", key, out.String())
		}
	}
}

func TestWatchReturnsTheSubjectsError(t *testing.T) {
	broken := errors.New("broken")
	if err := Watch(t.Context(), &fake{err: broken}, Options{In: strings.NewReader(""), Out: io.Discard}); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestOverdueBatchIsCutShort(t *testing.T) {
	w := newWorker(t.Context(), &stuck{begun: func() {}}, time.Now)
	w.longestOverrun = 0
	r := w.do(job{steps: 1e12})
	p := pace{limit: 1e12}
	if p.learn(r); r.err != nil || r.status == "" || p.limit != 1 {
		t.Errorf("error %v, status %q, next batch %d", r.err, r.status, p.limit)
	}
}

func TestClosedWorkerLeavesTheSubjectAlone(t *testing.T) {
	f := &fake{}
	w := newWorker(t.Context(), f, time.Now)
	w.close()
	if w.do(job{steps: 1}); f.step != 0 || f.draws != 0 {
		t.Errorf("%d steps and %d pictures after closing", f.step, f.draws)
	}
}
