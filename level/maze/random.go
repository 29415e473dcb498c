package maze

import (
	"math/bits"
	"math/rand/v2"
)

// A source deals out PCG's bits a few at a time. PCG's output is specified, and
// rand.IntN's is not; a seed must keep giving its maze.
type source struct {
	pcg  rand.PCG
	word uint64
	left int
}

func newSource(seed uint64) source { return source{pcg: *rand.NewPCG(seed, 0x6d617a65)} }

func (s *source) take(n int) uint64 {
	if s.left < n {
		s.word, s.left = s.pcg.Uint64(), 64
	}
	taken := s.word & (1<<n - 1)
	s.word >>= n
	s.left -= n
	return taken
}

// below returns a number under n, each as likely as another.
func (s *source) below(n int) int {
	for width := bits.Len(uint(n - 1)); ; {
		if k := int(s.take(width)); k < n {
			return k
		}
	}
}

func shuffle[T any](w *builder, items []T) {
	for i := len(items) - 1; i > 0 && w.going(); i-- {
		j := w.random.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
