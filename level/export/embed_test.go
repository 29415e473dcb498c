package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const richTSX = `<tileset name="rich" tilewidth="6" tileheight="6" tilecount="20" columns="5" objectalignment="top">
<tileoffset x="1" y="-2"/><grid orientation="isometric" width="6" height="3"/>
<transformations hflip="1" vflip="0" rotate="0" preferuntransformed="1"/>
<properties><property name="note">two
lines</property><property name="sound" type="file" value="drip.ogg"/></properties>
<image source="rich.png" trans="ff00ff" width="31" height="24"/>
<tile id="0" type="floor" probability="0.5"><properties><property name="cost" type="int" value="3"/>
<property name="wet" type="bool" value="true"/><property name="tag" value="7"/></properties>
<animation><frame tileid="2" duration="90"/><frame tileid="3" duration="10"/></animation></tile>
<tile id="1" type="wall"><properties><property name="collides" type="bool" value="false"/></properties>
<objectgroup draworder="index"><object id="1" x="1" y="1.5"><polygon points="0,0 4,0 2,3.5"/></object>
<object id="2" name="hole" x="0" y="0" width="2" height="2" visible="0"><ellipse/></object></objectgroup></tile>
<wangsets><wangset name="W" type="corner" tile="-1"><wangcolor name="A" color="#ff0000" tile="1" probability="2"/>
<wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>`

// Tiled reads each map and writes it again, embedding a tileset that is outside it.
func TestTiledFindsAllOfAnEmbeddedTileset(t *testing.T) {
	set, err := ReadTileset(strings.NewReader(richTSX))
	must(t, err)
	set.Image, set.Source, set.ImagePath = image.NewGray(image.Rect(0, 0, 31, 24)), "art/rich.tsx", "art/rich.png"
	folder := t.TempDir()
	var picture bytes.Buffer
	must(t, png.Encode(&picture, set.Image))
	must(t, os.Mkdir(filepath.Join(folder, "art"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, set.Source), []byte(richTSX), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, set.ImagePath), picture.Bytes(), 0o600))
	reread := func(name string) (file struct{ Tilesets []object }) {
		must(t, os.WriteFile(filepath.Join(folder, name), written(t, name, sample(), Options{Tileset: set}), 0o600))
		run(t, folder, "tiled", "--embed-tilesets", "--export-map", "json", name, "out.json")
		data, err := os.ReadFile(filepath.Join(folder, "out.json"))
		must(t, err)
		must(t, json.Unmarshal(data, &file))
		return file
	}
	want := reread("x.tmx")
	set.Embed = true
	for _, name := range []string{"x.tmx", "x.tmj"} {
		if got := reread(name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s has\n%v, want\n%v", name, got, want)
		}
	}
}

func TestJustTheWallsCollide(t *testing.T) {
	l := sample()
	for _, set := range []*Tileset{Builtin(), own(t, ownTSJ, ""), sheets[0].make(t), sheets[4].make(t)} {
		var file struct {
			Layers   []struct{ Data []int }
			Tilesets []struct {
				Tiles []struct {
					ID          int
					Properties  []object
					ObjectGroup struct{ Objects []struct{ Width int } }
				}
			}
		}
		must(t, json.Unmarshal(written(t, "x.tmj", l, Options{Tileset: set}), &file))
		solid := map[int]bool{}
		for _, tile := range file.Tilesets[0].Tiles {
			solid[tile.ID+1] = len(tile.Properties) == 1 && tile.Properties[0]["value"] == true &&
				tile.ObjectGroup.Objects[0].Width == set.Tile.X
		}
		for i, gid := range file.Layers[0].Data {
			if solid[gid] != l.Wall(i%l.Width, i/l.Width) {
				t.Fatalf("%s: tile %d at %d collides: %t", set.Name, gid-1, i, solid[gid])
			}
		}
	}
}
