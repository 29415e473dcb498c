package shaperoom

import (
	"image"
	"math"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
)

// A scene is all that a picture depends on.
type scene struct {
	view       stage.View
	mesh       *shape.Problem
	frame      *frame
	part       *part.Part
	show       string
	pen        pen
	frames, at int
}

// layOut places the domain, with space for the caption above, the charts below and symbols all round.
// It returns the space of the charts.
func (r *room) layOut(view stage.View) (low, high vec) {
	if size := image.Rect(0, 0, view.Width, view.Height); r.canvas == nil || r.canvas.Rect != size {
		r.canvas = image.NewRGBA(size)
	}
	w, h := float64(view.Width), float64(view.Height)
	pt := min(view.Ratio, max(w/760, 0.7*view.Ratio), w/200, h/300)
	caption, charts := min(24*view.Ratio, h/10), min(62*view.Ratio, h/7)
	space := image.Rect(int(56*pt), int(caption+62*pt), int(w-56*pt), int(h-charts-52*pt))
	r.sheet = newSheet(r.canvas, view, r.problem.Mesh, space)
	r.sheet.pt = pt
	return vec{20 * pt, h - charts}, vec{w - 20*pt, h - 12*pt}
}

func (r *room) Draw(view stage.View) *image.RGBA {
	// While the picture waits for the next iteration, the solver needs the time.
	f, made := r.frame(), r.made().part
	if r.show == showCells {
		made = nil
	}
	now := scene{view, r.problem.Mesh, f, made, r.show, r.pen, len(r.run.growth().frames), r.iteration()}
	if now == r.drawn {
		return r.canvas
	}
	r.drawn = now
	low, high := r.layOut(view)
	s := &r.sheet
	if made != nil {
		s.plate(r.problem.Mesh, nil, r.show, false)
		s.part(made, r.problem.Mesh.CellSize, r.show == showStress)
	} else {
		s.plate(r.problem.Mesh, f, r.show, f == nil)
	}
	width := min(240*view.Ratio, 0.45*(high.x-low.x))
	if g, at := r.run.growth(), r.iteration(); at > 0 && len(g.frames) > 1 {
		s.curve(low, vec{low.x + width, high.y}, g.frames, at, g.span())
	}
	if f != nil && r.show == showStress {
		top := words.Figure(float64(f.hottest), 3) + r.problem.Unit(" MPa") + " or more"
		if made != nil {
			top = r.problem.Stress(made)
		}
		s.key(vec{high.x - width, low.y}, high, top)
	}
	s.symbols(r.problem.marks, true)
	if m, ok := r.picked(); ok {
		s.handles(m)
	}
	if r.pen.down {
		if m, ok := r.sketch(); ok {
			m.index = sketched
			s.symbols([]mark{m}, true)
		}
	}
	return r.canvas
}

// curve charts the compliance by iteration, on a logarithmic scale, up to the one on show and faintly beyond.
func (s *sheet) curve(low, high vec, frames []*frame, at, span int) {
	least, most := math.Inf(1), math.Inf(-1)
	level := func(i int) float64 { return math.Log(max(frames[i].compliance, 1e-300)) }
	for i := range frames {
		least, most = min(least, level(i)), max(most, level(i))
	}
	// A member that breaks for a moment must not flatten the rest.
	most = min(most, level(0)+2)
	point := func(i int) vec {
		share := min((level(i)-least)/(most-least+1e-9), 1)
		return vec{low.x + (high.x-low.x)*float64(i)/float64(span-1), high.y - 4*s.pt - share*(high.y-low.y-4*s.pt)}
	}
	s.line(vec{low.x, high.y}, high, 1, s.rule)
	for i := len(frames) - 1; i > 0; i-- {
		ink := s.faint
		if i >= at {
			ink = s.rule
		}
		s.line(point(i-1), point(i), 1.7, ink)
	}
	s.line(point(at-1), point(at-1), 7, s.loads[0])
	s.text("Compliance by iteration", vec{high.x, (low.y + high.y) / 2}, 1, s.faint)
}

// key draws the scale of the stresses.
func (s *sheet) key(low, high vec, top string) {
	y := high.y - 4*s.pt
	for i := range 64 {
		x := func(i int) float64 { return low.x + (high.x-low.x)*float64(i)/64 }
		s.line(vec{x(i), y}, vec{x(i + 1), y}, 7, heat()[i*255/63])
	}
	y -= 9 * s.view.Ratio
	s.text("Stress 0", vec{low.x - 3*s.pt, y}, 0, s.faint)
	s.text(top, vec{high.x + 3*s.pt, y}, 1, s.faint)
}
