package part

import (
	"errors"
	"math"
	"slices"
	"sort"
)

// The outline is traced on a lattice whose lines are not evenly spaced. They crowd over each
// disc, and run just either side of each edge of a box. Where the outline crosses a line is found
// on the exact geometry, so holes are round and corners sharp, whatever the cells.

const maxSamples = 64 << 20

var errIntricate = errors.New("it has too many small holes and edges to trace")

// What a sample may be, before the densities have their say.
const (
	free uint8 = iota
	solid
	empty
)

// An axis is the lattice's lines in one direction.
type axis struct {
	lines []float64
	edges []float64 // of the boxes
}

type lattice struct {
	domain       Zone
	solid, empty []Zone
	field        *Field
	hair         float64 // the least length that is told from none

	x, y    axis
	regions []uint8
	values  []float32
}

func newLattice(width, height float64, solids, empties []Zone, field *Field) (*lattice, error) {
	l := &lattice{domain: Zone{High: Point{X: width, Y: height}}, solid: solids, empty: empties, field: field}
	l.hair = max(width, height) * 1e-6
	step := field.Cell / min(4, math.Ceil(math.Sqrt(4e5/float64(len(field.Values)))))
	l.x, l.y = l.newAxis(Point{X: 1}, step), l.newAxis(Point{Y: 1}, step)
	columns, rows := len(l.x.lines), len(l.y.lines)
	if columns*rows > maxSamples {
		return nil, errIntricate
	}
	l.regions, l.values = make([]uint8, columns*rows), make([]float32, columns*rows)
	for i := range l.values {
		l.values[i] = float32(field.at(l.sample(i)))
	}
	for _, z := range solids {
		l.fill(z, solid)
	}
	for _, z := range empties {
		l.fill(z, empty)
	}
	for i := range l.regions {
		if x, y := i%columns, i/columns; x == 0 || y == 0 || x == columns-1 || y == rows-1 {
			l.regions[i] = empty
		}
	}
	return l, nil
}

func (l *lattice) newAxis(along Point, step float64) (a axis) {
	length := l.domain.High.Dot(along)
	type span struct{ from, to, step float64 }
	var discs []span
	var edges []float64
	for _, z := range slices.Concat(l.solid, l.empty) {
		low, high := z.bounds(0)
		if z.isBox() {
			edges = append(edges, low.Dot(along), high.Dot(along))
		} else if z.Painted == nil {
			discs = append(discs, span{low.Dot(along), high.Dot(along), max(z.Radius/16, 8*l.hair)})
		}
	}
	slices.Sort(edges)
	a.edges = []float64{0}
	for _, edge := range edges {
		if edge > a.edges[len(a.edges)-1]+4*l.hair && edge < length-4*l.hair {
			a.edges = append(a.edges, edge)
		}
	}
	a.edges = append(a.edges, length)
	for _, edge := range a.edges {
		a.lines = append(a.lines, edge-l.hair, edge+l.hair)
	}
	for at := step / 2; at < length; {
		if a.snap(at, 4*l.hair) == at && !slices.Contains(a.edges, at) {
			a.lines = append(a.lines, at)
		}
		next := at + step
		for _, d := range discs {
			if at < d.to {
				next = min(next, max(at+d.step, d.from))
			}
		}
		at = next
	}
	slices.Sort(a.lines)
	return a
}

// snap returns the edge within reach of a coordinate, or else the coordinate.
func (a axis) snap(at, reach float64) float64 {
	if i := sort.SearchFloat64s(a.edges, at-reach); i < len(a.edges) && a.edges[i] <= at+reach {
		return a.edges[i]
	}
	return at
}

func (l *lattice) sample(i int) Point {
	return Point{X: l.x.lines[i%len(l.x.lines)], Y: l.y.lines[i/len(l.x.lines)]}
}

func (l *lattice) fill(z Zone, region uint8) {
	low, high := z.bounds(0)
	left, right := sort.SearchFloat64s(l.x.lines, low.X), sort.SearchFloat64s(l.x.lines, high.X)
	for y := sort.SearchFloat64s(l.y.lines, low.Y); y < sort.SearchFloat64s(l.y.lines, high.Y); y++ {
		for x := left; x < right; x++ {
			if z.distance(Point{X: l.x.lines[x], Y: l.y.lines[y]}) < 0 {
				l.regions[y*len(l.x.lines)+x] = region
			}
		}
	}
}

// filled returns which samples are material, when that is wherever the field is above a level.
func (l *lattice) filled(level float64) []bool {
	filled := make([]bool, len(l.regions))
	for i, region := range l.regions {
		filled[i] = region == solid || region == free && float64(l.values[i]) > level
	}
	return filled
}

// keepOnePiece clears all but one piece, and reports whether that has all the solid zones.
func (l *lattice) keepOnePiece(filled []bool) bool {
	seed := slices.Index(l.regions, solid)
	if seed < 0 {
		return false
	}
	columns := len(l.x.lines)
	kept := make([]bool, len(filled))
	kept[seed] = true
	for pending := []int{seed}; len(pending) > 0; {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, row := range [3]int{i - columns, i, i + columns} {
			for j := row - 1; j <= row+1; j++ {
				if filled[j] && !kept[j] {
					kept[j] = true
					pending = append(pending, j)
				}
			}
		}
	}
	copy(filled, kept)
	for i, region := range l.regions {
		if region == solid && !kept[i] {
			return false
		}
	}
	return true
}
