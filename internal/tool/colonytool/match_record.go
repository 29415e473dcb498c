package colonytool

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"time"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const (
	filmSeconds = 20
	samples     = 1000 // in a chart or a table
	// stride is the most rounds between reports of progress. A contest match is one stride.
	stride = colony.Rounds
	// never is a round that no match reaches.
	never = math.MaxInt32
)

func matchFormats() output.Formats[*recorder] {
	position := func(r *recorder) view.Picture { return view.Position(r.Game, r.look()) }
	chart := func(r *recorder) view.Picture { return view.Chart(r.points, r.names) }
	return slices.Concat(
		pictureFormats("", position),
		output.Formats[*recorder]{{Ext: output.FilmExt}},
		pictureFormats(".chart", chart),
		output.Formats[*recorder]{{Ext: ".csv", About: "food over time"}},
	)
}

// A schedule gives the round of each frame or sample. The first is at round 0.
type schedule func(frame int) int

func everyNth(n int64) schedule {
	return func(frame int) int { return int(min(int64(frame)*n, never)) }
}

// evenly divides the rounds into so many gaps. Where the rounds are fewer, some repeat.
func evenly(rounds, gaps int) schedule {
	return func(frame int) int {
		if frame > gaps {
			return never
		}
		return int(int64(frame) * int64(rounds) / int64(max(gaps, 1)))
	}
}

// A sampler sees the position at each round that its schedule names, and at the end.
type sampler struct {
	due          schedule
	take, finish func() error
	taken, last  int
}

// A recorder plays a match, and stops on the way only where an output needs it to.
type recorder struct {
	*matchCommand
	progress tool.Progress
	samplers []*sampler
	points   []view.Sample // of the charts
}

func (r *recorder) look() view.Options { return view.Options{Names: r.names, Markers: r.Markers} }

func (r *recorder) add(due schedule, take, finish func() error) {
	r.samplers = append(r.samplers, &sampler{due: due, take: take, finish: finish})
}

// paced returns the schedule of --every, or else one with so many gaps.
func (r *recorder) paced(gaps int) schedule {
	if r.pace.Every > 0 {
		return everyNth(r.pace.Every)
	}
	return evenly(r.Rounds, gaps)
}

func (r *recorder) begin(ctx context.Context) error {
	r.startPictures(ctx)
	for _, path := range r.outputs.Paths(".csv") {
		if err := r.startTable(ctx, path); err != nil {
			return err
		}
	}
	if err := r.startFilms(ctx); err != nil {
		return err
	}
	if err := r.startDump(ctx); err != nil {
		return err
	}
	return r.sample()
}

func (r *recorder) startPictures(ctx context.Context) {
	due := everyNth(never)
	if r.outputs.Has(".chart.png", ".chart.svg") {
		due = evenly(r.Rounds, min(samples, r.Rounds))
	}
	addPoint := func() error {
		r.points = append(r.points, view.Sample{Round: r.Game.Round, Score: r.Game.Score()})
		return nil
	}
	r.add(due, addPoint, func() error { return r.outputs.Write(ctx, r) })
}

func (r *recorder) startTable(ctx context.Context, path string) error {
	file, err := r.env.Files.Create(ctx, path)
	if err != nil {
		return err
	}
	fmt.Fprintln(file, "round,red_food,black_food,red_alive,black_alive,red_carrying,black_carrying")
	addRow := func() error {
		score := r.Game.Score()
		red, black := score[colony.Red], score[colony.Black]
		_, err := fmt.Fprintf(file, "%d,%d,%d,%d,%d,%d,%d\n",
			r.Game.Round, red.Food, black.Food, red.Alive, black.Alive, red.Carrying, black.Carrying)
		return err
	}
	r.add(r.paced(min(samples, r.Rounds)), addRow, file.Commit)
	return nil
}

func (r *recorder) startFilms(ctx context.Context) error {
	films, err := r.outputs.StartFilms(video.Options{Rate: r.pace.Rate})
	if err != nil || !films.Rolling() {
		return err
	}
	gaps := max(1, r.pace.Frames()-1)
	if !r.env.Given("duration") { // a very short match then has a second for each round
		gaps = min(gaps, r.pace.Rate.FramesIn(time.Duration(r.Rounds)*time.Second))
	}
	draw := view.Frames(r.Game, r.look())
	var frame *image.RGBA
	drawn := -1 // the frame's round
	addFrame := func() error {
		if drawn == r.Game.Round {
			films.Hold(frame)
			return nil
		}
		frame, drawn = draw(), r.Game.Round
		films.Add(frame)
		return nil
	}
	r.add(r.paced(int(gaps)), addFrame, func() error { return films.Finish(ctx) })
	return nil
}

func (r *recorder) startDump(ctx context.Context) error {
	if r.dump == "" {
		return nil
	}
	file, err := r.env.Files.Create(ctx, r.dump)
	if err != nil {
		return err
	}
	var out io.Writer = file
	finish := file.Commit
	if safefile.Extension(r.dump) == ".gz" {
		zipped, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
		out = zipped
		finish = func() error {
			if err := zipped.Close(); err != nil {
				return err
			}
			return file.Commit()
		}
	}
	var dumper trace.Dumper
	addRound := func() error {
		_, err := out.Write(dumper.Round(r.Game))
		return err
	}
	r.add(everyNth(1), addRound, finish)
	_, err = out.Write(colony.AppendDumpHeader(nil, r.GameSeed()))
	return err
}

// advance plays up to a round.
func (r *recorder) advance(ctx context.Context, round int) error {
	for r.Game.Round < round {
		next := min(round, r.Game.Round+stride)
		for _, s := range r.samplers {
			next = min(next, s.due(s.taken))
		}
		if err := r.playTo(ctx, next); err != nil {
			return err
		}
		if err := r.sample(); err != nil {
			return err
		}
		r.progress.Set(int64(r.Game.Round))
	}
	return nil
}

func (r *recorder) playTo(ctx context.Context, round int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.story != nil {
		return r.story.Play(ctx, r.Game, round-r.Game.Round, r.census)
	}
	return r.Game.Count(ctx, round-r.Game.Round, r.census)
}

func (r *recorder) sample() error {
	for _, s := range r.samplers {
		for ; s.due(s.taken) <= r.Game.Round; s.taken++ {
			if err := s.take(); err != nil {
				return err
			}
			s.last = r.Game.Round
		}
	}
	return nil
}

// finish ends each output with the present position. One that fails does not stop the rest.
func (r *recorder) finish() (failures error) {
	for _, s := range r.samplers {
		var err error
		if s.last != r.Game.Round {
			err = s.take()
		}
		if err == nil {
			err = s.finish()
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
