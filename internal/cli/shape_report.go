package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

func (f *shapeFlags) report(job shapeJob, r shapeOutcome, written []record.Written) error {
	warnings := f.warnings(job, r)
	defer func() {
		for _, warning := range warnings {
			fmt.Fprintln(stderr, "formic:", warning)
		}
	}()
	if f.json {
		document := map[string]any{
			"version": 1, "problem": job.Name, "method": f.method.or("hca"), "width": r.Width, "height": r.Height,
			"compliance": r.Compliance, "volume": r.Volume, "iterations": r.Iterations, "converged": r.Converged,
			"interrupted": r.interrupted, "files": pathsOf(written), "warnings": warnings,
		}
		if r.part != nil {
			addPart(document, r.part)
		}
		return printJSON(document)
	}
	if len(written) == 0 && !f.output.wantsOutline() {
		fmt.Fprint(stdout, sketchShape(r.Result))
	}
	ending := "converged in"
	if r.interrupted {
		ending = "interrupted after"
	} else if !r.Converged {
		ending = "not converged after"
	}
	fmt.Fprintf(stdout, "%s, %d×%d: %s %s.\n", job.Name, r.Width, r.Height, ending, words.Count(int64(r.Iterations), "iteration"))
	fmt.Fprintf(stdout, "Compliance %.5g%s at volume %.3f.\n", r.Compliance, job.unit(" N mm"), r.Volume)
	if r.part != nil {
		fmt.Fprint(stdout, describePart(job, r.part))
	}
	fmt.Fprint(stdout, describeWritten(written))
	return nil
}

func addPart(document map[string]any, p *part.Part) {
	document["peak_stress"], document["peak_deflection"] = p.PeakStress, p.PeakDeflection
	if p.Mass > 0 {
		document["mass"] = p.Mass
	}
	if p.SafetyFactor > 0 {
		document["safety_factor"] = p.SafetyFactor
	}
	document["part"] = map[string]any{
		"width": p.Width, "height": p.Height, "thickness": p.Thickness, "area": p.Area, "thinnest_member": p.Thinnest,
		"compliance": p.Compliance, "peak_stress_at": [2]float64{p.PeakAt.X, p.PeakAt.Y}, "regrown": p.Regrown,
	}
}

func describePart(job shapeJob, p *part.Part) string {
	text := "The part is " + measurements(p, true)
	if p.Regrown {
		text = "The part, grown again to be sound, is " + measurements(p, true)
	}
	if p.Mass > 0 {
		text += " and " + words.Figure(p.Mass, 3) + " g"
	}
	text += fmt.Sprintf("; its thinnest member is %s mm.\n", words.Figure(p.Thinnest, 2))
	text += fmt.Sprintf("Peak stress %s%s, peak deflection %s%s.\n",
		words.Figure(p.PeakStress, 4), job.unit(" MPa"), words.Figure(p.PeakDeflection, 4), job.unit(" mm"))
	if p.SafetyFactor > 0 {
		text += fmt.Sprintf("Safety factor %s, least at (%s, %s).\n",
			words.Figure(p.SafetyFactor, 3), words.Figure(p.PeakAt.X, 4), words.Figure(p.PeakAt.Y, 4))
	}
	return text
}

// warnings gives the reasons not to trust a design or its part.
func (f *shapeFlags) warnings(job shapeJob, r shapeOutcome) []string {
	warnings := []string{}
	if job.filed && !job.physical {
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
		member := f.member.v.cells * cmp.Or(job.CellSize, 1)
		return append(warnings, r.part.Warnings(job.physical, member)...)
	}
	if !r.interrupted && !f.output.wantsOutline() {
		warnings = append(warnings, r.unsound.Error())
	}
	return warnings
}

// sketchShape draws a design in at most 80 columns and 40 lines of half blocks.
func sketchShape(r *shape.Result) string {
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
