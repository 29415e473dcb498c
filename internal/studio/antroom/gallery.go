package antroom

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// An exhibit is a named rule, at a step worth seeing and a speed worth watching.
type exhibit struct {
	name, label  string
	steps, speed int64

	rule  *ant.Rule
	about string
}

// gallery starts with the rule on which the room opens.
var gallery = hang([]exhibit{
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

func hang(exhibits []exhibit) []exhibit {
	for i := range exhibits {
		named, _ := ant.LookUp(exhibits[i].name)
		exhibits[i].rule, _ = ant.ParseRule(named.Lattice, named.Rule) // the tests open every one
		exhibits[i].about = named.About
	}
	return exhibits
}

func findExhibit(test func(exhibit) bool) (exhibit, bool) {
	if i := slices.IndexFunc(gallery, test); i >= 0 {
		return gallery[i], true
	}
	return exhibit{}, false
}

func exhibitOf(rule *ant.Rule) (exhibit, bool) {
	return findExhibit(func(e exhibit) bool { return e.rule.Lattice() == rule.Lattice() && e.rule.String() == rule.String() })
}

func exhibitCalled(name string) (exhibit, bool) {
	return findExhibit(func(e exhibit) bool { return strings.EqualFold(e.name, name) })
}

func (r *room) openExhibit(name string) error {
	e, ok := exhibitCalled(name)
	if !ok {
		return errors.New("the gallery has no such rule")
	}
	r.speed = e.speed
	return r.open(plainRecipe(e.rule), e.steps)
}

// drawGallery has the thumbnails drawn, unless they suit the page already.
func (r *room) drawGallery() {
	palette := pagePalette(r.host.View())
	if r.hung == setting.Given(palette) {
		return
	}
	r.hung = setting.Given(palette)
	r.host.Go("gallery", func(ctx context.Context) func() error {
		pictures := map[string]image.Image{}
		for _, e := range gallery {
			if img := thumbnail(ctx, plainRecipe(e.rule), e.steps, palette); img != nil {
				pictures[e.name] = img
			}
		}
		return func() error {
			for name, img := range pictures {
				r.host.Picture(name, img)
			}
			return nil
		}
	})
}

func (r *room) gallerySection() stage.Section {
	shown, _ := exhibitOf(r.run.recipe.rule)
	cards := stage.Control{Kind: stage.Cards, Name: "gallery", Label: "Well-known rules", Value: shown.name, Hint: shown.about}
	if shown.about != "" && !strings.HasPrefix(shown.about, shown.label) {
		cards.Hint = "This one " + shown.about
	}
	for _, e := range gallery {
		cards.Choices = append(cards.Choices, stage.Choice{Value: e.name, Label: e.label, Picture: e.name})
	}
	return stage.Section{Title: "Gallery", Controls: []stage.Control{cards}}
}
