package cave

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/life"
)

func each(m *level.Map, visit func(x, y int)) {
	for i := range m.Width * m.Height {
		visit(i%m.Width, i/m.Width)
	}
}

// walls counts those in the square that has its top left at x, y.
func walls(m *level.Map, x, y, side int) (n int) {
	for i := range side * side {
		if m.Wall(x+i%side, y+i/side) {
			n++
		}
	}
	return n
}

// roam moves a square player everywhere it can go. It returns the moves to each place,
// and the tiles that it touched as floor.
func roam(m *level.Map, from image.Point, side int) (map[image.Point]int, *level.Map) {
	moves, touched := map[image.Point]int{from: 0}, level.New(m.Width, m.Height)
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		touched.Fill(image.Rect(0, 0, side, side).Add(queue[0]), false)
		for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			p := queue[0].Add(step)
			if _, seen := moves[p]; !seen && walls(m, p.X, p.Y, side) == 0 {
				moves[p], queue = moves[queue[0]]+1, append(queue, p)
			}
		}
	}
	return moves, touched
}

func mustBePlayable(t *rapid.T, o Options) {
	c, err := Generate(context.Background(), o)
	side := max(o.Corridor, 1)
	if tiny := o.Width == side+2 && o.Height == side+2; tiny != (err != nil) {
		t.Fatalf("%dx%d: %v", o.Width, o.Height, err)
	} else if tiny {
		return
	}
	moves, touched := roam(c.Map, c.Start, side)
	each(c.Map, func(x, y int) {
		if c.Wall(x, y) != touched.Wall(x, y) || !c.Wall(x, y) && !image.Pt(x, y).In(c.Bounds().Inset(1)) {
			t.Fatalf("%d,%d is out of reach, or a hole in the border:\n%v", x, y, c)
		}
	})
	if c.Width != o.Width || c.Height != o.Height || moves[c.Exit] == 0 {
		t.Fatalf("the wrong size, or no way out:\n%v", c)
	}
	if got, want := c.Measure().PathLength, c.Distance(c.Start, c.Exit); got != want {
		t.Fatalf("the way is %d moves, not %d:\n%v", want, got, c)
	}
	for p, n := range moves {
		if n > 2*moves[c.Exit] {
			t.Fatalf("%v is far beyond the exit:\n%v", p, c)
		}
	}
}

func anyRecipe(t *rapid.T) Recipe {
	r := rapid.SampledFrom(Presets()).Draw(t, "preset").Recipe
	r.Fill = rapid.SampledFrom([]float64{r.Fill, r.Fill, 0, 0.55, 0.65, 1}).Draw(t, "fill")
	return r
}

func TestEveryDefaultCaveIsPlayable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mustBePlayable(t, Options{Width: rapid.IntRange(3, 200).Draw(t, "width"), Height: rapid.IntRange(3, 200).Draw(t, "height"), Seed: rapid.Uint64().Draw(t, "seed")})
	})
}

func TestEverySmallSizeIsPlayable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		for i := range 100 {
			mustBePlayable(t, Options{Width: 3 + i%10, Height: 3 + i/10, Seed: seed})
		}
	})
}

func TestAWidePlayerReachesAllOfAnyConnectedCave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 5).Draw(t, "corridor")
		mustBePlayable(t, Options{
			Width: side + 2 + rapid.IntRange(0, 130).Draw(t, "width"), Height: side + 2 + rapid.IntRange(0, 60).Draw(t, "height"),
			Seed: rapid.Uint64().Draw(t, "seed"), Recipe: anyRecipe(t), Strip: rapid.SampledFrom([]int{0, 3, 99}).Draw(t, "strip"),
			Connect: rapid.SampledFrom([]Connection{Tunnel, Keep}).Draw(t, "connect"), Corridor: side,
		})
	})
}

func TestRulesMatchCountingByHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := FourFive
		if rapid.Bool().Draw(t, "other") {
			rule.Life = life.Rule{Birth: rapid.Uint64Range(0, 511).Draw(t, "birth"), Survival: rapid.Uint64Range(0, 511).Draw(t, "survival"), States: 2}
		}
		rule.Pillars, rule.Open = rapid.Bool().Draw(t, "pillars"), rapid.IntRange(0, MaxOpen).Draw(t, "open")
		m := noise(rapid.IntRange(3, 140).Draw(t, "width"), rapid.IntRange(3, 20).Draw(t, "height"), 0, 0, rapid.Uint64().Draw(t, "seed"), 0.35)
		m.Seal()
		want := m
		for range 3 {
			now := want
			want = now.Clone()
			each(now, func(x, y int) {
				block, self := walls(now, x-1, y-1, 3), walls(now, x, y, 1)
				wall := block >= 5
				if rule.Life != FourFive.Life {
					wall = rule.Life.Next(uint8(self), block-self) == 1
				}
				want.Set(x, y, wall || rule.Pillars && walls(now, x-2, y-2, 5) <= rule.Open)
			})
			want.Seal()
		}
		if err := rule.Run(context.Background(), m, 3); err != nil || m.String() != want.String() {
			t.Fatalf("got\n%vwant\n%v", m, want)
		}
	})
}

func TestNoiseFollowsItsDefinitionAndItsFill(t *testing.T) {
	const left, top, seed = -1001, -7, 5
	for _, fill := range []float64{0, 0.01, 0.45, 0.5, 1} {
		m := noise(400, 250, left, top, seed, fill)
		each(m, func(x, y int) {
			key, number := hash(seed, int64(left+x)>>6, int64(top+y)), uint64(0)
			for place := range uint64(fillBits) {
				number |= ^digit(key, place) >> ((left + x) & 63) & 1 << place
			}
			if m.Wall(x, y) != (float64(number) < math.Round(fill*1024)) {
				t.Fatalf("fill %v: %d,%d differs", fill, x, y)
			}
		})
		if share := 1 - float64(m.Floor())/1e5; math.Abs(share-fill) > 0.005 {
			t.Errorf("fill %v gave %v", fill, share)
		}
	}
}

// stitch lays 3×3 chunks together, from the last to the first.
func stitch(t *rapid.T, o Options, x, y int64) *level.Map {
	m := level.New(3*o.Width, 3*o.Height)
	for i := 8; i >= 0; i-- {
		c, err := Chunk(context.Background(), o, x+int64(i%3), y+int64(i/3))
		if err != nil {
			t.Fatal(err)
		} else if o.Connect == Tunnel && o.Corridor == 1 && c.Regions().Count() != 1 {
			t.Fatalf("a chunk is in pieces:\n%v", c)
		}
		m.Carve(c.Map, image.Pt(i%3*o.Width, i/3*o.Height))
	}
	return m
}

func anyEndless(t *rapid.T) (o Options, x, y int64) {
	place := rapid.OneOf(rapid.Int64Range(-3, 2), rapid.Int64Range(-3e14, 3e14))
	return Options{
		Width: rapid.IntRange(6, 70).Draw(t, "width"), Height: rapid.IntRange(6, 30).Draw(t, "height"),
		Seed: rapid.Uint64().Draw(t, "seed"), Recipe: anyRecipe(t),
	}, place.Draw(t, "x"), place.Draw(t, "y")
}

func TestChunksHaveNoSeams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, x, y := anyEndless(t)
		o.Connect = None
		pieces := stitch(t, o, 3*x, 3*y)
		o.Width, o.Height = 3*o.Width, 3*o.Height
		if whole, err := Chunk(context.Background(), o, x, y); err != nil || whole.String() != pieces.String() {
			t.Fatalf("%v; nine chunks:\n%vone chunk:\n%v", err, pieces, whole)
		}
	})
}

func TestSurroundIsCutFromTheFinishedChunks(t *testing.T) {
	for seed := range 40 {
		o := Options{Width: 6 + seed, Height: 6 + seed%7, Seed: uint64(seed), Corridor: 1 + seed%4, Strip: seed % 3}
		if seed%8 == 0 {
			o.Connect = None
		}
		whole := level.New(3*o.Width, 3*o.Height)
		for i := range 9 {
			c, err := Chunk(t.Context(), o, int64(i%3-1), int64(i/3-6))
			if err != nil {
				t.Fatal(err)
			}
			whole.Carve(c.Map, image.Pt(i%3*o.Width, i/3*o.Height))
		}
		want := whole.Crop(image.Rect(o.Width, o.Height, 2*o.Width, 2*o.Height).Inset(-1))
		if got, err := Surround(t.Context(), o, 0, -5); err != nil || got.String() != want.String() {
			t.Fatalf("%+v: %v, got\n%swant\n%s", o, err, got, want)
		}
	}
}

func TestChunksJoinTheirNeighbours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, x, y := anyEndless(t)
		o.Corridor, o.Strip = rapid.IntRange(1, 4).Draw(t, "corridor"), rapid.IntRange(0, 3).Draw(t, "strip")
		m, middle := stitch(t, o, x, y), image.Rect(o.Width, o.Height, 2*o.Width, 2*o.Height)
		from := level.Nowhere
		each(m, func(x, y int) {
			if image.Pt(x, y).In(middle) && walls(m, x, y, o.Corridor) == 0 {
				from = image.Pt(x, y)
			}
		})
		moves, touched := roam(m, from, o.Corridor)
		entered := map[image.Point]bool{}
		for p := range moves {
			entered[image.Pt(p.X/o.Width, p.Y/o.Height)] = true
		}
		if !entered[image.Pt(0, 1)] || !entered[image.Pt(2, 1)] || !entered[image.Pt(1, 0)] || !entered[image.Pt(1, 2)] || touched.Crop(middle).String() != m.Crop(middle).String() {
			t.Fatalf("from %v the player reaches\n%vof\n%v", from, touched, m)
		}
	})
}

// These must never change: people keep seeds in their games.
func TestSeedsKeepTheirCaves(t *testing.T) {
	usual := Options{Width: 150, Height: 70, Seed: 7}
	got := map[string]string{}
	note := func(name string, change func(*Options)) {
		o := usual
		change(&o)
		c, err := Generate(t.Context(), o)
		if err != nil {
			t.Fatal(err)
		}
		text := c.String()
		if o.Connect != Keep {
			if c, err = Chunk(t.Context(), o, -3, MaxChunk); err != nil {
				t.Fatal(err)
			}
			text += c.String()
		}
		got[name] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
	}
	for _, p := range Presets() {
		note(p.Name, func(o *Options) { o.Recipe = p.Recipe })
	}
	note("keep", func(o *Options) { o.Connect = Keep })
	note("none", func(o *Options) { o.Connect = None })
	note("corridor", func(o *Options) { o.Corridor = 3 })
	note("strip", func(o *Options) { o.Strip = 3 })
	note("chamber", func(o *Options) { o.Recipe = Recipe{Fill: 1} })
	for name, sum := range got {
		if sum != golden[name] {
			t.Errorf("%q: %q,", name, sum)
		}
	}
}

var golden = map[string]string{
	"cavern":   "9fcedee78a8afae1",
	"chamber":  "4c0d80c7a93fa9fb",
	"chambers": "f785df1ac18da456",
	"classic":  "0deb94d05edda12e",
	"corridor": "55626323ea18825c",
	"keep":     "43eedaabd1840a52",
	"none":     "98064d3e1cf71268",
	"pillars":  "dac4c5b1f7a53022",
	"strip":    "5fbcb8855287fdb6",
	"warren":   "f6494d493e008679",
	"winding":  "a06e9428fdd92b7c",
}

func TestFramesShowEachPassAndChangeNothing(t *testing.T) {
	o := Options{Width: 40, Height: 21, Seed: 1, Strip: 3, Recipe: Presets()[1].Recipe}
	want, _ := Generate(t.Context(), o)
	var frames []*level.Map
	o.Frame = func(m *level.Map) error { frames = append(frames, m.Clone()); return nil }
	if got, err := Generate(t.Context(), o); err != nil || got.String() != want.String() || len(frames) != 8 {
		t.Fatalf("%d frames, %v", len(frames), err)
	}
	if n := frames[0].Crop(image.Rect(0, 9, 40, 12)).Floor(); n != 3*38 {
		t.Errorf("the strip has %d tiles of floor", n)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func FuzzParseStages(f *testing.F) {
	for _, text := range []string{"4-5+2:4,4-5:3", " b3/s23 : 1 ", "maze:2", "B2/S34H+0:0", "4-5:-1", "4-5+:1", ":", "B2/S/C3:1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stages, err := ParseStages(text)
		if err != nil {
			return
		}
		for _, s := range stages {
			if again, err := ParseRule(fmt.Sprint(s.Rule)); err != nil || again != s.Rule {
				t.Fatalf("%v reads back as %v, %v", s.Rule, again, err)
			}
		}
		if c, err := Generate(t.Context(), Options{Width: 20, Height: 12, Recipe: Recipe{0.45, stages}}); err != nil || c.Regions().Count() != 1 {
			t.Fatalf("%v:\n%v", err, c)
		}
	})
}
