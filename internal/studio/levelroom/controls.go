package levelroom

import (
	"strings"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool"
)

func shareSlider(name, label string, value, least, most float64) stage.Control {
	c := stage.ControlOf(setting.Of(&value, name, setting.Share(), "").Labelled(label))
	c.Min, c.Max = least, most
	return c
}

// menu is half a row's choice among some words.
func menu(name, label, value string, choices ...string) stage.Control {
	c := stage.Control{Kind: stage.Select, Name: name, Label: label, Value: value, Choices: stage.Titled(choices...)}
	return c.Halved()
}

// relabelled returns a control whose choices have these labels, in order.
func relabelled(c stage.Control, labels ...string) stage.Control {
	for i := range c.Choices {
		c.Choices[i].Label = labels[i]
	}
	return c
}

var (
	diceButton = stage.NewButton("dice", "New seed", "dice", "n")
	fitButton  = stage.NewButton("fit", "Fit the view", "fit", "0")
)

func seedControl(text string) stage.Control {
	c := stage.ControlOf(tool.Seed(&text))
	c.Shown = "A number or any text"
	return c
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
