// Package livetool is formic live. Its [Performance] keeps the instrument in time with a sound, a clip
// and cues, so that a film, the terminal and the studio all give the same field.
package livetool

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const help = `Play ants as a video source, or as an effect over a clip. With no -o it plays in the
terminal, where ? lists the keys; formic live -o - | ffplay - plays it in a window.
Every control is a flag, a key in a preset, and a word in a cue file, whose lines are
such as "2.5 speed 1000", "3 gap 0.5 over 2" and "4 reseed".`

const examples = `  formic live --duration 2 --size 640x360 -o ant.gif
  formic live --preset big-square --duration 16 -o square.png
  formic live --clip square.png --rule LLRR --backdrop 0.6 --duration 3 -o over.png
  formic live --rule RLR --ants 8 --palette heat --speed 2k -o mine.toml
  formic live --preset mine.toml --reseed 15 --json
  formic live --duration 1 --size 320x180 --fps 60 -o ant.mov`

// A Watch plays in the terminal until the user quits, or the time reaches length.
type Watch func(ctx context.Context, env *tool.Env, p *Performance, length time.Duration) error

type command struct {
	Settings
	paths                             []string
	preset, clip, audio, cues, record string
	duration                          setting.Optional[time.Duration]
	controls                          map[live.ID]string // as they were typed
	presses                           []cue.Cue
	watch                             Watch

	env     *tool.Env
	outputs *output.Outputs[*Performance]
	score   Score
	sheet   cue.Sheet
	footage *video.Clip // the zero one if there is none
	length  time.Duration
	canvas  *Canvas // the latest frame, once there is one
	feed    *feed   // for -o -
}

// New returns formic live.
func New(watch Watch) tool.Tool {
	c := &command{controls: map[live.ID]string{}, watch: watch, footage: new(video.Clip)}
	return tool.Tool{
		Name: "live", Short: "Play ants as a video source, or as an effect over a clip",
		Long: help, Examples: examples, Settings: c.flags(), Prepare: c.prepare,
		Watch: "play in the terminal even with -o, and write the stills and settings at the end",
	}
}

func (c *command) prepare(env *tool.Env) (job tool.Job, err error) {
	c.env = env
	c.outputs, err = output.Prepare(env.Files, c.formats(), output.Request{Paths: c.paths, Alpha: true})
	if err == nil {
		err = tool.InTurn(c.chooseMode, c.applyPreset, c.applyControls, c.readCues, c.openClip, c.openSound, c.findLength,
			c.openFeed)
	}
	if err == nil && c.record != "" {
		err = env.Files.Reserve("--record", c.record)
	}
	return c.run, err
}

// chooseMode decides whether to play in the terminal, and refuses what cannot go together.
func (c *command) chooseMode() error {
	flag := "--watch"
	if c.record != "" {
		flag = "--record"
	}
	asked := c.env.Watch || c.record != ""
	possible := c.env.Terminal && !c.env.JSON
	c.env.Streaming = c.outputs.Has(output.Standard)
	switch {
	case c.env.Streaming && c.env.Terminal:
		return errors.New("-o - streams video, which a terminal cannot show: pipe it, as in formic live -o - | ffplay -")
	case asked && c.env.Files.Filming():
		return fmt.Errorf("%s plays in real time, so it makes no film: "+
			"use --record take.cues, and then --cues take.cues -o FILM", flag)
	case asked && !possible:
		return fmt.Errorf("%s needs a terminal to itself: leave out --json and any redirection", flag)
	}
	c.env.Watch = asked || possible && c.paths == nil
	return nil
}

func (c *command) run(ctx context.Context) (tool.Report, error) {
	var take *cue.Take
	if c.record != "" {
		take = cue.NewTake(c.score.Settings.Variant())
	}
	films, err := c.outputs.StartEachFilm(c.filmOptions)
	if err != nil {
		return nil, err
	}
	p, err := Begin(c.score, take)
	if err != nil {
		return nil, err
	}
	c.warnOfColours(p)
	writing, keepOldFiles := context.WithCancel(ctx)
	defer keepOldFiles()
	if c.env.Watch {
		err = c.watch(ctx, c.env, p, c.length)
	} else if err = c.render(ctx, p, films); errors.Is(err, errReaderGone) {
		return nil, errors.Join(films.Finish(ctx), c.outputs.Write(ctx, p))
	} else if err != nil {
		return nil, err
	}
	if err != nil {
		keepOldFiles() // what was played by hand cannot be played again, so it is written beside them
	}
	err = errors.Join(err, films.Finish(writing), c.outputs.Write(writing, p))
	if take != nil {
		err = errors.Join(err, c.writeTake(writing, take, p.Now()))
	}
	return c.report(p, ctx.Err() != nil), err
}
