//go:build !js

package cli

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/formic-lab/formic/level/cave"
)

func TestTheWalkerRoamsOnFloorInConstantMemory(t *testing.T) {
	o := cave.Options{Width: 21, Height: 14, Seed: 4}
	w, visited := newCaveWalk(t.Context(), o, [2]int64{-2, 1e12}), map[[2]int64]bool{}
	for range 600 {
		before := w.At
		if _, err := w.Advance(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		c, err := cave.Chunk(t.Context(), o, w.Chunk[0], w.Chunk[1])
		if visited[w.Chunk] = true; err != nil || c.Wall(w.At.X, w.At.Y) || w.At == before || len(w.near) > 9 {
			t.Fatalf("%s, with %d chunks held: %v", w.Status(), len(w.near), err)
		}
	}
	if len(visited) < 10 {
		t.Errorf("only %d chunks were visited", len(visited))
	}
}

func TestKeysSteerTheWalker(t *testing.T) {
	w := newCaveWalk(t.Context(), cave.Options{Width: 20, Height: 20, Recipe: cave.Recipe{Stages: []cave.Stage{}}}, [2]int64{})
	if err := w.Enter(t.Context(), "5, -6"); err != nil {
		t.Fatal(err)
	}
	for range 11 {
		w.Keys()[0].Act("left")
	}
	if _, err := w.Advance(t.Context(), 9); err != nil || !strings.Contains(w.Status(), "chunk 4,-6  tile 19,10") {
		t.Errorf("%s: %v", w.Status(), err)
	}
	if img, marks := w.Picture(image.Pt(30, 10)); img.RGBAAt(marks[0].X, marks[0].Y) == img.RGBAAt(0, 0) {
		t.Error("the walker cannot be seen")
	}
	if err := w.Enter(t.Context(), "north"); !strings.Contains(fmt.Sprint(err), "X,Y") {
		t.Errorf("no hint in %v", err)
	}
}
