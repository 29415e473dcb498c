package analysis

import (
	"context"
	"slices"
	"sync"
)

// An Allowance is memory that batches share. It decides only when their worlds are
// made and stepped, and so changes no result.
//
// While it is overdrawn no world is made, and only the first world of the eldest batch
// is stepped. That one always ends, and frees its memory for the next.
type Allowance struct {
	total   int64
	mu      sync.Mutex
	changed sync.Cond
	used    int64
	holders []*share // the batches that have worlds, eldest first
}

// NewAllowance returns an allowance of that many bytes. One world at a time is always
// allowed, whatever its size.
func NewAllowance(bytes int64) *Allowance {
	a := &Allowance{total: bytes}
	a.changed.L = &a.mu
	return a
}

// Overhead is about what an analysis takes for each byte of its world's cells: it keeps
// the start, replays it, and leaves garbage.
const Overhead = 3

// A share is what one batch has of an allowance.
type share struct {
	of    *Allowance
	held  int64
	ended bool // its context has, so it waits no more
}

// share returns a batch's share, and the function that gives it back.
func (a *Allowance) share(ctx context.Context) (s *share, release func()) {
	s = &share{of: a}
	stop := context.AfterFunc(ctx, func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		s.ended = true
		a.changed.Broadcast()
	})
	return s, func() {
		stop()
		a.mu.Lock()
		defer a.mu.Unlock()
		s.hold(0)
	}
}

// hold records the bytes of the batch's cells. The lock is held.
func (s *share) hold(cells int64) {
	a, before := s.of, s.held
	s.held = Overhead * cells
	a.used += s.held - before
	switch {
	case before == 0 && s.held > 0:
		a.holders = append(a.holders, s)
	case before > 0 && s.held == 0:
		a.holders = slices.DeleteFunc(a.holders, func(other *share) bool { return other == s })
	}
	if s.held < before {
		a.changed.Broadcast()
	}
}

// admit sets aside room for the cells of one more world, beside those that the batch has.
// A batch that has none waits for the room; any other is told if there is none.
func (s *share) admit(cells, more int64) bool {
	a := s.of
	a.mu.Lock()
	defer a.mu.Unlock()
	s.hold(cells)
	for !s.ended && a.used > 0 && Overhead*more > a.total-a.used {
		if cells > 0 {
			return false
		}
		a.changed.Wait()
	}
	s.hold(cells + more)
	return true
}

// await waits until the batch may take steps. It reports whether that is only in its
// first world.
func (s *share) await(cells int64) (firstOnly bool) {
	a := s.of
	a.mu.Lock()
	defer a.mu.Unlock()
	s.hold(cells)
	for !s.ended && a.used > a.total && a.holders[0] != s {
		a.changed.Wait()
	}
	return a.used > a.total
}
