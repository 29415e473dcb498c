package midi_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/midi"
)

func ExampleWrite() {
	o := music.Presets()[0].Options
	o.Seed, o.Tempo, o.Bars = 1, 120, 2
	piece, err := music.Compose(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := midi.Write(&file, piece); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4s, with %d tracks\n", file.Bytes(), bytes.Count(file.Bytes(), []byte("MTrk")))
	// Output: MThd, with 5 tracks
}
