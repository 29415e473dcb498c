//nolint:misspell // Golly spells its keywords so.
package rulefile

import (
	"bytes"
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, text string) *File {
	t.Helper()
	f, err := Read(strings.NewReader(text), "")
	check(t, err)
	return f
}

// randomTables returns a table for each symmetry of each neighbourhood, which leaves blank cells blank.
func randomTables(random *rand.Rand) (texts []string) {
	for _, n := range neighbourhoods {
		for _, s := range n.symmetries {
			var text strings.Builder
			fmt.Fprintf(&text, "@RULE Random\n@TABLE\nn_states:4\nneighborhood:%s\nsymmetries:%s\n", n.name, s.name)
			names := strings.Fields("0 1 2 3 k c j a h e g b f d i m")
			for _, name := range names[4:] {
				fmt.Fprintf(&text, "var %s={%s}\n", name, strings.Trim(strings.ReplaceAll(
					fmt.Sprint(random.Perm(4)[:2+random.IntN(3)]), " ", ","), "[]"))
			}
			fmt.Fprintf(&text, "%s0\n", strings.Repeat("0,", len(n.ring)+1))
			for range 12 {
				var entries []string
				for range len(n.ring) + 1 {
					entries = append(entries, names[random.IntN(len(names))])
				}
				fmt.Fprintf(&text, "%s,%s\n", strings.Join(entries, ","), entries[random.IntN(len(entries))])
			}
			texts = append(texts, text.String())
		}
	}
	return texts
}

// holdKernel holds a kernel equal to a definition on a random block.
func holdKernel(t *testing.T, random *rand.Rand, r life.Rule, kernel life.Kernel, height int) {
	t.Helper()
	width := 1 + random.IntN(40)
	now := life.Block{Cells: make([]uint8, (width+2)*(height+2)), Width: width + 2, Height: height + 2, Stride: width + 2}
	next := life.Block{Cells: make([]uint8, width*height), Width: width, Height: height, Stride: width}
	for range len(now.Cells) >> random.IntN(6) {
		now.Cells[random.IntN(len(now.Cells))] = uint8(random.IntN(r.States))
	}
	for i := range next.Cells {
		next.Cells[i] = 99
	}
	kernel(next, now)
	for i, got := range next.Cells {
		want := r.Definition.Next(func(dx, dy int) uint8 { return now.Row(i/width + 1 + dy)[i%width+1+dx] })
		if got != want {
			t.Fatalf("cell %d of %v is %d, want %d", i, now, got, want)
		}
	}
}

func TestKernelsEqualTheirTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range needs.Cases(1, 10) {
		for _, text := range randomTables(random) {
			r := read(t, text).Rule
			cramped := newGrowing(r.Definition.(*table), 5000)
			holdKernel(t, random, r, newKernel(&cramped.diagram, cramped.table.order, cramped.learn), 1)
			kernel := r.Definition.(life.ByteRule).NewKernel()
			for range 3 {
				holdKernel(t, random, r, kernel, 4)
			}
		}
	}
}

func cellsOf(t *testing.T, rle []byte) grid.Map {
	t.Helper()
	p, err := pattern.Read(bytes.NewReader(rle), "test.rle", pattern.Options{})
	check(t, err)
	return maps.Collect(p.Painted())
}

// after returns what some cells become, moved to the origin, since bgolly writes no position.
func after(t *testing.T, r life.Rule, cells grid.Map, steps int64) grid.Map {
	t.Helper()
	w, err := life.New(life.Setup{Rule: r})
	check(t, err)
	for p, state := range cells {
		check(t, w.Set(p, state))
	}
	check(t, w.Step(t.Context(), steps))
	moved, corner := grid.Map{}, w.Bounds().Min
	for p, state := range w.Painted() {
		moved[p.Sub(corner)] = state
	}
	return moved
}

func TestTablesAgreeWithGolly(t *testing.T) {
	needs.Slow(t)
	bgolly, dir := needs.Program(t, "bgolly"), t.TempDir()
	random := rand.New(rand.NewPCG(2, 2))
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	wires := strings.Replace(wireworldText, "WireWorld", "Random", 1)
	for _, text := range slices.Concat(randomTables(random), randomTables(random), []string{wires}) {
		soup := grid.Map{}
		for range 900 {
			soup[grid.Point{X: random.Int64N(30), Y: random.Int64N(30)}] = uint8(1 + random.IntN(3))
		}
		var start bytes.Buffer
		check(t, pattern.WriteRLE(&start, soup, soup.Bounds(), "Random"))
		check(t, os.WriteFile(in, start.Bytes(), 0o600))
		check(t, os.WriteFile(filepath.Join(dir, "Random.rule"), []byte(text), 0o600))
		said, err := exec.Command(bgolly, "-a", "RuleLoader", "-s", dir+"/", "-m", "3", "-o", out, in).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s\n%s", err, said, text)
		}
		theirs, err := os.ReadFile(out)
		check(t, err)
		r := read(t, text).Rule
		if !maps.Equal(after(t, r, soup, 3), after(t, r, cellsOf(t, theirs), 0)) {
			t.Errorf("Golly differs under:\n%s", text)
		}
	}
}

func TestTreesRunAnts(t *testing.T) {
	for lattice, turns := range map[grid.Lattice]string{grid.Square: "RLR", grid.Hex: "L2NNL1L2L1"} {
		rule, err := ant.ParseRule(lattice, turns)
		check(t, err)
		w, err := ant.New(ant.Lone(rule))
		check(t, err)
		cells := func() grid.Map {
			var rle bytes.Buffer
			_, err := golly.Write(&rle, w)
			check(t, err)
			return cellsOf(t, rle.Bytes())
		}
		var text strings.Builder
		check(t, golly.WriteRule(&text, rule))
		r := read(t, text.String()).Rule
		holdKernel(t, rand.New(rand.NewPCG(3, 3)), r, r.Definition.(life.ByteRule).NewKernel(), 30)
		got := after(t, r, cells(), 3000)
		_, err = w.Step(t.Context(), 3000)
		check(t, err)
		if !maps.Equal(got, after(t, r, cells(), 0)) {
			t.Errorf("the tree of %s differs from its ant", turns)
		}
	}
}

func TestWireworld(t *testing.T) {
	r := Wireworld().Rule
	random := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		cells, heads := random.Uint32(), 0
		at := func(dx, dy int) uint8 { return uint8(cells >> (8 + 6*dy + 2*dx) & 3) }
		for i := range 9 {
			if at(i%3-1, i/3-1) == 1 {
				heads++
			}
		}
		want := [...]uint8{0, 2, 3, 3}[at(0, 0)]
		if at(0, 0) == 3 && (heads == 1 || heads == 2) {
			want = 1
		}
		if got := r.Definition.Next(at); got != want {
			t.Fatalf("state %d by %d heads becomes %d", at(0, 0), heads, got)
		}
	}
	clocks := cellsOf(t, []byte(WireworldClocks))
	settled := after(t, r, clocks, 100)
	if !maps.Equal(after(t, r, clocks, 100+36e9), settled) || maps.Equal(after(t, r, clocks, 118), settled) {
		t.Error("the clocks should repeat every 36 steps")
	}
}

const (
	tableHead = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
	treeHead  = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"
	blankTree = treeHead + "1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
)

func TestColours(t *testing.T) {
	text := strings.Replace(tableHead, "3", "4", 1) +
		"@COLORS\n0 0 200 100 0 0 blue to red\n3 1 2 3 4th\n9 1 1 1\nwords\n@COLORS\n0 5 5 5\n"
	want := []color.RGBA{{}, {0, 0, 200, 255}, {50, 0, 100, 255}, {1, 2, 3, 255}}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if got := read(t, strings.ReplaceAll(text, "\n", end)).Colours; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

var refusals = map[string]string{
	"":                                "not one of Golly's",
	"@RULE T\n@COLORS\n":              "no @TABLE or @TREE",
	"@RULE T\n\n@TABLE\n":             "line 3: a @TABLE must start with",
	"@RULE T\n@TABLE\nn_states:257":   `line 3: n_states is "257"`,
	tableHead + "neighborhood:x":      "line 6: neighborhood is",
	tableHead + "symmetries:rotate8":  `symmetries is "rotate8": use none, rotate4,`,
	tableHead + "0,0,0,0,0":           "line 6: a transition has 6 entries",
	tableHead + "#\n\n000003":         `line 8: "3" is neither`,
	tableHead + "var a={b}":           `line 6: "b" is neither`,
	tableHead + "a={1}":               "line 6: write a variable",
	tableHead + "000001\nn_states:2":  "line 7: \"n_states\" comes too late",
	tableHead + "var a={0,1}\n00000a": "line 7: the next state is \"a\"",
	treeHead:                          "line 2: the @TREE has no nodes",
	treeHead + "1 0":                  "line 6: a node is its depth and 2",
	treeHead + "1 0 2":                "line 6: a state is",
	treeHead + "1 0 0\n2 0 1":         `line 7: "1" is not an earlier node`,
	treeHead + "1 0 0\n3 0 0":         `line 7: "0" is not an earlier node of depth 2`,
	blankTree + "1 0 0":               "has 6 nodes",

	treeHead + strings.Repeat("1 0 0\n", 5): "no root",
}

func TestRefusals(t *testing.T) {
	all := strings.ReplaceAll(strings.Trim(fmt.Sprint(rand.New(rand.NewPCG(1, 1)).Perm(256)), "[]"), " ", ",")
	cases := maps.Clone(refusals)
	cases[strings.Replace(tableHead, "3", "256", 1)+"var a={"+all+"}\nvar b={a}\nvar c={a}\na,a,b,b,c,c"] =
		"line 9: with its symmetries and bound variables"
	for text, want := range cases {
		if _, err := Read(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(wireworldText)
	f.Add(blankTree)
	for _, text := range slices.Sorted(maps.Keys(refusals)) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := Read(strings.NewReader(text), ""); err == nil {
			check(t, file.Rule.Check())
			holdKernel(t, rand.New(rand.NewPCG(1, 1)), file.Rule, file.Rule.Definition.(life.ByteRule).NewKernel(), 1)
		}
	})
}
