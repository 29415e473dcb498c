package grid

import "slices"

const pageLength = 1024

// pages is a list that only grows. It never copies much, so a large one needs
// no room beyond its own, and clones share all but its last page.
type pages[T any] struct {
	all [][]T
	n   uint32
}

func (p *pages[T]) at(i uint32) *T { return &p.all[i/pageLength][i%pageLength] }

func (p *pages[T]) add(v T) uint32 {
	if p.n%pageLength == 0 {
		p.all = append(p.all, make([]T, 0, pageLength))
	}
	last := &p.all[len(p.all)-1]
	*last = append(*last, v)
	p.n++
	return p.n - 1
}

func (p *pages[T]) clone() pages[T] {
	all := slices.Clone(p.all)
	all[len(all)-1] = slices.Clone(all[len(all)-1])
	return pages[T]{all, p.n}
}

// A set is a list without repeats, whose first item is the zero value.
type set[T comparable] struct {
	pages[T]
	// slots is open-addressed. Each holds an item's hash above its number, so a
	// search seldom has to fetch an item that is not the one.
	slots []uint64
}

const fewestSlots = 16

// Most grids never freeze anything, so sets share these pages, and have no slots, until they gain an item.
var (
	onlyBlankLeaf  = [][]Leaf{{{}}}
	onlyBlankParts = [][]Parts{{{}}}
)

func newSet[T comparable](onlyZero [][]T) set[T] { return set[T]{pages: pages[T]{onlyZero, 1}} }

func (s *set[T]) clone() set[T] {
	if s.slots == nil {
		return *s
	}
	return set[T]{s.pages.clone(), slices.Clone(s.slots)}
}

func (s *set[T]) slotBytes() int64 { return 8 * int64(max(len(s.slots), fewestSlots)) }

// number returns the place of an item that is not zero, and adds it if it is new.
func (s *set[T]) number(item *T, hash uint32) uint32 {
	if 4*int(s.n) >= 3*len(s.slots) {
		s.grow()
	}
	for i := hash; ; i++ {
		switch slot := &s.slots[i&uint32(len(s.slots)-1)]; {
		case *slot == 0:
			*slot = uint64(hash)<<32 | uint64(s.add(*item))
			return uint32(*slot)
		case uint32(*slot>>32) == hash && *s.at(uint32(*slot)) == *item:
			return uint32(*slot)
		}
	}
}

func (s *set[T]) grow() {
	if s.slots == nil {
		s.pages = s.pages.clone()
	}
	slots := make([]uint64, max(2*len(s.slots), fewestSlots))
	mask := uint32(len(slots) - 1)
	for _, slot := range s.slots {
		i := uint32(slot >> 32)
		for slot != 0 && slots[i&mask] != 0 {
			i++
		}
		slots[i&mask] |= slot
	}
	s.slots = slots
}
