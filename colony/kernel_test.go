package colony

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDrawsHaveTheBitsOfTheirDivisors(t *testing.T) {
	odds := []uint32{2, 3, 7, 100, 4096, 9973, 16383, 16384, 4, 5, 6, 8, 9, 10, 11, 12, 13, 255, 257, 8191}
	var divisors []divisor
	for _, n := range odds {
		divisors = append(divisors, newDivisor(n))
	}
	g := Game{Random: 1}
	for range 200 {
		var fast, portable [drawBatch]uint32
		after := fillDraws(&fast, g.Random, divisors)
		if fillDrawsPortable(&portable, g.Random, divisors) != after || fast != portable {
			t.Fatal("the kernels differ")
		}
		for _, bits := range fast {
			draw := g.draw()
			for i, n := range odds {
				if (bits>>i&1 == 1) != (draw%n == 0) {
					t.Fatalf("%d by %d", draw, n)
				}
			}
		}
	}
}

// KernelsAgree plays a new game with the usual kernel and with the one in Go.
func KernelsAgree(g *Game, rounds int) bool {
	a, b := newEngine(g.Clone()), newEngine(g.Clone())
	for e, kernel := range map[*engine]func(*engine) uint32{a: turns, b: turnsPortable} {
		e.until, e.end, e.ant = rounds, rounds, 64*len(e.squads)-1
		for next := kernel(e); next != finished; next = kernel(e) {
			if next == outOfDraws {
				e.refill()
			} else {
				e.affect(next &^ effectBit)
			}
		}
	}
	return a.draw == b.draw && slices.Equal(a.cells, b.cells) && slices.Equal(a.squads, b.squads)
}

// PlayInSpells plays a new game, and chooses at random every few rounds whether the ants flip together.
func PlayInSpells(g *Game, rounds int, r *rand.Rand) {
	e := newEngine(g)
	for e.end = rounds; e.round < e.end; {
		e.chooseFlips()
		e.flipTogether(r.IntN(4) > 0)
		e.putToSleep()
		e.until = min(e.round+1+r.IntN(30), e.end)
		e.playRounds()
	}
	e.store()
}
