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

func (l *Level) patch(x, y int) (p patch) {
	m := l.Map
	if l.Chunk != nil && l.Chunk.Surround != nil {
		m, x, y = l.Chunk.Surround, x+1, y+1
	}
	for i, d := range &around {
		var bit patch
		if m.Wall(x+d.X, y+d.Y) {
			bit = 1
		}
		p |= bit << i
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
	only    [2]int            // the tile of all floor and of all wall, or NoTile if it varies
}

const (
	ground   = "Ground"   // has a tile of wall on each wall, and so collides
	backdrop = "Backdrop" // shows through tiles that are partly clear
)

// newLayer tabulates a function, which returns a patch's tiles and the bits that chose them.
func newLayer(name string, choose func(patch) (known patch, tiles []Variant)) *layer {
	a := &layer{name: name, only: [2]int{NoTile, NoTile}}
	var done [len(a.index)]bool
	for p := range 2 * centre {
		if done[p] {
			continue
		}
		known, tiles := choose(p)
		// This counts through the patches that have the same known bits.
		for q := p; q < 2*centre; q = ((q|known)+1)&^known | p {
			a.index[q], done[q] = uint8(len(a.looks)), true
		}
		a.looks = append(a.looks, look{known, p, tiles})
		if known == centre && len(tiles) == 1 {
			a.only[p.kind()] = tiles[0].Tile
		}
	}
	return a
}

// layers returns the layers of tiles, lowest first.
func (t *Tileset) layers() []*layer {
	plain := newLayer(ground, func(p patch) (patch, []Variant) { return centre, t.choices(p.kind()) })
	s := t.autotiles()
	if s == nil {
		return []*layer{plain}
	}
	var layers []*layer
	name, choose := ground, t.edgeTiles
	if s.shape == corners {
		// On the places themselves, corner tiles could not show a wall or a passage one tile wide.
		layers, name, choose = append(layers, plain), "Terrain", t.cornerTiles
	}
	top := newLayer(name, func(p patch) (patch, []Variant) { return choose(s, p) })
	top.shifted = s.shape == corners
	if !t.Edges && slices.ContainsFunc(top.used(0), t.seeThrough) {
		under := newLayer(backdrop, func(patch) (patch, []Variant) { return 0, t.choices(1 - s.rimmed) })
		under.shifted = top.shifted
		layers = append(layers, under)
	}
	return append(layers, top)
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

func (a *layer) lookAt(l *Level, x, y int) *look { return &a.looks[a.index[l.patch(x, y)]] }

func (a *layer) tile(l *Level, x, y int) int {
	tile := a.only[floor]
	if l.Wall(x, y) {
		tile = a.only[wall]
	}
	if tile != NoTile {
		return tile
	}
	tiles := a.lookAt(l, x, y).tiles
	if len(tiles) == 1 {
		return tiles[0].Tile
	}
	return pick(*l, tiles, image.Pt(x, y))
}

// offset returns where the layer lies, in pixels.
func (a *layer) offset(tile image.Point) image.Point {
	if a.shifted {
		return tile.Div(2)
	}
	return image.Point{}
}
