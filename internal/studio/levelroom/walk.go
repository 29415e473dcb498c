package levelroom

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

const (
	walkSeed  = "7"
	walkScale = 12 // pixels of the page a tile
	roamSpeed = 9  // tiles a second
	tapSpeed  = 24 // the same, on the way to a tap
	glideTime = 0.07
	// growthTime is how long chunks are made before those that are ready are shown.
	growthTime = 100 * time.Millisecond
)

var chunkSize = kit.Size{Width: 50, Height: 50}

// A walkMode is a walk through an endless cave. It holds the chunks in sight and those
// beside the walker's, and makes them beside the room.
type walkMode struct {
	host stage.Host
	cavePlan
	scale   int
	borders bool

	walker           *cave.Walker
	world            cavePlan // of the walker and the chunks
	chunks           map[[2]int64]*level.Map
	growing          bool
	problem          error
	landed           bool // the walker is known to be on floor
	placed           bool // and was put there by a person or a link
	roaming, blocked bool
	owed             stage.Owed
	lag              graph.Point // tiles by which the view trails the walker
}

func newWalkMode(host stage.Host) *walkMode {
	m := &walkMode{host: host, scale: walkScale, roaming: !host.View().Calm, walker: new(cave.Walker)}
	m.cavePlan = newCavePlan(walkSeed, chunkSize)
	m.renew()
	return m
}

// renew starts on a changed cave, as near as can be to the same place.
func (m *walkMode) renew() {
	if m.world == m.cavePlan {
		return
	}
	was := m.walker
	m.world, m.chunks, m.problem, m.landed = m.cavePlan, map[[2]int64]*level.Map{}, nil, false
	m.walker = cave.NewWalker(m.options(m.size), func(chunk [2]int64) *level.Map { return m.chunks[chunk] })
	m.walker.Chunk, m.walker.At = was.Chunk, was.At
	if !m.placed || !was.At.In(m.tiles()) {
		m.walker.At = m.tiles().Max.Div(2)
	}
}

func (m *walkMode) tiles() image.Rectangle { return image.Rect(0, 0, m.size.Width, m.size.Height) }
func (m *walkMode) sizing() kit.Sizing {
	return kit.Sizing{Size: &m.size, Usual: chunkSize, Least: 16, Most: 128}
}

func showChunk(chunk [2]int64) string { return fmt.Sprintf("%d,%d", chunk[0], chunk[1]) }

func (m *walkMode) tileText() string { return fmt.Sprintf("%d,%d", m.walker.At.X, m.walker.At.Y) }

func (m *walkMode) settings() setting.Table {
	world := slices.Concat(m.sizing().Settings(), m.recipe.settings(m.host))
	connect := world.Find("connect")
	set := connect.Set
	connect.Set = func(text string) error {
		if _, err := parse.OneOf("tunnel", "none")(text); err != nil {
			return err
		}
		return set(text)
	}
	return append(world.Then(m.renew),
		kit.Field(&m.walker.Chunk, "chunk", setting.New("", parse.Chunk).Shown(showChunk)).Then(m.jump),
		stage.Linked("tile", m.placed, m.tileText(), m.setTile),
		kit.Field(&m.scale, "zoom", setting.Whole(6, 40)),
		kit.Field(&m.borders, "chunks", setting.OnOff()),
		kit.PlaySetting(m.roaming, func(on bool) { m.roaming = on }))
}

func (m *walkMode) jump() { m.walker.At, m.walker.Route, m.landed = m.tiles().Max.Div(2), nil, false }

func (m *walkMode) setTile(text string) error {
	x, y, _ := strings.Cut(text, ",")
	column, badX := parse.Int(0, m.size.Width-1)(x)
	row, badY := parse.Int(0, m.size.Height-1)(y)
	if errors.Join(badX, badY) != nil {
		return fmt.Errorf("write x,y, within a chunk of %v tiles", m.size)
	}
	m.walker.At, m.walker.Route, m.landed, m.placed, m.roaming = image.Pt(column, row), nil, false, true, false
	return nil
}

func (m *walkMode) tiling(v stage.View) tiling {
	scale := max(4, int(math.Round(float64(m.scale)*v.Ratio)))
	corner := func(pixels, at int, lag float64) int {
		return pixels/2 - int(math.Round((float64(at)+0.5-lag)*float64(scale)))
	}
	return tiling{image.Pt(corner(v.Width, m.walker.At.X, m.lag.X), corner(v.Height, m.walker.At.Y, m.lag.Y)), scale}
}

func (m *walkMode) act(a stage.Action) error {
	if err := m.rooms.act(a); err != nil {
		return err
	}
	m.renew()
	switch w := m.walker; {
	case a.Kind == stage.Open && a.Name == "evolved":
		return m.settings().Set(a.Name, string(a.Data))
	case a.Kind == stage.Press && a.Name == "play":
		m.roaming, w.Route, m.blocked = !m.roaming, nil, false
	case a.Kind == stage.Press && a.Name == "home":
		w.Chunk, m.placed = [2]int64{}, false
		m.jump()
	case !m.landed:
	case a.Kind == stage.Stride && slices.Contains(cave.Compass[:], image.Pt(a.X, a.Y)):
		m.roaming, m.blocked, w.Route = false, false, nil
		if w.Move(image.Pt(a.X, a.Y)) {
			m.stepped(image.Pt(a.X, a.Y))
		}
	case a.Kind == stage.Tap:
		goal := m.tiling(m.host.View()).tileAt(image.Pt(a.X, a.Y))
		// A finger may miss the floor, and then somewhere close will do.
		near := image.Rectangle{Min: goal, Max: goal.Add(image.Pt(1, 1))}
		if w.Wall(goal) {
			near = near.Inset(-2)
		}
		w.Route = nil
		m.roaming = false
		m.blocked = !w.At.In(near) && !w.Plan(m.reach(), func(p image.Point) bool { return p.In(near) })
	}
	return nil
}

func (m *walkMode) stepped(step image.Point) {
	m.placed = true
	if !m.host.View().Calm {
		m.lag = graph.Point{X: kit.Clamp(m.lag.X+float64(step.X), -4, 4), Y: kit.Clamp(m.lag.Y+float64(step.Y), -4, 4)}
	}
}

func (m *walkMode) advance(_ context.Context, elapsed time.Duration) stage.Pace {
	w := m.walker
	if !m.landed && m.chunks[w.Chunk] != nil {
		w.Land(w.Chunk, w.At)
		m.landed = true
	}
	if m.landed {
		m.walk(elapsed)
	}
	left := math.Exp(-elapsed.Seconds() / glideTime)
	m.lag.X, m.lag.Y = m.lag.X*left, m.lag.Y*left
	if math.Hypot(m.lag.X, m.lag.Y) < 0.02 {
		m.lag = graph.Point{}
	}
	m.stock()
	if m.landed && m.roaming || len(w.Route) > 0 || m.lag != (graph.Point{}) {
		return stage.EachFrame
	}
	return stage.Idle
}

func (m *walkMode) walk(elapsed time.Duration) {
	w, speed := m.walker, float64(tapSpeed)
	if m.roaming {
		speed = roamSpeed
	}
	for range m.owed.Due(elapsed, speed) {
		if len(w.Route) == 0 && m.roaming && !m.growing {
			m.blocked = !w.Roam()
		}
		if len(w.Route) > 0 {
			m.stepped(w.Follow())
		}
	}
}

func (m *walkMode) command(string) (stage.Command, error) {
	return m.commandFor(m.size, chunkSize, setting.Given(m.walker.Chunk)), m.problem
}
