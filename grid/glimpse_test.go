package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// plainGlimpse reads each block's patch a cell at a time.
func plainGlimpse(g *Grid, box Box, shrink int64) *Raster {
	r, corner, width := NewRaster(box, shrink), g.shape.corner(), min(shrink/2*2, 4)
	for i := range r.Colour {
		first := box.Min.Add(Point{X: int64(i%r.W)*shrink + shrink/2, Y: int64(i/r.W)*shrink + shrink/2})
		first.X -= (first.X - corner.X) & (width - 1)
		first.Y -= (first.Y - corner.Y) & 1
		if !(Box{first, first.Add(Point{width, 2, 1})}).Within(g.shape.Extent()) {
			continue
		}
		painted := int64(0)
		for k := range 2 * width {
			if colour := g.At(first.Add(Point{X: k % width, Y: k / width})); colour != 0 {
				r.Colour[i] = colour
				painted++
			}
		}
		r.Cover[i] = uint8(min(255, 128*painted/width))
	}
	return r
}

func TestGlimpseEqualsPlain(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 5))
		var shape Shape
		if seed%2 == 0 {
			size := Point{1 + r.Int64N(400), 1 + r.Int64N(400), 1}
			shape = Shape{Box: Box{Max: size}, Wrap: [3]bool{true, true}}
		}
		g, at := Glimpse{Grid: New(shape)}, Point{}
		box, shrink := Box{Point{-150, -140, 0}, Point{301, 290, 1}}, 2+int64(seed*seed/3)+int64(seed%2)
		for round := range 12 {
			// An engine goes from chunk to chunk by their links.
			cursor := g.Seek(at)
			for range r.IntN(30) {
				step, colour := shape.Offset([]Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}[r.IntN(4)]), uint8(r.IntN(3)*127)
				for range r.IntN(120) {
					cursor.Chunk.Cells[cursor.Index] = colour
					cursor, _ = g.Cross(Cursor{cursor.Chunk, cursor.Index + step})
				}
			}
			at = g.Where(cursor)
			switch r.IntN(12) {
			case 0:
				g.Crop(Box{Max: Point{90, 90, 1}})
			case 1:
				g.Compact()
			case 2:
				box = box.Add(Point{X: 3})
			case 3, 4, 5, 6:
				g.sweep(func(c *Chunk) bool { return (c.Min.X>>flatLevel+int64(round))%2 == 0 })
			}
			g.update(box, shrink)
			want := plainGlimpse(g.Grid, box, shrink)
			if !slices.Equal(g.raster.Colour, want.Colour) || !slices.Equal(g.raster.Cover, want.Cover) {
				t.Fatalf("seed %d: round %d is not as its patches are", seed, round)
			}
		}
	}
}

func TestGlimpseMissesNoLine(t *testing.T) {
	g := Glimpse{Grid: New(Shape{})}
	for x := range int64(4000) {
		if g.Set(Point{X: x, Y: 7}, 2); x == 2000 {
			g.Freeze()
		}
	}
	for _, shrink := range []int64{1000, 256, 40} {
		r := g.Sample(Box{Point{-300 * shrink, -9 * shrink, 0}, Point{300 * shrink, 300 * shrink, 1}}, shrink)
		for x := range int64(4000) {
			if i := r.IndexOf(Point{X: x, Y: 7}); r.Colour[i] != 2 || r.Cover[i] == 0 {
				t.Fatalf("at %d cells a block, cell %d is not shown", shrink, x)
			}
		}
	}
}
