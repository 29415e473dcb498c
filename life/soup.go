package life

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// Soup brings a share of the cells in box to life. A seed gives the same soup for
// ever, in a box of the same size in any world.
func (w *World) Soup(ctx context.Context, box grid.Box, density float64, seed uint64) error {
	size := box.Size()
	switch tiles := float64(size.X/tileSide+1) * float64(size.Y/tileSide+1); {
	case !(density >= 0 && density <= 1):
		return fmt.Errorf("a soup's density is from 0 to 1, not %g", density)
	case !box.Within(w.extent):
		return errors.New("the soup is larger than the world")
	case w.setup.Endless() && tiles*float64(tileBytes(w.setup.Rule)) > float64(w.setup.Memory):
		return grid.ErrTooLarge
	}
	if err := w.toTiles(); err != nil {
		return err
	}
	threshold, draw := uint64(density*(1<<32)), splitmix.Nth(seed)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; {
			word, err := w.cells.open(grid.Point{X: x, Y: y})
			if err != nil {
				return err
			}
			born := uint64(0)
			for end := min(box.Max.X, word.at.X+64); x < end; x++ {
				draw++
				born |= (splitmix.Nth(draw)>>32 - threshold) >> 63 << ((x - word.at.X) & 63)
			}
			word.set(born, 1, w.setup.Rule.States)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
