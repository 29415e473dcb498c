package liferoom

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func inside(v *roomtest.Visit) *room { return v.Room.(*room) }

func cellsOf(w grid.View) (cells []edit) { return editsOf(w.Painted()) }

func TestLifeIsTheEnginesThroughEditsAndBack(t *testing.T) {
	v := roomtest.Open(t, New, "named", "star-wars", "size", "40x30", "steps", "9")
	m, size := inside(v), grid.Point{X: 40, Y: 30, Z: 1}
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
	v.WantCommand("life B2/S345/C4 --world torus --size 40x30 --seed 1 --steps 9" + fourColours)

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
	v.WantCommand("life B2/S345/C4 --start start.rle --world torus --size 40x30 --steps 3" + fourColours)
}

func TestAStartFileBringsItsRuleAndEdges(t *testing.T) {
	v := roomtest.Open(t, New, "rule", "seeds")
	v.Do(roomtest.Example(t, "start", "gun.rle"))
	if v.Change("steps", "300"); v.Fact("Population") != "86" { // the gun, and ten gliders
		t.Errorf("the population is %s", v.Fact("Population"))
	}
	v.Press("fit")
	v.Check()
	v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "b.rle", Data: []byte("x = 3, y = 1, rule = B36/S23:T20,10\r\n3o!")})
	v.WantCommand("life B36/S23 --cell=-1,0 --cell 0,0 --cell 1,0 --world torus --size 20x10 --steps 0" + twoColours)
}

func TestATypedRuleBringsItsGrid(t *testing.T) {
	v := roomtest.Open(t, New, "steps", "0")
	v.Change("rule", "b36/s23:p20,10")
	v.WantCommand("life B36/S23 --size 20x10 --seed 1 --steps 0" + twoColours)
	v.Check()
	for rule, why := range map[string]string{"B3/S23:T9999": "sides from 8 to 512", "B3/S23:K9*,9": "Klein bottle"} {
		if err := v.Set("rule", rule); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: %v", rule, err)
		}
	}
	v.WantCommand("life B36/S23 --size 20x10 --seed 1 --steps 0" + twoColours)
}

func TestAStartFileBringsItsGroundAndLeavesItsHistory(t *testing.T) {
	for file, want := range map[string]string{
		"#CXRLE Gen=1\nx = 3, y = 3, rule = B017/S1\nb2o$2o$bo!":        "0",
		"#CXRLE Gen=1\nx = 3, y = 3, rule = B017/S1:T10,10\nb2o$2o$bo!": "100", // the ground is alive at step 3
		"x = 3, y = 3, rule = LifeHistory\n.AB$2BC$AEA!":                "5",
	} {
		v := roomtest.Open(t, New)
		v.Do(stage.Action{Kind: stage.Open, Name: "start", Value: "a.rle", Data: []byte(file)})
		v.Change("steps", "2")
		if got := v.Fact("Population"); got != want {
			t.Errorf("%q has %s cells, not %s", file, got, want)
		}
		v.Check()
	}
	v := roomtest.Open(t, New, "rule", "B017/S1", "world", "plane", "odd", "on", "steps", "0")
	var file strings.Builder
	err := must(v.Command("x.png")).Inputs[0].Write(&file)
	if err != nil || !strings.Contains(file.String(), "Gen=1\n") {
		t.Errorf("the command's start is %.40q: %v", &file, err)
	}
}

func TestATapFlipsANode(t *testing.T) {
	v := roomtest.Open(t, New, "graph", "penrose", "size", "12")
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
	v := roomtest.Open(t, New)
	for _, s := range scenes {
		v.Change("scene", s.name, "steps", "1000")
		if period := v.Fact("Period"); v.Fact("Population") == "0" || period != "" || v.Pictures["life-"+s.name] == nil {
			t.Errorf("%s has %s cells, and period %q", s.name, v.Fact("Population"), period)
		}
	}
}

func TestWhatCannotBeMadeIsExplained(t *testing.T) {
	v := roomtest.Open(t, New, "rule", "B30-45%/S50%-")
	if _, err := v.Command("x.png"); err == nil || !strings.Contains(v.Panel().Caption, "for graphs") {
		t.Errorf("%q: %v", v.Panel().Caption, err)
	}
	if v.Change("graph", "hex", "size", "10"); v.Panel().Caption != "" || v.Fact("Nodes") != "100" {
		t.Errorf("%q, with %s nodes", v.Panel().Caption, v.Fact("Nodes"))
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

func TestMonkey(t *testing.T) { roomtest.Monkey(t, New, 3, needs.Cases(20, 50)) }
