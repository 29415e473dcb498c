package cave_test

import (
	"context"
	"fmt"
	"log"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

func ExampleGenerate() {
	c, err := cave.Generate(context.Background(), cave.Options{Width: 60, Height: 30, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	m := level.Measure(c.Map)
	fmt.Println(m.Regions, "region of", m.Floor, "tiles, with an exit", m.PathLength, "moves away")
	// Output: 1 region of 964 tiles, with an exit 92 moves away
}
