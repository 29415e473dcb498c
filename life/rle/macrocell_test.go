package rle

import (
	"bytes"
	"maps"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// bgolly keeps the position in a macrocell file, so here cells are compared where they lie.
func TestGollyGoesOnFromOurMacrocells(t *testing.T) {
	for typed, engine := range map[string]string{
		"B3/S23": "HashLife", "B2-a/S12:T20+3,17": "HashLife", "B36/S23:T20,17-5": "HashLife",
		"B34/S34:T0,17": "HashLife", "B3/S23:P20,0": "HashLife", "B0123478/S01234678:T20,17": "HashLife",
		"345/2/4": "Generations", "/2/30:T20,0": "Generations", "345/2/4:T20-7,17": "Generations",
	} {
		t.Run(typed, func(t *testing.T) {
			w := load(t, []byte("x = 0, y = 0, rule = "+typed+"\n!"))
			check(t, w.Soup(t.Context(), grid.Centred(grid.Point{X: 20, Y: 17, Z: 1}), 0.4, 1))
			check(t, w.Step(t.Context(), 3))
			var file bytes.Buffer
			check(t, WriteMacrocell(&file, w, w.Bounds().Union(w.Edges())))
			goesOn := func(who string, other *life.World) {
				if !maps.Equal(maps.Collect(other.Painted()), maps.Collect(w.Painted())) || generationOf(other) != 23 {
					t.Errorf("%s differs at generation %d", who, generationOf(other))
				}
			}
			ours := load(t, file.Bytes())
			check(t, ours.Step(t.Context(), 20))
			check(t, w.Step(t.Context(), 20))
			goesOn("our run from the file", ours)
			goesOn("Golly", load(t, runInGollyTo(t, "out.mc", file.Bytes(), 23, "-a", engine)))
		})
	}
}

func TestTubesUnderB0KeepTheGroundAsGollyDoes(t *testing.T) {
	for _, edges := range []string{":T0,9", ":T9,0", ":P0,9", ":T9+2,8"} {
		file := []byte("#CXRLE Gen=0\nx = 3, y = 3, rule = B017/S1" + edges + "\nb2o$2o$bo!")
		w := load(t, file)
		check(t, w.Step(t.Context(), 21))
		if !maps.Equal(shape(runInGolly(t, file, 21)), shape(save(t, w))) {
			t.Errorf("%s differs from Golly", edges)
		}
	}
}
