package shapetool

import (
	"cmp"
	"fmt"
	"image"
	"io"

	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/part"
)

type formats = output.Formats[*outcome]

const curveWidth, curveHeight = 720, 480

func (c *command) prepareOutputs() (err error) {
	w, h, scale := int64(c.problem.Mesh.Width), int64(c.problem.Mesh.Height), int64(c.scale)
	if max(w, h)*scale > picture.MaxLength || w*h*scale*scale > picture.MaxPixels {
		return fmt.Errorf("--scale: a picture of %dx%d is too large: use a smaller one", w*scale, h*scale)
	}
	c.scale = cmp.Or(c.scale, max(1, 1024/int(max(w, h))))
	prepare := func(flag string, paths []string, f formats) (outputs *output.Outputs[*outcome]) {
		if err == nil {
			outputs, err = output.Prepare(c.env.Files, f, output.Request{Flag: flag, Paths: paths})
		}
		return outputs
	}
	c.outputs.design = prepare("-o", c.paths.design, c.designFormats())
	c.outputs.stress = prepare("--stress", c.paths.stress, c.stressFormats())
	c.outputs.curve = prepare("--curve", c.paths.curve, c.curveFormats())
	return err
}

func (c *command) wantsOutline() bool { return c.outputs.design.Has(".svg", ".dxf", ".stl") }

func (c *command) densities(r *shape.Result) export.Part {
	mesh := c.problem.Mesh
	return export.Part{Width: r.Width, Height: r.Height, Density: r.Density, Cell: mesh.CellSize, Thickness: mesh.Thickness}
}

func (c *command) designFormats() formats {
	return formats{
		{Ext: ".png", Draw: func(r *outcome) (image.Image, error) {
			return export.Picture(c.densities(r.Result), c.scale), nil
		}},
		{Ext: ".csv", About: "densities", Write: func(r *outcome, file *output.File) error {
			return export.WriteCSV(file, c.densities(r.Result))
		}},
		{Ext: ".svg", Write: c.outline(export.WriteSVG, flatSize)},
		{Ext: ".dxf", About: "the outline", Write: c.outline(export.WriteDXF, flatSize)},
		{Ext: ".stl", Write: c.outline(export.WriteSTL, solidSize)},
		{Ext: output.FilmExt},
	}
}

func flatSize(p *part.Part) string { return fmt.Sprintf("%.5g×%.5g mm", p.Width, p.Height) }
func solidSize(p *part.Part) string {
	return fmt.Sprintf("%.5g×%.5g×%.5g mm", p.Width, p.Height, p.Thickness)
}

// outline returns a writer of the part, which skips its file if there is none.
func (c *command) outline(
	write func(io.Writer, export.Part) error, size func(*part.Part) string,
) func(*outcome, *output.File) error {
	return func(r *outcome, file *output.File) error {
		if r.part == nil {
			if r.interrupted {
				fmt.Fprintf(c.env.Stderr, "Interrupted before there was an outline for %s.\n", file.Path)
			}
			return output.ErrSkip
		}
		cut := c.densities(r.Result)
		cut.Loops = r.part.Loops
		cut.Size.X, cut.Size.Y = c.spec.Width, c.spec.Height
		file.Note = size(r.part)
		return write(file, cut)
	}
}

func (c *command) stressFormats() formats {
	return formats{
		{Ext: ".png", Draw: func(r *outcome) (image.Image, error) {
			unit, scale := c.problem.Unit("MPa"), c.scale
			if r.part == nil {
				return export.StressPicture(c.densities(r.Result), r.Stress, r.PeakStress, unit, scale), nil
			}
			pixelsAMillimetre := float64(scale) / c.problem.Mesh.CellSize
			return export.PartStressPicture(r.part, r.Width*scale, r.Height*scale, pixelsAMillimetre, unit), nil
		}},
		{Ext: ".csv", Write: func(r *outcome, file *output.File) error {
			return export.WriteCSV(file, export.Part{Width: r.Width, Height: r.Height, Density: r.Stress})
		}},
	}
}

func (c *command) curveFormats() formats {
	return formats{
		{Ext: ".png", Draw: func(r *outcome) (image.Image, error) {
			return picture.RenderCurve(c.curve(r), curveWidth, curveHeight), nil
		}},
		{Ext: ".svg", Write: func(r *outcome, file *output.File) error {
			return picture.WriteCurveSVG(file, c.curve(r), curveWidth, curveHeight)
		}},
		{Ext: ".csv", Write: func(r *outcome, file *output.File) error {
			fmt.Fprintln(file, "iteration,compliance,volume,change")
			for i, step := range r.History {
				fmt.Fprintf(file, "%d,%g,%g,%g\n", i+1, step.Compliance, step.Volume, step.Change)
			}
			return file.Flush()
		}},
	}
}

func (c *command) curve(r *outcome) picture.Curve {
	p := c.problem
	curve := picture.Curve{Title: p.Mesh.Name, XLabel: "iteration", YLabel: "compliance" + p.Unit(" (N mm)")}
	for i, step := range r.History {
		curve.Points = append(curve.Points, [2]float64{float64(i + 1), step.Compliance})
	}
	return curve
}
