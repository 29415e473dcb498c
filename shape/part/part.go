// Package part turns an optimised design into a part that can be cut or printed, and solves that part.
//
// A part is one piece. It bears all of every load, touches every support, holds every solid zone and
// keeps to the volume, and its holes and outer edges are where the [Spec] puts them. Its outline
// follows the densities if that gives such a part, about as stiff as they are. If not, the design is
// grown again on other cells by [shape.Sharpen], and loose ends are joined to it.
package part

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/mesh"
)

// A Spec is a problem as it was measured, before it was laid on cells.
type Spec struct {
	Width, Height float64
	Solid, Empty  []Zone // empty wins where they overlap
	Supports      []Support
	Loads         []Load
	// The material's density in g/cm³ and its strength in MPa, or 0 where unknown.
	Density, Strength float64
}

// A Support holds the material in its zone.
type Support struct {
	Zone
	HoldX, HoldY bool
}

// A Load spreads a force evenly over its zone, or over the rim if that is a hole.
type Load struct {
	Zone
	Force Point
	Case  int // among the problem's
}

// Options steer Make.
type Options struct {
	// Volume is the most to fill of what is not empty; 0 means 0.5.
	Volume float64
	// Member is the least width of a member. Unless Strict is set, it gives way if the volume is too small for it.
	Member float64
	Strict bool
}

// A Part is an outline, and the figures of that very outline.
type Part struct {
	// Loops has the outer edge, whose [mesh.Area] is positive, and the holes, whose area is negative.
	Loops                    [][]Point
	Width, Height, Thickness float64
	Area                     float64
	Thinnest                 float64 // the width of the narrowest neck
	Regrown                  bool    // whether the densities would not do as they were

	Compliance, PeakDeflection float64
	// PeakStress is the greatest von Mises stress in any case, averaged within [Spec.Gauge] of PeakAt.
	// It leaves out the ten gauges round a load or a support at a point, where stress has no bound.
	PeakStress float64
	PeakAt     Point
	// PeakAtSupport says that the peak is at the end of a support, where a rigid hold overstates stress.
	// HasPoints says that some stress was left out.
	PeakAtSupport, HasPoints bool
	// Mass is in grams, and SafetyFactor is the strength over the peak stress. Each is 0 where unknown.
	Mass, SafetyFactor float64

	thinnestGrown float64 // of the necks that the zones do not dictate
	peakAtPoint   bool    // whether the peak borders the stress that is left out
	stresses      []stressed
}

// Warnings gives the reasons not to trust a part that was asked for members of some width.
// Its deflection is judged only if it is physical: of a real material, and so in millimetres.
func (p *Part) Warnings(physical bool, member float64) (warnings []string) {
	if p.SafetyFactor > 0 && p.SafetyFactor < 1 {
		warnings = append(warnings, "the part will break or bend for good: make it thicker, or allow more volume")
	}
	if physical && p.PeakDeflection > max(p.Width, p.Height)/10 {
		warnings = append(warnings, "the deflection is too large for linear elasticity: check the units and the loads")
	}
	if p.thinnestGrown < memberSlack*member {
		warnings = append(warnings,
			fmt.Sprintf("members of %.3g mm do not fit in this volume, so some are thinner", member))
	}
	return warnings
}

// ErrUnsound is matched by the error for a problem that gives no part.
var ErrUnsound = errors.New("there is no sound part")

// Gauge returns the radius within which stress is averaged, so that it is finite at a sharp corner.
func (s *Spec) Gauge() float64 { return math.Sqrt(s.Width*s.Height) / 500 }

// Scale multiplies every length by k.
func (s *Spec) Scale(k float64) {
	scale := func(z *Zone) {
		z.Low, z.High, z.Radius = z.Low.Times(k), z.High.Times(k), z.Radius*k
		if z.Painted != nil {
			z.Painted = &Field{z.Painted.Width, z.Painted.Height, z.Painted.Cell * k, z.Painted.Values}
		}
	}
	s.Width, s.Height = s.Width*k, s.Height*k
	for _, zones := range [][]Zone{s.Solid, s.Empty} {
		for i := range zones {
			scale(&zones[i])
		}
	}
	for i := range s.Supports {
		scale(&s.Supports[i].Zone)
	}
	for i := range s.Loads {
		scale(&s.Loads[i].Zone)
	}
}

// A maker holds what all attempts at one part share.
type maker struct {
	*Spec
	problem *shape.Problem
	design  *Field
	useless bool // whether the design is too grey or weak to go by
	options Options
	cell    float64
	allowed float64 // the most area
}

// How many times the compliance of its densities a part may have. It has somewhat more than they do
// in any case, since cells are too stiff, most of all at a point load.
const (
	faithful  = 1.25
	tolerable = 2
)

// Make returns the part for a design of problem p, which is the spec laid on cells.
func Make(ctx context.Context, spec *Spec, p *shape.Problem, design *shape.Result, o Options) (*Part, error) {
	if !(spec.Width > 0 && spec.Height > 0) || len(design.Density) != p.Width*p.Height || len(spec.Loads) == 0 {
		return nil, errors.New("a part needs a spec with a size and a load, and a design on the problem's cells")
	}
	m := &maker{Spec: spec, problem: p, options: o, cell: cmp.Or(p.CellSize, 1)}
	m.design = &Field{p.Width, p.Height, m.cell, design.Density}
	m.useless = design.Worsened() || design.Grey()
	if err := m.measureRoom(); err != nil {
		return nil, unsound(err)
	}
	var best *Part
	var reason error
	if !m.useless {
		best, reason = m.cut(ctx, extended(m.design, p.Regions).Eased(), m.solids(m.cell, o.Member), o.Member)
		if reason == nil && m.hasStubs(best) {
			best, reason = nil, errLoose
		}
		if reason == nil && best.Compliance <= faithful*design.Compliance {
			best = m.relieve(ctx, best)
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			return best, nil
		}
	}
	for _, a := range m.attempts() {
		part, promised, err := m.regrow(ctx, a)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil && part.Compliance > 2*tolerable*promised {
			err = errFlimsy
		}
		if err != nil {
			reason = err
			continue
		}
		if best == nil || part.Compliance < best.Compliance {
			best = part
		}
		if best.Compliance <= tolerable*min(promised, design.Compliance) {
			return best, nil
		}
		reason = nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if best == nil || !best.Regrown && best.Compliance > tolerable*design.Compliance {
		return nil, unsound(m.explain(reason))
	}
	return best, nil
}

func unsound(reason error) error { return fmt.Errorf("%w: %w", ErrUnsound, reason) }

var (
	errLoose  = errors.New("it falls into pieces")
	errHeavy  = errors.New("it needs more material")
	errThin   = errors.New("its members are too thin")
	errFlimsy = errors.New("it hangs by a thread")
	errSplit  = errors.New("empty regions part the supports, loads and solid regions from each other")
)

// explain says what to do about the last attempt's fault.
func (m *maker) explain(reason error) error {
	volume := cmp.Or(m.options.Volume, 0.5)
	switch {
	case errors.Is(reason, errSplit), errors.Is(reason, errIntricate):
		return reason
	case m.options.Strict:
		return fmt.Errorf("members of %.4g mm need more than a volume of %g: allow more, or thinner members",
			m.options.Member, volume)
	}
	return fmt.Errorf("at a volume of %g, %w: allow more", volume, cmp.Or(reason, errThin))
}

// measureRoom finds how much area the part may have, and sees that its zones leave it a chance.
func (m *maker) measureRoom() error {
	l, err := newLattice(m.Width, m.Height, m.solids(m.cell/8, 0), m.Empty, m.design)
	if err != nil {
		return err
	}
	everything := l.filled(math.Inf(-1))
	m.allowed = cmp.Or(m.options.Volume, 0.5) * mesh.Area(l.trace(everything, math.Inf(-1))...)
	if !slices.Contains(l.regions, solid) {
		return errors.New("the loads lie in empty regions")
	}
	if !l.keepOnePiece(everything) {
		return errSplit
	}
	return nil
}
