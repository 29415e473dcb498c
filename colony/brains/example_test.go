package brains_test

import (
	"fmt"
	"log"

	"github.com/formic-lab/formic/colony/brains"
)

func ExampleCompile() {
	program, err := brains.Compile("idle")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(brains.Has("forager"), len(program.Brain))
	// Output: true 1
}
