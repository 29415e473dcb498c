package export_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/fem"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

var (
	problems = flag.Int("problems", 0, "how many random problems to make parts for, if not the usual")
	pixels   = flag.Float64("pixels", 5e4, "how many cells to solve each exported outline on")
)

// randomProblem returns a plate on a wall or on two bolts, with a load on an edge, and perhaps a hole and a slot.
func randomProblem(seed uint64) (text string, across int) {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return math.Round(10*(low+random.Float64()*(high-low))) / 10 }
	h := between(30, 80)
	w := math.Round(h * between(1, 5))
	text = fmt.Sprintf("width = %g\nheight = %g\nthickness = 5\nvolume = %g\nmaterial = {name = 'steel'}\n", w, h, between(0.3, 0.6))
	disc := func(table string, x, y, radius float64) {
		text += fmt.Sprintf("[[%s]]\nat = [%g, %g]\nradius = %g\n", table, x, y, radius)
	}
	box := func(table string, left, top, right, bottom float64) {
		text += fmt.Sprintf("[[%s]]\nfrom = [%g, %g]\nto = [%g, %g]\n", table, left, top, right, bottom)
	}
	if seed%2 == 0 {
		text += "[[support]]\nedge = 'left'\n"
	} else {
		for _, y := range []float64{between(7, 0.3*h), between(0.7*h, h-7)} {
			x, radius := between(7, 10), between(1.5, 3.3)
			disc("empty", x, y, radius)
			disc("support", x, y, radius)
		}
	}
	if seed%4 < 2 {
		x, y := between(0.5*w, 0.8*w), between(6, h-6)
		box("solid", x-6, y-5, x+6, y+5)
		disc("empty", x-2.5, y, between(0.8, 2))
		box("empty", x+1, y-3, x+between(1.5, 4), y+3)
	}
	if seed%4 == 2 {
		disc("empty", between(0.3*w, 0.5*w), between(0.2*h, 0.8*h), between(1, 3))
		box("empty", 0.7*w, 0.5*h, 0.8*w, 0.5*h+between(1, 4))
	}
	if y := between(0, 0.7*h); random.IntN(2) == 0 {
		box("load", w, y, w, y+0.2*h)
	} else {
		box("load", between(0.3*w, 0.9*w), 0, w, 0)
	}
	text += fmt.Sprintf("force = [%g, 200]\n", between(-200, 200))
	return text, int(between(24, 90))
}

func TestRandomProblemsGiveSoundParts(t *testing.T) {
	for seed := range uint64(cmp.Or(*problems, needs.Cases(1, 4))) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			text, across := randomProblem(seed)
			t.Logf("%d cells across\n%s", across, text)
			checkPart(t, text, across)
		})
	}
}

func TestProblemsThatCellsWouldSpoil(t *testing.T) {
	needs.Slow(t)
	for name, across := range map[string]int{"arm": 100, "holes": 50, "link": 70} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile("testdata/" + name + ".toml")
			if err != nil {
				t.Fatal(err)
			}
			checkPart(t, string(text), across)
		})
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// checkPart makes a problem's part, and judges it by its files alone.
func checkPart(t *testing.T, text string, across int) {
	drawing := must(plan.Read(strings.NewReader(text)))
	problem := must(drawing.Problem(nil, across))
	design := must(shape.Optimise(t.Context(), problem, shape.Options{Volume: float64(drawing.Volume)}))
	spec := must(drawing.Spec(nil, problem))
	made, err := part.Make(t.Context(), spec, problem, design, part.Options{Volume: float64(drawing.Volume)})
	if err != nil {
		t.Fatal(err)
	}
	p := export.Part{Loops: made.Loops, Size: part.Point{X: spec.Width, Y: spec.Height}, Thickness: made.Thickness}
	var svg, dxf, stl bytes.Buffer
	if err := errors.Join(export.WriteSVG(&svg, p), export.WriteDXF(&dxf, p), export.WriteSTL(&stl, p)); err != nil {
		t.Fatal(err)
	}
	drawn, pieces := readSVG(t, svg.Bytes())
	if pieces != 1 {
		t.Errorf("the part is in %d pieces", pieces)
	}
	checkGeometry(t, "SVG", drawn, drawing, made)
	checkGeometry(t, "DXF", readDXF(t, dxf.Bytes(), spec.Height), drawing, made)
	checkGeometry(t, "STL", readSTL(t, stl.Bytes(), spec.Height, made.Thickness), drawing, made)

	deflection, stress := solveOnPixels(t, drawn, spec, problem)
	t.Logf("against pixels: deflection %.3f, stress %.3f; regrown %v", made.PeakDeflection/deflection, made.PeakStress/stress, made.Regrown)
	if !near(made.PeakDeflection, deflection, 0.15) {
		t.Errorf("the deflection is %.4g, but %.4g on pixels", made.PeakDeflection, deflection)
	}
	// Pixels show the stress within a gauge only if they are smaller.
	if *pixels >= 1e6 && !near(made.PeakStress, stress, 0.15) {
		t.Errorf("the stress is %.4g, but %.4g on pixels", made.PeakStress, stress)
	}
	if made.Compliance > 2*design.Compliance {
		t.Errorf("the part's compliance is %.4g, and that of its densities %.4g", made.Compliance, design.Compliance)
	}
}

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*want }

func pointOf(pair []plan.Length) point { return point{float64(pair[0]), float64(pair[1])} }

func checkGeometry(t *testing.T, format string, o outline, drawing *plan.Plan, made *part.Part) {
	const hair = 1e-3
	w, h := float64(drawing.Width), float64(drawing.Height)
	room := w * h
	for _, hole := range drawing.Empty {
		if radius := float64(hole.Radius); radius > 0 {
			room -= math.Pi * radius * radius
			for k := range 50 {
				if got := o.reach(pointOf(hole.At), float64(k)); !near(got, radius, 0.005) {
					t.Fatalf("%s: the hole at %v has a radius of %g, not %g", format, hole.At, got, radius)
				}
			}
			continue
		}
		low, high := pointOf(hole.From), pointOf(hole.To)
		room -= (high.x - low.x) * (high.y - low.y)
		for k, want := range []float64{high.x - low.x, high.y - low.y} {
			// Just inside a corner, which shows that it is sharp.
			if got := o.reach(point{low.x + hair, low.y + hair}, float64(k)*math.Pi/2); !near(got+hair, want, 0.001) {
				t.Errorf("%s: the slot at %v measures %g, not %g", format, low, got, want)
			}
		}
	}
	if area := o.area(); area > 1.001*float64(drawing.Volume)*room || !near(area, made.Area, 1e-4) {
		t.Errorf("%s: the area is %g of %g, and is reported as %g", format, area, room, made.Area)
	}
	for _, e := range o {
		if min(e[0].x, e[0].y, w-e[0].x, h-e[0].y) < -hair {
			t.Fatalf("%s: %v is outside the domain", format, e[0])
		}
	}
	var covered []point
	for _, solid := range drawing.Solid {
		low, high := pointOf(solid.From), pointOf(solid.To)
		covered = append(covered, point{low.x + hair, low.y + hair}, point{high.x - hair, high.y - hair})
	}
	for _, load := range drawing.Load {
		low, high := pointOf(load.From), pointOf(load.To)
		for share := 0.01; share < 1; share += 0.049 {
			covered = append(covered, point{low.x + share*(high.x-low.x), low.y + share*(high.y-low.y)})
		}
	}
	for _, p := range covered {
		if !o.holds(point{min(p.x, w-hair), max(p.y, hair)}) {
			t.Errorf("%s: there is no material at %v", format, p)
		}
	}
}

// solveOnPixels returns an outline's peak deflection and stress by another method: square cells, and multigrid.
func solveOnPixels(t *testing.T, o outline, spec *part.Spec, problem *shape.Problem) (deflection, stress float64) {
	h := int(math.Sqrt(*pixels * spec.Height / spec.Width))
	side := spec.Height / float64(h)
	w := int(math.Round(spec.Width / side))
	moduli := make([]float64, w*h)
	for y := range h {
		xs := o.crossings((float64(y) + 0.5) * side)
		for x := range w {
			moduli[y*w+x] = 1e-9
			for len(xs) > 0 && xs[0] < (float64(x)+0.5)*side {
				xs = xs[1:]
			}
			if len(xs)%2 == 1 {
				moduli[y*w+x] = 1
			}
		}
	}
	solid := func(x, y int) bool { return x >= 0 && y >= 0 && x < w && y < h && moduli[y*w+x] == 1 }
	nodes := func(z part.Zone) (found [][2]int) {
		for i := range (w + 1) * (h + 1) {
			x, y := i%(w+1), i/(w+1)
			dx, dy := max(z.Low.X-float64(x)*side, float64(x)*side-z.High.X, 0), max(z.Low.Y-float64(y)*side, float64(y)*side-z.High.Y, 0)
			if math.Hypot(dx, dy) <= z.Radius+0.51*side && (solid(x, y) || solid(x-1, y) || solid(x, y-1) || solid(x-1, y-1)) {
				found = append(found, [2]int{x, y})
			}
		}
		if found == nil {
			t.Fatalf("the part does not touch %v", z)
		}
		return found
	}
	var holds []fem.Hold
	for _, s := range spec.Supports {
		for _, n := range nodes(s.Zone) {
			holds = append(holds, fem.Hold{X: n[0], Y: n[1], InX: s.HoldX, InY: s.HoldY})
		}
	}
	var forces []fem.Force
	for _, l := range spec.Loads {
		loaded := nodes(l.Zone)
		for _, n := range loaded {
			forces = append(forces, fem.Force{X: n[0], Y: n[1], FX: l.Force.X / float64(len(loaded)), FY: l.Force.Y / float64(len(loaded))})
		}
	}
	plate := fem.New(w, h, problem.Poisson, holds)
	plate.SetModuli(moduli)
	state := plate.Load(forces)
	if err := state.Solve(t.Context(), 1e-8); err != nil {
		t.Fatal(err)
	}
	reach := spec.Gauge() / side
	for i := range moduli {
		x, y := i%w, i/w
		if !solid(x, y) {
			continue
		}
		deflection = max(deflection, math.Hypot(state.Displacement(x, y))/(problem.Young*problem.Thickness))
		for corner := range 4 {
			cx, cy, sum, count := x+corner%2, y+corner/2, 0.0, 0.0
			for dy := -int(reach) - 1; dy <= int(reach); dy++ {
				for dx := -int(reach) - 1; dx <= int(reach); dx++ {
					if math.Hypot(float64(dx)+0.5, float64(dy)+0.5) <= max(reach, 1) && solid(cx+dx, cy+dy) {
						sum += fem.VonMises(state.Stress(cx+dx, cy+dy))
						count++
					}
				}
			}
			stress = max(stress, sum/count/(side*problem.Thickness))
		}
	}
	return deflection, stress
}
