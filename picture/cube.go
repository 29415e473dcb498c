package picture

import (
	"image"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// Voxels are drawn from the nearest to the farthest, and each pixel remembers
// which of its samples are taken. A hidden face then costs a few comparisons,
// and only those that are seen get shaded. Every voxel has the same outline
// and starts on a quarter pixel, so a few stencils serve for all.

const (
	// rimScale is the least pixels a voxel at which its faces are outlined.
	rimScale = 8
	// rimWidth is in pixels. It is not round, so that no sample falls on the rim's edge.
	rimWidth = 0.6151
)

// faceOutlines are the faces of a voxel one pixel high, from its least corner.
var faceOutlines = func() (outlines [3]polygon) {
	for axis, corners := range [3][4]int{{1, 3, 7, 5}, {2, 3, 7, 6}, {4, 5, 7, 6}} {
		for _, which := range corners {
			outlines[axis] = append(outlines[axis], projectPoint(grid.Cube, corner(grid.BoxAt(grid.Point{}), which)))
		}
	}
	return outlines
}()

// faceAreas are the areas of faceOutlines.
var faceAreas = [3]float64{0.5, 1, 0.625}

// faceInside returns the part of a face that is within its rim.
func faceInside(axis, side int) polygon {
	outline := faceOutlines[axis].placed(vec{}, float64(side))
	if side < rimScale {
		return outline
	}
	centre, kept := outline[0].add(outline[2]).mul(0.5), 1-2*rimWidth/float64(side)
	return outline.placed(centre.mul(1-kept), kept)
}

// A fragment is the part of a face in one pixel.
type fragment struct {
	x, y        int16 // from the pixel that holds the voxel's least corner
	all, inside mask
}

// A stencil holds the fragments of a voxel's three faces.
type stencil [3][]fragment

// newStencil is for a voxel that starts the given quarters into its pixel.
func newStencil(side, quartersX, quartersY int) *stencil {
	// The voxel is moved clear of negative coordinates, and its fragments back.
	at := vec{float64(side) + float64(quartersX)/4, float64(side) + float64(quartersY)/4}
	clip := image.Rect(0, 0, 2*side+1, 2*side+1)
	var st stencil
	for axis, outline := range faceOutlines {
		outline.placed(at, float64(side)).cover(clip, func(x, y int, all mask) {
			st[axis] = append(st[axis], fragment{x: int16(x - side), y: int16(y - side), all: all})
		})
		rest := st[axis]
		faceInside(axis, side).placed(at, 1).cover(clip, func(x, y int, inside mask) {
			for int(rest[0].x) != x-side || int(rest[0].y) != y-side {
				rest = rest[1:]
			}
			rest[0].inside = inside
		})
	}
	return &st
}

// An exposure gathers the samples of a cube picture.
type exposure struct {
	voxels
	palette       Palette
	width, height int
	pixels        []uint64 // a tally, under the mask of the samples taken
	stencils      [4][4]*stencil
	seen          func(face)
}

const maskShift = 48

// expose draws the voxels. If seen is not nil, it is given each face that shows.
func expose(s Scene, c Camera, seen func(face)) *exposure {
	e := &exposure{
		voxels: sampleVoxels(s, c), palette: s.Palette, seen: seen,
		width: c.Width, height: c.Height, pixels: make([]uint64, c.Width*c.Height),
	}
	e.frontmost(e.addVoxel)
	return e
}

func (e *exposure) addVoxel(at voxel) {
	x, y, z := at[0], at[1], at[2]
	covered := [3]bool{e.solid(x+1, y, z), e.solid(x, y+1, z), e.solid(x, y, z+1)}
	if covered == [3]bool{true, true, true} {
		return
	}
	qx, qy := e.quarters(at)
	left, top := qx>>2, qy>>2
	if left < -e.side-1 || top < -e.side-1 || left > e.width+e.side || top > e.height+e.side {
		return
	}
	st := &e.stencils[qx&3][qy&3]
	if *st == nil {
		*st = newStencil(e.side, qx&3, qy&3)
	}
	for axis, fragments := range *st {
		if covered[axis] {
			continue
		}
		for i, f := range fragments {
			if _, free := e.free(left, top, f); free != 0 {
				e.addFace(face{at, axis, e.shade(e.palette, at, axis)}, left, top, fragments[i:])
				break
			}
		}
	}
}

// free returns a fragment's pixel, and those of its samples that are not yet taken.
func (e *exposure) free(left, top int, f fragment) (int, mask) {
	x, y := left+int(f.x), top+int(f.y)
	if uint(x) >= uint(e.width) || uint(y) >= uint(e.height) {
		return 0, 0
	}
	i := y*e.width + x
	return i, f.all &^ mask(e.pixels[i]>>maskShift)
}

func (e *exposure) addFace(f face, left, top int, fragments []fragment) {
	inside, rim := tallyOf(pixelOf(f.colour)), tallyOf(pixelOf(mix(f.colour, black, rimShadow)))
	taken := 0
	for _, part := range fragments {
		if i, free := e.free(left, top, part); free != 0 {
			all, within := bits.OnesCount16(free), bits.OnesCount16(free&part.inside)
			e.pixels[i] += uint64(free)<<maskShift + inside*tally(within) + rim*tally(all-within)
			taken += all
		}
	}
	if seen := e.markers[e.index(f.voxel)]; seen != nil {
		seen[f.axis] = taken
	}
	if e.seen != nil {
		e.seen(f)
	}
}

// overlays returns the shapes in front of the voxels.
func (e *exposure) overlays(s Scene, c Camera) []shape {
	shapes := append(wires(s, c, true), e.notch...)
	for _, m := range s.Markers {
		if c.Shows(m.At) {
			shapes = append(shapes, e.cubeMarker(m, s.Palette, c)...)
		}
	}
	return shapes
}

func drawVoxels(cv canvas, s Scene, c Camera) {
	e := expose(s, c, nil)
	for y := range c.Height {
		row := cv.row(y)
		for x, p := range e.pixels[y*c.Width:][:c.Width] {
			if p != 0 {
				blend(row[4*x:], p&(1<<maskShift-1), bits.OnesCount64(p>>maskShift))
			}
		}
	}
	cv.paint(e.overlays(s, c))
}
