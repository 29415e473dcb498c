// Package graphs opens the graph that --graph names, for Life and mazes.
package graphs

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// Setting is --graph. Its help begins with the lead.
func Setting(name *string, lead string) setting.Setting {
	names := graph.TilingNames()
	help := lead + " " + strings.Join(names, ", ") + ", or one from a file: edge list, DOT or GraphML"
	return setting.Of(name, "graph", setting.Path().As("NAME|FILE").Offering(names...), help)
}

// IsTiling reports whether a name is that of a built-in graph.
func IsTiling(name string) bool { return slices.Contains(graph.TilingNames(), strings.ToLower(name)) }

// Size returns t with the name from --graph and the sides from --size, if there are any.
func Size(t graph.Tiling, name string, sides []int64) (graph.Tiling, error) {
	t.Name = strings.ToLower(name)
	if len(sides) == 0 {
		return t, nil
	}
	if len(sides) == 2 && t.Name == "cube" {
		return t, errors.New("--size: give the cube one length or three, as in 16 or 16x16x4")
	}
	side := func(i int) int { return int(min(sides[min(i, len(sides)-1)], graph.MaxSide+1)) }
	t.Width, t.Height, t.Depth = side(0), side(1), 1
	if t.Name == "cube" || len(sides) == 3 {
		t.Depth = side(2)
	}
	return t, nil
}

// Open returns the graph that --graph names. A built-in one is t, with the sides from --size if there
// are any. One from a file may need [graph.Graph.LayOut] to be drawn.
func Open(files *output.Plan, name string, sides []int64, t graph.Tiling) (*graph.Graph, error) {
	if IsTiling(name) {
		t, err := Size(t, name, sides)
		if err != nil {
			return nil, err
		}
		return t.Build()
	}
	if _, err := os.Stat(name); err != nil && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("--graph %.60q: use %s, or name a file", name, words.List(graph.TilingNames(), "or"))
	}
	if len(sides) > 0 {
		return nil, errors.New("a graph from a file has its own size: leave out --size")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	g, err := graph.Read(file, name)
	return g, tool.Failed(err)
}
