package cli

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/video"
)

const (
	lifeFilmLength = 20 * time.Second
	lifeFilmSide   = 1920    // pixels, to which a larger film is scaled down
	lifeRehearsal  = 1 << 27 // about a second's work
)

// A lifeFilm draws each frame once, for all the films of a run.
type lifeFilm struct {
	reels  []*lifeReel
	fps    int64
	budget int64 // frames that the film should last
	every  int64
	hold   int64 // frames for each picture
	drawn  int64 // the step of the last frame
	look   lifeLook
	camera picture.Camera
	shown  grid.Box // what the camera shows, if it widens as the pattern grows
	canvas *image.RGBA
}

type lifeReel struct {
	path   string
	film   *video.Film // which keeps its first error for the end
	failed bool
}

func (f *lifeFilm) start(paths []string, fps int) error {
	f.fps, f.drawn = int64(cmp.Or(fps, video.DefaultFPS)), -1
	for _, path := range paths {
		film, err := video.Start(path, video.Options{FPS: fps})
		if err != nil {
			return err
		}
		f.reels = append(f.reels, &lifeReel{path: path, film: film})
	}
	return nil
}

func (f *lifeFilm) rolling() bool {
	return slices.ContainsFunc(f.reels, func(r *lifeReel) bool { return !r.failed })
}

func (f *lifeFilm) due() int64 { return f.drawn + f.every }

// plan sets the pace and the camera. Left to itself it films steps an odd number
// apart, so that blinkers blink, or holds each of a few for up to a second.
func (f *lifeFilm) plan(ctx context.Context, w *life.World, look lifeLook, end, every int64) (err error) {
	f.look, f.every, f.hold = look, every, 1
	if frames := f.budget; every == 0 {
		f.every, f.hold = (1+(end-1)/frames)|1, min(max(1, frames/max(1, end)), f.fps)
	}
	box, whole := look.box, true
	if box.Empty() {
		box, whole = rehearseLife(ctx, w.Clone(), end)
		box = look.padded(box)
	}
	if !whole && look.scale == 0 {
		f.shown, f.camera = box, picture.Fit(look.lattice, box, 1024, 1024)
	} else if f.camera, err = picture.Frame(look.lattice, box, picture.Framing{Scale: look.scale, MaxSide: lifeFilmSide}); err != nil {
		return err
	}
	f.canvas = image.NewRGBA(image.Rect(0, 0, f.camera.Width, f.camera.Height))
	return nil
}

// rehearseLife returns how far a pattern spreads in a short trial, and whether that
// was the whole run.
func rehearseLife(ctx context.Context, w *life.World, end int64) (box grid.Box, whole bool) {
	box = w.Bounds()
	for w.Steps() < end && w.Work() < lifeRehearsal && w.Step(ctx, min(1+w.Steps()/64, end-w.Steps())) == nil {
		box = box.Union(w.Bounds())
	}
	return cmp.Or(box, grid.BoxAt(grid.Point{})), w.Steps() == end
}

func (f *lifeFilm) add(w *life.World) {
	if w.Steps() == f.drawn {
		return
	}
	if !f.shown.Empty() {
		if box := f.shown.Union(w.Bounds()); box != f.shown {
			f.shown = f.look.padded(box)
			f.camera = picture.Fit(f.look.lattice, f.shown, f.camera.Width, f.camera.Height)
		}
	}
	f.drawn = w.Steps()
	picture.Draw(f.canvas, f.look.scene(w), f.camera)
	for _, reel := range f.reels {
		hold := f.hold
		if numbered := lifeRasters[safefile.Extension(reel.path)] != nil; numbered {
			hold = 1 // they have no pace
		}
		for range hold {
			reel.failed = reel.film.Add(f.canvas) != nil
		}
	}
}
