package life

import (
	"iter"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A bounded is the store of a field or a torus.
type bounded struct {
	rule  Rule
	box   grid.Box
	board Board
	fade  []uint64
	depth int
}

func boundedBytes(r Rule, size grid.Point) float64 {
	return 8 * float64(size.X/64+3) * float64(size.Y+2) * float64(2+r.fadeDepth())
}

func newBounded(r Rule, size grid.Point, outside Outside) *bounded {
	b := &bounded{rule: r, box: grid.Centred(size), board: *NewBoard(int(size.X), int(size.Y), outside), depth: r.fadeDepth()}
	b.fade = make([]uint64, b.board.words*b.board.height*b.depth)
	return b
}

func (b *bounded) clone() store {
	c := *b
	c.board.cells, c.board.spare, c.fade = slices.Clone(b.board.cells), nil, slices.Clone(b.fade)
	return &c
}

func (b *bounded) word(i, y int) word {
	return word{
		at:    b.box.Min.Add(grid.Point{X: int64(i) * 64, Y: int64(y)}),
		alive: &b.board.cells[b.board.index(y)+i],
		fade:  b.fade[(y*b.board.words+i)*b.depth:][:b.depth],
	}
}

func (b *bounded) open(p grid.Point) (word, error) {
	p = p.Sub(b.box.Min)
	return b.word(int(p.X>>6), int(p.Y)), nil
}

func (b *bounded) words(box grid.Box) iter.Seq[word] {
	return func(yield func(word) bool) {
		box := box.Intersect(b.box).Add(b.box.Min.Mul(-1))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for i := box.Min.X >> 6; i<<6 < box.Max.X; i++ {
				if !yield(b.word(int(i), int(y))) {
					return
				}
			}
		}
	}
}

func (b *bounded) population() (n int64) {
	fade := b.board.words * b.depth
	for y := range b.board.height {
		n += countCells(b.board.Row(y), b.fade[y*fade:][:fade])
	}
	return n
}

func (b *bounded) advance(int64) (steps, work int64, err error) {
	board := &b.board
	board.Step(b.rule)
	for y := 0; b.depth > 0 && y < board.height; y++ {
		before, n := board.spare[board.index(y):][:board.words], board.words*b.depth
		before[board.words-1] &= board.lastMask() // the outside was painted there
		age(board.Row(y), before, b.fade[y*n:][:n], b.rule.States)
	}
	return 1, int64(len(board.cells)), nil
}
