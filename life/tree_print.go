package life

import "github.com/formic-lab/formic/grid"

// manyCells is the population from which a pattern on the plane is looked at by its nodes. It does not
// depend on the engine, so worlds that match are looked at alike.
const manyCells = 1 << 22

// Odd, so that they have inverses modulo 2⁶⁴.
const acrossKey, downKey = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93

// weight returns acrossKey^x × downKey^y. Negative powers work too, since the order of each divides 2⁶⁴.
func weight(p grid.Point) uint64 {
	product := uint64(1)
	for key, power := range map[uint64]int64{acrossKey: p.X, downKey: p.Y} {
		for n := uint64(power); n != 0; n >>= 1 {
			if n&1 == 1 {
				product *= key
			}
			key *= key
		}
	}
	return product
}

// treePrint returns the sum of each cell's state times the weight of its place from origin.
// A move multiplies every weight alike, so each distinct node is summed once.
func treePrint(t *grid.Tree, origin grid.Point) uint64 {
	var inLeaf [64]uint64
	for i := range int64(64) {
		inLeaf[i] = weight(grid.Point{X: i & 7, Y: i >> 3})
	}
	known := map[[2]uint32]uint64{}
	var sumOf func(n grid.Node, level uint) uint64
	quarters := make([][4]uint64, t.Level+1)
	for level := t.LeafLevel() + 1; level <= t.Level; level++ {
		for i := range int64(4) {
			quarters[level][i] = weight(grid.Point{X: i & 1, Y: i >> 1}.Mul(1 << (level - 1)))
		}
	}
	sumOf = func(n grid.Node, level uint) uint64 {
		key := [2]uint32{uint32(n), uint32(level)}
		sum, ok := known[key]
		if ok || n == grid.Blank {
			return sum
		}
		if level == t.LeafLevel() {
			for i, state := range t.Cells(n) {
				sum += uint64(state) * inLeaf[i]
			}
		} else {
			parts := t.Split(n)
			for i, w := range quarters[level] {
				sum += w * sumOf(parts[i], level-1)
			}
		}
		known[key] = sum
		return sum
	}
	return sumOf(t.Root, t.Level) * weight(t.Min.Sub(origin))
}
