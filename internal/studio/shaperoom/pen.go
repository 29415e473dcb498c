package shaperoom

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

const (
	toolFixed, toolRoller, toolLoad = "fixed", "roller", "load"
	toolEmpty, toolSolid, toolErase = "empty", "solid", "erase"
	toolPick                        = "pick"

	// In pixels of the page: how near counts as on, and the shortest drag.
	reach, slack = 14, 8
)

// A pen is the tool in hand, and its stroke.
type pen struct {
	tool, roller, area string
	spread, alone      bool
	picked             string     // the name of a mark
	force              plan.Force // of the last load that was erased, which the next takes if it is the only one

	down     bool
	from, to vec // in pixels
}

var usualPen = pen{tool: toolLoad, roller: "auto", area: "box"}

func (p *pen) table() setting.Table {
	tool := setting.OneOf(toolPick, toolFixed, toolRoller, toolLoad, toolEmpty, toolSolid, toolErase)
	return setting.Table{
		setting.Of(&p.tool, "tool", tool, "").Then(func() { p.down = false }),
		setting.Of(&p.roller, "roller", setting.OneOf("auto", "x", "y"), "").Labelled("New rollers hold"),
		setting.Of(&p.area, "area", setting.OneOf("box", "disc"), "").Labelled("New areas"),
		setting.Of(&p.spread, "spread", setting.OnOff(), "").Labelled("Spread new loads from end to end"),
		setting.Of(&p.alone, "alone", setting.OnOff(), "").Labelled("Each new load is a case of its own"),
		setting.Of(&p.force, "next-force", setting.New("FORCE", parseStrength), ""),
	}
}

func (r *room) stroke(a stage.Action) error {
	p, at := &r.pen, vec{float64(a.X), float64(a.Y)}
	if a.Kind == stage.Down && r.canvas != nil && !errors.Is(r.problem.obstacle, errNoPainting) {
		r.layOut(r.sheet.view)
		p.down, p.from = r.sheet.inReach(at), at
		if p.tool == toolPick {
			p.picked = ""
			if m, ok := r.under(at, true); ok {
				p.picked = m.name()
			}
		}
	}
	if !p.down {
		return nil
	}
	p.to = at.most(vec{}).least(vec{float64(r.canvas.Rect.Dx()), float64(r.canvas.Rect.Dy())})
	p.down = a.Kind != stage.Up
	if p.tool == toolErase && p.down {
		return r.erase(at, a.Kind == stage.Down)
	}
	m, ok := r.sketch()
	switch {
	case !ok || p.down:
		return nil
	case p.tool == toolPick:
		return r.adopt(r.problem.dragged(m))
	}
	drawn, name := r.problem.with(m, p.alone)
	if err := r.adopt(drawn); err != nil {
		return err
	}
	p.picked = name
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
	case toolPick:
		m, ok = r.picked()
		return r.carried(m, drag), ok && !tapped
	case toolEmpty, toolSolid:
		switch {
		case tapped:
			m.radius = r.problem.roundRadius(max(2, min(s.cells.x, s.cells.y)/10))
			if p.tool == toolEmpty {
				m.low = rimmed(from, m.radius, r.problem.bounds().times(1/r.problem.Mesh.CellSize))
				m.high = m.low
			}
		case p.area == "disc":
			m.radius = r.problem.roundRadius(max(1, drag.length()/s.scale))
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
		if largestForce(r.problem.marks) == 0 && p.force > 0 {
			m.force = m.force.direction().times(float64(p.force))
		} else {
			m.force = m.force.times(usualForce(r.problem.marks) / 1e3)
		}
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
	return r.seated(m, s.cell(p.from)), true
}

// roundRadius returns about so many cells, for a diameter that is a round number of millimetres.
func (p *problem) roundRadius(cells float64) float64 {
	across := 2 * p.Mesh.CellSize
	step := math.Pow10(int(math.Floor(math.Log10(across))))
	return math.Round(math.Round(cells)*across/step) * step / across
}

// seated makes a bolt of a support or a load at a point, if that was put in a round hole. It bears on the rim.
func (r *room) seated(m mark, at vec) mark {
	for _, hole := range r.problem.marks {
		isPoint := m.low == m.high && m.radius == 0 && !m.isArea()
		if isPoint && hole.tool == toolEmpty && hole.radius > 0 && hole.distance(at) == 0 {
			m.low, m.high, m.radius = hole.low, hole.high, hole.radius
		}
	}
	return m
}

// carried returns a mark after a drag of so many pixels. It stays in line unless it is dragged out of it.
func (r *room) carried(m mark, drag vec) mark {
	s, size := &r.sheet, m.size()
	aim := s.pixel(m.low).plus(drag)
	to := r.snap(aim).least(s.cells.minus(size))
	if math.Abs(drag.x) < slack*s.view.Ratio {
		to.x = m.low.x
	}
	if math.Abs(drag.y) < slack*s.view.Ratio {
		to.y = m.low.y
	}
	m.low, m.high = to, to.plus(size)
	return r.seated(m, s.cell(aim))
}

// inMM returns the place of a node. The last stands for the domain's true edge, and so is the last on any cells.
func (p *problem) inMM(node vec) vec {
	at, bounds := node.times(p.Mesh.CellSize), p.bounds()
	if node.x == float64(p.Mesh.Width) {
		at.x = bounds.x
	}
	if node.y == float64(p.Mesh.Height) {
		at.y = bounds.y
	}
	return at
}

// with returns the problem with another mark, and its name. A load that is alone has a case of its own.
func (p problem) with(m mark, alone bool) (problem, string) {
	p = p.draft()
	q := &p.Plan
	place := p.placeOf(p.inMM(m.low), p.inMM(m.high), m.radius*p.Mesh.CellSize)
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
	m.index = len(p.placesOf(m.tool)) - 1
	p.keepRim(p.place(m))
	return p, m.name()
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

// under returns the symbol nearest to a pixel or else, if areas count, the one under it.
func (r *room) under(at vec, areas bool) (found mark, ok bool) {
	s := &r.sheet
	nearest := reach * s.view.Ratio
	for _, m := range r.problem.marks {
		var distance float64
		switch {
		case !m.isArea():
			distance = s.fromSymbol(m, at)
		case areas && m.distance(s.cell(at))*s.scale < nearest/2:
			distance = 0.99 * reach * s.view.Ratio
		default:
			continue
		}
		// Of two that are as near, the smaller would otherwise be out of reach.
		isSmaller := !ok || m.size().length()+2*m.radius <= found.size().length()+2*found.radius
		if m.index >= 0 && (distance < nearest || distance == nearest && isSmaller) {
			found, nearest, ok = m, distance, true
		}
	}
	return found, ok
}

// remove takes a mark away.
func (r *room) remove(m mark) error {
	if err := r.adopt(r.problem.without(m)); err != nil {
		return err
	}
	r.pen.picked = ""
	if force := m.force.length(); force >= 1e-6 && force <= 1e12 {
		r.pen.force = plan.Force(force)
	}
	return nil
}

// erase removes the nearest symbol or, at the start of a stroke, the area under it.
func (r *room) erase(at vec, starting bool) error {
	s := &r.sheet
	found, ok := r.under(at, starting)
	if !ok {
		return nil
	}
	err := r.remove(found)
	// What lay under the mark is spared, so the stroke ends if that is all that it could reach next.
	r.pen.down = !slices.ContainsFunc(r.problem.marks, func(m mark) bool {
		return !m.isArea() && s.fromSymbol(m, at) < 2*reach*s.view.Ratio
	})
	return err
}
