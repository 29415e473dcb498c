package levelroom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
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

func switchFor(name, label string, on bool) stage.Control {
	return stage.Control{Kind: stage.Toggle, Name: name, Label: label, Value: stage.OnOff(on), Half: true}
}

func button(name, label, icon, key string) stage.Control {
	return stage.Control{Kind: stage.Button, Name: name, Label: label, Icon: icon, Key: key}
}

var (
	diceButton = button("dice", "New seed", "dice", "n")
	fitButton  = button("fit", "Fit the view", "fit", "0")
)

func seedControl(seed string) stage.Control {
	return stage.Control{Kind: stage.Text, Name: "seed", Label: "Seed", Value: seed, Shown: "A number or any text"}
}

func count[N int | int64](label string, n N) stage.Fact {
	return stage.Fact{Label: label, Value: words.Number(int64(n))}
}

var formatLabels = map[string]string{
	"png": "Picture (PNG)", "svg": "Drawing (SVG)", "tmx": "Tiled map (TMX)", "tmj": "Tiled map (JSON)", "ldtk": "Project (LDtk)",
	"json": "Data (JSON)", "csv": "Table (CSV)", "txt": "Cells (text)", "dot": "Graph (DOT)", "graphml": "Graph (GraphML)", "rle": "Golly pattern (RLE)",
	"ppm": "Picture (PPM)", "pgm": "Picture (PGM)", "pbm": "Picture (PBM)", "obj": "Model (OBJ)", "vox": "Model (VOX)",
	"gif": "Film (GIF)", "mp4": "Film (MP4)", "webm": "Film (WebM)", "mov": "Film (MOV)", "mpg": "Film (MPEG)",
}

const tileFormats = "png svg tmx tmj ldtk json csv txt"

// exports offers files of one name in some formats, and then as films.
func exports(name, formats string) (offered []stage.Export) {
	ffmpeg := []string{"mp4", "webm", "mov", "mpg"}
	for _, format := range slices.Concat(strings.Fields(formats), []string{"gif"}, ffmpeg) {
		offered = append(offered, stage.Export{File: name + "." + format, Label: formatLabels[format], FFmpeg: slices.Contains(ffmpeg, format)})
	}
	return offered
}
