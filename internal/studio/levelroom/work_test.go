package levelroom

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level/export"
)

// agrees holds the command's tiles, or its figures, to the room's.
func agrees(t *testing.T, v *roomtest.Visit) {
	if _, err := v.Command("x.png"); err != nil {
		if !strings.HasPrefix(v.Panel().Caption, "Cannot make") {
			t.Errorf("there is no command: %v", err)
		}
		return
	}
	var got, want string
	switch m := inside[mode](v).(type) {
	case *caveMode:
		shown := export.Level{Map: m.made.Result.Map}
		if m.Solve {
			shown.Way = m.made.Result.way
		}
		got, want = v.Exported(".txt"), shown.Text()
	case *walkMode:
		got, want = v.Exported(".txt"), m.chunks[m.walker.Chunk].String()
	case *mazeMode:
		var data struct{ Way []any }
		_ = json.Unmarshal([]byte(v.Exported(".json")), &data) // or it has no way
		way := len(m.made.Result.way)
		if m.Name == kit.OnGrid {
			way = len(m.made.Result.Tiles(m.made.Result.way))
		}
		if !m.Solve {
			way = 0
		}
		got, want = fmt.Sprint(len(data.Way)), fmt.Sprint(way)
	}
	if got != want {
		t.Errorf("%s gives\n%s\nand the room shows\n%s", must(v.Command("x.png")), got, want)
	}
}

func TestUndoing(t *testing.T) {
	small := strings.Fields("size 20 maze.size 8 walk.size 24 walk.zoom 40")
	sides := []string{"16", "18", "24"}
	play := roomtest.Play{
		Open: New, Moves: needs.Cases(8, 30),
		Values: map[string][]string{
			"width": sides, "height": sides, "depth": {"3", "4"}, "zoom": {"30", "40"}, "seed": {"2", "deep dark", ""},
			"rule": {"B36/S23", "4-5+2:2,4-5:1"}, "chunk": {"-3,4"},
			"spawn": {"bat:2", "bat:1, key:1", ""}, "place-1": {"2,3", ""}, "place-2": {""},
		},
		Files: []stage.Action{
			roomtest.Example(t, "evolved", "branching.json"), roomtest.Example(t, "graph-file", "petersen.dot"),
			roomtest.Example(t, "mask-file", "ring.txt"), roomtest.Example(t, "prefab", "shrine.txt"),
		},
	}
	for seed := range needs.Cases(1, 5) {
		for i, name := range modeNames {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				play.Settings = append(slices.Clone(small), "mode", name)
				play.Agrees = func(v *roomtest.Visit) { agrees(t, v) }
				roomtest.Undoing(t, uint64(4*seed+i), play)
			})
		}
	}
}

func TestModesNotOnShowAreKeptButNotLinked(t *testing.T) {
	v := roomtest.Open(t, New, "size", "20", "mode", "maze", "size", "9x7", "graph", "cube", "depth", "4")
	v.Do(roomtest.Example(t, "graph-file", "petersen.dot"), roomtest.Example(t, "mask-file", "ring.txt"))
	v.Change("mask", noMask, "mode", "cave")
	if v = v.Reload(); len(v.Link()) != 1 {
		t.Errorf("the link is %.200v", v.Link())
	}
	v.Change("mode", "maze")
	v.WantCommand("maze --graph network.dot --seed 1 --solve")
	v.Change("graph", "cube")
	v.WantCommand("maze --graph cube --size 8x8x4 --seed 1 --solve")
	v.Change("graph", kit.OnGrid, "mask", kit.FromFile)
	v.WantCommand("maze --size 9x7 --mask mask.txt --seed 1 --solve")
}

func TestTheLinkAndUndoKeepTheMomentBeingPlayed(t *testing.T) {
	for name, moment := range map[string]string{"cave": "frame", "maze": "frame", "walk": "tile"} {
		v := roomtest.Open(t, New, "mode", name, "size", "24")
		v.Press("play")
		if err := v.Frames(25); err != nil {
			t.Fatal(err)
		}
		before := v.Settings()
		if !slices.ContainsFunc(v.Link(), func(s stage.Setting) bool { return s.Name == moment }) {
			t.Errorf("%s: the link is %v", name, v.Link())
		}
		v.Change("seed", "9")
		if err := v.Undo(); err != nil || !slices.Equal(v.Settings(), before) || v.Control("play").Icon != "pause" {
			t.Errorf("%v came back as %v: %v", before, v.Settings(), err)
		}
		if v.Reload().Control("play").Icon == "pause" {
			t.Errorf("%s opens playing under reduced motion", name)
		}
	}
}

func TestUndoKeepsAGraphsLayout(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "maze")
	v.Do(roomtest.File("graph-file", "path.edges", "a b\nb c\n"))
	v.Change("seed", "2")
	if err := v.Undo(); err != nil || inside[*mazeMode](v).File.Graph.Load().Positions == nil {
		t.Errorf("the graph must be laid out again: %v", err)
	}
}

func TestASolutionIsExportedUnderItsOwnName(t *testing.T) {
	for _, name := range []string{"cave", "maze"} {
		v := roomtest.Open(t, New, "mode", name, "size", "20")
		for _, solve := range []bool{true, false} {
			v.Change("solve", stage.OnOff(solve))
			file, text := v.Panel().Exports[0].File, v.Exported(".txt")
			if strings.Contains(text, "*") != solve || (file == name+".png") == solve {
				t.Errorf("%s comes with\n%s", file, text)
			}
		}
	}
}

func TestALinkLeavesTheOtherModesAlone(t *testing.T) {
	v := roomtest.Open(t, New, "size", "20", "mode", "maze", "size", "9", "seed", "43", "mode", "walk", "size", "16")
	v.Settle()
	saved, _ := v.Save()
	if err := v.Start(saved, stage.List{{Name: "mode", Value: "maze"}, {Name: "size", Value: "8"}}); err != nil {
		t.Fatal(err)
	}
	v.Rest()
	v.WantCommand("maze --size 8x8 --seed 1 --solve")
	if v.Change("mode", "cave"); v.Control("width").Value != "20" {
		t.Errorf("the cave is %s wide", v.Control("width").Value)
	}
}
