package memo

// Waiting for memory is most of what HashLife does. So the recursion takes a batch of nodes at a
// time, all of one level and one moment, and the processor fetches what they need side by side.

// maxBatch keeps what a batch fetches within the nearest cache.
const maxBatch = 32

// A frame is the room for a level's batch. No level has two under way.
type frame struct {
	batch, results []node
	squares, later []node // the next level's nodes, and their results
	wanted         []search
	open           []int32 // the places of the nodes that have no answer yet
}

func (p *Plane) frame(level uint) *frame {
	f := &p.leap.frames[level]
	if f.batch == nil {
		// A leap that stops holds its batches, so they must be a small part of the memory.
		n := min(1+p.memory>>20, maxBatch)
		f.batch, f.results = make([]node, 0, n), make([]node, n)
		f.squares, f.later, f.wanted = make([]node, 13*n), make([]node, 13*n), make([]search, 5*n)
		f.open = make([]int32, 9*n)
	}
	return f
}

// A shortLeap is a node and fewer steps than its result takes, which start in some phase.
type shortLeap struct{ node, stepsAndPhase uint64 }

// A question asks for the middles of branches of one level after some steps: at most a quarter of their side.
type question struct {
	*forest
	short uint64 // the steps and the phase, or 0 for all the steps that can be
}

func (q question) answer(n node) node {
	if q.short == 0 || n == blank {
		return q.branches.items[n].result
	}
	if r, known := q.forest.short[shortLeap{uint64(n), q.short}]; known {
		return r
	}
	return unknown
}

func (q question) note(n, answer node) {
	if q.short == 0 {
		q.branches.items[n].result = answer
	} else {
		q.forest.short[shortLeap{uint64(n), q.short}] = answer
	}
}

// advance finds the middles of some branches after some steps. If the leap stops, some are unknown.
func (p *Plane) advance(results, nodes []node, level uint, steps int64) {
	q, f := question{forest: &p.forest}, p.frame(level)
	var open []int32
	switch {
	case steps == 0:
		for i, n := range nodes {
			results[i] = p.middle(n, level)
		}
	case steps < 1<<(level-2):
		q.short, open = uint64(steps)<<1|uint64(p.leap.phase), f.open[:0]
		for i, n := range nodes {
			if results[i] = q.answer(n); results[i] == unknown {
				open = append(open, int32(i))
			}
		}
	default:
		open = recall(results, nodes, p.branches.items, f.open)
	}
	for len(open) > 0 && p.leap.stop == nil {
		batch, taken := f.batch, 0
		for ; taken < len(open) && len(batch) < cap(batch); taken++ {
			if n := nodes[open[taken]]; q.answer(n) == unknown {
				q.note(n, blank) // for now, so that it joins the batch once
				batch = append(batch, n)
			}
		}
		if len(batch) > 0 {
			p.settle(q, batch, level, steps)
		}
		for _, i := range open[:taken] {
			results[i] = q.answer(nodes[i])
		}
		open = open[taken:]
	}
}

// recall copies the results of some nodes, and lists in open the places of those that are unknown.
// Which they are cannot be foreseen, so it does not branch on that.
//
//go:noinline
func recall(results, nodes []node, branches []branch, open []int32) []int32 {
	results, count := results[:len(nodes)], uint64(0)
	for i, n := range nodes {
		r := branches[n].result
		results[i], open[count] = r, int32(i)
		count += (uint64(r) + 1) >> 32
	}
	return open[:count]
}

// settle answers a question for a batch, or notes that it is still open.
func (p *Plane) settle(q question, batch []node, level uint, steps int64) {
	l, results := &p.leap, p.leap.frames[level].results[:len(batch)]
	cost := int64(branchCost)
	switch {
	case !p.mayGoOn():
	case level == p.rule.Level+1:
		cost = p.rule.Cost
		for i, n := range batch {
			results[i] = p.stepLeaves(n, int(steps))
		}
	default:
		p.workOut(results, batch, level, steps)
	}
	if q.short != 0 {
		cost += shortCost
	}
	for i, n := range batch {
		if l.stop != nil {
			q.note(n, unknown)
			continue
		}
		q.note(n, results[i])
		l.work += cost
	}
}

func (p *Plane) stepLeaves(n node, steps int) node {
	l := &p.leap
	for i, part := range p.parts(n) {
		l.leaves[i] = p.cells(part)
	}
	p.rule.Advance(l.out, &l.leaves, steps, l.phase)
	return p.leaf(l.out)
}

// middle returns that of a branch as it is now.
func (p *Plane) middle(n node, level uint) node {
	switch q := p.parts(n); {
	case n == blank:
		return blank
	case level == p.rule.Level+1:
		return p.stepLeaves(n, 0)
	default:
		return p.join(p.parts(q[0])[3], p.parts(q[1])[2], p.parts(q[2])[1], p.parts(q[3])[0])
	}
}

// workOut is advance without the memo. Nine overlapping squares of half the side take the
// first steps. Their middles make four such squares, which take the rest.
func (p *Plane) workOut(results, batch []node, level uint, steps int64) {
	l, f, n := &p.leap, &p.leap.frames[level], len(batch)
	first := int64(1) << (level - 3)
	if steps < first {
		first = 0
	}
	// The batch's corners come first. Then, for each node, north, west, the middle, east and south.
	nine, four, later := f.squares[:9*n], f.squares[9*n:13*n], f.later[:13*n]
	branches := p.branches.items
	for i, whole := range batch {
		q, w := &branches[whole].parts, (*[5]search)(f.wanted[5*i:])
		a, b, c, d := &branches[q[0]].parts, &branches[q[1]].parts, &branches[q[2]].parts, &branches[q[3]].parts
		*(*[4]node)(nine[4*i:]) = *q
		w[0].set(a[1], b[0], a[3], b[2])
		w[1].set(a[2], a[3], c[0], c[1])
		w[2].set(a[3], b[2], c[1], d[0])
		w[3].set(b[2], b[3], d[0], d[1])
		w[4].set(c[1], d[0], c[3], d[2])
	}
	p.joinAll(nine[4*n:], f.wanted[:5*n])
	p.advance(later[:9*n], nine, level-1, first)
	if l.stop != nil {
		l.held = append(append(l.held, nine...), later[:9*n]...)
		return
	}
	for i := range batch {
		corner, r, w := (*[4]node)(later[4*i:]), (*[5]node)(later[4*n+5*i:]), (*[4]search)(f.wanted[4*i:])
		w[0].set(corner[0], r[0], r[1], r[2])
		w[1].set(r[0], corner[1], r[2], r[3])
		w[2].set(r[1], r[2], corner[2], r[4])
		w[3].set(r[2], r[3], r[4], corner[3])
	}
	p.joinAll(four, f.wanted[:4*n])
	p.advance(later[9*n:], four, level-1, steps-first)
	if l.stop != nil {
		l.held = append(append(l.held, f.squares[:13*n]...), later...)
		return
	}
	for i := range batch {
		f.wanted[i].parts = [4]node(later[9*n+4*i:])
	}
	p.joinAll(results, f.wanted[:n])
}
