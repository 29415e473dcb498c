package pattern

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
)

const twoGliders = "[M2] (x)\n#R B3/S23:T40,40\n#C two\n#G 1,024\n.*$..*$***$\n$*$\n4 0 0 0 1\n4 2 0 0 1\n5 3 0 0 4\n"

var macrocellSamples = []sample{
	{"a leaf alone", "[M2]\n.*$..*$***$\n", glider},
	{"two states", "[M2] (golly 2.0)\n$$$$$$$.......*$\n*$\n4 1 0 0 2\n", "1./.1"},
	{"many states", "[M2]\n1 0 2 255 0\n1 1 0 0 0\n2 1 2 0 2\n3 0 3 0 0\n4 4 0 0 0", ".21/(255)../..1"},
	{"a root of 2×2", "[M2]\n1 1 0 0 3\n", "1./.3"},
	{"no cells", "[M2]\n#R B3/S23\n", ""},
}

var macrocellFaults = []sample{
	{"forwards", "[M2]\n*$\n4 1 3 0 0\n*$\n", "f:3:1: node 2 points forwards, to node 3"},
	{"itself", "[M2]\n4 1 0 0 0\n", "f:2:1: node 1 points forwards"},
	{"wrong level", "[M2]\n*$\n5 1 0 0 0\n", "f:3:1: this node of level 5 holds node 1, of level 3"},
	{"wide leaf", "[M2]\n........*$\n", "f:2:9: this cell is outside its leaf"},
	{"tall leaf", "[M2]\n$$$$$$$$*$\n", "f:2:9: this cell is outside its leaf"},
	{"letter", "[M2]\n.o$\n", `f:2:2: "o" does not belong in a leaf`},
	{"six numbers", "[M2]\n1 0 0 0 1 1\n", `f:2:11: "1" does not belong in a node`},
	{"state", "[M2]\n1 0 0 0 256\n", "f:2:1: the node has state 256"},
	{"level", "[M2]\n63 0 0 0 0\n", "f:2:1: a node of level 63 cannot be held"},
	{"generation", "[M2]\n#G soon\n", `f:2:4: "soon" is not a generation`},
	{"timeline", "[M2]\n#FRAMES 2 0 1^0\n", "f:2:1: this is a timeline"},
	{"too many to list", fullSquare(12), "f: the pattern has more than the limit of 4,194,304 painted cells"},
	{"too many to count", fullSquare(62), "f: the pattern has more than the limit"},
}

func fullSquare(level int) string {
	text := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for l := 4; l <= level; l++ {
		text += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", l, l-3)
	}
	return text
}

func TestMacrocell(t *testing.T) {
	checkSamples(t, macrocellSamples, Options{})
	checkFaults(t, macrocellFaults, Options{})
	p := mustRead(t, twoGliders, Options{})
	if p.Rule != "B3/S23:T40,40" || p.Generation != "1024" || p.Box.Min != (grid.Point{X: -8, Y: -7}) {
		t.Errorf("got %+v", p)
	}
}

func TestAMacrocellThatIsCutShortIsRefused(t *testing.T) {
	// Up to its first whole leaf, the file could be that of a smaller pattern.
	for length := strings.Index(twoGliders, "$*$") + 1; length < len(twoGliders)-1; length++ {
		_, err := Read(strings.NewReader(twoGliders[:length]), "f", Options{})
		if err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%q: got %v", twoGliders[:length], err)
		}
	}
}

func TestAHugeMacrocellCostsItsNodes(t *testing.T) {
	p := mustRead(t, fullSquare(31), Options{Trees: true})
	box := p.Box
	box.Min.X++
	text := written(t, func(w io.Writer) error { return WriteMacrocell(w, p.Tree, box, MacrocellHeader{}, 1<<20) })
	if again := mustRead(t, text, Options{Trees: true}); again.Box != box || again.Population != 1<<62-1<<31 {
		t.Errorf("got %d cells in %v", again.Population, again.Box)
	}
}

func TestMacrocellReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		h := MacrocellHeader{Rule: "Name:P9,9", Generation: "7", ManyStates: i%2 == 1}
		g, want := grid.New(grid.Shape{}), grid.Map{}
		middle := grid.Point{X: random.Int64N(1 << (i + 1)), Y: -random.Int64N(1 << (i + 1))}
		for range 5 * i {
			p := middle.Add(grid.Point{X: random.Int64N(40), Y: random.Int64N(40)})
			want[p] = uint8(1 + i%2*random.IntN(255))
			g.Set(p, want[p])
		}
		text := written(t, func(w io.Writer) error { return WriteMacrocell(w, g.Freeze(), g.Bounds(), h, 1<<20) })
		p := mustRead(t, text, Options{})
		if !maps.Equal(cellsOf(p), want) || p.Rule != h.Rule || p.Generation != h.Generation {
			t.Fatalf("%v came back as %v from\n%s", want, cellsOf(p), text)
		}
	}
}
