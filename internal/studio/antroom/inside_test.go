package antroom

import (
	"reflect"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// Inside returns a room's world and ages, and its palette.
func Inside(of stage.Room) (*ant.World, *ant.Ages, string) {
	r := of.(*room)
	return r.run.world, r.run.ages, r.paletteInUse()
}

func FuzzDecodeEdits(f *testing.F) {
	f.Add(encodeEdits([]edit{{step: -5, value: 2, cells: []grid.Point{{X: 1}, {Y: -grid.Reach}, {Y: grid.Reach}}}, {kind: toggleAnt, cells: []grid.Point{{}}}}))
	f.Fuzz(func(t *testing.T, text string) {
		edits, err := decodeEdits(text)
		if err != nil {
			return
		}
		if again, err := decodeEdits(encodeEdits(edits)); err != nil || !reflect.DeepEqual(again, edits) || countEdited(edits) > maxEdited {
			t.Errorf("%v came back as %v: %v", edits, again, err)
		}
	})
}

func TestEditsOfTheFirstVersionOpen(t *testing.T) {
	want := []edit{{step: 100, value: 1, cells: []grid.Point{{X: 3, Y: -4}, {X: 4, Y: -4}}}, {step: 90, kind: toggleAnt, value: 2, cells: []grid.Point{{}}}}
	if got, err := decodeEdits("1OsHIwMTCxs7AxMCwhZGJhYmdgwEQAAD__w"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v: %v", got, err)
	}
	if _, err := decodeEdits(encodeEdits([]edit{{cells: make([]grid.Point, maxEdited+1)}})); err == nil {
		t.Error("a link with too many cells was taken")
	}
}

func TestALinkCannotScatterCellsWithoutBound(t *testing.T) {
	for n, want := range map[int64]bool{maxPatches: true, maxPatches + 1: false} {
		e := edit{value: 1}
		for i := range n {
			e.cells = append(e.cells, grid.Point{X: i * 1e13, Y: -i * 1e13}, grid.Point{X: i*1e13 + 1, Y: -i * 1e13})
		}
		if _, err := decodeEdits(encodeEdits([]edit{e})); (err == nil) != want {
			t.Errorf("%d patches: %v", n, err)
		}
	}
}
