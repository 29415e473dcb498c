package maze

type edge struct{ from, to int32 }

// prim draws an edge's weight when it first meets it, and so stores only the frontier's.
func (w *builder) prim() {
	inTree, edges := make([]bool, len(w.inside)), newFrontier(w.cells)
	// An edge cannot be taken once its cell has a lighter one. The top byte, inverted, tells most of those.
	best := make([]uint8, len(w.inside))
	add := func(v int) {
		inTree[v] = true
		for port := range w.ports(v) {
			u := w.across(v, port)
			if u == none || inTree[u] {
				continue
			}
			weight := w.random.take(64)
			if lightness := ^uint8(weight >> 56); lightness >= best[u] {
				best[u] = lightness
				edges.push(weighted{edge{int32(v), int32(u)}, weight})
			}
		}
	}
	add(w.middle())
	for !edges.empty() && w.going() {
		if e := edges.pop(); !inTree[e.to] {
			w.carve(int(e.from), int(e.to))
			add(int(e.to))
		}
	}
}

func (w *builder) primCells() {
	inTree, listed := make([]bool, len(w.inside)), make([]bool, len(w.inside))
	frontier := []int{w.middle()}
	listed[frontier[0]] = true
	for len(frontier) > 0 && w.going() {
		i := w.random.below(len(frontier))
		v := frontier[i]
		frontier, inTree[v] = without(frontier, i), true
		if u := w.pick(v, func(u int) bool { return inTree[u] }); u != none {
			w.carve(u, v)
		}
		for port := range w.ports(v) {
			if u := w.across(v, port); u != none && !listed[u] {
				frontier, listed[u] = append(frontier, u), true
			}
		}
	}
}

func (w *builder) primSimple() { w.growTree(w.random.below, w.hubs(hubPorts)) }

func (w *builder) backtracker() { w.growTree(func(n int) int { return n - 1 }, w.hubs(hubPorts)) }

// growTree goes on from the cell that choose picks among those that may still have
// new neighbours.
func (w *builder) growTree(choose func(n int) int, h hubs) {
	inTree := make([]bool, len(w.inside))
	active := []int32{int32(w.middle())}
	inTree[active[0]] = true
	h.join(w.Board, int(active[0]))
	for len(active) > 0 && w.going() {
		i, u := choose(len(active)), none
		if left, isHub := h[int(active[i])]; !isHub {
			u = w.pick(int(active[i]), func(u int) bool { return !inTree[u] })
		} else if len(left) > 0 {
			u = int(left[w.random.below(len(left))])
		}
		if u == none {
			active = without(active, i)
		} else {
			w.carve(int(active[i]), u)
			active, inTree[u] = append(active, int32(u)), true
			h.join(w.Board, u)
		}
	}
}

// without replaces item i by the last.
func without[T any](items []T, i int) []T {
	items[i] = items[len(items)-1]
	return items[:len(items)-1]
}

func (w *builder) kruskal() {
	edges := make([]edge, 0, 2*w.cells)
	for v, inside := range w.inside {
		for port := 0; inside && port < w.ports(v) && w.going(); port++ {
			if u := w.across(v, port); u > v {
				edges = append(edges, edge{int32(v), int32(u)})
			}
		}
	}
	shuffle(w, edges)
	trees := newSets(len(w.inside))
	for _, e := range edges {
		if w.going() && trees.unite(e.from, e.to) {
			w.carve(int(e.from), int(e.to))
		}
	}
}
