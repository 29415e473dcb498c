package picture

import (
	"bytes"
	"image"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// An Easel draws the frames of a film. It gives the pixels of [Drawing.Image], but while the camera is still on
// a flat lattice it paints only where a frame differs from the last. The zero value is ready.
type Easel struct {
	image *image.RGBA
	last  *layers
	stale spans // of the last frame
}

// Draw returns the next frame, which must not be changed and is valid until another is drawn. The first fixes
// the size.
func (e *Easel) Draw(d Drawing) *image.RGBA {
	l := d.layOut()
	if e.image == nil {
		e.image = image.NewRGBA(image.Rectangle{Max: l.size})
	}
	cv, last := canvas{RGBA: e.image}, e.last
	e.last, e.stale = nil, nil
	p, ok := l.parts[0].(panel)
	if ok && len(d.CloseUps) == 0 && d.Curve == nil && p.scene.Lattice != grid.Cube && p.camera.bounds().In(cv.Rect) {
		e.last = newLayers(p.scene, p.camera)
		e.stale = e.last.draw(canvasOver(e.image.SubImage(p.camera.bounds()).(*image.RGBA)), last)
		l.parts = l.parts[1:]
	}
	l.draw(cv)
	return e.image
}

// Unchanged reports whether a row of the last frame is known to be as in the one before it.
func (e *Easel) Unchanged(y int) bool { return y < len(e.stale) && e.stale[y].empty() }

// layers are all that decides the pixels of a flat scene.
type layers struct {
	camera           Camera
	backdrop, guides []shape
	strips           []strip
}

func newLayers(s Scene, c Camera) *layers {
	return &layers{c, backdrop(s, c), guides(s, c), stripsOf(s, c)}
}

// draw paints over a canvas that holds the last layers, which may be nil. It returns what was stale.
func (l *layers) draw(cv canvas, last *layers) spans {
	c := l.camera
	if last != nil && c == last.camera && slices.EqualFunc(l.backdrop, last.backdrop, shape.equal) &&
		l.strips[0].tints == last.strips[0].tints {
		cv.stale = l.changesFrom(last)
	}
	if c.lattice == grid.Hex {
		cv.paint(l.backdrop)
		for i, st := range l.strips {
			if last != nil && c == last.camera {
				st.band = last.strips[i].band
			}
			if st.band == nil {
				st.band = newBand(c, st.pixels, st.under)
			}
			drawHexagons(cv, c, st)
			if last != nil { // a still has no further use for it
				l.strips[i].band = st.band
			}
		}
	} else {
		drawSquares(cv, c, l.backdrop, l.strips[0].sheet)
	}
	cv.paint(l.guides)
	return cv.stale
}

// changesFrom returns where l may look unlike layers that differ from it only in cells and guides.
func (l *layers) changesFrom(last *layers) spans {
	c := l.camera
	stale := make(spans, c.Height)
	for i := range max(len(l.guides), len(last.guides)) {
		if i < len(l.guides) && i < len(last.guides) && l.guides[i].equal(last.guides[i]) {
			continue
		}
		for _, guides := range [...][]shape{l.guides, last.guides} {
			if i < len(guides) {
				stale.add(guides[i].outline.bounds(c.size()))
			}
		}
	}
	// Blocks are compared a few at a time. Squares are cheap to paint, so they go by more.
	group, reach := 1+256/c.scale, 0.5*float64(c.scale)
	if c.lattice == grid.Hex {
		group, reach = 1+16/c.scale, 0.6*float64(c.scale)+1
	}
	for i, st := range l.strips {
		st.differences(last.strips[i].sheet, group, func(y, first, final int) {
			a := c.blockPlace(float64(first)+0.5, float64(y)+0.5)
			b := c.blockPlace(float64(final)+0.5, float64(y)+0.5)
			corners := polygon{{a.x - reach, min(a.y, b.y) - reach}, {b.x + reach, max(a.y, b.y) + reach}}
			stale.add(corners.bounds(c.size()))
		})
	}
	return stale
}

// differences visits the groups of blocks in which two samples of one place differ.
func (s sheet) differences(other sheet, group int, visit func(y, first, final int)) {
	for y := s.blocks.Min.Y; y < s.blocks.Max.Y; y++ {
		row := s.raster.Index(0, y-s.first.Y, 0) - s.first.X
		same := func(from, to int) bool {
			a, b := s.raster, other.raster
			from, to = row+from, row+to
			return bytes.Equal(a.Colour[from:to], b.Colour[from:to]) &&
				(a.Cover == nil || bytes.Equal(a.Cover[from:to], b.Cover[from:to]))
		}
		if same(s.blocks.Min.X, s.blocks.Max.X) {
			continue
		}
		for x := s.blocks.Min.X; x < s.blocks.Max.X; x += group {
			if end := min(x+group, s.blocks.Max.X); !same(x, end) {
				visit(y, x, end-1)
			}
		}
	}
}
