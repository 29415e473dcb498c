package antroom

import (
	"image"
	"iter"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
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

// A kit is the tool in hand, and its settings. A link leaves them out.
type kit struct {
	tool       string
	ink, brush int64
	heading    ant.Heading
}

// A stroke is a drag that paints.
type stroke struct {
	at   image.Point
	seen map[grid.Point]bool
	kept bool // an edit holds its first cells
}

// point does what a person has done on the picture.
func (r *room) point(a stage.Action) error {
	c, l := r.lens.camera, r.run.world.Lattice()
	if c.Width == 0 {
		return nil
	}
	at := image.Pt(max(0, min(a.X, c.Width-1)), max(0, min(a.Y, c.Height-1)))
	switch {
	case a.Kind == stage.Pan:
		r.lens.follow = followNothing
		r.lens.move(c.Pan(a.X, a.Y), l)
	case a.Kind == stage.Zoom && r.lens.follow == followAnt:
		r.lens.move(c.Zoom(a.Steps), l)
	case a.Kind == stage.Zoom:
		r.lens.follow = followNothing
		r.lens.move(c.ZoomAbout(a.Steps, at), l)
	case !r.run.arrived():
		r.stroke = nil
	case a.Kind == stage.Tap && r.kit.tool == antTool:
		return r.change(edit{kind: toggleAnt, value: uint8(r.kit.heading), cells: []grid.Point{c.CellAt(at)}}, false)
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
	if r.kit.tool == paintTool || r.kit.tool == eraseTool {
		return stage.Drawing
	}
	return stage.Panning
}

// paintTo carries the stroke on in a straight line.
func (r *room) paintTo(to image.Point) error {
	s, w := r.stroke, r.run.world
	e := edit{value: uint8(r.inkInUse())}
	if r.kit.tool == eraseTool {
		e.value = 0
	}
	way := to.Sub(s.at)
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := range length + 1 {
		for p := range brush(w.Lattice(), r.lens.camera.CellAt(s.at.Add(way.Mul(i).Div(length))), r.kit.brush) {
			if !s.seen[p] && p.In(w.Cells().Shape().Extent()) && w.Cells().At(p) != e.value {
				s.seen[p], e.cells = true, append(e.cells, p)
			}
		}
	}
	if err := r.change(e, s.kept); err != nil {
		r.stroke = nil
		return err
	}
	s.at, s.kept = to, s.kept || len(e.cells) > 0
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

func (r *room) inkInUse() int64 { return min(r.kit.ink, int64(r.run.world.Colours()-1)) }

func (r *room) drawingSection() stage.Section {
	w := r.run.world
	ink := stage.Whole("ink", "Paint with colour", r.inkInUse(), 1, max(2, int64(w.Colours()-1)))
	ink.Disabled = w.Colours() <= 2
	width := stage.Whole("brush", "Brush width", r.kit.brush, 1, maxBrush)
	width.Step = 2
	heading := stage.Control{Kind: stage.Select, Name: "heading", Label: "New ants face", Value: (r.kit.heading % ant.Heading(ant.Headings(w.Lattice()))).Name(w.Lattice())}
	for h := range ant.Heading(ant.Headings(w.Lattice())) {
		heading.Choices = append(heading.Choices, stage.Choices(h.Name(w.Lattice()))...)
	}
	undo, wipe := stage.NewButton("undo", "Undo", "undo", ""), stage.NewButton("wipe", "Undo all", "clear", "")
	undo.Key, undo.Disabled, wipe.Disabled = "z", len(r.run.edits) == 0, len(r.run.edits) == 0
	return stage.Section{Title: "Drawing", Folded: true, Controls: slices.Concat(halves(ink, width), []stage.Control{heading}, halves(undo, wipe))}
}
