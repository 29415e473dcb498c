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
	".png": "Picture (PNG)", ".ppm": "Picture (PPM)", ".pgm": "Picture (PGM)", ".pbm": "Picture (PBM)",
	".svg": "Drawing (SVG)", ".tmx": "Tiled map (TMX)", ".tmj": "Tiled map (JSON)", ".ldtk": "Project (LDtk)",
	".json": "Data (JSON)", ".csv": "Table (CSV)", ".txt": "Cells (text)", ".rle": "Golly pattern (RLE)",
	".dot": "Graph (DOT)", ".graphml": "Graph (GraphML)", ".obj": "Model (OBJ)", ".vox": "Model (VOX)",
}

const tileFormats = "png svg tmx tmj ldtk json csv txt"

// exports offers files of one name in some formats, and then as films.
func exports(name, formats string) (offered []stage.Export) {
	for format := range strings.FieldsSeq(formats) {
		offered = append(offered, stage.Export{File: name + "." + format, Label: formatLabels["."+format]})
	}
	return append(offered, stage.Films(name, "Film")...)
}
