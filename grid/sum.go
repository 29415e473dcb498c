package grid

// Weight returns what a colour at p is multiplied by in [Grid.Sum]. The weight of p+q is
// the product of theirs, so moving a pattern multiplies its sum by the move's weight.
func Weight(p Point) uint64 {
	weight := uint64(1)
	for axis, v := range p.axes() {
		for bit, rest := 0, uint64(v); rest != 0; bit, rest = bit+1, rest>>1 {
			if rest&1 != 0 {
				weight *= doublings[axis][bit]
			}
		}
	}
	return weight
}

// doublings holds the weights of each power of two along each axis. They are odd, so the
// weight of 2⁶⁴ is 1, and negative coordinates need no care.
var doublings = func() (weights [3][64]uint64) {
	for axis, weight := range [3]uint64{0xA0761D6478BD642B, 0xE7037ED1A0B428DD, 0x8EBC6AF09C88C6E3} {
		for bit := range 64 {
			weights[axis][bit], weight = weight, weight*weight
		}
	}
	return weights
}()

// Sum returns the sum of every cell's colour times its [Weight], which is a hash of the cells.
// Its time follows the nodes that are new since the last call.
func (g *Grid) Sum() uint64 {
	t := g.Freeze()
	return t.sum(t.Root, t.Level) * Weight(t.Min)
}

func (f *Forest) sum(n Node, level uint) uint64 {
	if n == Blank {
		return 0
	}
	known, number := &f.sums[n>>31], int(n&^leafBit)
	if missing := number + 1 - len(*known); missing > 0 {
		*known = append(*known, make([]uint64, missing)...)
	}
	sum := (*known)[number]
	if sum != 0 {
		return sum
	}
	if n&leafBit != 0 {
		last := int64(1)<<level - 1
		for i, colour := range f.Cells(n) {
			at := Point{int64(i) & last, int64(i) >> level & last, int64(i) >> (2 * level)}
			sum += uint64(colour) * Weight(at)
		}
	} else {
		for i, part := range f.Split(n) {
			if part == Blank {
				continue
			}
			term := f.sum(part, level-1)
			for axis := range doublings {
				if i>>axis&1 != 0 {
					term *= doublings[axis][level-1]
				}
			}
			sum += term
		}
	}
	(*known)[number] = sum
	return sum
}
