package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/filename"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
	"github.com/formic-lab/formic/video"
)

// mazeFiles are the outputs that are not tile maps.
type mazeFiles struct {
	stills, films []string
	any           bool // there is some output, of whatever kind
}

func (m mazeFiles) drawn() bool {
	return len(m.films) > 0 || slices.ContainsFunc(m.stills, func(path string) bool {
		return filename.Extension(path) == ".png" || filename.Extension(path) == ".svg"
	})
}

var mazePapers = map[string]draw.Paper{"a4": draw.A4, "a3": draw.A3, "letter": draw.Letter, "none": {}}

// sortOutputs leaves only the tile maps with f.output.
func (f *mazeFlags) sortOutputs() (files mazeFiles, err error) {
	all := f.output.paths
	f.output.paths, files.any = nil, len(all) > 0
	for _, path := range all {
		format := filename.Extension(path)
		switch {
		case filename.SameFile(f.output.name(path, 0), f.mask.v) || !isTiling(f.graph.v) && filename.SameFile(f.output.name(path, 0), f.graph.v):
			return files, fmt.Errorf("-o %s would replace what the maze is made from: use another name", path)
		case f.output.isFilm(path):
			files.films = append(files.films, path)
		case format == ".svg", f.graph.given && slices.Contains([]string{".png", ".json", ".dot", ".graphml"}, format):
			files.stills = append(files.stills, path)
		case f.graph.given:
			return files, fmt.Errorf("-o %s: a maze on a graph has no tiles; use .svg, .png, .json, .dot, .graphml or a film", path)
		case format == ".dot" || format == ".graphml":
			return files, fmt.Errorf("-o %s is for a maze on a graph: add --graph square", path)
		default:
			f.output.paths = append(f.output.paths, path)
		}
	}
	switch {
	case len(files.films) == 0 && (f.length.given || f.every.given || f.fps.given):
		return files, errors.New("--duration, --every and --fps are for films: add -o x.gif")
	case f.paper.given && !slices.ContainsFunc(files.stills, func(path string) bool { return filename.Extension(path) == ".svg" }):
		return files, errors.New("--paper is for SVG: add -o x.svg")
	case f.graph.given && f.output.tileset.file.given:
		return files, errors.New("a maze on a graph has no tiles: leave out --tileset or --graph")
	}
	return files, f.length.check(len(files.films), f.every.given, "--size")
}

// checkOutputs refuses, before the work, what could not be written.
func (f *mazeFlags) checkOutputs(files mazeFiles, b *maze.Board) error {
	if b.Graph() == nil {
		width, height := b.Size()
		if err := f.output.prepare(2*width+1, 2*height+1); err != nil {
			return err
		} else if err := draw.CheckGrid(width, height, f.filmScale(b)); err != nil && len(files.films) > 0 {
			return fmt.Errorf("-o %s: %w", files.films[0], err)
		}
	} else if files.drawn() {
		if _, err := plot.Frame(b.Graph(), int(f.output.scale.v)); err != nil {
			return err
		}
	}
	for _, path := range files.stills {
		if err := safefile.Check(f.output.name(path, 0)); err != nil {
			return failed(err)
		}
	}
	for _, path := range files.films {
		if err := video.Check(f.filmName(path, 0)); err != nil {
			return failed(err)
		}
	}
	return nil
}

// filmName leaves a %d for the frames' numbers, unless there is a batch to number.
func (f *mazeFlags) filmName(path string, i int) string {
	if !f.output.count.given {
		return path
	}
	return f.output.name(path, i)
}

// filmScale returns the pixels a cell.
func (f *mazeFlags) filmScale(b *maze.Board) int {
	const side = 640
	if b.Graph() == nil {
		width, height := b.Size()
		return 2 * int(f.output.scale.or(int64(max(1, min(side/2/max(width, height), 24)))))
	}
	return int(f.output.scale.or(int64(max(2, min(plot.Fit(b.Graph(), side, side).CellWidth(), 48)))))
}

func (f *mazeFlags) writeStills(ctx context.Context, m *maze.Maze, way []int, seed uint64, files mazeFiles, i int) (written []string, err error) {
	if len(f.output.paths) > 0 {
		if written, err = f.output.write(ctx, i, export.Level{Map: m.Map(), Seed: seed, Way: m.Tiles(way)}); err != nil {
			return written, err
		}
	}
	for _, path := range files.stills {
		path = f.output.name(path, i)
		err := safefile.Write(path, func(w io.Writer) error {
			switch w = (untilDone{ctx, w}); filename.Extension(path) {
			case ".svg":
				return draw.WriteSVG(w, m, way, mazePapers[f.paper.or("a4")])
			case ".dot":
				return graph.WriteDOT(w, m.Passages(), mazeStates(m, way))
			case ".graphml":
				return graph.WriteGraphML(w, m.Passages(), mazeStates(m, way))
			case ".json":
				return writeGraphMaze(w, m, way, seed)
			}
			img, err := draw.Picture(m, way, int(f.output.scale.v))
			if err != nil {
				return err
			}
			return png.Encode(w, img)
		})
		if err != nil {
			return written, err
		}
		written = append(written, path)
	}
	return written, nil
}

// mazeStates marks the nodes of a graph: 1 on the way, 2 the start and 3 the exit.
func mazeStates(m *maze.Maze, way []int) []uint8 {
	states := make([]uint8, m.Graph().Len())
	for _, v := range way {
		states[v] = 1
	}
	states[m.Start], states[m.Exit] = 2, 3
	return states
}

func writeGraphMaze(w io.Writer, m *maze.Maze, way []int, seed uint64) error {
	type node struct {
		Name     string       `json:"name"`
		Floor    bool         `json:"floor"`
		Passages []int32      `json:"passages"`
		Position *[2]float64  `json:"position,omitempty"`
		Outline  [][2]float64 `json:"outline,omitempty"`
	}
	g := m.Passages()
	nodes := make([]node, g.Len())
	for v := range nodes {
		nodes[v] = node{Name: g.Name(v), Floor: m.Floor(v), Passages: append([]int32{}, g.Neighbours(v)...)}
		if g.Positions != nil {
			nodes[v].Position = &[2]float64{g.Positions[v].X, g.Positions[v].Y}
		}
		for i := 0; g.Outlines != nil && i < len(g.Outlines[v]); i++ {
			nodes[v].Outline = append(nodes[v].Outline, [2]float64{g.Outlines[v][i].X, g.Outlines[v][i].Y})
		}
	}
	return json.NewEncoder(w).Encode(struct {
		Version int    `json:"version"`
		Seed    uint64 `json:"seed,string"` // JavaScript would round a number
		Start   int    `json:"start"`
		Exit    int    `json:"exit"`
		Way     []int  `json:"way,omitempty"`
		Nodes   []node `json:"nodes"`
	}{1, seed, m.Start, m.Exit, way, nodes})
}

// printMaze prints a grid as text, and a graph as DOT.
func printMaze(m *maze.Maze, way []int, gap bool) error {
	if gap {
		fmt.Fprintln(stdout)
	}
	if m.Graph() != nil {
		return printData(func(w io.Writer) error { return graph.WriteDOT(w, m.Passages(), mazeStates(m, way)) })
	}
	_, err := os.Stdout.WriteString(export.Level{Map: m.Map(), Way: m.Tiles(way)}.Text())
	return err
}
