package cli

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/maze"
)

// A mazeResult is one maze in --json. Its own fields hide the same ones of Measures,
// which a graph lacks.
type mazeResult struct {
	Seed      uint64         `json:"seed"`
	Algorithm maze.Algorithm `json:"algorithm"`
	*level.Measures
	FloorShare float64  `json:"floor_share"`
	Regions    int      `json:"regions"`
	PathLength int      `json:"path_length"`
	DeadEnds   int      `json:"dead_ends"`
	StartNode  string   `json:"start_node,omitempty"`
	ExitNode   string   `json:"exit_node,omitempty"`
	Cells      int      `json:"cells"`
	Passages   int      `json:"passages"`
	Loops      int      `json:"loops"`
	PathCells  int      `json:"path_cells"`
	Bridged    int      `json:"bridged,omitempty"`
	Dropped    int      `json:"dropped,omitempty"`
	Written    []string `json:"files,omitempty"`

	notes map[string]string // about some of Written
}

func newMazeResult(b *maze.Board, m *maze.Maze, o maze.Options, way []int) *mazeResult {
	c := m.Census()
	r := &mazeResult{
		Seed: o.Seed, Algorithm: o.Algorithm, Regions: 1, PathLength: len(way) - 1, DeadEnds: c.DeadEnds,
		Cells: c.Cells, Passages: c.Passages, Loops: c.Loops, PathCells: len(way), Bridged: b.Bridged, Dropped: b.Dropped,
		notes: map[string]string{},
	}
	if g := m.Graph(); g != nil {
		r.StartNode, r.ExitNode, r.FloorShare = g.Name(m.Start), g.Name(m.Exit), float64(c.Cells)/float64(g.Len())
	} else {
		tiles := m.Measures(way)
		r.Measures, r.FloorShare, r.PathLength = &tiles, tiles.FloorShare, tiles.PathLength
	}
	return r
}

// report keeps clear of standard output if the mazes themselves went there.
func (f *mazeFlags) report(results []mazeResult, toFiles, interrupted bool) (err error) {
	switch {
	case f.json && f.output.count.given:
		err = printJSON(map[string]any{"levels": append([]mazeResult{}, results...)})
	case f.json && len(results) > 0:
		err = printJSON(results[0])
	case !f.json && toFiles:
		_, err = fmt.Fprint(stdout, describeMazes(results, true))
		err = failed(err)
	case !f.json:
		fmt.Fprint(stderr, describeMazes(results, !f.seed.given))
	}
	if err != nil || !interrupted {
		return err
	}
	fmt.Fprintf(stderr, "Interrupted after %s.\n", words.Count(int64(len(results)), "maze"))
	return errInterrupted
}

func describeMazes(results []mazeResult, inFull bool) string {
	var text strings.Builder
	some := func(n int, noun string) string { return words.Count(int64(n), noun) }
	for i, r := range results {
		if i == 0 && r.Bridged > 0 {
			fmt.Fprintf(&text, "The mask is in pieces, so bridges of %s in all join them.\n", some(r.Bridged, "cell"))
		} else if i == 0 && r.Dropped > 0 {
			fmt.Fprintf(&text, "The graph is in pieces, so the maze is in the largest, without %s.\n", some(r.Dropped, "node"))
		}
		if !inFull {
			break
		}
		fmt.Fprintf(&text, "Seed %d: %s made %s with %s and %s; the way passes through %s of the cells.\n",
			r.Seed, r.Algorithm, some(r.Cells, "cell"), some(r.DeadEnds, "dead end"), some(r.Loops, "loop"), words.Number(int64(r.PathCells)))
		for _, path := range r.Written {
			text.WriteString(describeWritten([]record.Written{{Path: path, Note: r.notes[path]}}))
		}
	}
	return text.String()
}
