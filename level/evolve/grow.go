package evolve

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/formic-lab/formic/level"
)

// Grow returns the map of a seed: the fill, then [Rule.Apply]. It has no start or exit.
func (r Rule) Grow(ctx context.Context, width, height int, seed uint64) (*level.Map, error) {
	if min(width, height) < 1 || max(width, height) > level.MaxSide {
		return nil, fmt.Errorf("use sides from 1 to %d", level.MaxSide)
	}
	m, random := level.New(width, height), rand.NewPCG(seed, 0x65766f6c7665)
	for y := range height {
		for i := range m.Stride {
			word := uint64(0)
			for x := range min(width-64*i, 64) {
				word |= (random.Uint64()>>32*100>>32 - uint64(r.Fill)) >> 63 << (x & 63) // 1 if below the fill
			}
			m.Row(y)[i] = word
		}
	}
	return m, r.Apply(ctx, m)
}

// Apply seals m and runs the stages inside its outermost tiles.
//
// A pass moves the tiles in four quarters, by whether x and y are even, and each sees
// the shapes that the last has left. So two walls cannot close one gap from both sides
// unawares. Pieces of a larger map agree only if their corners have even coordinates.
func (r Rule) Apply(ctx context.Context, m *level.Map) error {
	if err := r.Check(); err != nil {
		return err
	}
	m.Seal()
	f := newField(m)
	for _, s := range r.Stages {
		c := s.circuit()
		for range s.Passes {
			if changed := f.pass(ctx, c); ctx.Err() != nil {
				return ctx.Err()
			} else if !changed {
				break
			}
		}
	}
	f.store(m)
	return nil
}
