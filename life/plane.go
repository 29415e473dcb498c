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
// from two steps ago, the answer is there already and the row sleeps: blank
// ground, still lifes and blinkers cost nothing. A tile is awake if any of its rows is.
type plane struct {
	rule     Rule
	circuits [2]*circuit // for each phase
	phase    int
	tiles    map[grid.Point]*tile
	most     int // tiles that fit the memory
	sweepAt  int // tiles at which to drop those not needed
	awake    []*tile
	spare    []*tile
	swept    []*tile // to be used again, as gliders leave tiles as fast as they need them
	sorted   []*tile // nil if it is out of date
	opened   *tile
	// An edit leaves both phases unlike what the rule gave, so for this many steps
	// no tile may sleep.
	restless int
}

// What it costs to come to a tile, and to step a row by a [lookup], in rows stepped by counting.
const (
	visitWork  = 12
	lookupWork = 3
)

// tileBytes includes the tile's share of the map and the lists.
func tileBytes(r Rule) int64 {
	if _, onBytes := r.Definition.(ByteRule); onBytes {
		return 2*tileSide*tileSide + 256
	}
	return 1400 + 8*tileSide*int64(r.fadeDepth())
}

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
	if d, ok := r.Definition.(arranged); ok {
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
	c := &plane{rule: p.rule, circuits: p.circuits, phase: p.phase, most: p.most, restless: 2}
	c.tiles = make(map[grid.Point]*tile, len(p.tiles))
	for at, t := range p.tiles {
		twin := c.add(at)
		twin.cells = t.cells
		copy(twin.fade, t.fade)
	}
	return c
}

func (p *plane) add(at grid.Point) *tile {
	var t *tile
	if last := len(p.swept) - 1; last >= 0 {
		t, p.swept = p.swept[last], p.swept[:last]
		clear(t.fade)
		t.at, t.near, t.cells, t.count = at, [9]*tile{}, [2]column{}, [2]int16{}
	} else {
		t = &tile{at: at, fade: make([]uint64, tileSide*p.rule.fadeDepth())}
	}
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
			p.swept = append(p.swept, t)
		}
	}
	p.sweepAt, p.sorted, p.opened = 2*len(p.tiles)+16, nil, nil
}

// wake has some rows of a tile take the next step.
func (p *plane) wake(t *tile, rows uint64) {
	due := &t.due[p.phase&1]
	if *due == 0 {
		p.awake = append(p.awake, t)
	}
	*due |= rows
}

// near returns the tile at a place near t, which it adds if need be.
func (p *plane) near(t *tile, place int) *tile {
	if t.near[place] == nil {
		p.addNear(t, place)
	}
	return t.near[place]
}

//go:noinline
func (p *plane) addNear(t *tile, place int) { p.add(t.beside(place)) }

// stir wakes the rows of other tiles that adjoin a patch of t, and gives those above and below their copies.
func (p *plane) stir(t *tile, at patch) {
	const last = tileSide - 1
	phase := p.phase & 1
	if at.rows&1 != 0 {
		n := p.near(t, north)
		n.cells[phase][tileSide+1] = t.cells[phase][1]
		p.wake(n, 1<<last)
	}
	if at.west != 0 {
		p.wake(p.near(t, west), widened(at.west))
	}
	if at.east != 0 {
		p.wake(p.near(t, east), widened(at.east))
	}
	if at.rows>>last != 0 {
		n := p.near(t, south)
		n.cells[phase][0] = t.cells[phase][tileSide]
		p.wake(n, 1)
	}
	if (at.west|at.east)&edgeRows == 0 {
		return
	}
	for _, corner := range [...]int{north - 1, north + 1, south - 1, south + 1} {
		if at.reaches(corner) {
			p.wake(p.near(t, corner), edgeRows)
		}
	}
}

func widened(rows uint64) uint64 { return rows<<1 | rows | rows>>1 }

func (p *plane) advance(most int64) (steps, work int64, err error) {
	if p.restless > 0 {
		for _, t := range p.inOrder() {
			t.share(p.phase)
			p.wake(t, everyRow)
			p.stir(t, t.cells[p.phase].patch())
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
	p.restless = max(0, p.restless-1)
	return 1, p.step(), nil
}

// step fills the other phase of the tiles that are awake, and makes it the present one.
func (p *plane) step() (work int64) {
	from := p.phase & 1
	to := from ^ 1
	c, awake := p.circuits[from], p.awake
	p.phase, p.awake, p.spare = to, p.spare[:0], awake
	rows := 0
	for _, t := range awake {
		due := t.due[from]
		t.due[from], t.count = 0, [2]int16{}
		var changed patch
		if p.rule.States > 2 {
			due = everyRow
			changed = t.stepFading(c, from, p.rule.States)
		} else {
			changed = c.renew(&t.cells[to], t.side(west, from), &t.cells[from], t.side(east, from), due)
		}
		rows += bits.OnesCount64(due)
		if changed.rows == 0 {
			continue
		}
		p.wake(t, widened(changed.rows))
		if changed.rows&edgeRows|changed.west|changed.east != 0 {
			p.stir(t, changed)
		}
	}
	if c.other != nil {
		rows *= lookupWork
	}
	return int64(len(awake)*visitWork + rows)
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

// count returns a tile's cells, which it remembers while the tile sleeps.
func (p *plane) count(t *tile) int64 {
	known := &t.count[p.phase&1]
	if *known == 0 || p.restless > 0 {
		*known = 1 + int16(countCells(t.rows(p.phase), t.fade))
	}
	return int64(*known) - 1
}

func (p *plane) population() (n int64) {
	for _, t := range p.inOrder() {
		n += p.count(t)
	}
	return n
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
					if (t.cells[p.phase][1+y-top] != 0 || len(t.fade) > 0) && !yield(p.word(t, int(y-top))) {
						return
					}
				}
			}
		}
	}
}
