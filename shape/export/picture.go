package export

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/shape/part"
)

// stressRamp runs from no stress to the peak.
var stressRamp = [...][3]float64{{40, 50, 150}, {30, 150, 220}, {60, 190, 110}, {250, 210, 40}, {210, 30, 30}}

// Picture shows solid as black and void as white, at so many pixels a cell.
func Picture(p Part, scale int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, p.Width*scale, p.Height*scale))
	Repaint(img, p, scale)
	return img
}

// Repaint makes the [Picture] of another part of the same size show this one.
func Repaint(img *image.RGBA, p Part, scale int) {
	paint(img, p, scale, func(int) [3]float64 { return [3]float64{} })
}

// StressPicture colours the densities by the stress in each cell, over a key in that unit.
func StressPicture(p Part, stress []float64, peak float64, unit string, scale int) *image.RGBA {
	img := newStressPicture(p.Width*scale, p.Height*scale, peak, unit)
	paint(img, p, scale, func(i int) [3]float64 { return StressColour(stress[i] / peak) })
	return img
}

// PartStressPicture colours a part by its stress, at so many pixels a millimetre, over a key in that unit.
func PartStressPicture(p *part.Part, width, height int, scale float64, unit string) *image.RGBA {
	img := newStressPicture(width, height, p.PeakStress, unit)
	cover := p.Cover(width, height, scale)
	for i, stress := range p.Stresses(width, height, scale) {
		if cover.Pix[i] > 0 {
			img.SetRGBA(i%width, i/width, overWhite(StressColour(float64(stress)/p.PeakStress), float64(cover.Pix[i])/255))
		}
	}
	return img
}

// newStressPicture returns a white space of that size, with the key below it.
func newStressPicture(width, height int, peak float64, unit string) *image.RGBA {
	const margin, keyWidth, keyHeight = 12, 360, 56
	top := height + margin
	img := image.NewRGBA(image.Rect(0, 0, max(width, keyWidth+2*margin), height+keyHeight))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for x := range keyWidth {
		colour := image.NewUniform(overWhite(StressColour(float64(x)/(keyWidth-1)), 1))
		draw.Draw(img, image.Rect(margin+x, top, margin+x+1, top+16), colour, image.Point{}, draw.Src)
	}
	pen := font.Drawer{Dst: img, Src: image.Black, Face: basicfont.Face7x13}
	for i, label := range [...]string{"0", "von Mises stress", fmt.Sprintf("%.4g %s", peak, unit)} {
		pen.Dot = fixed.P(margin+i*(keyWidth-pen.MeasureString(label).Round())/2, top+32)
		pen.DrawString(label)
	}
	return img
}

// StressColour returns the red, green and blue, from 0 to 255, of a share of the peak stress.
func StressColour(share float64) (colour [3]float64) {
	if math.IsNaN(share) {
		share = 0
	}
	at := min(max(share, 0), 1) * float64(len(stressRamp)-1)
	i := min(int(at), len(stressRamp)-2)
	for k, from := range stressRamp[i] {
		colour[k] = from + (at-float64(i))*(stressRamp[i+1][k]-from)
	}
	return colour
}

func paint(img *image.RGBA, p Part, scale int, colour func(cell int) [3]float64) {
	row := make([]byte, 0, 4*p.Width*scale)
	for i, density := range p.Density {
		c := overWhite(colour(i), density)
		for range scale {
			row = append(row, c.R, c.G, c.B, c.A)
		}
		if (i+1)%p.Width == 0 {
			for y := range scale {
				copy(img.Pix[img.PixOffset(0, i/p.Width*scale+y):], row)
			}
			row = row[:0]
		}
	}
}

func overWhite(colour [3]float64, cover float64) color.RGBA {
	mix := func(k int) uint8 { return uint8(255.5 + (colour[k]-255)*cover) }
	return color.RGBA{mix(0), mix(1), mix(2), 255}
}
