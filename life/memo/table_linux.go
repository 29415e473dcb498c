//go:build !purego

package memo

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// tableSlack is the memory that a table needs for each byte in it.
	tableSlack = 1
	hugePage   = 2 << 20
)

// A space is memory straight from the system. It grows without a copy, costs nothing until it is
// written, and may have huge pages, which make a search of a large table much quicker.
// It lasts as long as its table is reachable.
type space struct{ mapped *[]byte }

// remap gives a large table room for n items, and reports whether it did.
func (t *table[T]) remap(n int) bool {
	size := int(unsafe.Sizeof(*new(T)))
	if n*size < hugePage/8 {
		return false
	}
	var mapped []byte
	var err error
	length := (n*size + hugePage - 1) &^ (hugePage - 1)
	if t.space == nil {
		mapped, err = unix.Mmap(-1, 0, length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	} else {
		mapped, err = unix.Mremap(*t.space.mapped, length, unix.MREMAP_MAYMOVE)
	}
	if err != nil {
		return false
	}
	if length >= 4*hugePage { // so that the last, which is partly used, wastes little
		_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE)
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapped[0])), length/size)[:len(t.items)]
	if t.space == nil {
		copy(items, t.items)
		t.space = &space{new([]byte)}
		runtime.AddCleanup(t.space, func(mapped *[]byte) { _ = unix.Munmap(*mapped) }, t.space.mapped)
	}
	t.items, *t.space.mapped = items, mapped
	return true
}

// shorten keeps the first n items, and gives the rest of their memory back.
func (t *table[T]) shorten(n int) {
	t.items = t.items[:n]
	if t.space != nil {
		mapped, used := *t.space.mapped, n*int(unsafe.Sizeof(*new(T)))
		_ = unix.Madvise(mapped[(used+hugePage-1)&^(hugePage-1):], unix.MADV_DONTNEED)
	}
}
