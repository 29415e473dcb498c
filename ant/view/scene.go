// Package view draws an ant's world, as the formic command does. It opens no file.
//
// [Picture] draws a world as it is, and [Frames] runs it and draws a film; package output saves either.
// [Look.Drawing] and [Film] are their parts, for a program that wants vectors or takes the steps itself.
package view

import (
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// Scene returns w as it is drawn, in a palette that has all its colours. With ages, which may be nil,
// cells are coloured by when they were painted, or by which ant.
func Scene(w *ant.World, ages *ant.Ages, palette string) (s picture.Scene, err error) {
	s = picture.Scene{Lattice: w.Lattice(), Cells: w.Cells(), Edges: w.Cells().Shape().Box}
	for _, a := range w.Ants() {
		ahead := a.Heading.Ahead(s.Lattice)
		if a.Away == ant.Present {
			s.Markers = append(s.Markers, picture.Marker{At: a.At, Facing: ahead})
		} else if a.Away == ant.Gone && a.Since == w.Steps() {
			// It is shown once more, on the cell by which it left.
			s.Markers = append(s.Markers, picture.Marker{At: a.At.Sub(ahead), Facing: ahead})
		}
	}
	s.Palette, err = picture.NewPalette(palette, w.Colours())
	if ages == nil || err != nil {
		return s, err
	}
	s.Cells = ages.Cells()
	if ages.ByAnt() {
		s.Palette = s.Palette.WithOwners()
	} else {
		s.Palette, err = picture.AgePalette(palette, ages.Newest())
	}
	return s, err
}

// A Colouring says what a cell is coloured by.
type Colouring uint8

// The colourings. All but the first need to see every step.
const (
	ByCell Colouring = iota
	ByAge
	ByAnt // that last painted it
)

// Record starts what must see each step of w from now on, or returns nil if nothing need.
func (c Colouring) Record(w *ant.World) (*ant.Ages, error) {
	switch c {
	case ByAge:
		return ant.NewAges(w)
	case ByAnt:
		return ant.NewOwners(w, picture.Owners(w.Colours()))
	default:
		return nil, nil
	}
}

// Guides are what is drawn besides the cells and the ants.
type Guides struct {
	Border picture.When // unasked, only walls are drawn
	Grid   bool
	Cut    picture.When // as for [picture.Scene]
}

var borders = map[ant.Topology][2]picture.Border{
	ant.Field:    {picture.Open, picture.Open},
	ant.Cylinder: {picture.Wrapped, picture.Open},
	ant.Torus:    {picture.Wrapped, picture.Wrapped},
	ant.Walls:    {picture.Walled, picture.Walled},
}

// Scene is [Scene] with the guides.
func (g Guides) Scene(w *ant.World, ages *ant.Ages, palette string) (picture.Scene, error) {
	s, err := Scene(w, ages, palette)
	s.Borders, s.Grid, s.Cut = g.borders(w), g.Grid, g.Cut
	return s, err
}

func (g Guides) borders(w *ant.World) (none [2]picture.Border) {
	if topology := w.Setup().Topology; g.Border.Or(topology == ant.Walls) {
		return borders[topology]
	}
	return none
}

// Occupied returns the box of the painted cells and the ants.
func Occupied(w *ant.World) grid.Box {
	box := w.Cells().Bounds()
	for _, a := range w.Ants() {
		if a.Away == ant.Present {
			box = box.Union(grid.BoxAt(a.At))
		}
	}
	return box
}

// Describe returns a phrase such as "RL on the plane".
func Describe(s ant.Setup) string {
	rule := s.Ants[0].Rule.String()
	who := words.Clip(rule, 60)
	if slices.ContainsFunc(s.Ants, func(a ant.Ant) bool { return a.Rule.String() != rule }) {
		who = words.Count(len(s.Ants), "ant")
	} else if len(s.Ants) > 1 {
		who = words.Count(len(s.Ants), who+" ant")
	}
	if s.Lattice() == grid.Cube && s.Topology == ant.Plane {
		return who + " in open space"
	}
	where := s.Topology.String()
	if s.Topology == ant.Walls {
		where = "walled field"
	}
	if s.Lattice() == grid.Hex {
		where = "hex " + where
	}
	if s.Topology != ant.Plane {
		where = strings.ReplaceAll(ant.Place(s.Lattice(), s.Size), ",", "×") + " " + where
	}
	return who + " on the " + where
}
