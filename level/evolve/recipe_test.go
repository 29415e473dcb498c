package evolve

import (
	"image"
	"testing"

	"github.com/formic-lab/formic/level/cave"
)

func TestEvolvedRulesLeaveNoSeams(t *testing.T) {
	stage := FourFive().Stages[0]
	stage.Birth.Passage, stage.Survive.Passage = 0, 0
	o := cave.Options{Width: 45, Height: 33, Connect: cave.None, Recipe: cave.Recipe{Fill: 0.5, Stages: []cave.Stage{{Rule: caveRule(stage), Passes: 7}}}}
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
