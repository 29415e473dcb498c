//go:build !amd64 || purego

package ant

const canStride = false

func walkStrides(*strideWalk, int) {}

func zigzag(z *zigzagRule, w *zigzagWalk) { zigzagPortable(z, w) }

func walk(table []Entry, cells []uint8, index int, row uint32, steps int64) (int, uint32, int64) {
	return walkPortable(table, cells, index, row, steps)
}

func walkLanes(lanes *[Lanes]lane, rounds int64) (left int64, turn int) {
	return walkLanesPortable(lanes, rounds)
}
