package shaperoom

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape"
)

// exports are named after their flags, but for the design and its growth, which go to -o.
var exports = append([]stage.Export{
	{File: "shape.svg", Label: "Outline (SVG)"},
	{File: "shape.dxf", Label: "Outline to cut (DXF)"},
	{File: "shape.stl", Label: "Solid to print (STL)"},
	{File: "shape.png", Label: "Densities (PNG)"},
	{File: "shape.csv", Label: "Densities (CSV)"},
	{File: "stress.png", Label: "Stress (PNG)"},
	{File: "stress.csv", Label: "Stress (CSV)"},
	{File: "curve.svg", Label: "Compliance (SVG)"},
	{File: "curve.png", Label: "Compliance (PNG)"},
	{File: "curve.csv", Label: "Compliance (CSV)"},
}, stage.Films("growth", "Growth")...)

func (r *room) Command(file string) (stage.Command, error) {
	p, o := &r.problem, r.options
	if p.obstacle != nil || r.run.growth().obstacle != nil {
		return stage.Command{}, errors.New("there is nothing to export until a structure grows")
	}
	if err := r.made().err; err != nil && slices.Contains([]string{"shape.svg", "shape.dxf", "shape.stl"}, file) {
		return stage.Command{}, err
	}
	c, usualSize := stage.Command{Args: []string{"shape"}}, "0"
	switch {
	case p.builtin():
		usual, err := shape.Builtin(p.card, 0, 0)
		if err != nil {
			return c, err
		} else if usualSize = strconv.Itoa(usual.Width); p.card != shape.Builtins()[0] {
			c.Args = append(c.Args, p.card)
		}
	case p.painting != nil && p.onlyPainted():
		c.Args = append(c.Args, paintingFile)
	default:
		c.Args, c.Inputs = append(c.Args, problemFile), []stage.Input{stage.Bytes(problemFile, p.text)}
	}
	if p.painting != nil {
		c.Inputs = append(c.Inputs, stage.Bytes(paintingFile, p.png))
	}
	if r.held > 0 {
		o.Iterations = r.held
	}
	var flags stage.List
	flags.AddChanged("size", sizeText(p.size), usualSize)
	flags.AddChanged("volume", decimal(p.volume), "0.5")
	addOptions(&flags, o)
	c.AddFlags(flags)
	output := "-o"
	if kind, _, _ := strings.Cut(file, "."); kind == "stress" || kind == "curve" {
		output = "--" + kind
	}
	c.Args = append(c.Args, output, file)
	return c, nil
}
