// Package export writes an optimised structure as a table, a picture, an outline
// for cutting, or a solid for printing.
package export

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/formic-lab/formic/shape/part"
)

// ErrNothingSolid is returned for an outline or a solid of a part that has none.
var ErrNothingSolid = errors.New("nothing is over half dense, so there is no outline: allow more volume, cells or iterations")

// A Part is a field of densities with a size in the world.
type Part struct {
	Width, Height   int       // in cells
	Density         []float64 // from 0 to 1, in rows from the top
	Cell, Thickness float64   // in millimetres
	// Loops is the outline from [part.Make], which is what to cut or print. Without it the outline
	// is the densities' half-way contour, in however many pieces.
	Loops [][]part.Point
	// Size is the domain's, in millimetres, if that is not a whole number of cells.
	Size part.Point
}

// outline returns the loops, and the size of the domain.
func (p Part) outline() (loops [][]part.Point, size part.Point, err error) {
	size = cmp.Or(p.Size, part.Point{X: float64(p.Width), Y: float64(p.Height)}.Times(p.Cell))
	if p.Loops != nil {
		return p.Loops, size, nil
	}
	loops, err = part.Contour(&part.Field{Width: p.Width, Height: p.Height, Cell: p.Cell, Values: p.Density})
	if err == nil && len(loops) == 0 {
		err = ErrNothingSolid
	}
	return loops, size, err
}

// WriteCSV writes the densities in rows from the top, with no header and every digit.
func WriteCSV(w io.Writer, p Part) error {
	out := bufio.NewWriter(w)
	for i, density := range p.Density {
		end := byte(',')
		if (i+1)%p.Width == 0 {
			end = '\n'
		}
		// The writer keeps its first error for Flush.
		_, _ = out.Write(append(strconv.AppendFloat(out.AvailableBuffer(), density, 'g', -1, 64), end))
	}
	return out.Flush()
}
