package grid

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// leastFilled is the part of a sample, as one in so many blocks, that cells must fill to be judged by patches.
const leastFilled = 400

// A Glimpse is a rough [View] of a flat grid, quick enough to show a large pattern while it grows.
// A grid may have only one at a time.
//
// It judges each block by one patch of at most 4×2 cells. It keeps the result, and while the same place is
// sampled it looks again only at the nodes that have been replaced and the chunks that have been sought.
// A pattern that fills few blocks may be a line that patches would miss, so all of that is looked at.
type Glimpse struct {
	*Grid // may be changed between samples

	// raster shows the tree seen, and chunks in these boxes.
	raster *Raster
	seen   Tree
	boxes  []Box
	// The least cell of each block's patch, along X and Y. Patches lie within leaves.
	xs, ys []int64
	width  int64
}

// A patchRange is the blocks from x0,y0 up to x1,y1.
type patchRange struct{ x0, x1, y0, y1 int }

// Sample implements [View].
func (g *Glimpse) Sample(box Box, shrink int64) *Raster {
	const side = 1 << flatLevel
	sparse := leastFilled*(float64(g.tree.population(g.tree.Root))+float64(len(g.chunks)*side*side)) < box.Volume()
	switch {
	case shrink == 1 || g.shape.Solid || box.Empty() || sparse && shrink < 2*side:
		return g.Grid.Sample(box, shrink)
	case sparse:
		return g.fromAfar(box, shrink)
	}
	g.update(box, shrink)
	r := *g.raster
	r.Colour, r.Cover = slices.Clone(r.Colour), slices.Clone(r.Cover)
	return &r
}

func (g *Glimpse) update(box Box, shrink int64) {
	was, now := g.seen, g.tree
	afresh := was.Forest != now.Forest || was.Level != now.Level || was.Min != now.Min ||
		box != g.raster.Box || shrink != g.raster.Shrink
	if afresh {
		g.raster, g.boxes, was.Root = NewRaster(box, shrink), nil, Blank
		g.width = min(shrink&^1, 4)
		g.xs = patches(g.raster.W, box.Min.X+shrink/2, shrink, now.corner.X, g.width)
		g.ys = patches(g.raster.H, box.Min.Y+shrink/2, shrink, now.corner.Y, 2)
	}
	for _, b := range g.boxes {
		if g.thawed(b.Min) == nil { // it is frozen now, and the tree was blank there
			g.erase(g.within(b))
		}
	}
	g.seen, g.boxes = now, g.boxes[:0]
	g.replace(was.Root, now.Root, now.Min, now.Level, g.within(now.Box().Intersect(g.shape.Extent())))
	for _, c := range g.chunks {
		g.boxes = append(g.boxes, c.box())
		if afresh || !c.judged {
			g.judgeChunk(c)
			c.judged, c.Links = true, [27]Link{} // so that its neighbours must be sought
		}
	}
}

func (g *Glimpse) erase(p patchRange) {
	for y := p.y0; y < p.y1 && p.x0 < p.x1; y++ {
		clear(g.raster.Colour[y*g.raster.W:][p.x0:p.x1])
		clear(g.raster.Cover[y*g.raster.W:][p.x0:p.x1])
	}
}

// fromAfar is for blocks that are larger than chunks. It takes each chunk for one cell, to spare freezing it.
func (g *Glimpse) fromAfar(box Box, shrink int64) *Raster {
	s := sampler{Raster: NewRaster(box, shrink)}
	s.painted = make([]float64, len(s.Colour))
	for _, c := range g.chunks {
		if colour := g.anyColour(c); colour != 0 && !c.box().Intersect(box).Empty() {
			s.spread(c.box(), 1, colour)
		}
	}
	return s.finish(&g.tree, nil)
}

// anyColour returns that of a painted cell of c, or 0.
func (g *Glimpse) anyColour(c *Chunk) uint8 {
	for y := range c.size.Y {
		if row := c.Cells[g.layout.index(Point{Y: y}):][:c.size.X]; countPainted(row) > 0 {
			return row[firstPainted(row)]
		}
	}
	return 0
}

// patches returns n places a step apart, each moved back to a multiple of a power of two from the corner.
func patches(n int, first, step, corner, multiple int64) []int64 {
	places := make([]int64, n)
	for i := range places {
		place := first + int64(i)*step
		places[i] = place - (place-corner)&(multiple-1)
	}
	return places
}

// countBelow counts the places that are less than a place.
func countBelow(places []int64, place int64) int {
	n, _ := slices.BinarySearch(places, place)
	return n
}

// within returns the blocks whose whole patch is in box.
func (g *Glimpse) within(box Box) patchRange {
	return patchRange{
		countBelow(g.xs, box.Min.X), countBelow(g.xs, box.Max.X-g.width+1),
		countBelow(g.ys, box.Min.Y), countBelow(g.ys, box.Max.Y-1),
	}
}

// replace brings up to date the blocks over a node that was another.
func (g *Glimpse) replace(was, now Node, least Point, level uint, p patchRange) {
	t := &g.tree
	switch {
	case was == now || p.x0 >= p.x1 || p.y0 >= p.y1:
	case now == Blank:
		g.erase(p)
	case level == t.LeafLevel():
		g.judgeLeaf(t.Cells(now), least, p)
	default:
		middle := partMin(least, level, 3)
		x := p.x0 + countBelow(g.xs[p.x0:p.x1], middle.X)
		y := p.y0 + countBelow(g.ys[p.y0:p.y1], middle.Y)
		quarters := [4]patchRange{{p.x0, x, p.y0, y}, {x, p.x1, p.y0, y}, {p.x0, x, y, p.y1}, {x, p.x1, y, p.y1}}
		old, parts := t.Split(was), t.Split(now)
		for i, part := range quarters {
			g.replace(old[i], parts[i], partMin(least, level, i), level-1, part)
		}
	}
}

// A patchForm judges patches of one width.
type patchForm struct {
	mask  uint64 // of a patch's cells in a row
	share int    // of each cell in the patch, in 256ths
}

func (g *Glimpse) patchForm() patchForm { return patchForm{1<<(8*g.width) - 1, 128 / int(g.width)} }

// judge returns the last colour that is painted in the patch at the start of two rows, and its cover.
func (f patchForm) judge(upper, lower uint64) (colour, cover uint8) {
	patch := upper&f.mask | lower&f.mask<<32
	n := bits.OnesCount64(paintedBytes(patch)) * f.share
	return uint8(patch >> ((bits.Len64(patch) - 1) & 56)), uint8(n - n>>8)
}

func (g *Glimpse) judgeLeaf(cells *Leaf, least Point, p patchRange) {
	form := g.patchForm()
	for y := p.y0; y < p.y1; y++ {
		rows := cells[8*(g.ys[y]-least.Y):]
		upper, lower := binary.LittleEndian.Uint64(rows), binary.LittleEndian.Uint64(rows[8:])
		for x := p.x0; x < p.x1; x++ {
			i, shift := y*g.raster.W+x, 8*(g.xs[x]-least.X)&63
			g.raster.Colour[i], g.raster.Cover[i] = form.judge(upper>>shift, lower>>shift)
		}
	}
}

func (g *Glimpse) judgeChunk(c *Chunk) {
	r, form := g.raster, g.patchForm()
	p, left := g.within(c.box()), c.Min.X
	for y := p.y0; y < p.y1 && p.x0 < p.x1; y++ {
		// The fence below leaves room to read a whole word.
		rows := c.Cells[g.layout.index(Point{Y: g.ys[y] - c.Min.Y}):]
		xs := g.xs[p.x0:p.x1]
		colours, covers := r.Colour[y*r.W+p.x0:][:len(xs)], r.Cover[y*r.W+p.x0:][:len(xs)]
		for i, x := range xs {
			x -= left
			upper := binary.LittleEndian.Uint32(rows[x : x+4])
			lower := binary.LittleEndian.Uint32(rows[x+FlatRow : x+FlatRow+4])
			colours[i], covers[i] = form.judge(uint64(upper), uint64(lower))
		}
	}
}
