package tile

import (
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A walker works out a visit from those to the node's quarters.
type walker struct {
	forest   *grid.Forest // that the tables speak of
	tables   [largeLevel - leafLevel + 1]table
	machine  *ant.Machine
	headings int
	rowSize  int
	ahead    [6]grid.Point
	steps    int64 // that may still be taken
	work     int64 // that may still be done
}

func (k *walker) reset(w *ant.World, forest *grid.Forest) {
	k.forest, k.machine, k.headings = forest, w.Machine(), ant.Headings(w.Lattice())
	k.rowSize = int(k.machine.Row(0, 1))
	for h := range k.headings {
		k.ahead[h] = ant.Heading(h).Ahead(w.Lattice())
	}
	for i := range k.tables {
		k.tables[i] = newTable()
	}
}

func (k *walker) bytes() (bytes int64) {
	for _, t := range k.tables {
		bytes += 20*int64(cap(t.visits)) + 4*int64(len(t.slots))
	}
	return bytes
}

// visit follows an ant until it leaves the node. If the steps or the work run out first, move is 0.
func (k *walker) visit(n grid.Node, in port, level uint) (after grid.Node, out port, move int) {
	t := &k.tables[level-leafLevel]
	k.work -= lookUpCost
	v := t.visits[*t.slot(n, in)]
	if v.steps > 0 && int64(v.steps) <= k.steps {
		k.steps -= int64(v.steps)
		return v.after, v.out, int(v.move)
	}
	k.work -= missCost
	before := k.steps
	mode, x, y := in.parts()
	if level == leafLevel {
		after, mode, x, y = k.walkLeaf(n, mode, x, y)
	} else {
		after, mode, x, y = k.walkParts(n, mode, x, y, level)
	}
	out, move = newPort(mode, x&(1<<level-1), y&(1<<level-1)), y>>level*across+x>>level
	if steps := before - k.steps; move != 0 && steps <= math.MaxUint16 {
		t.add(n, visit{in, out, int16(move), uint16(steps), 0, after})
	}
	return after, out, move
}

func (k *walker) walkParts(n grid.Node, mode, x, y int, level uint) (grid.Node, int, int, int) {
	parts, half := k.forest.Split(n), 1<<(level-1)
	for uint(x|y)>>level == 0 && k.steps > 0 && k.work > 0 {
		left, top := x&half, y&half
		part := &parts[(left>>(level-1)|top>>(level-2))&3]
		after, out, move := k.visit(*part, newPort(mode, x-left, y-top), level-1)
		down := (move+across+1)/across - 1
		mode, x, y = out.parts()
		*part, x, y = after, x+left+(move-down*across)*half, y+top+down*half
	}
	return k.forest.Join(&parts), mode, x, y
}

func (k *walker) walkLeaf(n grid.Node, mode, x, y int) (grid.Node, int, int, int) {
	cells, row := *k.forest.Cells(n), mode*k.rowSize
	most, steps := min(k.steps, max(k.work, 64)), int64(0)
	for ; uint(x|y) < 8 && steps < most; steps++ {
		cell := &cells[(y<<3|x)&63]
		e := k.machine.Table[row+int(*cell)]
		d := &k.ahead[e.Heading]
		*cell, row, x, y = e.Colour, int(e.Row), x+int(d.X), y+int(d.Y)
	}
	k.steps, k.work = k.steps-steps, k.work-steps*leafStepCost
	return k.forest.Leaf(&cells), row / k.rowSize, x, y
}
