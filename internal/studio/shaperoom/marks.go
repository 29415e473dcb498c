package shaperoom

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

// A vec is a place or a direction, in cells or in pixels.
type vec struct{ x, y float64 }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k} }
func (a vec) stretched(b vec) vec { return vec{a.x * b.x, a.y * b.y} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) across() vec         { return vec{-a.y, a.x} }
func (a vec) direction() vec      { return a.times(1 / max(a.length(), 1e-150)) }
func (a vec) least(b vec) vec     { return vec{min(a.x, b.x), min(a.y, b.y)} }
func (a vec) most(b vec) vec      { return vec{max(a.x, b.x), max(a.y, b.y)} }

// fromLine returns how far a is from the line between two ends.
func (a vec) fromLine(from, to vec) float64 {
	along := to.minus(from)
	share := min(max(a.minus(from).dot(along)/(along.dot(along)+1e-9), 0), 1)
	return a.minus(from.plus(along.times(share))).length()
}

// tidy drops the digits that only rounding has made.
func tidy[N ~float64](v N) N {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(v), 'g', 7, 64), 64)
	return N(short)
}

// A mark is a support, a load or an area, in cells.
type mark struct {
	tool      string // that draws its kind
	index     int    // in the plan's list of that kind, or -1 if it is painted
	low, high vec
	radius    float64
	holdsX    bool    // of a roller
	force     vec     // of a load
	arrow     float64 // its size against the usual force
	loadCase  int
}

func (m mark) isArea() bool { return m.tool == toolEmpty || m.tool == toolSolid }
func (m mark) size() vec    { return m.high.minus(m.low) }
func (m mark) middle() vec  { return m.low.plus(m.high).times(0.5) }

// distance returns how far a place is from the mark.
func (m mark) distance(at vec) float64 {
	return max(0, at.minus(at.most(m.low).least(m.high)).length()-m.radius)
}

// largestForce returns the size of the largest load among marks.
func largestForce(marks []mark) (largest float64) {
	for _, m := range marks {
		largest = max(largest, m.force.length())
	}
	return largest
}

// usualForce returns the power of ten that an arrow of the usual length stands for.
func usualForce(marks []mark) float64 {
	if largest := largestForce(marks); largest > 0 {
		return math.Pow10(int(math.Round(math.Log10(largest))))
	}
	return 1
}

// marksOf returns what can be shown of a plan, with what lies on top last.
func marksOf(p *plan.Plan, painting *plan.Painting, mesh *shape.Problem) (marks []mark) {
	add := func(m mark, place plan.Place) {
		if place.Paint != "" {
			patches := painting.Patches(place.Paint)
			for _, b := range patches[:min(len(patches), 20)] {
				m.index = -1
				m.low, m.high = vec{float64(b.Min.X), float64(b.Min.Y)}, vec{float64(b.Max.X), float64(b.Max.Y)}
				marks = append(marks, m)
			}
		} else if b, err := place.Box(mesh); err == nil {
			from, to := vec{b[0], b[1]}, vec{b[2], b[3]}
			m.low, m.high = from.least(to), from.most(to)
			m.radius = min(max(float64(place.Radius)/mesh.CellSize, 0), float64(mesh.Width+mesh.Height))
			marks = append(marks, m)
		}
	}
	for i, place := range p.Solid {
		add(mark{tool: toolSolid, index: i}, place)
	}
	for i, place := range p.Empty {
		add(mark{tool: toolEmpty, index: i}, place)
	}
	supports, loads := painting.Meanings(p.Support, p.Load)
	for i, s := range supports {
		m := mark{tool: toolFixed, index: i}
		if hold := strings.ToLower(s.Hold); hold == "x" || hold == "y" {
			m.tool, m.holdsX = toolRoller, hold == "x"
		}
		add(m, s.Place)
	}
	var cases []string
	for i, l := range loads {
		name := strings.ToLower(l.Case)
		if !slices.Contains(cases, name) {
			cases = append(cases, name)
		}
		if len(l.Force) == 2 {
			force := vec{float64(l.Force[0]), float64(l.Force[1])}
			add(mark{tool: toolLoad, index: i, force: force, loadCase: slices.Index(cases, name)}, l.Place)
		}
	}
	usual := usualForce(marks)
	for i, m := range marks {
		marks[i].arrow = m.force.length() / usual
	}
	return marks
}
