package roll_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/music"
	"github.com/formic-lab/formic/music/roll"
)

func ExampleDraw() {
	o := music.Presets()[0].Options
	o.Seed, o.Tempo, o.Bars = 1, 120, 2
	piece, err := music.Compose(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(roll.Draw(piece).Bounds().Size())
	// Output: (1608,432)
}
