package export

import (
	"bytes"
	"errors"
	"testing"
)

func TestOutlinesAreTrueToSizeAndUpright(t *testing.T) {
	p := Part{Width: 2, Height: 2, Density: []float64{1, 1, 0, 0}, Cell: 10, Thickness: 1}
	var svg, dxf, csv bytes.Buffer
	if err := errors.Join(WriteSVG(&svg, p), WriteDXF(&dxf, p), WriteCSV(&csv, p)); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[*bytes.Buffer]string{&svg: "M0 0L20 0", &dxf: "10\n20\n20\n20\n", &csv: "1,1\n0,0\n"} {
		if !bytes.Contains(file.Bytes(), []byte(want)) {
			t.Errorf("no %q in %s", want, file)
		}
	}
	p.Density = []float64{0.3, 0.3, 0.3, 0.3}
	if err := WriteSTL(&svg, p); !errors.Is(err, ErrNothingSolid) {
		t.Errorf("grey densities gave %v", err)
	}
}

func TestPictures(t *testing.T) {
	p := Part{Width: 3, Height: 1, Density: []float64{1, 1, 0}}
	plain, stress := Picture(p, 2), StressPicture(p, []float64{8, 0, 3}, 8, "MPa", 2)
	for x, want := range [][2]uint8{{0, 210}, {0, 40}, {255, 255}} {
		if got := [2]uint8{plain.RGBAAt(2*x, 1).R, stress.RGBAAt(2*x, 1).R}; got != want {
			t.Errorf("cell %d has reds %v, want %v", x, got, want)
		}
	}
}
