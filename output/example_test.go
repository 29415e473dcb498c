package output_test

import (
	"context"
	"fmt"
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
