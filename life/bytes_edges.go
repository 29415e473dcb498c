package life

import "github.com/formic-lab/formic/grid"

// byteEdges is all that a byteStore knows of its world's shape.
type byteEdges struct {
	world   area
	wrapped bool
}

func newByteEdges(s Setup) byteEdges {
	box := everywhere
	if s.Topology != Plane {
		box = grid.Centred(s.Size)
	}
	return byteEdges{area{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y}, s.Topology == Torus}
}

// cut visits the pieces of the world that show in an area, which may reach past its edges. A piece
// shows where it would be if it were moved by shift. What no piece covers is dead.
func (e *byteEdges) cut(a area, visit func(piece area, shift spot)) {
	show := func(shift spot) {
		if piece := a.moved(spot{-shift.x, -shift.y}).intersect(e.world); !piece.empty() {
			visit(piece, shift)
		}
	}
	if !e.wrapped || a.within(e.world) {
		show(spot{})
		return
	}
	w := e.world
	width, height := w.right-w.left, w.bottom-w.top
	for y := roundDown(a.top-w.top, height); w.top+y < a.bottom; y += height {
		for x := roundDown(a.left-w.left, width); w.left+x < a.right; x += width {
			show(spot{x, y})
		}
	}
}

// roundDown returns the greatest multiple of unit that is not above n.
func roundDown(n, unit int64) int64 { return n - (n%unit+unit)%unit }
