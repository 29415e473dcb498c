package searchtool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

const pictureSide = 160 // pixels

// A casePicture is a picture, and the step that it shows.
type casePicture struct {
	PNG   []byte
	Steps int64
}

func (g *gallery) draw(ctx context.Context, c search.Case, steps int64) (casePicture, error) {
	w, err := c.World(ctx, g.family.Lattice, g.budget.Memory)
	if err != nil {
		return casePicture{}, err
	}
	_, err = w.Step(ctx, steps)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return casePicture{}, err
	}
	scene, err := view.Scene(w, nil, "")
	if err != nil {
		return casePicture{}, err
	}
	var file bytes.Buffer
	err = pattern.WritePNG(&file, indexed(picture.Render(scene, picture.FitScene(scene, pictureSide, pictureSide))))
	return casePicture{file.Bytes(), w.Steps()}, err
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
	indices := map[uint32]uint8{}
	for i := range result.Pix {
		p := source.Pix[4*i:]
		if i > 0 && [4]byte(p) == [4]byte(source.Pix[4*i-4:]) {
			result.Pix[i] = result.Pix[i-1]
			continue
		}
		key := binary.LittleEndian.Uint32(p) & (uint32(mask) * 0x010101)
		index, known := indices[key]
		if !known {
			if len(indices) == 256 {
				return nil, false
			}
			index = uint8(len(indices))
			indices[key] = index
			result.Palette = append(result.Palette, color.RGBA{p[0], p[1], p[2], 0xff})
		}
		result.Pix[i] = index
	}
	return result, true
}
