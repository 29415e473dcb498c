package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // tilesets come in these too
	_ "image/jpeg"
	"io"
	"slices"
	"strings"

	_ "golang.org/x/image/bmp" // and this

	"github.com/formic-lab/formic/internal/textfile"
)

// The limits of a tileset's files.
const (
	maxTilesetBytes  = 64 << 20
	maxTilesetPixels = 1 << 26
)

// PlainTileset returns a tileset, yet to be given its picture, whose first two tiles
// are the floor and the wall.
func PlainTileset() *Tileset {
	return &Tileset{Tile: image.Pt(side, side), Kinds: [4]int{floor, wall, NoTile, NoTile}}
}

// ReadImage reads the picture of a tileset.
func ReadImage(r io.Reader) (image.Image, error) {
	var head bytes.Buffer
	c, _, err := image.DecodeConfig(io.TeeReader(io.LimitReader(r, maxTilesetBytes), &head))
	if err != nil {
		return nil, errors.New("this is not a picture: use PNG, JPEG, GIF or BMP, or Tiled's .tsx or .tsj")
	} else if c.Width*c.Height > maxTilesetPixels {
		return nil, errors.New("the picture is too large: use up to 8192x8192 pixels")
	}
	img, _, err := image.Decode(io.MultiReader(&head, r))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged (%w): save it again", err)
	}
	return img, nil
}

// ReadTileset reads a Tiled tileset, TSX or TSJ. The caller then reads the picture at
// its ImagePath. Tiles whose class is one of [KindNames] are used for that.
func ReadTileset(r io.Reader) (*Tileset, error) {
	data, err := textfile.Read(r, maxTilesetBytes)
	if err != nil {
		return nil, err
	}
	var file tiledTileset
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		err = json.Unmarshal(data, &file)
	} else {
		d := xml.NewDecoder(bytes.NewReader(data))
		d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is text already
		err = d.Decode(&file)
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a Tiled tileset (%w): save it again from Tiled", err)
	}
	t := PlainTileset()
	t.Name, t.ImagePath = file.Name, cmp.Or(file.Image, file.XMLImage.Source)
	t.Tile, t.Margin, t.Spacing = image.Pt(file.TileWidth, file.TileHeight), file.Margin, file.Spacing
	if t.ImagePath == "" {
		return nil, errors.New("the tileset has no single picture: in Tiled, make one that is based on a tileset image")
	}
	for _, tile := range slices.Backward(file.Tiles) {
		if kind := slices.Index(KindNames[:], strings.ToLower(strings.TrimSpace(cmp.Or(tile.Type, tile.Class)))); kind >= 0 {
			t.Kinds[kind] = tile.ID
		}
	}
	return t, nil
}
