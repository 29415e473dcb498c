package shapetool

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/output"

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

func (c *command) isBuiltin() bool { return slices.Contains(shape.Builtins(), strings.ToLower(c.name)) }

func (c *command) isProblemFile() bool { return !c.isBuiltin() && safefile.Extension(c.name) != ".png" }

// open reads the problem, and lays it on cells.
func (c *command) open() (err error) {
	p, picture := &c.problem, c.name
	switch {
	case c.isBuiltin():
		c.problem, err = Builtin(strings.ToLower(c.name), c.Size)
		return err
	case filepath.Ext(c.name) == "" && !safefile.Taken(c.name):
		return fmt.Errorf("no problem is called %.60q: use %s, or a .png or .toml file; "+
			"--template x.toml writes one to edit", c.name, words.List(shape.Builtins(), "or"))
	case c.isProblemFile():
		read, err := output.Read(c.env.Files, c.name, plan.Read)
		if err != nil {
			return err
		}
		p.Plan, picture = *read, read.Picture
		if picture != "" && !filepath.IsAbs(picture) {
			picture = filepath.Join(filepath.Dir(c.name), picture)
		}
	}
	if picture != "" {
		if c.Size.Width > 0 {
			return errors.New("--size: each pixel of a painted problem is a cell, so scale the picture instead")
		}
		if p.Painting, err = output.Read(c.env.Files, picture, plan.ReadPainting); err != nil {
			return err
		}
	}
	if p.Mesh, err = p.Plan.Problem(p.Painting, c.Size.Width); err != nil {
		return &output.ReadError{Path: c.name, Err: err}
	}
	p.Mesh.Name = filepath.Base(c.name)
	if err := c.Size.Check(p.Mesh.Width, p.Mesh.Height); err != nil {
		return fmt.Errorf("--size: %w", err)
	}
	return nil
}

// measure gives the problem its true geometry, at the width and thickness of the flags.
func (c *command) measure() (err error) {
	p := c.problem
	if c.spec, err = p.Plan.Spec(p.Painting, p.Mesh); err != nil {
		return err
	}
	p.Mesh.Thickness = cmp.Or(float64(c.Thickness), p.Mesh.Thickness, 1)
	if c.Width == 0 {
		return nil
	}
	if c.isProblemFile() && p.Plan.Width+p.Plan.Height+p.Plan.Cell > 0 {
		return fmt.Errorf("--width: %s is measured in mm already, so change its width and places there", c.name)
	}
	p.Mesh.CellSize = float64(c.Width) / float64(p.Mesh.Width)
	c.spec.Scale(float64(c.Width) / c.spec.Width)
	return nil
}
