package pattern

import (
	"testing"

	"github.com/formic-lab/formic/grid"
)

var lifSamples = []sample{
	{"1.06", "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", glider},
	{"1.06 in any order, and twice", "#Life 1.06\n#N a name\n1 1\n+0\t1\n1 0\n1 1\n-1 1\n0 -1", glider},
	{"1.05", "#Life 1.05\n#D A glider\n#N\n#P\n.*\n..*\n***\n", glider},
	{"blocks that overlap", "#Life 1.05\n#P 2 0\n***\n#P -1 -1\n*\n.****\n#P 1 0\n*\n", "1...../.11111"},
	{"a blank row", "#Life 1.05\n*\n.\n*\n", "1/./1"},
}

var lifFaults = []sample{
	{"half a place", "#Life 1.06\n0 1\n2", `f:3:1: "2" is not a place`},
	{"far", "#Life 1.05\n#P 0 3000000000000000000\n*", `f:2:4: "0 3000000000000000000" is not a place`},
	{"letter", "#Life 1.05\n.*o\n", `f:2:3: "o" is not a cell`},
	{"no cells", "#Life 1.05\n#D A gli", "f: the file has no cells"},
}

func TestLif(t *testing.T) {
	checkSamples(t, lifSamples, Options{})
	checkFaults(t, lifFaults, Options{})
	checkFaults(t, []sample{{"limit", lifSamples[0].content, "f:6:1: the pattern has more"}}, Options{MaxCells: 4})
	p := mustRead(t, "#Life 1.05\n#R 23/36\n#P 10 -5\n.*\n", Options{})
	if p.Rule != "23/36" || p.Box != grid.BoxAt(grid.Point{X: 11, Y: -5}) {
		t.Errorf("got %+v", p)
	}
}
