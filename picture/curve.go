package picture

import (
	"fmt"
	"image"
	"io"
)

// A Curve is a line on log-log axes, where growth by a power is straight.
type Curve struct {
	Title, XLabel, YLabel string
	// Points are x and y, joined in order. One that such axes cannot hold (with
	// a zero, a negative or a number that is not finite) is left out.
	Points    [][2]float64
	Mark      float64 // an x to mark, 0 for none
	MarkLabel string
}

// RenderCurve returns a new picture of c on white. It is readable from about
// 240×180 pixels; each side is brought within 1 to [MaxLength].
func RenderCurve(c Curve, width, height int) *image.RGBA {
	width, height = clamp(width, 1, MaxLength), clamp(height, 1, MaxLength)
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	newChart(c, vec{float64(width), float64(height)}).draw(canvasOver(img))
	return img
}

// WriteCurveSVG writes the picture that [RenderCurve] paints, as vectors and text.
func WriteCurveSVG(w io.Writer, c Curve, width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxLength {
		return fmt.Errorf("a curve cannot be %dx%d pixels: use 1 to %d a side", width, height, MaxLength)
	}
	return writeDocument(w, image.Pt(width, height), newChart(c, vec{float64(width), float64(height)}).write)
}
