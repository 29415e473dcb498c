package liferoom

import (
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func stroke(v *roomtest.Visit, x0, y0, x1, y1 int) {
	v.Do(stage.Action{Kind: stage.Down, X: x0, Y: y0}, stage.Action{Kind: stage.Up, X: x1, Y: y1})
}

// agrees holds the command's population to the room's.
func agrees(t *testing.T, v *roomtest.Visit) {
	if _, err := v.Command("x.png"); err != nil {
		if !strings.HasPrefix(v.Panel().Caption, "Cannot make") {
			t.Errorf("there is no command: %v", err)
		}
		return
	}
	if table := v.Exported(".csv"); !strings.HasSuffix(table, fmt.Sprint(",", inside(v).history.now.Population(), "\n")) {
		t.Errorf("%s gives\n%s\nand the room shows %s", must(v.Command("x.png")), table, v.Fact("Population"))
	}
}

func TestUndoing(t *testing.T) {
	sides := []string{"16", "18", "24"}
	play := roomtest.Play{
		Open: New, Moves: needs.Cases(8, 30), Settings: strings.Fields("size 16 steps 3"),
		Values: map[string][]string{
			"width": sides, "height": sides, "depth": {"3", "4"}, "seed": {"2", "deep dark", ""},
			"rule": {"B36/S23", "B2/S23/C3", "B2-a/S12", "wireworld"}, "steps": {"0", "7"}, "pace": {"2", "6"},
		},
		Files: []stage.Action{
			roomtest.Example(t, "graph-file", "petersen.dot"), roomtest.Example(t, "start", "gun.rle"),
			roomtest.File("rule-file", "Fall.rule", fall), roomtest.File("start", "blocks.mc", blocks(6)),
		},
	}
	for seed := range needs.Cases(1, 10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			play.Agrees = func(v *roomtest.Visit) { agrees(t, v) }
			roomtest.Undoing(t, uint64(4*seed+3), play)
		})
	}
}

func TestManyCellsAreKeptButNotLinked(t *testing.T) {
	v := roomtest.Open(t, New)
	v.Do(roomtest.File("start", "many.rle", "x = 70, y = 70\n"+strings.Repeat("70o$", 70)+"!"))
	if v = v.Reload(); v.Fact("Population") != "4,900" || v.Control("start").Value != "many.rle" {
		t.Errorf("there are %s cells from %q", v.Fact("Population"), v.Control("start").Value)
	}
	if link := fmt.Sprint(v.Link()); strings.Contains(link, "cells") || stage.List(v.Settings()).Unlinked() == nil {
		t.Errorf("the link is %.200s", link)
	}
}

func TestUndoPlaysOnFromTheSameStep(t *testing.T) {
	v := roomtest.Open(t, New, "size", "24")
	v.Press("play")
	if err := v.Frames(25); err != nil {
		t.Fatal(err)
	}
	before := v.Settings()
	v.Change("seed", "9")
	if err := v.Undo(); err != nil || !slices.Equal(v.Settings(), before) || v.Control("play").Icon != "pause" {
		t.Errorf("%v came back as %v: %v", before, v.Settings(), err)
	}
	if v.Reload().Control("play").Icon == "pause" {
		t.Error("it opens playing under reduced motion")
	}
}

func TestADrawingOutlastsAChangeOfSizeOrRule(t *testing.T) {
	for _, cells := range needs.Cases([]string{"hex", "penrose"}, kit.NetworkNames()) {
		v := roomtest.Open(t, New, "graph", cells, "size", "12", "soup", "0", "steps", "300", "tool", "paint")
		stroke(v, 170, 150, 310, 175)
		drawn, edits := v.Fact("Population"), inside(v).spell()
		for _, s := range [][2]string{{"width", "16"}, {"height", "14"}, {"rule", "B2/S"}, {"seed", "5"}, {"size", "12"}} {
			if v.Change(s[0], s[1]); v.Fact("Population") != drawn || drawn == "0" || v.Notices != nil {
				t.Errorf("%s: %v leaves %s of %s cells: %q", cells, s, v.Fact("Population"), drawn, v.Notices)
			}
		}
		if cells != "sphere" && inside(v).spell() != edits {
			t.Errorf("%s: the drawing has moved", cells)
		}
	}
}

func TestCellsThatCannotBeKeptAreNamed(t *testing.T) {
	v := roomtest.Open(t, New, "graph", "square", "size", "12", "soup", "0", "tool", "paint")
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
	v := roomtest.Open(t, New, "rule", "B/S012345678", "soup", "0", "steps", "9", "tool", "paint")
	stroke(v, 100, 100, 100, 100)
	v.Press("restart")
	stroke(v, 200, 100, 200, 100)
	if v.Change("steps", "9"); v.Fact("Population") != "2" {
		t.Errorf("%s cells are left", v.Fact("Population"))
	}
}

func TestLifeIsExportedInTheColoursOnShow(t *testing.T) {
	for _, dark := range []bool{false, true} {
		v := roomtest.Open(t, New, "size", "16", "rule", "star-wars", "steps", "4")
		v.Looks.Dark = dark
		shown, saved := coloursOf(v.Draw(v.Looks)), coloursOf(must(png.Decode(strings.NewReader(v.Exported(".png")))))
		for _, hex := range pageColours[dark][:2] {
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
