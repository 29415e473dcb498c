package levelroom

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
)

const (
	mazeSeed  = "1"
	floodTime = 3 // seconds
)

var mazeSize = size{width: 30, height: 20}

func algorithmNames() (names []string) {
	for _, a := range maze.Algorithms() {
		names = append(names, string(a))
	}
	return names
}

var algorithmLooks = map[maze.Algorithm]string{
	maze.Wilson: "Every maze is as likely as any other.", maze.AldousBroder: "Every maze is as likely as any other.",
	maze.Backtracker: "Long winding corridors, with few dead ends.", maze.Kruskal: "Many short dead ends.", maze.Prim: "Many short dead ends.",
	maze.PrimCells: "The most dead ends.", maze.PrimSimple: "Rays from the middle.",
	maze.LifeMaze: "Grown by the automaton B3/S12345.", maze.Mazectric: "Grown by the automaton B3/S1234.",
}

type mazePlan struct {
	network
	algorithm, ends, seed string
	braid                 float64
	mask                  string
	maskFile              *maskFile
}

type carvedMaze struct {
	*maze.Maze
	census           maze.Census
	way              []int
	bridged, dropped int
	tiles            *level.Map // nil on a graph
	moves            []int32    // from the start to each tile or node
	most             int
	plotter          plotter
}

// shape returns the mask in use, or nil.
func (p mazePlan) shape() (*maskFile, error) {
	switch p.mask {
	case noMask:
		return nil, nil
	case fromFile:
		return p.maskFile, nil
	}
	return openMask(stage.Action{Value: p.mask, Data: drawMask(p.mask)})
}

func (p mazePlan) board(shape *maskFile) (*maze.Board, error) {
	if s := p.flat; p.name == onGrid && shape == nil {
		return maze.Grid(s.width, s.height, nil)
	} else if p.name == onGrid {
		return maze.Grid(s.width, s.height, shape.OverGrid(s.width, s.height))
	}
	g, err := p.build(graph.Tiling{Seed: seedOf(p.seed)})
	if err != nil {
		return nil, err
	} else if shape == nil {
		return maze.OnGraph(g, nil)
	}
	return maze.OnGraph(g, shape.OverGraph(g))
}

func (p mazePlan) carve(ctx context.Context) (*carvedMaze, error) {
	shape, err := p.shape()
	if err != nil {
		return nil, err
	}
	b, err := p.board(shape)
	if err != nil {
		return nil, err
	}
	m, err := maze.Generate(ctx, b, maze.Options{Algorithm: maze.Algorithm(p.algorithm), Seed: seedOf(p.seed), Braid: p.braid, Far: p.ends == "far"})
	if err != nil {
		return nil, err
	}
	c := &carvedMaze{Maze: m, census: m.Census(), way: m.Solve(), bridged: b.Bridged, dropped: b.Dropped, tiles: m.Map(), plotter: plotter{graph: m.Graph()}}
	if c.tiles != nil {
		c.moves, c.most = floodTiles(c.tiles)
		return c, nil
	}
	passages := m.Passages()
	c.moves, c.most = flood(passages.Len(), m.Start, func(v int, visit func(int)) {
		for _, u := range passages.Neighbours(v) {
			visit(int(u))
		}
	})
	return c, nil
}

type mazeMode struct {
	host stage.Host
	mazePlan
	distance, solve bool
	paper           string
	lens            lens
	replay          replay
	made            maker[mazePlan, carvedMaze]
}

func newMazeMode(host stage.Host) *mazeMode {
	return &mazeMode{
		host: host, distance: true, solve: true, paper: "a4", replay: newReplay(host.View()),
		mazePlan: mazePlan{network: network{name: onGrid, flat: mazeSize, solid: cubeSize}, algorithm: string(maze.Wilson), ends: "rim", seed: mazeSeed, mask: noMask},
	}
}

func (m *mazeMode) sizing() sizing { return m.network.sizing(mazeSize, 3, 120) }

var papers = []string{"a4", "a3", "letter", "none"}

func (m *mazeMode) settings() []setting {
	return slices.Concat(
		then(m.moved, append([]setting{m.graphSetting()}, m.sizing().settings()...)...),
		then(m.changed,
			choice("algorithm", &m.algorithm, string(maze.Wilson), algorithmNames()...), choiceOrFile("mask", &m.mask, m.maskFile != nil, maskNames...),
			share("braid", &m.braid, 0), choice("ends", &m.ends, "rim", "rim", "far"), seedText(&m.seed, mazeSeed)),
		[]setting{toggle("distance", &m.distance, true), toggle("solve", &m.solve, true), choice("paper", &m.paper, papers[0], papers...), m.lens.setting(), m.replay.setting()},
	)
}

// changed shows a new maze at once, unless it is a link's, which may be watched flooding.
func (m *mazeMode) changed() {
	if m.made.begun {
		m.replay.skip()
	}
}

func (m *mazeMode) moved() {
	m.lens = lens{}
	m.changed()
}

func (m *mazeMode) act(a stage.Action) error {
	switch c, v := m.made.result, m.host.View(); {
	case a.Kind == stage.Open && a.Name == "graph-file":
		return m.open(m.host, a, m.moved)
	case a.Kind == stage.Open && a.Name == "mask-file":
		file, err := openMask(a)
		if err == nil {
			m.mask, m.maskFile = fromFile, file
			m.changed()
		}
		return err
	case c == nil:
		return nil
	case c.tiles != nil:
		m.lens.actOnTiles(a, c.tiles, v)
	default:
		m.lens.act(a, v, c.plotter.scale(v))
	}
	m.replay.act(a)
	return nil
}

func (m *mazeMode) advance(_ context.Context, elapsed time.Duration) stage.Pace {
	m.made.keep(m.host, "maze", m.mazePlan, mazePlan.carve, func() {
		frames := m.made.result.most + 1
		m.replay.load(frames, float64(frames)/floodTime)
	})
	return m.replay.advance(elapsed)
}

func (m *mazeMode) draw(c *canvas) *image.RGBA {
	z := m.made.result
	if z == nil {
		return c.blank()
	}
	floor := func(i int) color.RGBA {
		if moves := int(z.moves[i]); moves >= 0 && moves <= m.replay.frame && (m.distance || !m.replay.over()) {
			return c.distance(moves, z.most)
		}
		return c.dry
	}
	var way []int
	if m.solve && m.replay.over() {
		way = z.way
	}
	if z.tiles == nil {
		return z.plotter.paint(m.lens, c.view, [2]bool{c.view.Dark, way != nil}, func() plot.Scene {
			return draw.Scene(z.Maze, way, draw.Look{Ground: c.ground, Wall: c.hedge(z.Graph()), Way: c.way, Start: c.start, Exit: c.exit, Floor: floor})
		})
	}
	t := m.lens.overTiles(z.tiles, c.view)
	c.paintTiles(t, func(p image.Point) bool { return z.tiles.Wall(p.X, p.Y) }, func(p image.Point, wall bool, floors int) color.RGBA {
		if !wall {
			return floor(p.Y*z.tiles.Width + p.X)
		} else if floors > 0 {
			return c.wall
		}
		return c.ground
	})
	c.paintWay(t, z.Tiles(way), 0.36)
	c.paintEnds(t, z.tiles)
	return c.RGBA
}

func (m *mazeMode) panel() stage.Panel {
	cells, graphFile := m.controls()
	mask := stage.Control{Kind: stage.Select, Name: "mask", Label: "Shape", Value: m.mask, Choices: titled(maskNames...), Half: true}
	maskFile := stage.Control{Kind: stage.File, Name: "mask-file", Label: "Your own shape", Accept: maskExtensions, Hint: "The dark part of a picture. It is not in the link."}
	if mask.Choices[0].Label = "Whole"; m.maskFile != nil {
		mask.Choices, maskFile.Value = append(mask.Choices, stage.Choice{Value: fromFile, Label: m.maskFile.title}), m.maskFile.title
	}
	braid := shareSlider("braid", "Braid", m.braid, 0, 1)
	braid.Hint = "The dead ends that are opened into loops."
	controls := []stage.Control{
		{Kind: stage.Select, Name: "algorithm", Label: "Algorithm", Value: m.algorithm, Choices: titled(algorithmNames()...), Hint: algorithmLooks[maze.Algorithm(m.algorithm)]},
		cells, mask,
	}
	if m.name != fromFile {
		controls = append(controls, m.sizing().controls(1)...)
	}
	controls = append(controls, braid,
		stage.Control{Kind: stage.Segments, Name: "ends", Label: "Start and exit", Value: m.ends, Choices: []stage.Choice{{Value: "rim", Label: "On the rim"}, {Value: "far", Label: "Far apart"}}},
		stage.NewToggle("distance", "Distance", m.distance).Halved(), stage.NewToggle("solve", "Solution", m.solve).Halved(), seedControl(m.seed))
	p := stage.Panel{Alt: "A maze", Gesture: stage.Panning, Bar: m.replay.bar("Flood"), Exports: exports("maze", tileFormats), Sections: []stage.Section{
		{Title: "Maze", Controls: controls},
		{Title: "Files and paper", Folded: true, Controls: []stage.Control{
			maskFile, graphFile, {Kind: stage.Segments, Name: "paper", Label: "Page of an SVG", Value: m.paper, Choices: titled(papers...)},
		}},
	}}
	if m.name != onGrid {
		p.Exports = exports("maze", "png svg json dot graphml")
	}
	if z := m.made.result; z != nil {
		p.Alt = fmt.Sprintf("A maze of %d cells, whose solution passes through %d", z.census.Cells, len(z.way))
		p.Facts = []stage.Fact{stage.Count("Cells", z.census.Cells), stage.Count("Dead ends", z.census.DeadEnds), stage.Count("Loops", z.census.Loops), stage.Count("Cells on the way", len(z.way))}
		if z.bridged > 0 {
			p.Caption = "The shape is in pieces, so bridges join them."
		} else if z.dropped > 0 {
			p.Caption = "The graph is in pieces, so the maze is in the largest."
		}
	}
	p.Caption = m.made.caption(p.Caption)
	return p
}

func (m *mazeMode) command(file string) (stage.Command, error) {
	l := newLine("maze")
	l.flag("algorithm", m.algorithm, string(maze.Wilson))
	if m.flags(l); m.name != fromFile {
		l.flag("size", m.size().String(), "")
	}
	switch name := m.mask; name {
	case noMask:
	case fromFile:
		l.AddInput("mask", m.maskFile.input)
	default:
		l.AddInput("mask", stage.Input{Name: name + ".txt", Write: func(w io.Writer) error {
			_, err := w.Write(drawMask(name))
			return err
		}})
	}
	l.flag("braid", showShare(m.braid), "0")
	l.flag("ends", m.ends, "rim")
	if l.flag("seed", m.seed, ""); m.solve {
		l.Args = append(l.Args, "--solve")
	}
	if file == "maze.svg" {
		l.flag("paper", m.paper, papers[0])
	}
	return l.Command, m.made.problem
}
