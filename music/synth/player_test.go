package synth_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

func TestPlayerGivesTheWAVFromAnyFrameInAnyPortions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, preset := range music.Presets() {
		preset.Options.Bars = 4
		piece, err := music.Compose(t.Context(), preset.Options)
		var file bytes.Buffer
		if err != nil {
			t.Fatal(err)
		} else if err := synth.WriteWAV(t.Context(), &file, piece); err != nil {
			t.Fatal(err)
		}
		for from, slack := range map[int64]int{0: 0, synth.FrameAt(35+random.IntN(16), piece.Tempo): 8} {
			want := file.Bytes()[len(synth.StreamHeader())+int(from)*synth.FrameBytes:]
			got, player := make([]byte, len(want)), synth.NewPlayer(piece, from)
			for rest := got; len(rest) > 0; {
				n := min(len(rest), random.IntN(9000)*synth.FrameBytes)
				player.Fill(rest[:n])
				rest = rest[n:]
			}
			for i := 0; i < len(want); i += 2 {
				if d := int(int16(binary.LittleEndian.Uint16(got[i:]))) - int(int16(binary.LittleEndian.Uint16(want[i:]))); max(d, -d) > slack {
					t.Fatalf("%s from frame %d: sample %d is off by %d", preset.Name, from, i/2, d)
				}
			}
		}
	}
}
