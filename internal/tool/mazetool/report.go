package mazetool

import (
	"fmt"

	"github.com/formic-lab/formic/internal/tool/levelfiles"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/maze"
)

// A report is of one maze. Its own fields hide the same ones of Measures, which a graph lacks.
type report struct {
	Seed      uint64         `json:"seed"`
	Algorithm maze.Algorithm `json:"algorithm"`
	*level.Measures
	FloorShare float64 `json:"floor_share"`
	Regions    int     `json:"regions"`
	PathLength int     `json:"path_length"`
	DeadEnds   int     `json:"dead_ends"`
	StartNode  string  `json:"start_node,omitempty"`
	ExitNode   string  `json:"exit_node,omitempty"`
	Cells      int     `json:"cells"`
	Passages   int     `json:"passages"`
	Loops      int     `json:"loops"`
	PathCells  int     `json:"path_cells"`
	Bridged    int     `json:"bridged,omitempty"`
	Dropped    int     `json:"dropped,omitempty"`
	maze.Rating
	levelfiles.Listing
}

// report describes maze i of the series, and prints it if it has no other output.
func (c *command) report(m solved, way []int, i int) *report {
	census := m.Census()
	r := &report{
		Seed: m.seed, Algorithm: c.Algorithm, Regions: 1, PathLength: len(way) - 1, PathCells: len(way),
		DeadEnds: census.DeadEnds, Cells: census.Cells, Passages: census.Passages, Loops: census.Loops,
		Bridged: c.board.Bridged, Dropped: c.board.Dropped, Rating: m.rating,
	}
	if g := m.Graph(); g != nil {
		r.StartNode, r.ExitNode = g.Name(m.Start), g.Name(m.Exit)
		r.FloorShare = float64(census.Cells) / float64(g.Len())
	} else {
		tiles := m.Measures(way)
		r.Measures, r.FloorShare, r.PathLength = &tiles, tiles.FloorShare, tiles.PathLength
	}
	summary := r.describe(c.seedText(m), i == 0, !c.files.Prints(c.env) || c.Seed == "" || c.Difficulty != maze.Any)
	r.Listing = c.files.List(c.env, i, summary, m.writeText)
	return r
}

func (r *report) describe(seed string, first, inFull bool) (text string) {
	if first && r.Bridged > 0 {
		text = "The mask is in pieces, so bridges of " + words.Count(r.Bridged, "cell") + " in all join them.\n"
	} else if first && r.Dropped > 0 {
		text = "The graph is in pieces, so the maze is in the largest, without " + words.Count(r.Dropped, "node") + ".\n"
	}
	if !inFull {
		return text
	}
	return text + fmt.Sprintf(
		"Seed %s: %s made %s with %s and %s; the way passes through %s of the cells. Difficulty %s.\n",
		seed, r.Algorithm, words.Count(r.Cells, "cell"), words.Count(r.DeadEnds, "dead end"),
		words.Count(r.Loops, "loop"), words.Number(r.PathCells), words.Number(r.Difficulty))
}
