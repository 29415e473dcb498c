//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/formic-lab/formic/internal/musicflags"
	"github.com/formic-lab/formic/internal/sequencer"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/music"
)

// sequence plays in the terminal until the user quits, and then saves what was played.
func (f *musicFlags) sequence(ctx context.Context, o music.Options) error {
	o.Frames = true // a film may be asked for later
	c, err := music.NewComposer(o)
	if err != nil {
		return failed(err)
	}
	s := &sequencer.Sequencer{Composer: c, Save: func(path string, p *music.Piece) error {
		take, so := musicFlags{outputs: []string{path}}, c.Options()
		so.Bars = c.Steps()/music.StepsPerBar + 1
		if err := take.prepare(&so); err != nil {
			return err
		}
		return f.write(ctx, path, p)
	}}
	speaker, err := sequencer.OpenSpeaker()
	if s.Silence = err; err == nil {
		s.Sound = speaker.Step
	}
	watched := tui.Perform(ctx, s, tui.Options{Speed: sequencer.Speed, NoColour: os.Getenv("NO_COLOR") != ""})
	if speaker != nil {
		speaker.Close()
	}
	if watched != nil && !errors.Is(watched, tui.ErrInterrupted) {
		return failed(watched)
	}
	if s.Silence != nil {
		fmt.Fprintf(stderr, "formic: there was no sound: %v\n", s.Silence)
	}
	for c.End(); !c.Done(); {
		if _, err := c.Step(); err != nil {
			return failed(err)
		}
	}
	// Even Ctrl-C keeps a performance.
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx)
	}
	err = f.save(ctx, c.Options(), c.Piece())
	fmt.Fprintf(stdout, "To make it again: %s\n",
		stage.Command{Args: append([]string{"music"}, musicflags.Args(o, c.Edits())...)})
	if err != nil || watched == nil {
		return err
	}
	return errInterrupted
}
