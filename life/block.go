package life

// A Block is a rectangle of cells, a byte each.
type Block struct {
	Cells                 []uint8 // from the first cell on
	Width, Height, Stride int
}

// Row returns the cells of one row.
func (b *Block) Row(y int) []uint8 { return b.Cells[y*b.Stride:][:b.Width] }

// A Kernel fills next with the step that follows now, which is larger by the rule's range on every
// side. It may keep scratch space, so it is not safe for concurrent use.
type Kernel func(next, now Block)

// A ByteRule is a [Definition] whose cells are kept as bytes, and stepped a block at a time.
type ByteRule interface {
	Definition
	NewKernel() Kernel
}

// keepsBlank reports whether empty space stays empty.
func keepsBlank(d Definition) bool { return d.Next(func(int, int) uint8 { return 0 }) == 0 }
