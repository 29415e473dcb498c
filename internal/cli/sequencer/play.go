package sequencer

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/musictool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/music"
)

// Play is a [musictool.Watch]: it plays until the user quits, and then saves what was played.
func Play(ctx context.Context, env *tool.Env, job *musictool.Job) (tool.Report, error) {
	c := job.Composer
	s := &Sequencer{Composer: c, Save: func(path string, p *music.Piece) error { return job.Save(ctx, path, p) }}
	speaker, err := OpenSpeaker()
	s.Silence = err
	if err == nil {
		s.Sound = speaker.Step
	}
	err = tui.Perform(ctx, s, tui.Options{Speed: Speed})
	if speaker != nil {
		speaker.Close()
	}
	if errors.Is(err, tui.ErrInterrupted) {
		defer env.Interrupt()
	} else if err != nil {
		return nil, err
	}
	if s.Silence != nil {
		env.Warn("there was no sound: %v", s.Silence)
	}
	for c.End(); !c.Done(); {
		if _, err := c.Step(); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx) // even Ctrl-C keeps a performance
	}
	report, err := job.Finish(ctx, c.Options(), c.Piece())
	_, written := env.ListWritten()
	again := stage.Command{Args: job.Args(c.Edits())}
	return tool.Text(fmt.Sprintf("%v%sTo make it again: %v\n", report, written, again)), err
}
