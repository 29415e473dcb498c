package view_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
)

func ExampleBoard() {
	board, err := colony.ReadBoard(strings.NewReader("4\n1\n+ . 9 -"), "a world")
	if err != nil {
		log.Fatal(err)
	}
	picture := view.Board(board)
	var svg strings.Builder
	if err := picture.WriteSVG(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Render().Bounds().Size(), strings.Contains(svg.String(), "<svg"))
	// Output: (232,72) true
}
