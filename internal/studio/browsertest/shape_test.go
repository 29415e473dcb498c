package browsertest

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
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
