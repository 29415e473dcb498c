package shrink_test

import (
	"log"
	"os"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
)

func ExampleBrain() {
	// States 0 and 1 do the same, and nothing reaches state 2.
	brain, _, err := colony.ReadBrain(strings.NewReader("Turn Left 1\nTurn Left 0\nDrop 0"), "spin.ant")
	if err != nil {
		log.Fatal(err)
	}
	small, _ := shrink.Brain(brain)
	if err := small.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: Turn Left 0
}
