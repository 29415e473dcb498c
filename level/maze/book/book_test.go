package book

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"os/exec"
	"slices"
	"testing"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Poppler's picture of each page must have the walls and the way of formic's own, which no pen draws.
func TestPopplerSeesTheMazeAndItsAnswer(t *testing.T) {
	needs.Slow(t)
	const pixelsPerMillimetre = 5
	hex := must(graph.Tiling{Name: "hex", Width: 7, Height: 8}.Build())
	for name, m := range map[string]*maze.Maze{
		"hex":    must(maze.Generate(t.Context(), must(maze.OnGraph(hex, nil)), maze.Options{})),
		"masked": must(maze.Generate(t.Context(), must(maze.Grid(9, 7, func(x, y int) bool { return x+y > 2 })), maze.Options{})),
		"blocks": must(maze.Generate(t.Context(), must(maze.Grid(7, 9, nil)), maze.Options{Algorithm: maze.Mazectric})),
	} {
		var pdf bytes.Buffer
		must(Write(t.Context(), &pdf, []Puzzle{{Maze: m}}, Options{Paper: draw.A5, PerPage: 1, Answers: true}))
		d := must(draw.Vectors(m))
		left, top, scale := turnedLayout(draw.A5, 1, d).place(0, d)
		for page, way := range map[string][]int{"1": nil, "2": m.Solve()} {
			render := exec.Command(needs.Program(t, "pdftoppm"), "-png", "-r", "127", "-f", page, "-l", page, "-")
			var complaints bytes.Buffer
			render.Stdin, render.Stderr = bytes.NewReader(pdf.Bytes()), &complaints
			got := must(png.Decode(bytes.NewReader(must(render.Output()))))
			if complaints.Len() > 0 {
				t.Errorf("%s: %s", name, &complaints)
			}
			want, places := picture(m, way)
			for p, at := range places {
				x, y := (left+at.X*scale)*pixelsPerMillimetre, (top+at.Y*scale)*pixelsPerMillimetre
				r, _, b, _ := got.At(int(x), int(y)).RGBA()
				if c := want.RGBAAt(p.X, p.Y); r > 0x8000 != (c.R > 0x80) || b > 0x8000 != (c.B > 0x80) {
					t.Errorf("%s, page %s: %v is %v, want %v", name, page, p, got.At(int(x), int(y)), c)
				}
			}
		}
	}
}

// picture paints a maze, and gives the places in its drawing of some telling pixels.
func picture(m *maze.Maze, way []int) (*image.RGBA, map[image.Point]graph.Point) {
	places, g := map[image.Point]graph.Point{}, m.Graph()
	if g == nil {
		size := m.TileSize()
		for i := range size.X * size.Y {
			p := image.Pt(i%size.X+1, i/size.X+1)
			places[p] = graph.Point{X: float64(p.X), Y: float64(p.Y)}
		}
		delete(places, m.Tile(m.Exit).Add(image.Pt(1, 1))) // a pixel cannot be a ring
		return must(draw.Picture(m, way, 2)), places
	}
	view := must(plot.Frame(g, 0))
	for a, b := range g.Edges() {
		side, _ := plot.Side(g, a, b)
		p := view.Pixel(graph.Point{X: (side[0].X + side[1].X) / 2, Y: (side[0].Y + side[1].Y) / 2})
		places[image.Pt(int(p.X), int(p.Y))] = p
	}
	return must(draw.Picture(m, way, 0)), places
}

func TestMazesKeepApartAndWithinTheMargins(t *testing.T) {
	for _, d := range []draw.Drawing{{Width: 10, Height: 10}, {Width: 90, Height: 4}, {Width: 4, Height: 90}} {
		for perPage := 1; perPage <= MaxPerPage; perPage++ {
			l, taken := turnedLayout(draw.A5, perPage, d), []image.Rectangle{}
			page := image.Rect(0, 0, int(l.page.width), int(l.page.height)).Inset(draw.Margin - 1)
			for i := range perPage {
				x, y, scale := l.place(i, d)
				box := image.Rect(int(x), int(y-headingHeight), int(x+d.Width*scale), int(y+d.Height*scale))
				if scale <= 0 || !box.In(page) || slices.ContainsFunc(taken, box.Overlaps) {
					t.Errorf("%d to a page: %v beside %v", perPage, box, taken)
				}
				taken = append(taken, box)
			}
		}
	}
}

func TestAnEndedContextWritesNothing(t *testing.T) {
	puzzles := []Puzzle{{Maze: must(maze.Generate(t.Context(), must(maze.Grid(3, 3, nil)), maze.Options{}))}}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var pdf bytes.Buffer
	if _, err := Write(ctx, &pdf, puzzles, Options{Paper: draw.A4, PerPage: 1}); !errors.Is(err, ctx.Err()) || pdf.Len() > 0 {
		t.Errorf("%d bytes, and %v", pdf.Len(), err)
	}
}
