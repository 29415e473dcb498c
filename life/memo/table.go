package memo

import "slices"

// A table is a list that may grow very large. Its items hold no pointers.
type table[T any] struct {
	items []T
	space *space // where they lie, unless that is Go's heap
}

// reserve makes room for n more items.
func (t *table[T]) reserve(n int) {
	if len(t.items)+n > cap(t.items) && !t.remap(2*(len(t.items)+n)) {
		t.items, t.space = slices.Grow(t.items, n), nil
	}
}

// reset makes the table n zeros.
func (t *table[T]) reset(n int) {
	t.shorten(0)
	t.reserve(n)
	t.items = t.items[:n]
	clear(t.items)
}
