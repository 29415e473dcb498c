package view_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
)

func newWorld(t *testing.T, letters string, fieldSide int64) *ant.World {
	t.Helper()
	rule, err := ant.ParseRule(grid.Square, letters)
	if err != nil {
		t.Fatal(err)
	}
	setup := ant.Lone(rule)
	if fieldSide > 0 {
		setup.Topology, setup.Size = ant.Field, grid.Point{X: fieldSide, Y: fieldSide, Z: 1}
	}
	w, err := ant.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestFramesFollowThePace(t *testing.T) {
	small := view.Look{MaxSide: 128}
	for name, c := range map[string]struct {
		options       view.Options
		frames, steps int64
	}{
		"zero options": {view.Options{}, 500, 12_000},
		"a length":     {view.Options{Steps: 1000, Look: small, Pace: view.Pace{Length: 2 * time.Second, FPS: 10}}, 20, 1000},
		"every tenth":  {view.Options{Steps: 95, Look: small, Pace: view.Pace{Every: 10}}, 11, 95},
		"few steps":    {view.Options{Steps: 2, Look: small}, 51, 2},
		"backwards":    {view.Options{Steps: -20, Look: small, Pace: view.Pace{Every: 10}}, 3, -20},
		"by age":       {view.Options{Steps: 20, Age: true, Look: small, Pace: view.Pace{Every: 10}}, 3, 20},
	} {
		w := newWorld(t, "RL", 0)
		var frames int64
		sizes := map[image.Rectangle]bool{}
		for frame, err := range view.Frames(t.Context(), w, c.options) {
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			frames++
			sizes[frame.Bounds()] = true
		}
		if frames != c.frames || w.Steps() != c.steps || len(sizes) != 1 {
			t.Errorf("%s: %d frames of %d sizes, to step %d", name, frames, len(sizes), w.Steps())
		}
	}
}

func TestAFilmEndsWhenTheAntLeaves(t *testing.T) {
	w := newWorld(t, "RL", 4)
	var frames int64
	for _, err := range view.Frames(t.Context(), w, view.Options{Pace: view.Pace{Every: 1}}) {
		if err != nil {
			t.Fatal(err)
		}
		frames++
	}
	if w.Ant(0).Away != ant.Gone || frames != w.Steps()+1 {
		t.Errorf("%d frames of %d steps", frames, w.Steps())
	}
}

func TestAFilmEndsWithItsError(t *testing.T) {
	last := func(ctx context.Context, o view.Options) (err error) {
		for _, err = range view.Frames(ctx, newWorld(t, "RL", 0), o) {
			continue
		}
		return err
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := last(ended, view.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
	for _, o := range []view.Options{{Look: view.Look{Palette: "tartan"}}, {Pace: view.Pace{Every: -1}}} {
		if last(t.Context(), o) == nil {
			t.Errorf("%+v is taken", o)
		}
	}
}

func TestAPictureHasEveryColourOfItsRule(t *testing.T) {
	w := newWorld(t, "LLRR", 0)
	if _, err := w.Step(t.Context(), 10_000); err != nil {
		t.Fatal(err)
	}
	img, err := view.Picture(w, view.Look{Scale: 2, Window: grid.Centred(grid.Point{X: 60, Y: 60, Z: 1})})
	if err != nil {
		t.Fatal(err)
	}
	seen := map[color.RGBA]bool{}
	for i := range 120 * 120 {
		seen[img.RGBAAt(i%120, i/120)] = true
	}
	if len(seen) != 5 {
		t.Errorf("four colours and the ant are drawn in %d", len(seen))
	}
}
