package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// svgTexts checks that svg is well formed, and returns the words in it.
func svgTexts(t *testing.T, svg []byte) []string {
	t.Helper()
	var root struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Texts   []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &root); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Fatalf("a number is not finite in %s", svg)
	}
	return root.Texts
}

func rasterised(t *testing.T, svg []byte) *image.RGBA {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), needs.Program(t, "rsvg-convert"))
	cmd.Stdin = bytes.NewReader(svg)
	decoded := must(png.Decode(bytes.NewReader(must(cmd.Output()))))
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img
}

// wantAlike allows for two ways of smoothing edges: it bounds the mean
// [distance] in every patch of 8×8 pixels.
func wantAlike(t *testing.T, got, want *image.RGBA, tolerance int) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	sums := map[image.Point]int{}
	eachPixel(want.Rect, func(x, y int) { sums[image.Pt(x/8, y/8)] += distance(got.RGBAAt(x, y), want.RGBAAt(x, y)) })
	for patch, sum := range sums {
		if sum > 64*tolerance {
			t.Fatalf("the patch at %v is out by %d a pixel, want at most %d", patch.Mul(8), sum/64, tolerance)
		}
	}
}

func TestSVGIsWellFormed(t *testing.T) {
	forSeeds(t, 90, func(r *rand.Rand) {
		l := oneOf(r, lattices...)
		s := randomScene(r, l, 50, oneOf[int64](r, 3, 30, grid.MaxCoordinate))
		s.Markers = []Marker{{At: pointNear(r, l, 3), Facing: pointNear(r, l, 1)}}
		svgTexts(t, written(t, func(w io.Writer) error { return WriteSVG(w, s, randomCamera(r, l, 80)) }))
	})
}

func TestSVGAgreesWithPixels(t *testing.T) {
	for _, l := range lattices {
		t.Run(l.String(), func(t *testing.T) {
			forSeeds(t, 12, func(r *rand.Rand) {
				s, c := randomScene(r, l, 200, 7), randomCamera(r, l, 1).Resize(90, 70)
				s.Markers = []Marker{{At: pointNear(r, l, 2), Facing: oneOf(r, headings[l]...)}}
				svg := written(t, func(w io.Writer) error { return WriteSVG(w, s, c) })
				tolerance := 50 // a voxel's stroke reaches a little past its rim
				if l == grid.Square {
					tolerance = 0
				} else if c.scale < groutScale {
					tolerance = 90 // nearly every pixel is on an edge
				}
				wantAlike(t, rasterised(t, svg), Render(s, c), tolerance)
			})
		})
	}
}

func TestSVGSplitsLongPaths(t *testing.T) {
	cells := grid.Map{}
	for i := range int64(200 * 200) {
		cells[grid.Point{X: i%200*2 + i/200%2, Y: i / 200}] = 1
	}
	s := Scene{Cells: cells}
	c := FitScene(s, 400, 200)
	svg := written(t, func(w io.Writer) error { return WriteSVG(w, s, c) })
	if n := bytes.Count(svg, []byte(`fill="#000000"`)); n < 2 {
		t.Errorf("%d bytes make %d paths", len(svg), n)
	}
	wantSame(t, rasterised(t, svg), Render(s, c))
}

type fullDisk struct{}

var errFull = errors.New("the disk is full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWritersReportAFullDisk(t *testing.T) {
	for format, err := range map[string]error{
		"SVG": WriteSVG(fullDisk{}, Scene{}, Camera{}),
		"OBJ": WriteOBJ(fullDisk{}, Scene{}, grid.Box{}),
		"VOX": WriteVOX(fullDisk{}, Scene{}, grid.Box{}),
	} {
		if !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
