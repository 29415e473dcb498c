package picture

import (
	"image/color"
	"math"

	"github.com/formic-lab/formic/internal/rgb"
)

var (
	black = rgb.Of(0x000000)
	white = rgb.Of(0xffffff)
	red   = rgb.Of(0xff0000)
	slate = rgb.Of(0x78808f) // shows on a light ground and on a dark one
)

// mix returns the colour a share t of the way from a to b.
func mix(a, b color.RGBA, t float64) color.RGBA {
	// Whole numbers, so that every processor rounds alike.
	weight := int(math.Round(t * 1024))
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(1024-weight) + int(b)*weight + 512) / 1024) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// brightness runs from 0 for black to 255 for white.
func brightness(c color.RGBA) int { return (77*int(c.R) + 150*int(c.G) + 29*int(c.B)) >> 8 }

// opposite returns black or white, whichever stands out against c.
func opposite(c color.RGBA) color.RGBA {
	if brightness(c) < 128 {
		return white
	}
	return black
}

// distance is the sum of the differences in red, green and blue.
func distance(a, b color.RGBA) int {
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return gap(a.R, b.R) + gap(a.G, b.G) + gap(a.B, b.B)
}

// ramp returns n colours spread evenly from the first stop to the last.
func ramp(stops []color.RGBA, n int) []color.RGBA {
	colours := make([]color.RGBA, n)
	last, gaps := len(stops)-1, max(n-1, 1)
	for i := range colours {
		stop, part := i*last/gaps, i*last%gaps
		colours[i] = mix(stops[stop], stops[min(stop+1, last)], float64(part)/float64(gaps))
	}
	return colours
}

// A pixel is a colour as four little-endian bytes of an [image.RGBA].
type pixel = uint32

func pixelOf(c color.RGBA) pixel { return pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | 255<<24 }

func colourOf(p pixel) color.RGBA { return color.RGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), 255} }

// samples is the number of points that smoothing weighs in each pixel.
const samples = 16

// A tally sums the samples of one pixel: red, blue and green in 16 bits each,
// so that one multiplication and one addition serve all three.
type tally = uint64

func tallyOf(p pixel) tally { return tally(p&0x00ff00ff) | tally(p&0xff00)<<24 }

// average returns the pixel in which n samples sum to t and the rest show under.
func average(t tally, n int, under pixel) pixel {
	const half = samples / 2 * 0x1_0001_0001
	t = (t + tallyOf(under)*tally(samples-n) + half) / samples
	return pixel(t)&0x00ff00ff | pixel(t>>24)&0xff00 | 255<<24
}
