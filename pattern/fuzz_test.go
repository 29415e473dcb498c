package pattern

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func FuzzText(f *testing.F)   { fuzzRead(f, slices.Concat(textSamples, textFaults)) }
func FuzzRLE(f *testing.F)    { fuzzRead(f, slices.Concat(rleSamples, rleFaults)) }
func FuzzNetPBM(f *testing.F) { fuzzRead(f, slices.Concat(netPBMSamples, netPBMFaults)) }
func FuzzPNG(f *testing.F)    { fuzzRead(f, []sample{{content: pngOf(f, red, white, black)}}) }

func FuzzMacrocell(f *testing.F) { fuzzRead(f, slices.Concat(macrocellSamples, macrocellFaults)) }
func FuzzLif(f *testing.F)       { fuzzRead(f, slices.Concat(lifSamples, lifFaults)) }
func FuzzMCell(f *testing.F)     { fuzzRead(f, slices.Concat(mcellSamples, mcellFaults)) }
func FuzzGzip(f *testing.F)      { fuzzRead(f, []sample{{content: packed("bo$2bo$3o!")}}) }

// fuzzRead holds that any file gives either a message of one line, or cells
// that lie in their frame and survive being written.
func fuzzRead(f *testing.F, seeds []sample) {
	for _, s := range seeds {
		f.Add(s.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		const limit = 1 << 12
		p, err := Read(strings.NewReader(content), "f", Options{MaxCells: limit})
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok || strings.ContainsAny(err.Error(), "\r\n") {
				t.Fatalf("got %T %q", err, err)
			}
			return
		}
		s := scene{cellsOf(p), p.Box, maxColours}
		if int64(len(s.cells)) != p.Population || p.Population > limit || !s.cells.Bounds().Within(p.Box) {
			t.Fatalf("%d cells in %v, but the pattern says %d in %v", len(s.cells), s.cells.Bounds(), p.Population, p.Box)
		}
		switch {
		case p.Box.Empty():
		case p.Box.Size().Z == 1:
			s.check(t, written(t, func(w io.Writer) error { return WriteRLE(w, s.cells, s.box, "") }), RLE)
		case p.Box.Volume() <= limit:
			s.check(t, written(t, func(w io.Writer) error { return WriteText(w, s.cells, s.box, s.colours) }), Text)
		}
	})
}
