package cli

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
)

func (f *shapeFlags) report(job shapeJob, r *shape.Result, written []record.Written, interrupted bool) error {
	warnings := shapeWarnings(job, r)
	defer func() {
		for _, warning := range warnings {
			fmt.Fprintln(stderr, "formic:", warning)
		}
	}()
	if f.json {
		document := map[string]any{
			"version": 1, "problem": job.Name, "method": f.method.or("hca"), "width": r.Width, "height": r.Height,
			"compliance": r.Compliance, "volume": r.Volume, "iterations": r.Iterations, "converged": r.Converged,
			"interrupted": interrupted, "files": pathsOf(written), "warnings": warnings,
		}
		if r.Stress != nil {
			document["peak_stress"], document["peak_deflection"] = r.PeakStress, r.PeakDeflection
		}
		return printJSON(document)
	}
	if len(written) == 0 {
		fmt.Fprint(stdout, sketchShape(r))
	}
	ending := "converged in"
	if interrupted {
		ending = "interrupted after"
	} else if !r.Converged {
		ending = "not converged after"
	}
	fmt.Fprintf(stdout, "%s, %d×%d: %s %s.\n",
		job.Name, r.Width, r.Height, ending, words.Count(int64(r.Iterations), "iteration"))
	fmt.Fprintf(stdout, "Compliance %.5g%s at volume %.3f.\n", r.Compliance, job.unit(" N mm"), r.Volume)
	if r.Stress != nil {
		fmt.Fprintf(stdout, "Peak stress %.4g%s, peak deflection %.4g%s.\n",
			r.PeakStress, job.unit(" MPa"), r.PeakDeflection, job.unit(" mm"))
	}
	fmt.Fprint(stdout, describeWritten(written))
	return nil
}

// shapeWarnings gives the reasons not to trust a design.
func shapeWarnings(job shapeJob, r *shape.Result) []string {
	warnings := []string{}
	if r.Worsened() {
		warnings = append(warnings, fmt.Sprintf("this design is less stiff than the uniform start, of compliance %.5g: use more cells, more volume or --method simp", r.History[0].Compliance))
	}
	if r.Converged && r.Grey() {
		warnings = append(warnings, "most of the material is in cells under half full, which an outline drops: use more cells or more volume")
	}
	if side := float64(max(r.Width, r.Height)) * job.CellSize; job.physical && r.PeakDeflection > side/10 {
		warnings = append(warnings, "the deflection is too large for linear elasticity: check the units and the loads")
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
