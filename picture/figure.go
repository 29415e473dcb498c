package picture

import (
	"image"
	"math"
)

// A figure's sizes, in pixels.
const (
	figureMargin = 16  // round the scene's panel, and again inside it
	figureScene  = 720 // the length towards which a small scene is enlarged
	leastPanel   = 440
)

// forFigure returns what c shows and a little more, enlarged if that is small.
func forFigure(c Camera) Camera {
	c = enlarged(c, figureScene/max(c.Width, c.Height))
	return c.Resize(max(c.Width+2*figureMargin, leastPanel), max(c.Height+2*figureMargin, leastPanel))
}

// withCurve frames a scene on a white page, and sizes a chart to match it.
func withCurve(scene layout, c Curve) layout {
	place := image.Rectangle{Max: scene.size}.Add(image.Pt(figureMargin, figureMargin))
	left, height := place.Max.X+figureMargin/2, place.Max.Y+figureMargin
	plot := image.Rect(left, 0, left+height*5/4, height)
	return layout{plot.Max, []part{
		filled(image.Rectangle{Max: plot.Max}, white), filled(place.Inset(-1), majorColour),
		inset{place, scene}, inset{plot, newChart(c, vecOf(plot.Size()))},
	}}
}

// enlarged returns the same view at up to the given times the size. It zooms,
// where stretching the pixels would blur hexagons and headings.
func enlarged(c Camera, times int) Camera {
	if times < 2 || c.scale >= closestScale {
		return c
	}
	k := int64(times)
	larger := c.zoomedTo(int(clamp(int64(c.scale)*k/c.shrink, 1, closestScale)), ceilDiv(c.shrink, k))
	growth := larger.cellPixels() / c.cellPixels()
	larger.depth *= growth
	size := c.size().mul(growth)
	return larger.Resize(int(math.Round(size.x)), int(math.Round(size.y)))
}
