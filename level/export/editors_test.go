package export

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level"
)

const (
	ownTSX = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="R&amp;D" tilewidth="6" tileheight="6" spacing="1" margin="2" tilecount="12" columns="4">
 <image source="r&amp;d é.png" width="31" height="24"/>
 <tile id="2" type="Exit"/><tile id="5" class="floor"/><tile id="7" type="start"/><tile id="11" type="wall"/>
</tileset>`
	ownTSJ = `{"type":"tileset","name":"R&D","tilewidth":6,"tileheight":6,"spacing":1,"margin":2,"tilecount":12,"columns":4,
"image":"r&d é.png","imagewidth":31,"imageheight":24,
"tiles":[{"id":2,"type":"Exit"},{"id":5,"class":"floor"},{"id":7,"type":"start"},{"id":11,"type":"wall"}]}`
)

// own returns a user's tileset in which no two pixels are alike.
func own(t *testing.T, text, source string) *Tileset {
	set, err := ReadTileset(strings.NewReader("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")))
	must(t, err)
	img := image.NewRGBA(image.Rect(0, 0, 31, 24))
	for i := range 31 * 24 {
		img.Set(i%31, i/31, color.RGBA{uint8(i % 31 * 8), uint8(i / 31 * 10), 90, 255})
	}
	set.Image, set.Source = img, source
	if must(t, set.Check()); set.Kinds != [4]int{5, 11, 7, 2} {
		t.Fatalf("the kinds are %v", set.Kinds)
	}
	return set
}

// tmxrasterizer exits with 0 even when it draws nothing, so only the pixels count.
func drawnByTiled(t *testing.T, file string, l Level, set *Tileset, beside map[string]string) image.Image {
	needs.Slow(t)
	folder := t.TempDir()
	var picture strings.Builder
	must(t, png.Encode(&picture, set.Image))
	files := map[string]string{file: string(written(t, file, l, Options{Tileset: set})), set.ImagePath: picture.String()}
	maps.Copy(files, beside)
	for name, data := range files {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(data), 0o600))
	}
	return drawn(t, folder, "tmxrasterizer", "--no-smoothing", file, "out.png")
}

func TestTiledDrawsWhatWeDo(t *testing.T) {
	tall := own(t, ownTSX, "")
	tall.Tile, tall.Kinds = image.Pt(4, 9), [4]int{1, 8, 3, 6}
	for name, set := range map[string]*Tileset{
		"ours": Builtin(), "picture": own(t, ownTSX, ""), "tall": tall, "tsx": own(t, ownTSX, "a&b.tsx"), "tsj": own(t, ownTSJ, "a&b.tsj"),
	} {
		for _, file := range []string{"x.tmx", "x.tmj"} {
			t.Run(name+" "+file, func(t *testing.T) {
				t.Parallel()
				got := drawnByTiled(t, file, sample(), set, map[string]string{"a&b.tsx": ownTSX, "a&b.tsj": ownTSJ})
				samePixels(t, got, tiledPicture(sample(), set, set.Tile))
			})
		}
	}
}

func TestTiledDrawsATilesetsSettingsAsWeDo(t *testing.T) {
	const source = `<image source="r&amp;d é.png"`
	settings := map[string][2]string{
		"key.tsx":    {source, source + ` trans="c0645a"`},
		"key.tsj":    {`"margin"`, `"transparentcolor":"#c0645a","margin"`},
		"offset.tsx": {source, `<tileoffset x="2" y="-1"/>` + source},
		"offset.tsj": {`"margin"`, `"tileoffset":{"x":-2,"y":3},"objectalignment":"right","margin"`},
		"animation.tsx": {`class="floor"/>`, `class="floor">` +
			`<animation><frame tileid="1" duration="99"/></animation></tile>`},
		"variants.tsx": {`<tile id="7"`, `<tile id="6" type="floor" probability="0.5"/><tile id="7"`},
	}
	for name := range alignments {
		settings["align"+name+".tsx"] = [2]string{`margin=`, `objectalignment="` + name + `" margin=`}
	}
	for name, change := range settings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, file := ownTSX, "x.tmx"
			if filepath.Ext(name) == ".tsj" {
				text, file = ownTSJ, "x.tmj"
			}
			text = strings.Replace(text, change[0], change[1], 1)
			l, set := sample(), own(t, text, name)
			set.Embed = file == "x.tmj"
			ours := decoded(t, written(t, "x.png", l, Options{Tileset: set}))
			samePixels(t, ours, drawnByTiled(t, file, l, set, map[string]string{name: text}))
		})
	}
}

func TestVariantsFollowTheSeedAndTheirProbabilities(t *testing.T) {
	set := own(t, strings.Replace(ownTSX, `</tileset>`, `<tile id="6" type="floor" probability="0.25"/>
<tile id="8" type="floor" probability="0"/><tile id="9" type="wall"/>
<wangsets><wangset><wangtile tileid="9" wangid="0,1,0,0,0,1,0,1"/></wangset></wangsets></tileset>`, 1), "")
	l, counts, moved := sample(), map[int]float64{}, [2]int{}
	rock := set.layers()[0]
	reseeded, east := Level{Map: l.Map, Seed: 2}, Level{Map: l.Map, Seed: l.Seed, Chunk: &Chunk{X: 1}}
	for i := range l.Width * l.Height {
		tile := rock.tile(&l, i%l.Width, i/l.Width)
		counts[tile]++
		for k, other := range []Level{reseeded, east} {
			if rock.tile(&other, i%l.Width, i/l.Width) != tile {
				moved[k]++
			}
		}
	}
	share := counts[6] / float64(l.Floor())
	if len(counts) != 3 || share < 0.17 || share > 0.23 || min(moved[0], moved[1]) < 500 {
		t.Errorf("the tiles are used %v times, and another seed and chunk change %v", counts, moved)
	}
}

func TestLDtkMeetsItsSchema(t *testing.T) {
	file, err := os.Open("../../../shared/levels/ldtk-schema.json")
	if err != nil {
		needs.Missing(t, "needs LDtk's schema")
	}
	defer file.Close()
	document, err := jsonschema.UnmarshalJSON(file)
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("ldtk.json", document))
	schema, err := compiler.Compile("ldtk.json")
	must(t, err)
	validate := func(data []byte) error {
		project, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		must(t, err)
		return schema.Validate(project)
	}
	bare := own(t, ownTSX, "")
	bare.Kinds[start], bare.Kinds[exit] = NoTile, NoTile
	for _, set := range []*Tileset{Builtin(), bare, sheets[0].make(t)} {
		l := Level{Map: sample().Crop(image.Rect(0, 0, 12, 9))}
		l.PlaceEnds()
		l.Chunk = &Chunk{X: -1e15, Y: 2, Surround: sample().Crop(l.Bounds().Inset(-1))}
		data := written(t, "x.ldtk", furnish(l), Options{Tileset: set})
		must(t, validate(data))
		if validate(bytes.Replace(data, []byte(`"px"`), []byte(`"pixel"`), 1)) == nil {
			t.Error("the schema passes a broken file")
		}
	}
}

func FuzzReadTileset(f *testing.F) {
	for _, text := range []string{ownTSX, ownTSJ, richTSX, strings.ReplaceAll(meadow, "Grass", "Wall")} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := ReadTileset(strings.NewReader(text))
		if err != nil {
			return
		}
		set.Image = image.NewRGBA(image.Rect(0, 0, 31, 24))
		_, _ = set.UseTerrain() // one that is refused leaves the classes
		if set.Check() != nil {
			return
		}
		if !set.rect(set.Kinds[wall]).In(set.Image.Bounds()) {
			t.Fatalf("the wall of %+v is outside its picture", set)
		}
		l, o := Level{Map: level.New(2, 2)}, Options{Tileset: set}
		if !json.Valid(written(t, "x.tmj", l, o)) || xml.Unmarshal(written(t, "x.tmx", l, o), new(element)) != nil {
			t.Fatal("a map is malformed")
		}
	})
}
