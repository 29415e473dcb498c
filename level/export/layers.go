package export

import (
	"image"
	"slices"
)

// Autotiling is one table for every format. A place and its eight neighbours are a patch of nine
// bits, set for wall. A look is the patches that get the same tiles, and each patch has just one
// look in a layer. So Tiled's tiles, the picture and LDtk's rules cannot disagree.
type patch uint16

// The neighbours' bits follow [around].
const (
	sides   patch = 0x55
	corners patch = 0xaa
	centre  patch = 0x100
)

// around has a tile's neighbours clockwise from the top, which is Tiled's order, and then itself.
var around = [9]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}}

func (l Level) patch(x, y int) (p patch) {
	m := l.Map
	if l.Chunk != nil && l.Chunk.Surround != nil {
		m, x, y = l.Chunk.Surround, x+1, y+1
	}
	for i, d := range &around {
		if m.Wall(x+d.X, y+d.Y) {
			p |= 1 << i
		}
	}
	return p
}

// showing returns the neighbours that change a mixed tile: the sides, and each corner between two
// that are set. That leaves 47 looks for the 256 rings.
func (p patch) showing() patch {
	ring := uint8(p)
	return sides | patch(ring<<1&(ring>>1|ring<<7))&corners
}

// A look is the tiles for the patches whose known bits are walls.
type look struct {
	known, walls patch
	tiles        []Variant
}

// A layer is one of a map's layers of tiles.
type layer struct {
	name    string
	shifted bool // half a tile right and down, so that a tile's corners lie in four places
	looks   []look
	index   [2 * centre]uint8 // of each patch's look
}

// ground is the layer that has a tile of wall on each wall, and so collides.
const ground = "Ground"

// newLayer tabulates a function, which returns a patch's tiles and the bits that chose them.
func newLayer(name string, choose func(patch) (known patch, tiles []Variant)) *layer {
	a := &layer{name: name}
	for p := range 2 * centre {
		known, tiles := choose(p)
		if first := p & known; first != p {
			a.index[p] = a.index[first]
			continue
		}
		a.index[p] = uint8(len(a.looks))
		a.looks = append(a.looks, look{known, p, tiles})
	}
	return a
}

// layers returns the layers of tiles, lowest first.
func (t *Tileset) layers() []*layer {
	plain := func(p patch) (patch, []Variant) { return centre, t.choices(p.kind()) }
	s := t.autotiles()
	if s == nil {
		return []*layer{newLayer(ground, plain)}
	}
	if s.shape == corners {
		// On the places themselves, corner tiles could not show a wall or a passage one tile wide.
		over := newLayer("Terrain", func(p patch) (patch, []Variant) { return t.cornerTiles(s, p) })
		over.shifted = true
		return []*layer{newLayer(ground, plain), over}
	}
	edged := newLayer(ground, func(p patch) (patch, []Variant) { return t.edgeTiles(s, p) })
	if t.Edges || !slices.ContainsFunc(edged.used(patch(s.rimmed)*centre), t.seeThrough) {
		return []*layer{edged}
	}
	under := newLayer("Backdrop", func(patch) (patch, []Variant) { return 0, t.choices(1 - s.rimmed) })
	return []*layer{under, edged}
}

func (p patch) kind() int { return int(p / centre) }

// used returns the tiles of the looks that have certain walls.
func (a *layer) used(walls patch) (tiles []int) {
	for _, k := range a.looks {
		for _, v := range k.tiles {
			if k.walls&walls == walls {
				tiles = append(tiles, v.Tile)
			}
		}
	}
	return tiles
}

// lookAt returns the number of a place's look.
func (a *layer) lookAt(l Level, x, y int) uint8 {
	var own patch
	if l.Wall(x, y) {
		own = centre
	}
	if i := a.index[own]; a.looks[i].known&^centre == 0 {
		return i
	}
	return a.index[l.patch(x, y)]
}

func (a *layer) tile(l Level, x, y int) int {
	return pick(l, a.looks[a.lookAt(l, x, y)].tiles, image.Pt(x, y))
}

// offset returns where the layer lies, in pixels.
func (a *layer) offset(tile image.Point) image.Point {
	if a.shifted {
		return tile.Div(2)
	}
	return image.Point{}
}
