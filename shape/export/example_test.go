package export_test

import (
	"log"
	"os"

	"github.com/formic-lab/formic/shape/export"
)

func ExampleWriteCSV() {
	part := export.Part{Width: 3, Height: 2, Density: []float64{1, 1, 1, 1, 0.5, 0}, Cell: 10, Thickness: 2}
	if err := export.WriteCSV(os.Stdout, part); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1,1,1
	// 1,0.5,0
}
