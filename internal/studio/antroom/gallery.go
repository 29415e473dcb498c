package antroom

import (
	"errors"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/studio/stage"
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
	{name: "convoluted", label: "Convoluted", steps: 40_000, speed: 8},
	{name: "langton", label: "Langton", steps: 11_000, speed: 6},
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

func galleryThumbnails(palette string) (all []thumbnail) {
	for _, e := range gallery {
		all = append(all, thumbnail{e.name, search.Case{Rule: e.rule.String()}, e.rule.Lattice(), e.steps, palette})
	}
	return all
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
