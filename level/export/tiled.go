package export

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// A tiledTileset is a tileset as both of Tiled's formats have it.
type tiledTileset struct {
	XMLName    xml.Name    `xml:"tileset" json:"-"`
	FirstGID   int         `xml:"firstgid,attr" json:"firstgid"`
	Name       string      `xml:"name,attr" json:"name"`
	TileWidth  int         `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight int         `xml:"tileheight,attr" json:"tileheight"`
	Spacing    int         `xml:"spacing,attr" json:"spacing"`
	Margin     int         `xml:"margin,attr" json:"margin"`
	TileCount  int         `xml:"tilecount,attr" json:"tilecount"`
	Columns    int         `xml:"columns,attr" json:"columns"`
	XMLImage   tiledImage  `xml:"image" json:"-"`
	Image      string      `xml:"-" json:"image"`
	Width      int         `xml:"-" json:"imagewidth"`
	Height     int         `xml:"-" json:"imageheight"`
	Tiles      []tiledTile `xml:"tile" json:"tiles"`
}

type tiledImage struct {
	Source string `xml:"source,attr"`
	Width  int    `xml:"width,attr"`
	Height int    `xml:"height,attr"`
}

type tiledTile struct {
	ID   int    `xml:"id,attr" json:"id"`
	Type string `xml:"type,attr" json:"type"`
}

// An object is a piece of JSON.
type object = map[string]any

func (t *Tileset) tiled() tiledTileset {
	columns, rows := t.grid()
	size := t.Image.Bounds().Size()
	s := tiledTileset{
		FirstGID: 1, Name: t.Name, TileWidth: t.Tile.X, TileHeight: t.Tile.Y, Spacing: t.Spacing, Margin: t.Margin,
		TileCount: columns * rows, Columns: columns,
		XMLImage: tiledImage{t.ImagePath, size.X, size.Y}, Image: t.ImagePath, Width: size.X, Height: size.Y,
	}
	for kind, name := range KindNames {
		for _, v := range t.choices(kind) {
			if v.Tile != NoTile {
				s.Tiles = append(s.Tiles, tiledTile{ID: v.Tile, Type: name})
			}
		}
	}
	if t.Edges {
		for _, ring := range edges {
			s.Tiles = append(s.Tiles, tiledTile{ID: edgeTiles[ring], Type: KindNames[wall]})
		}
	}
	return s
}

// wangID describes a wall to Tiled's terrain brush.
func wangID(ring uint8) string {
	ids := make([]string, 8)
	for i := range ids {
		ids[i] = strconv.Itoa(int(ring >> i & 1))
	}
	return strings.Join(ids, ",")
}

// alignments have the point by which Tiled places a tile object, in halves of the tile.
var alignments = map[string]image.Point{
	"topleft": {0, 0}, "top": {1, 0}, "topright": {2, 0},
	"left": {0, 1}, "center": {1, 1}, "right": {2, 1}, //nolint:misspell // Tiled spells it so
	"bottomleft": {0, 2}, "bottom": {1, 2}, "bottomright": {2, 2},
	"unspecified": {0, 2}, "": {0, 2},
}

// marker returns an end's object: a tile, or with gid 0 a rectangle.
func (t *Tileset) marker(l Level, e end) (gid int, x, y json.Number) {
	gid = t.endTile(l, e.kind) + 1
	halves := e.Mul(2)
	switch {
	case gid > 0 && t.Source != "":
		halves = halves.Add(alignments[t.alignment])
	case gid > 0:
		halves = halves.Add(alignments[""])
	}
	pixels := func(n int) json.Number { return json.Number(strconv.FormatFloat(float64(n)/2, 'f', -1, 64)) }
	return gid, pixels(halves.X * t.Tile.X), pixels(halves.Y * t.Tile.Y)
}

// properties returns the names and values that say how to make a level again. They are
// text, since the editors' whole numbers have 32 bits.
func (l Level) properties() [][2]string {
	list := [][2]string{{"seed", strconv.FormatUint(l.Seed, 10)}}
	if l.Chunk == nil {
		return list
	}
	return append(list, [2]string{"chunk_x", fmt.Sprint(l.Chunk.X)}, [2]string{"chunk_y", fmt.Sprint(l.Chunk.Y)})
}

func escapeXML(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder cannot fail
	return b.String()
}

func writeTMXTileset(w *bufio.Writer, t *Tileset) error {
	if t.Source != "" {
		_, err := fmt.Fprintf(w, ` <tileset firstgid="1" source="%s"/>`, escapeXML(t.Source))
		return err
	}
	var brush strings.Builder
	if t.Edges {
		fmt.Fprintf(&brush, "\n  <wangsets><wangset name=\"Rock\" type=\"mixed\" tile=\"1\">\n"+
			`   <wangcolor name="Wall" color="%s" tile="1" probability="1"/>`+"\n", hex(exit))
		for _, ring := range wallLooks() {
			fmt.Fprintf(&brush, `   <wangtile tileid="%d" wangid="%s"/>`+"\n", edgeTiles[ring], wangID(ring))
		}
		brush.WriteString("  </wangset></wangsets>")
	}
	e := xml.NewEncoder(w)
	e.Indent(" ", " ")
	return e.Encode(struct {
		tiledTileset
		Brush string `xml:",innerxml"`
	}{t.tiled(), brush.String()})
}

func writeTMX(w *bufio.Writer, l Level, o Options) error {
	t := o.Tileset
	areas := tiledAreas(l, t.Tile)
	fmt.Fprintf(w, xml.Header+`<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%d" infinite="0" nextlayerid="3" nextobjectid="%d">
 <properties>`, l.Width, l.Height, t.Tile.X, t.Tile.Y, firstAreaID+len(areas))
	for _, p := range l.properties() {
		fmt.Fprintf(w, `<property name="%s" value="%s"/>`, p[0], p[1])
	}
	fmt.Fprintln(w, "</properties>")
	if err := writeTMXTileset(w, t); err != nil {
		return err
	}
	fmt.Fprintf(w, "\n"+` <layer id="1" name="Ground" width="%d" height="%d">`+"\n  <data encoding=\"csv\">\n", l.Width, l.Height)
	writeRows(w, l, ",\n", func(x, y int) int { return t.ground(l, x, y) + 1 })
	fmt.Fprint(w, "\n</data>\n </layer>\n <objectgroup id=\"2\" name=\"Markers\">\n")
	for i, e := range l.ends() {
		gid, x, y := t.marker(l, e)
		fmt.Fprintf(w, `  <object id="%d" name="%s" type="%s"`, i+1, e.name, KindNames[e.kind])
		if gid > 0 {
			fmt.Fprintf(w, ` gid="%d"`, gid)
		}
		fmt.Fprintf(w, ` x="%s" y="%s" width="%d" height="%d"/>`+"\n", x, y, t.Tile.X, t.Tile.Y)
	}
	for _, a := range areas {
		fmt.Fprintf(w, `  <object id="%d" name="%s" type="%s" x="%d" y="%d" width="%d" height="%d"/>`+"\n",
			a.ID, escapeXML(a.Name), escapeXML(a.Type), a.X, a.Y, a.Width, a.Height)
	}
	_, err := w.WriteString(" </objectgroup>\n</map>\n")
	return err
}

func tmjTileset(t *Tileset) any {
	if t.Source != "" {
		return object{"firstgid": 1, "source": t.Source}
	} else if !t.Edges {
		return t.tiled()
	}
	var tiles []object
	for _, ring := range wallLooks() {
		tiles = append(tiles, object{"tileid": edgeTiles[ring], "wangid": json.RawMessage("[" + wangID(ring) + "]")})
	}
	return struct {
		tiledTileset
		Brushes []object `json:"wangsets"`
	}{t.tiled(), []object{{
		"name": "Rock", "type": "mixed", "tile": wall, "wangtiles": tiles,
		"colors": []object{{"name": "Wall", "color": hex(exit), "tile": wall, "probability": 1}},
	}}}
}

func writeTMJ(w *bufio.Writer, l Level, o Options) error {
	t, markers := o.Tileset, []any{}
	for i, e := range l.ends() {
		gid, x, y := t.marker(l, e)
		marker := object{
			"id": i + 1, "name": e.name, "type": KindNames[e.kind], "x": x, "y": y,
			"width": t.Tile.X, "height": t.Tile.Y, "rotation": 0, "visible": true,
		}
		if gid > 0 {
			marker["gid"] = gid
		}
		markers = append(markers, marker)
	}
	areas := tiledAreas(l, t.Tile)
	for _, a := range areas {
		markers = append(markers, a)
	}
	var properties []object
	for _, p := range l.properties() {
		properties = append(properties, object{"name": p[0], "type": "string", "value": p[1]})
	}
	head, err := json.Marshal(object{
		"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
		"width": l.Width, "height": l.Height, "tilewidth": t.Tile.X, "tileheight": t.Tile.Y, "nextlayerid": 3,
		"nextobjectid": firstAreaID + len(areas),
		"properties":   properties,
		"tilesets":     []any{tmjTileset(t)},
	})
	if err != nil {
		return err
	}
	// A layer without opacity and visible loads, but draws nothing.
	const shown = `"x":0,"y":0,"opacity":1,"visible":true`
	fmt.Fprintf(w, `%s,"layers":[
{"id":1,"name":"Ground","type":"tilelayer",%s,"width":%d,"height":%d,"data":[
`, head[:len(head)-1], shown, l.Width, l.Height)
	writeRows(w, l, ",\n", func(x, y int) int { return t.ground(l, x, y) + 1 })
	objects, err := json.Marshal(markers)
	fmt.Fprintf(w, `]},
{"id":2,"name":"Markers","type":"objectgroup","draworder":"topdown",%s,"objects":%s}]}
`, shown, objects)
	return err
}
