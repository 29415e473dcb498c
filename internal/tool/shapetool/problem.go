package shapetool

import (
	"cmp"
	"fmt"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// A Problem is a plan, with any painting, and the cells that they are laid on.
type Problem struct {
	Plan     plan.Plan
	Painting *plan.Painting
	Mesh     *shape.Problem
}

// Builtin returns one of [shape.Builtins], on cells of 1 mm.
func Builtin(name string, size Size) (Problem, error) {
	usual, err := shape.Builtin(name, 0, 0)
	if err != nil {
		return Problem{}, err
	}
	height := cmp.Or(size.Height, (size.Width*usual.Height+usual.Width/2)/usual.Width)
	mesh, err := shape.Builtin(name, size.Width, height)
	if err != nil {
		return Problem{}, err
	}
	mesh.CellSize = 1
	return Problem{Plan: plan.Builtin(name, mesh.Width, mesh.Height), Mesh: mesh}, nil
}

// Check refuses a size that is not the one that a plan takes.
func (s Size) Check(width, height int) error {
	if s.Height != 0 && s.Height != height {
		return fmt.Errorf("cells are square, so this problem takes %dx%d", width, height)
	}
	return nil
}

// Unit returns a unit's name if the problem has a material, without which its figures have none.
func (p Problem) Unit(name string) string {
	if p.Plan.Physical() {
		return name
	}
	return ""
}

// Stress writes the peak stress of the problem's part.
func (p Problem) Stress(made *part.Part) string {
	return words.Figure(made.PeakStress, 4) + p.Unit(" MPa")
}

// Deflection writes its peak deflection.
func (p Problem) Deflection(made *part.Part) string {
	return words.Figure(made.PeakDeflection, 4) + p.Unit(" mm")
}
