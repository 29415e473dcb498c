package levelroom

import (
	"context"
	"image"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// A scene is a run that is worth watching.
type scene struct {
	name, cells, rule, world string
	size                     size
	soup                     float64
	start                    string // the name of a pattern
}

// The first is the one in a new room.
var scenes = []scene{
	{"conway", onGrid, "B3/S23", "torus", lifeSize, lifetool.UsualSoup, ""},
	{"glider-gun", onGrid, "B3/S23", "plane", size{width: 72, height: 48}, 0, "glider-gun"},
	{"star-wars", onGrid, "B2/S345/C4", "torus", size{width: 168, height: 108}, lifetool.UsualSoup, ""},
	{"hexagons", "hex", "B2/S23/C3", "torus", size{width: 72, height: 42}, 0.2, ""},
	{"penrose", "penrose", "B2/S23/C4", "torus", size{width: 56, height: 36}, 0.2, ""},
	{"sphere", "sphere", "B2/S23/C4", "torus", size{width: 56, height: 56}, 0.2, ""},
}

func sceneNames() (names []string) {
	for _, s := range scenes {
		names = append(names, s.name)
	}
	return names
}

func (s scene) plan() lifePlan {
	p := lifePlan{network: network{name: s.cells, flat: s.size, solid: cubeSize}, Settings: lifetool.Defaults()}
	p.Rule = s.rule
	p.World = s.world
	p.Soup = setting.Given(s.soup)
	p.Seed = "1"
	return p
}

func (s scene) edits() []edit {
	start, ok := life.FindPattern(s.start)
	if !ok {
		return nil
	}
	p, err := pattern.Read(strings.NewReader(start.RLE), s.name, pattern.Options{})
	if err != nil {
		panic(err)
	}
	return editsOf(p.Painted())
}

func (m *lifeMode) openScene(i int) {
	file := m.file
	m.lifePlan = scenes[i].plan()
	m.file = file
	m.replaceEdits(scenes[i].edits())
	m.lens = lens{}
	m.begin()
}

func (m *lifeMode) sceneCards() stage.Control {
	c := stage.Cards.Of("scene", "Start from", "", stage.Titled(sceneNames()...)...)
	for i, s := range scenes {
		c.Choices[i].Picture = "life-" + s.name
		if s.cells == m.name && s.rule == m.Rule && s.world == m.World && s.soup == m.Soup.Value {
			c.Value = s.name
		}
	}
	return c
}

// cards shows each scene in a small world, so that its cells can be seen.
func (*lifeMode) cards(dark bool) (cards []stage.Card) {
	for _, s := range scenes {
		cards = append(cards, stage.Card{Name: "life-" + s.name, Look: dark, Draw: func(ctx context.Context) image.Image {
			plan := s.plan()
			plan.flat = size{width: 46, height: 34}
			if s.cells != onGrid {
				plan.flat = size{width: 22, height: 16}
			}
			first, err := plan.start(ctx)
			if err != nil {
				return thumbnail(dark).RGBA // it has been abandoned
			}
			h := newHistory(first.cells)
			_ = h.reach(ctx, stillStep/3, s.edits()) // likewise
			return first.paint(thumbnail(dark), h, lens{}, pagePalette)
		}})
	}
	return cards
}
