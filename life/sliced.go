package life

// A kernel steps words of cells, as [circuit.stepPortable] describes.
type kernel interface {
	step(next, west, mid, east []uint64, stride int)
}

// A sliced is a [Definition] of range 1 that runs on bits, wherever a counting rule does.
type sliced interface {
	kernel() kernel
	// onBlankGround is as the function of that name.
	onBlankGround() [2]Rule
}
