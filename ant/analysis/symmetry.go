package analysis

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// The largest population, and the widest, that are tested for symmetry.
const (
	mostForSymmetry = 1 << 22
	widest          = 1 << 36
)

// A motion is a linear map of a lattice: where it takes each axis.
type motion struct{ x, y, z grid.Point }

func (m motion) of(p grid.Point) grid.Point {
	return m.x.Mul(p.X).Add(m.y.Mul(p.Y)).Add(m.z.Mul(p.Z))
}

func (m motion) reflects() bool {
	return m.x.X+m.y.Y+m.z.Z == 1 && m.of(m.x) == stillness.x && m.of(m.y) == stillness.y && m.of(m.z) == stillness.z
}

var (
	stillness = motion{grid.Point{X: 1}, grid.Point{Y: 1}, grid.Point{Z: 1}}
	swapXY    = motion{stillness.y, stillness.x, stillness.z}
	quarter   = motion{stillness.y, grid.Point{X: -1}, stillness.z}
	// motions lists the symmetries of each lattice, apart from stillness.
	motions = [...][]motion{
		grid.Square: generate(swapXY, quarter),
		grid.Hex:    generate(swapXY, motion{grid.Point{X: 1, Y: 1}, grid.Point{X: -1}, stillness.z}),
		grid.Cube:   generate(swapXY, quarter, motion{stillness.y, stillness.z, stillness.x}),
	}
)

func generate(generators ...motion) []motion {
	all, known := []motion{stillness}, map[motion]bool{stillness: true}
	for i := 0; i < len(all); i++ {
		for _, g := range generators {
			if m := (motion{g.of(all[i].x), g.of(all[i].y), g.of(all[i].z)}); !known[m] {
				all, known[m] = append(all, m), true
			}
		}
	}
	return all[1:]
}

// symmetry names the kinds of motion, about any centre, that leave the cells as
// they are.
func symmetry(w *ant.World) string {
	cells := w.Cells()
	population := cells.Population()
	if population == 0 || population > mostForSymmetry {
		return "none"
	}
	var origin, sum grid.Point // the first cell met, and all of them from there
	var far int64
	cells.Search(grid.Point{}, func(grid.Box) bool { return true }, func(p grid.Point, _ uint8) {
		if far == 0 {
			origin = p
		}
		d := p.Sub(origin)
		sum, far = sum.Add(d), far|1|max(d.X, -d.X)|max(d.Y, -d.Y)|max(d.Z, -d.Z)
	})
	if far >= widest/2 {
		if size := cells.Bounds().Size(); max(size.X, size.Y, size.Z) > widest {
			return "none"
		}
	}
	keeps := func(m motion) bool {
		// A symmetry leaves the centre of mass where it is, which fixes its shift.
		gap := sum.Sub(m.of(sum))
		shift := grid.Point{X: gap.X / population, Y: gap.Y / population, Z: gap.Z / population}
		kept := shift.Mul(population) == gap
		if kept {
			cells.Search(grid.Point{}, func(grid.Box) bool { return kept }, func(p grid.Point, colour uint8) {
				kept = kept && cells.At(m.of(p.Sub(origin)).Add(shift).Add(origin)) == colour
			})
		}
		return kept
	}
	var mirror, rotation bool
	for _, m := range motions[w.Lattice()] {
		if keeps(m) {
			mirror, rotation = mirror || m.reflects(), rotation || !m.reflects()
		}
	}
	switch {
	case mirror && rotation:
		return "both"
	case mirror:
		return "mirror"
	case rotation:
		return "rotation"
	}
	return "none"
}
