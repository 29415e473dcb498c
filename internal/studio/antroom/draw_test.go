package antroom

import (
	"bytes"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/roomtest"
	"github.com/formic-lab/formic/internal/studio/stage"
)

func TestAGlimpseFollowsEveryEngine(t *testing.T) {
	for _, more := range [][]string{{}, {"rule", "LRRRRRLLR"}, {"rule", "RLUN"}, {"ants", "3"}, {"colour", "age"}} {
		settings := append([]string{"rule", "RLR", "speed", "25"}, more...)
		v := roomtest.Open(t, New, append(settings, "fit", "off", "view", "0,0,0,0,0,1:2")...)
		v.Do(stage.Action{Kind: stage.Press, Name: "play"})
		if err := v.Frames(3); err != nil {
			t.Fatal(err)
		}
		kept, r := bytes.Clone(v.Draw(v.Looks).Pix), v.Room.(*room)
		if _, shrink := r.lens.Camera.Scale(); r.screen.glimpse.Grid == nil || shrink == 1 {
			t.Fatalf("%v: nothing is glimpsed", more)
		}
		r.screen.glimpse = grid.Glimpse{}
		if !bytes.Equal(kept, v.Draw(v.Looks).Pix) {
			t.Errorf("%v: a glimpse that is kept differs from a new one", more)
		}
	}
}
