package draw

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/level/maze"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// flood returns the pixels that can be reached from one without crossing a wall.
func flood(img *image.RGBA, from image.Point) map[image.Point]bool {
	reached := map[image.Point]bool{from: true}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			p := queue[0].Add(d)
			if c := img.RGBAAt(p.X, p.Y); !reached[p] && max(c.R, c.G, c.B) > 100 {
				reached[p], queue = true, append(queue, p)
			}
		}
	}
	return reached
}

func TestGridPictureShowsTheTilesWithTwoDoors(t *testing.T) {
	for _, a := range []maze.Algorithm{maze.Wilson, maze.Mazectric} {
		m := must(maze.Generate(t.Context(), must(maze.Grid(9, 6, nil)), maze.Options{Algorithm: a, Seed: 1}))
		img, tiles := must(Picture(m, m.Solve(), 2)), m.Map()
		want := map[image.Point]color.RGBA{{1, 0}: colours[blank], {17, 12}: colours[blank]}
		for _, p := range m.Tiles(m.Solve()) {
			want[p] = colours[trail]
		}
		want[tiles.Start], want[tiles.Exit] = colours[start], colours[exit]
		for i := range tiles.Width * tiles.Height {
			p := image.Pt(i%tiles.Width, i/tiles.Width)
			c, special := want[p]
			if !special {
				if c = colours[blank]; tiles.Wall(p.X, p.Y) {
					c = colours[wall]
				}
			}
			if got := img.RGBAAt(p.X+1, p.Y+1); got != c {
				t.Fatalf("%s: tile %v is %v, want %v", a, p, got, c)
			}
		}
	}
}

func TestEveryCellOfAGraphPictureCanBeReachedFromOutside(t *testing.T) {
	for _, name := range []string{"hex", "triangle", "penrose", "voronoi"} {
		g := must(graph.Tiling{Name: name, Width: 9, Height: 9}.Build())
		m := must(maze.Generate(t.Context(), must(maze.OnGraph(g, nil)), maze.Options{Seed: 9})) // its ends are apart
		img, view := must(Picture(m, nil, 24)), must(plot.Frame(g, 24))
		pixel := func(p graph.Point) image.Point {
			p = view.Pixel(p)
			return image.Pt(int(p.X), int(p.Y))
		}
		reached := flood(img, image.Point{})
		for v, p := range g.Positions {
			if !reached[pixel(p)] {
				t.Errorf("%s: cell %d is walled in", name, v)
			}
		}
		for a, b := range g.Edges() {
			side, _ := plot.Side(g, a, b)
			if open := reached[pixel(graph.Point{X: (side[0].X + side[1].X) / 2, Y: (side[0].Y + side[1].Y) / 2})]; open != m.Linked(a, b) {
				t.Errorf("%s: the side between %d and %d is drawn wrongly", name, a, b)
			}
		}
	}
}

func TestSVGIsAPageWithEveryWall(t *testing.T) {
	m := must(maze.Generate(t.Context(), must(maze.Grid(20, 10, nil)), maze.Options{Seed: 1}))
	for paper, want := range map[Paper]string{A4: "297mm 210mm", Letter: "279.4mm 215.9mm", {}: "105mm 55mm"} {
		var text bytes.Buffer
		var page struct {
			Width  string `xml:"width,attr"`
			Height string `xml:"height,attr"`
		}
		if err := WriteSVG(&text, m, nil, paper); err != nil {
			t.Fatal(err)
		} else if err := xml.Unmarshal(text.Bytes(), &page); err != nil || page.Width+" "+page.Height != want {
			t.Errorf("the page is %v (%v), want %s", page, err, want)
		}
		tiles, length := m.Map(), 0
		for _, line := range regexp.MustCompile(`M(\d+) (\d+)([hv])(\d+)`).FindAllStringSubmatch(text.String(), -1) {
			x, y, n := must(strconv.Atoi(line[1]))-1, must(strconv.Atoi(line[2]))-1, must(strconv.Atoi(line[4]))
			for i := range n + 1 {
				if line[3] == "h" && !tiles.Wall(x+i, y) || line[3] == "v" && !tiles.Wall(x, y+i) {
					t.Fatalf("%s crosses the floor", line[0])
				}
			}
			length += n / 2
		}
		if want := 21*10 + 20*11 - 199 - 2; length != want {
			t.Errorf("there are %d walls, want %d", length, want)
		}
	}
}

func TestHugePictureIsRefused(t *testing.T) {
	m := must(maze.Generate(t.Context(), must(maze.Grid(3, 3, nil)), maze.Options{}))
	if _, err := Picture(m, nil, math.MaxInt16); err == nil {
		t.Error("it was drawn")
	}
}

func TestEndsThatAreCloseHaveNoDoors(t *testing.T) {
	board := must(maze.OnGraph(must(graph.Tiling{Name: "hex", Width: 12, Height: 12}.Build()), nil))
	// A perfect maze has as many walls as any other on its board.
	count := func(seed uint64) int {
		return len(walls(must(maze.Generate(t.Context(), board, maze.Options{Seed: seed}))))
	}
	if near, far := count(12), count(5); near != far+2 {
		t.Errorf("there are %d walls with the ends side by side, and %d with them apart", near, far)
	}
}

func TestAnEaselGivesThePixelsOfPicture(t *testing.T) {
	g := must(graph.Tiling{Name: "hex", Width: 5, Height: 4}.Build())
	easel := Easel{Scale: 9}
	check := func(m *maze.Maze, way []int) {
		if !bytes.Equal(must(easel.Draw(m, way)).Pix, must(Picture(m, way, easel.Scale)).Pix) {
			t.Fatalf("a frame differs, with the way %v", way)
		}
	}
	watch := func(m *maze.Maze, _ int) error {
		check(m, nil)
		return nil
	}
	m := must(maze.Generate(t.Context(), must(maze.OnGraph(g, nil)), maze.Options{Seed: 3, Watch: watch}))
	for way := m.Solve(); len(way) > 0; way = way[1:] {
		check(m, way)
	}
}
