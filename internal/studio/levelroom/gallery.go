package levelroom

import (
	"context"
	"image"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A gallery keeps the pictures of some cards in the page's colours.
type gallery struct{ sent, dark bool }

func (g *gallery) keep(host stage.Host, job string, paint func(ctx context.Context, dark bool) map[string]image.Image) {
	dark := host.View().Dark
	if g.sent && g.dark == dark {
		return
	}
	g.sent, g.dark = true, dark
	host.Go(job, func(ctx context.Context) func() error {
		pictures := paint(ctx, dark)
		return func() error {
			for name, img := range pictures {
				host.Picture(name, img)
			}
			return nil
		}
	})
}
