package part

import (
	"context"
	"math"
	"slices"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/mesh"
)

// How many cells a design is grown again on: enough for a smooth outline, usually at most, and if that fails.
const enoughCells, usualCells, manyCells = 6_000, 25_000, 90_000

// An attempt is a way to grow the design again: a side of cell, the least width of member to accept,
// and the width to aim for.
type attempt struct{ cell, member, aim float64 }

// attempts returns what to try, in order.
func (m *maker) attempts() (attempts []attempt) {
	cellFor := func(cells float64) float64 { return math.Sqrt(m.Width * m.Height / cells) }
	var anchors []Point
	for _, l := range m.Loads {
		low, high := l.bounds(0)
		anchors = append(anchors, low, high)
	}
	for _, s := range m.Supports {
		low, high := s.bounds(0)
		anchors = append(anchors, low, high)
	}
	// A truss has about three times its span in members.
	low, high := mesh.Bounds([][]Point{anchors})
	width := m.allowed / (3 * min(low.Distance(high), math.Hypot(m.Width, m.Height)))
	smooth := max(cellFor(enoughCells), m.cell/2.5)
	usual := max(min(smooth, min(m.Width, m.Height)/30, width/4), cellFor(usualCells))
	usual = min(usual, max(m.cell, cellFor(manyCells)))
	if slices.ContainsFunc(m.Solid, func(z Zone) bool { return z.Painted != nil }) {
		usual = m.cell / math.Max(1, math.Round(m.cell/usual)) // no painted cell may be lost
	}
	try := func(member, aim float64) {
		cell := max(min(usual, aim/2), aim/10, min(usual, cellFor(manyCells)))
		attempts = append(attempts, attempt{cell, member, aim})
	}
	// Aiming wider gives fewer members, so that each can have more of the volume.
	member := m.options.Member
	if m.options.Strict {
		try(member, member)
		try(member, 1.3*member)
		try(member, 1.7*member)
		return attempts
	}
	if member > 0 && member < 1.7*width {
		try(member, member)
		try(member, 1.3*member)
	}
	if lesser := min(0.6*member, 0.9*width); lesser > 2*usual {
		try(lesser, lesser)
		try(0.6*lesser, 0.8*lesser)
	}
	finest := max(usual/2, cellFor(manyCells))
	if width > 1.5*usual || finest >= usual {
		attempts = append(attempts, attempt{cell: usual})
	}
	if width > finest && finest < usual {
		attempts = append(attempts, attempt{cell: finest})
	}
	return attempts
}

// regrow returns an attempt's part, and the compliance that its cells promised.
func (m *maker) regrow(ctx context.Context, a attempt) (*Part, float64, error) {
	columns := max(2, math.Round(m.Width/a.cell))
	f := &Field{Width: int(columns), Cell: m.Width / columns}
	f.Height = int(max(2, math.Round(m.Height/f.Cell)))
	f.Values = make([]float64, f.Width*f.Height)
	for i := range f.Values {
		f.Values[i] = m.design.at(f.centre(i))
		if m.useless || a.member < m.options.Member { // a design for wider members is a poor guide
			f.Values[i] = m.allowed / (m.Width * m.Height)
		}
	}
	solids := m.solids(1.5*f.Cell, a.member)
	l, err := newLattice(m.Width, m.Height, solids, m.Empty, f)
	if err != nil {
		return nil, 0, err
	}
	fixed := mesh.Area(l.trace(l.filled(math.Inf(1)), math.Inf(1))...)
	material := (m.allowed - fixed) / (f.Cell * f.Cell)
	p := m.lay(f, solids)
	zoned := slices.Clone(p.Regions)
	var promised float64
	for range 2 {
		if material <= 0 {
			return nil, 0, errHeavy
		}
		s := shape.Sharpening{Start: f.Values, Material: material, Member: min(a.aim/f.Cell, shape.MaxRadius)}
		if f.Values, promised, err = shape.Sharpen(ctx, p, s); err != nil {
			return nil, 0, err
		}
		links := m.links(f, p.Regions, max(a.member/2+f.Cell, 1.5*f.Cell))
		if len(links) == 0 {
			break
		}
		for _, i := range links {
			p.Regions[i], f.Values[i] = shape.Solid, 1
		}
		material -= float64(len(links))
	}
	part, err := m.cut(ctx, extended(f, zoned), solids, a.member)
	if err != nil {
		return nil, 0, err
	}
	part.Regrown = true
	return part, promised, nil
}

// lay returns the problem on a field's cells.
func (m *maker) lay(f *Field, solids []Zone) *shape.Problem {
	p := *m.problem
	p.Width, p.Height, p.CellSize = f.Width, f.Height, f.Cell
	p.Regions, p.Supports, p.Cases = make([]shape.Region, len(f.Values)), nil, slices.Clone(p.Cases)
	for _, z := range solids {
		z.thickened(f.Cell).eachCell(f, 0, func(i int) { p.Regions[i] = shape.Solid })
	}
	for _, z := range m.Empty {
		z.thickened(f.Cell).eachCell(f, 0, func(i int) { p.Regions[i] = shape.Empty })
	}
	nodes := func(z Zone) (found [][2]int) {
		for margin := 0.501 * f.Cell; found == nil && margin < 2*f.Cell; margin *= 1.5 {
			z.each(Point{}, f.Cell, f.Width+1, f.Height+1, margin, func(x, y int) {
				if len(p.CellsAt(x, y)) > 0 {
					found = append(found, [2]int{x, y})
				}
			})
		}
		return found
	}
	for _, s := range m.Supports {
		for _, n := range nodes(s.Zone) {
			p.Supports = append(p.Supports, shape.Support{X: n[0], Y: n[1], HoldX: s.HoldX, HoldY: s.HoldY})
		}
	}
	for c := range p.Cases {
		p.Cases[c].Loads = nil
	}
	for _, l := range m.Loads {
		loaded, c := nodes(l.Zone), &p.Cases[l.Case]
		share := l.Force.Times(1 / float64(len(loaded)))
		for _, n := range loaded {
			c.Loads = append(c.Loads, shape.Load{X: n[0], Y: n[1], FX: share.X, FY: share.Y})
		}
	}
	return &p
}
