package record

import (
	"context"
	"image/png"
	"io"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// fineSteps is how far the curve of an unresolved ant is run again, for more
// points than the analysis kept.
const fineSteps = 1 << 25

// A Figure is an analysed ant's pattern, and its growth curve.
type Figure struct {
	Still
	curve picture.Curve
}

// NewFigure makes the figure of a report on start, which was run on to become end.
// It shows a resolved ant a little way past its onset.
func NewFigure(look Look, r analysis.Report, start, end *ant.World) (Figure, error) {
	f := Figure{Still{Look: look, World: end, Start: start}, picture.Curve{XLabel: "steps", YLabel: "painted cells"}}
	f.curve.Title = words.Clip(start.Ant(0).Rule.String(), 60) + ": " + string(r.Verdict)
	shown, last := int64(-1), min(r.Steps, fineSteps)
	if r.Verdict != analysis.Unresolved {
		onset := r.Onset - start.Steps()
		f.curve.Title += " of period " + words.Number(r.Period)
		f.curve.Mark, f.curve.MarkLabel = float64(onset), "onset "+words.Number(r.Onset)
		shown = onset + 24*r.Period
		last = max(shown, min(shown, ant.MaxSteps/20)*10)
	}
	w := start.Clone()
	engine := leap.New(w)
	for steps := int64(1); steps <= last && w.CheckSteps(start.Steps()+steps-w.Steps()) == nil; {
		if stop, err := engine.Step(context.Background(), start.Steps()+steps-w.Steps()); err != nil || stop != ant.Done {
			return f, err
		}
		f.curve.Points = append(f.curve.Points, [2]float64{float64(steps), float64(w.Cells().Population())})
		if steps == shown {
			f.World = w.Clone()
		}
		if next := steps + 1 + steps/12; steps < shown {
			steps = min(next, shown)
		} else {
			steps = next
		}
	}
	for _, c := range r.Growth {
		if c.Steps > last && r.Verdict == analysis.Unresolved {
			f.curve.Points = append(f.curve.Points, [2]float64{float64(c.Steps), float64(c.Population)})
		}
	}
	return f, nil
}

// Write is like [Still.Write], but a picture in colour has the curve beside it.
func (f Figure) Write(path string, aside bool) (Written, error) {
	kind := safefile.Extension(path)
	if !slices.Contains([]string{".png", ".ppm", ".svg"}, kind) {
		return f.Still.Write(path, aside)
	}
	f.Look.maxSide = 1024
	scene, camera, _, err := f.view()
	if err != nil {
		return Written{}, err
	}
	if aside {
		path = safefile.Spare(path)
	}
	return Written{Path: path}, safefile.Write(path, func(w io.Writer) error {
		switch kind {
		case ".svg":
			return picture.WriteFigureSVG(w, scene, camera, f.curve)
		case ".ppm":
			return pattern.WritePPM(w, picture.RenderFigure(scene, camera, f.curve))
		}
		return png.Encode(w, picture.RenderFigure(scene, camera, f.curve))
	})
}
