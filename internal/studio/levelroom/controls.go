package levelroom

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// titled returns choices whose labels are their values as a person would write them.
func titled(values ...string) []stage.Choice {
	choices := stage.Choices(values...)
	for i, value := range values {
		choices[i].Label = strings.ToUpper(value[:1]) + strings.ReplaceAll(value[1:], "-", " ")
	}
	return choices
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func shareSlider(name, label string, value, least, most float64) stage.Control {
	return stage.Control{Kind: stage.Slider, Name: name, Label: label, Value: showShare(value), Shown: percent(value), Min: least, Max: most, Step: 0.01}
}

var (
	diceButton = stage.NewButton("dice", "New seed", "dice", "n")
	fitButton  = stage.NewButton("fit", "Fit the view", "fit", "0")
)

func seedControl(seed string) stage.Control {
	return stage.Control{Kind: stage.Text, Name: "seed", Label: "Seed", Value: seed, Shown: "A number or any text"}
}

var formatLabels = map[string]string{
	"png": "Picture (PNG)", "svg": "Drawing (SVG)", "tmx": "Tiled map (TMX)", "tmj": "Tiled map (JSON)", "ldtk": "Project (LDtk)",
	"json": "Data (JSON)", "csv": "Table (CSV)", "txt": "Cells (text)", "dot": "Graph (DOT)", "graphml": "Graph (GraphML)", "rle": "Golly pattern (RLE)",
	"ppm": "Picture (PPM)", "pgm": "Picture (PGM)", "pbm": "Picture (PBM)", "obj": "Model (OBJ)", "vox": "Model (VOX)",
}

const tileFormats = "png svg tmx tmj ldtk json csv txt"

// exports offers files of one name in some formats, and then as films.
func exports(name, formats string) (offered []stage.Export) {
	for format := range strings.FieldsSeq(formats) {
		offered = append(offered, stage.Export{File: name + "." + format, Label: formatLabels[format]})
	}
	return append(offered, stage.Films(name, "Film")...)
}
