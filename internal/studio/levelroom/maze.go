package levelroom

import (
	"context"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/mazetool/mazesettings"
	"github.com/formic-lab/formic/level/maze"
)

const (
	mazeSeed  = "1"
	floodTime = 3 // seconds
)

var mazeSize = kit.Size{Width: 30, Height: 20}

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
	count    int // of mazes in a book
	lens     kit.Lens
	replay   replay
	made     kit.Maker[mazePlan, carvedMaze]
}

func newMazeMode(host stage.Host) *mazeMode {
	plan := mazePlan{Settings: mazesettings.Defaults(), masking: masking{mask: noMask}}
	plan.Network = kit.Network{Name: kit.OnGrid, Flat: mazeSize, Solid: kit.CubeSize}
	plan.Seed, plan.Solve, plan.Answers = mazeSeed, true, true
	return &mazeMode{host: host, mazePlan: plan, distance: true, count: 12, replay: newReplay(host.View())}
}

func (m *mazeMode) flatSizing() kit.Sizing {
	return kit.Sizing{Size: &m.Flat, Usual: mazeSize, Least: 3, Most: 120}
}

func (m *mazeMode) sizing() kit.Sizing { return m.InUse(m.flatSizing()) }

// rows returns the settings that are the command's too.
func (m *mazeMode) rows() setting.Table {
	return append(m.Table(), kit.Field(&m.count, "count", setting.Whole(1, 100)).Labelled("Mazes in a book"))
}

func (m *mazeMode) settings() setting.Table {
	shownOnly := []string{"solve", "paper", "per-page", "answers", "count"} // they change no maze
	plain := m.rows().Labelled()
	mask, maskFile := m.maskSettings(m.host)
	return slices.Concat(
		m.GraphSettings(m.host, m.flatSizing(), m.moved),
		m.sizing().Settings().Then(m.moved),
		append(plain.Without(shownOnly...), mask).Then(m.changed),
		plain.Where(func(s setting.Setting) bool { return slices.Contains(shownOnly, s.Name) }),
		setting.Table{kit.Field(&m.distance, "distance", setting.OnOff()), maskFile, m.lens.Setting()},
		m.replay.settings(),
	)
}

// changed shows a new maze at once, unless it is a link's, which may be watched flooding.
func (m *mazeMode) changed() {
	if m.made.Begun {
		m.replay.skip()
	}
}

func (m *mazeMode) moved() {
	m.lens = kit.Lens{}
	m.changed()
}

func (m *mazeMode) act(a stage.Action) error {
	switch c, v := m.made.Result, m.host.View(); {
	case a.Kind == stage.Open && a.Name == "graph-file":
		return m.Open(a.File, m.moved)
	case a.Kind == stage.Open && a.Name == "mask-file":
		if err := m.readMask(a.File); err != nil {
			return err
		}
		return m.settings().Set("mask", kit.FromFile)
	case c == nil:
		return nil
	case c.tiles != nil:
		actOnTiles(&m.lens, a, c.tiles, v)
	default:
		m.lens.Act(a, v, c.plotter.Scale(v))
	}
	m.replay.act(a)
	return nil
}

func (m *mazeMode) advance(_ context.Context, elapsed time.Duration) stage.Pace {
	plan := m.mazePlan
	plan.Solve, plan.Print = false, mazesettings.Print{} // they change no maze
	m.made.Keep(m.host, "maze", plan, mazePlan.carve, func() {
		frames := m.made.Result.most + 1
		m.replay.load(frames, float64(frames)/floodTime)
	})
	return m.replay.advance(elapsed)
}

func (m *mazeMode) command(file string) (stage.Command, error) {
	c := stage.Command{Args: []string{"maze"}}
	m.AddGraph(&c)
	c.AddIf(m.Name != kit.FromFile, "size", m.Size().String())
	m.addMask(&c)
	flags, defaults := m.Table(), mazesettings.Defaults()
	switch path.Ext(file) {
	case ".pdf":
		flags = flags.Without("solve")
		c.Add("--count", strconv.Itoa(m.count))
	case ".svg":
		flags = flags.Without("per-page", "answers")
	default:
		flags = flags.Without("per-page", "answers", "paper")
	}
	c.AddChanged(flags, defaults.Table())
	return c, m.made.Problem
}
