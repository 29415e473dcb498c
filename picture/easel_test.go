package picture

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestEaselMatchesPlainTwin(t *testing.T) {
	forSeeds(t, needs.Cases[uint64](25, 300), func(r *rand.Rand) {
		l, reach := oneOf(r, grid.Square, grid.Hex), oneOf[int64](r, 3, 12, 40)
		d := Drawing{Scene: randomScene(r, l, 200, reach), Camera: randomCamera(r, l, 60)}
		if r.IntN(8) == 0 {
			d.Camera.Width, d.Camera.Height = 2*stripWidth, 4
		}
		s := &d.Scene
		s.Grid, s.Borders = r.IntN(4) == 0, [2]Border{Border(r.IntN(4)), Border(r.IntN(4))}
		var easel Easel
		var last canvas
		for range 8 {
			want := canvas{RGBA: d.Image()}
			wantSame(t, easel.Draw(d), want.RGBA)
			for y := range want.Rect.Dy() {
				if easel.Unchanged(y) && !bytes.Equal(want.row(y), last.row(y)) {
					t.Fatalf("row %d has changed", y)
				}
			}
			last = want
			for range r.IntN(4) {
				p, cells := pointNear(r, l, reach), s.Cells.(grid.Map)
				cells[p] = 1
				delete(cells, pointNear(r, l, reach))
			}
			s.Markers = s.Markers[:r.IntN(len(s.Markers)+1)]
			s.Markers = append(s.Markers, Marker{pointNear(r, l, reach), grid.Point{X: 1}})
			switch r.IntN(16) {
			case 0:
				d.Camera = d.Camera.Pan(3, 1)
			case 1:
				s.Palette = must(NewPalette(oneOf(r, PaletteNames()...), len(s.Palette.Colours)))
			case 2:
				s.Edges = s.Cells.Bounds()
			}
		}
	})
}
