package life

import (
	"encoding/binary"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A word is 64 cells of a row, in the store that holds them.
type word struct {
	at    grid.Point // of bit 0
	alive *uint64
	// fade holds, a bit to an entry, the steps that each dying cell has left.
	// It is empty under a rule of two states.
	fade []uint64
	// bytes, unless it is nil, holds a state for each cell, in place of alive and fade.
	bytes *[64]uint8
}

// fadeDepth returns the length of a word's fade.
func (r Rule) fadeDepth() int { return bits.Len(uint(r.States - 2)) }

func (w *word) painted() uint64 {
	if w.bytes != nil {
		return nonZero(w.bytes)
	}
	cells := *w.alive
	for _, plane := range w.fade {
		cells |= plane
	}
	return cells
}

func (w *word) state(bit, states int) uint8 {
	if w.bytes != nil {
		return w.bytes[bit]
	}
	left := 0
	for i, plane := range w.fade {
		left |= int(plane>>bit&1) << i
	}
	if left > 0 {
		return uint8(states - left)
	}
	return uint8(*w.alive >> bit & 1)
}

// set gives one state to all the cells in a mask.
func (w *word) set(mask uint64, state uint8, states int) {
	if w.bytes != nil {
		for ; mask != 0; mask &= mask - 1 {
			w.bytes[bits.TrailingZeros64(mask)] = state
		}
		return
	}
	left := 0
	if *w.alive &^= mask; state == 1 {
		*w.alive |= mask
	} else if state > 1 {
		left = states - int(state)
	}
	for i := range w.fade {
		w.fade[i] = w.fade[i]&^mask | mask&-uint64(left>>i&1)
	}
}

// exists tells a word of a store from the zero word.
func (w *word) exists() bool { return w.alive != nil || w.bytes != nil }

// nonZero returns a bit for each byte that is not 0.
func nonZero(bytes *[64]uint8) (cells uint64) {
	if *bytes == [64]uint8{} {
		return 0
	}
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	for i := 0; i < 64; i += 8 {
		eight := binary.LittleEndian.Uint64(bytes[i:])
		tops := (eight&low + low | eight) &^ low
		cells |= tops * gather >> 56 << i
	}
	return cells
}

// span returns the bits from one column up to another.
func (w *word) span(from, to int64) uint64 {
	below := func(x int64) uint64 { return 1<<min(max(x-w.at.X, 0), 64) - 1 }
	return below(to) &^ below(from)
}

// age turns a two-state step, from before to next, into one of Generations: dying
// cells are not born and count down, and those that have just died begin to. It
// reports whether any cell was dying.
func age(next, before, fade []uint64, states int) bool {
	switch len(fade) {
	case len(next):
		return ageOnePlane(next, before, fade)
	case 2 * len(next):
		return ageTwoPlanes(next, before, fade, states)
	}
	return ageAnyDepth(next, before, fade, states)
}

// The best-known rules have three to five states, for which the loops over planes cost most of a step.
func ageOnePlane(next, before, fade []uint64) bool {
	seen := uint64(0)
	for i, dying := range fade {
		fade[i], next[i] = before[i]&^next[i], next[i]&^dying
		seen |= dying
	}
	return seen != 0
}

func ageTwoPlanes(next, before, fade []uint64, states int) bool {
	seen, odd := uint64(0), -uint64(states&1)
	for i, cells := range next {
		planes := (*[2]uint64)(fade[2*i:])
		low, high, died := planes[0], planes[1], before[i]&^cells
		planes[0], planes[1], next[i] = high&^low|died&odd, high&low|died, cells&^(low|high)
		seen |= low | high
	}
	return seen != 0
}

func ageAnyDepth(next, before, fade []uint64, states int) bool {
	depth, seen := len(fade)/len(next), uint64(0)
	for i := range next {
		planes, dying := fade[i*depth:][:depth], uint64(0)
		for _, plane := range planes {
			dying |= plane
		}
		borrow, died := dying, before[i]&^next[i]
		for k, plane := range planes {
			planes[k] = plane ^ borrow | died&-uint64((states-2)>>k&1)
			borrow &^= plane
		}
		next[i] &^= dying
		seen |= dying
	}
	return seen != 0
}
