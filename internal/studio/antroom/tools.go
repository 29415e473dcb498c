package antroom

import (
	"image"
	"iter"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// The tools.
const (
	moveTool  = "move"
	paintTool = "paint"
	eraseTool = "erase"
	antTool   = "ant"
)

const maxBrush = 9

// A pen is the tool in hand, and its settings. A link leaves them out.
type pen struct {
	tool       string
	ink, brush int64
	heading    ant.Heading
}

func newPen() pen { return pen{tool: moveTool, ink: 1, brush: 1} }

func (p *pen) table(l grid.Lattice) setting.Table {
	heading := func(text string) (ant.Heading, error) { return ant.ParseHeading(l, text) }
	name := func(h ant.Heading) string { return (h % ant.Heading(ant.Headings(l))).Name(l) }
	return setting.Table{
		setting.Of(&p.tool, "tool", setting.OneOf(moveTool, paintTool, eraseTool, antTool), ""),
		setting.Of(&p.ink, "ink", setting.Whole[int64](1, ant.MaxColours-1), ""),
		setting.Of(&p.brush, "brush", setting.Whole[int64](1, maxBrush), ""),
		setting.Of(&p.heading, "heading", setting.New("", heading).Shown(name), ""),
	}
}

// A stroke is a drag that paints.
type stroke struct {
	at   image.Point
	seen map[grid.Point]bool
	kept bool // an edit holds its first cells
}

// point does what a person has done on the picture.
func (r *room) point(a stage.Action) error {
	c := r.lens.Camera
	if c.Width == 0 {
		return nil
	}
	at := image.Pt(max(0, min(a.X, c.Width-1)), max(0, min(a.Y, c.Height-1)))
	switch {
	case a.Kind == stage.Pan:
		r.lens.Pan(image.Pt(a.X, a.Y))
		r.lens.move(r.lens.Camera, r.run.world.Lattice())
	case a.Kind == stage.Zoom:
		r.lens.Zoom(a.Steps, at)
		r.lens.move(r.lens.Camera, r.run.world.Lattice())
	case !r.run.arrived():
		r.stroke = nil
	case a.Kind == stage.Tap && r.pen.tool == antTool:
		return r.change(edit{kind: toggleAnt, value: uint8(r.pen.heading), cells: []grid.Point{c.CellAt(at)}}, false)
	case a.Kind == stage.Down && r.gesture() == stage.Drawing:
		r.stroke = &stroke{at: at, seen: map[grid.Point]bool{}}
		return r.paintTo(at)
	case a.Kind == stage.Drag && r.stroke != nil:
		return r.paintTo(at)
	case a.Kind == stage.Up && r.stroke != nil:
		defer func() { r.stroke = nil }()
		return r.paintTo(at)
	}
	return nil
}

func (r *room) gesture() stage.Gesture {
	if r.pen.tool == paintTool || r.pen.tool == eraseTool {
		return stage.Drawing
	}
	return stage.Panning
}

// paintTo carries the stroke on in a straight line.
func (r *room) paintTo(to image.Point) error {
	s, w := r.stroke, r.run.world
	e := edit{value: uint8(r.inkInUse())}
	if r.pen.tool == eraseTool {
		e.value = 0
	}
	way := to.Sub(s.at)
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := range length + 1 {
		centre := r.lens.Camera.CellAt(s.at.Add(way.Mul(i).Div(length)))
		for p := range brush(w.Lattice(), centre, r.pen.brush) {
			if !s.seen[p] && p.In(w.Cells().Shape().Extent()) && w.Cells().At(p) != e.value {
				s.seen[p] = true
				e.cells = append(e.cells, p)
			}
		}
	}
	if err := r.change(e, s.kept); err != nil {
		r.stroke = nil
		return err
	}
	s.at = to
	s.kept = s.kept || len(e.cells) > 0
	return nil
}

// brush yields the cells of a disc of that odd width.
func brush(l grid.Lattice, centre grid.Point, width int64) iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		reach := width / 2
		for y := -reach; y <= reach; y++ {
			for x := -reach; x <= reach; x++ {
				distance := x*x + y*y
				if l == grid.Hex {
					distance -= x * y
				}
				if distance <= reach*(reach+1) && !yield(centre.Add(grid.Point{X: x, Y: y})) {
					return
				}
			}
		}
	}
}

func (r *room) change(e edit, extends bool) error {
	r.stop = ant.Done
	return r.run.change(e, extends)
}

func (r *room) inkInUse() int64 { return min(r.pen.ink, int64(r.run.world.Colours()-1)) }

func (r *room) drawingSection() stage.Section {
	w := r.run.world
	ink := stage.Whole("ink", "Paint with colour", r.inkInUse(), 1, max(2, int64(w.Colours()-1)))
	width := stage.Whole("brush", "Brush width", r.pen.brush, 1, maxBrush)
	width.Step = 2
	heading := stage.Select.Of("heading", "New ants face", "")
	for h := range ant.Heading(ant.Headings(w.Lattice())) {
		heading.Choices = append(heading.Choices, stage.Choices(h.Name(w.Lattice()))...)
	}
	heading.Value = heading.Choices[int(r.pen.heading)%len(heading.Choices)].Value
	return stage.Section{Title: "Drawing", Folded: true, Controls: []stage.Control{
		ink.DisabledIf(w.Colours() <= 2).Halved(), width.Halved(), heading,
		stage.NewButton("wipe", "Clear the drawing", "clear", "").DisabledIf(len(r.run.edits) == 0),
	}}
}
