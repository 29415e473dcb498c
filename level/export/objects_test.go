package export

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/formic-lab/formic/level"
)

func furnish(l Level) Level {
	l.Rooms = []level.Room{{Name: "a <crypt>", X: 1, Y: 2, Width: 3, Height: 4}}
	l.Things = []level.Things{{Name: "cave-bat", Places: [][2]int{{5, 6}, {7, 1}}}, {Name: "key", Places: [][2]int{{9, 3}}}}
	return l
}

func TestTiledHasRoomsAndThings(t *testing.T) {
	type found struct {
		ID     int    `xml:"id,attr"`
		Name   string `xml:"name,attr"`
		Type   string `xml:"type,attr"`
		X      int    `xml:"x,attr"`
		Y      int    `xml:"y,attr"`
		Height int    `xml:"height,attr"`
	}
	var tmx, tmj struct {
		NextObjectID int `xml:"nextobjectid,attr"`
		Layers       []struct {
			Objects []found `xml:"object"`
		} `xml:"objectgroup"`
	}
	l, o := furnish(sample()), Options{Tileset: Builtin()}
	must(t, xml.Unmarshal(written(t, "x.tmx", l, o), &tmx))
	must(t, json.Unmarshal(written(t, "x.tmj", l, o), &tmj))
	const want = "7 [{3 a <crypt> room 16 32 64} {4 cave-bat cave-bat 80 96 16} {5 cave-bat cave-bat 112 16 16} " +
		"{6 key key 144 48 16}]"
	for _, got := range []string{
		fmt.Sprint(tmx.NextObjectID, tmx.Layers[0].Objects[2:]), fmt.Sprint(tmj.NextObjectID, tmj.Layers[1].Objects[2:]),
	} {
		if got != want {
			t.Errorf("the objects are %s", got)
		}
	}
}

func TestLDtkDefinesRoomsAndThings(t *testing.T) {
	var project struct {
		NextUID int
		Defs    struct {
			Entities []struct {
				Identifier string
				UID        int
			}
		}
		Levels []struct {
			LayerInstances []struct {
				EntityInstances []struct {
					DefUID int
					Px     [2]int
				}
			}
		}
	}
	must(t, json.Unmarshal(written(t, "x.ldtk", furnish(sample()), Options{Tileset: Builtin()}), &project))
	names, got := map[int]string{}, ""
	for _, d := range project.Defs.Entities {
		if d.UID < project.NextUID {
			names[d.UID] = d.Identifier
		}
	}
	for _, e := range project.Levels[0].LayerInstances[0].EntityInstances[2:] {
		got += fmt.Sprint(names[e.DefUID], e.Px)
	}
	if got != "Room[16 32]Cave_bat[80 96]Cave_bat[112 16]Key[144 48]" {
		t.Errorf("the entities are %s", got)
	}
}

func TestPicturesShowThings(t *testing.T) {
	for _, o := range []Options{{Scale: 1}, {Scale: 3, Tileset: Builtin()}} {
		img := decoded(t, written(t, "x.png", furnish(sample()), o))
		for kind, tile := range []image.Point{{7, 1}, {9, 3}} {
			if got := color.RGBAModel.Convert(img.At(tile.X*o.Scale+o.Scale/2, tile.Y*o.Scale)); got != ThingColour(kind) {
				t.Errorf("%v is %v at scale %d", tile, got, o.Scale)
			}
		}
	}
}
