package graph

import "slices"

// A mesh joins convex cells by their corners, each known by an exact key: cells
// with two corners in common share a side.
type mesh[K comparable] struct {
	outlines [][]Point
	first    map[K]int32 // of the list of cells round a corner
	lists    []meshLink
	sides    [][2]int32
	touches  [][2]int32 // pairs with a corner in common
}

// A meshLink is a cell in a list, which ends where next is 0.
type meshLink struct{ cell, next int32 }

// newMesh makes room for about so many cells.
func newMesh[K comparable](cells int) *mesh[K] {
	return &mesh[K]{
		outlines: make([][]Point, 0, cells), first: make(map[K]int32, cells), lists: make([]meshLink, 1, 4*cells),
		sides: make([][2]int32, 0, 3*cells), touches: make([][2]int32, 0, 3*cells),
	}
}

func (m *mesh[K]) add(outline []Point, corners []K) {
	v, from := int32(len(m.outlines)), len(m.touches)
	m.outlines = append(m.outlines, outline)
	for _, corner := range corners {
		link, added := m.first[corner], int32(len(m.lists))
		m.lists = append(m.lists, meshLink{cell: v})
		if link == 0 {
			m.first[corner] = added
		}
		for link != 0 {
			l := &m.lists[link]
			if pair := [2]int32{l.cell, v}; slices.Contains(m.touches[from:], pair) {
				m.sides = append(m.sides, pair)
			} else {
				m.touches = append(m.touches, pair)
			}
			if link = l.next; link == 0 {
				l.next = added
			}
		}
	}
}

// keep drops all cells but some, which are in rising order. None may be added afterwards.
func (m *mesh[K]) keep(cells []int32) {
	places := make([]int32, len(m.outlines)) // 1 more than each cell's new number
	for i, v := range cells {
		places[v], m.outlines[i] = int32(i)+1, m.outlines[v]
	}
	renumbered := func(pairs [][2]int32) [][2]int32 {
		for i, pair := range pairs {
			pairs[i] = [2]int32{places[pair[0]] - 1, places[pair[1]] - 1}
		}
		return slices.DeleteFunc(pairs, func(pair [2]int32) bool { return min(pair[0], pair[1]) < 0 })
	}
	m.outlines, m.sides, m.touches = m.outlines[:len(cells)], renumbered(m.sides), renumbered(m.touches)
}

func (m *mesh[K]) graph(corners bool) (*Graph, error) {
	edges := m.sides
	if corners {
		edges = m.touches
	}
	g, err := New(len(m.outlines), edges)
	if err != nil {
		return nil, err
	}
	g.Outlines, g.Positions = m.outlines, make([]Point, g.Len())
	for v, outline := range m.outlines {
		var sum Point
		for _, p := range outline {
			sum = Point{sum.X + p.X, sum.Y + p.Y}
		}
		g.Positions[v] = Point{sum.X / float64(len(outline)), sum.Y / float64(len(outline))}
	}
	return g, nil
}
