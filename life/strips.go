package life

import (
	"context"
	"encoding/binary"
	"iter"
	"math/bits"
)

// A strip is words of cells from x, y: side by side or, only on the plane, each below the last. It holds
// one layer of their states. Layer 0 is the living, and the others are a [word]'s fade.
type strip struct {
	x, y  int64
	words []uint64
	down  bool
	layer int
}

// at returns the first cell of word i.
func (s *strip) at(i int) (x, y int64) {
	if s.down {
		return s.x, s.y + int64(i)
	}
	return s.x + 64*int64(i), s.y
}

// strips is Painted, turned, in any order and as many cells at a time as is easy. It is cut short if ctx ends.
func (w *World) strips(ctx context.Context) iter.Seq[strip] {
	return func(yield func(strip) bool) {
		var seen uint8
		emit := func(s strip) bool {
			seen++
			return (seen != 0 || ctx.Err() == nil) && yield(s)
		}
		var one [1]uint64
		single := func(x, y int64, cells uint64, layer int) bool {
			one[0] = cells
			return cells == 0 || emit(strip{x: x, y: y, words: one[:], layer: layer})
		}
		states := w.setup.Rule.States
		tiles, onPlane := w.cells.(*plane)
		board, onBoard := w.cells.(*bounded)
		_, onBytes := w.setup.Rule.Definition.(ByteRule)
		switch {
		case w.on && w.memo.Bits():
			for at, row := range w.memo.Rows(everywhere) {
				if !single(at.X, at.Y, uint64(binary.LittleEndian.Uint16(row)), 0) {
					return
				}
			}
		case w.on || onBytes && states > 2 || w.setup.Shift.Y != 0:
			for p, state := range w.paintedWhile(ctx) {
				for layers := layersOf(state, states); layers != 0; layers &= layers - 1 {
					if !single(p.X, p.Y, 1, bits.TrailingZeros(layers)) {
						return
					}
				}
			}
		case onPlane && states == 2:
			for _, t := range tiles.inOrder() {
				if tiles.count(t) > 0 && !emit(strip{x: t.at.X, y: t.at.Y, words: t.rows(tiles.phase), down: true}) {
					return
				}
			}
		case onBoard && states == 2:
			for y := range board.board.height {
				if !emit(strip{x: board.box.Min.X, y: board.box.Min.Y + int64(y), words: board.board.Row(y)}) {
					return
				}
			}
		default:
			for word := range w.cells.words(everywhere) {
				living := word.painted()
				for i, cells := range word.fade {
					if living &^= cells; !single(word.at.X, word.at.Y, cells, 1+i) {
						return
					}
				}
				if !single(word.at.X, word.at.Y, living, 0) {
					return
				}
			}
		}
	}
}

// layersOf returns a bit for each layer that holds a cell of a state.
func layersOf(state uint8, states int) uint {
	if state == 1 {
		return 1
	}
	return uint(states-int(state)) << 1
}
