package shapetool

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

// A document is the report for --json.
type document map[string]any

func (document) String() string { return "" }

// report returns the document, or else prints the text, so that the warnings come last.
func (c *command) report(r *outcome) tool.Report {
	warnings := c.warnings(r)
	if !c.env.JSON {
		_, written := c.env.ListWritten()
		if written == "" && !c.wantsOutline() {
			fmt.Fprint(c.env.Stdout, sketch(r.Result))
		}
		fmt.Fprint(c.env.Stdout, c.describe(r), c.describePart(r.part), written)
	}
	for _, warning := range warnings {
		c.env.Warn("%s", warning)
	}
	if !c.env.JSON {
		return nil
	}
	d := document{
		"version": 1, "problem": c.problem.Mesh.Name, "method": c.Method, "width": r.Width, "height": r.Height,
		"compliance": r.Compliance, "volume": r.Volume, "iterations": r.Iterations, "converged": r.Converged,
		"interrupted": r.interrupted, "warnings": warnings,
	}
	if r.part != nil {
		d.addPart(r.part)
	}
	return d
}

func (d document) addPart(p *part.Part) {
	d["peak_stress"], d["peak_deflection"] = p.PeakStress, p.PeakDeflection
	if p.Mass > 0 {
		d["mass"] = p.Mass
	}
	if p.SafetyFactor > 0 {
		d["safety_factor"] = p.SafetyFactor
	}
	d["part"] = document{
		"width": p.Width, "height": p.Height, "thickness": p.Thickness, "area": p.Area, "thinnest_member": p.Thinnest,
		"compliance": p.Compliance, "peak_stress_at": [2]float64{p.PeakAt.X, p.PeakAt.Y}, "regrown": p.Regrown,
	}
}

func (c *command) describe(r *outcome) string {
	ending := "converged in"
	if r.interrupted {
		ending = "interrupted after"
	} else if !r.Converged {
		ending = "not converged after"
	}
	return fmt.Sprintf("%s, %d×%d: %s %s.\nCompliance %.5g%s at volume %.3f.\n",
		c.problem.Mesh.Name, r.Width, r.Height, ending, words.Count(r.Iterations, "iteration"),
		r.Compliance, c.problem.Unit(" N mm"), r.Volume)
}

func (c *command) describePart(p *part.Part) string {
	if p == nil {
		return ""
	}
	text := "The part is " + solidSize(p)
	if p.Regrown {
		text = "The part, grown again to be sound, is " + solidSize(p)
	}
	if p.Mass > 0 {
		text += " and " + words.Figure(p.Mass, 3) + " g"
	}
	text += fmt.Sprintf("; its thinnest member is %s mm.\n", words.Figure(p.Thinnest, 2))
	text += fmt.Sprintf("Peak stress %s, peak deflection %s.\n", c.problem.Stress(p), c.problem.Deflection(p))
	if p.SafetyFactor > 0 {
		text += fmt.Sprintf("Safety factor %s, least at (%s, %s).\n",
			words.Figure(p.SafetyFactor, 3), words.Figure(p.PeakAt.X, 4), words.Figure(p.PeakAt.Y, 4))
	}
	if p.SafetyFactor > 0 && p.PeakAtSupport {
		text += "That is at the end of a support, where a rigid hold overstates the stress.\n"
	}
	if p.HasPoints {
		text += "The stress round each load or support at a point is left out.\n"
	}
	return text
}

// warnings gives the reasons not to trust a design or its part.
func (c *command) warnings(r *outcome) []string {
	warnings := []string{}
	if c.isProblemFile() && !c.problem.Plan.Physical() {
		warnings = append(warnings, "the file names no material, so E = 1 was used, and the deflection is not in mm")
	}
	if r.Worsened() {
		warnings = append(warnings, fmt.Sprintf("the densities are less stiff than the uniform start, of compliance %.5g: "+
			"use more cells, more volume or --method simp", r.History[0].Compliance))
	}
	if r.Converged && r.Grey() {
		warnings = append(warnings, "most of the densities are in cells under half full: use more cells or more volume")
	}
	if r.part != nil {
		return append(warnings, c.Warnings(c.problem, r.part)...)
	}
	if !r.interrupted && !c.wantsOutline() {
		warnings = append(warnings, r.unsound.Error())
	}
	return warnings
}

// sketch draws a design in at most 80 columns and 40 lines of half blocks.
func sketch(r *shape.Result) string {
	step := (max(r.Width, r.Height) + 79) / 80
	solid := func(left, top int) int {
		excess := 0.0
		for y := top; y < min(top+step, r.Height); y++ {
			for x := left; x < min(left+step, r.Width); x++ {
				excess += r.Density[y*r.Width+x] - 0.4
			}
		}
		if excess > 0 {
			return 1
		}
		return 0
	}
	var text strings.Builder
	for y := 0; y < r.Height; y += 2 * step {
		for x := 0; x < r.Width; x += step {
			text.WriteString([...]string{" ", "▀", "▄", "█"}[solid(x, y)+2*solid(x, y+step)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}
