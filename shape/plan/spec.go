package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

// Spec returns the plan's true geometry, for making a part of a design. On is what [Plan.Problem] returned.
func (p *Plan) Spec(painting *Painting, on *shape.Problem) (*part.Spec, error) {
	material, err := p.Material.constants()
	if err != nil {
		return nil, err
	}
	cell := cmp.Or(on.CellSize, 1)
	s := &part.Spec{Width: float64(p.Width), Height: float64(p.Height)}
	s.Density, s.Strength = material.density, material.strength
	if painting != nil {
		s.Width, s.Height = float64(on.Width)*cell, float64(on.Height)*cell
		s.Solid = painting.zones(cell, func(paint uint8) bool { return paint != white && paint != yellow })
		s.Empty = painting.zones(cell, func(paint uint8) bool { return paint == yellow })
	}
	zone := func(place Place) part.Zone {
		if place.Paint == "" {
			return place.zone(s.Width, s.Height)
		}
		named := func(paint uint8) bool { return strings.EqualFold(paints[paint], place.Paint) }
		return painting.zones(cell, named)[0]
	}
	for _, place := range p.Solid {
		s.Solid = append(s.Solid, filling(zone(place), s, cell))
	}
	for _, place := range p.Empty {
		s.Empty = append(s.Empty, filling(zone(place), s, cell))
	}
	supports, loads := painting.Meanings(p.Support, p.Load)
	for _, support := range supports {
		held := holds[strings.ToLower(support.Hold)]
		s.Supports = append(s.Supports, part.Support{Zone: zone(support.seated(p.Empty)), HoldX: held[0], HoldY: held[1]})
	}
	for _, load := range loads {
		force := part.Point{X: float64(load.Force[0]), Y: float64(load.Force[1])}
		place := zone(load.seated(p.Empty))
		s.Loads = append(s.Loads, part.Load{Zone: place, Force: force, Case: caseCalled(on, load.Case)})
	}
	return s, nil
}

// zone returns a place that is not painted, kept within a domain.
func (p Place) zone(width, height float64) part.Zone {
	box, _ := p.corners(width, height)
	return part.Zone{
		Low:    part.Point{X: min(box[0], box[2], width), Y: min(box[1], box[3], height)},
		High:   part.Point{X: min(max(box[0], box[2]), width), Y: min(max(box[1], box[3]), height)},
		Radius: float64(p.Radius),
	}
}

// filling gives a line or a point the thickness of a cell.
func filling(z part.Zone, s *part.Spec, cell float64) part.Zone {
	if z.Radius > 0 || z.Painted != nil {
		return z
	}
	if z.Low.X == z.High.X {
		z.Low.X = min(z.Low.X, s.Width-cell)
		z.High.X = z.Low.X + cell
	}
	if z.Low.Y == z.High.Y {
		z.Low.Y = min(z.Low.Y, s.Height-cell)
		z.High.Y = z.Low.Y + cell
	}
	return z
}

// seated returns the round hole that a point or a disc lies in, as a bolt does, or else the place itself.
func (p Place) seated(holes []Place) Place {
	for _, hole := range holes {
		if len(p.At) != 2 || len(hole.At) != 2 {
			continue
		}
		offset := Length(math.Hypot(float64(p.At[0]-hole.At[0]), float64(p.At[1]-hole.At[1])))
		if offset < 0.9*hole.Radius && offset+p.Radius <= 1.02*hole.Radius {
			return hole
		}
	}
	return p
}

// zones returns the zone of the chosen paints, if any is used.
func (p *Painting) zones(cell float64, chosen func(paint uint8) bool) []part.Zone {
	if !slices.ContainsFunc(p.pixels, chosen) {
		return nil
	}
	field := &part.Field{Width: p.width, Height: p.height, Cell: cell, Values: make([]float64, len(p.pixels))}
	for i, paint := range p.pixels {
		if chosen(paint) {
			field.Values[i] = 1
		}
	}
	return []part.Zone{{Painted: field}}
}
