package levelroom

import (
	"bytes"
	"io"
	"math"

	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/maze/mask"
)

const (
	noMask         = "none"
	maskExtensions = ".txt,.png,.pbm,.pgm,.ppm,.rle"
	mostMaskSide   = 4096
)

var maskNames = []string{noMask, "disc", "ring", "heart", "star", "diamond"}

// outlines say whether a place, from -1 to 1 each way, is in each built-in mask.
var outlines = map[string]func(x, y float64) bool{
	"disc":    func(x, y float64) bool { return math.Hypot(x, y) <= 1 },
	"ring":    func(x, y float64) bool { return math.Abs(math.Hypot(x, y)-0.7) <= 0.3 },
	"diamond": func(x, y float64) bool { return math.Abs(x)+math.Abs(y) <= 1.01 },
	"heart": func(x, y float64) bool {
		x, y = 1.16*x, 0.12-1.16*y
		off := x*x + y*y - 1
		return off*off*off <= x*x*y*y*y
	},
	"star": func(x, y float64) bool {
		fromTip := math.Abs(math.Remainder(math.Atan2(x, 0.09-y), 2*math.Pi/5))
		return math.Hypot(x, 0.09-y)*math.Cos(fromTip-1.05) <= 0.53
	},
}

// drawMask returns a built-in mask as a file of text, which the command reads too.
func drawMask(name string) []byte {
	const side = 120
	var text bytes.Buffer
	for y := range side {
		for x := range side {
			if outlines[name](float64(2*x+1)/side-1, float64(2*y+1)/side-1) {
				text.WriteByte('#')
			} else {
				text.WriteByte('.')
			}
		}
		text.WriteByte('\n')
	}
	return text.Bytes()
}

type maskFile struct {
	kit.Handed
	*mask.Mask
}

func openMask(from *stage.Handed) (*maskFile, error) {
	file, err := kit.Hand(from, "mask", maskExtensions)
	if err != nil {
		return nil, err
	}
	m, err := mask.Read(bytes.NewReader(from.Data), file.Title, mostMaskSide)
	return &maskFile{file, m}, err
}

// A masking is the shape that a maze or a cave is given.
type masking struct {
	mask     string
	maskFile *maskFile
}

// shape returns the mask in use, or nil.
func (m masking) shape() (*maskFile, error) {
	switch m.mask {
	case noMask:
		return nil, nil
	case kit.FromFile:
		return m.maskFile, nil
	}
	return openMask(&stage.Handed{Title: m.mask, Data: drawMask(m.mask)})
}

func (m *masking) maskSettings(host stage.Host) (choice, file setting.Setting) {
	id := ""
	if m.maskFile != nil {
		id = m.maskFile.ID
	}
	choice = kit.ChoiceOrFile("mask", &m.mask, m.maskFile != nil, maskNames...)
	return choice, kit.FileSetting(host, "mask-file", id, m.readMask)
}

func (m *masking) readMask(from *stage.Handed) error {
	file, err := openMask(from)
	if err == nil {
		m.maskFile = file
	}
	return err
}

func (m *masking) maskControls() (mask, file stage.Control) {
	mask = kit.Menu("mask", "Shape", m.mask, maskNames...).Relabelled("Whole")
	file = stage.NewFile("mask-file", "Your own shape", "", maskExtensions)
	file.Hint = "The dark part of a picture. It is not in the link."
	if m.maskFile != nil {
		file.Value = m.maskFile.Title
		mask = mask.Including(kit.FromFile, file.Value)
	}
	return mask, file
}

func (m *masking) addMask(c *stage.Command) {
	switch name := m.mask; name {
	case noMask:
	case kit.FromFile:
		c.AddInput("mask", m.maskFile.Input)
	default:
		c.AddInput("mask", stage.Input{Name: name + ".txt", Write: func(w io.Writer) error {
			_, err := w.Write(drawMask(name))
			return err
		}})
	}
}
