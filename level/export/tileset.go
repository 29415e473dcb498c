package export

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync"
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
	// Embed has a Tiled map hold all of that file instead, with collision on its walls.
	Embed bool
	Kinds [4]int // the tile for each of [KindNames]
	// Variants, for a kind that has any, are used in place of its tile, as the seed picks.
	Variants [4][]Variant
	// Edges says that walls are autotiled: the tiles lie as in [Builtin].
	Edges bool

	// The rest is what a Tiled tileset says.
	file       *tilesetFile
	terrain    *terrain
	alignment  string       // the point of a tile by which an object is placed
	key        *color.NRGBA // a colour that is clear
	offset     image.Point
	firstFrame map[int]int // of each tile that is animated

	encodings *sync.Map // shared by its copies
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
	if t.Edges && columns*rows < builtinTiles {
		return fmt.Errorf("it has %d tiles of %dx%d, and wall edges need %d",
			columns*rows, t.Tile.X, t.Tile.Y, builtinTiles)
	}
	for kind, name := range KindNames {
		if t.terrain != nil && kind <= wall && t.Kinds[kind] == NoTile {
			return fmt.Errorf("its terrain set has no tile that is all %s, and no other tile has that class", name)
		}
		for _, v := range append([]Variant{{Tile: t.Kinds[kind]}}, t.Variants[kind]...) {
			if v.Tile >= columns*rows || v.Tile < 0 && (v.Tile != NoTile || kind <= wall) {
				return fmt.Errorf("its tiles of %dx%d are numbered 0 to %d, so the %s cannot be %d",
					t.Tile.X, t.Tile.Y, columns*rows-1, name, v.Tile)
			}
		}
	}
	for _, a := range t.layers() {
		if used := a.used(0); slices.Min(used) < 0 || slices.Max(used) >= columns*rows {
			return fmt.Errorf("its terrain set has tiles other than the picture's 0 to %d", columns*rows-1)
		}
	}
	return nil
}

func (t *Tileset) rect(tile int) image.Rectangle {
	columns, _ := t.grid()
	at := image.Pt(t.Margin+tile%columns*(t.Tile.X+t.Spacing), t.Margin+tile/columns*(t.Tile.Y+t.Spacing))
	return image.Rectangle{Max: t.Tile}.Add(at).Add(t.Image.Bounds().Min)
}
