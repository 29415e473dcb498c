package cave

import (
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/level"
)

// Their doors and floors take a player two tiles wide.
var drawings = []string{
	"#..#\n#..#\n#..#\n####",
	" ##..##\n##....##\n.......#\n.......#\n########",
	"....\n....",
	"####  ####\n#..#  #..#\n#..####..#\n#.........\n#.........\n##########",
}

func prefabOf(t rapid.TB, drawing string) Prefab {
	p, err := ReadPrefab(strings.NewReader(drawing))
	if err != nil {
		t.Fatal(err)
	}
	p.Name = drawing
	return p
}

func drawFurnished(t *rapid.T) Options {
	o := Options{
		Width: rapid.IntRange(44, 70).Draw(t, "width"), Height: 36, Seed: rapid.Uint64().Draw(t, "seed"),
		Recipe: rapid.SampledFrom(Presets()).Draw(t, "preset").Recipe, Corridor: rapid.IntRange(1, 2).Draw(t, "corridor"),
	}
	for _, drawing := range rapid.SliceOfN(rapid.SampledFrom(drawings), 1, 3).Draw(t, "rooms") {
		o.Prefabs = append(o.Prefabs, prefabOf(t, drawing))
	}
	return o
}

// mustHoldRooms compares each room with its drawing, which is its name.
func mustHoldRooms(t *rapid.T, c Cave, count int) {
	if len(c.Rooms) != count {
		t.Fatalf("the rooms are %v", c.Rooms)
	}
	for _, r := range c.Rooms {
		for y, line := range strings.Split(r.Name, "\n") {
			for x, tile := range line {
				if tile != ' ' && c.Wall(r.X+x, r.Y+y) != (tile == '#') {
					t.Fatalf("%d,%d has changed:\n%v", r.X+x, r.Y+y, c)
				}
			}
		}
	}
}

func TestRoomsAreUnchangedAndEveryDoorLeadsToTheCave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := drawFurnished(t)
		o.Connect = rapid.SampledFrom([]Connection{Tunnel, Keep}).Draw(t, "connect")
		if rapid.Bool().Draw(t, "placed") {
			o.Prefabs[0].At = &image.Point{X: 5, Y: 4}
		}
		if rapid.Bool().Draw(t, "masked") {
			o.Mask = func(x, _ int) bool { return x < 28 || x > 31 }
		}
		c, err := Generate(context.Background(), o)
		if err != nil {
			t.Fatal(err)
		}
		mustHoldRooms(t, c, len(o.Prefabs))
		if at := o.Prefabs[0].At; at != nil && c.Rooms[0].Bounds().Min != *at {
			t.Fatalf("the first room is at %v", c.Rooms[0])
		}
		if _, touched := roam(c.Map, c.Start, o.Corridor); touched.Floor() != c.Floor() {
			t.Fatalf("floor is out of reach:\n%v", c)
		}
		outside := c.Clone()
		for _, r := range c.Rooms {
			for p := range floorOf(prefabOf(t, r.Name).tiles) {
				outside.Set(r.X+p.X, r.Y+p.Y, true)
			}
		}
		if o.Mask == nil && o.Corridor == 1 && outside.Regions().Count() != 1 {
			t.Fatalf("a door leads nowhere:\n%v", c)
		}
	})
}

func TestEnclosedSpacesAreFloor(t *testing.T) {
	for spaces, dots := range map[string]string{
		"#####\n#   #\n# E #\n## ##":         "#####\n#...#\n#.E.#\n##.##",
		" ####\n##  #\n#\n#####":             " ####\n##..#\n#....\n#####",
		"### ###\n# ### #\n#     .\n#######": "### ###\n#.###.#\n#......\n#######",
	} {
		got, want := prefabOf(t, spaces), prefabOf(t, dots)
		if got.tiles.String() != want.tiles.String() || got.shape.Floor() != len(strings.Join(strings.Fields(dots), "")) {
			t.Errorf("%q gives\n%v", spaces, got.tiles)
		}
	}
}

func TestRoomsWithTheEndsAreFarApart(t *testing.T) {
	for seed := range uint64(20) {
		o := Options{Width: 60, Height: 40, Seed: seed, Prefabs: []Prefab{prefabOf(t, "#E."), prefabOf(t, "#S.")}}
		if seed%2 == 0 {
			o.Prefabs[1].At = &image.Point{X: 28, Y: 20}
		}
		c, err := Generate(context.Background(), o)
		if err != nil || c.Distance(c.Start, c.Exit) < 40 {
			t.Fatalf("seed %d: %v\n%v", seed, err, c.Map)
		}
	}
}

func TestAMaskHoldsTheCave(t *testing.T) {
	ring := func(x, y int) bool { d := (x-20)*(x-20) + (y-20)*(y-20); return 100 < d && d < 400 }
	for seed := range uint64(40) {
		o := Options{Width: 40, Height: 40, Seed: seed, Recipe: Presets()[0].Recipe, Mask: ring, Corridor: 1 + int(seed%2)}
		o.Recipe.Fill = 0.3 + float64(seed)/60
		c, err := Generate(context.Background(), o)
		if err != nil || c.Regions().Count() != 1 || c.Start == c.Exit {
			t.Fatalf("seed %d: %v\n%v", seed, err, c.Map)
		}
		for p := range floorOf(c.Map) {
			if !ring(p.X, p.Y) {
				t.Fatalf("seed %d: %v is outside:\n%v", seed, p, c)
			}
		}
	}
}

func TestThingsAreApartAndInReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := drawFurnished(t)
		o.Recipe = Presets()[0].Recipe
		bare, _ := Generate(context.Background(), o)
		o.Spawns = []Spawn{{"bat", rapid.IntRange(1, 12).Draw(t, "bats")}, {"bone", 2}}
		c, err := Generate(context.Background(), o)
		if err != nil || !slices.Equal(c.Walls, bare.Walls) {
			t.Fatalf("the tiles have changed, or %v", err)
		}
		moves, _ := roam(c.Map, c.Start, o.Corridor)
		taken := []image.Rectangle{image.Rect(-5, -5, 6, 6).Add(c.Start), image.Rect(0, 0, 1, 1).Add(c.Exit)}
		for _, r := range c.Rooms {
			taken = append(taken, r.Bounds())
		}
		for _, place := range slices.Concat(c.Things[0].Places, c.Things[1].Places) {
			p := image.Pt(place[0], place[1])
			if moves[p] == 0 || slices.ContainsFunc(taken, p.In) {
				t.Fatalf("%v is out of reach, or crowded:\n%v", p, c)
			}
			taken = append(taken, image.Rect(-1, -1, 2, 2).Add(p))
		}
		if strings.Count(c.String(), "b") != o.Spawns[0].Count || strings.Count(c.String(), "o") != 2 {
			t.Fatalf("things are missing:\n%v", c)
		}
	})
}

func TestChunksWithRoomsAreOneCave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := drawFurnished(t)
		o.Spawns = []Spawn{{"bat", 2}}
		// This one is as far into the corner of chunk -1,0 as it can be.
		size := o.Prefabs[0].tiles.Bounds().Max
		o.Prefabs[0].At = &image.Point{X: -1 - size.X, Y: o.Corridor}
		whole := level.New(2*o.Width, o.Height)
		for i := range 2 {
			c, err := Chunk(context.Background(), o, int64(i-1), 0)
			if err != nil {
				t.Fatal(err)
			}
			mustHoldRooms(t, c, len(o.Prefabs)-i)
			if bat := c.Things[0].Places[1]; c.Wall(bat[0], bat[1]) {
				t.Fatalf("a bat is in the rock:\n%v", c)
			}
			whole.Carve(c.Map, image.Pt(i*o.Width, 0))
		}
		if o.Corridor == 1 && whole.Regions().Count() != 1 {
			t.Fatalf("the chunks are not joined:\n%v", whole)
		}
	})
}

func FuzzReadPrefab(f *testing.F) {
	for _, drawing := range append(drawings, "#+#\n#S#\n#E#\n###", ".#.", "# #\n#.#") {
		f.Add(drawing, uint8(0))
	}
	f.Fuzz(func(t *testing.T, drawing string, corridor uint8) {
		p, err := ReadPrefab(strings.NewReader(drawing))
		if err != nil {
			return
		}
		c, err := Generate(context.Background(), Options{Width: 30, Height: 20, Corridor: int(corridor % 4), Prefabs: []Prefab{p}})
		if err != nil {
			return
		}
		for at := range floorOf(p.shape) {
			if c.Wall(c.Rooms[0].X+at.X, c.Rooms[0].Y+at.Y) != p.tiles.Wall(at.X, at.Y) || c.Regions().Count() != 1 {
				t.Fatalf("the room has changed, or is cut off:\n%v", c)
			}
		}
	})
}
