package graph

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/formats/dot"
	"pgregory.net/rapid"
)

func TestDeepDOT(t *testing.T) {
	// Recursion that follows the input's length is now fatal, as it is in a browser.
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	numbered := func(form string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, form, i)
		}
		return text.String()
	}
	for body, want := range map[string]string{
		numbered("%d -- ", 20_000) + "end":                                "20000 edges",
		numbered(`"{%d":n -- `, 20_000) + "end":                           "20000 edges",
		numbered("{a%d} -- {b%[1]d}\n", 2_000):                            "2000 edges",
		numbered("{a%d} -- b%[1]d\n", 2_000):                              "2000 edges",
		strings.Repeat("{", 100) + "a -- b" + strings.Repeat("}", 100):    "1 edges",
		strings.Repeat("{", 20_000) + "a" + strings.Repeat("}", 20_000):   "nested more than 100 deep",
		strings.Repeat(`{"}"`, 20_000) + strings.Repeat("/*{*/}", 20_000): "nested more than 100 deep",
		numbered("{%d} -- ", 20_000) + "end":                              "more than 1000 subgraphs",
		numbered("subgraph s%d {%[1]d} -- ", 20_000) + "end":              "more than 1000 subgraphs",
	} {
		b := builder{index: map[string]int32{}, places: map[int32]Point{}}
		err := b.readDOT("graph {" + body + "}")
		if got := fmt.Sprint(len(b.edges), " edges ", err); !strings.Contains(got, want) {
			t.Errorf("%.40q gives %s", body, got)
		}
	}
}

func TestCuttingChainsKeepsTheGraph(t *testing.T) {
	ends := []string{
		"a", "-1", ".5", "é", `"b -- {"`, `"\""`, "<c<i>--</i>>", "d:n", `e : "p" : sw`,
		"f /* -- */ ", "g // }\n", "h # {\n",
		"{i j}", "subgraph s {k -- l -- m}", "subgraph {n}",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := "graph {"
		for range 2 {
			chain := rapid.SliceOfN(rapid.SampledFrom(ends), usualChain, 2*usualChain).Draw(t, "chain")
			text += strings.Join(chain, "--") + rapid.SampledFrom([]string{"\n", ";", " [w=1] "}).Draw(t, "end")
		}
		text += "}\n"
		plain := builder{index: map[string]int32{}}
		file, err := dot.ParseString(text)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := plain.statements(file.Graphs[0].Stmts); err != nil {
			t.Fatal(err)
		}
		cut := builder{index: map[string]int32{}}
		err = cut.readDOT(text)
		if err != nil || !slices.Equal(cut.names, plain.names) || !slices.Equal(cut.edges, plain.edges) {
			t.Fatalf("the graph differs (%v)", err)
		}
	})
}
