package analysis

import (
	"math/bits"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A wheel takes the steps of walkPage more quickly, for a rule of one state on squares that turns relative
// to its heading. The four moves lie in one word, the ant's own lowest, so a turn rotates the word.
// Each cell says how far, which spares a look-up between one cell and the next.
type wheel struct {
	paint          [256]pageCell
	offsets, moves uint64 // as in a mode, for an ant that faces north
	modes          []mode // by heading
}

// wheelSide is that of a wheel's pages. It is fixed, to leave the processor enough registers.
const wheelSide = 128

type wheelPage = [wheelSide * wheelSide]pageCell

// rotation is that of a wheel on a colour, in bits. Turns are numbered clockwise, as headings are.
func rotation(rule *ant.Rule, colour uint8) pageCell {
	return pageCell(-16 * int(rule.Move(0, colour).Turn) & 63)
}

// newWheel returns nil if the rule or the pages do not suit one.
func (w *pagedWalker) newWheel(modes []mode) *wheel {
	if w.rule.Lattice() != grid.Square || w.rule.States() > 1 || w.side != wheelSide {
		return nil
	}
	for colour := range w.rule.Colours() {
		if w.rule.Move(0, uint8(colour)).Turn > ant.Left {
			return nil
		}
	}
	wh := &wheel{paint: modes[0].paint, modes: modes}
	for h := range ant.Heading(4) {
		wh.offsets |= uint64(uint16(w.index(h.Ahead(grid.Square)))) << (16 * h)
		wh.moves |= uint64(uint16(pack(h.Ahead(grid.Square)))) << (16 * h)
	}
	return wh
}

// rollPage is walkPage on a wheel.
func (w *pagedWalker) rollPage(cells page, corner grid.Point, seen []sight) int {
	wh, at, facing := w.wheel, w.at.Sub(corner), -16*int(w.mode.heading)
	offsets, moves := bits.RotateLeft64(wh.offsets, facing), bits.RotateLeft64(wh.moves, facing)
	n, place, moves := wh.roll((*wheelPage)(cells), seen, w.index(at), pack(at), offsets, moves)
	for h := range wh.modes {
		if moves == bits.RotateLeft64(wh.moves, -16*h) {
			w.mode = &wh.modes[h]
		}
	}
	w.at = corner.Add(unpack(place))
	return n
}

// roll gives the heading of a sight by bits 1 to 8 of its offset, in which all four differ.
func (wh *wheel) roll(cells *wheelPage, seen []sight, i int, place int32, offsets, moves uint64) (int, int32, uint64) {
	const outside = ^((wheelSide - 1) * (1 + 1<<10))
	n := 0
	for ; n < len(seen) && place&outside == 0; n++ {
		c := cells[i]
		seen[n] = sight(offsets&^1)<<7 | sight(c.colour())
		cells[i] = wh.paint[c.colour()]
		offsets, moves = bits.RotateLeft64(offsets, int(c)), bits.RotateLeft64(moves, int(c))
		i += int(int16(offsets))
		place += int32(int16(moves))
	}
	return n, place, moves
}
