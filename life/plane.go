package life

import (
	"cmp"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A plane is the store without an edge.
//
// It has a tile wherever a live cell is, or is next door. Each tile keeps its last
// two states, and a step writes over the older one. So where nothing nearby differs
// from two steps ago, the answer is there already and the tile sleeps: blank
// ground, still lifes and blinkers cost nothing.
type plane struct {
	rule     Rule
	circuits [2]*circuit // for each phase
	phase    int
	tiles    map[grid.Point]*tile
	most     int // tiles that fit the memory
	sweepAt  int // tiles at which to drop those not needed
	awake    []*tile
	spare    []*tile
	stirred  []reach
	sorted   []*tile // nil if it is out of date
	opened   *tile
	// An edit leaves both phases unlike what the rule gave, so for this many steps
	// no tile may sleep.
	restless int
}

// tileBytes includes the tile's share of the map and the lists.
func tileBytes(r Rule) int64 { return 1400 + 8*tileSide*int64(r.fadeDepth()) }

func newPlane(s Setup) *plane {
	p := &plane{rule: s.Rule, phase: int(s.Generation & 1), tiles: map[grid.Point]*tile{}}
	p.most = int(min(s.Memory/tileBytes(s.Rule), 1<<30))
	for phase, rule := range onBlankGround(s.Rule) {
		p.circuits[phase] = newCircuit(rule)
	}
	return p
}

// onBlankGround returns rules for even and odd steps that leave empty space empty.
// Under B0 the ground itself comes alive, so, as in Golly, what is kept is the
// cells that differ from it.
func onBlankGround(r Rule) [2]Rule {
	if d, ok := r.Definition.(sliced); ok {
		return d.onBlankGround()
	}
	size := r.Neighbourhood.Size()
	fromLive := func(r Rule) Rule {
		r.Birth, r.Survival = bits.Reverse64(r.Survival)>>(63-size), bits.Reverse64(r.Birth)>>(63-size)
		return r
	}
	toLive := func(r Rule) Rule {
		r.Birth, r.Survival = r.Birth^(2<<size-1), r.Survival^(2<<size-1)
		return r
	}
	switch {
	case r.Birth&1 == 0:
		return [2]Rule{r, r}
	case r.Survival>>size == 1:
		return [2]Rule{toLive(fromLive(r)), toLive(fromLive(r))}
	}
	return [2]Rule{toLive(r), fromLive(r)}
}

func (p *plane) clone() store {
	c := &plane{rule: p.rule, circuits: p.circuits, phase: p.phase, tiles: map[grid.Point]*tile{}, most: p.most, restless: 2}
	for at, t := range p.tiles {
		twin := c.add(at)
		twin.cells = t.cells
		copy(twin.fade, t.fade)
	}
	return c
}

func (p *plane) add(at grid.Point) *tile {
	t := &tile{at: at, fade: make([]uint64, tileSide*p.rule.fadeDepth())}
	p.tiles[at], p.sorted = t, nil
	for place := range t.near {
		if n := p.tiles[t.beside(place)]; n != nil {
			t.near[place], n.near[8-place] = n, t
			n.share(0)
			n.share(1)
		}
	}
	return t
}

func (p *plane) sweep() {
	for at, t := range p.tiles {
		if !t.needed() {
			for place, n := range t.near {
				if n != nil {
					n.near[8-place] = nil
				}
			}
			delete(p.tiles, at)
		}
	}
	p.sweepAt, p.sorted, p.opened = 2*len(p.tiles)+16, nil, nil
}

// wake has some of the tiles around t take the next step.
func (p *plane) wake(t *tile, places reach) {
	for ; places != 0; places &= places - 1 {
		place := bits.TrailingZeros16(uint16(places))
		n := t.near[place]
		if n == nil {
			n = p.add(t.beside(place))
		}
		if !n.awake {
			n.awake, p.awake = true, append(p.awake, n)
		}
	}
}

func (p *plane) advance(most int64) (steps, work int64, err error) {
	if p.restless > 0 {
		for _, t := range p.inOrder() {
			t.share(p.phase)
			p.wake(t, 1<<itself|t.cells[p.phase].reach())
			if len(p.awake) > p.most {
				return 0, 0, grid.ErrTooLarge
			}
		}
	}
	if len(p.awake) == 0 {
		p.phase ^= int(most & 1)
		return most, 1, nil
	}
	if len(p.tiles) > min(p.sweepAt, p.most) {
		if p.sweep(); len(p.tiles) > p.most {
			return 0, 0, grid.ErrTooLarge
		}
	}
	due := p.awake
	p.awake, p.spare, p.stirred = p.spare[:0], due, p.stirred[:0]
	for _, t := range due {
		t.awake, p.stirred = false, append(p.stirred, t.step(p.circuits[p.phase], p.phase, p.rule.States))
	}
	for i, t := range due {
		p.wake(t, p.stirred[i])
	}
	p.phase, p.restless = p.phase^1, max(0, p.restless-1)
	return 1, int64(len(due)) * tileSide, nil
}

func (p *plane) word(t *tile, y int) word {
	depth := len(t.fade) / tileSide
	return word{at: t.at.Add(grid.Point{Y: int64(y)}), alive: &t.cells[p.phase][1+y], fade: t.fade[y*depth:][:depth]}
}

func (p *plane) open(cell grid.Point) (word, error) {
	at := grid.Point{X: cell.X &^ (tileSide - 1), Y: cell.Y &^ (tileSide - 1)}
	if p.opened == nil || p.opened.at != at {
		if p.opened = p.tiles[at]; p.opened == nil && len(p.tiles) >= p.most {
			return word{}, grid.ErrTooLarge
		} else if p.opened == nil {
			p.opened = p.add(at)
		}
	}
	p.restless = 2
	return p.word(p.opened, int(cell.Y-at.Y)), nil
}

func (p *plane) inOrder() []*tile {
	if p.sorted == nil {
		p.sorted = slices.SortedFunc(maps.Values(p.tiles), func(s, t *tile) int {
			return cmp.Or(cmp.Compare(s.at.Y, t.at.Y), cmp.Compare(s.at.X, t.at.X))
		})
	}
	return p.sorted
}

func (p *plane) words(box grid.Box) iter.Seq[word] {
	return func(yield func(word) bool) {
		var band []*tile
		for rest := p.inOrder(); len(rest) > 0; band = band[:0] {
			top := rest[0].at.Y
			for ; len(rest) > 0 && rest[0].at.Y == top; rest = rest[1:] {
				if x := rest[0].at.X; x < box.Max.X && x+tileSide > box.Min.X {
					band = append(band, rest[0])
				}
			}
			for y := max(top, box.Min.Y); y < min(top+tileSide, box.Max.Y); y++ {
				for _, t := range band {
					if !yield(p.word(t, int(y-top))) {
						return
					}
				}
			}
		}
	}
}
