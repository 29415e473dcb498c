package evolve

import (
	"context"

	"github.com/formic-lab/formic/level"
)

// A field is a map in upright strips, each a word wide, with bits set for floor. A pass moves a row of a strip at
// once, and sees only wall beyond it. What that spoils lies within the halo, where strips overlap, and is
// mended from the neighbour afterwards.
type field struct {
	width  int
	strips [][]uint64
	sums   [][3]uint64 // for each row, in binary, the floor across each tile's block; with a margin of none
	fates  [][4]uint64 // for each row and shape, the tiles that are to be floor if they have that shape
}

const (
	halo   = MaxRadius + 3 // the reach of a pass
	pitch  = 64 - 2*halo   // from one strip to the next; even, so that all have the same quarters
	margin = MaxRadius + 1
)

func newField(m *level.Map) *field {
	f := &field{width: m.Width, sums: make([][3]uint64, m.Height+2*margin), fates: make([][4]uint64, m.Height)}
	for x := 0; x == 0 || x+2*halo < m.Width; x += pitch {
		strip := make([]uint64, m.Height)
		for y := range strip {
			strip[y] = m.FloorFrom(x, y)
		}
		f.strips = append(f.strips, strip)
	}
	return f
}

func (f *field) store(m *level.Map) {
	m.Fill(m.Bounds(), true)
	for i, strip := range f.strips {
		word, shift := i*pitch/64, i*pitch%64
		for y, floor := range strip {
			row := m.Row(y)
			row[word] &^= floor << shift
			if word+1 < len(row) {
				row[word+1] &^= floor >> (64 - shift)
			}
		}
	}
}

func (f *field) pass(ctx context.Context, c *circuit) (changed bool) {
	for i, strip := range f.strips {
		if ctx.Err() != nil {
			break
		}
		inside := ^uint64(1) & (1<<(f.width-1-i*pitch) - 1)
		f.sumRows(strip, c.radius)
		f.decide(strip, c)
		changes := f.move(strip, 2, inside) | f.move(strip, 1, inside)
		if i < len(f.strips)-1 {
			changes &= 1<<(64-halo) - 1
		}
		if i > 0 {
			changes >>= halo
			mend(f.strips[i-1], strip)
		}
		changed = changed || changes != 0
	}
	return changed
}

// mend gives each of two strips its halo from the other.
func mend(left, right []uint64) {
	for y := range left {
		a, b := left[y]<<halo>>halo, right[y]>>halo<<halo
		left[y], right[y] = a|b<<pitch, b|a>>pitch
	}
}

// add is a full adder for 64 tiles.
func add(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

func (f *field) sumRows(strip []uint64, radius int) {
	sums := f.sums[margin:][:len(strip)]
	within2, within3 := -uint64(radius/2), -uint64(radius/3)
	for y, row := range strip {
		second, third := row&within2, row&within3
		ones, a := add(row, row<<1, row>>1)
		ones, b := add(ones, second<<2, second>>2)
		ones, c := add(ones, third<<3, third>>3)
		sums[y][0] = ones
		sums[y][1], sums[y][2] = add(a, b, c)
	}
}

// decide fills in the fates. It keeps the floor of each tile's block as a binary number, n0 to n5,
// and going down adds the row that enters the block and takes away the one that leaves.
func (f *field) decide(strip []uint64, c *circuit) {
	var n0, n1, n2, n3, n4, n5, carry uint64
	var ones, eights [9]uint64
	for y := -c.radius; y < len(strip)-1; y++ {
		in := &f.sums[margin+y+c.radius]
		n0, carry = n0^in[0], n0&in[0]
		n1, carry = add(n1, in[1], carry)
		n2, carry = add(n2, in[2], carry)
		n3, n4, n5 = n3^carry, n4^n3&carry, n5^n4&n3&carry
		if y > 0 {
			atLeast(&ones, n0, n1, n2)
			atLeast(&eights, n3, n4, n5)
			c.apply(&f.fates[y], strip[y], &ones, &eights)
		}
		out := &f.sums[max(margin+y-c.radius, 0)]
		n0, carry = n0^out[0], out[0]&^n0
		n1, carry = n1^out[1]^carry, out[1]&carry|(out[1]^carry)&^n1
		n2, carry = n2^out[2]^carry, out[2]&carry|(out[2]^carry)&^n2
		n3, n4, n5 = n3^carry, n4^carry&^n3, n5^carry&^(n3|n4)
	}
}

// atLeast sets, for each k up to 7, the tiles whose number of three bits is k or more.
func atLeast(k *[9]uint64, low, middle, high uint64) {
	either, both := low|middle, low&middle
	k[0], k[1], k[2], k[3] = ^uint64(0), high|either, high|middle, high|both
	k[4], k[5], k[6], k[7] = high, high&either, high&middle, high&both
}

// move gives their fates to every other row from the first: to the even tiles, and then the odd.
func (f *field) move(strip []uint64, first int, inside uint64) (changes uint64) {
	const even = 0x5555555555555555
	for y := first; y < len(strip)-1; y += 2 {
		up, row, down := strip[y-1], strip[y], strip[y+1]
		row = pick(inside&even, fate(&f.fates[y], up, row, down), row)
		row = pick(inside&^even, fate(&f.fates[y], up, row, down), row)
		changes |= row ^ strip[y]
		strip[y] = row
	}
	return changes
}

// fate picks for each tile of a row the fate of its shape.
func fate(fates *[4]uint64, up, row, down uint64) uint64 {
	left, right := row<<1, row>>1
	// An arc ends at a side of floor unless the next corner and side, clockwise, are floor too.
	a, b, c, d := up&^(up>>1&right), right&^(down>>1&down), down&^(down<<1&left), left&^(up<<1&up)
	noArc := pick(up, fates[open], fates[shut])
	return pick(a&b|c&d|(a|b)&(c|d), fates[passage], pick(a|b|c|d, fates[edge], noArc))
}

func pick(where, these, others uint64) uint64 { return others ^ where&(these^others) }

// A circuit is a stage's tables as the counts of floor at which a tile's fate flips.
// Its eight fates are those of floor in each shape, and then of wall.
type circuit struct {
	radius int
	least  [8]uint64 // all ones where the least count gives floor
	flips  []flip
}

type flip struct{ fate, count uint8 }

func (s Stage) circuit() *circuit {
	c, most := &circuit{radius: s.Radius}, s.neighbours()
	for isWall, table := range [...]Table{s.Birth, s.Survive} {
		for shape, walls := range table.sets() {
			fate := 4*isWall + shape
			c.least[fate] = uint64(*walls>>most&1) - 1
			for floor := 1; floor <= most; floor++ {
				if (*walls^*walls>>1)>>(most-floor)&1 != 0 {
					c.flips = append(c.flips, flip{uint8(fate), uint8(floor + 1 - isWall)}) // a block has its centre
				}
			}
		}
	}
	return c
}

// apply sets a row's fates from the two octal digits of its counts, as [atLeast] gives them.
func (c *circuit) apply(fates *[4]uint64, row uint64, ones, eights *[9]uint64) {
	all := c.least
	for _, f := range c.flips {
		high := f.count >> 3 & 7
		all[f.fate&7] ^= eights[high+1] | eights[high]&ones[f.count&7]
	}
	fates[0], fates[1] = pick(row, all[0], all[4]), pick(row, all[1], all[5])
	fates[2], fates[3] = pick(row, all[2], all[6]), pick(row, all[3], all[7])
}
