package plot_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
)

func ExampleRender() {
	g, err := graph.Tiling{Name: "hex", Width: 8, Height: 8}.Build()
	if err != nil {
		log.Fatal(err)
	}
	red := color.RGBA{R: 255, A: 255}
	scene := plot.Scene{Graph: g, Ground: color.RGBA{A: 255}, Fill: func(int) color.RGBA { return red }}
	img := plot.Render(scene, plot.Fit(g, 200, 100))
	fmt.Println(img.Bounds().Size(), img.RGBAAt(100, 50) == red)
	// Output: (200,100) true
}
