package anttool

import (
	"strconv"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

// MaxTraceRows is the most steps, counting all ants, in a trace.
const MaxTraceRows = 100_000_000

// A trace is a CSV file with a row for each step.
type trace struct {
	file    *output.File
	lattice grid.Lattice
	rows    int64
	failed  bool
}

func startTrace(file *output.File, l grid.Lattice) *trace {
	header := "step,ant,x,y,heading,state,cell_x,cell_y,read,wrote\n"
	if l == grid.Cube {
		header = "step,ant,x,y,z,heading,state,cell_x,cell_y,cell_z,read,wrote\n"
	}
	_, _ = file.WriteString(header) // finish reports errors
	return &trace{file: file, lattice: l}
}

func (t *trace) see(s *ant.Step) {
	row := t.file.AvailableBuffer()
	number := func(n int64) { row = append(strconv.AppendInt(row, n, 10), ',') }
	place := func(p grid.Point) {
		number(p.X)
		number(p.Y)
		if t.lattice == grid.Cube {
			number(p.Z)
		}
	}
	number(s.Round)
	number(int64(s.Ant + 1))
	place(s.At)
	row = append(append(row, s.Heading.Name(t.lattice)...), ',')
	number(int64(s.State))
	place(s.Cell)
	number(int64(s.Read))
	number(int64(s.Wrote))
	row[len(row)-1] = '\n'
	t.rows++
	_, err := t.file.Write(row)
	t.failed = err != nil
}

func (t *trace) finish() error {
	t.file.Note = words.Count(t.rows, "row")
	return t.file.Commit()
}
