package liferoom

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/pattern"
)

// A scene is a run that is worth watching.
type scene struct {
	name, cells, rule, world string
	size                     kit.Size
	soup                     float64
	start                    string // the name of a pattern
}

// The first is the one in a new room.
var scenes = []scene{
	{"conway", kit.OnGrid, "B3/S23", "torus", usualSize, lifetool.UsualSoup, ""},
	{"glider-gun", kit.OnGrid, "B3/S23", "plane", kit.Size{Width: 72, Height: 48}, 0, "glider-gun"},
	{"star-wars", kit.OnGrid, "B2/S345/C4", "torus", kit.Size{Width: 168, Height: 108}, lifetool.UsualSoup, ""},
	{"acorn", kit.OnGrid, "B3/S23", "plane", kit.Size{Width: 72, Height: 48}, 0, "acorn"},
	{"wireworld", kit.OnGrid, wireworld(), "plane", kit.Size{Width: 48, Height: 32}, 0, "wireworld-clocks"},
	{"bugs", kit.OnGrid, "R5,C0,M1,S34..58,B34..45,NM", "torus", kit.Size{Width: 240, Height: 152}, 0.5, ""},
	{"hexagons", "hex", "B2/S23/C3", "torus", kit.Size{Width: 72, Height: 42}, 0.2, ""},
	{"penrose", "penrose", "B2/S23/C4", "torus", kit.Size{Width: 56, Height: 36}, 0.2, ""},
	{"sphere", "sphere", "B2/S23/C4", "torus", kit.Size{Width: 56, Height: 56}, 0.2, ""},
}

func sceneNames() (names []string) {
	for _, s := range scenes {
		names = append(names, s.name)
	}
	return names
}

func (s scene) plan() plan {
	p := plan{Network: kit.Network{Name: s.cells, Flat: s.size, Solid: kit.CubeSize}, Settings: lifetool.Defaults()}
	p.Rule = s.rule
	p.World = s.world
	p.Soup = setting.Given(s.soup)
	p.Seed = "1"
	return p
}

func (s scene) edits() []edit {
	start, ok := lifetool.FindPattern(s.start)
	if !ok {
		return nil
	}
	p, err := pattern.Read(strings.NewReader(start.RLE), s.name, pattern.Options{})
	if err != nil {
		panic(err)
	}
	return editsOf(p.Painted())
}

func (r *room) openScene(i int) {
	file, rules := r.File, r.rules
	r.plan = scenes[i].plan()
	r.File, r.rules = file, rules
	r.following = scenes[i].name == "acorn" // the others stay where they are
	r.replaceEdits(scenes[i].edits())
	r.lens = kit.Lens{}
	r.begin()
}

func (r *room) sceneCards() stage.Control {
	c := stage.Cards.Of("scene", "Start from", "", stage.Titled(sceneNames()...)...)
	for i, s := range scenes {
		c.Choices[i].Picture = "life-" + s.name
		if s.cells == r.Name && s.rule == r.Rule && s.world == r.World && s.soup == r.Soup.Value &&
			(s.start == "" || slices.Equal(s.edits(), editsUpTo(r.edits, 0))) && r.kept == nil && r.startTitle == "" {
			c.Value = s.name
		}
	}
	return c
}

// cards shows each scene in a small world, so that its cells can be seen.
func cards(dark bool) (cards []stage.Card) {
	for _, s := range scenes {
		cards = append(cards, stage.Card{Name: "life-" + s.name, Look: dark, Draw: func(ctx context.Context) image.Image {
			p := s.plan()
			p.Flat = kit.Size{Width: 46, Height: 34}
			if s.cells != kit.OnGrid {
				p.Flat = kit.Size{Width: 22, Height: 16}
			}
			first, err := p.start(ctx)
			if err != nil {
				return new(kit.Surface).Suit(kit.CardView(dark)).RGBA // it has been abandoned
			}
			h := newHistory(first.cells)
			_ = h.reach(ctx, stillStep/3, s.edits()) // likewise
			return first.paint(new(kit.Surface).Suit(kit.CardView(dark)), h, kit.Lens{}, pagePalette)
		}})
	}
	return cards
}
