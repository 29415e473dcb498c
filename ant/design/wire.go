package design

import (
	"encoding/binary"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A wire writes jobs and their results as bytes, or reads them: JSON would cost as
// much as the work. One method does both for each type, and gives the bounds of
// every number, so nothing that is read can be out of range.
type wire struct {
	data    []byte
	reading bool
	bad     bool // every number since has been read as its least
}

func reader(data []byte) *wire { return &wire{data: data, reading: true} }

// whole reports whether all the bytes were read, and were sound.
func (w *wire) whole() bool { return !w.bad && len(w.data) == 0 }

func number[N ~uint8 | ~int | ~int64 | ~uint64](w *wire, n *N, least, most int64) {
	if !w.reading {
		w.data = binary.AppendVarint(w.data, int64(*n))
		return
	}
	v, size := binary.Varint(w.data)
	if w.bad = w.bad || size <= 0 || v < least || v > most; w.bad {
		v, size = least, 0
	}
	*n, w.data = N(v), w.data[size:]
}

// list passes at most that many items. It allocates no more than the bytes can hold.
func list[T any](w *wire, items *[]T, most int64, each func(*T)) {
	count := len(*items)
	if number(w, &count, 0, min(most, int64(len(w.data)))); w.reading {
		*items = make([]T, count)
	}
	for i := 0; i < count && !w.bad; i++ {
		each(&(*items)[i])
	}
}

func (w *wire) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	number(w, &n, 0, 1)
	*b = n == 1
}

// longestRun bounds any count of steps in a job: a limit of [MaxSteps] and three
// periods, walked twice.
const longestRun = 10 * MaxSteps

// options passes what an evaluator is made from. The rule travels as its table.
func (w *wire) options(o *Options) {
	var lattice grid.Lattice
	var table [][]ant.Move
	if !w.reading {
		lattice, table = o.Rule.Lattice(), make([][]ant.Move, o.Rule.States())
		for state := range table {
			for colour := range o.Rule.Colours() {
				table[state] = append(table[state], o.Rule.Move(uint8(state), uint8(colour)))
			}
		}
	}
	number(w, &o.Goal, 0, int64(Highway))
	number(w, &o.Cells, 0, MaxCells)
	for _, side := range []*int64{&o.Size.X, &o.Size.Y, &o.Size.Z} {
		number(w, side, 1, MaxSide)
	}
	number(w, &lattice, 0, int64(grid.Cube))
	list(w, &table, ant.MaxStates, func(moves *[]ant.Move) {
		list(w, moves, ant.MaxColours, func(m *ant.Move) {
			number(w, &m.Colour, 0, math.MaxUint8)
			number(w, &m.Turn, 0, math.MaxUint8)
			number(w, &m.State, 0, math.MaxUint8)
		})
	})
	if w.reading {
		var err error
		o.Rule, err = ant.NewRule(lattice, table)
		w.bad = w.bad || err != nil || o.Check() != nil
	}
}

func (w *wire) cell(o *Options, c *Cell) {
	box := grid.Centred(o.Size)
	number(w, &c.At.X, box.Min.X, box.Max.X-1)
	number(w, &c.At.Y, box.Min.Y, box.Max.Y-1)
	number(w, &c.At.Z, box.Min.Z, box.Max.Z-1)
	number(w, &c.Colour, 1, int64(o.Rule.Colours()-1))
}

// start passes a node's cells, which are at most that many, and no more of it.
func (w *wire) start(o *Options, n **node, most int) {
	var cells []Cell
	if !w.reading {
		cells = (*n).cells()
	}
	if list(w, &cells, int64(most), func(c *Cell) { w.cell(o, c) }); w.reading {
		line := make([]node, 1+len(cells))
		for i, c := range cells {
			line[i+1] = node{parent: &line[i], cell: c, count: i + 1}
		}
		*n = &line[len(cells)]
	}
}

// question passes what a job is asked.
func (w *wire) question(o *Options, j *job) {
	w.start(o, &j.parent, o.Cells-1)
	number(w, &j.parent.salt, math.MinInt64, math.MaxInt64)
	number(w, &j.parent.from, 0, longestRun)
	number(w, &j.parent.tried, 0, MaxSide*MaxSide*ant.MaxColours)
	number(w, &j.until, 0, longestRun/2)
	number(w, &j.limit, 0, longestRun/2)
	number(w, &j.record, 0, math.MaxInt64)
	number(w, &j.bar, math.MinInt64, math.MaxInt64)
	number(w, &j.fan, 1, mostFan)
	number(w, &j.most, 0, MaxBudget)
}

// answer passes what a job found. Both ends know its question.
func (w *wire) answer(o *Options, j *job) {
	number(w, &j.spent, childCost, 16*mostFan*longestRun)
	number(w, &j.tried, 0, j.fan)
	number(w, &j.next, none, j.until)
	list(w, &j.kept, j.tried, func(child **node) {
		var b branch
		if !w.reading {
			b = branch{(*child).cell, (*child).from - 1}
		}
		w.cell(o, &b.Cell)
		if number(w, &b.after, j.parent.from, j.until); w.reading {
			*child = new(j.parent.child(b))
		}
		w.score(*child)
	})
	list(w, &j.shortcuts, j.tried, func(n **node) {
		w.start(o, n, o.Cells)
		w.score(*n)
	})
}

func (w *wire) score(n *node) {
	w.flag(&n.done)
	number(w, &n.steps, 0, longestRun)
	number(w, &n.period, 0, longestTrail)
	number(w, &n.met, 0, MaxSide*MaxSide)
	number(w, &n.gap, 0, MaxSide)
}
