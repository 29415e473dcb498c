package levelroom

import (
	"context"
	"io"
	"path"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/mazetool"
	"github.com/formic-lab/formic/level/maze"
)

const (
	mazeSeed  = "1"
	floodTime = 3 // seconds
)

var mazeSize = size{width: 30, height: 20}

var algorithmLooks = map[maze.Algorithm]string{
	maze.Wilson:       "Every maze is as likely as any other.",
	maze.AldousBroder: "Every maze is as likely as any other.",
	maze.Backtracker:  "Long winding corridors, with few dead ends.",
	maze.Kruskal:      "Many short dead ends.",
	maze.Prim:         "Many short dead ends.",
	maze.PrimCells:    "The most dead ends.",
	maze.PrimSimple:   "Rays from the middle.",
	maze.LifeMaze:     "Grown by the automaton B3/S12345.",
	maze.Mazectric:    "Grown by the automaton B3/S1234.",
}

type mazeMode struct {
	host stage.Host
	mazePlan
	distance bool
	lens     lens
	replay   replay
	made     maker[mazePlan, carvedMaze]
}

func newMazeMode(host stage.Host) *mazeMode {
	plan := mazePlan{Settings: mazetool.Defaults(), mask: noMask}
	plan.network = network{name: onGrid, flat: mazeSize, solid: cubeSize}
	plan.Seed, plan.Solve = mazeSeed, true
	return &mazeMode{host: host, mazePlan: plan, distance: true, replay: newReplay(host.View())}
}

func (m *mazeMode) flatSizing() sizing { return sizing{&m.flat, mazeSize, 3, 120} }
func (m *mazeMode) sizing() sizing     { return m.inUse(m.flatSizing()) }

func (m *mazeMode) settings() setting.Table {
	plain, mask := m.Table().Labelled(), choiceOrFile("mask", &m.mask, m.maskFile != nil, maskNames...)
	maskID := ""
	if m.maskFile != nil {
		maskID = m.maskFile.id
	}
	return slices.Concat(
		m.graphSettings(m.host, m.flatSizing(), m.moved),
		m.sizing().settings().Then(m.moved),
		append(plain.Without("solve", "paper"), mask).Then(m.changed),
		setting.Table{*plain.Find("solve"), *plain.Find("paper"), field(&m.distance, "distance", setting.OnOff())},
		setting.Table{fileSetting(m.host, "mask-file", maskID, m.readMask), m.lens.setting()},
		m.replay.settings(),
	)
}

func (m *mazeMode) readMask(from *stage.Handed) error {
	file, err := openMask(from)
	if err == nil {
		m.maskFile = file
	}
	return err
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
		return m.open(a.File, m.moved)
	case a.Kind == stage.Open && a.Name == "mask-file":
		if err := m.readMask(a.File); err != nil {
			return err
		}
		return m.settings().Set("mask", fromFile)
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
	plan := m.mazePlan
	plan.Solve, plan.Paper = false, "" // they change no maze
	m.made.keep(m.host, "maze", plan, mazePlan.carve, func() {
		frames := m.made.result.most + 1
		m.replay.load(frames, float64(frames)/floodTime)
	})
	return m.replay.advance(elapsed)
}

func (m *mazeMode) command(file string) (stage.Command, error) {
	c := stage.Command{Args: []string{"maze"}}
	m.addGraph(&c)
	c.AddIf(m.name != fromFile, "size", m.size().String())
	switch name := m.mask; name {
	case noMask:
	case fromFile:
		c.AddInput("mask", m.maskFile.input)
	default:
		c.AddInput("mask", stage.Input{Name: name + ".txt", Write: func(w io.Writer) error {
			_, err := w.Write(drawMask(name))
			return err
		}})
	}
	flags, defaults := m.Table(), mazetool.Defaults()
	if path.Ext(file) != ".svg" {
		flags = flags.Without("paper")
	}
	c.AddChanged(flags, defaults.Table())
	return c, m.made.problem
}
