//go:build !js

package cli

import (
	"image"
	"strings"
	"testing"

	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
)

func TestTheWalkerRoamsOnFloorInConstantMemory(t *testing.T) {
	o := cave.Options{Width: 21, Height: 14, Seed: 4}
	w, visited := newCaveWalk(t.Context(), o, [2]int64{-2, 1e12}), map[[2]int64]bool{}
	for range 600 {
		before := w.at
		if _, err := w.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		c, err := cave.Chunk(t.Context(), o, w.chunk[0], w.chunk[1])
		if visited[w.chunk] = true; err != nil || c.Wall(w.at.X, w.at.Y) || w.at == before || len(w.near) > 9 {
			t.Fatalf("%s, with %d chunks held: %v", w.Status(), len(w.near), err)
		}
	}
	if len(visited) < 10 {
		t.Errorf("only %d chunks were visited", len(visited))
	}
}

func TestKeysSteerTheWalker(t *testing.T) {
	w := newCaveWalk(t.Context(), cave.Options{Width: 20, Height: 20, Recipe: cave.Recipe{Stages: []cave.Stage{}}}, [2]int64{})
	w.Enter("5, -6")
	for range 11 {
		w.Keys()[0].Act("left")
	}
	if _, err := w.Advance(t.Context(), 9); err != nil || !strings.Contains(w.Status(), "chunk 4,-6  tile 19,10") {
		t.Errorf("%s: %v", w.Status(), err)
	}
	if img, marks := w.Picture(image.Pt(30, 10)); img.RGBAAt(marks[0].X, marks[0].Y) == img.RGBAAt(0, 0) {
		t.Error("the walker cannot be seen")
	}
	if w.Enter("north"); !strings.Contains(w.Status(), "X,Y") {
		t.Errorf("no hint in %q", w.Status())
	}
}

func TestEvolvedRulesLeaveNoSeams(t *testing.T) {
	stage := evolve.FourFive().Stages[0]
	stage.Birth.Passage, stage.Survive.Passage = 0, 0
	o := cave.Options{Width: 45, Height: 33, Connect: cave.None, Recipe: cave.Recipe{Fill: 0.5, Stages: []cave.Stage{{Rule: evolvedStage(stage), Passes: 7}}}}
	whole, err := cave.Chunk(t.Context(), o, -1, 0)
	if err != nil {
		t.Fatal(err)
	}
	o.Width, o.Height = 15, 11
	for i := range 9 {
		piece, err := cave.Chunk(t.Context(), o, int64(i%3-3), int64(i/3))
		if err != nil || piece.String() != whole.Crop(piece.Bounds().Add(image.Pt(i%3*15, i/3*11))).String() {
			t.Errorf("chunk %d differs: %v", i, err)
		}
	}
}
