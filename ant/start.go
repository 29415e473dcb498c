package ant

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// Soup gives each cell of box, with that chance, a random colour that is not
// blank. One seed always gives one soup.
func (w *World) Soup(ctx context.Context, box grid.Box, density float64, seed uint64) error {
	switch {
	case !(density >= 0 && density <= 1):
		return fmt.Errorf("a soup's density is from 0 to 1, not %g", density)
	case w.colours < 2:
		return errors.New("a soup needs a rule of two colours or more")
	}
	threshold, draw := uint64(density*(1<<32)), splitmix.Next(seed)
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				draw++
				if r := splitmix.Next(draw); r>>32 < threshold {
					if err := w.Paint(grid.Point{X: x, Y: y, Z: z}, 1+uint8(uint32(r)%uint32(w.colours-1))); err != nil {
						return err
					}
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Ring places n ants in the [grid.Centred] box of that size. The first is in the
// middle facing north, and each faces a right turn from the one before. The others
// stand evenly on a circle whose radius is a sixth of the shorter side, clockwise
// from due east.
func Ring(rule *Rule, n int, size grid.Point) []Ant {
	ants := make([]Ant, n)
	radius := float64(min(size.X, size.Y)) / 6
	// The nudge makes every processor round a half the same way.
	round := func(v float64) int64 { return int64(math.Round(radius * v * (1 + 1e-12))) }
	for i := range ants {
		if ants[i].Rule = rule; i > 0 {
			sin, cos := math.Sincos(2 * math.Pi * float64(i-1) / float64(n-1))
			ants[i].At = grid.Point{X: round(cos), Y: round(sin)}
			ants[i].Heading = ants[i-1].Heading.Turned(rule.lattice, Right)
		}
	}
	return ants
}

// Spread is [Ring], unless the circle would crowd the ants. Then they stand in rows
// over the box.
func Spread(rule *Rule, n int, size grid.Point) []Ant {
	ants := Ring(rule, n, size)
	if int64(n-1) > min(size.X, size.Y)/6*2 {
		for i := range ants {
			ants[i].At = inRows(int64(i), int64(n), size)
		}
	}
	return ants
}

// inRows returns the place of ant i of n. Places repeat only once all are taken.
func inRows(i, n int64, size grid.Point) grid.Point {
	over := func(a, b int64) int64 { return (a-1)/b + 1 }
	layers := min(size.Z, over(over(n, size.X), size.Y))
	each := over(n, layers)
	columns := min(size.X, max(over(each, size.Y), int64(math.Ceil(math.Sqrt(float64(each)*float64(size.X)/float64(size.Y))))), each)
	rows := min(size.Y, over(each, columns))
	along := func(k, count, length int64) int64 { return (k%count*length/count+length/2)%length - length/2 }
	return grid.Point{X: along(i, columns, size.X), Y: along(i/columns, rows, size.Y), Z: along(i/columns/rows, layers, size.Z)}
}
