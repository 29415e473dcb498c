package part_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

func makePart(t *testing.T, text string, o part.Options) (*part.Part, error) {
	t.Helper()
	drawing, err := plan.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	problem, err := drawing.Problem(nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	design, err := shape.Optimise(t.Context(), problem, shape.Options{Volume: o.Volume})
	if err != nil {
		t.Fatal(err)
	}
	spec, err := drawing.Spec(nil, problem)
	if err != nil {
		t.Fatal(err)
	}
	return part.Make(t.Context(), spec, problem, design, o)
}

const (
	bar    = "width = 200\nheight = 20\ncell = 4\nthickness = 5\nmaterial = {name = 'steel', poisson = 0.0}\n"
	pulled = "support = [{edge = 'left'}]\nload = [{edge = 'right', force = [1000, 0]}]\n"
)

func TestTextbookFigures(t *testing.T) {
	for name, c := range map[string]struct {
		text                      string
		deflection, stress, slack float64
	}{
		"FL/EA and F/A": {bar + pulled, 1000 * 200 / (210e3 * 100), 10, 1e-6},
		// Timoshenko's beam: FL³/3EI + 6FL/5GA, and My/I.
		"a cantilever": {bar + "support = [{edge = 'left'}]\nload = [{edge = 'right', force = [0, 100]}]", 0.38095 + 0.00229, 60, 0.04},
		// A hole of half the strip's width multiplies the stress beside it by 2.16, less a little for the gauge.
		"a hole in a strip": {bar + pulled + "empty = [{at = [100, 10], radius = 5}]", 0, 2.16 * 20, 0.04},
	} {
		p, err := makePart(t, c.text, part.Options{Volume: 1})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if c.deflection > 0 && math.Abs(p.PeakDeflection/c.deflection-1) > min(c.slack, 0.005) || math.Abs(p.PeakStress/c.stress-1) > c.slack {
			t.Errorf("%s: deflection %g and stress %g, want %g and %g", name, p.PeakDeflection, p.PeakStress, c.deflection, c.stress)
		}
	}
}

func TestANarrowGapStaysOpen(t *testing.T) {
	needs.Slow(t)
	// A slit leaves two leaves of half the depth, and only the upper one is loaded: 8 times the deflection.
	const text = bar + "support = [{edge = 'left'}]\nload = [{from = [200, 0], to = [200, 9], force = [0, 100]}]\n" +
		"empty = [{from = [0.5, 9.99], to = [200, 10.01]}]"
	p, err := makePart(t, strings.Replace(text, "cell = 4", "cell = 2", 1), part.Options{Volume: 1})
	if err != nil || math.Abs(p.PeakDeflection/(8*0.38095)-1) > 0.01 {
		t.Errorf("got %+v, %v", p.PeakDeflection, err)
	}
}

func TestWhatBearsNothingIsJoinedOn(t *testing.T) {
	needs.Slow(t)
	const text = "width = 60\nheight = 30\ncell = 2\nsupport = [{from = [0, 0], to = [0, 6]}, {at = [56, 27]}]\n" +
		"load = [{from = [10, 0], to = [10, 4], force = [1, 0]}]\nsolid = [{from = [20, 26], to = [24, 30]}]"
	p, err := makePart(t, text, part.Options{Volume: 0.2})
	if err != nil {
		t.Fatal(err)
	}
	cover := p.Cover(240, 120, 4)
	if cover.AlphaAt(4*56, 4*27).A < 200 || cover.AlphaAt(4*22, 4*28).A < 200 || p.Area > 0.2*60*30 {
		t.Errorf("an area of %g lacks the far pin or the solid", p.Area)
	}
}

func TestMembersOfAGivenWidth(t *testing.T) {
	const text = "width = 60\nheight = 30\ncell = 1.5\nsupport = [{edge = 'left'}]\nload = [{at = [60, 15], force = [0, 1]}]"
	p, err := makePart(t, text, part.Options{Volume: 0.5, Member: 4, Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	if p.Thinnest < 3.85 {
		t.Errorf("the thinnest member is %g", p.Thinnest)
	}
	if _, err = makePart(t, text, part.Options{Volume: 0.1, Member: 20, Strict: true}); !errors.Is(err, part.ErrUnsound) {
		t.Errorf("members that cannot fit gave %v", err)
	}
}

// The densities hold the shelf's back end on a strut too faint for the outline, which then has a safety factor of 0.7.
func TestALoadDoesNotHangOnASliver(t *testing.T) {
	needs.Slow(t)
	const text = `width = 150
height = 50
cell = 1
thickness = 6
material = {name = 'aluminium'}
solid = [{edge = 'top'}, {at = [18.75, 12.5], radius = 8.25}, {at = [18.75, 37.5], radius = 8.175}]
empty = [{at = [18.75, 12.5], radius = 3.25}, {at = [18.75, 37.5], radius = 3.175}]
support = [{at = [18.75, 12.5], radius = 3.25}, {at = [18.75, 37.5], radius = 3.175}]
load = [{edge = 'top', force = [0, 300], case = 'a'}, {from = [137.5, 0], to = [150, 0], force = [-200, 500], case = 'b'}]`
	p, err := makePart(t, text, part.Options{Volume: 0.35})
	if err != nil {
		t.Fatal(err)
	}
	if p.SafetyFactor < 2 {
		t.Errorf("the safety factor is %.2f, least at %v", p.SafetyFactor, p.PeakAt)
	}
}
