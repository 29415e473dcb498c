package anttool

import (
	"strconv"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// MaxTraceRows is the most steps, counting all ants, in a trace.
const MaxTraceRows = 100_000_000

func traceHeader(l grid.Lattice) string {
	if l == grid.Cube {
		return "step,ant,x,y,z,heading,state,cell_x,cell_y,cell_z,read,wrote"
	}
	return "step,ant,x,y,heading,state,cell_x,cell_y,read,wrote"
}

// appendStep adds a row of a trace.
func appendStep(row []byte, l grid.Lattice, s *ant.Step) []byte {
	number := func(n int64) { row = append(strconv.AppendInt(row, n, 10), ',') }
	place := func(p grid.Point) {
		number(p.X)
		number(p.Y)
		if l == grid.Cube {
			number(p.Z)
		}
	}
	number(s.Round)
	number(int64(s.Ant + 1))
	place(s.At)
	row = append(append(row, s.Heading.Name(l)...), ',')
	number(int64(s.State))
	place(s.Cell)
	number(int64(s.Read))
	number(int64(s.Wrote))
	row[len(row)-1] = '\n'
	return row
}
