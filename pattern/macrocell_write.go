package pattern

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/grid"
)

// A MacrocellHeader is what a macrocell file says beside its cells.
type MacrocellHeader struct {
	Rule       string // with any ":T64,64"; may be empty
	Generation string // in decimal; may be empty
	// ManyStates picks the form with a number for each cell. Golly wants that for every rule that
	// its two-state engines lack, whatever the cells. In the other, any painted cell is alive.
	ManyStates bool
}

// WriteMacrocell writes the cells of a flat tree that lie in box, as Golly's macrocell. The cost follows
// the nodes. It adds some to the forest, and gives [grid.ErrTooLarge] if they take more than so many bytes.
func WriteMacrocell(w io.Writer, t *grid.Tree, box grid.Box, h MacrocellHeader, bytes int64) error {
	if strings.ContainsFunc(h.Rule+h.Generation, unicode.IsControl) {
		return fmt.Errorf("the rule %q does not fit a macrocell header; write it on one line", h.Rule)
	}
	box = box.Intersect(t.Bounds())
	level := uint(leafLevel + 1) // Golly takes no leaf for a root
	for !box.Within(grid.Centred(grid.Point{X: 1 << level, Y: 1 << level, Z: 1}).Add(grid.Point{Y: 1})) {
		if level++; level > maxLevel {
			return errors.New("the cells reach past coordinate 2^61; write a smaller part")
		}
	}
	t, err := t.Reframed(macrocellCorner(level), level, box, bytes)
	if err != nil {
		return err
	}
	out := macrocellWriter{
		w: bufio.NewWriterSize(w, writeBufferSize), forest: t.Forest, manyStates: h.ManyStates,
		numbers: map[grid.Node]uint32{grid.Blank: 0}, small: map[[5]uint32]uint32{},
	}
	fmt.Fprintln(out.w, macrocellMagic, "(formic)")
	if h.Rule != "" {
		fmt.Fprintln(out.w, "#R", h.Rule)
	}
	if h.Generation != "" {
		fmt.Fprintln(out.w, "#G", h.Generation)
	}
	out.node(t.Root, uint32(level))
	return out.w.Flush()
}

// A macrocellWriter writes each node once, after its parts. Its methods return the node's number.
type macrocellWriter struct {
	w          *bufio.Writer // whose Flush reports any error
	forest     *grid.Forest
	manyStates bool
	numbers    map[grid.Node]uint32
	small      map[[5]uint32]uint32 // the numbers of the squares within leaves, by their lines
	count      uint32
}

func (o *macrocellWriter) node(n grid.Node, level uint32) uint32 {
	number, known := o.numbers[n]
	switch {
	case known:
		return number
	case level > leafLevel:
		line, parts := [5]uint32{level}, o.forest.Split(n)
		for i, part := range parts[:4] {
			line[1+i] = o.node(part, level-1)
		}
		number = o.quarters(line)
	case o.manyStates:
		number = o.square(o.forest.Cells(n)[:], leafLevel)
	default:
		number = o.leaf(o.forest.Cells(n))
	}
	o.numbers[n] = number
	return number
}

// square writes the part of a leaf that starts at cells.
func (o *macrocellWriter) square(cells []uint8, level uint32) uint32 {
	if level == 0 {
		return uint32(cells[0])
	}
	line := [5]uint32{level}
	for i := range 4 {
		line[1+i] = o.square(cells[(i>>1*8+i&1)<<(level-1):], level-1)
	}
	number, known := o.small[line]
	if !known && line != [5]uint32{level} {
		number = o.quarters(line)
		o.small[line] = number
	}
	return number
}

func (o *macrocellWriter) quarters(numbers [5]uint32) uint32 {
	line := o.w.AvailableBuffer()
	for _, n := range numbers {
		line = append(strconv.AppendUint(line, uint64(n), 10), ' ')
	}
	return o.endLine(line[:len(line)-1])
}

func (o *macrocellWriter) leaf(cells *grid.Leaf) uint32 {
	line := o.w.AvailableBuffer()
	for row := range slices.Chunk(cells[:], 8) {
		painted := (bits.Len64(binary.LittleEndian.Uint64(row)) + 7) / 8 // up to the last that is
		for _, colour := range row[:painted] {
			line = append(line, ".*"[min(colour, 1)])
		}
		line = append(line, '$')
	}
	return o.endLine(append(bytes.TrimRight(line, "$"), '$'))
}

func (o *macrocellWriter) endLine(line []byte) uint32 {
	_, _ = o.w.Write(append(line, '\n'))
	o.count++
	return o.count
}
