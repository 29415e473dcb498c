package plot_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
)

func TestEachNodeShowsItsColourInEveryFrame(t *testing.T) {
	for _, name := range append(graph.TilingNames(), "") {
		g, err := graph.Tiling{Name: name, Width: 7, Height: 6}.Build()
		if name == "" { // discs
			g, err = graph.Tiling{Name: "hex", Width: 7, Height: 6}.Build()
			g.Outlines = nil
		}
		if err != nil {
			t.Fatal(err)
		}
		view, err := plot.Frame(g, 20)
		if err != nil {
			t.Fatal(err)
		}
		frame := 0
		s := plot.Scene{Graph: g, Ground: color.RGBA{255, 255, 255, 255}, Lines: color.RGBA{A: 255},
			Fill: func(v int) color.RGBA { return color.RGBA{uint8(v), uint8(v >> 8), uint8(frame), 255} }}
		for canvas := plot.NewCanvas(s, view); frame < 2; frame++ {
			img := canvas.Paint()
			for v, p := range g.Positions {
				if p = view.Pixel(p); img.RGBAAt(int(p.X), int(p.Y)) != s.Fill(v) || img.RGBAAt(0, 0) != s.Ground {
					t.Fatalf("%q: node %d is %v", name, v, img.RGBAAt(int(p.X), int(p.Y)))
				}
			}
		}
	}
}

func TestCellsLeaveNoGapsWhenZoomed(t *testing.T) {
	g, err := graph.Tiling{Name: "penrose", Width: 30, Height: 30}.Build()
	if err != nil {
		t.Fatal(err)
	}
	white := color.RGBA{255, 255, 255, 255}
	img := plot.Render(plot.Scene{Graph: g, Fill: func(int) color.RGBA { return white }}, plot.Fit(g, 200, 150).Zoom(3).Pan(9, -7))
	if n := bytes.Count(img.Pix, []byte{255}); n != len(img.Pix) {
		t.Errorf("the ground shows in %d bytes", len(img.Pix)-n)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	g, err := graph.New(2, [][2]int32{{0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	g.Names, g.Positions = []string{"<b>&", "c"}, []graph.Point{{}, {X: 5}}
	var file bytes.Buffer
	var doc struct {
		Titles []string `xml:"circle>title"`
	}
	if err := plot.WriteSVG(&file, plot.Scene{Graph: g, Fill: func(int) color.RGBA { return color.RGBA{} }}, plot.Fit(g, 90, 40)); err != nil {
		t.Fatal(err)
	} else if err := xml.Unmarshal(file.Bytes(), &doc); err != nil || len(doc.Titles) != 2 || doc.Titles[0] != "<b>&" {
		t.Errorf("titles %q, %v", doc.Titles, err)
	}
}

func TestRepaintingEqualsPaintingAfresh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"penrose", "hex", "sphere", ""} {
		g, err := graph.Tiling{Name: cmp.Or(name, "hex"), Width: 8, Height: 8}.Build()
		if err != nil {
			t.Fatal(err)
		} else if name == "" { // discs
			g.Outlines = nil
		}
		colours := make([]color.RGBA, g.Len())
		scene := plot.Scene{Graph: g, Fill: func(v int) color.RGBA { return colours[v] }, Lines: color.RGBA{90, 90, 90, 255}}
		view := plot.Fit(g, 61, 47).Zoom(1.4) // some nodes are cut off, or out of sight
		canvas := plot.NewCanvas(scene, view)
		for frame := range 30 {
			for range random.IntN(1 + frame*frame/8) {
				colours[random.IntN(g.Len())] = color.RGBA{uint8(random.IntN(256)), 0, uint8(random.IntN(256)), 255}
			}
			if frame%3 > 0 {
				scene.Strokes = someStrokes(random, g)
				canvas.Change(scene)
			}
			got := canvas.Paint()
			if !bytes.Equal(got.Pix, plot.Render(scene, view).Pix) {
				t.Fatalf("%s differs in frame %d", name, frame)
			}
		}
	}
}

// someStrokes returns strokes that are mostly the same each time.
func someStrokes(random *rand.Rand, g *graph.Graph) []plot.Stroke {
	rarely := func() uint8 { return uint8(random.IntN(10) / 9) }
	strokes := make([]plot.Stroke, 3-rarely())
	for a, b := range g.Edges() {
		if i := (a + b) % 11; i < len(strokes) && rarely() == 0 {
			strokes[i].Segments = append(strokes[i].Segments, [2]graph.Point{g.Positions[a], g.Positions[b]})
		}
	}
	for i := range strokes {
		strokes[i].Width = 0.1 + float64(rarely())
		strokes[i].Colour = color.RGBA{uint8(80 * i), 200 * rarely(), 0, 255}
	}
	return strokes
}
