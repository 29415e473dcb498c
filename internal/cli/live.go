package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/perform"
	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/video"
)

type liveFlags struct {
	controls                  controlFlags
	clip, audio, cues, record value[string]
	duration                  value[time.Duration]
	size                      value[image.Point]
	fps                       value[video.Rate]
	outputs                   []string
	watch, json               bool
}

func liveCommand() *cobra.Command {
	var f liveFlags
	cmd := &cobra.Command{
		Use:   "live",
		Short: "Play ants as a video source, or as an effect over a clip",
		Long: `Play ants as a video source, or as an effect over a clip. With no -o it plays in the
terminal, where ? lists the keys. Every control is a flag, a key in a preset, and a
word in a cue file, whose lines are such as "2.5 speed 1000" and "4 reseed".`,
		Example: `  formic live --duration 2 --size 640x360 -o ant.gif
  formic live --preset big-square --duration 16 -o square.png
  formic live --clip square.png --rule LLRR --backdrop 0.6 --duration 3 -o over.png
  formic live --rule RLR --ants 8 --palette heat --speed 2k -o mine.toml
  formic live --preset mine.toml --reseed 15 --json
  formic live --duration 1 --size 320x180 --fps 60 -o ant.mov`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("live takes only flags, not %.60q; write --rule LLRR, --clip FILE or, for a switch, --show-ants=off", args[0])
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+perform.Formats)
	flags.Var(f.duration.as("TIME", cue.ParseTime), "duration", "play for so many seconds (default: to the end of the cues, the sound or the clip, or 20)")
	flags.Var(f.size.as("SIZE", parseFrameSize), "size", "pixels in a frame, or a name such as 1080p or 4k (default: the clip's, or 1280x720)")
	flags.Var(f.fps.as("N", video.ParseRate), "fps", "frames a second (default: the clip's, or 30)")
	flags.Var(f.clip.as("FILE", parse.Path), "clip", "play over this picture or film")
	flags.Var(f.audio.as("FILE", parse.Path), "audio", "take onsets from this sound, and make it the film's sound track")
	flags.Var(f.cues.as("FILE", parse.Path), "cues", "change controls and press buttons at the times in this file")
	flags.Var(f.record.as("FILE", parse.Path), "record", "play in the terminal, and write what is played as a cue file")
	flags.BoolVar(&f.watch, "watch", false, "play in the terminal even with -o, and write the stills and settings at the end")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.controls.register(cmd)
	return cmd
}

func (f *liveFlags) run() error {
	outputs, err := perform.SortOutputs(f.outputs)
	if err != nil {
		return err
	}
	defer outputs.Close()
	if err := f.chooseMode(outputs); err != nil {
		return err
	}
	show, err := f.open()
	defer show.close()
	if err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	var take *cue.Take
	if f.record.given {
		if err := safefile.Check(f.record.v); err != nil {
			return failed(err)
		}
		take = cue.NewTake(show.Settings.Variant())
	}
	if err := outputs.Open(video.Options{Rate: show.rate, Alpha: show.Clip == nil || show.Clip.Alpha, Sound: f.audio.v}); err != nil {
		return failed(err)
	}
	p, err := perform.Begin(show.Score, take)
	if err != nil {
		return failed(err)
	}
	signalled, broken := f.play(ctx, p, show, outputs)
	if broken != nil && !f.watch {
		return failed(broken)
	}
	// What was played by hand cannot be played again, so it is kept whatever happened.
	aside := signalled || broken != nil
	written, unwritten := outputs.Finish(p, aside)
	if take != nil {
		file, err := perform.Write(f.record.v, "render it with "+f.replay(show), aside, func(w io.Writer) error {
			return take.Write(w, "Render this with: "+f.replay(show), p.Now())
		})
		if unwritten = errors.Join(unwritten, err); err == nil {
			written = append(written, file)
		}
	}
	if err := errors.Join(failed(errors.Join(broken, unwritten)), f.report(p, written, signalled)); err != nil || !signalled {
		return err
	}
	return errInterrupted
}

// chooseMode decides whether to play in the terminal, and refuses what cannot go together.
func (f *liveFlags) chooseMode(outputs *perform.Outputs) error {
	asked, flag := f.watch || f.record.given, "--watch"
	if f.record.given {
		flag = "--record"
	}
	possible := !f.json && isTerminal(os.Stdout)
	switch {
	case asked && len(outputs.Films) > 0:
		return fmt.Errorf("%s plays in real time, so it makes no film: use --record take.cues, and then --cues take.cues -o FILM", flag)
	case asked && !possible:
		return fmt.Errorf("%s needs a terminal to itself: leave out --json and any redirection", flag)
	}
	f.watch = asked || possible && len(f.outputs) == 0
	for _, path := range append(slices.Clone(f.outputs), f.record.v) {
		if filename.SameFile(path, f.clip.v, f.audio.v) {
			return fmt.Errorf("%s is both read and written: choose another name for the output", path)
		}
	}
	return nil
}

func (f *liveFlags) play(ctx context.Context, p *player.Performance, show *liveShow, outputs *perform.Outputs) (signalled bool, err error) {
	if f.watch {
		return watchLive(ctx, p, show.length)
	}
	bar := newProgress("frame", perform.Frames(show.length, show.rate))
	defer bar.close()
	err = outputs.Render(ctx, p, show.length, bar.set)
	return ctx.Err() != nil, err
}
