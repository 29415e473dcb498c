package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
)

// filledWhere paints the cells of a box that pass a test.
func filledWhere(size grid.Point, painted func(grid.Point) bool) grid.Map {
	cells := grid.Map{}
	for i := range size.X * size.Y * size.Z {
		if p := (grid.Point{X: i % size.X, Y: i / size.X % size.Y, Z: i / size.X / size.Y}); painted(p) {
			cells[p] = 1
		}
	}
	return cells
}

func colourAt(img *image.RGBA, c Camera, p grid.Point) color.RGBA {
	at, _ := c.Pixel(p)
	return img.RGBAAt(at.X, at.Y)
}

func TestADensePatternDrawnSmallHasItsTone(t *testing.T) {
	size := grid.Point{X: 40, Y: 40, Z: 1}
	for share, want := range map[int64]int{1: 0, 2: 95, 4: 150} {
		s := Scene{Cells: filledWhere(size, func(p grid.Point) bool { return p.X%share == 0 })}
		c := Fit(grid.Square, grid.Box{Max: size}, 10, 10)
		if got := brightness(colourAt(Render(s, c), c, grid.Point{X: 20, Y: 20})); got != want {
			t.Errorf("with 1 cell in %d painted, the brightness is %d, want %d", share, got, want)
		}
	}
}

func TestASparsePatternDrawnSmallIsNotDust(t *testing.T) {
	s := Scene{Cells: grid.Map{{}: 1, {X: 5000, Y: 7000}: 1, {X: 10_000, Y: 10_000}: 1}}
	c := must(Frame(grid.Square, around(grid.Point{X: 5000, Y: 5000}, 5100).Intersect(grid.Shape{}.Extent()), Framing{Tight: s.Cells}))
	if n := count(Render(s, c), black); c.Width > 1024 || n != 3*25 {
		t.Errorf("%d pixels are black, in a picture %d wide", n, c.Width)
	}
}

func TestGuidesLeaveTheMiddleOfEveryCellAlone(t *testing.T) {
	forSeeds(t, 20, func(r *rand.Rand) {
		l := oneOf(r, grid.Square, grid.Hex)
		s := randomScene(r, l, 30, 3)
		s.Edges = s.Cells.Bounds()
		c := Fit(l, s.Edges, 90, 90).Resize(110, 110)
		plain := Render(s, c)
		s.Borders = [2]Border{oneOf(r, Open, Wrapped, Walled), oneOf(r, NoBorder, Wrapped, Walled)}
		bordered := Render(s, c)
		s.Grid = true
		ruled := Render(s, c)
		if slices.Equal(plain.Pix, bordered.Pix) || slices.Equal(bordered.Pix, ruled.Pix) {
			t.Fatalf("%v: the border or the grid is missing", l)
		}
		for p := range s.Cells.Painted() {
			if colourAt(ruled, c, p) != colourAt(plain, c, p) {
				t.Fatalf("%v: cell %v is covered", l, p)
			}
		}
	})
}

func TestAFullCubeShowsItsMiddle(t *testing.T) {
	size := grid.Point{X: 9, Y: 9, Z: 9}
	cells := filledWhere(size, func(grid.Point) bool { return true })
	s := Scene{Lattice: grid.Cube, Cells: cells, Edges: grid.Box{Max: size}, Palette: must(NewPalette("", 3))}
	c := Fit(grid.Cube, s.Edges, 120, 120)
	for cut, shows := range map[When]bool{Auto: true, Always: true, Never: false} {
		s.Cut = cut
		inside := grid.Point{X: 5, Y: 5, Z: 4}
		cells[inside] = 1
		before := Render(s, c)
		cells[inside] = 2
		if got := !slices.Equal(Render(s, c).Pix, before.Pix); got != shows {
			t.Errorf("with cut %d, the inside shows: %v", cut, got)
		}
	}
}

func TestCloseUpsShowSingleCellsAtAnyDistance(t *testing.T) {
	far := grid.Point{X: 1 << 55, Y: -1 << 55}
	s := Scene{Cells: grid.Map{{}: 1, {X: 2}: 1, far.Add(grid.Point{X: 1}): 1}, Markers: []Marker{{At: far}}}
	d := Drawing{Scene: s, Camera: FitScene(s, 200, 200), CloseUps: []CloseUp{{Label: "Here"}, {far, "There"}}}
	img, found := d.Image(), []int{}
	for _, p := range d.layOut().parts[2:] {
		if i, ok := p.(inset); ok {
			scale := i.part.(panel).camera.scale
			found = append(found, count(img.SubImage(i.place).(*image.RGBA), black)/scale/scale)
		}
	}
	if !slices.Equal(found, []int{2, 1}) || count(img, color.RGBA{}) > 0 {
		t.Errorf("the close-ups have %v cells, and %d pixels are not drawn", found, count(img, color.RGBA{}))
	}
	want := []string{"Here, 140 cells across", "There, 140 cells across"}
	if got := svgTexts(t, written(t, d.WriteSVG)); !slices.Equal(got, want) {
		t.Errorf("the labels are %q", got)
	}
}

func TestOwnersHaveColoursOfTheirOwn(t *testing.T) {
	for colours, owners := range map[int]int{1: 10, 2: 10, 24: 10, 25: 9, 128: 1, 129: 0, 256: 0} {
		p := must(NewPalette("heat", colours)).WithOwners()
		distinct := map[color.RGBA]bool{p.Marker: true}
		for _, c := range p.Colours {
			distinct[c] = true
		}
		if Owners(colours) != owners || len(distinct) != 2+(owners+1)*(colours-1) {
			t.Errorf("%d colours: %d owners and %d distinct colours", colours, Owners(colours), len(distinct))
		}
	}
}
