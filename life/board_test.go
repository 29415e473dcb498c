package life

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomRule(random *rand.Rand) Rule {
	n := Neighbourhood(random.IntN(3))
	return Rule{Birth: random.Uint64N(2 << n.Size()), Survival: random.Uint64N(2 << n.Size()), States: 2, Neighbourhood: n}
}

// plainCount is the definition of the neighbourhoods.
func plainCount(n Neighbourhood, alive func(dx, dy int) bool) (count int) {
	for _, d := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}[:n.Size()] {
		if alive(d[0], d[1]) {
			count++
		}
	}
	return count
}

func TestBoardFollowsTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		w, h := []int{1, 2, 5, 63, 64, 65, 128, 200}[random.IntN(8)], 1+random.IntN(9)
		outside := Outside(random.IntN(3))
		b := NewBoard(w, h, outside)
		for y := range h {
			for i := range b.Row(y) {
				b.Row(y)[i] = random.Uint64()
			}
		}
		alive := func(x, y int) bool {
			if outside != Wrapped && (x < 0 || y < 0 || x >= w || y >= h) {
				return outside == Alive
			}
			x, y = (x+w)%w, (y+h)%h
			return b.Row(y)[x/64]>>(x%64)&1 == 1
		}
		for range 3 {
			r, want := randomRule(random), NewBoard(w, h, Dead)
			for i := range w * h {
				x, y := i%w, i/w
				count := plainCount(r.Neighbourhood, func(dx, dy int) bool { return alive(x+dx, y+dy) })
				want.Row(y)[x/64] |= uint64(r.Next(uint8(b.Row(y)[x/64]>>(x%64)&1), count)) << (x % 64)
			}
			b.Step(r)
			for y := range h {
				if !slices.Equal(b.Row(y), want.Row(y)) {
					t.Fatalf("%v on %dx%d, outside %d: row %d is %x, want %x", r, w, h, outside, y, b.Row(y), want.Row(y))
				}
			}
		}
	}
}

func TestKernelEqualsItsPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		n, stride, r := random.IntN(40), 1+random.IntN(5), []Rule{Conway, randomRule(random)}[random.IntN(2)]
		cells := make([]uint64, n+2*stride+2)
		for i := range cells {
			cells[i] = random.Uint64() | random.Uint64()&-uint64(n&1)
		}
		got, want := make([]uint64, n), make([]uint64, n)
		newCircuit(r).step(got, cells, cells[1:], cells[2:], stride)
		newCircuit(r).stepPortable(want, cells, cells[1:], cells[2:], stride)
		if !slices.Equal(got, want) {
			t.Fatalf("%v: got %x, want %x", r, got, want)
		}
	}
}
