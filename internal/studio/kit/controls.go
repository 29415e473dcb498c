package kit

import (
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool"
)

// Menu is half a row's choice among some words.
func Menu(name, label, value string, choices ...string) stage.Control {
	return stage.Select.Of(name, label, value, stage.Titled(choices...)...).Halved()
}

// The buttons that both rooms have in the bar.
var (
	DiceButton = stage.NewButton("dice", "New seed", "dice", "n")
	FitButton  = stage.NewButton("fit", "Fit the view", "fit", "0")
)

// SeedControl returns the field for a seed.
func SeedControl(text string) stage.Control {
	return stage.ControlOf(tool.Seed(&text)).Showing("A number or any text")
}

var formatLabels = map[string]string{
	"png": "Picture", "ppm": "Picture", "pgm": "Picture", "pbm": "Picture", "svg": "Drawing",
	"tmx": "Tiled map", "tmj": "Tiled map", "ldtk": "Project", "json": "Data", "csv": "Table", "txt": "Cells",
	"rle": "Golly pattern", "mc": "Golly pattern",
	"dot": "Graph", "graphml": "Graph", "obj": "Model", "vox": "Model",
}

// Exports offers files of one name in some formats, and then as films.
func Exports(name, formats string) (offered []stage.Export) {
	for format := range strings.FieldsSeq(formats) {
		offered = append(offered, stage.Offer(formatLabels[format], name, format)...)
	}
	return append(offered, stage.Offer("Film", name, stage.Films)...)
}
