package levelroom

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/maze"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func inside[M mode](v *roomtest.Visit) M { return v.Room.(*room).mode().(M) }

func TestTheCaveIsTheEngines(t *testing.T) {
	v := roomtest.Open(t, New, "preset", "chambers", "width", "60", "corridor", "2", "seed", "5")
	want := must(cave.Generate(t.Context(), cave.Options{Width: 60, Height: 52, Seed: 5, Corridor: 2, Recipe: cave.Presets()[3].Recipe}))
	got := inside[*caveMode](v).made.Result
	if moves := level.Measure(want.Map).PathLength; got.String() != want.String() || len(got.way) != moves+1 || v.Fact("Moves") != fmt.Sprint(moves) {
		t.Errorf("a way of %d tiles for %d moves, in\n%v", len(got.way), moves, got)
	}
	v.Check()
	v.Press("back")
	v.Do(stage.Action{Kind: stage.Zoom, Steps: 2, X: 100, Y: 90}, stage.Action{Kind: stage.Pan, X: 31, Y: -7})
	v.Check()
}

func TestRecipesGiveShortCommandsAndLinks(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"preset warren fill 40%", "--preset warren --fill 0.4 "},
		{"preset chambers passes 9", "--fill 0.54 --passes 9 "},
		{"preset pillars passes 2", "--fill 0.4 --recipe 4-5+2:2,4-5:3 "},
		{"preset pillars rule b678/s345678", "--fill 0.4 --rule B678/S345678 --passes 4 "},
		{"corridor 3 connect none strip 2", "--strip=2 --connect none "},
	} {
		v := roomtest.Open(t, New, append(strings.Fields(c[0]), "size", "80x40", "solve", "off", "seed", "-x")...)
		v.WantCommand("cave " + c[1] + "--seed=-x")
		v.Check()
	}
}

func TestAnEvolvedRuleIsInTheLink(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Do(roomtest.Example(t, "evolved", "branching.json"))
	v.WantCommand("cave --size 80x52 --solve --seed 7 --rule rule.json")
	v.Check()
}

func TestTheMazeIsTheEngines(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "maze", "graph", "voronoi", "size", "9x7", "algorithm", "prim", "braid", "0.5", "seed", "3")
	b := must(maze.OnGraph(must(graph.Tiling{Name: "voronoi", Width: 9, Height: 7, Seed: 3}.Build()), nil))
	want := must(maze.Generate(t.Context(), b, maze.Options{Algorithm: maze.Prim, Seed: 3, Braid: 0.5}))
	if got := inside[*mazeMode](v).made.Result; got.census != want.Census() || !slices.Equal(got.way, want.Solve()) || int(got.moves[want.Exit]) != len(got.way)-1 {
		t.Errorf("%+v by %v is not %+v by %v", got.census, got.way, want.Census(), want.Solve())
	}
	v.Check()
	v.Change("graph", "cube", "depth", "4", "frame", "5")
	v.Check()
	v.Change("graph", "grid", "size", "30", "algorithm", "mazectric")
	for _, name := range maskNames[1:] {
		if v.Change("mask", name); inside[*mazeMode](v).made.Problem != nil || v.Panel().Caption != "" {
			t.Errorf("%s: %s", name, v.Panel().Caption)
		}
	}
	v.Check()
	v.Change("mask", noMask, "algorithm", "wilson", "braid", "0")
	if v.Do(roomtest.Example(t, "graph-file", "petersen.dot")); v.Fact("Cells") != "10" {
		t.Errorf("the Petersen graph has %s cells", v.Fact("Cells"))
	}
	v.WantCommand("maze --graph network.dot --seed 3 --solve")
}

func TestWalkingKeepsToTheFloorAndHoldsFewChunks(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "walk", "size", "16", "zoom", "40", "chunk", "-3,1e15")
	m, visited := inside[*walkMode](v), map[[2]int64]bool{}
	v.Looks.Width, v.Looks.Height = 64, 64
	v.Press("play")
	for range 300 {
		if err := v.Frames(6); err != nil {
			t.Fatal(err)
		}
		w := m.walker
		c := must(cave.Chunk(t.Context(), cave.Options{Width: 16, Height: 16, Seed: 7}, w.Chunk[0], w.Chunk[1]))
		if visited[w.Chunk] = true; c.Wall(w.At.X, w.At.Y) || len(m.chunks) > 25 {
			t.Fatalf("at %v of %v, with %d chunks held", w.At, w.Chunk, len(m.chunks))
		}
	}
	if len(visited) < 5 {
		t.Errorf("only %d chunks were visited", len(visited))
	}
}

func TestATapWalksThere(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "walk", "fill", "0", "tile", "49,3")
	v.Do(stage.Action{Kind: stage.Stride, Y: 1})
	v.Do(stage.Action{Kind: stage.Tap, X: 240 + 2*walkScale, Y: 160 - 5*walkScale})
	if v.Fact("Chunk") != "1,-1" || v.Fact("Tile") != "1,49" {
		t.Errorf("at %s of %s", v.Fact("Tile"), v.Fact("Chunk"))
	}
	v.WantCommand("cave --fill 0 --seed 7 --chunk 1,-1")
	v.Check()
}

func TestEachModeOpensPlayingAndPausesOnALink(t *testing.T) {
	for _, name := range modeNames {
		v := roomtest.Open(t, New)
		v.Looks.Calm = false
		v.Room = New(v)
		v.Change("mode", name)
		before := bytes.Clone(v.Draw(v.Looks).Pix)
		if err := v.Frames(40); err != nil || bytes.Equal(before, v.Draw(v.Looks).Pix) {
			t.Errorf("%s stands still: %v", name, err)
		}
		v.Press("play")
		v.Check()
	}
}

func TestTilesAreFoundWhereTheyAreDrawn(t *testing.T) {
	for tiles, p := (tiling{image.Pt(-13, 5), 7}), image.Pt(-4, 3); p.X < 4; p = p.Add(image.Pt(1, -1)) {
		if c := tiles.centre(p); tiles.tileAt(image.Pt(int(c.X), int(c.Y))) != p {
			t.Errorf("%v is drawn at %v", p, c)
		}
	}
}

func TestMonkey(t *testing.T) {
	for i, name := range modeNames {
		t.Run(name, func(t *testing.T) { roomtest.Monkey(t, New, uint64(i), needs.Cases(20, 50), "mode", name) })
	}
}

func TestABookBeginsWithTheMazeOnShow(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "maze", "size", "8", "difficulty", "hard", "count", "3", "per-page", "2")
	if got, want := v.Exported(".txt"), inside[*mazeMode](v).made.Result.tiles.String(); strings.ReplaceAll(got, "*", ".") != want {
		t.Errorf("the command made\n%swhile the room shows\n%s", got, want)
	}
	const want = "formic maze --size 8x8 --count 3 --difficulty hard --seed 1 --per-page 2 --answers -o mazes.pdf"
	if got := must(v.Command("mazes.pdf")).String(); got != want || !strings.HasPrefix(v.Exported(".pdf"), "%PDF") {
		t.Errorf("the book is made by %s", got)
	}
}
