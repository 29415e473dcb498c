package export

import (
	"fmt"
	"image"
	"image/color"
)

// NoTile stands for a start or an exit that has no picture.
const NoTile = -1

// A Tileset is a picture cut into tiles, numbered from 0 in reading order.
type Tileset struct {
	Name            string
	Image           image.Image
	Tile            image.Point // its size in pixels
	Margin, Spacing int
	// ImagePath is how an editor's file names the picture. Source, if set, is how a
	// Tiled map names a tileset file, to be used in place of a tileset of its own.
	ImagePath, Source string
	Kinds             [4]int // the tile for each of [KindNames]
	// Variants, for a kind that has any, are used in place of its tile, as the seed picks.
	Variants [4][]Variant
	// Edges says that walls are autotiled: the tiles lie as in [Builtin].
	Edges bool

	// The rest is what a Tiled tileset says about drawing.
	alignment  string       // the point of a tile by which an object is placed
	key        *color.NRGBA // a colour that is clear
	offset     image.Point
	firstFrame map[int]int // of each tile that is animated
}

func (t *Tileset) grid() (columns, rows int) {
	size := t.Image.Bounds().Size()
	return (size.X - t.Margin + t.Spacing) / (t.Tile.X + t.Spacing), (size.Y - t.Margin + t.Spacing) / (t.Tile.Y + t.Spacing)
}

// Check says whether the picture has the tiles that are asked of it.
func (t *Tileset) Check() error {
	size := t.Image.Bounds().Size()
	if min(t.Tile.X, t.Tile.Y) < 1 || min(t.Margin, t.Spacing) < 0 || max(t.Margin, t.Spacing) > size.X+size.Y ||
		t.Tile.X > size.X-t.Margin || t.Tile.Y > size.Y-t.Margin {
		return fmt.Errorf("its %dx%d pixels hold no tile of %dx%d", size.X, size.Y, t.Tile.X, t.Tile.Y)
	}
	columns, rows := t.grid()
	if need := firstEdge + len(edges); t.Edges && columns*rows < need {
		return fmt.Errorf("it has %d tiles of %dx%d, and wall edges need %d", columns*rows, t.Tile.X, t.Tile.Y, need)
	}
	for kind, name := range KindNames {
		for _, v := range append([]Variant{{Tile: t.Kinds[kind]}}, t.Variants[kind]...) {
			if v.Tile >= columns*rows || v.Tile < 0 && (v.Tile != NoTile || kind <= wall) {
				return fmt.Errorf("its tiles of %dx%d are numbered 0 to %d, so the %s cannot be %d",
					t.Tile.X, t.Tile.Y, columns*rows-1, name, v.Tile)
			}
		}
	}
	return nil
}

func (t *Tileset) rect(tile int) image.Rectangle {
	columns, _ := t.grid()
	at := image.Pt(t.Margin+tile%columns*(t.Tile.X+t.Spacing), t.Margin+tile/columns*(t.Tile.Y+t.Spacing))
	return image.Rectangle{Max: t.Tile}.Add(at).Add(t.Image.Bounds().Min)
}

// ground returns the tile of wall or floor for a place.
func (t *Tileset) ground(l Level, x, y int) int {
	if !l.Wall(x, y) {
		return t.pick(l, floor, image.Pt(x, y))
	}
	if t.Edges {
		if tile := edgeTiles[l.ring(x, y)]; tile != wall {
			return tile
		}
	}
	return t.pick(l, wall, image.Pt(x, y))
}

// around has a tile's neighbours clockwise from the top, which is Tiled's order.
var around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// ring has a bit for each neighbour that is wall.
func (l Level) ring(x, y int) (ring uint8) {
	m := l.Map
	if l.Chunk != nil && l.Chunk.Surround != nil {
		m, x, y = l.Chunk.Surround, x+1, y+1
	}
	for i, d := range around {
		if m.Wall(x+d.X, y+d.Y) {
			ring |= 1 << i
		}
	}
	return ring
}

// cornersThatShow are those between two sides of wall. Only they change a wall's
// look, which leaves 47 looks for the 256 rings.
func cornersThatShow(ring uint8) uint8 { return ring << 1 & (ring>>1 | ring<<7) & 0xaa }

func sidesAndCornersThatShow(ring uint8) uint8 { return 0x55 | cornersThatShow(ring) }

const firstEdge = 4

// edges has the ring of each tile from firstEdge on, and edgeTiles the tile of each
// ring. Solid rock is the plain wall.
var edges, edgeTiles = func() (edges []uint8, tiles [256]int) {
	for i := range 255 {
		ring := uint8(i)
		if look := ring & sidesAndCornersThatShow(ring); look != ring {
			tiles[ring] = tiles[look]
		} else {
			tiles[ring], edges = firstEdge+len(edges), append(edges, ring)
		}
	}
	tiles[255] = wall
	return edges, tiles
}()

func wallLooks() []uint8 { return append([]uint8{255}, edges...) }
