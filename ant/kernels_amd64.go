//go:build !purego

package ant

import "golang.org/x/sys/cpu"

const canStride = true

func walkStrides(w *strideWalk, colours int) {
	if colours <= fewColours && cpu.X86.HasBMI1 {
		strideFew(w)
	} else {
		strideMany(w)
	}
}

//go:noescape
func strideFew(w *strideWalk)

//go:noescape
func strideMany(w *strideWalk)

//go:noescape
func zigzag(z *zigzagRule, w *zigzagWalk)

//go:noescape
func walk(table []Entry, cells []uint8, index int, row uint32, steps int64) (newIndex int, newRow uint32, left int64)

//go:noescape
func walkLanes(lanes *[Lanes]lane, rounds int64) (left int64, turn int)
