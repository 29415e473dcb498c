package shaperoom

import (
	"image"
	"math"
	"sync"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/export"
	"github.com/formic-lab/formic/shape/part"
)

// A structure that is still growing is drawn from the quadratic B-spline of its densities:
// the edge is where that crosses one half.

// A tap is how one row or column of pixels weighs three of cells.
type tap struct {
	cell          [3]int
	weight, slope [3]float32
	own           int // the cell that it lies in
}

func taps(pixels, cells int) []tap {
	all := make([]tap, pixels)
	for i := range all {
		at := (float32(i) + 0.5) * float32(cells) / float32(pixels)
		c := min(int(at), cells-1)
		t := at - float32(c)
		all[i] = tap{
			cell: [3]int{max(c-1, 0), c, min(c+1, cells-1)}, own: c,
			weight: [3]float32{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2}, slope: [3]float32{t - 1, 1 - 2*t, t},
		}
	}
	return all
}

func (t *tap) sum(weights *[3]float32, row []float32) float32 {
	return weights[0]*row[t.cell[0]] + weights[1]*row[t.cell[1]] + weights[2]*row[t.cell[2]]
}

// blend fills row with the weighted sum of three rows of a field.
func (t *tap) blend(row, field []float32, weights *[3]float32) {
	a, b, c := field[t.cell[0]*len(row):], field[t.cell[1]*len(row):], field[t.cell[2]*len(row):]
	for x := range row {
		row[x] = weights[0]*a[x] + weights[1]*b[x] + weights[2]*c[x]
	}
}

// filtered passes a frame's field through one of [part.Field]'s filters.
func filtered(values []float32, width int, filter func(*part.Field) *part.Field) []float32 {
	field := &part.Field{Width: width, Height: len(values) / width, Values: make([]float64, len(values))}
	for i, v := range values {
		field.Values[i] = float64(v)
	}
	out := make([]float32, len(values))
	for i, v := range filter(field).Values {
		out[i] = float32(v)
	}
	return out
}

var heat = sync.OnceValue(func() (ramp *[256]colour) {
	ramp = new([256]colour)
	for i := range ramp {
		c := export.StressColour(float64(i) / 255)
		ramp[i] = colour{float32(c[0]), float32(c[1]), float32(c[2])}
	}
	return ramp
})

// plate starts the picture afresh with the domain, and any design on it.
func (s *sheet) plate(mesh *shape.Problem, f *frame, show string, bare bool) {
	s.paper.put(s.img.Pix)
	for done := 4; done < len(s.img.Pix); done *= 2 {
		copy(s.img.Pix[done:], s.img.Pix[:done])
	}
	area := s.area()
	s.ground(area, mesh, bare)
	s.outline(mark{high: s.cells}, 1, s.rule, 0)
	if f != nil {
		s.structure(area, mesh, f, show)
	}
}

// area returns the domain's pixels.
func (s *sheet) area() image.Rectangle {
	far := s.pixel(s.cells)
	return image.Rect(int(s.origin.x), int(s.origin.y), int(math.Round(far.x)), int(math.Round(far.y))).
		Intersect(s.img.Rect)
}

// ground draws free cells plain and empty ones hatched. A bare one has dots to draw by, and its solid cells.
func (s *sheet) ground(area image.Rectangle, mesh *shape.Problem, bare bool) {
	columns, pitch := taps(area.Dx(), mesh.Width), max(4, int(9*s.pt))
	var inks [4][4]uint8
	for i, c := range []colour{s.domain, s.domain, s.paper, s.paper.towards(s.rule, 0.7)} {
		c.put(inks[i][:])
	}
	if bare {
		s.solid.put(inks[shape.Solid][:])
	}
	for y, row := range taps(area.Dy(), mesh.Height) {
		pixels := s.img.Pix[s.img.PixOffset(area.Min.X, area.Min.Y+y):]
		for x := range columns {
			var ink shape.Region
			if mesh.Regions != nil {
				ink = mesh.Regions[row.own*mesh.Width+columns[x].own]
			}
			if ink == shape.Empty && (x+y)%pitch < max(1, pitch/8) {
				ink++
			}
			*(*[4]uint8)(pixels[4*x:]) = inks[ink]
		}
	}
	step := 10 * math.Ceil(1.5*s.view.Ratio/s.scale)
	for y := step; bare && y < s.cells.y; y += step {
		for x := step; x < s.cells.x; x += step {
			if mesh.Regions == nil || mesh.Regions[int(y)*mesh.Width+int(x)] == shape.Free {
				s.line(s.pixel(vec{x, y}), s.pixel(vec{x, y}), 2.5, s.rule)
			}
		}
	}
}

func (s *sheet) structure(area image.Rectangle, mesh *shape.Problem, f *frame, show string) {
	columns, ramp := taps(area.Dx(), f.width), heat()
	density, rise := make([]float32, f.width), make([]float32, f.width)
	stress, solid := make([]float32, f.width), make([]float32, f.width)
	field, solids := filtered(f.density, f.width, (*part.Field).Eased), make([]float32, len(f.density))
	if f.width == mesh.Width && f.height == mesh.Height {
		for i, region := range mesh.Regions {
			if region == shape.Solid {
				solids[i] = 1
			}
		}
	}
	perPixel, stressed, stresses := float32(f.width)/float32(max(area.Dx(), 1)), show == showStress, f.stress
	if stressed {
		// Spread with the material, so that their ratio stays the stress in it.
		stresses = filtered(f.stress, f.width, (*part.Field).Blurred)
		for i, x := range filtered(f.density, f.width, (*part.Field).Blurred) {
			stresses[i] *= field[i] / (x + 1e-9)
		}
	}
	for y, row := range taps(area.Dy(), f.height) {
		row.blend(density, field, &row.weight)
		row.blend(rise, field, &row.slope)
		row.blend(stress, stresses, &row.weight)
		row.blend(solid, solids, &row.weight)
		pixels := s.img.Pix[s.img.PixOffset(area.Min.X, area.Min.Y+y):]
		for x := range columns {
			t, ink := &columns[x], s.metal
			v := t.sum(&t.weight, density)
			if v < 0.004 && show != showCells {
				continue
			}
			cover := f.density[row.own*f.width+t.own]
			if show != showCells {
				dx, dy := t.sum(&t.slope, density), t.sum(&t.weight, rise)
				// An edge is a pixel wide, or softer while the design is still grey. What is under half full is a haze.
				soft := f.blur + perPixel*float32(math.Sqrt(float64(dx*dx+dy*dy))) + 1e-4
				cover = unit((v-0.5)/soft + 0.5)
				cover += (1 - cover) * v * (0.06 + 0.4*f.blur)
				if stressed {
					ink = ramp[int(255*unit(t.sum(&t.weight, stress)/(v*f.hottest)))]
				} else {
					ink = ink.towards(s.solid, unit((t.sum(&t.weight, solid)-0.5)/perPixel+0.5))
				}
			}
			ink.cover(pixels[4*x:][:4], cover)
		}
	}
}
