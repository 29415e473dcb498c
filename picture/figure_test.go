package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
)

// A figure is a drawing of a scene and a curve, and the parts of its layout.
type figure struct {
	Drawing
	panel, plot image.Rectangle
	camera      Camera
	chart       *chart
}

func newFigure(s Scene, c Camera, curve Curve) figure {
	d := Drawing{Scene: s, Camera: c, Curve: &curve}
	parts := d.layOut().parts
	scene, plot := parts[2].(inset), parts[3].(inset)
	return figure{d, scene.place, plot.place, scene.part.(layout).parts[0].(panel).camera, plot.part.(*chart)}
}

func TestFigureHoldsTheWholeSceneAndTheCurve(t *testing.T) {
	forSeeds(t, 12, func(r *rand.Rand) {
		l := oneOf(r, lattices...)
		s := randomScene(r, l, 30, oneOf[int64](r, 3, 40, 1<<50))
		cam := FitScene(s, oneOf(r, 8, 100, 1024), oneOf(r, 8, 100, 500))
		f := newFigure(s, cam, growth())
		img := f.Image()
		wantSame(t, img.SubImage(f.panel).(*image.RGBA), Render(s, f.camera))
		wantSame(t, img.SubImage(f.plot).(*image.RGBA), RenderCurve(growth(), f.plot.Dx(), f.plot.Dy()))
		if n := count(img, color.RGBA{}); n > 0 {
			t.Fatalf("%d pixels are not drawn", n)
		}
		for p := range s.Cells.Painted() {
			if !f.camera.Shows(p) {
				t.Fatalf("%v: the panel leaves out %v", l, p)
			}
		}
	})
}

func TestFigureEnlargesASmallScene(t *testing.T) {
	for side, want := range map[int64]string{8: "64 px a cell", 100: "7 px a cell", 1024: "1 px a cell"} {
		cam := must(Frame(grid.Square, flatBox(side, side), Framing{Scale: 1}))
		if got := newFigure(Scene{}, cam, Curve{}).camera.String(); got != want {
			t.Errorf("%d cells are drawn at %s, want %s", side, got, want)
		}
	}
}

func TestFigureSVGAgreesWithPixels(t *testing.T) {
	s := buried(grid.Square, grid.Point{X: 1})
	s.Cells.(grid.Map)[grid.Point{X: 4}] = 1 // cut by the panel's edge
	cam := Fit(grid.Square, flatBox(7, 7), 7, 7)
	f := newFigure(s, cam, growth())
	svg := written(t, f.WriteSVG)
	svgTexts(t, svg)
	got, want := rasterised(t, svg), f.Image()
	left := image.Rect(0, 0, f.plot.Min.X, f.plot.Max.Y)
	wantAlike(t, got.SubImage(left).(*image.RGBA), want.SubImage(left).(*image.RGBA), 0)
	end := f.chart.line.places[len(f.chart.line.places)-1]
	if colour := got.RGBAAt(f.plot.Min.X+int(end.x), int(end.y)); got.Rect != want.Rect || colour != lineColour {
		t.Errorf("the curve ends in %v in a picture of %v, want %v in %v", colour, got.Rect, lineColour, want.Rect)
	}
}
