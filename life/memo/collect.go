package memo

import "math/bits"

// full reports whether the memory is used up, or would be if an index had to grow soon.
func (p *Plane) full() bool {
	size := p.Bytes()
	for _, x := range [...]*index{&p.leafAt, &p.branchAt} {
		if x.room < 10*checkEvery/branchCost {
			size += 4 * int64(len(x.items))
		}
	}
	return size > p.memory-p.memory/16 || max(len(p.branches.items), len(p.leaves.items)/p.leafSize) > mostNodes
}

// makeRoom collects garbage, and reports whether enough is free for the leap to go on. It gives
// up the results of the nodes in use only if it must.
func (p *Plane) makeRoom() bool {
	p.collect(true)
	if p.Bytes() > p.memory/2 {
		p.collect(false)
	}
	return p.Bytes() <= p.memory/4*3 && !p.full()
}

// A marks is a set of numbers, which can say how many are less than any one.
type marks struct {
	words  []uint64
	before []uint32
}

func newMarks(n int) marks {
	m := marks{words: make([]uint64, n/64+1)}
	m.words[0] = 1 // blank
	return m
}

func (m *marks) has(i node) bool { return m.words[i>>6]>>(i&63)&1 == 1 }

func (m *marks) tally() {
	m.before = make([]uint32, len(m.words))
	for i, word := range m.words[:len(m.words)-1] {
		m.before[i+1] = m.before[i] + uint32(bits.OnesCount64(word))
	}
}

func (m *marks) rank(i node) node {
	return node(m.before[i>>6]) + node(bits.OnesCount64(m.words[i>>6]&(1<<(i&63)-1)))
}

// survivors are the branches and the leaves that a collection keeps.
type survivors [2]marks

// renumber returns what a node becomes, which is unknown if it is dropped.
func (s *survivors) renumber(n node) node {
	if m := &s[n>>31]; n != unknown && m.has(n&^leafBit) {
		return m.rank(n&^leafBit) | n&leafBit
	}
	return unknown
}

func (f *forest) mark(s *survivors, n node, results bool) {
	m, i := &s[n>>31], n&^leafBit
	if n == unknown || m.has(i) {
		return
	}
	m.words[i>>6] |= 1 << (i & 63)
	if n.isLeaf() {
		return
	}
	for _, part := range f.parts(n) {
		f.mark(s, part, results)
	}
	if results {
		f.mark(s, f.branches.items[n].result, true)
	}
}

// collect keeps the root, what the leap holds, and perhaps the results of all their parts. It
// slides them down in place, so they stay in order and it needs next to no memory.
func (p *Plane) collect(results bool) {
	s := &survivors{newMarks(len(p.branches.items)), newMarks(len(p.leaves.items) / p.leafSize)}
	p.mark(s, p.root, results)
	for _, n := range p.leap.held {
		p.mark(s, n, results)
	}
	s[0].tally()
	s[1].tally()
	p.root = s.renumber(p.root)
	for i, n := range p.leap.held {
		p.leap.held[i] = s.renumber(n)
	}
	p.compact(s)
}

func (f *forest) compact(s *survivors) {
	branches := f.branches.items[:0]
	for i, b := range f.branches.items {
		if s[0].has(node(i)) {
			for k, part := range b.parts {
				b.parts[k] = s.renumber(part)
			}
			branches = append(branches, branch{b.parts, s.renumber(b.result)})
		}
	}
	leaves := f.leaves.items[:0]
	for i := range node(len(f.leaves.items) / f.leafSize) {
		if s[1].has(i) {
			leaves = append(leaves, f.cells(i)...)
		}
	}
	short := map[shortLeap]node{}
	for key, r := range f.short {
		if n, r := s.renumber(node(key.node)), s.renumber(r); n != unknown && r != unknown {
			short[shortLeap{uint64(n), key.stepsAndPhase}] = r
		}
	}
	f.branches.shorten(len(branches))
	f.leaves.shorten(len(leaves))
	f.short, f.counts = short, map[node]count{}
	f.indexBranches()
	f.indexLeaves()
}
