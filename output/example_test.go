package output_test

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/seed"
)

func ExamplePicture() {
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)

	c, err := cave.Generate(context.Background(), cave.Options{Width: 80, Height: 40, Seed: seed.Of("deep dark")})
	if err != nil {
		log.Fatal(err)
	}
	err = output.Picture(filepath.Join(folder, "cave.png"), export.Picture(export.Level{Map: c.Map}, 8))
	fmt.Println(err)
	// Output: <nil>
}

func ExampleLevel() {
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)

	c, err := cave.Generate(context.Background(), cave.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := output.Level(filepath.Join(folder, "cave.tmx"), export.Level{Map: c.Map}); err != nil {
		log.Fatal(err)
	}
	files, _ := fs.Glob(os.DirFS(folder), "*")
	fmt.Println(files)
	// Output: [cave.tmx formic-tiles.png]
}
