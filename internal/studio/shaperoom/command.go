package shaperoom

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
	"github.com/formic-lab/formic/shape"
)

// exports are named after their flags, but for the design and its growth, which go to -o.
var exports = slices.Concat(
	stage.Offer("Outline", "shape", "svg"), stage.Offer("Outline to cut", "shape", "dxf"),
	stage.Offer("Solid to print", "shape", "stl"), stage.Offer("Densities", "shape", "png csv"),
	stage.Offer("Stress", "stress", "png csv"), stage.Offer("Compliance", "curve", "svg png csv"),
	stage.Offer("Growth", "growth", stage.Films),
)

func (r *room) Command(file string) (stage.Command, error) {
	p, s, usual := &r.problem, r.settings(), shapetool.Defaults()
	if p.obstacle != nil || r.run.growth().obstacle != nil {
		return stage.Command{}, errors.New("there is nothing to export until a structure grows")
	}
	if err := r.made().err; err != nil && slices.Contains([]string{"shape.svg", "shape.dxf", "shape.stl"}, file) {
		return stage.Command{}, err
	}
	c := stage.Command{Args: []string{"shape"}}
	switch {
	case p.builtin():
		mesh, _ := shape.Builtin(p.card, 0, 0) // it has been laid already
		usual.Size.Width = mesh.Width
		if p.card != shape.Builtins()[0] {
			c.Add(p.card)
		}
	case p.Painting != nil && p.onlyPainted():
		c.Add(paintingFile)
	default:
		c.Add(problemFile)
		c.Inputs = []stage.Input{stage.Bytes(problemFile, p.text)}
	}
	if p.Painting != nil {
		c.Inputs = append(c.Inputs, stage.Bytes(paintingFile, p.png))
	}
	s.Iterations = cmp.Or(r.moment(), s.Iterations)
	usual.Volume = setting.Given(0.5)
	c.AddChanged(s.Table(), usual.Table())
	output := "-o"
	if kind, _, _ := strings.Cut(file, "."); kind == "stress" || kind == "curve" {
		output = "--" + kind
	}
	c.Add(output, file)
	return c, nil
}
