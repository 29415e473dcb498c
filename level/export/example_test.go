package export_test

import (
	"log"
	"os"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/export"
)

func ExampleFormatOf() {
	m := level.New(7, 3)
	m.Fill(m.Bounds(), false)
	m.Seal()
	format, _ := export.FormatOf("corridor.csv")
	if err := format.Write(os.Stdout, export.Level{Map: m}, export.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1,1,1,1,1,1,1
	// 1,0,0,0,0,0,1
	// 1,1,1,1,1,1,1
}
