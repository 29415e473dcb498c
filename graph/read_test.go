package graph_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/graph"
)

func read(text string) (*graph.Graph, error) { return graph.Read(strings.NewReader(text), "g") }

// paths are all one graph.
var paths = []string{
	"1 2\n2 3\n",
	"\ufeff3,2\r\n\r\n1,2\r\n2,1\r\n1,1\r\n",
	"\xff\xfe1\x00\t\x002\x00\n\x002\x00\t\x003\x00",
	"# a comment\n1   2 0.5\n2\t3 # another\n",
	"1 2 {'weight': 1, 'kind': 2}\n2 3 {}\n",
	"My network\n\nWeight;Target;Source\n0,5;\"1\";2\n1,5;2;3\n;;\n",
	"left,right\r1, 2\r2, 3",
	"from,to\n1,2\nfrom,to\n2,3\n",
	"1 -> 2\n2 -- 3\n",
	"```csv\nnode1,node2\n1,2\n2,3\n```\n",
	"/* c */ strict graph G { 1 -- 2 -- 3 }",
	"// c\nDiGraph \"a b\"\n{ node [shape=box]; subgraph s { \"2\":n -> {1 3} [label=x] } }",
	`<?xml version="1.0" encoding="ISO-8859-1"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph>
	<edge source="1" target="2"/><node id="2"><graph><node id="3"/></graph></node><edge source="3" target="2"/></graph></graphml>`,
}

func TestEveryFormReadsAlike(t *testing.T) {
	for _, text := range slices.Concat(paths, notations) {
		if g, err := read(text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := fmt.Sprint(g.Names, edgeList(g)); got != "[1 2 3] [1-2 2-3]" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestNamesAreKept(t *testing.T) {
	for text, want := range map[string]string{
		"New York,Los Angeles\nOslo\n":                    "[Oslo New York Los Angeles] [New York-Los Angeles]",
		"node1 node2\nnode2 node3\n":                      "[node1 node2 node3] [node1-node2 node2-node3]",
		"source a\nsource target\n":                       "[a source target] [a-source source-target]",
		"gene1 gene2\ngene3 gene4\ngene4 gene3":           "[gene1 gene2 gene3 gene4] [gene1-gene2 gene3-gene4]",
		"source,target\nAnn,Bob\nc,d\nd,e\n":              "[c d e Ann Bob] [c-d d-e Ann-Bob]",
		"a-b 3\nb-c 4\nc-a 5\n":                           "[a b c] [a-b a-c b-c]",
		"source target\na-b 3\nb-c 3\n":                   "[3 a-b b-c] [3-a-b 3-b-c]",
		"u-1 3\nu-2 3\n":                                  "[3 u-1 u-2] [3-u-1 3-u-2]",
		"0-0 0-1\n0-1 1-1\n":                              "[0-0 0-1 1-1] [0-0-0-1 0-1-1-1]",
		"1. 2.\n2. 3.\n":                                  "[1. 2. 3.] [1.-2. 2.-3.]",
		"Ann: Mary Jo\nBob: Ann, Mary Jo\nMary Jo: Bob\n": "[Ann Bob Mary Jo] [Ann-Bob Ann-Mary Jo Bob-Mary Jo]",
		"hub 1\n1 2\n":                                    "[1 2 hub] [1-2 1-hub]",
		"graph tree\ntree leaf\n":                         "[leaf tree graph] [leaf-tree tree-graph]",
		"from,to\n\"Lee, A\",\"O'Neil\"":                  "[Lee, A O'Neil] [Lee, A-O'Neil]",
	} {
		if g, err := read(text); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := fmt.Sprint(g.Names, edgeList(g)); got != want {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestFaultsHaveAPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "g: there are no nodes",
		"Person,Friend\nAl,Bo\nBo,Cy\n":    `g:1: "Person Friend" may be a title or headings`,
		"\nMy friends\n\nAl,Bo\nBo,Cy\n":   `g:2: "My friends" may be a title`,
		"Survey 2024\n1 2\n2 3\n":          `g:1: "Survey 2024" may be a title`,
		"a,b\n,c\n":                        "g:2: the first node is missing",
		"a,b\nb,c\nc;d\n":                  "g:3:",
		"0 1 1\n1 0 0\n1 0 0\n":            "adjacency matrix",
		"graph {\na -- b\nc -- ;\n}":       "g:3: this is not valid DOT",
		"graph { a -> b }":                 "not valid DOT",
		`graph { a [pos="1,NaN"] }`:        "write two numbers",
		"<graphml>\n<edge source=\"a\"/>":  "g:2: an edge lacks an end",
		"<graphml>\n<node id=\"a\">\n</x>": "g:3:",
		"a,\"b\nc\"\n":                     "g:1: the quotes",
		"grahp {\na -- b\n}":               "g:1: this looks like DOT",
		"<svg/>":                           "save the graph as GraphML",
		"graph [\n node [ id 1 ]\n]":       "not an edge list",
		"\x1f\x8b\x00":                     "not text",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestWrittenFilesReadBack(t *testing.T) {
	g := must(graph.New(5, [][2]int32{{0, 1}, {1, 2}, {3, 1}}))
	g.Names = []string{"#a", `b"\`, "<c&>", "d, e;f", "lonely é"}
	g.Positions = []graph.Point{{X: 0, Y: 0}, {X: 1, Y: 2}, {X: 2, Y: -1}, {X: 3, Y: 3}, {X: 4, Y: 0}}
	states := []uint8{1, 2, 0, 1, 1}
	for _, write := range []func(io.Writer, *graph.Graph, []uint8) error{graph.WriteDOT, graph.WriteGraphML} {
		var file bytes.Buffer
		if err := write(&file, g, states); err != nil {
			t.Fatal(err)
		}
		back := must(read(file.String()))
		if p := back.Positions[1]; !slices.Equal(back.Names, g.Names) || !slices.Equal(edgeList(back), edgeList(g)) || p.X <= 0 || p.Y != 2*p.X {
			t.Errorf("%s reads as %v %v", &file, edgeList(back), back.Positions)
		}
	}
	var file bytes.Buffer
	if err := graph.WriteStates(&file, g, states); err != nil {
		t.Fatal(err)
	} else if back, err := graph.ReadStates(&file, "s", g); !slices.Equal(back, states) {
		t.Errorf("the states read as %v, %v", back, err)
	}
}

func TestStatesFollowTheirHeadings(t *testing.T) {
	g := must(read("Al,Zo\u00eb\nAl,Bo\n"))
	states, err := graph.ReadStates(strings.NewReader("Start\r\nState;Node\r\n2.0;Zoe\u0308\r\n1;Al\r\n"), "s", g)
	if !slices.Equal(states, []uint8{1, 0, 2}) {
		t.Errorf("%v, %v", states, err)
	}
}

func TestStatesAreNotDroppedInSilence(t *testing.T) {
	g := must(read("Al,Bo\n"))
	for text, want := range map[string]string{
		"Al\nname\nBo\n": `s:2: the graph has no node "name"`,
		"bo\n":           `such as "Bo"`,
		"Infected\nAl\n": "put # before a title",
		"#  #\n## #\n":   "s: there are no nodes",
	} {
		if _, err := graph.ReadStates(strings.NewReader(text), "s", g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestLayoutUnfoldsGridsAndPartsComponents(t *testing.T) {
	for _, side := range []int{6, 40} { // with every node a pivot, and with a few
		var edges [][2]int32
		for a, b := range build(t, graph.Tiling{Name: "square", Width: side, Height: side}).Edges() {
			edges = append(edges, [2]int32{int32(a), int32(b)})
		}
		n := int32(side * side)
		g := must(graph.New(int(n)+5, append(edges, [2]int32{n, n + 1}, [2]int32{n + 1, n + 2})))
		if err := g.LayOut(t.Context()); err != nil {
			t.Fatal(err)
		}
		for a, p := range g.Positions {
			for b, q := range g.Positions[:a] {
				if d := math.Hypot(p.X-q.X, p.Y-q.Y); !(d > 0.6) || g.Joined(a, b) && d > 1.6 {
					t.Fatalf("side %d: nodes %d and %d are %f apart", side, a, b, d)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range slices.Concat(paths, notations) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(text)
		if err != nil {
			return
		}
		if states, err := graph.ReadStates(strings.NewReader(text), "s", g); err == nil && len(states) != g.Len() {
			t.Errorf("%d states for %d nodes", len(states), g.Len())
		}
		if err := g.LayOut(t.Context()); err != nil || slices.ContainsFunc(g.Positions, func(p graph.Point) bool { return math.IsNaN(p.X + p.Y) }) {
			t.Errorf("laid out as %v, %v", g.Positions, err)
		}
	})
}
