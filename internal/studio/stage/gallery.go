package stage

import (
	"context"
	"image"
	"slices"
)

// A Card is the picture of a [Choice].
type Card struct {
	Name string
	Look any // all that decides the picture, as a value that can be compared
	Draw func(context.Context) image.Image
}

// A Gallery keeps the page's pictures of some cards up to date. It draws one at a time, beside the room.
type Gallery struct {
	shown   map[string]any // the look of each that the page has
	drawing Card
}

// Has reports whether the page has a card's picture.
func (g *Gallery) Has(c Card) bool { return g.shown[c.Name] == c.Look }

// Keep starts on the first card that the page lacks. A room calls it whenever it advances.
func (g *Gallery) Keep(host Host, job string, cards []Card) {
	i := slices.IndexFunc(cards, func(c Card) bool { return !g.Has(c) })
	if i < 0 || cards[i].Name == g.drawing.Name && cards[i].Look == g.drawing.Look {
		return
	}
	if g.shown == nil {
		g.shown = map[string]any{}
	}
	card := cards[i]
	g.drawing = card
	host.Go(job, func(ctx context.Context) func() error {
		img := card.Draw(ctx)
		return func() error {
			g.shown[card.Name] = card.Look
			host.Picture(card.Name, img)
			return nil
		}
	})
}
