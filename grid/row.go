package grid

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

var blankRow [1 << flatLevel]uint8

// anyPainted suits a row of a leaf.
func anyPainted(row []uint8) bool {
	switch len(row) {
	case 8:
		return [8]uint8(row) != [8]uint8{}
	case 4:
		return [4]uint8(row) != [4]uint8{}
	}
	return firstPainted(row) >= 0
}

func countPainted(row []uint8) int64 {
	if runtime.GOARCH == "wasm" { // where bytes.Count takes a byte at a time
		return countPaintedByWords(row)
	}
	return int64(len(row) - bytes.Count(row, []byte{0}))
}

// paintedBytes sets the top bit of each of eight cells that is painted, and clears the rest.
func paintedBytes(eight uint64) uint64 {
	const low7 = 0x7f7f7f7f7f7f7f7f
	return (eight&low7 + low7 | eight) &^ low7 // adding carries any low bit to the top of its byte
}

func countPaintedByWords(row []uint8) (n int64) {
	for ; len(row) >= 8; row = row[8:] {
		n += int64(bits.OnesCount64(paintedBytes(binary.LittleEndian.Uint64(row))))
	}
	for _, colour := range row {
		n += int64(min(colour, 1))
	}
	return n
}

// firstPainted returns the index of the first painted cell, or -1.
func firstPainted(row []uint8) int {
	i := 0
	for len(row)-i >= 32 && blank32((*[32]uint8)(row[i:])) {
		i += 32
	}
	for ; len(row)-i >= 8; i += 8 {
		if eight := binary.LittleEndian.Uint64(row[i:]); eight != 0 {
			return i + bits.TrailingZeros64(eight)/8
		}
	}
	for ; i < len(row); i++ {
		if row[i] != 0 {
			return i
		}
	}
	return -1
}

// lastPainted returns the index of the last painted cell, or -1.
func lastPainted(row []uint8) int {
	end := len(row)
	for end >= 32 && blank32((*[32]uint8)(row[end-32:])) {
		end -= 32
	}
	for ; end >= 8; end -= 8 {
		if eight := binary.LittleEndian.Uint64(row[end-8:]); eight != 0 {
			return end - 1 - bits.LeadingZeros64(eight)/8
		}
	}
	for end > 0 && row[end-1] == 0 {
		end--
	}
	return end - 1
}

func blank32(cells *[32]uint8) bool {
	words := binary.LittleEndian
	return words.Uint64(cells[:])|words.Uint64(cells[8:])|words.Uint64(cells[16:])|words.Uint64(cells[24:]) == 0
}
