package picture

import (
	"cmp"
	"math"

	"github.com/formic-lab/formic/grid"
)

const (
	maxVoxels = 1 << 24
	// leastVoxel, in pixels, leaves room for faces and keeps a highway visible.
	leastVoxel = 2
)

// voxels is the sample of a cube scene that a camera sees.
type voxels struct {
	*grid.Raster
	side    int             // pixels along a voxel's upright edge
	origin  vec             // where the least corner falls: on a quarter pixel
	markers map[int]*[3]int // for each voxel with a marker, the samples seen of each face
	notch   []shape         // the lines round what has been cut away
}

// voxelWindow returns the cells that may be drawn. A line of sight may cross
// the whole world, so it is cut off some way from the place looked at: when
// zoomed far in, one sees into a large solid.
func voxelWindow(c Camera) grid.Box {
	reach := max(0.75*max(float64(c.Width), float64(c.Height), c.depth)/c.cellPixels(), 120)
	if reach > grid.MaxCoordinate {
		return world
	}
	return around(c.anchor, int64(reach)).Intersect(world)
}

// sampleVoxels merges cells into voxels as little as it can.
func sampleVoxels(s Scene, c Camera) voxels {
	window := voxelWindow(c)
	box := s.Cells.Bounds().Intersect(window)
	for _, m := range s.Markers {
		box = box.Union(grid.BoxAt(m.At).Intersect(window))
	}
	blocks := int64((leastVoxel + c.scale - 1) / c.scale)
	if c.shrink > farthestShrink/leastVoxel {
		blocks = 1
	}
	for countBlocks(box, blocks*c.shrink) > maxVoxels {
		blocks += 1 + blocks/8
	}
	shrink := blocks * c.shrink
	v := voxels{Raster: grid.NewRaster(grid.Box{}, 1), side: int(blocks) * c.scale, markers: map[int]*[3]int{}}
	if box.Empty() {
		return v
	}
	box = aligned(box, shrink)
	v.Raster = s.Cells.Sample(box, shrink)
	at := c.cornerOf(box.Min)
	v.origin = vec{math.Round(4 * at.x), math.Round(4 * at.y)}.mul(0.25)
	if s.Cut.Or(v.opaque(s.Edges)) {
		v.notch = v.cut(cmp.Or(s.Edges, s.Cells.Bounds()), c, s.Palette.ground())
	}
	for _, m := range s.Markers {
		if m.At.In(box) {
			v.Colour[v.IndexOf(m.At)] = 1
			v.markers[v.IndexOf(m.At)] = new([3]int)
		}
	}
	return v
}

// aligned grows box to start on multiples of shrink, so that voxels keep their
// places while a film's pattern grows.
func aligned(box grid.Box, shrink int64) grid.Box {
	box.Min = grid.Point{
		X: floorDiv(box.Min.X, shrink),
		Y: floorDiv(box.Min.Y, shrink),
		Z: floorDiv(box.Min.Z, shrink),
	}.Mul(shrink)
	return box
}

func countBlocks(box grid.Box, shrink int64) float64 {
	size := aligned(box, shrink).Size()
	return float64(ceilDiv(size.X, shrink)) * float64(ceilDiv(size.Y, shrink)) * float64(ceilDiv(size.Z, shrink))
}

// A voxel is a place in the raster.
type voxel [3]int

func (v voxels) index(at voxel) int { return v.Index(at[0], at[1], at[2]) }

func (v voxels) solid(x, y, z int) bool {
	return uint(x) < uint(v.W) && uint(y) < uint(v.H) && uint(z) < uint(v.D) && v.Colour[v.Index(x, y, z)] != 0
}

// quarters returns where a voxel's least corner falls, in quarter pixels. It is
// [project] in whole numbers.
func (v voxels) quarters(at voxel) (x, y int) {
	return int(4*v.origin.x) + v.side*(4*at[0]-2*at[1]), int(4*v.origin.y) + v.side*(at[0]+2*at[1]-4*at[2])
}
