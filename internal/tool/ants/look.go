package ants

import (
	"fmt"
	"math"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/picture"
)

// Framing says which part of a world is drawn, how large, and with what besides.
type Framing struct {
	Scale  int
	Window string
	view.Guides
	CloseUps picture.When
}

// Guides is --border, --grid and --cut.
func Guides(g *view.Guides) setting.Table {
	return setting.Table{
		cells.When(&g.Border, "border", "draw the world's edges (by default only walls, unless =off)").Labelled("Border"),
		setting.Of(&g.Grid, "grid", setting.OnOff(), "draw lines between cells of 4 pixels or more").
			Labelled("Grid lines", "They show from 4 pixels a cell."),
		cells.Cut(&g.Cut).Labelled("Cut the cube open"),
	}
}

// Colouring is --colour.
func Colouring(field *view.Colouring) setting.Setting {
	return setting.Of(field, "colour", setting.Enum[view.Colouring]("cell", "age", "ant").As("BY"),
		"draw each cell by its own colour (cell, the default), its age, or the ant that painted it").Labelled("Colour by")
}

// Table is --scale, --window, --close-ups and the guides.
func (f *Framing) Table() setting.Table {
	return append(setting.Table{
		tool.Scale(&f.Scale, "pixels a cell"),
		setting.Of(&f.Window, "window", setting.Words("BOX"),
			"show only a BOX: minx,miny,maxx,maxy, or x,y,WxH, WxH or ant:WxH about a cell, the middle or the ant"),
		cells.When(&f.CloseUps, "close-ups",
			"show the start and the ant beside a picture (by default if cells are tiny, unless =off)"),
	}, Guides(&f.Guides)...)
}

// Look returns how w is drawn, once it has checked the window and the palette.
func (f Framing) Look(w *ant.World, palette string) (view.Look, error) {
	l := w.Lattice()
	text, follow := strings.CutPrefix(strings.ToLower(f.Window), "ant:")
	window, _ := parse.Window(l, text)
	look := view.Look{Palette: palette, Scale: f.Scale, Window: window, Follow: follow}
	look.Guides, look.CloseUps = f.Guides, f.CloseUps
	if f.Window != "" && look.Window.Empty() {
		corner := grid.Point{X: 9, Y: 9, Z: 9}
		return look, fmt.Errorf("--window %.60q: write the least and the greatest cell, as in %s,%s; "+
			"or WxH, %s,WxH or ant:WxH; %s",
			f.Window, ant.Place(l, corner.Mul(-1)), ant.Place(l, corner), parse.PlaceForm(l), parse.Reach)
	}
	_, err := picture.NewPalette(palette, w.Colours())
	return look, err
}

// These are about where chaos, and regular growth, fill a small picture in which cells can be told apart.
const (
	unresolvedSteps = 500_000
	regularSteps    = 12_000
)

// Moment returns the step at which a result shows best: a highway when it is about
// as long as the chaos behind it is wide, a cycle halfway round, and regular growth soon after it sets in.
func Moment(r analysis.Result) int64 {
	if o := r.Observed; o != nil && o.Law != nil && o.Kind != growth.Counter {
		return min(r.Steps, regularSteps+3*min(o.Law.Onset, r.Steps))
	}
	if r.Verdict == analysis.Unresolved {
		return min(r.Steps, unresolvedSteps)
	}
	if r.Verdict == analysis.Cycle {
		return min(r.Onset+r.Period/2, ant.MaxSteps) // a whole period may leave nothing painted
	}
	var pace float64
	for _, d := range r.Drift {
		pace = max(pace, math.Abs(float64(d)))
	}
	periods := 1.0
	if pace > 0 {
		periods = max(4, (24+math.Sqrt(float64(r.Onset))/3)/pace)
	}
	return int64(min(float64(r.Onset)+math.Ceil(periods)*float64(r.Period), ant.MaxSteps))
}
