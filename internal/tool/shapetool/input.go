package shapetool

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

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
