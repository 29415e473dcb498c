package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

// A shapeJob is a problem, with what its files say besides.
type shapeJob struct {
	*shape.Problem
	spec     *part.Spec
	volume   float64
	filed    bool // it is from a problem file, whose author may expect units
	physical bool // it has a material, so its figures have units
	measured bool // its file gives its size in mm
	inputs   []string
}

func (j shapeJob) unit(name string) string {
	if j.physical {
		return name
	}
	return ""
}

// openJob opens a problem, and gives it the measurements from the flags.
func (f *shapeFlags) openJob(name string) (shapeJob, error) {
	job, err := openShapeJob(name, f.size.v)
	switch {
	case err != nil:
		return job, err
	case f.width.given && job.measured:
		return job, fmt.Errorf("--width: %s is measured in mm already, so change its width and places there", name)
	case f.width.given:
		job.CellSize = float64(f.width.v) / float64(job.Width)
		job.spec.Scale(float64(f.width.v) / job.spec.Width)
	}
	job.Thickness = float64(f.thickness.or(plan.Length(job.Thickness)))
	return job, nil
}

func openShapeJob(name string, size []int64) (job shapeJob, err error) {
	sides := [2]int{}
	for i, side := range size {
		if side > shape.MaxCells {
			return job, fmt.Errorf("--size: a domain has at most %s cells in all", words.Number(shape.MaxCells))
		}
		sides[i] = int(side)
	}
	if builtin := strings.ToLower(name); slices.Contains(shape.Builtins(), builtin) {
		return builtinShapeJob(builtin, sides[0], sides[1])
	} else if filepath.Ext(name) == "" && !safefile.Taken(name) {
		return job, fmt.Errorf("no problem is called %.60q: use %s, or a .png or .toml file; --template x.toml writes one to edit", name, words.List(shape.Builtins(), "or"))
	}

	p, picture := new(plan.Plan), name
	if !strings.EqualFold(filepath.Ext(name), ".png") {
		if p, err = readShapeFile(name, plan.Read); err != nil {
			return job, err
		} else if picture = p.Picture; picture != "" && !filepath.IsAbs(picture) {
			picture = filepath.Join(filepath.Dir(name), picture)
		}
	}
	var painting *plan.Painting
	if picture != "" {
		if len(size) > 0 {
			return job, errors.New("--size: each pixel of a painted problem is a cell, so scale the picture instead")
		} else if painting, err = readShapeFile(picture, plan.ReadPainting); err != nil {
			return job, err
		}
	}
	job = shapeJob{volume: float64(p.Volume), physical: p.Physical(), measured: p.Width+p.Height+p.Cell > 0, inputs: []string{name, picture}}
	if job.Problem, err = p.Problem(painting, sides[0]); err != nil {
		return job, failed(fmt.Errorf("%s: %w", name, err))
	} else if len(size) == 2 && sides[1] != job.Height {
		return job, fmt.Errorf("--size: cells are square, so %s takes %dx%d", name, job.Width, job.Height)
	}
	job.Name, job.filed = filepath.Base(name), picture != name
	job.spec, err = p.Spec(painting, job.Problem)
	return job, err
}

// builtinShapeJob takes 0 for a side that is not given.
func builtinShapeJob(name string, width, height int) (job shapeJob, err error) {
	usual, err := shape.Builtin(name, 0, 0)
	if err != nil {
		return job, err
	}
	height = cmp.Or(height, (width*usual.Height+usual.Width/2)/usual.Width)
	if job.Problem, err = shape.Builtin(name, width, height); err != nil {
		return job, err
	}
	drawing := plan.Builtin(name, job.Width, job.Height)
	job.spec, err = drawing.Spec(nil, job.Problem)
	return job, err
}

func readShapeFile[T any](path string, read func(io.Reader) (*T, error)) (content *T, err error) {
	file, err := safefile.Open(path)
	if err == nil {
		defer file.Close()
		content, err = read(file)
	}
	if err != nil {
		return nil, failed(fmt.Errorf("%s: %w", path, err))
	}
	return content, nil
}
