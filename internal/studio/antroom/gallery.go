package antroom

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

// An example is a named rule, at a step worth seeing and a speed worth watching.
type example struct {
	name, label  string
	steps, speed int64

	rule  *ant.Rule
	about string
}

// gallery starts with the rule on which the room opens.
var gallery = withRules([]example{
	{name: "langton", label: "Langton", steps: 11_000, speed: 6},
	{name: "convoluted", label: "Convoluted", steps: 40_000, speed: 8},
	{name: "cardioid", label: "Cardioid", steps: 500_000, speed: 15},
	{name: "square", label: "Square", steps: 70_000, speed: 12},
	{name: "triangle", label: "Triangle", steps: 40_000, speed: 11},
	{name: "chaos", label: "Chaos", steps: 200_000, speed: 13},
	{name: "fibonacci", label: "Fibonacci", steps: 10_200, speed: 9},
	{name: "worm", label: "Worm", steps: 30_000, speed: 10},
	{name: "counter", label: "Counter", steps: 4000, speed: 5},
	{name: "hex-spiral", label: "Hex spiral", steps: 60_000, speed: 11},
	{name: "hex-chaos", label: "Hex chaos", steps: 60_000, speed: 12},
	{name: "cube-highway", label: "Cube highway", steps: 95_200, speed: 7},
})

func withRules(examples []example) []example {
	for i := range examples {
		named, _ := ant.LookUp(examples[i].name)
		examples[i].rule, _ = ant.ParseRule(named.Lattice, named.Rule) // the tests open every one
		examples[i].about = named.About
	}
	return examples
}

// findExample returns the first that passes a test, or the zero one.
func findExample(test func(example) bool) example {
	if i := slices.IndexFunc(gallery, test); i >= 0 {
		return gallery[i]
	}
	return example{}
}

func exampleOf(rule *ant.Rule) example {
	return findExample(func(e example) bool {
		return e.rule.Lattice() == rule.Lattice() && e.rule.String() == rule.String()
	})
}

func exampleCalled(name string) example {
	return findExample(func(e example) bool { return strings.EqualFold(e.name, name) })
}

func (r *room) openExample(name string) error {
	e := exampleCalled(name)
	if e.rule == nil {
		return errors.New("the gallery has no such rule")
	}
	r.speed = e.speed
	return r.open(plainRecipe(e.rule), e.steps)
}

func galleryCards(palette string) (cards []stage.Card) {
	for _, e := range gallery {
		t := thumbnail{search.Case{Rule: e.rule.String()}, e.rule.Lattice(), e.steps, palette}
		cards = append(cards, t.card(e.name))
	}
	return cards
}

func (r *room) gallerySection() stage.Section {
	shown := exampleOf(r.run.recipe.rule)
	cards := stage.Cards.Of("gallery", "Well-known rules", shown.name).Hinted(shown.about)
	if shown.about != "" && !strings.HasPrefix(shown.about, shown.label) {
		cards.Hint = "This one " + shown.about
	}
	for _, e := range gallery {
		cards.Choices = append(cards.Choices, stage.Choice{Value: e.name, Label: e.label, Picture: e.name})
	}
	return stage.Section{Title: "Gallery", Controls: []stage.Control{cards}}
}

// The size of a card's picture.
const thumbnailWidth, thumbnailHeight = 192, 144

// A thumbnail is all that decides a card's picture.
type thumbnail struct {
	search.Case
	lattice grid.Lattice
	steps   int64
	palette string
}

func (t thumbnail) card(name string) stage.Card { return stage.Card{Name: name, Look: t, Draw: t.draw} }

// draw gives a blank picture for a case that cannot be run. Picking its card says what is wrong.
func (t thumbnail) draw(ctx context.Context) image.Image {
	blank := image.NewAlpha(image.Rect(0, 0, 4, 3))
	c, err := recipeOf(t.Case, t.lattice)
	if err != nil {
		return blank
	}
	w, err := c.build()
	if err != nil {
		return blank
	}
	if stop, err := w.Step(ctx, t.steps); err != nil || stop == ant.Interrupted {
		return blank
	}
	scene, _ := view.Scene(w, nil, t.palette) // it is a named one
	scene.Markers = nil
	// The page scales the picture to its card, so a whole number of pixels a cell costs no room.
	camera := picture.FitScene(scene, thumbnailWidth, thumbnailHeight)
	width := thumbnailWidth
	for width > thumbnailWidth/2 && camera.Resize(width-16, (width-16)*3/4).Holds(scene) {
		width -= 16
	}
	return picture.Render(scene, camera.Resize(width+16, (width+16)*3/4))
}
