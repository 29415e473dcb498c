package levelroom

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level/export"
)

// RunCommand is set from outside the package, since the command line imports it.
var RunCommand func(args []string) error

func file(control, name, text string) stage.Action {
	return stage.Action{Kind: stage.Open, Name: control, Value: name, Data: []byte(text)}
}

func stroke(v *roomtest.Visit, x0, y0, x1, y1 int) {
	v.Do(stage.Action{Kind: stage.Down, X: x0, Y: y0}, stage.Action{Kind: stage.Up, X: x1, Y: y1})
}

// exported runs the shown command of the first export in a format, in a folder of its own.
func exported(t *testing.T, v *roomtest.Visit, extension string) (string, error) {
	t.Helper()
	offered := v.Panel().Exports
	name := offered[slices.IndexFunc(offered, func(e stage.Export) bool { return path.Ext(e.File) == extension })].File
	command, err := v.Command(name)
	if err != nil {
		return "", err
	}
	t.Chdir(t.TempDir())
	for _, input := range command.Inputs {
		var data bytes.Buffer
		if err := errors.Join(input.Write(&data), os.WriteFile(input.Name, data.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := RunCommand(command.Args); err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return string(must(os.ReadFile(name))), nil
}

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
		shown := export.Level{Map: m.made.result.Map}
		if m.Solve {
			shown.Way = m.made.result.way
		}
		got, want = must(exported(t, v, ".txt")), shown.Text()
	case *walkMode:
		got, want = must(exported(t, v, ".txt")), m.chunks[m.walker.Chunk].String()
	case *mazeMode:
		var data struct{ Way []any }
		_ = json.Unmarshal([]byte(must(exported(t, v, ".json"))), &data) // or it has no way
		way := len(m.made.result.way)
		if m.name == onGrid {
			way = len(m.made.result.Tiles(m.made.result.way))
		}
		if !m.Solve {
			way = 0
		}
		got, want = fmt.Sprint(len(data.Way)), fmt.Sprint(way)
	case *lifeMode:
		rows := strings.Fields(must(exported(t, v, ".csv")))
		got, want = strings.Split(rows[len(rows)-1], ",")[1], fmt.Sprint(m.history.now.Population())
	}
	if got != want {
		t.Errorf("%s gives\n%s\nand the room shows\n%s", must(v.Command("x.png")), got, want)
	}
}

func TestUndoing(t *testing.T) {
	small := strings.Fields("size 20 maze.size 8 walk.size 24 walk.zoom 40 life.size 16 life.steps 3")
	sides := []string{"16", "18", "24"}
	play := roomtest.Play{
		Open: New, Moves: needs.Cases(8, 30),
		Values: map[string][]string{
			"width": sides, "height": sides, "depth": {"3", "4"}, "zoom": {"30", "40"}, "seed": {"2", "deep dark", ""},
			"rule": {"B36/S23", "4-5+2:2,4-5:1", "B2/S23/C3"}, "steps": {"0", "7"}, "chunk": {"-3,4"},
		},
		Files: []stage.Action{
			example("evolved", "branching.json"), example("graph-file", "petersen.dot"),
			example("mask-file", "ring.txt"), example("start", "gun.rle"),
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
	v.Do(example("graph-file", "petersen.dot"), example("mask-file", "ring.txt"))
	v.Change("mask", noMask, "mode", "life", "size", "80")
	v.Do(file("start", "many.rle", "x = 70, y = 70\n"+strings.Repeat("70o$", 70)+"!"))
	v.Change("mode", "cave")
	if v = v.Reload(); len(v.Link()) != 1 {
		t.Errorf("the link is %.200v", v.Link())
	}
	if v.Change("mode", "life"); v.Fact("Population") != "4,900" || v.Control("start").Value != "many.rle" {
		t.Errorf("Life has %s cells from %q", v.Fact("Population"), v.Control("start").Value)
	}
	if link := fmt.Sprint(v.Link()); strings.Contains(link, "cells") {
		t.Errorf("the link is %.200s", link)
	}
	v.Change("mode", "maze")
	wantCommand(t, v, "maze --graph network.dot --seed 1 --solve")
	v.Change("graph", "cube")
	wantCommand(t, v, "maze --graph cube --size 8x8x4 --seed 1 --solve")
	v.Change("graph", onGrid, "mask", fromFile)
	wantCommand(t, v, "maze --size 9x7 --mask mask.txt --seed 1 --solve")
}

func TestADrawingOutlastsAChangeOfSizeOrRule(t *testing.T) {
	for _, cells := range needs.Cases([]string{"hex", "penrose"}, networkNames()) {
		v := roomtest.Open(t, New, "mode", "life", "graph", cells, "size", "12", "soup", "0", "steps", "300", "tool", "paint")
		stroke(v, 170, 150, 310, 175)
		drawn, edits := v.Fact("Population"), inside[*lifeMode](v).spell()
		for _, s := range [][2]string{{"width", "16"}, {"height", "14"}, {"rule", "B2/S"}, {"seed", "5"}, {"size", "12"}} {
			if v.Change(s[0], s[1]); v.Fact("Population") != drawn || drawn == "0" || v.Notices != nil {
				t.Errorf("%s: %v leaves %s of %s cells: %q", cells, s, v.Fact("Population"), drawn, v.Notices)
			}
		}
		if cells != "sphere" && inside[*lifeMode](v).spell() != edits {
			t.Errorf("%s: the drawing has moved", cells)
		}
	}
}

func TestCellsThatCannotBeKeptAreNamed(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "graph", "square", "size", "12", "soup", "0", "tool", "paint")
	stroke(v, 90, 30, 390, 30)
	v.Change("width", "8")
	v.Change("scene", "glider-gun")
	v.Press("clear")
	all := "That removed " + placedCells + "."
	if want := []string{"That removed 4 of " + placedCells + ".", all, all}; !slices.Equal(v.Notices, want) {
		t.Errorf("the notices are %q", v.Notices)
	}
}

func TestDrawingEarlierKeepsWhatWasDrawnLater(t *testing.T) {
	v := roomtest.Open(t, New, "mode", "life", "rule", "B/S012345678", "soup", "0", "steps", "9", "tool", "paint")
	stroke(v, 100, 100, 100, 100)
	v.Press("restart")
	stroke(v, 200, 100, 200, 100)
	if v.Change("steps", "9"); v.Fact("Population") != "2" {
		t.Errorf("%s cells are left", v.Fact("Population"))
	}
}

func TestTheLinkAndUndoKeepTheMomentBeingPlayed(t *testing.T) {
	for name, moment := range map[string]string{"cave": "frame", "maze": "frame", "walk": "tile", "life": "steps"} {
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
	v.Do(file("graph-file", "path.edges", "a b\nb c\n"))
	v.Change("seed", "2")
	if err := v.Undo(); err != nil || inside[*mazeMode](v).file.graph.Load().Positions == nil {
		t.Errorf("the graph must be laid out again: %v", err)
	}
}

func TestASolutionIsExportedUnderItsOwnName(t *testing.T) {
	for _, name := range []string{"cave", "maze"} {
		v := roomtest.Open(t, New, "mode", name, "size", "20")
		for _, solve := range []bool{true, false} {
			v.Change("solve", stage.OnOff(solve))
			file, text := v.Panel().Exports[0].File, must(exported(t, v, ".txt"))
			if strings.Contains(text, "*") != solve || (file == name+".png") == solve {
				t.Errorf("%s comes with\n%s", file, text)
			}
		}
	}
}

func TestALinkLeavesTheOtherModesAlone(t *testing.T) {
	v := roomtest.Open(t, New, "size", "20", "mode", "maze", "size", "9", "seed", "43", "mode", "life", "size", "16", "soup", "0")
	v.Do(file("start", "blinker.rle", "x = 3, y = 1\n3o!"))
	saved, _ := v.Save()
	if err := v.Start(saved, stage.List{{Name: "mode", Value: "maze"}, {Name: "size", Value: "8"}}); err != nil {
		t.Fatal(err)
	}
	v.Rest()
	wantCommand(t, v, "maze --size 8x8 --seed 1 --solve")
	if v.Change("mode", "life"); v.Fact("Population") != "3" {
		t.Errorf("Life has %s cells", v.Fact("Population"))
	}
	if v.Change("mode", "cave"); v.Control("width").Value != "20" {
		t.Errorf("the cave is %s wide", v.Control("width").Value)
	}
}

func TestLifeIsExportedInTheColoursOnShow(t *testing.T) {
	for _, dark := range []bool{false, true} {
		v := roomtest.Open(t, New, "mode", "life", "size", "16", "rule", "star-wars", "steps", "4")
		v.Looks.Dark = dark
		shown, saved := coloursOf(v.Draw(v.Looks)), coloursOf(must(png.Decode(strings.NewReader(must(exported(t, v, ".png"))))))
		for _, hex := range schemeOf(v.Looks).life[:2] {
			if !shown[hex] || !saved[hex] {
				t.Errorf("%s: the room has %v, and the file %v", hex, shown, saved)
			}
		}
	}
}

func coloursOf(img image.Image) map[string]bool {
	found := map[string]bool{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			found[fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)] = true
		}
	}
	return found
}
