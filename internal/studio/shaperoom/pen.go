package shaperoom

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

const (
	toolFixed, toolRoller, toolLoad = "fixed", "roller", "load"
	toolEmpty, toolSolid, toolErase = "empty", "solid", "erase"

	// In pixels of the page: how near counts as on, and the shortest drag.
	reach, slack = 14, 8
)

// A pen is the tool in hand, and its stroke.
type pen struct {
	tool, roller, area string
	spread, alone      bool

	down     bool
	from, to vec  // in pixels
	erased   bool // by this stroke, which is undone as one
}

func (r *room) stroke(a stage.Action) error {
	p, at := &r.pen, vec{float64(a.X), float64(a.Y)}
	if a.Kind == stage.Down && r.canvas != nil && !errors.Is(r.problem.obstacle, errNoPainting) {
		r.layOut(r.sheet.view)
		p.down, p.from, p.erased = r.sheet.inReach(at), at, false
	}
	if !p.down {
		return nil
	}
	p.to = at.most(vec{}).least(vec{float64(r.canvas.Rect.Dx()), float64(r.canvas.Rect.Dy())})
	p.down = a.Kind != stage.Up
	if p.tool == toolErase && p.down {
		return r.erase(at, a.Kind == stage.Down)
	}
	if m, ok := r.sketch(); ok && !p.down {
		return r.change(r.problem.with(m, p.alone))
	}
	return nil
}

// snap returns the node nearest to a pixel. Edges, middle lines and the sides of areas attract it.
func (r *room) snap(at vec) vec {
	s := &r.sheet
	at = s.cell(at).most(vec{}).least(s.cells)
	best := vec{math.Round(at.x), math.Round(at.y)}
	gap := vec{1, 1}.times(min(slack*s.view.Ratio/s.scale, min(s.cells.x, s.cells.y)/8))
	attract := func(to vec) {
		if d := math.Abs(to.x - at.x); d < gap.x {
			best.x, gap.x = math.Round(to.x), d
		}
		if d := math.Abs(to.y - at.y); d < gap.y {
			best.y, gap.y = math.Round(to.y), d
		}
	}
	for _, to := range []vec{{}, s.cells, s.cells.times(0.5)} {
		attract(to)
	}
	for _, m := range r.problem.marks {
		attract(m.low)
		attract(m.high)
	}
	return best.least(s.cells)
}

// sketch returns the mark that the stroke would make if it ended now.
func (r *room) sketch() (m mark, ok bool) {
	p, s := &r.pen, &r.sheet
	from, to, drag := r.snap(p.from), r.snap(p.to), p.to.minus(p.from)
	tapped := drag.length() < slack*s.view.Ratio
	onSide := (from.x == 0 || from.x == s.cells.x) && from.y > 0 && from.y < s.cells.y
	m = mark{tool: p.tool, low: from, high: from}
	switch p.tool {
	case toolErase:
		return m, false
	case toolEmpty, toolSolid:
		switch {
		case tapped:
			m.radius = max(2, math.Round(min(s.cells.x, s.cells.y)/10))
		case p.area == "disc":
			m.radius = max(1, math.Round(drag.length()/s.scale))
		default:
			m.low, m.high = from.least(to), from.most(to)
		}
		return m, true
	case toolLoad:
		m.force, m.arrow = vec{0, 1}, 1
		if !tapped {
			// Within these sizes the usual force stays as it is, so no arrow changes its length.
			least := 0.1
			if largestForce(r.problem.marks) == 0 {
				least = 0.4
			}
			m.arrow = min(max(math.Round(10*math.Pow(drag.length()/s.arrowLength(1), 2))/10, least), 3)
			angle := math.Round(math.Atan2(drag.y, drag.x)/(math.Pi/12)) * math.Pi / 12
			m.force = vec{math.Cos(angle), math.Sin(angle)}
		}
		m.force = vec{math.Round(m.force.x * m.arrow * 1e3), math.Round(m.force.y * m.arrow * 1e3)}
		m.force = m.force.times(usualForce(r.problem.marks) / 1e3)
		if p.spread && onSide {
			m.low.y, m.high.y = 0, s.cells.y
		} else if p.spread {
			m.low.x, m.high.x = 0, s.cells.x
		}
	default:
		if math.Abs(drag.x) > math.Abs(drag.y) {
			to.y = from.y
		} else {
			to.x = from.x
		}
		if !tapped {
			m.low, m.high = from.least(to), from.most(to)
		}
		m.holdsX = p.roller == "x" || p.roller == "auto" && (onSide && m.low == m.high || m.high.y > m.low.y)
	}
	// A point in a round hole is a bolt, which bears on its rim.
	for _, hole := range r.problem.marks {
		if m.low == m.high && hole.tool == toolEmpty && hole.radius > 0 && hole.distance(s.cell(p.from)) == 0 {
			m.low, m.high, m.radius = hole.low, hole.high, hole.radius
		}
	}
	return m, true
}

// with returns the problem with another mark. A load that is alone has a case of its own.
func (p problem) with(m mark, alone bool) problem {
	p = p.draft()
	q, cell := &p.Plan, p.Mesh.CellSize
	// The last node stands for the domain's true edge, and so is the last on any cells.
	inMM := func(node float64, last int, edge plan.Length) float64 {
		if node == float64(last) && p.Painting == nil {
			return float64(edge)
		}
		return node * cell
	}
	w, h := p.Mesh.Width, p.Mesh.Height
	place := box(inMM(m.low.x, w, q.Width), inMM(m.low.y, h, q.Height),
		inMM(m.high.x, w, q.Width), inMM(m.high.y, h, q.Height))
	place.Radius = tidy(plan.Length(m.radius * cell))
	for _, name := range []string{"left", "right", "top", "bottom"} {
		edge := plan.Place{Edge: name}
		if b, _ := edge.Box(p.Mesh); b == [4]float64{m.low.x, m.low.y, m.high.x, m.high.y} {
			place = edge
		}
	}
	switch m.tool {
	case toolSolid:
		q.Solid = append(q.Solid, place)
	case toolEmpty:
		q.Empty = append(q.Empty, place)
	case toolFixed:
		q.Support = append(q.Support, plan.Support{Place: place})
	case toolRoller:
		q.Support = append(q.Support, plan.Support{Place: place, Hold: map[bool]string{true: "x", false: "y"}[m.holdsX]})
	case toolLoad:
		// Adding 0 turns a negative zero positive.
		force := []plan.Force{tidy(plan.Force(m.force.x)) + 0, tidy(plan.Force(m.force.y)) + 0}
		load := plan.Load{Place: place, Force: force}
		if _, loads := p.Painting.Meanings(nil, q.Load); len(loads) > 0 {
			load.Case = loads[0].Case
			for n := 2; alone && hasCase(loads, load.Case) && n <= shape.MaxCases; n++ {
				load.Case = fmt.Sprint("case ", n)
			}
		}
		q.Load = append(q.Load, load)
	}
	return p
}

func hasCase(loads []plan.Load, name string) bool {
	return slices.ContainsFunc(loads, func(l plan.Load) bool { return strings.EqualFold(l.Case, name) })
}

// without returns the problem less one of its marks.
func (p problem) without(m mark) problem {
	p = p.draft()
	switch q := &p.Plan; m.tool {
	case toolSolid:
		q.Solid = slices.Delete(q.Solid, m.index, m.index+1)
	case toolEmpty:
		q.Empty = slices.Delete(q.Empty, m.index, m.index+1)
	case toolLoad:
		q.Load = slices.Delete(q.Load, m.index, m.index+1)
		_, loads := p.Painting.Meanings(nil, q.Load)
		maps.DeleteFunc(q.Weights, func(name string, _ float64) bool { return !hasCase(loads, name) })
	default:
		q.Support = slices.Delete(q.Support, m.index, m.index+1)
	}
	return p
}

// erase removes the nearest symbol or, at the start of a stroke, the area under it.
func (r *room) erase(at vec, starting bool) error {
	s := &r.sheet
	var found *mark
	nearest := reach * s.view.Ratio
	for _, m := range r.problem.marks {
		var distance float64
		switch {
		case !m.isArea():
			distance = s.fromSymbol(m, at)
		case starting && m.distance(s.cell(at))*s.scale < nearest/2:
			distance = 0.99 * reach * s.view.Ratio
		default:
			continue
		}
		// Of two that are as near, the smaller would otherwise be out of reach.
		isSmaller := found == nil || m.size().length() <= found.size().length()
		if m.index >= 0 && (distance < nearest || distance == nearest && isSmaller) {
			found, nearest = &m, distance
		}
	}
	if found == nil {
		return nil
	}
	apply := r.change
	if r.pen.erased {
		apply = r.adopt
	}
	err := apply(r.problem.without(*found))
	r.pen.erased = true
	// What lay under the mark is spared, so the stroke ends if that is all that it could reach next.
	r.pen.down = !slices.ContainsFunc(r.problem.marks, func(m mark) bool {
		return !m.isArea() && s.fromSymbol(m, at) < 2*reach*s.view.Ratio
	})
	return err
}
