package export

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/formic-lab/formic/internal/rgb"
)

// thingColours are unlike each other, the flat colours and our tiles.
var thingColours = [...]uint32{
	0x1971e0, 0xe8590c, 0x8e3bd6, 0x0ca6b8, 0x8a5a1e, 0x7a9a01, 0xe64fd0, 0x1b2f8f, 0x8c1220, 0x6b7480,
}

// ThingColour returns the colour of the things at an index of [level.Map.Things].
func ThingColour(index int) color.RGBA { return rgb.Of(thingColours[index%len(thingColours)]) }

func thingHex(index int) string { return fmt.Sprintf("#%06X", thingColours[index%len(thingColours)]) }

// An area is a room or a thing, as the editors have it.
type area struct {
	image.Rectangle
	name, class string
	kind        int // an index of Things, or one past them for a room
}

func (l Level) areas() (areas []area) {
	for _, r := range l.Rooms {
		areas = append(areas, area{r.Bounds(), r.Name, "room", len(l.Things)})
	}
	for i, things := range l.Things {
		for _, p := range things.Places {
			areas = append(areas, area{image.Rect(p[0], p[1], p[0]+1, p[1]+1), things.Name, things.Name, i})
		}
	}
	return areas
}

// drawThings puts a diamond on the tile of each.
func drawThings(img draw.Image, l Level, cell, offset image.Point) {
	for i, things := range l.Things {
		var ink color.Color = ThingColour(i)
		for _, p := range things.Places {
			for n := range cell.X * cell.Y {
				x, y := n%cell.X, n/cell.X
				dx, dy := (2*x+1-cell.X)*cell.Y, (2*y+1-cell.Y)*cell.X
				if max(dx, -dx)+max(dy, -dy) <= cell.X*cell.Y {
					img.Set(offset.X+p[0]*cell.X+x, offset.Y+p[1]*cell.Y+y, ink)
				}
			}
		}
	}
}

// A tiledArea is an area as both of Tiled's formats have it.
type tiledArea struct {
	ID       int    `json:"id"`
	Name     string `json:"name"`
	Type     string `json:"type"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Rotation int    `json:"rotation"`
	Visible  bool   `json:"visible"`
}

// firstAreaID follows those of the start and the exit.
const firstAreaID = 3

func tiledAreas(l Level, tile image.Point) (objects []tiledArea) {
	for i, a := range l.areas() {
		objects = append(objects, tiledArea{
			ID: firstAreaID + i, Name: a.name, Type: a.class, Visible: true,
			X: a.Min.X * tile.X, Y: a.Min.Y * tile.Y, Width: a.Dx() * tile.X, Height: a.Dy() * tile.Y,
		})
	}
	return objects
}

// ldtkAreas returns the definitions and the instances of the entities for rooms and things.
// Their uids follow the rules'.
func ldtkAreas(l Level, t *Tileset, rules *ldtkRules, iid func(string) string) (definitions, entities []object) {
	size, defined := t.Tile.X, map[int]object{}
	nameField := rules.nextUID
	if len(l.Rooms) > 0 {
		rules.nextUID++
	}
	for i, a := range l.areas() {
		isRoom := a.kind == len(l.Things)
		fields, values := []object{}, []object{}
		if isRoom {
			fields, values = ldtkFields([][2]string{{"name", a.name}}, nameField)
		}
		if defined[a.kind] == nil {
			defined[a.kind] = with(ldtkEntity(l, t, "", start), object{
				"identifier": strings.ToUpper(a.class[:1]) + strings.ReplaceAll(a.class[1:], "-", "_"),
				"uid":        rules.nextUID, "color": thingHex(a.kind), "maxCount": 0, "fieldDefs": fields,
				"renderMode": "Rectangle", "tilesetId": nil, "tileRect": nil,
				"hollow": isRoom, "resizableX": isRoom, "resizableY": isRoom,
			})
			definitions = append(definitions, defined[a.kind])
			rules.nextUID++
		}
		d, at := defined[a.kind], a.Min.Mul(size)
		_, corner := ldtkPlace(l, size)
		entities = append(entities, object{
			"__identifier": d["identifier"], "iid": iid(fmt.Sprint("area ", i)), "defUid": d["uid"],
			"__grid": []int{a.Min.X, a.Min.Y}, "px": []int{at.X, at.Y}, "width": a.Dx() * size, "height": a.Dy() * size,
			"__worldX": corner.X + at.X, "__worldY": corner.Y + at.Y, "__pivot": []int{0, 0},
			"__tags": none, "__tile": nil, "__smartColor": d["color"], "fieldInstances": values,
		})
	}
	return definitions, entities
}
