package shape

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func builtin(t *testing.T, name string, w, h int) *Problem {
	t.Helper()
	p, err := Builtin(name, w, h)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func optimised(t *testing.T, p *Problem, o Options) *Result {
	t.Helper()
	r, err := Optimise(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !between(got, want-within, want+within) {
		t.Errorf("%s is %.8g, want %.8g", what, got, want)
	}
}

// The figures are those of the 88-line program of Andreassen and others (2011).
func TestPublishedFigures(t *testing.T) {
	p := builtin(t, "mbb", 60, 20)
	r, err := Analyse(t.Context(), p, slices.Repeat([]float64{0.5}, 1200))
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the uniform beam's compliance", r.Compliance, 1007.0221, 5e-5)
	for filter, want := range map[Filter]float64{Sensitivity: 216.81, Density: 233.71} {
		r := optimised(t, p, Options{Method: SIMP, Filter: filter, Radius: 2.4})
		near(t, string(filter), r.Compliance, want, 0.01)
		near(t, "the volume", r.Volume, 0.5, 1e-3)
	}
}

func TestAutomatonMakesSoundDesigns(t *testing.T) {
	for _, name := range Builtins() {
		t.Run(name, func(t *testing.T) {
			p := builtin(t, name, 0, 0)
			r := optimised(t, p, Options{})
			if !r.Converged || r.Iterations > 60 || name == "mbb" && r.Compliance > 195 {
				t.Errorf("compliance %g after %d iterations; converged: %t", r.Compliance, r.Iterations, r.Converged)
			}
			for _, s := range r.History {
				near(t, "the volume", s.Volume, 0.5, 1e-6)
			}
			cut := Problem{Width: p.Width, Height: p.Height, Regions: make([]Region, len(r.Density))}
			for i, x := range r.Density {
				if x < 0.5 {
					cut.Regions[i] = Empty
				}
				if p.region(i) == Solid && x != 1 || p.region(i) == Empty && x != 0 {
					t.Fatalf("the fixed cell %d has density %g", i, x)
				}
			}
			// A checkerboard is made of corner joints.
			for i, c, w := 0, cut.Regions, p.Width; i+w+1 < len(c); i++ {
				if i%w < w-1 && c[i] == c[i+w+1] && c[i+1] == c[i+w] && c[i] != c[i+1] {
					t.Errorf("a corner joint at (%d, %d)", i%w+1, i/w+1)
				}
			}
			if _, n := cut.pieces(); n != 1 {
				t.Errorf("the design is in %d pieces", n)
			}
			again, err := Analyse(t.Context(), p, r.Density)
			if err != nil {
				t.Fatal(err)
			}
			near(t, "the compliance of the densities", again.Compliance, r.Compliance, 1e-6)
		})
	}
}

func TestRealUnitsAndLoadCases(t *testing.T) {
	// A steel bar of 40×10×2 mm, pulled by 1000 N and pushed by 2000 N.
	pull := func(f float64) []Load { return []Load{{8, 0, f / 4, 0}, {8, 1, f / 2, 0}, {8, 2, f / 4, 0}} }
	r := optimised(t, &Problem{Width: 8, Height: 2, Young: 200e3, CellSize: 5, Thickness: 2,
		Supports: []Support{{0, 0, true, true}, {0, 1, true, false}, {0, 2, true, false}},
		Cases:    []Case{{Weight: 3, Loads: pull(1000)}, {Loads: pull(-2000)}}}, Options{Volume: 1})
	near(t, "the stress", r.PeakStress, 100, 1e-6)
	near(t, "the deflection", r.PeakDeflection, 0.02, 1e-9)
	near(t, "the compliance", r.Compliance, 3*10+40, 1e-6)
}

func TestInterruptionKeepsTheDesign(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := Optimise(ctx, builtin(t, "mbb", 12, 4), Options{Each: func(r *Result) error {
		if r.Iterations == 3 {
			cancel()
		}
		return nil
	}})
	if !errors.Is(err, context.Canceled) || r == nil || r.Iterations != 3 || r.PeakStress == 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

// An impatientContext ends once it has been asked so many times.
type impatientContext struct {
	context.Context
	patience int
}

func (c *impatientContext) Err() error {
	if c.patience--; c.patience < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptionAnywhereKeepsAWholeIteration(t *testing.T) {
	for _, o := range []Options{{MinMember: 4}, {Method: SIMP, Filter: Density}} {
		p, kept := builtin(t, "mbb", 12, 4), 0
		for patience := range 60 {
			o.Iterations = 0
			r, err := Optimise(&impatientContext{t.Context(), patience}, p, o)
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("after %d: %v", patience, err)
			} else if r == nil {
				continue
			}
			kept, o.Iterations = kept+1, r.Iterations
			if want := optimised(t, p, o); !slices.Equal(r.Density, want.Density) || r.History[r.Iterations-1].Change != want.History[r.Iterations-1].Change {
				t.Fatalf("after %d, the design is not that of iteration %d", patience, r.Iterations)
			}
		}
		if kept == 0 {
			t.Error("no design was kept")
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*Problem, *Options){
		"not held: no support":   func(p *Problem, _ *Options) { p.Supports = nil },
		"slide up and down":      func(p *Problem, _ *Options) { p.Supports = p.Supports[:5] },
		"slide sideways":         func(p *Problem, _ *Options) { p.Supports = p.Supports[5:] },
		"turn about node (6, 4)": func(p *Problem, _ *Options) { p.Supports = p.Supports[4:] },
		"not held":               func(p *Problem, _ *Options) { p.Regions = slices.Repeat([]Region{0, 0, Empty, 0, 0, 0}, 4) },
		"has no load":            func(p *Problem, _ *Options) { p.Cases = nil },
		"that no support holds":  func(p *Problem, _ *Options) { p.Cases[0].Loads[0] = Load{6, 4, 0, 1} },
		"outside":                func(p *Problem, _ *Options) { p.Cases[0].Loads[0].X = 7 },
		"in an empty region":     func(p *Problem, _ *Options) { p.Regions = slices.Repeat([]Region{Empty}, 24) },
		"solid regions alone":    func(p *Problem, _ *Options) { p.Regions = slices.Repeat([]Region{Solid}, 24) },
		"a volume of NaN":        func(_ *Problem, o *Options) { o.Volume = math.NaN() },
	} {
		p, o := builtin(t, "mbb", 6, 4), Options{}
		spoil(p, &o)
		if _, err := Optimise(t.Context(), p, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLeastMemberSize(t *testing.T) {
	// thin counts the full cells that lie in no full square of 3×3, which a disc of 5 always holds.
	thin := func(o Options) (n int) {
		const w, h = 60, 20
		x := optimised(t, builtin(t, "mbb", w, h), o).Density
		left := slices.Clone(x)
		for centre := range x {
			var square []int
			for i := range 9 {
				square = append(square, min(max(centre/w+i/3-1, 0), h-1)*w+min(max(centre%w+i%3-1, 0), w-1))
			}
			if !slices.ContainsFunc(square, func(i int) bool { return x[i] < 0.5 }) {
				for _, i := range square {
					left[i] = 0
				}
			}
		}
		return len(slices.DeleteFunc(left, func(x float64) bool { return x < 0.5 }))
	}
	if plain, thick := thin(Options{}), thin(Options{MinMember: 5}); thick*3 >= plain {
		t.Errorf("%d cells are in thin members, against %d without a least size", thick, plain)
	}
}

func TestSparseMaterialIsNotAtRestAtOnce(t *testing.T) {
	r := optimised(t, builtin(t, "mbb", 30, 10), Options{Volume: 0.01})
	if start := r.History[0].Compliance; r.Compliance > start/2 {
		t.Errorf("%d iterations took the compliance from %g to %g", r.Iterations, start, r.Compliance)
	}
}

func TestStressesOnTheWayAreThoseOfAShorterRun(t *testing.T) {
	p := builtin(t, "mbb", 12, 4)
	optimised(t, p, Options{Iterations: 5, EachStress: true, Each: func(r *Result) error {
		want := optimised(t, p, Options{Iterations: r.Iterations})
		near(t, "the peak stress", r.PeakStress, want.PeakStress, 1e-3*want.PeakStress)
		near(t, "the deflection", r.PeakDeflection, want.PeakDeflection, 1e-3*want.PeakDeflection)
		return nil
	}})
}

// The manual promises these to a part in a million on any processor.
func TestFiguresAreTheSameOnEveryProcessor(t *testing.T) {
	for method, want := range map[Method]struct {
		iterations int
		compliance float64
	}{Automaton: {44, 192.46347048}, SIMP: {106, 216.81366285}} {
		r, err := Optimise(context.Background(), builtin(t, "mbb", 0, 0), Options{Method: method})
		if err != nil {
			t.Fatal(err)
		} else if r.Iterations != want.iterations || math.Abs(r.Compliance/want.compliance-1) > 1e-6 {
			t.Errorf("%s: compliance %.9f after %d iterations, want %v", method, r.Compliance, r.Iterations, want)
		}
	}
}
