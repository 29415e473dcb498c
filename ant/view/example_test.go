package view_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/output"
)

func ExampleFrames() {
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)

	rule, err := ant.ParseRule(grid.Square, "RL")
	if err != nil {
		log.Panic(err)
	}
	w, err := ant.New(ant.Lone(rule))
	if err != nil {
		log.Panic(err)
	}
	frames := view.Frames(context.Background(), w, view.Options{Steps: 12_000})
	err = output.Film(filepath.Join(folder, "langton.gif"), frames)
	fmt.Println(w.Steps(), err)
	// Output: 12000 <nil>
}

func ExamplePicture() {
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)

	rule, _ := ant.ParseRule(grid.Square, "LLRR")
	w, _ := ant.New(ant.Lone(rule))
	if _, err := w.Step(context.Background(), 100_000); err != nil {
		log.Panic(err)
	}
	img, err := view.Picture(w, view.Look{})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(output.Picture(filepath.Join(folder, "cardioid.png"), img))
	// Output: <nil>
}
