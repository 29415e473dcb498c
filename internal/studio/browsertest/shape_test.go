package browsertest

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkCompliance holds the figure on the page to the last of the command's curve. WebAssembly may
// round otherwise than this processor, and a run amplifies that.
func checkCompliance(t *testing.T, b *tab) {
	t.Helper()
	curve, err := os.ReadFile(filepath.Join(b.typeCommand("curve.csv"), "curve.csv"))
	b.check(err)
	lines := strings.Fields(string(curve))
	want, err := strconv.ParseFloat(strings.Split(lines[len(lines)-1], ",")[1], 64)
	b.check(err)
	tolerance := 1e-4 // of the five digits shown
	if b.static {
		tolerance = 1e-2
	}
	shown := b.fact("Densities' compliance")
	if got, err := strconv.ParseFloat(shown, 64); err != nil || math.Abs(got/want-1) > tolerance {
		t.Errorf("the compliance is %s, but %g by %s", shown, want, b.text("#command"))
	}
}

func TestShape(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		advises := func(want string) {
			t.Helper()
			if b.rest(); !strings.Contains(b.text("#caption"), want) {
				t.Errorf("the caption is %q, want %q", b.text("#caption"), want)
			}
		}
		b.visit("#shape")
		b.shoot("shape")
		checkCompliance(t, b)

		b.set("problem", "blank")
		b.set("size", "40")
		advises("Draw a support")
		b.drag(0.25, 0.6)
		advises("draw a load")
		b.set("tool", "load")
		b.drag(0.75, 0.45, 0.75, 0.5, 0.76, 0.56)
		advises("free to turn")
		b.set("tool", "fixed")
		b.drag(0.25, 0.25, 0.25, 0.4)
		b.rest()
		checkCompliance(t, b)

		b.set("show", "stress")
		b.set("iteration", "12")
		checkCompliance(t, b)
		// Only the server's command is this processor's, byte for byte.
		download := b.checkExport
		if b.static {
			download = b.export
		}
		if size, err := png.DecodeConfig(bytes.NewReader(download("shape.png"))); err != nil || size.Width != 1000 || size.Height != 500 {
			t.Errorf("the download is %dx%d: %v", size.Width, size.Height, err)
		}
		b.checkLink()
	})
}

// roundHoles returns the centre and the diameter of each circle in an SVG's outline.
func roundHoles(svg []byte) (holes []string) {
	for _, loop := range regexp.MustCompile(`M[^Z]*Z`).FindAllString(string(svg), -1) {
		var xs, ys []float64
		for _, pair := range regexp.MustCompile(`[ML]([^ ]+) ([^LZ]+)`).FindAllStringSubmatch(loop, -1) {
			x, _ := strconv.ParseFloat(pair[1], 64)
			y, _ := strconv.ParseFloat(pair[2], 64)
			xs, ys = append(xs, x), append(ys, y)
		}
		x, y := (slices.Min(xs)+slices.Max(xs))/2, (slices.Min(ys)+slices.Max(ys))/2
		radius, round := slices.Max(xs)-x, true
		for i := range xs {
			round = round && math.Abs(math.Hypot(xs[i]-x, ys[i]-y)/radius-1) < 0.02
		}
		if round {
			holes = append(holes, fmt.Sprintf("%.0f,%.0f: %.1f", x, y, 2*radius))
		}
	}
	slices.Sort(holes)
	return holes
}

func TestShapeMakesABracketToMeasure(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		want := func(name, value string) {
			t.Helper()
			b.until(`document.querySelector(%s)?.value === %s`, control(name), value)
			b.rest()
		}
		b.visit("#shape?problem=blank&size=60")
		for _, bolt := range []struct {
			down float64
			y    string
		}{{0.3, "10"}, {0.65, "50"}} {
			b.set("tool", "empty")
			b.drag(0.08, bolt.down)
			b.set("tool", "fixed")
			b.drag(0.13, bolt.down)
			b.set("pick-diameter", "6.5")
			b.set("pick-x", "6")
			b.set("pick-y", bolt.y)
		}
		b.rest()
		b.shoot("shape-bolt")
		b.set("tool", "load")
		b.drag(0.8, 0.4)
		b.set("pick-force", "0.4 kN")
		want("pick-force", "400")
		from := b.value(control("pick-x"))
		b.set("tool", "pick")
		b.drag(0.8, 0.4, 0.9, 0.4, 0.97, 0.4)
		want("pick-x", "120")
		want("pick-force", "400")
		b.click("#undo")
		want("pick-x", from)
		b.click("#redo")
		want("pick-x", "120")
		b.set("material", "aluminium")
		b.set("thickness", "5")
		b.set("width", "9 cm")
		b.set("min-member", "3mm")
		b.rest()
		b.shoot("shape-bracket")

		b.tap(`nav a[href="#levels"]`)
		b.until(`document.querySelector("#control-seed")`)
		b.tap(`nav a[href="#shape"]`)
		want("pick-force", "400")
		b.reload()
		want("min-member", "3mm")
		if got := roundHoles(b.export("shape.svg")); !slices.Equal(got, []string{"5,10: 6.5", "5,50: 6.5"}) {
			t.Errorf("the outline's round holes are %q", got)
		}
		b.click("#undo")
		want("min-member", "")
	})
}
