package shaperoom

import (
	"context"
	"image"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape"
)

// A gallery keeps the cards' pictures in the page's scheme. Each shows its bare problem
// until a small design has been grown for it.
type gallery struct {
	thumbnails []thumbnail
	grown      int
	busy       bool
	dark       bool
}

type thumbnail struct {
	problem problem
	frame   *frame
	shown   bool
}

// show gives the page the pictures that it lacks.
func (g *gallery) show(host stage.Host) {
	for _, c := range cards[len(g.thumbnails):] {
		c.across = 60
		g.thumbnails = append(g.thumbnails, thumbnail{problem: c.open()})
	}
	view := stage.View{Width: 192, Height: 144, Ratio: 0.6, Dark: host.View().Dark}
	for i := range g.thumbnails {
		if s := &g.thumbnails[i]; !s.shown || view.Dark != g.dark {
			img := image.NewRGBA(image.Rect(0, 0, view.Width, view.Height))
			sheet := newSheet(img, view, s.problem.Mesh, image.Rect(20, 26, view.Width-20, view.Height-18))
			sheet.plate(s.problem.Mesh, s.frame, showShape, s.frame == nil)
			sheet.symbols(s.problem.marks, false)
			host.Picture(s.problem.card, img)
			s.shown = true
		}
	}
	g.dark = view.Dark
}

// grow starts the next card's design.
func (g *gallery) grow(host stage.Host) {
	if g.busy || g.grown == len(g.thumbnails) {
		return
	}
	g.busy = true
	s := g.thumbnails[g.grown]
	host.Go("gallery", func(ctx context.Context) func() error {
		// The blank card has no answer, and stays bare.
		result, err := shape.Optimise(ctx, s.problem.Mesh, shape.Options{Volume: s.problem.volume, Iterations: 30})
		if err == nil {
			s.frame, s.shown = newFrame(result), false
		}
		return func() error {
			g.thumbnails[g.grown] = s
			g.grown++
			g.busy = false
			return nil
		}
	})
}
