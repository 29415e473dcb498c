package antworld

import (
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// unresolvedSteps is about where chaos fills a small picture at a pixel a cell.
const unresolvedSteps = 500_000

// Scene returns w as it is drawn. Ages may be nil.
func Scene(w *ant.World, ages *ant.Ages, palette string) (picture.Scene, error) {
	s := picture.Scene{Lattice: w.Lattice(), Cells: w.Cells(), Edges: w.Cells().Shape().Box}
	for _, a := range w.Ants() {
		if a.Away == ant.Present {
			s.Markers = append(s.Markers, picture.Marker{At: a.At, Facing: a.Heading.Ahead(s.Lattice)})
		} else if a.Away == ant.Gone && a.Since == w.Steps() {
			// It is shown once more, on the cell by which it left.
			ahead := a.Heading.Ahead(s.Lattice)
			s.Markers = append(s.Markers, picture.Marker{At: a.At.Sub(ahead), Facing: ahead})
		}
	}
	var err error
	if ages == nil {
		s.Palette, err = picture.NewPalette(palette, w.Colours())
	} else {
		s.Cells = ages.Cells()
		s.Palette, err = picture.AgePalette(palette, ages.Newest())
	}
	return s, err
}

// Moment returns the step at which a result shows best: a highway when it is about
// as long as the chaos behind it is wide, and a cycle halfway round.
func Moment(r analysis.Result) int64 {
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

// Describe returns a phrase such as "RL on the plane".
func Describe(s ant.Setup) string {
	who, l := words.Clip(s.Ants[0].Rule.String(), 60), s.Lattice()
	if slices.ContainsFunc(s.Ants, func(a ant.Ant) bool { return a.Rule.String() != s.Ants[0].Rule.String() }) {
		who = words.Count(int64(len(s.Ants)), "ant")
	} else if len(s.Ants) > 1 {
		who = words.Count(int64(len(s.Ants)), who+" ant")
	}
	where := s.Topology.String()
	if s.Topology == ant.Walls {
		where = "walled field"
	}
	switch {
	case l == grid.Cube && s.Topology == ant.Plane:
		return who + " in open space"
	case l == grid.Hex:
		where = "hex " + where
	}
	if s.Topology != ant.Plane {
		where = strings.ReplaceAll(ant.Place(l, s.Size), ",", "×") + " " + where
	}
	return who + " on the " + where
}
