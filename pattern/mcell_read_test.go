package pattern

import (
	"testing"

	"github.com/formic-lab/formic/grid"
)

var mcellSamples = []sample{
	{"plain", "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D x = 1\n#L .A$..A$3A\n", glider},
	{"lines are joined", "#MCell 4.20\n#BOARD 9x9\n#L .A$2\n#L .A$\n#L 3A", glider},
	{"high states", "#MCell 4.20\n#L XaAbAjO", "(24)(25)(49)(255)"},
}

var mcellFaults = []sample{
	{"no cells", "#MCell 4.20\n#GAME Li", "f: the file has no #L line"},
	{"cut in a count", "#MCell 4.20\n#L A$12", "f:2:1: the cells end in a count"},
	{"RLE's letters", "#MCell 4.20\n#L 2bo", `f:2:5: "b" is not an MCell cell`},
	{"state", "#MCell 4.20\n#L jP", `f:2:4: "jP" is state 256`},
	{"board", "#MCell 4.20\n#BOARD big\n#L A", `f:2:8: "big" is not a board`},
	{"no tag", "#MCell 4.20\n#L A$\n2A", `f:3:1: "2A" has no tag`},
}

func TestMCell(t *testing.T) {
	checkSamples(t, mcellSamples, Options{})
	checkFaults(t, mcellFaults, Options{})
	for header, want := range map[string]string{
		"#GAME Generations\n#RULE /2/3\n#BOARD 30x20\n#WRAP 1":         "/2/3:T30,20",
		"#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0\n#BOARD 30x20": "WireWorld:P30,20",
		"#GAME Vote for Life\n#RULE 467\n#RULE 89":                     "Vote for Life 46789",
	} {
		if got := mustRead(t, "#MCell 4.20\n"+header+"\n#L A", Options{}).Rule; got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
	if p := mustRead(t, "#MCell 4.20\n#BOARD 10x9\n#L 3A$A", Options{}); p.Box.Min != (grid.Point{X: -1}) {
		t.Errorf("the cells are in %v", p.Box)
	}
}
