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
	c, err := cave.Generate(context.Background(), cave.Options{Seed: seed.Of("deep dark")})
	if err != nil {
		log.Fatal(err)
	}
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)
	err = output.Picture(filepath.Join(folder, "cave.png"), export.Picture(export.Level{Map: c.Map}, 8))
	fmt.Println(err)
	// Output: <nil>
}

func ExampleLevel() {
	c, err := cave.Generate(context.Background(), cave.Options{})
	if err != nil {
		log.Fatal(err)
	}
	folder, _ := os.MkdirTemp("", "")
	defer os.RemoveAll(folder)
	if err := output.Level(filepath.Join(folder, "cave.tmx"), export.Level{Map: c.Map}); err != nil {
		fmt.Println(err)
	}
	files, _ := fs.Glob(os.DirFS(folder), "*")
	fmt.Println(files)
	// Output: [cave.tmx formic-tiles.png]
}
