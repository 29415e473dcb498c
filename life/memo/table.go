package memo

// tableSlack is the memory that a table needs for each byte in it, as it is copied to grow.
const tableSlack = 2

// A table is a list that may grow very large. Its items hold no pointers.
type table[T any] struct{ items []T }

func (t *table[T]) add(items ...T) { t.items = append(t.items, items...) }

// reset makes the table n zeros.
func (t *table[T]) reset(n int) { t.items = make([]T, n) }
