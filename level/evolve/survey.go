package evolve

import (
	"math/bits"

	"github.com/formic-lab/formic/level"
)

// whole is 100%. Shares are whole numbers, so that every processor breeds the same rules.
const whole = 10_000

// A Range is from one number to another, both included.
type Range [2]int

// Targets say what maps should be like. Being connected is always one.
type Targets struct {
	Width, Height int
	Floor         Range // in hundredths of a per cent of the tiles
	Path          Range // moves from the start to the exit
	DeadEnds      Range
}

// Usual returns the targets for a size: 40 to 60% floor, a path of at least three
// quarters of the width and height together, and at most one dead end in 50 tiles.
func Usual(width, height int) Targets {
	return Targets{width, height, Range{4000, 6000}, Range{(width + height - 6) * 3 / 4, width * height}, Range{0, width * height / 50}}
}

// A Survey has sums over some maps of one rule.
type Survey struct {
	Maps      int
	Connected int // maps whose floor is one region
	Playable  int // those that also have the floor asked for
	OnTarget  int // those that meet every target

	Floor, Path, DeadEnds int
	Roomy, Solid          int // shares of the floor, and of the wall, with all eight neighbours alike
	Score                 int
}

func (s Survey) mean(sum int) int { return sum / max(s.Maps, 1) }

// nearness is whole within a range, and a half at one tolerance from it.
func (r Range) nearness(n, tolerance int) int {
	return whole * tolerance / (tolerance + max(r[0]-n, n-r[1], 0))
}

// inner returns the range with a margin, so that maps which vary still fall within it.
func (r Range) inner() Range {
	room := (r[1] - r[0]) / 6
	return Range{r[0] + min(room, r[0]/10), r[1] - room}
}

func (r Range) holds(n int) bool { return r[0] <= n && n <= r[1] }

// add measures one map. The map of the seed before it is nil for the first.
func (s *Survey) add(m, before *level.Map, t Targets) {
	s.Maps++
	tiles, floor, deadEnds := m.Width*m.Height, m.Floor(), m.DeadEnds()
	if floor == 0 {
		return
	}
	main := m.Clone()
	pockets := main.KeepLargest()
	share, path := whole*floor/tiles, main.PlaceEnds()
	if pockets == 0 {
		if s.Connected++; t.Floor[0]*tiles <= whole*floor && whole*floor <= t.Floor[1]*tiles {
			if s.Playable++; t.Path.holds(path) && t.DeadEnds.holds(deadEnds) {
				s.OnTarget++
			}
		}
	}
	look := lookOf(m)
	s.Floor, s.Path, s.DeadEnds = s.Floor+share, s.Path+path, s.DeadEnds+deadEnds
	s.Roomy, s.Solid = s.Roomy+whole*look.roomy/floor, s.Solid+whole*look.solid/(tiles-floor)

	score := 100 * whole * 2 / (2 + 3*min(pockets, 1) + pockets)
	for _, part := range []int{
		whole * main.Floor() / floor,
		t.Floor.inner().nearness(share, 400),
		t.Path.inner().nearness(path, 4+t.Path[0]/6),
		Range{min((t.Width+t.Height)*5/4, t.Path.inner()[1]), tiles}.nearness(path, t.Width+t.Height), // winding is better
		t.DeadEnds.inner().nearness(deadEnds, 4+t.DeadEnds[0]/3),
		// One great hall is connected, and so is a sieve, but neither is a level.
		Range{0, 500}.nearness(whole*look.hall/floor, 1000),
		Range{0, 30}.nearness(whole*look.specks/tiles, 300),
		Range{0, 70}.nearness(whole*(pockets+1-look.euler)/tiles, 150),
	} {
		score = score * part / whole
	}
	// Nor is a pattern that forgets its seed. The first map is judged along with the second.
	if before != nil {
		variety := Range{7500, 100 * whole}.nearness(difference(m, before), 500)
		if score = score * variety / whole; s.Maps == 2 {
			s.Score = s.Score * variety / whole
		}
	}
	s.Score += score
}

// difference counts the tiles in which two maps differ, as a share of what chance would give.
func difference(a, b *level.Map) int {
	differ := 0
	for i, word := range a.Walls {
		differ += bits.OnesCount64((word ^ b.Walls[i]) & inRow(a, i%a.Stride))
	}
	inside, p, q := (a.Width-2)*(a.Height-2), a.Floor(), b.Floor()
	return whole * differ / max(p+q-2*p*q/inside, 1)
}

// A look counts tiles by their surroundings.
type look struct {
	roomy, solid int // floor amid floor, and wall amid wall
	hall         int // floor with no wall within 3 tiles
	specks       int // wall that stands alone, or meets other wall only at a corner
	euler        int // regions of floor, less the islands of wall in them
}

func lookOf(m *level.Map) (l look) {
	// swell returns a map in which wall, or floor, has taken all its neighbours.
	swell := func(m *level.Map, flip uint64) *level.Map {
		grown := m.Clone()
		for y := range m.Height {
			up, here, down, row := m.Row(max(y-1, 0)), m.Row(y), m.Row(min(y+1, m.Height-1)), grown.Row(y)
			column := func(i int) uint64 {
				if uint(i) >= uint(m.Stride) {
					return 0
				}
				return ((up[i] ^ flip) | (here[i] ^ flip) | (down[i] ^ flip)) & inRow(m, i)
			}
			for i := range row {
				c := column(i)
				row[i] = (c | c<<1 | c>>1 | column(i-1)>>63 | column(i+1)<<63) ^ flip
			}
		}
		return grown
	}
	thick := swell(m, 0)
	l.roomy, l.hall = thick.Floor(), swell(swell(thick, 0), 0).Floor()
	l.solid = m.Width*m.Height - swell(m, ^uint64(0)).Floor()
	for y := 1; y < m.Height-1; y++ {
		up, here, down := m.Row(y-1), m.Row(y), m.Row(y+1)
		for i, word := range here {
			left, right := word<<1|here[max(i-1, 0)]>>63, word>>1|here[min(i+1, m.Stride-1)]<<63
			aslant := down[i]>>1 | down[min(i+1, m.Stride-1)]<<63
			count := func(tiles uint64) int { return bits.OnesCount64(tiles & inRow(m, i)) }
			l.euler += count(^word) - count(^(word | right)) - count(^(word | down[i])) + count(^(word | right | down[i] | aslant))
			l.specks += count(word &^ (up[i] | down[i] | left | right))
			l.specks += count((word ^ right) & (word ^ down[i]) &^ (word ^ aslant))
		}
	}
	return l
}

// inRow has the bits of a row's word that are tiles.
func inRow(m *level.Map, word int) uint64 { return ^uint64(0) >> max(64*(word+1)-m.Width, 0) }
