package levelroom

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/maze"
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
