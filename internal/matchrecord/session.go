package matchrecord

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/video"
)

const (
	filmSeconds = 20
	samples     = 1000 // in a chart or a table
	// stride is the most rounds between reports of progress. A contest match is one stride.
	stride = colony.Rounds
)

// A Session is one match and its outputs. Call Begin, Advance and Finish, and defer Close.
type Session struct {
	Game       *colony.Game // at round 0
	Seed       uint32
	Rounds     int // over which films are spread
	Look       view.Options
	Outputs    Outputs
	Every, FPS int           // 0 for the defaults
	Length     time.Duration // of a film without Every; 0 picks
	Stdout     io.Writer
	Profiler   *trace.Profiler // may be nil
	Progress   func(round int) // may be nil

	tracks []*track
}

// An output is one or more files that are made from a match.
type output interface {
	// take sees the position at a round that its schedule names, and at the end.
	take() error
	// finish puts the files in place, or if aside, beside any that they would replace.
	finish(aside bool) ([]record.Written, error)
	discard()
}

// A track is an output, and how far it has got.
type track struct {
	output
	due         schedule
	taken, last int
}

// Begin opens the outputs, so that any which cannot be written is known before the match.
func (s *Session) Begin() error {
	var err error
	add := func(due schedule, open func() (output, error)) {
		if err != nil {
			return
		}
		var o output
		if o, err = open(); err == nil {
			s.tracks = append(s.tracks, &track{output: o, due: due})
		}
	}
	fps := cmp.Or(s.FPS, video.DefaultFPS)
	frames, rows := evenly(s.Rounds, min(filmSeconds*fps-1, min(s.Rounds, filmSeconds)*fps)), evenly(s.Rounds, min(samples, s.Rounds))
	if s.Length > 0 {
		frames = evenly(s.Rounds, max(1, int(video.FramesIn(s.Length, fps))-1))
	}
	points := rows
	if s.Every > 0 {
		frames, rows = everyNth(s.Every), everyNth(s.Every)
	}
	for _, path := range s.Outputs.Stills {
		add(everyNth(never), func() (output, error) { return newStill(s, path) })
	}
	for _, path := range s.Outputs.Charts {
		add(points, func() (output, error) { return newChart(s, path) })
	}
	for _, path := range s.Outputs.Tables {
		add(rows, func() (output, error) { return newTable(s.Game, path) })
	}
	if len(s.Outputs.Films) > 0 {
		add(frames, func() (output, error) { return newShoot(s, fps) })
	}
	if s.Outputs.Dump != "" {
		add(everyNth(1), func() (output, error) { return newDump(s) })
	}
	if err != nil {
		return err
	}
	return s.take()
}

// Advance plays up to a round, and stops on the way only where an output needs it to.
func (s *Session) Advance(ctx context.Context, round int) error {
	for g := s.Game; g.Round < round; {
		next := min(round, g.Round+stride)
		for _, t := range s.tracks {
			next = min(next, t.due(t.taken))
		}
		if err := s.play(ctx, next); err != nil {
			return err
		}
		if err := s.take(); err != nil {
			return err
		}
		if s.Progress != nil {
			s.Progress(g.Round)
		}
	}
	return nil
}

func (s *Session) play(ctx context.Context, round int) error {
	if s.Profiler == nil && ctx.Err() == nil {
		return s.Game.Play(ctx, round-s.Game.Round)
	}
	for s.Game.Round < round {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.Profiler.Step()
	}
	return nil
}

func (s *Session) take() error {
	for _, t := range s.tracks {
		for ; t.due(t.taken) <= s.Game.Round; t.taken++ {
			if err := t.take(); err != nil {
				return err
			}
			t.last = s.Game.Round
		}
	}
	return nil
}

// Finish ends each output with the present position. After an interruption it replaces no file.
func (s *Session) Finish(interrupted bool) (written []record.Written, err error) {
	for _, t := range s.tracks {
		var files []record.Written
		var failed error
		if t.last != s.Game.Round {
			failed = t.take()
		}
		if failed == nil {
			files, failed = t.finish(interrupted)
		}
		written, err = append(written, files...), errors.Join(err, failed)
	}
	return written, err
}

// Close drops whatever is not finished.
func (s *Session) Close() {
	for _, t := range s.tracks {
		t.discard()
	}
}
