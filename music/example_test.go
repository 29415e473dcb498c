package music_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/music"
)

func ExampleCompose() {
	o := music.Presets()[0].Options
	o.Seed, o.Tempo, o.Bars = 1, 120, 2
	piece, err := music.Compose(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(piece.Notes), "notes in", piece.Scale, "over", piece.Seconds(piece.Steps), "seconds")
	// Output: 34 notes in A minor over 4 seconds
}
