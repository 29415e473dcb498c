package part

import (
	"image"

	"golang.org/x/image/vector"

	"github.com/formic-lab/formic/shape/mesh"
)

// Cover returns how much of each pixel the part covers, at so many pixels a millimetre.
func (p *Part) Cover(width, height int, scale float64) *image.Alpha {
	pen := vector.NewRasterizer(width, height)
	for _, loop := range p.Loops {
		pen.MoveTo(float32(loop[0].X*scale), float32(loop[0].Y*scale))
		for _, at := range loop[1:] {
			pen.LineTo(float32(at.X*scale), float32(at.Y*scale))
		}
		pen.ClosePath()
	}
	cover := image.NewAlpha(pen.Bounds())
	pen.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	return cover
}

// Stresses returns the von Mises stress at each pixel that Cover shows, in rows from the top.
func (p *Part) Stresses(width, height int, scale float64) []float32 {
	stresses := make([]float32, width*height)
	// A pixel on the outline may have its centre outside. It takes the stress of the triangle that it is least outside.
	fit := make([]float32, width*height)
	for i := range p.stresses {
		t := &p.stresses[i]
		low, high := mesh.Bounds([][]Point{t.corners[:]})
		low, high = low.Times(scale), high.Times(scale)
		box := image.Rect(int(low.X), int(low.Y), int(high.X)+1, int(high.Y)+1).Intersect(image.Rect(0, 0, width, height))
		least, most := min(t.stress[0], t.stress[1], t.stress[2]), max(t.stress[0], t.stress[1], t.stress[2])
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				stress, share := t.at(Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Times(1 / scale))
				if nearness := float32(1 / (2 - share)); nearness > fit[y*width+x] {
					fit[y*width+x] = nearness
					stresses[y*width+x] = float32(min(max(stress, least), most))
				}
			}
		}
	}
	return stresses
}
