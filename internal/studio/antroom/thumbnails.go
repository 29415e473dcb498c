package antroom

import (
	"context"
	"image"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

// The size of a card's picture.
const thumbnailWidth, thumbnailHeight = 192, 144

// A thumbnail is the name of a card's picture, and all that decides it.
type thumbnail struct {
	name string
	search.Case
	lattice grid.Lattice
	steps   int64
	palette string
}

// thumbnails keeps the pictures of some cards up to date, one at a time.
type thumbnails struct {
	job    string
	wanted []thumbnail
	drawn  map[string]thumbnail
}

func newThumbnails(job string) thumbnails { return thumbnails{job: job, drawn: map[string]thumbnail{}} }

func (t *thumbnails) want(host stage.Host, wanted []thumbnail) {
	if !slices.Equal(wanted, t.wanted) {
		t.wanted = wanted
		t.drawNext(host)
	}
}

// ready reports whether the page has the picture that is wanted under a name.
func (t *thumbnails) ready(name string) bool { return slices.Contains(t.wanted, t.drawn[name]) }

func (t *thumbnails) drawNext(host stage.Host) {
	i := slices.IndexFunc(t.wanted, func(w thumbnail) bool { return w != t.drawn[w.name] })
	if i < 0 {
		return
	}
	next := t.wanted[i]
	host.Go(t.job, func(ctx context.Context) func() error {
		img := next.draw(ctx)
		return func() error {
			t.drawn[next.name] = next
			host.Picture(next.name, img)
			t.drawNext(host)
			return nil
		}
	})
}

// draw gives a blank picture for a case that cannot be run. Picking its card says what is wrong.
func (t thumbnail) draw(ctx context.Context) image.Image {
	blank := image.NewAlpha(image.Rect(0, 0, 4, 3))
	c, err := recipeOf(t.Case, t.lattice)
	if err != nil {
		return blank
	}
	w, err := c.build()
	if err != nil {
		return blank
	}
	if stop, err := w.Step(ctx, t.steps); err != nil || stop == ant.Interrupted {
		return blank
	}
	scene, _ := view.Scene(w, nil, t.palette) // it is a named one
	scene.Markers = nil
	// The page scales the picture to its card, so a whole number of pixels a cell costs no room.
	camera := picture.FitScene(scene, thumbnailWidth, thumbnailHeight)
	width := thumbnailWidth
	for width > thumbnailWidth/2 && camera.Resize(width-16, (width-16)*3/4).Holds(scene) {
		width -= 16
	}
	return picture.Render(scene, camera.Resize(width+16, (width+16)*3/4))
}
