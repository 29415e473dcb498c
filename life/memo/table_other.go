//go:build !linux || purego

package memo

// tableSlack is the memory that a table needs for each byte in it, as it is copied to grow.
const tableSlack = 2

type space struct{}

func (t *table[T]) remap(int) bool { return false }

// shorten keeps the first n items.
func (t *table[T]) shorten(n int) { t.items = t.items[:n] }
