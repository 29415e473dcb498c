package levelroom

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

const caveSeed = "7"

var caveSize = kit.Size{Width: 80, Height: 52}

type cavePlan struct {
	recipe
	masking // which a walk leaves alone
	size    kit.Size
}

func newCavePlan(seed string, size kit.Size) cavePlan {
	return cavePlan{newRecipe(seed), masking{mask: noMask}, size}
}

type grownCave struct {
	cave.Cave
	passes   []*level.Map   // the noise, and then each pass
	pockets  *level.Regions // of the last of those
	measures level.Measures
	way      []image.Point
}

func (p cavePlan) grow(ctx context.Context) (g *grownCave, err error) {
	g = new(grownCave)
	o := p.options(p.size)
	shape, err := p.shape()
	if err != nil {
		return nil, err
	}
	if shape != nil {
		o.Mask = shape.OverGrid(o.Width, o.Height)
	}
	o.Frame = func(m *level.Map) error {
		g.passes = append(g.passes, m.Clone())
		return ctx.Err()
	}
	if g.Cave, err = cave.Generate(ctx, o); err != nil {
		return nil, err
	}
	g.pockets = g.passes[len(g.passes)-1].Regions()
	g.measures = g.Measure()
	g.way = g.Way()
	return g, nil
}

// paintCave draws a map. Any regions colour its floor, and floor outside them has been dug.
func (c *canvas) paintCave(t tiling, m *level.Map, regions *level.Regions) {
	largest := 0
	if regions != nil {
		largest = regions.Largest()
	}
	c.paintTiles(t, wallsOf(m), func(p image.Point, wall bool, floors int) color.RGBA {
		floor := c.floor
		if !p.In(m.Bounds()) {
			return c.rock
		}
		inRoom := func(r level.Room) bool { return p.In(r.Bounds()) }
		if !wall && regions != nil && !slices.ContainsFunc(m.Rooms, inRoom) {
			floor = c.dug
			if n := regions.At(p.X, p.Y); n >= 0 {
				floor = c.region(n, largest)
			}
		}
		return c.rough(p, floor, wall, floors)
	})
}

type caveMode struct {
	host stage.Host
	cavePlan
	regions bool
	lens    kit.Lens
	replay  replay
	made    kit.Maker[cavePlan, grownCave]
}

func newCaveMode(host stage.Host) *caveMode {
	plan := newCavePlan(caveSeed, caveSize)
	plan.Solve = true
	return &caveMode{host: host, cavePlan: plan, regions: true, replay: newReplay(host.View())}
}

func (m *caveMode) sizing() kit.Sizing {
	return kit.Sizing{Size: &m.size, Usual: caveSize, Least: 12, Most: 320}
}

func (m *caveMode) settings() setting.Table {
	mask, maskFile := m.maskSettings(m.host)
	return slices.Concat(
		slices.Concat(m.sizing().Settings(), m.recipe.settings(m.host), setting.Table{mask, maskFile}).Then(m.changed),
		setting.Table{kit.Field(&m.regions, "regions", setting.OnOff()), *m.Table().Find("solve"), m.lens.Setting()},
		m.replay.settings(),
	)
}

// changed shows a new cave at once, unless it is a link's, which may be watched growing.
func (m *caveMode) changed() {
	if m.made.Begun {
		m.replay.skip()
	}
}

func (m *caveMode) act(a stage.Action) error {
	if a.Kind == stage.Open && a.Name == "evolved" {
		return m.settings().Set(a.Name, string(a.Data))
	}
	if a.Kind == stage.Open && a.Name == "mask-file" {
		if err := m.readMask(a.File); err != nil {
			return err
		}
		return m.settings().Set("mask", kit.FromFile)
	}
	if g := m.made.Result; g != nil {
		m.replay.act(a)
		actOnTiles(&m.lens, a, g.Map, m.host.View())
	}
	return m.rooms.act(a)
}

func (m *caveMode) advance(_ context.Context, elapsed time.Duration) stage.Pace {
	plan := m.cavePlan
	plan.Solve = false // it changes no cave
	m.made.Keep(m.host, "cave", plan, cavePlan.grow, func() { m.replay.load(len(m.made.Result.passes), 4) })
	return m.replay.advance(elapsed)
}

func (m *caveMode) draw(c *canvas) *image.RGBA {
	g := m.made.Result
	if g == nil {
		return m.made.Instead(&c.Surface)
	}
	t, shown, regions := overTiles(&m.lens, g.Map, c.View), g.Map, g.pockets
	if !m.replay.over() {
		shown = g.passes[m.replay.frame]
		regions = shown.Regions()
	}
	if !m.regions {
		regions = nil
	}
	c.paintCave(t, shown, regions)
	if m.replay.over() && m.Solve {
		c.paintWay(t, g.way, 0.28)
	}
	c.paintThings(t, shown)
	c.paintEnds(t, shown)
	return c.RGBA
}

func (m *caveMode) panel() stage.Panel {
	plain := stage.ControlsOf(m.plain().Without("seed"))
	mask, maskFile := m.maskControls()
	main := append(slices.Concat(m.sliders(plain), []stage.Control{mask}, m.sizing().Controls(1)),
		stage.NewToggle("regions", "Regions", m.regions).Halved(),
		stage.ControlsOf(m.Table()).Take("solve").Halved().DisabledIf(m.Connect == cave.None),
		kit.SeedControl(m.Seed))
	p := stage.Panel{
		Alt: "A cave", Gesture: stage.Panning, Bar: m.replay.bar("Pass"),
		Exports:  kit.Exports(fileName("cave", m.effective().Solve), tileFormats),
		Sections: []stage.Section{{Title: "Cave", Controls: main}, m.contents(plain, maskFile), m.section(plain, false)},
	}
	if g := m.made.Result; g != nil {
		m.describe(g, &p)
	}
	p.Caption = m.made.Caption(p.Caption)
	return p
}

func (m *caveMode) describe(g *grownCave, p *stage.Panel) {
	floor, moves := stage.Percent(g.measures.FloorShare), stage.Count("Moves", g.measures.PathLength)
	p.Alt = fmt.Sprintf("A cave of %d by %d tiles, %s of them floor", g.Width, g.Height, floor)
	p.Facts = []stage.Fact{
		{Label: "Floor", Value: floor},
		stage.Count("Regions", g.measures.Regions), stage.Count("Dead ends", g.measures.DeadEnds),
	}
	switch m.made.Plan.Connect {
	case cave.Tunnel:
		p.Facts = append(p.Facts, stage.Count("Tunnels", g.Tunnels), moves)
	case cave.Keep:
		p.Facts = append(p.Facts, stage.Count("Pockets filled", g.Filled), moves)
	}
	if !m.replay.over() && !m.replay.playing {
		p.Caption = "Still growing. Exports give the finished cave."
	} else if g.Chamber {
		p.Caption = "No room was left, so a chamber was carved. Try less rock."
	}
}

func (m *caveMode) command(string) (stage.Command, error) {
	usual := kit.Size{Width: 80, Height: 40}
	if m.mask != noMask {
		usual = kit.Size{} // or the mask would pick the size
	}
	c := m.commandFor(m.size, usual, m.Chunk)
	m.addMask(&c)
	return c, m.made.Problem
}
