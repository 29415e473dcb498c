package part

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/shape/mesh"
)

// Contour returns the loops on which a field crosses one half. Nothing is promised of them: see [Make].
func Contour(f *Field) ([][]Point, error) {
	l, err := newLattice(float64(f.Width)*f.Cell, float64(f.Height)*f.Cell, nil, nil, f)
	if err != nil {
		return nil, err
	}
	return l.trace(l.filled(0.5), 0.5), nil
}

// trace returns the loops round the filled samples (marching squares). Those round material have
// a positive area, and those round holes a negative one.
func (l *lattice) trace(filled []bool, level float64) (loops [][]Point) {
	columns := len(l.x.lines)
	// A crossing is a filled sample and the open one beside it.
	next := map[[2]int][2]int{}
	var starts [][2]int
	for i := range len(filled) - columns - 1 {
		corners := [4]int{i, i + 1, i + columns + 1, i + columns}
		if [2]bool(filled[i:]) == [2]bool(filled[i+columns:]) && filled[i] == filled[i+1] {
			continue
		}
		for k, corner := range corners {
			if !filled[corner] || filled[corners[(k+1)%4]] {
				continue
			}
			// Going on to the next filled corner joins opposite ones, so that a thin member is never cut.
			j := k + 1
			for !filled[corners[(j+1)%4]] {
				j++
			}
			from := [2]int{corner, corners[(k+1)%4]}
			next[from] = [2]int{corners[(j+1)%4], corners[j%4]}
			starts = append(starts, from)
		}
	}
	for _, at := range starts {
		var loop []Point
		for to, ok := next[at]; ok; to, ok = next[at] {
			delete(next, at)
			p := l.crossing(l.sample(at[0]), l.sample(at[1]), level)
			if len(loop) == 0 || p.Distance(loop[len(loop)-1]) > 4*l.hair {
				loop = append(loop, p)
			}
			at = to
		}
		if len(loop) > 1 && loop[0].Distance(loop[len(loop)-1]) <= 4*l.hair {
			loop = loop[:len(loop)-1]
		}
		if len(loop) >= 3 && !l.isSpeck(loop) {
			loops = append(loops, l.simplified(loop))
		}
	}
	return slices.DeleteFunc(loops, func(loop []Point) bool { return len(loop) < 3 })
}

// crossing returns where the material ends, between a place in it and one outside.
func (l *lattice) crossing(in, out Point, level float64) Point {
	reach := in.Distance(out)
	solids, empties := near(l.solid, in, reach), near(l.empty, in, reach)
	for ; reach > l.hair/4; reach /= 2 {
		p := in.Towards(out, 0.5)
		open := l.domain.distance(p) > 0 || anyWithin(empties, p, 0)
		if !open && (anyWithin(solids, p, 0) || l.field.at(p) > level) {
			in = p
		} else {
			out = p
		}
	}
	return Point{X: l.x.snap(in.X, 2*l.hair), Y: l.y.snap(in.Y, 2*l.hair)}
}

func near(zones []Zone, p Point, reach float64) (found []Zone) {
	for _, z := range zones {
		if z.Painted != nil || z.distance(p) <= reach {
			found = append(found, z)
		}
	}
	return found
}

// isSpeck reports whether a loop is a hole too small to make, which nobody asked for.
func (l *lattice) isSpeck(loop []Point) bool {
	area := mesh.Area(loop)
	if area > 0 || -area > l.field.Cell*l.field.Cell {
		return false
	}
	return !slices.ContainsFunc(loop, func(p Point) bool { return anyWithin(l.empty, p, 4*l.hair) })
}

// tolerance returns how far the outline may pass from one of its points.
func (l *lattice) tolerance(p Point) float64 {
	if l.domain.distance(p) > -l.hair {
		return l.hair / 8
	}
	tolerance := l.field.Cell / 50
	for _, zones := range [2][]Zone{l.solid, l.empty} {
		for _, z := range zones {
			if z.Painted == nil && math.Abs(z.distance(p)) < 3*l.hair {
				tolerance = min(tolerance, max(z.Radius/800, l.hair/8))
			}
		}
	}
	return tolerance
}

// simplified drops the points that add nothing to a loop (Douglas and Peucker's method).
func (l *lattice) simplified(loop []Point) (kept []Point) {
	// The point furthest to the top left is sure to be a corner.
	first := 0
	for i, p := range loop {
		if p.X+p.Y < loop[first].X+loop[first].Y {
			first = i
		}
	}
	loop = slices.Concat(loop[first:], loop[:first+1])
	tolerances := make([]float64, len(loop))
	for i, p := range loop {
		tolerances[i] = l.tolerance(p)
	}
	for from, ends := 0, []int{len(loop) - 1}; len(ends) > 0; {
		to := ends[len(ends)-1]
		furthest, reach, tooFar := 0, 0.0, false
		for i := from + 1; i < to; i++ {
			distance := loop[i].DistanceToLine(loop[from], loop[to])
			tooFar = tooFar || distance > tolerances[i]
			if distance > reach {
				furthest, reach = i, distance
			}
		}
		if tooFar {
			ends = append(ends, furthest)
			continue
		}
		kept = append(kept, loop[from])
		from, ends = to, ends[:len(ends)-1]
	}
	return kept
}
