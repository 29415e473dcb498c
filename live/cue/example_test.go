package cue_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

func ExampleParser_Read() {
	sheet, err := cue.Parser{Variant: live.Source}.Read(strings.NewReader("2.5 speed 1000\n4 reseed\n12 end"))
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range sheet.Cues {
		fmt.Println("a cue at", c.At)
	}
	fmt.Println("the end at", sheet.End)
	// Output:
	// a cue at 2.5s
	// a cue at 4s
	// the end at 12s
}
