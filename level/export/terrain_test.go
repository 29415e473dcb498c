package export

import (
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A sheet is a tileset with a terrain set, whose tiles lie out of order. Each is 3x3 pixels, one for
// each side and corner, and red for wall. A corner tile is 2x2.
type sheet struct {
	kind    string
	rimmed  int
	colours [2]int // of floor and wall: 0 is none, and is clear
}

var sheets = []sheet{
	{"corner", wall, [2]int{1, 2}}, {"corner", floor, [2]int{1, 0}}, {"edge", wall, [2]int{2, 1}},
	{"mixed", wall, [2]int{1, 2}}, {"mixed", floor, [2]int{2, 1}}, {"mixed", wall, [2]int{0, 1}},
}

var paints = [2]color.RGBA{{0, 0, 255, 255}, {255, 0, 0, 255}}

func (s sheet) make(t *testing.T, omit ...patch) *Tileset {
	shape, size := wangSet{Type: s.kind}.shape(), 3
	if s.kind == "corner" {
		size = 2
	}
	img := image.NewRGBA(image.Rect(0, 0, 50*size, size))
	var classes, wang, colours string
	id := 49
	add := func(shown patch, middle int) {
		var ids []string
		for i, d := range around {
			kind := s.rimmed ^ int(^shown>>i&1)
			if i == 8 {
				kind = middle
			}
			ids = append(ids, fmt.Sprint(s.colours[kind]*int(shape>>i&1)))
			if (size == 3 || corners>>i&1 == 1) && (s.colours[kind] > 0 || middle == kind) {
				img.Set(id*size+(d.X+1)*(size-1)/2, (d.Y+1)*(size-1)/2, paints[kind])
			}
		}
		wang += fmt.Sprintf(`<wangtile tileid="%d" wangid="%s"/>`, id, strings.Join(ids[:8], ","))
		if shown == 0 {
			classes += fmt.Sprintf(`<tile id="%d" type="%s"/>`, id, KindNames[middle])
		}
		id--
	}
	add(0, 1-s.rimmed)
	for p := range shape + 1 {
		drawn := p&^shape == 0 && (size == 2 && p > 0 || size == 3 && p&^p.showing() == 0)
		if drawn && !slices.Contains(omit, p) {
			add(p, s.rimmed)
		}
	}
	for colour := 1; slices.Contains(s.colours[:], colour); colour++ {
		colours += fmt.Sprintf(`<wangcolor name="Old %s" color="#ff0000"/>`, KindNames[slices.Index(s.colours[:], colour)])
	}
	set, err := ReadTileset(strings.NewReader(fmt.Sprintf(`<tileset name="s" tilewidth="%d" tileheight="%[1]d">
<image source="s.png"/>%s<wangsets><wangset name="Cave" type="%s">%s%s</wangset></wangsets></tileset>`,
		size, classes, s.kind, colours, wang)))
	must(t, err)
	set.Image = img
	if lacking, err := set.UseTerrain(); err != nil || lacking != len(omit) || set.Check() != nil {
		t.Fatalf("%v lacks %d edges: %v, %v", s, lacking, err, set.Check())
	}
	return set
}

func TestTerrainShowsWallJustWhereTheMapHasIt(t *testing.T) {
	whole, r := sample(), image.Rect(2, 3, 60, 50)
	for _, s := range sheets {
		set := s.make(t)
		img, size := tiledPicture(piece(whole.Map, r), set, set.Tile), set.Tile.X
		for i := range img.Rect.Dx() * img.Rect.Dy() {
			x, y := i%img.Rect.Dx(), i/img.Rect.Dx()
			p, dx, dy := r.Min.Add(image.Pt(x/size, y/size)), x%size-1, y%size-1
			want := whole.Wall(p.X, p.Y)
			same := func(dx, dy int) bool { return whole.Wall(p.X+dx, p.Y+dy) == want }
			inner := same(dx, 0) && same(0, dy) && same(dx, dy) && (s.kind == "mixed" || dx*dy == 0)
			if s.kind != "corner" && want == (s.rimmed == wall) && !inner {
				want = !want
			}
			if got := img.RGBAAt(x, y); got.A == 0 || (got == paints[wall]) != want {
				t.Fatalf("%v: pixel %d,%d is %v", s, x, y, got)
			}
		}
	}
}

func TestTiledDrawsTerrainAsWeDo(t *testing.T) {
	for i, s := range sheets {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			t.Parallel()
			set, l := s.make(t), Level{Map: sample().Crop(image.Rect(0, 0, 30, 20))}
			ours := tiledPicture(l, set, set.Tile)
			// Tiled's picture grows to hold a shifted layer.
			theirs := drawnByTiled(t, []string{"x.tmx", "x.tmj"}[i%2], l, set, nil).(*image.NRGBA)
			samePixels(t, theirs.SubImage(ours.Rect), ours)
		})
	}
}

func TestTheNearestTileStandsInForOneThatIsLacking(t *testing.T) {
	const north, south = 1, 1 << 4
	set := sheet{"edge", wall, [2]int{1, 2}}.make(t, north)
	got := set.terrain.nearest(north, nil)
	if !reflect.DeepEqual(got, set.terrain.tiles[north|1<<2]) || set.terrain.tiles[south] == nil {
		t.Errorf("got %v", got)
	}
}

const meadow = `<tileset tilewidth="6" tileheight="6"><image source="x"/>
<tile id="2" probability="0.25"/><tile id="3" probability="0"/><wangsets>
<wangset name="Sea" type="corner"><wangcolor name="Sand"/><wangcolor name="Water"/></wangset>
<wangset name="Land" type="mixed"><wangcolor name="Grass"/><wangcolor name="Sand"/><wangcolor name="Water"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="5" wangid="0,2,0,2,0,2,0,2"/>
<wangtile tileid="6" wangid="0,3,0,3,0,3,0,3"/><wangtile tileid="7" wangid="0,2,0,3,0,1,0,1"/>
<wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
<wangtile tileid="3" wangid="0,2,0,1,0,1,0,1"/></wangset></wangsets></tileset>`

func TestTerrainIsChosenByNameWithItsVariants(t *testing.T) {
	set, err := ReadTileset(strings.NewReader(meadow))
	must(t, err)
	for names, want := range map[string]string{
		"": `"Land" has Grass, Sand and Water`, "Lava": `named "Lava"`, "Sea Sand": "no tile in which",
	} {
		if _, err := set.UseTerrain(strings.Fields(names)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", names, err)
		}
	}
	lacking, err := set.UseTerrain("land", "sand", "grass")
	must(t, err)
	want := map[patch][]Variant{2: {{1, 1}, {2, 0.25}}, corners: {{5, 1}}}
	if lacking != 13 || set.Kinds != [4]int{0, 5, NoTile, NoTile} || !reflect.DeepEqual(set.terrain.tiles, want) {
		t.Errorf("it lacks %d, and has %v and %v", lacking, set.Kinds, set.terrain.tiles)
	}
}
