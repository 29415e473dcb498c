package gallery

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
)

const side = 160 // pixels

// A shot asks for the picture of a case after some steps.
type shot struct {
	Lattice       grid.Lattice
	Case          search.Case
	Steps, Memory int64
}

// A snap is a picture, and the step that it shows.
type snap struct {
	PNG   []byte
	Steps int64
}

// URL returns the picture in the form that a page can hold.
func (s snap) URL() string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(s.PNG)
}

var task = batch.NewFunc("ant.gallery", shoot)

func shoot(ctx context.Context, s shot) (snap, error) {
	w, err := s.Case.World(ctx, s.Lattice, s.Memory)
	if err != nil {
		return snap{}, err
	}
	if _, err := w.Step(ctx, s.Steps); err != nil {
		return snap{}, err
	} else if ctx.Err() != nil {
		return snap{}, ctx.Err()
	}
	scene, err := view.Scene(w, nil, "")
	if err != nil {
		return snap{}, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, indexed(picture.Render(scene, picture.FitScene(scene, side, side))))
	return snap{file.Bytes(), w.Steps()}, err
}

// indexed returns the picture with a palette, which makes its file far smaller. It
// drops low bits of the colours until they fit one.
func indexed(source *image.RGBA) *image.Paletted {
	for mask := uint8(0xff); ; mask <<= 1 {
		if result, fits := indexedBy(source, mask); fits {
			return result
		}
	}
}

func indexedBy(source *image.RGBA, mask uint8) (result *image.Paletted, fits bool) {
	result = image.NewPaletted(source.Rect, nil)
	indices := map[[3]uint8]uint8{}
	for i := range result.Pix {
		p := source.Pix[4*i:]
		key := [3]uint8{p[0] & mask, p[1] & mask, p[2] & mask}
		index, known := indices[key]
		if !known {
			if len(indices) == 256 {
				return nil, false
			}
			index = uint8(len(indices))
			indices[key], result.Palette = index, append(result.Palette, color.RGBA{p[0], p[1], p[2], 0xff})
		}
		result.Pix[i] = index
	}
	return result, true
}
