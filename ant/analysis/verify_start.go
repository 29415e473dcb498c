package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// ErrTooLong means that a certificate was not tried.
var ErrTooLong = fmt.Errorf("a check takes at most %g steps to the proof and as many in it, or %g on the plain engine",
	MaxCertifiedSteps, MaxPlainSteps)

// Steps returns the rounds that checking c takes, if it is in order.
func (c *Certificate) Steps() int64 { return c.Proof.From - c.Start.Step + c.Proof.Steps }

func (c *Certificate) longestLeg() int64 { return max(c.Proof.From-c.Start.Step, c.Proof.Steps) }

func (c *Certificate) antCount() int64 { return max(1, int64(len(c.Start.Ants))) }

func (c *Certificate) checkLength() error {
	most := int64(MaxCertifiedSteps)
	if c.Version == 1 || c.antCount() > 1 {
		most = MaxPlainSteps / c.antCount()
	}
	if c.longestLeg() > most {
		return ErrTooLong
	}
	return nil
}

func (c *Certificate) drift() grid.Point {
	d := append(slices.Clone(c.Drift), 0, 0, 0)
	return grid.Point{X: d[0], Y: d[1], Z: d[2]}
}

// checkOrder says whether the steps that c speaks of make sense, and are few enough to check.
func (c *Certificate) checkOrder() error {
	switch start, proof := c.Start.Step, c.Proof; {
	case c.Period < 1 || proof.Steps < c.Period || proof.Steps%c.Period != 0:
		return fmt.Errorf("the proof's %d steps are not a whole number of periods of %d", proof.Steps, c.Period)
	case start < -ant.MaxSteps || c.Onset < start || proof.From < c.Onset || proof.From > ant.MaxSteps:
		return errors.New("the start, the onset and the proof are out of order, or beyond the clock")
	}
	return c.checkLength()
}

// load checks that the claims are in range, and sets up the start.
func (c *Certificate) load() (*ant.Plain, error) {
	l, err := grid.ParseLattice(c.Lattice)
	if err := cmp.Or(err, c.checkOrder()); err != nil {
		return nil, err
	}
	w := &ant.Plain{Setup: ant.Setup{Steps: c.Start.Step, Seed: c.Start.Seed}, Cells: grid.Map{}}
	if w.Collide, err = ant.ParseCollision(cmp.Or(c.Start.Collide, ant.Share.String())); err != nil {
		return nil, err
	}
	if w.Ants, err = c.Ants(); err != nil {
		return nil, err
	}
	if err := w.Check(); err != nil {
		return nil, err
	}
	colours := int64(w.Colours())
	for i, cell := range c.Start.Cells {
		last := max(len(cell)-1, 0)
		p, ok := pointOf(l, cell[:last])
		if !ok || w.Cells[p] != 0 || cell[last] < 1 || cell[last] >= colours {
			return nil, fmt.Errorf("cell %d of the start makes no sense", i+1)
		}
		w.Cells[p] = uint8(cell[last])
	}
	if c.Version == 1 && c.Proof.From-c.Onset >= int64(w.Ants[0].Rule.States()-1)*c.Period+c.Proof.Steps {
		return nil, fmt.Errorf("the proof, from step %d, does not follow the onset, %d", c.Proof.From, c.Onset)
	}
	return w, nil
}

// Ants returns the ants at the start.
func (c *Certificate) Ants() (ants []ant.Ant, err error) {
	l, err := grid.ParseLattice(c.Lattice)
	if err != nil {
		return nil, err
	}
	listed := c.Start.Ants
	lone := CertifiedAnt{Rule: c.Rule, At: coordinates(l, grid.Point{}), Heading: c.Start.Heading, State: c.Start.State}
	switch {
	case listed == nil:
		listed = []CertifiedAnt{lone}
	case len(listed) > MaxAnts:
		return nil, fmt.Errorf("it has more than %d ants", MaxAnts)
	case lone.Rule != "" || lone.Heading != "" || lone.State != 0:
		return nil, errors.New("it has both a lone ant and a list of them")
	case !slices.ContainsFunc(listed, func(a CertifiedAnt) bool { return !a.Dead }):
		return nil, errors.New("it has no living ant")
	}
	for i, a := range listed {
		rule, badRule := ant.ParseRule(l, a.Rule)
		heading, badHeading := ant.ParseHeading(l, a.Heading)
		if err := cmp.Or(badRule, badHeading); err != nil {
			return nil, err
		}
		at, ok := pointOf(l, a.At)
		if !ok {
			return nil, fmt.Errorf("the place of ant %d makes no sense", i+1)
		}
		ants = append(ants, ant.Ant{Rule: rule, At: at, Heading: heading, State: a.State})
		if a.Dead {
			ants[i].Away = ant.Dead
		}
	}
	return ants, nil
}

func pointOf(l grid.Lattice, list []int64) (p grid.Point, ok bool) {
	if len(list) != len(coordinates(l, p)) {
		return p, false
	}
	p = grid.Point{X: list[0], Y: list[1]}
	if len(list) == 3 {
		p.Z = list[2]
	}
	return p, p.In(grid.Shape{Solid: true}.Extent())
}
