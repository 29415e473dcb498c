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

// An object is a piece of JSON.
type object = map[string]any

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
	if gid > 0 {
		halves = halves.Add(alignments[t.alignment])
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

// id returns a layer's number in a Tiled map. Markers is 2.
func (a *layer) id() int {
	switch a.name {
	case ground:
		return 1
	case backdrop:
		return 3
	}
	return 4
}

func (a *layer) writeGIDs(w *bufio.Writer, l Level) {
	writeRows(w, l, ",\n", func(x, y int) int { return a.tile(&l, x, y) + 1 })
}

func writeTMX(w *bufio.Writer, l Level, o Options) error {
	t := o.Tileset
	areas := tiledAreas(l, t.Tile)
	fmt.Fprintf(w, xml.Header+`<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%d" infinite="0" nextlayerid="5" nextobjectid="%d">
 <properties>`, l.Width, l.Height, t.Tile.X, t.Tile.Y, firstAreaID+len(areas))
	for _, p := range l.properties() {
		fmt.Fprintf(w, `<property name="%s" value="%s"/>`, p[0], p[1])
	}
	fmt.Fprintln(w, "</properties>")
	tileset, err := t.encoded(".tmx", func(set object) ([]byte, error) {
		return xml.MarshalIndent(toXML("tileset", set), " ", " ")
	})
	if err != nil {
		return err
	}
	_, _ = w.Write(tileset)
	for _, a := range t.layers() {
		fmt.Fprintf(w, "\n"+` <layer id="%d" name="%s" width="%d" height="%d"`, a.id(), a.name, l.Width, l.Height)
		if at := a.offset(t.Tile); a.shifted {
			fmt.Fprintf(w, ` offsetx="%d" offsety="%d"`, at.X, at.Y)
		}
		fmt.Fprint(w, ">\n  <data encoding=\"csv\">\n")
		a.writeGIDs(w, l)
		fmt.Fprint(w, "\n</data>\n </layer>")
	}
	fmt.Fprint(w, "\n <objectgroup id=\"2\" name=\"Markers\">\n")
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
	_, err = w.WriteString(" </objectgroup>\n</map>\n")
	return err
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
	tileset, err := t.encoded(".tmj", func(set object) ([]byte, error) { return json.Marshal(set) })
	if err != nil {
		return err
	}
	head, err := json.Marshal(object{
		"type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
		"width": l.Width, "height": l.Height, "tilewidth": t.Tile.X, "tileheight": t.Tile.Y, "nextlayerid": 5,
		"nextobjectid": firstAreaID + len(areas),
		"properties":   properties,
	})
	if err != nil {
		return err
	}
	// A layer without opacity and visible loads, but draws nothing.
	const shown = `"x":0,"y":0,"opacity":1,"visible":true`
	fmt.Fprintf(w, `%s,"tilesets":[%s],"layers":[`, head[:len(head)-1], tileset)
	for _, a := range t.layers() {
		fmt.Fprintf(w, "\n"+`{"id":%d,"name":"%s","type":"tilelayer",%s,`, a.id(), a.name, shown)
		if at := a.offset(t.Tile); a.shifted {
			fmt.Fprintf(w, `"offsetx":%d,"offsety":%d,`, at.X, at.Y)
		}
		fmt.Fprintf(w, `"width":%d,"height":%d,"data":[`+"\n", l.Width, l.Height)
		a.writeGIDs(w, l)
		fmt.Fprint(w, "]},")
	}
	objects, err := json.Marshal(markers)
	fmt.Fprintf(w, `
{"id":2,"name":"Markers","type":"objectgroup","draworder":"topdown",%s,"objects":%s}]}
`, shown, objects)
	return err
}
