package picture

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
)

// Each fast path has a plain twin here, which asks what lies under every
// sample of every pixel and shares no work between them.

// A probe returns the colour at a place, if anything is there.
type probe func(vec) (color.RGBA, bool)

// paintPlainly averages the probe over the given places in each pixel.
func paintPlainly(img *image.RGBA, places []vec, at probe) {
	eachPixel(img.Rect, func(x, y int) {
		var r, g, b int
		for _, place := range places {
			c, hit := at(place.add(vec{float64(x), float64(y)}))
			if !hit {
				c = img.RGBAAt(x, y)
			}
			r, g, b = r+int(c.R), g+int(c.G), b+int(c.B)
		}
		mean := func(sum int) uint8 { return uint8((sum + len(places)/2) / len(places)) }
		img.SetRGBA(x, y, color.RGBA{mean(r), mean(g), mean(b), 255})
	})
}

var pixelCentre = []vec{{0.5, 0.5}}

// fourByFour is nudged right, as a sample on an edge belongs to the shape on that side.
func fourByFour() (places []vec) {
	eachPixel(image.Rect(0, 0, 4, 4), func(x, y int) {
		places = append(places, vec{(float64(x)+0.5)/4 + 1e-9, (float64(y) + 0.5) / 4})
	})
	return places
}

func holds(p polygon, v vec) (inside bool) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if (a.y > v.y) != (b.y > v.y) && v.x < a.x+(b.x-a.x)*(v.y-a.y)/(b.y-a.y) {
			inside = !inside
		}
	}
	return inside
}

func backdropOf(s Scene, c Camera) *image.RGBA {
	img := image.NewRGBA(c.bounds())
	canvasOver(img).paint(backdrop(s, c))
	return img
}

// blockInks merges the cells of a flat scene into the camera's blocks.
func blockInks(s Scene, c Camera) map[image.Point]color.RGBA {
	well, inks, painted := newInkwell(s.Palette, c.shrink), map[image.Point]color.RGBA{}, map[image.Point]int64{}
	colours := map[image.Point]uint8{}
	for p, colour := range s.Cells.Painted() {
		x, y := c.blockOf(p)
		block := image.Pt(int(x), int(y))
		painted[block]++
		inks[block] = s.Palette.Colours[colour]
		colours[block] = colour
	}
	for block, colour := range colours {
		blanks := int64(0)
		for _, way := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			blanks += 1 - min(painted[block.Add(way)], 1)
		}
		if cover := max(ceilDiv(255*painted[block], c.shrink*c.shrink), min(edgeCover*blanks, 255)); c.shrink > 1 {
			inks[block] = colourOf(well.tints[256*int(well.levels[cover])+int(colour)])
		}
	}
	return inks
}

func TestShapesMatchPlainTwin(t *testing.T) {
	forSeeds(t, 100, func(r *rand.Rand) {
		s := shape{colour: rgb.Of(r.Uint32()), crisp: r.IntN(2) == 0}
		for range 3 + r.IntN(5) {
			s.outline = append(s.outline, vec{40*r.Float64() - 10, 40*r.Float64() - 10})
		}
		places := fourByFour()
		if s.crisp {
			places = pixelCentre
		}
		c := Camera{Width: 20, Height: 17}
		got, want := Render(Scene{}, c), Render(Scene{}, c)
		canvasOver(got).paint([]shape{s})
		paintPlainly(want, places, func(v vec) (color.RGBA, bool) { return s.colour, holds(s.outline, v) })
		wantSame(t, got, want)
	})
}

func TestSquaresMatchPlainTwin(t *testing.T) {
	forSeeds(t, 200, func(r *rand.Rand) {
		s, c := randomScene(r, grid.Square, 600, oneOf[int64](r, 3, 12, 40)), randomCamera(r, grid.Square, 60)
		want, inks := backdropOf(s, c), blockInks(s, c)
		paintPlainly(want, pixelCentre, func(v vec) (color.RGBA, bool) {
			v = v.sub(c.origin()).mul(1 / float64(c.scale))
			ink, hit := inks[image.Pt(floor(v.x), floor(v.y))]
			return ink, hit
		})
		wantSame(t, Render(s, c), want)
	})
}

// plainHexagons gives each sample to the block with the nearest centre.
func plainHexagons(s Scene, c Camera) *image.RGBA {
	img, inks := backdropOf(s, c), blockInks(s, c)
	painted := hexagon.placed(vec{}, hexHeight(c.scale))
	at := func(v vec) (color.RGBA, bool) {
		x, y, _ := unproject(grid.Hex, v.sub(c.origin()).mul(1/float64(c.scale)))
		nearest, gap := image.Point{}, vec{math.Inf(1), 0}
		eachPixel(image.Rect(-1, -1, 2, 2).Add(image.Pt(floor(x), floor(y))), func(x, y int) {
			if d := v.sub(c.blockPlace(float64(x)+0.5, float64(y)+0.5)); d.x*d.x+d.y*d.y < gap.x*gap.x+gap.y*gap.y {
				nearest, gap = image.Pt(x, y), d
			}
		})
		ink, hit := inks[nearest]
		return ink, hit && holds(painted, gap)
	}
	paintPlainly(img, hexSamples[:], at)
	if c.shrink > 1 {
		paintPlainly(img, hexSamples[:], at)
	}
	return img
}

func TestHexagonsMatchPlainTwin(t *testing.T) {
	forSeeds(t, 80, func(r *rand.Rand) {
		s, c := randomScene(r, grid.Hex, 600, oneOf[int64](r, 3, 12, 40)), randomCamera(r, grid.Hex, 50)
		wantSame(t, Render(s, c), plainHexagons(s, c))
	})
}

func TestHexagonsMatchPlainTwinAcrossStrips(t *testing.T) {
	forSeeds(t, 8, func(r *rand.Rand) {
		s, c := randomScene(r, grid.Hex, 2000, 20), randomCamera(r, grid.Hex, 6)
		c.Width = 2 * stripWidth // which puts the join in the middle
		wantSame(t, Render(s, c), plainHexagons(s, c))
	})
}

// plainVoxels meets each sample's line of sight with every face, hidden or
// not, and takes the nearest.
func plainVoxels(s Scene, c Camera) *image.RGBA {
	img, v := backdropOf(s, c), sampleVoxels(s, c)
	var faces []face
	for i, colour := range v.Colour {
		for axis := 0; axis < 3 && colour != 0; axis++ {
			at := voxel{i % v.W, i / v.W % v.H, i / v.W / v.H}
			faces = append(faces, face{at, axis, v.shade(s.Palette, at, axis)})
		}
	}
	view := [3]float64{4, 8, 5}
	paintPlainly(img, fourByFour(), func(place vec) (colour color.RGBA, hit bool) {
		x, y, z := unproject(grid.Cube, place.sub(v.origin).mul(1/float64(v.side)))
		start, nearest := [3]float64{x, y, z}, math.Inf(-1)
		for _, f := range faces {
			along := (float64(f.voxel[f.axis]+1) - start[f.axis]) / view[f.axis]
			offCentre := func(axis int) float64 {
				return math.Abs(start[axis] + along*view[axis] - float64(f.voxel[axis]) - 0.5)
			}
			if along <= nearest || offCentre((f.axis+1)%3) > 0.5 || offCentre((f.axis+2)%3) > 0.5 {
				continue
			}
			nearest, colour, hit = along, f.colour, true
			if v.side >= rimScale && max(offCentre((f.axis+1)%3), offCentre((f.axis+2)%3)) > 0.5-rimWidth/float64(v.side) {
				colour = mix(colour, black, rimShadow)
			}
		}
		return colour, hit
	})
	canvasOver(img).paint(append(wires(s, c, true), v.notch...))
	return img
}

func TestVoxelsMatchPlainTwin(t *testing.T) {
	forSeeds(t, 60, func(r *rand.Rand) {
		s, c := randomScene(r, grid.Cube, 70, oneOf[int64](r, 1, 2, 10)), randomCamera(r, grid.Cube, 36)
		wantSame(t, Render(s, c), plainVoxels(s, c))
	})
}

func TestFrontmostMatchesPlainTwin(t *testing.T) {
	forSeeds(t, 40, func(r *rand.Rand) {
		size := grid.Point{X: oneOf[int64](r, 1, 7, 63, 64, 65, 140), Y: 1 + r.Int64N(30), Z: 1 + r.Int64N(20)}
		v := voxels{Raster: grid.NewRaster(grid.Box{Max: size}, 1)}
		for range r.IntN(len(v.Colour) + 1) {
			v.Colour[r.IntN(len(v.Colour))] = 1 << r.IntN(8)
		}
		var got, want []voxel
		for i, colour := range slices.Backward(v.Colour) {
			x, y, z := i%v.W, i/v.W%v.H, i/v.W/v.H
			first := colour != 0
			for k := 1; 5*k < v.D; k++ {
				first = first && !v.solid(x+4*k, y+8*k, z+5*k)
			}
			if first {
				want = append(want, voxel{x, y, z})
			}
		}
		v.frontmost(func(at voxel) { got = append(got, at) })
		if !slices.Equal(got, want) {
			t.Fatalf("visited %d voxels of %v, want %d from front to back", len(got), size, len(want))
		}
	})
}
