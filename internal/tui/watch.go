// Package tui shows anything that changes over time in the terminal.
//
// The event loop never touches the [Subject]. It hands out one job at a time,
// which advances and then draws, so keys are answered however slow either is.
package tui

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/formic-lab/formic/picture"
)

// A Subject is something that changes over time. Its methods are never called
// from two goroutines at once, nor after [Watch] has returned.
type Subject interface {
	// Scene is valid until the next Advance.
	Scene() picture.Scene
	mover
}

// A mover is what a [Subject] and a player share.
type mover interface {
	// Status is one short line, such as "RL  step 11,000  834 cells".
	Status() string
	// Advance goes n steps on, or back if n is negative. It returns early if
	// ctx ends, and may then be called again: the viewer cuts short a batch
	// that takes far longer than expected.
	//
	// A note says why it could go no further ("the ant left the field"); the
	// viewer then pauses and shows it. An error ends the viewer.
	Advance(ctx context.Context, n int64) (note string, err error)
}

// Options adjust [Watch]. The zero value suits a terminal.
type Options struct {
	// Speed is steps a second at first. 0 picks a default, and +Inf is as fast
	// as the machine goes.
	Speed float64
	// StepName, such as "round", gives a [Performer] or an [Inspector] the keys with which a [Subject] is played,
	// at any speed and both ways, and g, which begins a line with "go ". Without it, one only goes forwards.
	StepName string
	// Leaps says that a long batch of steps may cost no more than a short one. At full speed they then keep growing.
	Leaps bool
	// Paused begins with the subject standing still.
	Paused bool
	// NoColour draws in braille, as do NO_COLOR and a terminal without colours.
	NoColour bool
	In       io.Reader // nil is the terminal
	Out      io.Writer // nil is standard output
}

// ErrInterrupted reports that Ctrl-C, a signal or the context ended [Watch].
var ErrInterrupted = context.Canceled

// Watch plays s on the whole screen until the user quits, and then restores the
// terminal. An error from s is returned as it is.
func Watch(ctx context.Context, s Subject, opts Options) error { return show(ctx, s, opts) }

func show(ctx context.Context, s mover, opts Options) error {
	opts.NoColour = opts.NoColour || os.Getenv("NO_COLOR") != ""

	// Bubble Tea's own handler would take SIGTERM for an ordinary quit.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	w := newWorker(ctx, s, time.Now)
	defer w.close()

	m := newModel(w, opts)
	setup := []tea.ProgramOption{
		tea.WithContext(ctx),
		tea.WithoutSignalHandler(),
		tea.WithOutput(opts.Out),
		tea.WithWindowSize(80, 24), // for an output that has no size of its own
	}
	if opts.In != nil {
		setup = append(setup, tea.WithInput(opts.In))
	}
	_, err := tea.NewProgram(m, setup...).Run()
	switch {
	case m.err != nil:
		return m.err
	case ctx.Err() != nil:
		return ErrInterrupted
	case err != nil:
		return fmt.Errorf("showing the run in the terminal: %w", err)
	}
	return nil
}
