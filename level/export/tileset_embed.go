package export

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// An encoding is a tileset's text in one format.
type encoding struct {
	of   Tileset
	text []byte
}

// encoded keeps its last result for each format, as a tileset takes longer than a small level does.
func (t *Tileset) encoded(format string, encode func(object) ([]byte, error)) ([]byte, error) {
	kept := cmp.Or(t.encodings, new(sync.Map))
	if last, ok := kept.Load(format); ok && reflect.DeepEqual(last.(encoding).of, *t) {
		return last.(encoding).text, nil
	}
	text, err := encode(t.tiled())
	if err == nil {
		kept.Store(format, encoding{*t, text})
	}
	return text, err
}

// tiled returns the tileset as a Tiled map holds it: a file's name, or else all that the file has,
// with classes for the tiles in use and collision for the walls.
func (t *Tileset) tiled() object {
	if t.Source != "" && !t.Embed {
		return object{"firstgid": 1, "source": t.Source}
	}
	set := object{}
	if t.file != nil {
		_ = json.Unmarshal(t.file.whole, &set) // it was read once already
		movePaths(set, path.Dir(t.Source))
	}
	for _, key := range []string{"type", "version", "tiledversion", "editorsettings", "source", "terrains"} {
		delete(set, key)
	}
	columns, rows := t.grid()
	size := t.Image.Bounds().Size()
	maps.Copy(set, object{
		"firstgid": 1, "name": t.Name, "tilewidth": t.Tile.X, "tileheight": t.Tile.Y, "spacing": t.Spacing,
		"margin": t.Margin, "tilecount": columns * rows, "columns": columns,
		"image": t.ImagePath, "imagewidth": size.X, "imageheight": size.Y, "tiles": t.describeTiles(set["tiles"]),
	})
	if t.Edges && !t.HasTerrain() {
		set["wangsets"] = []any{brush()}
	}
	return set
}

// describeTiles adds what a file's tiles lack. Its own classes, shapes and properties stand.
func (t *Tileset) describeTiles(own any) (all []any) {
	tiles := map[int]object{}
	for _, tile := range objectsOf(own) {
		id, _ := tile["id"].(float64)
		tiles[int(id)] = tile
	}
	classify := func(id, kind int) object {
		if tiles[id] == nil {
			tiles[id] = object{"id": id}
		}
		if tiles[id]["type"] == nil && tiles[id]["class"] == nil {
			tiles[id]["type"] = KindNames[kind]
		}
		return tiles[id]
	}
	layers := t.layers()
	solid := layers[slices.IndexFunc(layers, func(a *layer) bool { return a.name == ground })]
	for _, id := range solid.used(centre) {
		t.collide(classify(id, wall))
	}
	for _, id := range solid.used(0) {
		classify(id, floor)
	}
	for _, kind := range []int{start, exit} {
		for _, v := range t.choices(kind) {
			classify(v.Tile, kind)
		}
	}
	delete(tiles, NoTile)
	for _, id := range slices.Sorted(maps.Keys(tiles)) {
		all = append(all, tiles[id])
	}
	return all
}

func (t *Tileset) collide(tile object) {
	properties, _ := tile["properties"].([]any)
	if !slices.ContainsFunc(objectsOf(properties), func(p object) bool { return p["name"] == "collides" }) {
		tile["properties"] = append(properties, object{"name": "collides", "type": "bool", "value": true})
	}
	if shapes, _ := tile["objectgroup"].(object); objectsOf(shapes["objects"]) == nil {
		tile["objectgroup"] = objectGroup(object{
			"id": 1, "name": "", "type": "", "x": 0, "y": 0, "width": t.Tile.X, "height": t.Tile.Y,
			"rotation": 0, "visible": true,
		})
	}
}

// movePaths puts a folder before each relative path in a piece of a tileset.
func movePaths(piece any, folder string) {
	for _, item := range objectsOf(piece) {
		movePaths(item, folder)
	}
	o, _ := piece.(object)
	for key, value := range o {
		name, _ := value.(string)
		isPath := key == "template" || key == "value" && o["type"] == "file"
		if isPath && name != "" && !path.IsAbs(name) && !strings.Contains(name, ":") {
			o[key] = path.Join(folder, name)
		}
		movePaths(value, folder)
	}
}

// brush describes our walls to Tiled's terrain brush.
func brush() object {
	var tiles []any
	for ring, tile := range wallLooks {
		id := make([]any, 8)
		for i := range id {
			id[i] = int(ring >> i & 1)
		}
		tiles = append(tiles, object{"tileid": tile, "wangid": id})
	}
	//nolint:misspell // Tiled spells it so
	return object{
		"name": "Rock", "type": "mixed", "tile": wall, "wangtiles": tiles,
		"colors": []any{object{"name": "Wall", "color": hex(exit), "tile": wall, "probability": 1}},
	}
}
