package lifetool

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

// A recording is the outputs that are written during a run: films, and tables of the population.
type recording struct {
	world  World
	films  *output.Films
	draw   func() *image.RGBA
	every  int64 // steps between pictures
	hold   int64 // frames for each picture
	drawn  int64 // the step of the last
	tables []*output.File
	tabled bool // some table still takes rows
}

func (c *command) startRecording(ctx context.Context) (r *recording, err error) {
	r = &recording{world: c.Now, drawn: -1}
	r.every, r.hold = c.filmPace()
	for _, path := range c.outputs.Paths(".csv") {
		table, err := c.env.Files.Create(ctx, path)
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(table, "step,population")
		r.tables = append(r.tables, table)
	}
	r.films, err = c.outputs.StartFilms(video.Options{Rate: c.pace.Rate})
	if err == nil && r.films.Rolling() {
		r.draw, err = c.Now.film(ctx, c.Look, c.End)
	}
	return r, err
}

// filmPace fills the film's length. On the grid it takes steps an odd number apart, so that
// blinkers blink, or holds each of a few for up to a second.
func (c *command) filmPace() (every, hold int64) {
	if c.pace.Every > 0 {
		return c.pace.Every, 1
	}
	frames := max(1, int64(c.pace.Length.Seconds()*c.pace.Rate.FPS()))
	every = 1 + max(0, c.End-1)/frames
	if c.Graph != "" {
		return every, 1
	}
	return every | 1, min(frames/max(1, c.End), c.pace.Rate.FramesIn(time.Second))
}

// stepsToNext returns how far off the next row or frame is: the most there can be, if none is wanted.
func (r *recording) stepsToNext() int64 {
	switch {
	case r.tabled:
		return 1
	case r.films.Rolling():
		return r.every - r.world.Steps()%r.every
	}
	return math.MaxInt64
}

func (r *recording) addRow() {
	r.tabled = false
	for _, table := range r.tables {
		// A table keeps its first error for Commit.
		_, err := fmt.Fprintf(table, "%d,%d\n", r.world.Steps(), r.world.Population())
		r.tabled = r.tabled || err == nil
	}
}

// addFrame gives the films the present step, unless they have it.
func (r *recording) addFrame() {
	if !r.films.Rolling() || r.drawn == r.world.Steps() {
		return
	}
	r.drawn = r.world.Steps()
	frame := r.draw()
	r.films.Add(frame)
	for range r.hold - 1 {
		r.films.Hold(frame)
	}
}

func (r *recording) finish(ctx context.Context) error {
	err := r.films.Finish(ctx)
	for _, table := range r.tables {
		table.Note = words.Count(r.world.Steps()+1, "row")
		err = errors.Join(err, table.Commit())
	}
	return err
}
