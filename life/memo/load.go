package memo

import (
	"iter"

	"github.com/formic-lab/formic/grid"
)

// Load replaces the cells, and keeps what has been learnt. They come in reading order, in rows of
// 64 that start at a multiple of 64, packed as in a leaf. The error is [grid.ErrTooLarge] if the
// memo grows past some bytes, and leaves the plane blank.
func (p *Plane) Load(bytes int64, rows iter.Seq2[grid.Point, []byte]) error {
	p.root, p.centre, p.leap.held = blank, grid.Point{}, nil
	if p.Bytes() > bytes/2 {
		p.collect(false)
	}
	level, width := p.rule.Level, p.leafSize>>p.rule.Level
	nodes := map[grid.Point]node{} // by their place among those of the level
	// A strip of leaves is filled at a time. Those under each row of 64 lie end to end.
	var strip []byte
	starts, top, group := map[int64]int{}, int64(0), make([]byte, p.leafSize*(64>>level))
	flush := func() {
		for x, start := range starts {
			for i := range 64 >> level {
				if n := p.leaf(strip[start+i*p.leafSize:][:p.leafSize]); n != blank {
					nodes[grid.Point{X: x>>level + int64(i), Y: top}] = n
				}
			}
		}
		strip = strip[:0]
		clear(starts)
	}
	for at, row := range rows {
		if at.Y>>level != top {
			flush()
			if p.Bytes()+mapEntryBytes*int64(len(nodes)) > bytes {
				return grid.ErrTooLarge
			}
			top = at.Y >> level
		}
		start, begun := starts[at.X]
		if !begun {
			start, starts[at.X] = len(strip), len(strip)
			strip = append(strip, group...)
		}
		for i := range 64 >> level {
			copy(strip[start+i*p.leafSize+int(at.Y-top<<level)*width:], row[i*width:][:width])
		}
	}
	flush()
	p.plant(nodes, level)
	return nil
}

// plant makes the root from nodes of one level, given by their places counted from the centre.
func (p *Plane) plant(nodes map[grid.Point]node, level uint) {
	for {
		var middle [4]node
		above, far := map[grid.Point][4]node{}, false
		for at, n := range nodes {
			if uint64(at.X+1)|uint64(at.Y+1) > 1 {
				far = true
			} else {
				middle[at.X+1+2*(at.Y+1)] = n
			}
			up := grid.Point{X: at.X >> 1, Y: at.Y >> 1}
			q := above[up]
			q[at.X&1+at.Y&1*2] = n
			above[up] = q
		}
		level++
		if !far && level >= p.rule.Level+2 {
			p.root, p.level = p.join(middle[0], middle[1], middle[2], middle[3]), level
			return
		}
		nodes = make(map[grid.Point]node, len(above))
		for at, q := range above {
			nodes[at] = p.join(q[0], q[1], q[2], q[3])
		}
	}
}

// SetRun paints a run of cells, at a cost that follows the distinct nodes under it. The error is
// [ErrEdge] or [grid.ErrTooLarge].
func (p *Plane) SetRun(r grid.Run) error {
	for !r.Box().Within(square(p.corner(), p.level)) {
		if p.level == maxLevel {
			return ErrEdge
		}
		p.root, p.level = p.pad(p.root), p.level+1
	}
	p.leap.held = nil
	if p.full() && !p.makeRoom() {
		return grid.ErrTooLarge
	}
	crossed := map[[2]node]node{} // what a node of some level becomes if the run goes right through
	var paint func(n node, corner grid.Point, level uint) node
	paint = func(n node, corner grid.Point, level uint) node {
		met := r.Box().Intersect(square(corner, level))
		key, through := [2]node{n, node(level)}, met.Size().X == 1<<level
		if met.Empty() {
			return n
		}
		if done, known := crossed[key]; through && known {
			return done
		}
		if level == p.rule.Level {
			cells, first := append([]byte(nil), p.cells(n)...), met.Min.Sub(corner)
			for x := range met.Size().X {
				p.rule.setCell(cells, int(first.Y<<level+first.X+x), r.Colour)
			}
			n = p.leaf(cells)
		} else {
			q := p.parts(n)
			for i, part := range q {
				q[i] = paint(part, partCorner(corner, level, i), level-1)
			}
			n = p.join(q[0], q[1], q[2], q[3])
		}
		if through {
			crossed[key] = n
		}
		return n
	}
	p.root = paint(p.root, p.corner(), p.level)
	return nil
}
