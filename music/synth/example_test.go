package synth_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/synth"
)

func ExampleWriteWAV() {
	o := music.Presets()[0].Options
	o.Seed, o.Tempo, o.Bars = 1, 120, 2
	piece, err := music.Compose(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := synth.WriteWAV(context.Background(), &file, piece); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4s, %d seconds with the last notes' ring\n", file.Bytes(), synth.Frames(piece)/synth.Rate)
	// Output: RIFF, 5 seconds with the last notes' ring
}
