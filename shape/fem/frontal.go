package fem

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/formic-lab/formic/shape/mesh"
)

// A sheet is solved directly, by nested dissection: thin members and narrow gaps would stall
// multigrid, but they make the cuts short. Each half of the sheet is reduced to the equations of
// the unknowns that it shares with the rest, which are its front. Two fronts are added, and
// whatever no other element uses is eliminated.

// A front is symmetric equations. Row i holds the columns from i on, and then a force for each case.
type front struct {
	unknowns []int
	elements []int // how many of each unknown's elements it has taken in
	rows     [][]float64
}

type dissection struct {
	ctx    context.Context
	sheet  *Sheet
	forces [][]float64
	uses   []int   // the elements of each unknown
	place  []int   // scratch, for each unknown
	solved []front // the eliminated rows, in order
}

type placedElement struct {
	nodes  [6]int
	centre mesh.Point
}

// Solve returns the displacements under each set of forces, which has one for each unknown.
func (s *Sheet) Solve(ctx context.Context, forces [][]float64) ([][]float64, error) {
	d := dissection{ctx: ctx, sheet: s, forces: forces, uses: make([]int, len(s.Held)), place: make([]int, len(s.Held))}
	elements := make([]placedElement, len(s.Elements))
	for i, nodes := range s.Elements {
		elements[i] = placedElement{nodes, s.Nodes[nodes[3]].Towards(s.Nodes[nodes[2]], 1./3)}
		for _, n := range nodes {
			d.uses[2*n]++
			d.uses[2*n+1]++
		}
	}
	if _, err := d.reduce(elements); err != nil {
		return nil, err
	}
	all := make([][]float64, len(forces))
	for c := range all {
		u := make([]float64, len(s.Held))
		for _, f := range slices.Backward(d.solved) {
			for i, row := range slices.Backward(f.rows) {
				sum := row[len(f.unknowns)-i+c]
				for j, other := range f.unknowns[i+1:] {
					sum -= row[1+j] * u[other]
				}
				u[f.unknowns[i]] = sum / row[0]
			}
		}
		all[c] = u
	}
	return all, nil
}

func (d *dissection) newFront(unknowns, elements []int) front {
	f := front{unknowns, elements, make([][]float64, len(unknowns))}
	n, cases := len(unknowns), len(d.forces)
	store := make([]float64, n*(n+1)/2+n*cases)
	for i := range f.rows {
		f.rows[i], store = store[:n-i+cases], store[n-i+cases:]
	}
	return f
}

func (d *dissection) elementFront(nodes [6]int) front {
	k := d.sheet.stiffness(nodes)
	local, unknowns := make([]int, 0, 12), make([]int, 0, 12)
	for i := range 12 {
		if unknown := 2*nodes[i/2] + i%2; !d.sheet.Held[unknown] {
			local = append(local, i)
			unknowns = append(unknowns, unknown)
		}
	}
	f := d.newFront(unknowns, slices.Repeat([]int{1}, len(unknowns)))
	for i, row := range f.rows {
		for j, column := range local[i:] {
			row[j] = k[local[i]][column]
		}
	}
	return f
}

// reduce returns the front of some elements.
func (d *dissection) reduce(elements []placedElement) (front, error) {
	var parts []front
	if len(elements) <= 6 {
		for _, e := range elements {
			parts = append(parts, d.elementFront(e.nodes))
		}
		return d.eliminate(d.merge(parts))
	}
	if err := d.ctx.Err(); err != nil {
		return front{}, err
	}
	centres := make([]mesh.Point, len(elements))
	for i, e := range elements {
		centres[i] = e.centre
	}
	low, high := mesh.Bounds([][]mesh.Point{centres})
	along := mesh.Point{X: 1}
	if high.Y-low.Y > high.X-low.X {
		along = mesh.Point{Y: 1}
	}
	slices.SortFunc(elements, func(a, b placedElement) int { return cmp.Compare(a.centre.Dot(along), b.centre.Dot(along)) })
	for half := range slices.Chunk(elements, (len(elements)+1)/2) {
		part, err := d.reduce(half)
		if err != nil {
			return front{}, err
		}
		parts = append(parts, part)
	}
	return d.eliminate(d.merge(parts))
}

// merge adds fronts. The unknowns that now have all their elements come first, and it returns how many they are.
func (d *dissection) merge(parts []front) (sum front, complete int) {
	var whole, shared []int
	for _, part := range parts {
		for _, unknown := range part.unknowns {
			d.place[unknown] = 0
		}
	}
	for _, part := range parts {
		for i, unknown := range part.unknowns {
			if d.place[unknown] == 0 {
				shared = append(shared, unknown)
			}
			d.place[unknown] += part.elements[i]
			if d.place[unknown] == d.uses[unknown] {
				whole = append(whole, unknown)
			}
		}
	}
	shared = slices.DeleteFunc(shared, func(unknown int) bool { return d.place[unknown] == d.uses[unknown] })
	sum = d.newFront(slices.Concat(whole, shared), make([]int, len(whole)+len(shared)))
	for i, unknown := range sum.unknowns {
		sum.elements[i], d.place[unknown] = d.place[unknown], i
	}
	for _, part := range parts {
		for i, row := range part.rows {
			a := d.place[part.unknowns[i]]
			for j, other := range part.unknowns[i:] {
				b := d.place[other]
				sum.rows[min(a, b)][max(a-b, b-a)] += row[j]
			}
			floats.Add(sum.rows[a][len(sum.unknowns)-a:], row[len(part.unknowns)-i:])
		}
	}
	return sum, len(whole)
}

// eliminate takes the first unknowns out of a front, and returns the rest.
func (d *dissection) eliminate(f front, count int) (front, error) {
	done := front{unknowns: f.unknowns, rows: make([][]float64, count)}
	for i, row := range f.rows[:count] {
		if !(row[0] > 1e-12) {
			return front{}, ErrUnstable
		}
		for c, forces := range d.forces {
			row[len(f.unknowns)-i+c] += forces[f.unknowns[i]]
		}
		for j, below := range f.rows[i+1:] {
			if factor := row[1+j] / row[0]; factor != 0 {
				floats.AddScaled(below, -factor, row[1+j:])
			}
		}
		done.rows[i] = slices.Clone(row) // so that the rest of the front can be freed
	}
	d.solved = append(d.solved, done)
	return front{f.unknowns[count:], f.elements[count:], f.rows[count:]}, nil
}
