package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // tilesets come in these too
	_ "image/jpeg"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	return &Tileset{Tile: image.Pt(side, side), Kinds: [4]int{floor, wall, NoTile, NoTile}, encodings: new(sync.Map)}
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
// its ImagePath. Tiles whose class is one of [KindNames] are used for that,
// until [Tileset.UseTerrain] is called.
func ReadTileset(r io.Reader) (*Tileset, error) {
	data, err := textfile.Read(r, maxTilesetBytes)
	if err != nil {
		return nil, err
	}
	file, err := decodeTileset(data)
	if err != nil {
		return nil, fmt.Errorf("this is not a Tiled tileset (%w): save it again from Tiled", err)
	}
	t := PlainTileset()
	t.file, t.Name, t.ImagePath = file, file.Name, file.Image
	t.Tile, t.Margin, t.Spacing = image.Pt(file.TileWidth, file.TileHeight), file.Margin, file.Spacing
	if t.ImagePath == "" {
		return nil, errors.New("the tileset has no single picture: in Tiled, make one that is based on a tileset image")
	}
	if err := cmp.Or(file.readDrawing(t), file.readTiles(t)); err != nil {
		return nil, err
	}
	return t, nil
}

// A tilesetFile is what is read of a tileset, in either of Tiled's formats.
type tilesetFile struct {
	Name, Image           string
	TileWidth, TileHeight int
	Spacing, Margin       int
	Alignment             string      `json:"objectalignment"`
	Key                   string      `json:"transparentcolor"`
	Offset                image.Point `json:"tileoffset"`
	Tiles                 []tileEntry
	WangSets              []wangSet

	whole []byte // as JSON
	byID  map[int]tileEntry
}

type tileEntry struct {
	ID          int
	Type, Class string // Class is Tiled 1.9's name for the type
	Probability *float64
	Animation   []struct{ TileID int }
}

func decodeTileset(data []byte) (f *tilesetFile, err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		root := element{}
		d := xml.NewDecoder(bytes.NewReader(data))
		d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is text already
		if err := d.Decode(&root); err != nil {
			return nil, err
		}
		if root.XMLName.Local != "tileset" {
			return nil, fmt.Errorf("it is a %.40q", root.XMLName.Local)
		}
		if data, err = json.Marshal(root.json()); err != nil {
			return nil, err
		}
	}
	f = &tilesetFile{whole: data, byID: map[int]tileEntry{}}
	err = json.Unmarshal(data, f)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("its %s has a wrong value", strings.ToLower(wrong.Field))
	}
	for _, tile := range f.Tiles {
		f.byID[tile.ID] = tile
	}
	for i := range f.WangSets {
		f.WangSets[i].settle()
	}
	return f, err
}

// kind returns the one of [KindNames] that is a tile's class, or -1.
func (f *tilesetFile) kind(id int) int {
	tile := f.byID[id]
	return slices.Index(KindNames[:], strings.ToLower(strings.TrimSpace(cmp.Or(tile.Type, tile.Class))))
}

// withVariant adds a tile to a list, unless its probability is 0.
func (f *tilesetFile) withVariant(list []Variant, id int) []Variant {
	if weight := *cmp.Or(f.byID[id].Probability, new(1.0)); weight > 0 {
		return append(list, Variant{id, weight})
	}
	return list
}

func (f *tilesetFile) readDrawing(t *Tileset) error {
	t.alignment, t.offset = f.Alignment, f.Offset
	if _, known := alignments[t.alignment]; !known {
		return fmt.Errorf("%.40q is no object alignment: choose one in Tiled", t.alignment)
	}
	key := strings.TrimPrefix(f.Key, "#")
	if key == "" {
		return nil
	}
	value, err := strconv.ParseUint(key, 16, 32)
	if err != nil || len(key) != 6 && len(key) != 8 {
		return fmt.Errorf("the transparent colour is %.40q: write six hexadecimal digits, as in ff00ff", key)
	}
	t.key = &color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255}
	return nil
}

// readTiles gives each kind the first tile of its class. The others are its variants,
// unless a terrain set shows them to be other edges or corners.
func (f *tilesetFile) readTiles(t *Tileset) error {
	looks := map[int]string{}
	for _, terrain := range f.WangSets {
		for _, tile := range terrain.WangTiles {
			looks[tile.TileID] = fmt.Sprint(tile.WangID)
		}
	}
	t.firstFrame = map[int]int{}
	var found [len(KindNames)]bool
	for _, tile := range f.Tiles {
		if len(tile.Animation) > 0 {
			t.firstFrame[tile.ID] = tile.Animation[0].TileID
		}
		if p := tile.Probability; p != nil && !(*p >= 0 && *p <= 1e9) {
			return fmt.Errorf("tile %d has the probability %v: use 0 to 1e9", tile.ID, *p)
		}
		kind := f.kind(tile.ID)
		if kind < 0 {
			continue
		}
		if !found[kind] {
			t.Kinds[kind], found[kind] = tile.ID, true
		}
		if looks[tile.ID] == looks[t.Kinds[kind]] {
			t.Variants[kind] = f.withVariant(t.Variants[kind], tile.ID)
		}
	}
	for kind, variants := range t.Variants {
		if len(variants) == 1 {
			t.Use(kind, variants[0].Tile)
		}
	}
	return nil
}
