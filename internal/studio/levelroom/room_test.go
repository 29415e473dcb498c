package levelroom

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/life"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func inside[M mode](v *roomtest.Visit) M { return v.Room.(*room).mode().(M) }

func example(control, name string) stage.Action {
	return stage.Action{Kind: stage.Open, Name: control, Value: name, Data: must(os.ReadFile("../../../examples/" + name))}
}

func wantCommand(t *testing.T, v *roomtest.Visit, want string) {
	t.Helper()
	c, err := v.Command("x.png")
	if want = "formic " + want + " -o x.png"; err != nil || c.String() != want {
		t.Errorf("the command is %s, not %s: %v", c, want, err)
	}
}

func TestTheCaveIsTheEngines(t *testing.T) {
	v := roomtest.Open(t, New, "preset", "chambers", "width", "60", "corridor", "2", "seed", "5")
	want := must(cave.Generate(t.Context(), cave.Options{Width: 60, Height: 52, Seed: 5, Corridor: 2, Recipe: cave.Presets()[3].Recipe}))
	got := inside[*caveMode](v).made.result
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
		wantCommand(t, v, "cave "+c[1]+"--seed=-x")
		v.Check()
	}
}

func TestAnEvolvedRuleIsInTheLink(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Do(example("evolved", "branching.json"))
	wantCommand(t, v, "cave --size 80x52 --solve --seed 7 --rule rule.json")
	v.Check()
}

func TestTheMazeIsTheEngines(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "maze", "graph", "voronoi", "size", "9x7", "algorithm", "prim", "braid", "0.5", "seed", "3")
	b := must(maze.OnGraph(must(graph.Tiling{Name: "voronoi", Width: 9, Height: 7, Seed: 3}.Build()), nil))
	want := must(maze.Generate(t.Context(), b, maze.Options{Algorithm: maze.Prim, Seed: 3, Braid: 0.5}))
	if got := inside[*mazeMode](v).made.result; got.census != want.Census() || !slices.Equal(got.way, want.Solve()) || int(got.moves[want.Exit]) != len(got.way)-1 {
		t.Errorf("%+v by %v is not %+v by %v", got.census, got.way, want.Census(), want.Solve())
	}
	v.Check()
	v.Change("graph", "cube", "depth", "4", "frame", "5")
	v.Check()
	v.Change("graph", "grid", "size", "30", "algorithm", "mazectric")
	for _, name := range maskNames[1:] {
		if v.Change("mask", name); inside[*mazeMode](v).made.problem != nil || v.Panel().Caption != "" {
			t.Errorf("%s: %s", name, v.Panel().Caption)
		}
	}
	v.Check()
	v.Change("mask", noMask, "algorithm", "wilson", "braid", "0")
	if v.Do(example("graph-file", "petersen.dot")); v.Fact("Cells") != "10" {
		t.Errorf("the Petersen graph has %s cells", v.Fact("Cells"))
	}
	wantCommand(t, v, "maze --graph network.dot --seed 3 --solve")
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
	wantCommand(t, v, "cave --fill 0 --seed 7 --chunk 1,-1")
	v.Check()
}

func cellsOf(w grid.View) (cells []edit) { return editsOf(w.Painted()) }

func TestLifeIsTheEnginesThroughEditsAndBack(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "named", "star-wars", "size", "40x30", "steps", "9")
	m, size := inside[*lifeMode](v), grid.Point{X: 40, Y: 30, Z: 1}
	want := must(life.New(life.Setup{Rule: must(life.ParseRule("star-wars")), Topology: life.Torus, Size: size}))
	check := func(err error) {
		t.Helper()
		if err != nil || !slices.Equal(cellsOf(m.history.now.(lifetool.Grid)), cellsOf(want)) {
			t.Fatalf("step %d differs: %v", want.Steps(), err)
		}
		v.Check()
	}
	_ = want.Soup(t.Context(), grid.Centred(size), lifetool.UsualSoup, 1)
	check(want.Step(t.Context(), 9))
	wantCommand(t, v, "life B2/S345/C4 --world torus --size 40x30 --seed 1 --steps 9"+fourColours)

	v.Change("tool", "paint")
	v.Do(stage.Action{Kind: stage.Down, X: 240, Y: 160}, stage.Action{Kind: stage.Up, X: 290, Y: 160}) // at 10 pixels a cell
	for x := range int64(6) {
		_ = want.Set(grid.Point{X: x}, 1)
	}
	v.Change("steps", "20")
	v.Change("steps", "2")
	v.Change("steps", "13")
	v.Press("back")
	check(want.Step(t.Context(), 3))
	wantCommand(t, v, "life B2/S345/C4 --start start.rle --world torus --size 40x30 --steps 3"+fourColours)
}

func TestAStartFileBringsItsRuleAndEdges(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "rule", "seeds")
	v.Do(example("start", "gun.rle"))
	if v.Change("steps", "300"); v.Fact("Population") != "86" { // the gun, and ten gliders
		t.Errorf("the population is %s", v.Fact("Population"))
	}
	v.Press("fit")
	v.Check()
	v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "b.rle", Data: []byte("x = 3, y = 1, rule = B36/S23:T20,10\r\n3o!")})
	wantCommand(t, v, "life B36/S23 --cell=-1,0 --cell 0,0 --cell 1,0 --world torus --size 20x10 --steps 0"+twoColours)
}

func TestATypedRuleBringsItsGrid(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "steps", "0")
	v.Change("rule", "b36/s23:p20,10")
	wantCommand(t, v, "life B36/S23 --size 20x10 --seed 1 --steps 0"+twoColours)
	v.Check()
	for rule, why := range map[string]string{"B3/S23:T9999": "sides from 8 to 512", "B3/S23:K9*,9": "twisted"} {
		if err := v.Set("rule", rule); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: %v", rule, err)
		}
	}
	wantCommand(t, v, "life B36/S23 --size 20x10 --seed 1 --steps 0"+twoColours)
}

func TestAStartFileBringsItsGroundAndLeavesItsHistory(t *testing.T) {
	for file, want := range map[string]string{
		"#CXRLE Gen=1\nx = 3, y = 3, rule = B017/S1\nb2o$2o$bo!":        "0",
		"#CXRLE Gen=1\nx = 3, y = 3, rule = B017/S1:T10,10\nb2o$2o$bo!": "100", // the ground is alive at step 3
		"x = 3, y = 3, rule = LifeHistory\n.AB$2BC$AEA!":                "5",
	} {
		v := roomtest.Open(t, New, "mode", "life")
		v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "a.rle", Data: []byte(file)})
		v.Change("steps", "2")
		if got := v.Fact("Population"); got != want {
			t.Errorf("%q has %s cells, not %s", file, got, want)
		}
		v.Check()
	}
	v := roomtest.Open(t, New, "mode", "life", "rule", "B017/S1", "world", "plane", "odd", "on", "steps", "0")
	var file strings.Builder
	err := must(v.Command("x.png")).Inputs[0].Write(&file)
	if err != nil || !strings.Contains(file.String(), "Gen=1\n") {
		t.Errorf("the command's start is %.40q: %v", &file, err)
	}
}

func TestATapFlipsANode(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "graph", "penrose", "size", "12")
	v.Press("clear")
	v.Change("tool", "move")
	for _, want := range []string{"1", "0", "1"} {
		if v.Do(stage.Action{Kind: stage.Tap, X: 250, Y: 150}); v.Fact("Population") != want {
			t.Fatalf("%s nodes are alive, not %s", v.Fact("Population"), want)
		}
	}
	var file bytes.Buffer
	if err := must(v.Command("x.png")).Inputs[0].Write(&file); err != nil || strings.Count(file.String(), "\n") != 2 {
		t.Errorf("the start is %q: %v", file.String(), err)
	}
	v.Check()
}

func TestEverySceneStaysAlive(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life")
	for _, s := range scenes {
		v.Change("scene", s.name, "steps", "1000")
		if period := v.Fact("Period"); v.Fact("Population") == "0" || period != "" || v.Pictures["life-"+s.name] == nil {
			t.Errorf("%s has %s cells, and period %q", s.name, v.Fact("Population"), period)
		}
	}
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

func TestWhatCannotBeMadeIsExplained(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "rule", "B30-45%/S50%-")
	if _, err := v.Command("x.png"); err == nil || !strings.Contains(v.Panel().Caption, "for graphs") {
		t.Errorf("%q: %v", v.Panel().Caption, err)
	}
	if v.Change("graph", "hex", "size", "10"); v.Panel().Caption != "" || v.Fact("Nodes") != "100" {
		t.Errorf("%q, with %s nodes", v.Panel().Caption, v.Fact("Nodes"))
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

func FuzzEdits(f *testing.F) {
	f.Add(spellEdits([]edit{{0, grid.Point{X: -4, Y: 900}, 1}, {70_000, grid.Point{X: 3}, 255}}))
	f.Fuzz(func(t *testing.T, text string) {
		if edits, err := readEdits(text); err == nil && !slices.Equal(must(readEdits(spellEdits(edits))), edits) {
			t.Errorf("%v do not read back", edits)
		}
	})
}
