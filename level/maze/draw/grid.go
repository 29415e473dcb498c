package draw

import (
	"fmt"
	"image"
	"math"

	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/picture"
)

// A sheet has an ink for each tile of a maze on a grid. Unlike the map for a game,
// it is blank outside the mask, and has doors in its border.
type sheet struct {
	size image.Point
	inks []ink
}

func (s sheet) at(p image.Point) *ink { return &s.inks[p.Y*s.size.X+p.X] }

func newSheet(m *maze.Maze) sheet {
	s := sheet{size: m.TileSize()}
	s.inks = make([]ink, s.size.X*s.size.Y)
	width, height := m.Size()
	cells := func(visit func(v int, at image.Point)) {
		for v, end := 0, m.Cell(width, height); v < end; v++ {
			if m.Has(v) {
				visit(v, m.Tile(v))
			}
		}
	}
	cells(func(_ int, at image.Point) {
		for i := range 9 {
			*s.at(at.Add(image.Pt(i%3-1, i/3-1))) = wall
		}
	})
	cells(func(v int, at image.Point) {
		*s.at(at) = floorInk(m, v)
		for _, u := range []int{v + 1, v + m.Cell(0, 1) - m.Cell(0, 0)} {
			if !m.Blocks() && m.Linked(v, u) {
				*s.at(at.Add(m.Tile(u)).Div(2)) = blank
			}
		}
	})
	for i, v := range m.Busy {
		*s.at(m.Tile(int(v))) = busy
		if i > 0 && !m.Blocks() {
			*s.at(m.Tile(int(v)).Add(m.Tile(int(m.Busy[i-1]))).Div(2)) = busy
		}
	}
	if hasDoors(m) {
		s.openDoor(m, m.Start, -1)
		s.openDoor(m, m.Exit, 1)
	}
	return s
}

// openDoor opens a cell that is on the rim, upwards or downwards if it can.
func (s sheet) openDoor(m *maze.Maze, v, down int) {
	x, y := m.Place(v)
	for _, d := range []image.Point{{0, down}, {down, 0}, {0, -down}, {-down, 0}} {
		if !m.Has(m.Cell(x+d.X, y+d.Y)) {
			*s.at(m.Tile(v).Add(d)) = blank
			return
		}
	}
}

// CheckGrid refuses a scale at which some maze of so many cells is too large for [Picture].
func CheckGrid(width, height, scale int) error {
	rim := 2*scale - max(1, scale/6) // two margins and a wall
	return checkPixels(width*scale+rim, height*scale+rim)
}

func checkPixels(w, h int) error {
	if max(w, h) > picture.MaxLength || float64(w)*float64(h) > picture.MaxPixels {
		return fmt.Errorf("a picture of %dx%d pixels is too large: use a smaller size or scale", w, h)
	}
	return nil
}

// paintGrid needs no smoothing, since every edge lies between pixels.
func paintGrid(m *maze.Maze, way []int, scale int) (*image.RGBA, error) {
	size := m.TileSize()
	if scale == 0 {
		scale = min(2000/max(size.X, size.Y), 64)
	}
	scale = max(scale, 2)
	thin := max(1, scale/6)
	thick := scale - thin
	if m.Blocks() {
		thin, thick = scale/2, scale/2
	}
	edge := func(tile int) int { return thick + (tile+1)/2*thin + tile/2*thick }
	box := func(p image.Point) image.Rectangle { return image.Rect(edge(p.X), edge(p.Y), edge(p.X+1), edge(p.Y+1)) }
	w, h := edge(size.X)+thick, edge(size.Y)+thick
	if err := checkPixels(w, h); err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	fill := func(r image.Rectangle, k ink) {
		c := colours[k]
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for row := img.Pix[img.PixOffset(r.Min.X, y):][:4*r.Dx()]; len(row) > 0; row = row[4:] {
				row[0], row[1], row[2], row[3] = c.R, c.G, c.B, c.A
			}
		}
	}
	fill(img.Rect, blank)
	for i, k := range newSheet(m).inks {
		if k != blank {
			fill(box(image.Pt(i%size.X, i/size.X)), k)
		}
	}
	for i := 1; i < len(way); i++ {
		fill(box(m.Tile(way[i-1])).Union(box(m.Tile(way[i]))).Inset(thick/3), trail)
	}
	if finished(m) {
		disc := func(v int, share float64, k ink) {
			r := box(m.Tile(v))
			for i := range thick * thick {
				x, y, middle := i%thick, i/thick, float64(thick-1)/2
				if math.Hypot(float64(x)-middle, float64(y)-middle) <= share*float64(thick)/2 {
					img.SetRGBA(r.Min.X+x, r.Min.Y+y, colours[k])
				}
			}
		}
		disc(m.Start, 0.8, start)
		if disc(m.Exit, 0.8, exit); thick > 4 {
			disc(m.Exit, 0.4, blank)
		}
	}
	return img, nil
}
