package grid

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The encoding is part of stored files, so it never changes. It is the root's
// level and least cell as four varints, then the root. A node is a uvarint:
// 0 for blank, 1 for a new node, or 2+k for the kth new node of its level
// again. A new leaf is followed by its 64 cells, any other by its parts.
const (
	blankCode = iota
	newCode
	firstSeenCode
)

const (
	topLevel = 62
	// maxPopulation leaves room to add the parts of any node, and to run on.
	maxPopulation = 1 << 62
)

// ErrTooLarge means that the cells do not fit the grid's limit.
var ErrTooLarge = errors.New("the cells do not fit the memory allowed")

// Encode writes the cells, in room that follows their distinct blocks. Grids
// with one shape and the same cells give the same bytes.
func (g *Grid) Encode(w io.Writer) error {
	t := g.Freeze()
	t.shrink()
	out := bufio.NewWriter(w)
	for _, v := range []int64{int64(t.Level), t.Min.X, t.Min.Y, t.Min.Z} {
		_, _ = out.Write(binary.AppendVarint(out.AvailableBuffer(), v)) // Flush reports errors
	}
	codes := [2][]uint32{make([]uint32, t.branches.n), make([]uint32, t.leaves.n)}
	var counts [topLevel + 1]uint32
	var write func(n Node, level uint)
	write = func(n Node, level uint) {
		code := &codes[n/leafBit][n&^leafBit]
		if n == Blank || *code != 0 {
			_, _ = out.Write(binary.AppendUvarint(out.AvailableBuffer(), uint64(*code)))
			return
		}
		*code = firstSeenCode + counts[level]
		counts[level]++
		_ = out.WriteByte(newCode)
		if n&leafBit != 0 {
			_, _ = out.Write(t.Cells(n)[:])
			return
		}
		parts := t.Split(n)
		for _, part := range parts[:t.fan()] {
			write(part, level-1)
		}
	}
	write(t.Root, t.Level)
	return out.Flush()
}

// Decode reads what [Grid.Encode] wrote for a grid of the same shape, whose
// colours were all below colours. The result takes at most limit bytes.
func Decode(r *bufio.Reader, shape Shape, colours int, limit int64) (*Grid, error) {
	g := New(shape)
	g.SetLimit(limit)
	var head [4]int64
	for i := range head {
		var err error
		if head[i], err = binary.ReadVarint(r); err != nil {
			return nil, err
		}
	}
	t := &g.tree
	if head[0] < int64(g.layout.level) || head[0] > topLevel {
		return nil, fmt.Errorf("the cells claim a side of 2^%d", head[0])
	}
	t.Level, t.Min = uint(head[0]), Point{head[1], head[2], head[3]}
	if !t.Min.In(t.cube(t.corner, topLevel)) || t.align(t.Min, t.Level) != t.Min {
		return nil, errors.New("the cells are out of place")
	}
	d := decoder{in: r, forest: t.Forest, colours: colours, limit: min(limit, maxLimit)}
	var err error
	if t.Root, err = d.node(t.Level); err != nil {
		return nil, err
	}
	if !g.Bounds().Within(shape.Extent()) {
		return nil, errors.New("there are cells outside the world")
	}
	g.schedule()
	return g, nil
}

type decoder struct {
	in      *bufio.Reader
	forest  *Forest
	colours int
	limit   int64
	seen    [topLevel + 1][]Node
}

func (d *decoder) node(level uint) (Node, error) {
	code, err := binary.ReadUvarint(d.in)
	switch {
	case err != nil || code == blankCode:
		return Blank, err
	case code >= firstSeenCode+uint64(len(d.seen[level])):
		return Blank, errors.New("a block of cells is missing")
	case code >= firstSeenCode:
		return d.seen[level][code-firstSeenCode], nil
	}
	before := d.forest.leaves.n + d.forest.branches.n
	read := d.branch
	if level == d.forest.LeafLevel() {
		read = d.leaf
	}
	n, err := read(level)
	switch {
	case err != nil:
		return Blank, err
	case d.forest.leaves.n+d.forest.branches.n == before:
		return Blank, errors.New("a block of cells is stored twice")
	case d.forest.Bytes() > d.limit:
		return Blank, ErrTooLarge
	}
	d.seen[level] = append(d.seen[level], n)
	return n, nil
}

func (d *decoder) leaf(uint) (Node, error) {
	var cells Leaf
	if _, err := io.ReadFull(d.in, cells[:]); err != nil {
		return Blank, err
	}
	if top := slices.Max(cells[:]); int(top) >= d.colours {
		return Blank, fmt.Errorf("a cell has colour %d, of %d colours", top, d.colours)
	}
	return d.forest.Leaf(&cells), nil
}

func (d *decoder) branch(level uint) (Node, error) {
	var parts Parts
	room := int64(maxPopulation)
	for i := range d.forest.fan() {
		var err error
		if parts[i], err = d.node(level - 1); err != nil {
			return Blank, err
		}
		if room -= d.forest.population(parts[i]); room < 0 {
			return Blank, errors.New("there are too many cells to count")
		}
	}
	return d.forest.Join(&parts), nil
}
