package levelroom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/picture"
)

const (
	usualSpeed = 15
	// stillStep is shown in place of the noise to those who want nothing to move.
	stillStep   = 40
	pagePalette = "page"
)

var (
	lifeSize = size{width: 120, height: 76}
	speeds   = []int{1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 4000, 16000}
	tools    = []string{"move", "paint", "erase"}
)

type lifeMode struct {
	host stage.Host
	lifePlan
	drawing
	palette, tool string
	speed         int
	lens          lens

	made    maker[lifePlan, lifeStart]
	history *history // nil until the first cells are made
	step    int64    // the one to show
	playing bool
	seeking bool // it is to play on from this step, once that is reached
	owed    stage.Owed
	full    bool
	pen     pen
}

func newLifeMode(host stage.Host) *lifeMode {
	m := &lifeMode{host: host, lifePlan: scenes[0].plan(), palette: pagePalette, tool: tools[0], speed: usualSpeed}
	m.playing = !host.View().Calm
	m.begin()
	return m
}

// readRule spells a rule one way, so that nothing else can get into the command.
func readRule(text string) (string, error) {
	if rule, err := life.ParseRule(text); err == nil {
		return rule.String(), nil
	}
	if len(text) > 200 {
		return "", errors.New("that is too long for a rule: write one such as B3/S23")
	}
	rule, err := graph.ParseRule(text)
	if err != nil {
		return "", err
	}
	return rule.String(), nil
}

// setRule takes a rule, and any grid after it, as in B3/S23:T20,20.
func (m *lifeMode) setRule(text string) error {
	text, edges, err := rle.ParseTyped(text)
	if err != nil {
		return err
	}
	plan := m.lifePlan
	plan.Rule, err = readRule(text)
	if err != nil {
		return err
	}
	if edges != nil {
		if err := plan.bound(*edges, m.sizing()); err != nil {
			return fmt.Errorf("the rule %w", err)
		}
	}
	m.lifePlan = plan
	return nil
}

func (m *lifeMode) flatSizing() sizing { return sizing{&m.flat, lifeSize, 8, 512} }
func (m *lifeMode) sizing() sizing     { return m.inUse(m.flatSizing()) }

func paletteNames() []string { return append([]string{pagePalette}, picture.PaletteNames()...) }

func (m *lifeMode) settings() setting.Table {
	return slices.Concat(
		m.graphSettings(m.host, m.flatSizing(), m.moved),
		m.sizing().settings().Then(m.restart),
		setting.Table{
			setting.Custom("rule", func() string { return m.Rule }, m.setRule),
			unlinked("named", assign(&m.Rule, readRule)),
			field(&m.odd, "odd", setting.OnOff()),
		}.Then(m.restart),
		m.Table().Labelled().Then(m.restart),
		setting.Table{
			unlinked("scene", parse.Using(setting.Enum[int](sceneNames()...).Parse, m.openScene)),
			setting.Custom("cells", m.spell, parse.Using(readEdits, m.setEdits)),
			field(&m.startTitle, "start-title", setting.New("", readTitle)),
			stage.Linked("steps", !m.playing || m.step > 0, m.step, parse.Using(parse.Count(0, mostSteps), m.hold)),
			field(&m.speed, "speed", setting.Whole(1, slices.Max(speeds))),
			unlinked("pace", parse.Using(parse.Int(0, len(speeds)-1), func(i int) { m.speed = speeds[i] })),
			field(&m.palette, "palette", setting.OneOf(paletteNames()...)),
			field(&m.tool, "tool", setting.OneOf(tools...)),
			m.lens.setting(),
			playSetting(m.playing, func(on bool) { m.playing, m.seeking = on, on }),
		},
	)
}

// begin goes to the start of a new run, or when paused, to an early step.
func (m *lifeMode) begin() {
	m.step = stillStep
	if m.playing {
		m.step = 0
	}
}

// restart begins a changed run. It keeps every edit, and goes back no farther than the last, so that it is seen.
func (m *lifeMode) restart() {
	m.carry()
	var latest int64
	if past := editsUpTo(m.edits, m.step); len(past) > 0 {
		latest = past[len(past)-1].step
	}
	if !m.playing {
		latest = max(latest, 5*stillStep)
	}
	m.step = min(m.step, latest)
	m.seeking = m.playing
	m.rewind()
}

// rewind is for when edits that have been applied have changed.
func (m *lifeMode) rewind() {
	m.full = false
	if m.history != nil {
		*m.history = *newHistory(m.history.first)
	}
}

func (m *lifeMode) moved() {
	// Sizes that suit the grid would make a graph's cells too many to see.
	if m.name != onGrid && m.flat.width*m.flat.height > mostNodes {
		m.flat = lifeSize
	}
	m.setEdits(nil)
	m.lens = lens{}
	m.odd = false
	m.restart()
}

func (m *lifeMode) hold(step int64) {
	m.step = clamp(step, 0, mostSteps)
	m.playing, m.seeking = false, false
	m.full = false
}

// ready reports whether the cells are those of the present plan.
func (m *lifeMode) ready() bool {
	return m.history != nil && !m.made.working && m.made.problem == nil && m.made.plan == m.lifePlan
}

// catchingUp reports whether the step that was asked for is still some way off.
func (m *lifeMode) catchingUp() bool {
	return (m.seeking || !m.playing) && m.ready() && m.history.now.Steps() != m.step
}

func (m *lifeMode) act(a stage.Action) error {
	switch {
	case a.Kind == stage.Open && a.Name == "graph-file":
		return m.open(a.File, m.moved)
	case a.Kind == stage.Open && a.Name == "start":
		return m.openStart(a.File)
	case a.Kind == stage.Press:
		m.press(a.Name)
	}
	if !m.ready() {
		m.pen.down = false
		return nil
	}
	m.lens.act(a, m.host.View(), m.scale(m.host.View()))
	if a.Kind == stage.Press && a.Name == fitButton.Name {
		m.fitPlane()
	}
	return m.point(a)
}

func (m *lifeMode) press(name string) {
	switch name {
	case "play":
		switch {
		case m.catchingUp():
			m.hold(m.history.now.Steps())
		case m.playing:
			m.hold(m.step)
		default:
			m.playing = true
			m.full = false
			m.owed = 0
		}
	case "forward":
		m.hold(m.step + 1)
	case "back":
		m.hold(m.step - 1)
	case "restart":
		m.step = 0
		if !m.playing {
			m.hold(0)
		}
	case "clear":
		m.setEdits(nil)
		m.Soup.Value = 0
		m.odd = false
		m.tool = "paint"
		m.hold(0)
	}
}

func (m *lifeMode) advance(ctx context.Context, elapsed time.Duration) stage.Pace {
	m.made.keep(m.host, "life", m.lifePlan, lifePlan.start, func() { m.history = newHistory(m.made.result.cells) })
	if !m.ready() {
		return stage.Idle
	}
	// Time stands still under the pen, or what it draws would die behind it.
	if m.playing && !m.seeking && !m.pen.down {
		m.step += m.owed.Due(elapsed, float64(m.speed))
		if m.step >= mostSteps {
			m.hold(mostSteps)
		}
	}
	err := m.history.reach(ctx, m.step, m.edits)
	switch now := m.history.now.Steps(); {
	case errors.Is(err, grid.ErrTooLarge):
		m.hold(now)
		m.full = true
	case m.catchingUp():
		return stage.FlatOut
	case m.playing:
		m.step = now // a slow world owes nothing
		m.seeking = false
		return stage.EachFrame
	}
	return stage.Idle
}
