package grid

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
	"slices"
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

func countPaintedByWords(row []uint8) (n int64) {
	const low7 = 0x7f7f7f7f7f7f7f7f
	for ; len(row) >= 8; row = row[8:] {
		// Adding carries any low bit to the top of its byte.
		eight := binary.LittleEndian.Uint64(row)
		n += int64(bits.OnesCount64((eight&low7 + low7 | eight) &^ low7))
	}
	for _, colour := range row {
		n += int64(min(colour, 1))
	}
	return n
}

// firstPainted returns the index of the first painted cell, or -1.
func firstPainted(row []uint8) int {
	return slices.IndexFunc(row, func(colour uint8) bool { return colour != 0 })
}

// lastPainted returns the index of the last painted cell, or -1.
func lastPainted(row []uint8) int {
	i := len(row) - 1
	for i >= 0 && row[i] == 0 {
		i--
	}
	return i
}

// rowBounds returns the box of the painted cells of a row.
func rowBounds(first Point, row []uint8) Box {
	if countPainted(row) == 0 {
		return Box{}
	}
	return Box{first.Add(Point{X: int64(firstPainted(row))}), first.Add(Point{int64(lastPainted(row)) + 1, 1, 1})}
}
