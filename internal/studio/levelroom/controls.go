package levelroom

import (
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool"
)

// menu is half a row's choice among some words.
func menu(name, label, value string, choices ...string) stage.Control {
	return stage.Select.Of(name, label, value, stage.Titled(choices...)...).Halved()
}

var (
	diceButton = stage.NewButton("dice", "New seed", "dice", "n")
	fitButton  = stage.NewButton("fit", "Fit the view", "fit", "0")
)

func seedControl(text string) stage.Control {
	return stage.ControlOf(tool.Seed(&text)).Showing("A number or any text")
}

var formatLabels = map[string]string{
	"png": "Picture", "ppm": "Picture", "pgm": "Picture", "pbm": "Picture", "svg": "Drawing",
	"tmx": "Tiled map", "tmj": "Tiled map", "ldtk": "Project", "json": "Data", "csv": "Table", "txt": "Cells",
	"rle": "Golly pattern", "dot": "Graph", "graphml": "Graph", "obj": "Model", "vox": "Model",
}

const tileFormats = "png svg tmx tmj ldtk json csv txt"

// fileName keeps a level's answer from replacing the level.
func fileName(name string, solved bool) string {
	if solved {
		return name + "-solved"
	}
	return name
}

// exports offers files of one name in some formats, and then as films.
func exports(name, formats string) (offered []stage.Export) {
	for format := range strings.FieldsSeq(formats) {
		offered = append(offered, stage.Offer(formatLabels[format], name, format)...)
	}
	return append(offered, stage.Offer("Film", name, stage.Films)...)
}
